//! A blob's bytes, a chunk at a time.

use js_sys::{ArrayBuffer, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, ReadableStreamByobReader, ReadableStreamDefaultReader, ReadableStreamReadResult,
};

const BUFFER_BYTES: u32 = 4 << 20;
/// Small enough to stay in the processor's cache between being copied and being read.
const PIECE_BYTES: u32 = 128 << 10;

pub struct Chunk<'a> {
    filled: Uint8Array,
    piece: &'a mut [u8],
    /// The share of the blob that has been read, with these bytes.
    pub percent: u8,
}

impl Chunk<'_> {
    /// Copies the bytes into the module's memory, a piece at a time.
    pub fn for_each_piece(&mut self, mut take: impl FnMut(&[u8])) {
        for start in (0..self.filled.length()).step_by(PIECE_BYTES as usize) {
            let part = self.filled.subarray(start, start + PIECE_BYTES);
            let piece = &mut self.piece[..part.length() as usize];
            part.copy_to(piece);
            take(piece);
        }
    }
}

enum Reader {
    /// Each read detaches the buffer and hands the same memory back. It cannot be the module's own
    /// memory.
    IntoOneBuffer(ReadableStreamByobReader, ArrayBuffer),
    /// Safari before 26.4 has only this, which leaves a buffer to be collected after each read.
    IntoNewBuffers(ReadableStreamDefaultReader),
}

pub struct Chunks {
    reader: Reader,
    piece: Vec<u8>,
    bytes_read: f64,
    size: f64,
}

impl Chunks {
    pub fn of(blob: &Blob) -> Result<Self, JsValue> {
        let stream = blob.stream();
        let reader = match ReadableStreamByobReader::new(&stream) {
            Ok(reader) => Reader::IntoOneBuffer(reader, ArrayBuffer::new(BUFFER_BYTES)),
            Err(_) => Reader::IntoNewBuffers(ReadableStreamDefaultReader::new(&stream)?),
        };
        Ok(Self {
            reader,
            piece: vec![0; PIECE_BYTES as usize],
            bytes_read: 0.0,
            size: blob.size(),
        })
    }

    pub async fn next(&mut self) -> Result<Option<Chunk<'_>>, JsValue> {
        let pending = match &self.reader {
            Reader::IntoOneBuffer(reader, buffer) => {
                reader.read_with_array_buffer_view(&Uint8Array::new(buffer))
            }
            Reader::IntoNewBuffers(reader) => reader.read(),
        };
        let result: ReadableStreamReadResult = JsFuture::from(pending).await?.unchecked_into();
        if result.get_done() == Some(true) {
            return Ok(None);
        }
        let filled: Uint8Array = result.get_value().dyn_into()?;
        if let Reader::IntoOneBuffer(_, buffer) = &mut self.reader {
            *buffer = filled.buffer();
        }
        self.bytes_read += f64::from(filled.length());
        Ok(Some(Chunk {
            filled,
            piece: &mut self.piece,
            percent: (100.0 * self.bytes_read / self.size) as u8,
        }))
    }
}

impl Drop for Chunks {
    fn drop(&mut self) {
        // Stops the browser reading ahead in a file that is no longer wanted.
        _ = match &self.reader {
            Reader::IntoOneBuffer(reader, _) => reader.cancel(),
            Reader::IntoNewBuffers(reader) => reader.cancel(),
        };
    }
}
