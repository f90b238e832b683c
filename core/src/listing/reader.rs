//! Takes a dump's bytes in chunks of any size, unpacks and decodes them, and hands the lines to
//! the readers, within the limits.

use std::io::{self, Read, Write};

use encoding_rs::{Decoder, UTF_8};

use super::gzip::Gunzip;
use super::readers::{Forms, Position, binary_refusal, machine_code};
use super::{GapKind, Listing, commands};
use crate::diagnostic::{Error, ErrorKind, Limit, Result, limits};

/// Small enough to stay in the processor's cache between decoding and parsing.
const CHUNK_BYTES: usize = 128 << 10;
/// Enough to tell what kind of file it is.
const MAGIC_BYTES: usize = 20;
/// Room for a whole dump is judged from one part in so many, with a part to spare.
const SAMPLE_PARTS: u64 = 16;
const GZIP_MAGIC: &[u8] = b"\x1f\x8b";

/// Reads a dump from pieces of any size, for callers that cannot wait for [`Listing::read`].
pub struct Reader {
    /// The first bytes, which are held back until there are enough to tell what kind of file it is.
    start: Vec<u8>,
    input: Input,
    file_name: Option<String>,
    fed_bytes: u64,
    /// The dump's size, until room has been made for it.
    expected_bytes: Option<u64>,
}

enum Input {
    Plain(Box<Unpacked>),
    Gzip(Box<Gunzip<Unpacked>>),
}

impl Default for Reader {
    fn default() -> Self {
        Self {
            start: Vec::new(),
            input: Input::Plain(Box::default()),
            file_name: None,
            fed_bytes: 0,
            expected_bytes: None,
        }
    }
}

impl Reader {
    /// A reader whose messages name this file in the commands that they suggest.
    pub fn of_file(name: &str) -> Self {
        Self {
            file_name: Some(name.to_owned()),
            ..Self::default()
        }
    }

    /// Says how many bytes will be fed in all, which makes a large dump quicker to read. A wrong
    /// number changes no result.
    pub fn expect_bytes(&mut self, total: u64) {
        self.expected_bytes = Some(total);
    }

    /// The kernels finished so far.
    pub fn listing(&self) -> &Listing {
        match &self.input {
            Input::Plain(plain) => &plain.forms.out.listing,
            Input::Gzip(gzip) => &gzip.output().forms.out.listing,
        }
    }

    pub(super) fn feed_from(&mut self, source: &mut dyn Read) -> Result<()> {
        let mut chunk = vec![0; CHUNK_BYTES];
        loop {
            match source.read(&mut chunk) {
                Ok(0) => return Ok(()),
                Ok(length) => self.feed(&chunk[..length])?,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Error::new(ErrorKind::from(error))),
            }
        }
    }

    /// Takes the next bytes.
    ///
    /// # Errors
    /// If they are of no dump, or pass a limit. The reader is then of no further use.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<()> {
        let fed = self.feed_unnamed(bytes);
        fed.map_err(|error| match &self.file_name {
            Some(name) => commands::error_naming(error, name),
            None => error,
        })
    }

    fn feed_unnamed(&mut self, bytes: &[u8]) -> Result<()> {
        let (start, rest) = bytes.split_at(bytes.len().min(MAGIC_BYTES - self.start.len()));
        self.start.extend(start);
        if !start.is_empty() && self.start.len() == MAGIC_BYTES {
            self.open()?;
        }
        self.pass_on(rest)?;
        self.fed_bytes += bytes.len() as u64;
        self.make_room();
        Ok(())
    }

    /// Growing by doubling would touch about twice the memory, and new memory is slow to touch.
    fn make_room(&mut self) {
        let fed = self.fed_bytes;
        let has_sample = |total: &mut u64| fed > *total / SAMPLE_PARTS;
        let Some(total) = self.expected_bytes.take_if(has_sample) else {
            return;
        };
        let unpacked = match &mut self.input {
            Input::Plain(plain) => plain,
            Input::Gzip(gzip) => gzip.output_mut(),
        };
        if fed < total {
            let times = total.div_ceil(fed) + 1;
            unpacked.forms.out.reserve_times(times as usize);
        }
    }

    /// Chooses the input by the first bytes, and passes them on.
    fn open(&mut self) -> Result<()> {
        if self.start.starts_with(GZIP_MAGIC)
            && let Input::Plain(output) = &mut self.input
        {
            output.is_gzipped = true;
            self.input = Input::Gzip(Box::new(Gunzip::new(std::mem::take(output))));
        }
        self.pass_on(&self.start.clone())
    }

    fn pass_on(&mut self, bytes: &[u8]) -> Result<()> {
        match &mut self.input {
            Input::Plain(plain) => plain.feed(bytes),
            Input::Gzip(gzip) => gzip.feed(bytes).map_err(gzip_error),
        }
    }

    /// Ends the dump.
    ///
    /// # Errors
    /// If it holds no instruction, or is damaged.
    pub fn finish(mut self) -> Result<Listing> {
        let file_name = self.file_name.take();
        let finished = self.into_unpacked().and_then(Unpacked::finish);
        let Some(name) = file_name else {
            return finished;
        };
        let mut listing = finished.map_err(|error| commands::error_naming(error, &name))?;
        for gap in &mut listing.gaps {
            if gap.kind == GapKind::NotDecoded {
                gap.cause = commands::naming(&gap.cause, &name);
            }
        }
        Ok(listing)
    }

    /// A file's whole text, unpacked and decoded as a dump's is.
    pub(super) fn text_of(mut source: impl Read) -> Result<String> {
        let mut reader = Self {
            input: Input::Plain(Box::new(Unpacked {
                keeps_text: true,
                ..Unpacked::default()
            })),
            ..Self::default()
        };
        reader.feed_from(&mut source)?;
        let mut unpacked = reader.into_unpacked()?;
        unpacked.read_chunk(&[], Position::AtEnd)?;
        Ok(unpacked.pending)
    }

    fn into_unpacked(mut self) -> Result<Unpacked> {
        if self.start.len() < MAGIC_BYTES {
            self.open()?;
        }
        match self.input {
            Input::Plain(plain) => Ok(*plain),
            Input::Gzip(gzip) => gzip.finish().map_err(gzip_error),
        }
    }
}

