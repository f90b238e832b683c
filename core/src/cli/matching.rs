//! `sassmatch match`

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::input::{DumpArgs, TargetArgs};
use super::output::{MUTED, Out, Outcome, PLACE, STRONG, note};
use crate::flow::Flow;
use crate::pattern::STANDARD_GROUPS;
use crate::{InstructionMatch, KernelMatches, Matches};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    dump: DumpArgs,
    /// Print only how many matches each kernel has
    #[arg(short, long)]
    count: bool,
    /// Such as 'LoadGlobalMatcher(size=128)'
    matcher: String,
    /// The dump, or - for standard input
    file: PathBuf,
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    let matcher = args.target.matcher(&args.matcher)?;
    let listing = args.dump.read(&args.file)?;
    let found = matcher.find(&listing)?;
    if out.is_json {
        let kernels = KernelsJson { found: &found, counts_only: args.count };
        out.json(&FoundJson { regex: found.search.regex(), count: found.count(), notes: found.notes(), kernels })?;
    } else {
        found.notes().iter().chain(&found.search.undecided()).for_each(|text| note(text));
        for (number, kernel) in found.kernels().filter(|kernel| kernel.count() > 0).enumerate() {
            if args.count {
                writeln!(out, "{}: {}", out.kernel_heading(kernel.kernel()), kernel.count())?;
            } else {
                writeln!(out, "{}{}", if number > 0 { "\n" } else { "" }, out.kernel_heading(kernel.kernel()))?;
                print_matches(kernel, out)?;
            }
        }
    }
    Ok(found.count() > 0)
}

fn print_matches(kernel: KernelMatches<'_>, out: &mut Out) -> io::Result<()> {
    let flow = LazyCell::new(|| Flow::of(kernel.kernel()));
    for found in kernel.iter() {
        let length = found.hits().len();
        if length != 1 && found.number > 0 {
            writeln!(out, "{}", out.paint(MUTED, "--"))?;
        }
        for instruction in found.lines() {
            writeln!(out, "{}: {}", out.paint(PLACE, instruction.place()), out.paint(STRONG, instruction.text()))?;
        }
        let variables: Vec<String> =
            found.variables().iter().map(|(name, value)| format!("${name} = {value}")).collect();
        let remark = if length == 0 {
            Some("a match that holds no instruction")
        } else {
            (length > 1).then(|| found.note(&flow)).flatten()
        };
        for remark in [&*variables.join(", ")].into_iter().filter(|text| !text.is_empty()).chain(remark) {
            writeln!(out, "{}", out.paint(MUTED, format!("# {remark}")))?;
        }
    }
    Ok(())
}

#[derive(Serialize)]
struct FoundJson<'a> {
    regex: Option<String>,
    count: usize,
    notes: Vec<String>,
    kernels: KernelsJson<'a>,
}

/// Serialises one kernel at a time, to keep memory flat.
struct KernelsJson<'a> {
    found: &'a Matches<'a>,
    counts_only: bool,
}

impl Serialize for KernelsJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.found.kernels().map(|found| {
            let (kernel, matcher) = (found.kernel(), &self.found.search.matcher);
            let mut json =
                json!({"name": kernel.name(), "arch": matcher.arch_for(kernel).to_string(), "count": found.count(), "undecided": found.undecided()});
            if !self.counts_only {
                json["matches"] = found
                    .iter()
                    .map(|each| each.instructions().map(|each| instruction_json(&each)).collect::<Value>()).collect();
json["variables"] = found.iter().map(|each| each.variables().into_iter().collect::<Value>()).collect();
}
            json
        }))
    }
}

fn instruction_json(found: &InstructionMatch<'_>) -> Value {
    let groups = found.captures.iter().map(|capture| &*capture.group).filter(|group| !STANDARD_GROUPS.contains(group));
    let additional: BTreeMap<_, _> = groups.map(|group| (group, found.captures(group))).collect();
    let instruction = found.instruction();
    json!({
        "index": instruction.index(), "offset": instruction.offset(), "text": instruction.text(),
        "predicate": found.predicate(), "opcode": found.opcode(), "modifiers": found.modifiers(),
        "operands": found.operands(), "additional": additional,
    })
}
