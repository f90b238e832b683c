//! Links: what fits in one, and what is refused.

mod command_line;
mod excerpts;
mod frozen;

use std::io::Write;

use sassmatch::report::Statistics;
use sassmatch::share::{Document, Export, ExportKind, Link, Linker, Sharing};
use sassmatch::{Excerpt, GapKind, Listing, Matcher, NameSelector, Query};
use serde_json::{Value, json};

use crate::cli::run;
use crate::support::*;

const NO_STORES: &str = "instruction_count_is(like('STG'), count=0)";
const STORE: &str = "STG.E desc[UR4][R2.64], R0";

fn sharing(matcher: &str, selected: Option<u32>) -> Sharing {
    let mut sharing = Sharing::new(Query::new(matcher), "https://example.org/");
    sharing.selected = selected;
    sharing
}

fn opened(url: &str) -> (Document, Listing) {
    let document = Document::from_fragment(url.trim().split_once('#').unwrap().1).unwrap();
    let listing = document.listing.parse().unwrap();
    (document, listing)
}

fn shared(matcher: &str, selected: Option<u32>, listing: &Listing) -> (Link, Document, Listing) {
    let link = Link::new(&sharing(matcher, selected), "k.sass", listing).unwrap();
    assert!(link.url.len() < 8000);
    let (document, copy) = opened(&link.url);
    (link, document, copy)
}

/// The count, and whether anything is undecided.
fn answer(matcher: &str, listing: &Listing) -> (usize, bool) {
    let found = Matcher::parse(matcher).unwrap().find(listing).unwrap();
    (found.count(), !found.undecided().is_empty())
}

fn description(listing: &Listing, matcher: &str) -> String {
    listing
        .excerpt()
        .unwrap()
        .describe(listing, &Query::new(matcher))
}

/// A kernel of lines that hardly compress, with others in some places.
fn noise(name: &str, length: usize, others: &[(usize, &str)]) -> String {
    let mut random = fastrand::Rng::with_seed(length as u64);
    let lines = (0..length).map(|index| {
        let own = format!("MOV R{}, {:#x}", random.u8(10..200), random.u32(..));
        let other = others.iter().find(|(at, _)| *at == index);
        format!(
            "/*{:04x}*/ {} ;\n",
            index * 16,
            other.map_or(&*own, |(_, text)| text)
        )
    });
    format!(
        "code for sm_90\nFunction : {name}\n{}",
        lines.collect::<String>()
    )
}

fn large() -> Listing {
    noise("large", 3000, &[(1500, STORE), (2900, STORE)])
        .parse()
        .unwrap()
}

/// All that can be asked of a listing, a line for each kernel, gap and instruction.
fn content(listing: &Listing) -> Vec<String> {
    let mut lines: Vec<String> = listing
        .gaps()
        .map(|gap| format!("{:?} {:?} {gap}", gap.kind(), gap.position()))
        .collect();
    for kernel in listing.kernels() {
        let facts = (Vec::from_iter(kernel.header()), Statistics::of(kernel));
        lines.push(format!(
            "{:?} {:?} {} {facts:?}",
            kernel.name(),
            kernel.arch(),
            kernel.effective_arch()
        ));
        lines.extend(kernel.instructions().map(|line| {
            let labels = Vec::from_iter(line.labels());
            format!(
                "{line:?} {labels:?} {:?}",
                (line.control(), line.source(), line.machine_code())
            )
        }));
    }
    lines
}

#[test]
fn a_link_keeps_everything_about_every_form_of_dump() {
    let amd = [
        LOADS,
        LATER_LOADS,
        ATOMICS,
        "loads.v2.hsaco",
        "loads.objdump.txt",
    ]
    .map(amd_bytes);
    let dumps = samples().into_iter().map(|(bytes, _)| bytes).chain(amd);
    let listings: Vec<Listing> = dumps
        .filter_map(|bytes| Listing::read(&bytes[..]).ok())
        .collect();
    assert!(listings.len() > 30);
    for listing in listings {
        let (link, _, copy) = shared("AnyMatcher()", None, &listing);
        assert_eq!(
            (&*link.holds, link.is_excerpt),
            ("the whole listing", false)
        );
        assert_eq!(content(&copy), content(&listing));
        assert_eq!(copy.digest(), listing.digest());
    }
}

#[test]
fn an_assumed_architecture_outlasts_the_lines_that_showed_it() {
    let mut listing: Listing = "Function : a\nLDG.E.SYS R0, [R2]\nFunction : b\nNOP ;"
        .parse()
        .unwrap();
    let (assumed, whole_digest) = (listing.inferred_arch(), listing.digest());
    listing.select(&"b".parse::<NameSelector>().unwrap());
    assert_ne!(listing.digest(), whole_digest);
    assert_ne!("NOP ;".parse::<Listing>().unwrap().inferred_arch(), assumed);
    let (_, _, copy) = shared("NOP", None, &listing);
    assert_eq!(
        (copy.kernel_at(0).arch(), copy.inferred_arch()),
        (None, assumed)
    );
}

#[test]
fn a_kernel_of_1024_compiled_lines_fits_whole() {
    let names = [
        "mma_spill.sm_80",
        "mma_spill.sm_90",
        "mma_spill.sm_120",
        "virtual_call.sm_80",
        "virtual_call.sm_90",
        "virtual_call.sm_120",
        "restrict.sm_90",
    ];
    let dumps = names.map(|name| fixture(&format!("../web/gallery/{name}.sass")));
    let kernels: Listing = dumps.concat().parse().unwrap();
    // They become one kernel, with their control codes.
    let text = kernels.to_text(0..1024);
    let lines = text.lines().filter_map(|line| line.split_once("*/ "));
    let lines = lines
        .enumerate()
        .map(|(index, (_, line))| format!("/*{:04x}*/ {line}\n", index * 16));
    let listing: Listing = lines.collect::<String>().parse().unwrap();
    assert!(listing.instruction(1023).unwrap().control().is_some());
    let (link, _, copy) = shared(NO_STORES, Some(3), &listing);
    assert_eq!((link.is_excerpt, copy.instruction_count()), (false, 1024));
    assert_eq!(answer(NO_STORES, &copy), (0, false));
}

#[test]
fn every_cut_or_change_of_a_link_is_refused() {
    let (link, ..) = shared("AnyMatcher()", None, &TWO_KERNELS.parse().unwrap());
    let fragment = link.url.split_once('#').unwrap().1;
    for at in "v2.".len()..fragment.len() {
        let (before, after) = fragment.split_at(at);
        let other = if after.starts_with('A') { 'B' } else { 'A' };
        for damaged in [before.to_owned(), format!("{before}{other}{}", &after[1..])] {
            let error = Document::from_fragment(&damaged).unwrap_err();
            assert!(
                error.message().starts_with("the link is damaged"),
                "{error}"
            );
        }
    }
    let newer = Document::from_fragment("v3.AAAA").unwrap_err();
    assert!(newer.message().contains("format version 3"));
}

#[test]
fn a_question_that_leaves_no_room_is_refused() {
    let mut sharing = sharing("NOP", None);
    sharing.expectations.must = vec![noise("k", 3000, &[])];
    let error = Link::new(&sharing, "k", &large()).unwrap_err();
    assert!(error.message().contains("too long for a link"));
}

fn gap_positions(listing: &Listing) -> Vec<usize> {
    listing.gaps().filter_map(|gap| gap.position()).collect()
}
