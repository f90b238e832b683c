//! The views that the page can ask for, each with the type of what it shows.
//!
//! A new view is one entry in the list below, and one arm in `worker/filling.rs`.

use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{DumpId, File};
use crate::workbench::{
    Attachment, CaseOutcome, CellDetail, CellId, Chart, CheckGrid, Choice, Detail, DumpDiff,
    DumpPair, Expectations, Export, ExportKind, FindingList, FindingOrder, Fold, Graph, KernelDiff,
    KernelFilter, KernelRef, KernelRow, KernelTable, Line, LineVerdict, LoopTable, Place,
    RegexView, RegisterUse, Route, Seek, SharedLink, Sharing, SideBySide, SourcePlace, SourceView,
    StepView, Table, TargetRow, Waits, Warning, WitnessId, Witnesses,
};

/// A longer menu would stall the page.
pub const MOST_KERNEL_CHOICES: usize = 200;

/// Ties one kind of [`View`] to its kind of [`Content`].
pub trait ViewKind: Clone + PartialEq + Into<View> + 'static {
    type Content: Clone + 'static;

    /// `None` if the content is of another kind.
    fn unwrap(content: &Content) -> Option<Rc<Self::Content>>;
}

/// A register as it stands in one line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Register {
    pub instruction: u32,
    /// Where its token starts.
    pub at: usize,
    pub name: String,
}

/// Makes of each entry a struct, a variant of [`View`] and a variant of [`Content`].
macro_rules! views {
    ($($(#[$doc:meta])* $name:ident { $($field:ident: $type:ty),* } -> $content:ty;)*) => {
        /// One part of the subject, such as the rows of the listing that are in sight.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum View { $($name($name)),* }

        /// What a view shows.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Content { $($name(Rc<$content>)),* }

        $(
            $(#[$doc])*
            #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
            pub struct $name { $(pub $field: $type),* }

            impl From<$name> for View {
                fn from(view: $name) -> Self {
                    Self::$name(view)
                }
            }

            impl ViewKind for $name {
                type Content = $content;

                fn unwrap(content: &Content) -> Option<Rc<$content>> {
                    match content {
                        Content::$name(content) => Some(content.clone()),
                        _ => None,
                    }
                }
            }
        )*
    };
}

views! {
    /// Rows of the listing.
    Lines { range: Range<usize>, counts_live: bool } -> Vec<Line>;
    /// The kernels that those rows belong to.
    KernelsOfLines { range: Range<usize> } -> Vec<KernelRow>;
    /// Rows of the table of kernels. Templates are gathered if there is a list of the open ones.
    Kernels { kernels: KernelFilter, open_templates: Option<Vec<String>>, range: Range<usize> } -> KernelTable;
    /// The dump's opcodes with their modifiers, such as `LDG.E.128`.
    Mnemonics {} -> Vec<String>;
    /// The first findings among those made so far.
    Findings { order: FindingOrder, most: usize, is_stopped: bool, rule_files: Vec<Attachment> }
        -> FindingList;
    /// The chart of the matches.
    Bars {} -> Chart;
    /// Rows of the grid of checks.
    CheckResults { range: Range<usize> } -> CheckGrid;
    /// Why a kernel fares as it does under a check.
    CheckCell { cell: Option<CellId> } -> Option<CellDetail>;

    /// What an instruction captures, or why it does not match.
    DetailOf { instruction: Option<u32> } -> Option<Detail>;
    /// The regex for the target of an instruction's kernel.
    RegexFor { instruction: Option<u32> } -> Option<RegexView>;
    /// How each step of a sequence fares around an instruction.
    Steps { instruction: Option<u32> } -> Vec<StepView>;
    /// The regex for every target, with its verdict on an instruction.
    AcrossTargets { instruction: Option<u32> } -> Vec<TargetRow>;
    /// Where a register is written and read.
    RegisterUses { register: Option<Register> } -> Vec<RegisterUse>;
    /// The source around an instruction, or around the `picked` line that it was inlined at.
    SourceOf { instruction: Option<u32>, picked: Option<SourcePlace> } -> Option<SourceView>;
    /// What an instruction waits for.
    WaitsOf { instruction: Option<u32> } -> Option<Waits>;
    /// The paths that show why an instruction matches, or the `earlier` one if it lies on that.
    WitnessesOf { instruction: Option<u32>, earlier: Option<WitnessId>, prefers_earlier: bool }
        -> Option<Witnesses>;
    /// The blocks of an instruction's kernel, laid out, with a witness marked.
    GraphOf { instruction: u32, folds: Vec<Fold>, route: Route } -> Option<Graph>;
    /// Rows of the table of the loops in an instruction's kernel.
    LoopsOf { instruction: u32, range: Range<usize> } -> Option<LoopTable>;

    /// Each kernel's count in every open dump.
    MatchesByDump { range: Range<usize> } -> SideBySide;
    /// The first kernels whose titles hold `filter`, and always the chosen one.
    KernelChoices { chosen: KernelRef, filter: String } -> Vec<Choice>;
    /// The kernel of a dump that goes with one of another.
    Counterpart { of: KernelRef, dump: DumpId } -> Option<KernelRef>;
    /// Rows of two dumps' kernels, paired by name. `None` until all are compared.
    DiffDumps { dumps: DumpPair, range: Range<usize> } -> Option<DumpDiff>;
    /// Two kernels' aligned lines.
    DiffKernels { left: KernelRef, right: KernelRef, ignore_registers: bool, range: Range<usize> }
        -> Option<KernelDiff>;

    /// The query's verdict on each line, or `None` if the query is refused.
    Verdicts { expectations: Expectations } -> Option<Vec<LineVerdict>>;
    /// The warnings about the matcher whose result is on show. The lines vouch for what they hold.
    Warnings { expectations: Expectations } -> Vec<Warning>;
    /// The answers to the query, if it is a test. An instruction picks the kernel for its decoder.
    TestAnswers { instruction: Option<u32> } -> Option<sassmatch::python::Report>;
    /// How the query does at a lesson's task, or `None` if it is refused.
    CheckLesson { number: usize } -> Option<Vec<CaseOutcome>>;

    /// Where a match, a text or an instruction stands in the listing.
    Locate { seek: Seek } -> Option<Place>;
    /// The instructions' text, one a line.
    TextOf { instructions: Vec<u32> } -> String;
    /// A matcher that matches an instruction.
    MatcherFor { instruction: u32 } -> Option<String>;
    /// A sequence that matches the instructions.
    SequenceFor { instructions: Vec<u32> } -> Result<String, String>;

    /// A link to what is on screen.
    Link { sharing: Sharing, file_name: String } -> Result<SharedLink, String>;
    /// What is on screen, as a test, a command or a report.
    ExportAs { kind: ExportKind, sharing: Sharing, file_name: String } -> Result<Export, String>;
    /// The baseline file of the dump on show.
    BaselineText {} -> Result<String, String>;
    /// A whole table.
    Csv { table: Table, kernels: KernelFilter } -> File;
    /// A dump's listing as text. `None` if it is no longer open.
    ListingText { dump: DumpId } -> Option<File>;
}
