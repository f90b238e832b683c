//! The lessons' tasks.

use super::*;
use crate::workbench::lessons::Lesson;

fn passes(lesson: &Lesson, matcher: &str) -> bool {
    lesson.check(&Query::new(matcher)).unwrap() == vec![CaseOutcome::Right; lesson.cases.len()]
}

#[test]
fn each_lesson_is_passed_by_its_solution_and_not_by_its_start() {
    for lesson in &LESSONS {
        assert!(
            passes(lesson, lesson.solution),
            "{}: {:?}",
            lesson.title,
            lesson.check(&Query::new(lesson.solution))
        );
        assert!(
            !passes(lesson, lesson.start) && !passes(lesson, "AnyMatcher()"),
            "{}",
            lesson.title
        );
    }
}

#[test]
fn a_lesson_takes_any_spelling_that_works() {
    assert!(passes(&LESSONS[0], "StoreGlobalMatcher()"));
    assert!(passes(&LESSONS[1], "LDG.128.CONSTANT"));
}

/// For each lesson, answers that someone who half understood it might give.
const WRONG_ANSWERS: [&[&str]; LESSONS.len()] = [
    &[
        "like('STG|STL')",
        "like('STG|ST')",
        "like('STG|STS')",
        "like('ST*')",
        "like('STG.64')",
        "like('*G')",
        "like('*G *, R*')",
    ],
    &[
        "like('*.128')",
        "like('*.CONSTANT')",
        "LoadGlobalMatcher(size=128)",
        "PatternMatcher(r'.*128.*CONSTANT.*')",
    ],
    &[
        "like('FADD *, -*, *')",
        "like('FADD *, *, -*')",
        "any_of(like('*ADD *, -*, *'), like('*ADD *, *, -*'))",
        "any_of(like('F* *, -*, *'), like('F* *, *, -*'))",
        "any_of(like('FADD *, -R*, *'), like('FADD *, *, -R*'))",
    ],
    &[
        "interleaved_instructions_are(like('LDG $x, *'), like('FMUL $y, *, $x'), like('STG *, $y'))",
        "interleaved_instructions_are(like('LDG $x, *'), like('FMUL $y, $x, *'), like('STG *, $y'))",
        "interleaved_instructions_are(like('LDG $x, *'), like('FMUL *, $x, $x'), like('STG'))",
        "interleaved_instructions_are(like('LDG $x, *'), like('F* $y, $x, $x'), like('STG *, $y'))",
        "interleaved_instructions_are(like('FMUL $y, $x, $x'), like('STG *, $y'))",
        "interleaved_instructions_are(like('LDG $x, *'), like('FMUL $y, $x, $x'), like('* *, $y'))",
        "feeds(like('LDG'), feeds(like('FMUL'), like('STG')))",
    ],
    &[
        "in_loop(like('LD*|ST*'))",
        "in_loop(like('LDL'))",
        "in_loop(like('STL'))",
        "in_loop(like('LDL|STL|LDS'))",
        "in_loop(like('LDL|STL|LD'))",
        "in_loop(like('FFMA'))",
        "in_loop(like('*L'))",
        "like('LDL|STL')",
    ],
    &[
        "AtomicCASMatcher(operation=like('FMUL'))",
        "AtomicCASMatcher(operation=like('F*'), size=32)",
        "AtomicCASMatcher(operation=like('FMUL|IMAD'), size=32)",
        "feeds(like('FMUL'), like('ATOM*.CAS'))",
        "in_loop(feeds(like('FMUL'), like('ATOM*.CAS')))",
    ],
    &[
        "reaches(like('STS'), like('LDS'))",
        "reaches(like('LDS'), like('STS'), avoiding=like('BAR'))",
        "reaches(like('STS'), like('LD*'), avoiding=like('BAR'))",
        "reaches(like('ST*'), like('LDS'), avoiding=like('BAR'))",
    ],
    &[
        r"PatternMatcher(r'LDL .*0x[0-9]{3,}\]')",
        r"PatternMatcher(r'LDL .*0x[0-9a-f]{3}\]')",
        r"PatternMatcher(r'LD.*0x[0-9a-f]{3,}\]')",
        r"PatternMatcher(r'LDL .*0x1.*')",
        r"PatternMatcher(r'LDL.*0x[12].{2,}\]')",
        r"PatternMatcher(r'LDL.*0x[1-9].{2,}\]')",
    ],
];

#[test]
fn no_lesson_is_passed_by_a_plausible_wrong_answer() {
    for (lesson, answers) in LESSONS.iter().zip(WRONG_ANSWERS) {
        for answer in answers {
            assert!(!passes(lesson, answer), "{}: {answer}", lesson.title);
        }
    }
}

#[test]
fn a_swap_of_another_size_is_offered_as_a_fix() {
    let lesson = &LESSONS[5];
    let listing = lesson.listing().parse().unwrap();
    let matcher = sassmatch::Matcher::parse("AtomicCASMatcher(operation=like('FMUL'))").unwrap();
    let found = matcher.find(&listing).unwrap();
    let why = found.kernels().next().unwrap().explain().unwrap();
    assert!(passes(lesson, &why.fixes()[0].matcher().to_string()));
}
