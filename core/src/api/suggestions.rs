//! Matchers that are made from instructions, for people who start from the code.

use std::ops::Range;

use crate::diagnostic::Result;
use crate::explain::{self, Goal};
use crate::listing::Instruction;
use crate::matchers::bind;
use crate::search::Matcher;

/// A token that a matcher insists on, and the matcher that does not.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loosening {
    /// The token's bytes in the instruction's text.
    pub span: Range<usize>,
    /// The change in words, such as `Any size`.
    pub label: String,
    /// The looser matcher.
    pub matcher: Matcher,
}

impl Matcher {
    /// The matcher that describes this instruction, under the same settings: a typed one where one fits.
    pub fn fitted_to(&self, line: Instruction<'_>) -> Option<Matcher> {
        explain::fit(self, &Goal::of(line))
    }

    /// A sequence of these instructions, with the registers that they share as variables.
    ///
    /// # Errors
    /// If there are none, too many, or they are of several kernels.
    pub fn sequence_of(lines: &[Instruction<'_>]) -> Result<Matcher> {
        let mut lines = lines.to_vec();
        lines.sort_by_key(|line| line.id());
        lines.dedup_by_key(|line| line.id());
        Matcher::unchecked(&bind(&explain::sequence_for(&lines)?)?.laid_out())
    }

    /// For an instruction that matches: each way to ask less of it.
    pub fn loosenings(&self, line: Instruction<'_>) -> Vec<Loosening> {
        let Ok(compiled) = self.compile(self.arch_for(line.kernel)) else {
            return Vec::new();
        };
        let Some(test) = compiled.single_test() else {
            return Vec::new();
        };
        explain::loosenings(self, test, &Goal::of(line))
            .into_iter()
            .map(|each| Loosening {
                span: each.span,
                label: each.label,
                matcher: each.matcher,
            })
            .collect()
    }
}
