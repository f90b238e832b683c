//! Fills each of the page's views from the bench.

use std::rc::Rc;

use crate::protocol::File;
use crate::protocol::views::{Content, MOST_KERNEL_CHOICES, View};
use crate::services::browser::blob_of;
use crate::workbench::{Bench, LESSONS, Query};

pub fn fill(view: &View, query: &Query, bench: &Bench) -> Content {
    match view {
        View::Lines(view) => Content::Lines(made(|| {
            let mut lines = bench.lines(view.range.clone());
            if view.counts_live {
                bench.count_live_registers(&mut lines);
            }
            lines
        })),
        View::Kernels(view) => Content::Kernels(made(|| {
            let open_templates = view.open_templates.as_deref();
            bench.kernel_table(&view.kernels, open_templates, view.range.clone())
        })),
        View::KernelsOfLines(view) => {
            Content::KernelsOfLines(made(|| bench.kernels_of_lines(view.range.clone())))
        }
        View::Mnemonics(_) => Content::Mnemonics(made(|| bench.mnemonics())),
        View::Counterpart(view) => {
            Content::Counterpart(made(|| bench.counterpart(view.of, view.dump)))
        }
        View::Bars(_) => Content::Bars(made(|| bench.chart())),
        View::CheckResults(view) => {
            Content::CheckResults(made(|| bench.check_grid(view.range.clone())))
        }
        View::CheckCell(view) => Content::CheckCell(made(|| bench.cell_detail(view.cell?))),
        View::BaselineText(_) => Content::BaselineText(made(|| in_words(bench.baseline_text()))),
        View::DetailOf(view) => Content::DetailOf(made(|| bench.detail(view.instruction?))),
        View::RegexFor(view) => Content::RegexFor(made(|| bench.regex(view.instruction))),
        View::Steps(view) => Content::Steps(made(|| bench.steps(view.instruction))),
        View::AcrossTargets(view) => {
            Content::AcrossTargets(made(|| bench.across_targets(view.instruction)))
        }
        View::RegisterUses(view) => Content::RegisterUses(made(|| match &view.register {
            Some(register) => bench.register_uses(register.instruction, register.at),
            None => Vec::new(),
        })),
        View::SourceOf(view) => Content::SourceOf(made(|| {
            bench.source(view.instruction?, view.picked.as_ref())
        })),
        View::WaitsOf(view) => Content::WaitsOf(made(|| bench.waits(view.instruction?))),
        View::WitnessesOf(view) => Content::WitnessesOf(made(|| {
            bench.witnesses(view.instruction?, view.earlier, view.prefers_earlier)
        })),
        View::GraphOf(view) => Content::GraphOf(made(|| {
            bench.graph(view.instruction, &view.folds, &view.route)
        })),
        View::Findings(view) => {
            Content::Findings(made(|| bench.finding_list(view.order, view.most)))
        }
        View::LoopsOf(view) => Content::LoopsOf(made(|| {
            bench.loop_table(view.instruction, view.range.clone())
        })),
        View::MatchesByDump(view) => {
            Content::MatchesByDump(made(|| bench.side_by_side(view.range.clone())))
        }
        View::KernelChoices(view) => Content::KernelChoices(made(|| {
            bench.kernel_choices(view.chosen, &view.filter, MOST_KERNEL_CHOICES)
        })),
        View::DiffDumps(view) => Content::DiffDumps(made(|| bench.dump_diff(view.range.clone()))),
        View::DiffKernels(view) => Content::DiffKernels(made(|| {
            let range = view.range.clone();
            bench.kernel_diff(view.left, view.right, view.ignore_registers, range)
        })),
        View::Verdicts(view) => Content::Verdicts(made(|| {
            let matcher = query.parse().ok()?;
            Some(view.expectations.verdicts(&matcher))
        })),
        View::Warnings(view) => Content::Warnings(made(|| bench.warnings(&view.expectations))),
        View::TestAnswers(view) => {
            Content::TestAnswers(made(|| bench.test_report(query, view.instruction)))
        }
        View::CheckLesson(view) => {
            Content::CheckLesson(made(|| LESSONS.get(view.number)?.check(query).ok()))
        }
        View::Locate(view) => Content::Locate(made(|| bench.locate(&view.seek))),
        View::TextOf(view) => Content::TextOf(made(|| text_of(bench, &view.instructions))),
        View::MatcherFor(view) => Content::MatcherFor(made(|| bench.matcher_for(view.instruction))),
        View::SequenceFor(view) => {
            Content::SequenceFor(made(|| in_words(bench.sequence_for(&view.instructions))))
        }
        View::Link(view) => Content::Link(made(|| {
            in_words(bench.link(&view.sharing, &view.file_name))
        })),
        View::ExportAs(view) => Content::ExportAs(made(|| {
            in_words(bench.export(view.kind, &view.sharing, &view.file_name))
        })),
        View::Csv(view) => Content::Csv(made(|| file_of(bench.csv(view.table, &view.kernels)))),
        View::ListingText(view) => {
            Content::ListingText(made(|| bench.listing_text(view.dump).map(file_of)))
        }
    }
}

/// Keeps each view's code a function of its own. Inlined, they make one so large that a browser
/// spends half a second of processor time optimising it, just while a dump loads.
#[inline(never)]
fn made<T>(make: impl FnOnce() -> T) -> Rc<T> {
    Rc::new(make())
}

/// The page only shows these errors, so their messages are all that it needs.
fn in_words<T>(result: Result<T, impl ToString>) -> Result<T, String> {
    result.map_err(|error| error.to_string())
}

fn file_of(text: String) -> File {
    File(blob_of(&text.into()))
}

fn text_of(bench: &Bench, instructions: &[u32]) -> String {
    let details = instructions.iter().filter_map(|&at| bench.detail(at));
    let lines: Vec<String> = details
        .map(|detail| {
            detail
                .row
                .tokens
                .into_iter()
                .map(|token| token.text)
                .collect()
        })
        .collect();
    lines.join("\n")
}
