//! Everything the page can ask about the dump. A new question is one more entry in the list below.

use std::ops::Range;

use sassmatch::workbench::{
    Bench, Detail, KernelPage, Line, Place, Query, RegexView, RegisterUse, Seek, SharedLink, StepView, TargetRow,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wasm_bindgen::JsValue;

/// A request that leaves the worker as it was, with the type of its answer.
pub trait Question: Clone + PartialEq + Into<AnyQuestion> + 'static {
    type Answer: DeserializeOwned + 'static;
}

/// A register as it stands in one line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Register {
    pub instruction: u32,
    /// Where its token starts.
    pub at: usize,
    pub name: String,
}

macro_rules! questions {
    ($($name:ident { $($field:ident: $type:ty),* } -> $answer:ty = |$bench:ident| $body:expr;)*) => {
        $(
            #[derive(Clone, PartialEq, Serialize, Deserialize)]
            pub struct $name { $(pub $field: $type),* }

            impl Question for $name {
                type Answer = $answer;
            }

            impl From<$name> for AnyQuestion {
                fn from(question: $name) -> Self {
                    Self::$name(question)
                }
            }
        )*

        #[derive(Serialize, Deserialize)]
        pub enum AnyQuestion { $($name($name)),* }

        impl AnyQuestion {
            pub fn answer(self, bench: &Bench) -> Result<JsValue, serde_wasm_bindgen::Error> {
                match self {
                    $(Self::$name($name { $($field),* }) => {
                        let $bench = bench;
                        serde_wasm_bindgen::to_value::<$answer>(&$body)
                    })*
                }
            }
        }
    };
}

questions! {
    Lines { range: Range<usize> } -> Vec<Line> = |bench| bench.lines(range);
    Kernels { filter: String, range: Range<usize> } -> KernelPage = |bench| bench.kernels(&filter, range);
    Locate { seek: Seek } -> Option<Place> = |bench| bench.locate(&seek);
    DetailOf { instruction: Option<u32> } -> Option<Detail> = |bench| instruction.and_then(|at| bench.detail(at));
    RegexFor { instruction: Option<u32> } -> Option<RegexView> = |bench| bench.regex(instruction);
    MatcherFor { instruction: u32 } -> Option<String> = |bench| bench.matcher_for(instruction);
    Steps { instruction: Option<u32> } -> Vec<StepView> = |bench| bench.steps(instruction);
    SequenceFor { instructions: Vec<u32> } -> Result<String, String> =
        |bench| bench.sequence_for(&instructions).map_err(|error| error.to_string());
    RegisterUses { register: Option<Register> } -> Vec<RegisterUse> =
        |bench| register.map(|register| bench.register_uses(register.instruction, register.at)).unwrap_or_default();
    AcrossTargets { instruction: Option<u32> } -> Vec<TargetRow> = |bench| bench.across_targets(instruction);
    Share { query: Query, selected: Option<u32>, base_url: String } -> Result<SharedLink, String> =
        |bench| bench.share(&query, selected, &base_url).map_err(|error| error.to_string());
}
