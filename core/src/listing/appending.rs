//! Makes one listing of several.

use super::builder::UNREADABLE_KEPT;
use super::{Listing, RowId, TextId};
use crate::diagnostic::{Limit, Result, limits};

impl Listing {
    /// Adds the kernels and gaps of a listing whose text follows this one's.
    ///
    /// # Errors
    /// If the two together pass a limit.
    pub fn append(&mut self, mut later: Self) -> Result<()> {
        if self.rows.len() + later.rows.len() > limits::INSTRUCTIONS {
            return Err(Limit::Instructions.into());
        }
        if self.texts.bytes() + later.texts.bytes() > limits::KEPT_BYTES {
            return Err(Limit::DistinctText.into());
        }
        if self.kernels.is_empty() && self.gaps.is_empty() {
            *self = later;
            return Ok(());
        }
        let first_row = self.rows.len() as RowId;
        // A text that both have is kept twice, which costs less than finding out.
        let first_text = self.texts.count() as TextId;
        let mnemonics = self.texts.append(&later.texts);
        self.rows.extend(later.rows.into_iter().map(|mut row| {
            row.text += first_text;
            row.mnemonic = mnemonics[row.mnemonic as usize];
            row
        }));

        // Our last line is the empty one after our last line break, where the later part starts.
        let lines_before = self.lines.saturating_sub(1);
        let of_kernels = later.kernels.iter_mut().flat_map(|kernel| &mut kernel.gaps);
        for gap in of_kernels.chain(&mut later.gaps) {
            gap.line = gap.line.map(|line| line + lines_before);
        }
        self.gaps.extend(later.gaps);
        for mut kernel in later.kernels {
            kernel.rows = kernel.rows.start + first_row..kernel.rows.end + first_row;
            // The cached mnemonics have the part's own numbers.
            kernel.mnemonic_bytes.take();
            self.kernels.push(kernel);
        }
        for mut line in later.unreadable {
            line.number += lines_before;
            self.unreadable.push(line);
        }
        self.unreadable.truncate(UNREADABLE_KEPT);
        self.unreadable_count += later.unreadable_count;
        self.lines = lines_before + later.lines;
        self.evidence.add(&later.evidence);
        for (file, lines) in later.source_texts {
            self.source_texts.entry(file).or_default().extend(lines);
        }
        if let Some(excerpt) = later.excerpt {
            self.note_excerpt(excerpt);
        }
        self.digest.take();
        Ok(())
    }
}
