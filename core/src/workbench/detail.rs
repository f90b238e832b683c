//! What is shown about the selected line.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Bench, Explanation, InstructionRow, KernelRow, Loosening};
use crate::api::InstructionMatch;
use crate::explain;
use crate::matchers::describe_operand;
use crate::pattern;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Detail {
    pub kernel: KernelRow,
    pub row: InstructionRow,
    /// Which match of the whole dump holds it, from 1.
    pub ordinal: Option<usize>,
    pub captures: Vec<CaptureRow>,
    /// Set exactly when the line does not match.
    pub explanation: Option<Explanation>,
    /// Set when the other flavor would answer differently.
    pub disagreement: Option<String>,
    pub loosenings: Vec<Loosening>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CaptureRow {
    pub instruction: u32,
    pub group: String,
    pub text: String,
    pub span: Range<usize>,
    /// An operand in words.
    pub parsed: Option<String>,
}

impl Bench {
    pub fn detail(&self, instruction: u32) -> Option<Detail> {
        let instruction = self.listing().instruction(instruction)?;
        let kernel = instruction.kernel;
        let found = self.found(kernel).and_then(|found| found.holding(instruction.index()));
        let earlier = self.listing().kernels().take(kernel.index).filter_map(|kernel| self.found(kernel));
        let matcher = self.search.as_ref().map(|search| &search.matcher);
        Some(Detail {
            kernel: self.kernel_row(kernel),
            row: self.instruction_row(instruction, true),
            explanation: self.explanation(instruction),
            disagreement: matcher
                .and_then(|matcher| explain::disagreement(matcher, matcher.arch_for(kernel), instruction.text())),
            loosenings: found.map(|_| self.loosenings(instruction)).unwrap_or_default(),
            ordinal: found.map(|found| earlier.map(|found| found.count()).sum::<usize>() + found.number + 1),
            captures: found
                .iter()
                .flat_map(|found| found.instructions())
                .flat_map(|found| capture_rows(&found))
                .collect(),
        })
    }
}

fn capture_rows(found: &InstructionMatch<'_>) -> Vec<CaptureRow> {
    let instruction = found.instruction();
    let rows = found.captures.iter().map(|capture| {
        let text = &instruction.text()[capture.span.clone()];
        CaptureRow {
            instruction: instruction.id(),
            group: capture.group.to_string(),
            text: text.to_owned(),
            span: capture.span.clone(),
            parsed: (&*capture.group == pattern::OPERANDS).then(|| describe_operand(text)).flatten(),
        }
    });
    rows.collect()
}
