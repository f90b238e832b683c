//! Questions that people ask of their kernels, each put to real compiler output. See `tests/questions`.

use sassmatch::{Listing, Matcher};
use serde::Deserialize;

use crate::support::fixture;

const ARCHS: [&str; 3] = ["sm_80", "sm_90", "sm_120"];

#[derive(Deserialize)]
struct Question {
    name: String,
    question: String,
    matcher: String,
    /// The kernel for which the answer is yes.
    yes: String,
    /// Its twin.
    no: String,
}

#[derive(Debug, PartialEq)]
enum Answer {
    Yes,
    No,
    Undecided(String),
}

fn answer(matcher: &Matcher, listing: &Listing, kernel: &str) -> Answer {
    let found = matcher.find(listing).unwrap();
    let result = found.kernels().find(|each| each.kernel().name() == Some(kernel));
    let result = result.unwrap_or_else(|| panic!("the dump has no kernel {kernel}"));
    match result.undecided() {
        Some(reason) => Answer::Undecided(reason.to_owned()),
        None if result.count() > 0 => Answer::Yes,
        None => Answer::No,
    }
}

#[test]
fn one_matcher_tells_each_kernel_from_its_twin_on_every_architecture() {
    let questions: Vec<Question> = serde_json::from_str(&fixture("questions/questions.json")).unwrap();
    assert_eq!(questions.len(), 6);

    let mut wrong = Vec::new();
    for Question { name, question, matcher, yes, no } in &questions {
        let matcher = Matcher::parse(matcher).unwrap_or_else(|error| panic!("{name}: {error}"));
        for arch in ARCHS {
            let listing: Listing = fixture(&format!("questions/{name}.{arch}.sass")).parse().unwrap();
            for (kernel, expected) in [(yes, Answer::Yes), (no, Answer::No)] {
                let given = answer(&matcher, &listing, kernel);
                if given != expected {
                    wrong.push(format!("{question} {kernel} on {arch}: {given:?}, not {expected:?}"));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
