//! `sassmatch explain`

use std::io::{self, Write};
use std::path::PathBuf;

use foldhash::HashMap;
use serde_json::{Value, json};

use super::input::{DumpArgs, TargetArgs};
use super::output::{ALARM, MUTED, NOTICE, Out, Outcome, PLACE, STRONG, note};
use crate::diagnostic::counted;
use crate::explain::{self, Fix, Goal, NearMisses, Problem};
use crate::listing::{Instruction, RowId};
use crate::search::Search;
use crate::{Matcher, Matches};

/// A listing this short is explained line by line, near miss or not.
const SHORT_LISTING: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    dump: DumpArgs,
    /// Explain the instruction at this hexadecimal offset, near miss or not
    #[arg(long, value_name = "OFFSET", value_parser = |text: &str| u64::from_str_radix(text.trim_start_matches("0x"), 16))]
    at: Option<u64>,
    /// How many misses to explain, nearest first
    #[arg(long, value_name = "N", default_value_t = 20)]
    limit: usize,
    /// Such as 'LoadGlobalMatcher(size=128)'
    matcher: String,
    /// The dump, or - for standard input
    file: PathBuf,
}

struct Miss<'a> {
    line: Instruction<'a>,
    problems: Vec<Problem>,
    /// Each with the number of matches that it gives.
    fixes: Vec<(Fix, usize)>,
    disagreement: Option<String>,
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    let matcher = args.target.matcher(&args.matcher)?;
    let listing = args.dump.read(&args.file)?;
    let found = matcher.find(&listing)?;
    let near = NearMisses::whole(&found.search, &listing);
    let mut counts = HashMap::default();
    let lines = chosen_lines(args, &found, &near)?;
    let misses: Vec<Miss<'_>> =
        lines.into_iter().filter_map(|line| miss(line, &found, &mut counts)).take(args.limit).collect();
    let groups = near.ranked();
    if out.is_json {
        let kernels = listing.kernels().map(|kernel| {
            let own = misses.iter().filter(|miss| miss.line.kernel.index == kernel.index);
            json!({"name": kernel.name(), "count": found.of(kernel).count(), "misses": own.map(|miss| miss_json(miss, &matcher)).collect::<Value>()})
        });
        let groups = groups.iter().map(|group| json!({"message": group.sentence(), "count": group.rows.len()}));
        out.json(&json!({"count": found.count(), "notes": found.notes(), "near_misses": groups.collect::<Value>(), "kernels": kernels.collect::<Value>()}))?;
    } else {
        found.notes().iter().for_each(|text| note(text));
        writeln!(out, "{}", out.paint(STRONG, counted(found.count(), "match")))?;
        groups.iter().try_for_each(|group| writeln!(out, "  near miss: {}", group.sentence()))?;
        misses.iter().try_for_each(|miss| print_miss(miss, &matcher, out))?;
    }
    Ok(found.count() > 0)
}

/// The line asked for, or all of a few, or else the first near miss of each cause.
fn chosen_lines<'a>(args: &Args, found: &Matches<'a>, near: &NearMisses) -> Result<Vec<Instruction<'a>>, crate::Error> {
    let all = || found.listing.kernels().flat_map(|kernel| kernel.instructions());
    if let Some(offset) = args.at {
        let lines: Vec<_> = all().filter(|line| line.offset() == Some(offset)).collect();
        return if lines.is_empty() {
            Err(crate::Error::new(format!("no instruction has the offset {offset:04x}")))
        } else {
            Ok(lines)
        };
    }
    let groups = near.ranked();
    let rows: Vec<RowId> = match all().nth(SHORT_LISTING) {
        None => all().map(Instruction::id).collect(),
        Some(_) => groups.iter().map(|group| group.rows[0]).collect(),
    };
    Ok(rows.into_iter().filter_map(|row| found.listing.instruction(row)).collect())
}

/// `counts` remembers each fix's matches, since many misses share one.
fn miss<'a>(line: Instruction<'a>, found: &Matches<'_>, counts: &mut HashMap<String, usize>) -> Option<Miss<'a>> {
    let matcher = &found.search.matcher;
    let goal = Goal { text: line.text(), arch: line.kernel.effective_arch() };
    let problems = goal.problems(matcher).filter(|problems| !problems.is_empty())?;
    let fixes = explain::fixes(matcher, &goal).into_iter().map(|fix| {
        let count = || Search::whole(fix.matcher.clone(), found.listing).map_or(0, |search| search.count());
        let count = *counts.entry(changes(&fix.matcher, matcher).to_string()).or_insert_with(count);
        (fix, count)
    });
    let disagreement = explain::disagreement(matcher, matcher.arch_for(line.kernel), line.text());
    Some(Miss { line, problems, fixes: fixes.collect(), disagreement })
}

/// Whichever of matcher, flavor, arch and cuda differ. A null arch is each kernel's own.
fn changes(new: &Matcher, old: &Matcher) -> Value {
    let settings = [
        ("matcher", new.expr != old.expr, json!(new.to_string())),
        ("flavor", new.flavor != old.flavor, json!(new.flavor)),
        ("arch", new.arch != old.arch, json!(new.arch.map(|arch| arch.to_string()))),
        ("cuda", new.cuda != old.cuda, json!(new.cuda.in_full())),
    ];
    settings.into_iter().filter(|(_, differs, _)| *differs).map(|(key, _, value)| (key, value)).collect()
}

fn miss_json(miss: &Miss<'_>, matcher: &Matcher) -> Value {
    let text = miss.line.text();
    let problems = miss.problems.iter().map(|problem| json!({"span": [problem.span.start, problem.span.end], "message": problem.message(text), "field": problem.field}));
    let fixes = miss.fixes.iter().map(|(fix, count)| {
        let mut json = changes(&fix.matcher, matcher);
        if json.get("arch").is_some_and(Value::is_null) {
            json["arch"] = miss.line.kernel.effective_arch().to_string().into();
        }
        (json["label"], json["count"]) = (fix.label.as_str().into(), (*count).into());
        json
    });
    json!({
        "index": miss.line.index(), "offset": miss.line.offset(), "text": text, "disagreement": miss.disagreement,
        "problems": problems.collect::<Value>(), "fixes": fixes.collect::<Value>(),
    })
}

fn print_miss(miss: &Miss<'_>, matcher: &Matcher, out: &mut Out) -> io::Result<()> {
    let (place, text) = (miss.line.place(), miss.line.text());
    let margin = " ".repeat(place.len());
    writeln!(out, "\n{}\n{} | {text}", out.kernel_heading(miss.line.kernel), out.paint(PLACE, &place))?;
    for problem in &miss.problems {
        let carets = format!("{} {}", "^".repeat(problem.span.len().max(1)), problem.message(text));
        writeln!(out, "{margin} | {}{}", " ".repeat(problem.span.start), out.paint(ALARM, carets))?;
    }
    if let Some(sentence) = &miss.disagreement {
        writeln!(out, "{margin} = {}: {sentence}", out.paint(NOTICE, "note"))?;
    }
    for (fix, count) in &miss.fixes {
        let is_named = fix.matcher.expr == matcher.expr || fix.label.contains(&fix.matcher.to_string());
        let spelled = if is_named { String::new() } else { out.paint(MUTED, format!(": {}", fix.matcher)) };
        writeln!(
            out,
            "{margin} = {}: {} ({}){spelled}",
            out.paint(STRONG, "fix"),
            fix.label,
            counted(*count, "match")
        )?;
    }
    Ok(())
}