/// Our own errors come back through the gzip decoder too, and keep their message.
fn gzip_error(error: io::Error) -> Error {
    error.downcast().unwrap_or_else(|error| {
        Error::new(ErrorKind::DamagedDump(format!(
            "the gzip file is damaged or cut short: {error}"
        )))
    })
}

/// Reads the dump's bytes as they are once any gzip is undone.
struct Unpacked {
    /// Takes UTF-8, or UTF-16 after a byte order mark.
    decoder: Decoder,
    /// Decoded text that is yet to be read, such as a line that has not ended.
    pending: String,
    /// Whether all the text stays in `pending`, and no line is read.
    keeps_text: bool,
    is_gzipped: bool,
    decoded_bytes: u64,
    forms: Forms,
    /// An AMD code object or a bundle of them, which is read once it is whole.
    object: Vec<u8>,
}

impl Default for Unpacked {
    fn default() -> Self {
        Self {
            decoder: UTF_8.new_decoder(),
            pending: String::new(),
            keeps_text: false,
            is_gzipped: false,
            decoded_bytes: 0,
            forms: Forms::default(),
            object: Vec::new(),
        }
    }
}

impl Write for Unpacked {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.feed(bytes).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Unpacked {
    fn feed(&mut self, bytes: &[u8]) -> Result<()> {
        let is_start = self.decoded_bytes == 0;
        if !self.object.is_empty() || (is_start && machine_code::is_object_or_bundle(bytes)) {
            return self.extend_object(bytes);
        }
        if is_start && let Some(refusal) = binary_refusal(bytes) {
            if self.is_gzipped {
                let cause = "this is a gzipped binary; unpack it first with `gunzip -k FILE`, \
                             and make a dump with `sassmatch dump` or `cuobjdump -sass -res-usage`";
                return Err(Error::new(ErrorKind::NotAListing(cause.to_owned())));
            }
            return Err(refusal);
        }
        for chunk in bytes.chunks(CHUNK_BYTES) {
            self.read_chunk(chunk, Position::Midway)?;
        }
        Ok(())
    }

    fn extend_object(&mut self, bytes: &[u8]) -> Result<()> {
        self.object.extend(bytes);
        if self.object.len() > limits::KEPT_BYTES {
            return Err(Error::new(Limit::CodeObjectBytes));
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Listing> {
        if !self.object.is_empty() {
            return machine_code::read_object_or_bundle(&self.object);
        }
        if self.decoded_bytes == 0 {
            return Err(Error::new(ErrorKind::NotAListing(
                "the file is empty".into(),
            )));
        }
        self.read_chunk(&[], Position::AtEnd)?;
        self.forms.read_line(&self.pending);
        self.forms.finish()
    }

    fn read_chunk(&mut self, chunk: &[u8], position: Position) -> Result<()> {
        self.decoded_bytes += chunk.len() as u64;
        // With room for the worst case, one call decodes the whole chunk.
        let room = self.decoder.max_utf8_buffer_length(chunk.len());
        self.pending
            .reserve(room.expect("a chunk is far too short to overflow"));
        _ = self
            .decoder
            .decode_to_string(chunk, &mut self.pending, position == Position::AtEnd);
        if self.keeps_text {
            return match self.pending.len() {
                0..=limits::KEPT_BYTES => Ok(()),
                _ => Err(Error::new(Limit::TwoListingsBytes)),
            };
        }

        let used = self.forms.read_lines(&self.pending, position);
        self.pending.drain(..used);
        self.forms.check()?;
        self.check_limits()
    }

    fn check_limits(&self) -> Result<()> {
        let out = &self.forms.out;
        let limit = if self.pending.len() > limits::LINE_BYTES {
            Limit::LineBytes
        } else if self.decoded_bytes > limits::DUMP_BYTES {
            Limit::DumpBytes
        } else if out.line - out.last_instruction_line > limits::LINES_WITHOUT_INSTRUCTION {
            Limit::LinesWithoutInstruction
        } else if out.listing.rows.len() > limits::INSTRUCTIONS {
            Limit::Instructions
        } else if self.forms.kept_bytes() > limits::KEPT_BYTES {
            Limit::DistinctText
        } else {
            return Ok(());
        };
        Err(Error::new(ErrorKind::LimitMet {
            limit,
            line: Some(out.line + 1),
        }))
    }
}
