//! Undoes gzip as the bytes arrive.

use std::io::{self, Write};

use flate2::write::GzDecoder;

/// Unpacks each member of a gzip file into `W`. Unlike flate2's `MultiGzDecoder`, it passes over
/// the zeros with which `tar` and `dd` fill their last block.
pub(super) struct Gunzip<W: Write> {
    member: GzDecoder<W>,
    has_member_ended: bool,
}

impl<W: Write + Default> Gunzip<W> {
    pub fn new(output: W) -> Self {
        Self {
            member: GzDecoder::new(output),
            has_member_ended: false,
        }
    }

    pub fn output(&self) -> &W {
        self.member.get_ref()
    }

    pub fn output_mut(&mut self) -> &mut W {
        self.member.get_mut()
    }

    pub fn feed(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        while let Some((&first, rest)) = bytes.split_first() {
            if !self.has_member_ended {
                bytes = &bytes[self.feed_member(bytes)?..];
            } else if first == 0 {
                bytes = rest;
            } else {
                *self = Self::new(std::mem::take(self.member.get_mut()));
            }
        }
        Ok(())
    }

    /// Returns how many bytes the member took, which is none once it has ended.
    fn feed_member(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let taken = self.member.write(bytes)?;
        if taken == 0 {
            self.member.try_finish()?;
            self.has_member_ended = true;
        }
        Ok(taken)
    }

    pub fn finish(self) -> io::Result<W> {
        self.member.finish()
    }
}
