//! Each example of `web/gallery`, put to each of its dumps.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::PathBuf;

use sassmatch::findings::Rules;
use sassmatch::{Listing, Matcher};
use serde::Deserialize;

use crate::support::fixture_path;

#[derive(Deserialize)]
struct Example {
    source: String,
    /// Twins have a rule in its place.
    matcher: Option<String>,
    rule: Option<String>,
    /// Those of all its dumps, for the search.
    mnemonics: String,
    /// The kernels that match.
    yes: Vec<String>,
    /// Their twins.
    no: Vec<String>,
    dumps: Vec<Dump>,
}

#[derive(Deserialize)]
struct Dump {
    file: String,
    arch: String,
    cuda: Option<String>,
    /// Here the example is meant to stop matching.
    #[serde(default)]
    breaks: bool,
}

fn path(file: &str) -> PathBuf {
    fixture_path("../web/gallery").join(file)
}

fn examples() -> Vec<Example> {
    serde_json::from_slice(&fs::read(path("index.json")).unwrap()).unwrap()
}

/// An undecided kernel gives the reason.
fn answer(matcher: &Matcher, listing: &Listing, kernel: &str) -> Result<bool, String> {
    let found = matcher.find(listing).unwrap();
    let result = found
        .kernels()
        .find(|each| each.kernel().name() == Some(kernel))
        .ok_or("no such kernel")?;
    result
        .undecided()
        .map_or(Ok(result.count() > 0), |reason| Err(reason.to_owned()))
}

#[test]
fn each_matcher_tells_its_kernels_from_their_twins_in_every_dump() {
    let (rules, mut wrong) = (Rules::built_in(), Vec::new());
    for Example {
        source,
        matcher,
        rule,
        yes,
        no,
        dumps,
        ..
    } in examples()
    {
        assert!(!yes.is_empty() && path(&source).exists(), "{source}");
        let matcher = match rule {
            Some(id) => rules.named(&id).unwrap().sass_matcher().unwrap().clone(),
            None => Matcher::parse(&matcher.unwrap())
                .unwrap_or_else(|error| panic!("{source}: {error}")),
        };
        for Dump {
            file,
            arch,
            cuda,
            breaks,
        } in dumps
        {
            let listing = Listing::read(File::open(path(&file)).unwrap()).unwrap();
            assert!(
                listing
                    .kernels()
                    .all(|kernel| kernel.arch() == arch.parse().ok()),
                "{file}"
            );
            let matcher = matcher
                .clone()
                .cuda(cuda.map(|cuda| cuda.parse().unwrap()).unwrap_or_default());
            for (kernel, expected) in yes
                .iter()
                .map(|name| (name, !breaks))
                .chain(no.iter().map(|name| (name, false)))
            {
                let given = answer(&matcher, &listing, kernel);
                if given != Ok(expected) {
                    wrong.push(format!("{kernel} in {file}: {given:?}, not {expected}"));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn every_cuda_example_has_three_architectures() {
    for example in examples()
        .iter()
        .filter(|example| example.source.ends_with(".cu") && example.rule.is_none())
    {
        let archs: BTreeSet<&str> = example
            .dumps
            .iter()
            .map(|dump| dump.arch.as_str())
            .collect();
        assert_eq!(
            archs,
            ["sm_80", "sm_90", "sm_120"].into(),
            "{}",
            example.source
        );
    }
}

#[test]
fn each_rule_has_twins_with_the_good_one_first_in_their_dump() {
    let examples = examples();
    for rule in Rules::built_in().iter() {
        let is_its_own = |example: &&Example| example.rule.as_deref() == Some(rule.id());
        let twins = examples
            .iter()
            .find(is_its_own)
            .unwrap_or_else(|| panic!("{} has no twins", rule.id()));
        let listing = Listing::open(path(&twins.dumps[0].file)).unwrap();
        let names: Vec<_> = listing.kernels().map(|kernel| kernel.title()).collect();
        assert_eq!(names, [twins.no[0].clone(), twins.yes[0].clone()]);
        let source = fs::read_to_string(path(&twins.source)).unwrap();
        let (bad, good) = source
            .split_once("// Bad\n")
            .unwrap()
            .1
            .split_once("// Good\n")
            .unwrap();
        assert!(bad.contains(&twins.yes[0]) && good.contains(&twins.no[0]));
    }
}

#[test]
fn every_cuda_dump_names_lines_that_its_source_has() {
    for example in examples() {
        let source = fs::read_to_string(path(&example.source)).unwrap();
        for dump in example.dumps.iter().filter(|dump| dump.cuda.is_some()) {
            let listing = Listing::open(path(&dump.file)).unwrap();
            for kernel in listing.kernels() {
                let (file, line) = kernel.instruction(0).source().expect(&dump.file);
                assert!(example.source.ends_with(file), "{}: {file}", dump.file);
                assert!(line as usize <= source.lines().count(), "{}", dump.file);
            }
        }
    }
}

#[test]
fn each_example_lists_the_mnemonics_of_its_dumps() {
    for example in examples() {
        let mut mnemonics = BTreeSet::new();
        for dump in &example.dumps {
            let listing = Listing::open(path(&dump.file)).unwrap();
            let lines = listing.kernels().flat_map(|kernel| kernel.instructions());
            mnemonics.extend(lines.filter_map(|line| {
                Some(
                    line.text()
                        .split(' ')
                        .find(|word| !word.starts_with('@'))?
                        .to_owned(),
                )
            }));
        }
        assert_eq!(
            example.mnemonics,
            Vec::from_iter(mnemonics).join(" "),
            "{}",
            example.source
        );
    }
}
