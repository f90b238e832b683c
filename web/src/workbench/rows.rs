//! What one row of the listing shows: a kernel's heading, or an instruction in coloured tokens.

use std::collections::BTreeSet;
use std::ops::Range;

use sassmatch::{Arch, Capture, Instruction, Kernel, Problem, TokenKind};
use serde::{Deserialize, Serialize};

use super::{Bench, Gutter, Heat, ShortName, SourcePlace};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KernelRow {
    pub index: usize,
    pub name: String,
    /// The demangled name.
    pub title: String,
    pub short: ShortName,
    pub arch: Arch,
    pub instructions: usize,
    /// `None` until it has been searched.
    pub matches: Option<usize>,
    /// How many of them the listing shows, while it is filtered.
    pub matches_shown: Option<usize>,
    /// The reason, if it is undecided.
    pub undecided: Option<String>,
    /// Its first instruction.
    pub first: u32,
    /// The line of its heading.
    pub line: usize,
}

impl KernelRow {
    pub fn holds(&self, instruction: u32) -> bool {
        instruction
            .checked_sub(self.first)
            .is_some_and(|index| (index as usize) < self.instructions)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InstructionRow {
    pub index: u32,
    pub offset: Option<String>,
    pub label: Option<String>,
    pub control: Option<String>,
    /// The general registers that are live, if they were asked for and the flow is complete.
    pub live: Option<u16>,
    /// If the dump is a profile.
    pub heat: Option<Box<Heat>>,
    /// Joined, they are the text.
    pub tokens: Vec<Token>,
    pub matched: bool,
    /// The short cause, such as `64 bits`.
    pub near_miss: Option<String>,
    pub gutter: Gutter,
    /// `square.cu:4`
    pub source: Option<String>,
    /// The instruction that it branches to.
    pub target: Option<u32>,
    /// How many `NOP`s after it have no row of their own.
    pub folded: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token {
    pub text: String,
    /// Its first byte in the instruction's text.
    pub start: usize,
    pub kind: TokenKind,
    /// The capture groups around it, outermost first.
    pub groups: Vec<String>,
    /// A guilty token with no text marks where something is missing.
    pub guilty: bool,
}

impl Bench {
    pub(super) fn kernel_row(&self, kernel: Kernel<'_>) -> KernelRow {
        KernelRow {
            index: kernel.index(),
            name: kernel.name().unwrap_or_default().to_owned(),
            title: kernel.title(),
            short: self.dump().short_name(kernel),
            matches_shown: self.matches_shown(kernel),
            arch: kernel.effective_arch(),
            instructions: kernel.ids().len(),
            matches: self.found(kernel).map(|found| found.count()),
            undecided: self
                .found(kernel)
                .and_then(|found| found.undecided())
                .map(str::to_owned),
            first: kernel.ids().start,
            line: self.heading_line(kernel),
        }
    }

    fn matches_shown(&self, kernel: Kernel<'_>) -> Option<usize> {
        let (filter, found) = (self.findings.filter.as_ref()?, self.found(kernel)?);
        let shown = found
            .iter()
            .filter(|each| each.lines().any(|line| filter.shows(line.id())));
        Some(shown.count())
    }

    /// The guilty tokens are those of `problems`, or else those of a near miss.
    pub(super) fn instruction_row(
        &self,
        instruction: Instruction<'_>,
        problems: &[Problem],
    ) -> InstructionRow {
        let kernel = instruction.kernel();
        let drawing = self.findings.drawings.of(kernel);
        let near = self
            .search()
            .and_then(|search| self.findings.near_misses.problems_of(search, instruction));
        let blamed = if problems.is_empty() {
            near.as_deref().unwrap_or_default()
        } else {
            problems
        };
        let guilty: Vec<Range<usize>> = blamed.iter().map(Problem::span).collect();
        let holding = self
            .found(kernel)
            .and_then(|found| found.holding(instruction));
        let captures: Vec<Capture<'_>> = holding
            .iter()
            .flat_map(|(_, found)| found.all_captures())
            .collect();
        InstructionRow {
            index: instruction.id(),
            offset: instruction.offset().map(|offset| format!("{offset:04x}")),
            label: instruction.labels().next().map(str::to_owned),
            control: instruction.control().map(|control| control.to_string()),
            live: None,
            heat: Heat::of(instruction).map(Box::new),
            // A filtered listing has gaps, which no line can be drawn across.
            gutter: if self.findings.filter.is_some() {
                Gutter::default()
            } else {
                drawing.gutter(instruction.index())
            },
            source: instruction
                .source()
                .map(|place| SourcePlace::of(place).label()),
            target: drawing.target(instruction),
            folded: 0,
            matched: holding.is_some(),
            near_miss: near.map(|problems| {
                problems
                    .iter()
                    .map(Problem::brief)
                    .collect::<Vec<_>>()
                    .join(", ")
            }),
            tokens: tokens(instruction, &captures, &guilty),
        }
    }
}

/// Cuts the text wherever its kind, its capture groups or its guilt change.
fn tokens(line: Instruction<'_>, captures: &[Capture<'_>], guilty: &[Range<usize>]) -> Vec<Token> {
    let marked = captures.iter().map(|capture| &capture.span).chain(guilty);
    let edges: BTreeSet<usize> = marked.flat_map(|span| [span.start, span.end]).collect();
    let mut tokens: Vec<Token> = guilty
        .iter()
        .filter(|span| span.is_empty())
        .map(|span| Token::missing_at(span.start))
        .collect();
    for (span, kind) in line.tokens() {
        let mut start = span.start;
        let cuts = edges.range(span.start + 1..span.end).copied();
        for end in cuts.chain([span.end]) {
            let around = captures.iter().filter(|each| each.span.contains(&start));
            tokens.push(Token {
                text: line.text()[start..end].to_owned(),
                start,
                kind,
                groups: around.map(|capture| capture.group.to_owned()).collect(),
                guilty: guilty.iter().any(|span| span.contains(&start)),
            });
            start = end;
        }
    }
    tokens.sort_by_key(|token| token.start);
    tokens.dedup();
    tokens
}

impl Token {
    fn missing_at(start: usize) -> Self {
        Self {
            text: String::new(),
            start,
            kind: TokenKind::Plain,
            groups: Vec::new(),
            guilty: true,
        }
    }
}
