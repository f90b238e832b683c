//! One small reader for each form that SASS comes in. Every line is offered to each in turn,
//! so nothing has to be chosen or guessed about the file as a whole.

mod bare;
mod cuobjdump;
mod nvdisasm;
pub(super) mod statement;

use super::Listing;
use super::builder::Builder;
use crate::diagnostic::{Error, Result, counted};

/// A reader gets a trimmed line, and says whether the line was its own.
type LineReader = fn(&str, &mut Builder) -> bool;

const READERS: &[LineReader] = &[cuobjdump::read, nvdisasm::read, bare::read];

#[derive(Default)]
pub(super) struct Forms {
    pub out: Builder,
}

impl Forms {
    /// Reads every whole line, and returns how many bytes they took.
    pub fn read_lines(&mut self, text: &str) -> usize {
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', text.as_bytes()) {
            self.read_line(&text[start..end]);
            start = end + 1;
        }
        start
    }

    pub fn read_line(&mut self, line: &str) {
        self.out.line += 1;
        let line = line.trim();
        if line.is_empty() {
            self.out.skip_blank_line();
        } else {
            READERS.iter().any(|read| read(line, &mut self.out));
        }
    }

    pub fn finish(self) -> Result<Listing> {
        let listing = self.out.finish();
        if !listing.kernels.is_empty() {
            return Ok(listing);
        }
        Err(Error::new(match listing.unreadable.first() {
            Some((line, text)) => format!(
                "no instruction could be read; {} looked like one, the first being line {line}: {text}",
                counted(listing.unreadable_count, "line")
            ),
            None => "no SASS instruction found; make a dump with `cuobjdump -sass PROGRAM`".to_owned(),
        }))
    }
}
