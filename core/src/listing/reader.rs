//! Bytes to lines, in any chunking, within the limits.

use std::io::{ErrorKind, Read};

use encoding_rs::{CoderResult, Decoder, UTF_8};

use super::Listing;
use super::readers::Forms;
use crate::diagnostic::{Error, Result, grouped, limits};

/// Small enough to stay in the processor's cache between decoding and parsing.
const CHUNK_BYTES: usize = 128 << 10;

pub(crate) struct Reader {
    decoder: Decoder,
    /// Decoded text whose last line has not ended yet.
    pending: String,
    bytes: u64,
    forms: Forms,
}

impl Default for Reader {
    fn default() -> Self {
        Self { decoder: UTF_8.new_decoder(), pending: String::new(), bytes: 0, forms: Forms::default() }
    }
}

impl Reader {
    /// The kernels finished so far.
    pub fn listing(&self) -> &Listing {
        &self.forms.out.listing
    }

    pub fn feed_from(&mut self, source: &mut dyn Read) -> Result<()> {
        let mut chunk = vec![0; CHUNK_BYTES];
        loop {
            match source.read(&mut chunk) {
                Ok(0) => return Ok(()),
                Ok(length) => self.feed(&chunk[..length])?,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(Error::new(format!("cannot read the dump: {error}"))),
            }
        }
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Result<()> {
        bytes.chunks(CHUNK_BYTES).try_for_each(|chunk| self.decode(chunk, false))
    }

    pub fn finish(mut self) -> Result<Listing> {
        self.decode(&[], true)?;
        self.forms.read_line(&self.pending);
        if self.bytes == 0 {
            return Err(Error::new("the file is empty"));
        }
        self.forms.finish()
    }

    fn decode(&mut self, mut bytes: &[u8], last: bool) -> Result<()> {
        self.bytes += bytes.len() as u64;
        loop {
            self.pending.reserve(bytes.len() + 16);
            let (result, read, _) = self.decoder.decode_to_string(bytes, &mut self.pending, last);
            bytes = &bytes[read..];
            if result == CoderResult::InputEmpty {
                break;
            }
        }
        let used = self.forms.read_lines(&self.pending);
        self.pending.drain(..used);
        self.check_limits()
    }

    fn check_limits(&self) -> Result<()> {
        let excess = if self.pending.len() > limits::LINE_BYTES {
            format!("a line is longer than {} MiB", limits::LINE_BYTES >> 20)
        } else if self.bytes > limits::DUMP_BYTES {
            format!("the dump is larger than {} GiB", limits::DUMP_BYTES >> 30)
        } else if self.listing().rows.len() > limits::INSTRUCTIONS {
            format!("the dump has more than {} instructions", grouped(limits::INSTRUCTIONS))
        } else if self.forms.out.kept_bytes() > limits::KEPT_BYTES {
            format!("the dump has more than {} GiB of distinct text", limits::KEPT_BYTES >> 30)
        } else {
            return Ok(());
        };
        Err(Error::new(format!("{excess}, which is the limit (line {})", grouped(self.forms.out.line + 1))))
    }
}
