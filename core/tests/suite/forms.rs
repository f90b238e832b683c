use sassmatch::Matcher;
use sassmatch::form::{Control, Edit, Field, Form, apply, describe};

use crate::support::{fixture, matches, real_lines};

/// Every edit that the form offers without typing.
fn offered(form: &Form, edits: &mut Vec<Edit>) {
    let path = || form.path.clone();
    edits.extend(
        form.alternatives
            .iter()
            .flat_map(|group| &group.choices)
            .map(|to| Edit::Switch {
                path: path(),
                to: to.value.clone(),
            }),
    );
    edits.extend(form.can_unwrap.then(|| Edit::Unwrap {
        path: form.path.clone(),
    }));
    edits.extend(form.wrappers.iter().map(|with| Edit::Wrap {
        path: path(),
        with: with.value.clone(),
    }));
    form.fields
        .iter()
        .for_each(|field| offered_by_field(field, edits));
}

fn offered_by_field(field: &Field, edits: &mut Vec<Edit>) {
    let path = || field.path.clone();
    match &field.control {
        Control::Select { value, choices } => {
            assert!(
                choices.iter().any(|choice| choice.value == *value),
                "{field:?}"
            );
            edits.extend(choices.iter().map(|choice| Edit::Set {
                path: path(),
                notation: choice.value.clone(),
            }));
        }
        Control::Toggle { value } => edits.push(Edit::Set {
            path: path(),
            notation: if *value { "False" } else { "True" }.to_owned(),
        }),
        Control::Text { suggestions, .. } => {
            edits.extend(suggestions.iter().map(|each| Edit::Type {
                path: path(),
                text: each.value.clone(),
            }))
        }
        Control::Form(form) => offered(form, edits),
        Control::Rows { rows, additions } => {
            edits.extend(additions.iter().map(|each| Edit::Add {
                path: path(),
                notation: each.value.clone(),
            }));
            for row in rows {
                edits.extend([
                    Edit::Remove {
                        path: row.path.clone(),
                    },
                    Edit::Move {
                        path: row.path.clone(),
                        up: true,
                    },
                ]);
                offered_by_field(row, edits);
            }
        }
        other => panic!("no edit is tried on {other:?}"),
    }
}

#[test]
fn whatever_a_form_offers_gives_a_matcher_with_a_form() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..150 {
        let mut text = "AnyMatcher()".to_owned();
        for _ in 0..8 {
            let mut edits = Vec::new();
            offered(
                &describe(&text).unwrap_or_else(|error| panic!("{text}: {error}")),
                &mut edits,
            );
            // Switches outnumber the rest, and would undo all that the rest builds.
            let is_switch = |edit: &Edit| matches!(edit, Edit::Switch { .. } | Edit::Wrap { .. });
            if random.u8(..3) > 0 && !edits.iter().all(is_switch) {
                edits.retain(|edit| !is_switch(edit));
            }
            let edit = &edits[random.usize(..edits.len())];
            text = apply(&text, edit).unwrap_or_else(|error| panic!("{edit:?} on {text}: {error}"));
        }
    }
}

#[test]
fn edits_change_only_what_they_name() {
    let (path, text) = (sassmatch::OptionPath::from, str::to_owned);
    for (before, edit, after) in [
        (
            "LoadGlobalMatcher(size=64)",
            Edit::Set {
                path: path("size"),
                notation: text("None"),
            },
            "LoadGlobalMatcher()",
        ),
        (
            "LoadGlobalMatcher(size=64, readonly=True)",
            Edit::Switch {
                path: path(""),
                to: text("StoreMatcher"),
            },
            "StoreMatcher(size=64)",
        ),
        (
            "Move32Matcher()",
            Edit::Type {
                path: path("dst"),
                text: text("Register.UREG"),
            },
            "Move32Matcher(dst=Register.UREG)",
        ),
        (
            "Move32Matcher()",
            Edit::Type {
                path: path("dst"),
                text: text(r"R\d"),
            },
            r"Move32Matcher(dst=r'R\d')",
        ),
        (
            "Move32Matcher(dst='R1')",
            Edit::Type {
                path: path("dst"),
                text: text(""),
            },
            "Move32Matcher()",
        ),
        (
            "OpcodeModsMatcher('A', ('B', 'C'))",
            Edit::Move {
                path: path("modifiers.1"),
                up: true,
            },
            "OpcodeModsMatcher(opcode='A', modifiers=('C', 'B'))",
        ),
    ] {
        assert_eq!(apply(before, &edit).unwrap(), after);
    }
}

#[test]
fn a_half_typed_regex_keeps_its_form() {
    let text = apply(
        "Move32Matcher()",
        &Edit::Type {
            path: "dst".into(),
            text: "R[".to_owned(),
        },
    )
    .unwrap();
    assert!(describe(&text).is_ok());
    assert_eq!(Matcher::parse(&text).unwrap_err().field(), Some("dst"));
}

#[test]
fn each_ready_made_question_finds_something_in_real_code() {
    let examples = ["barriers", "divergence", "mma_spill"];
    let examples = examples.map(|name| fixture(&format!("../web/gallery/{name}.sm_90.sass")));
    let looped =
        "Function : looped\ntop:\nLDG.E R0, [R2.64]\nSTS [R1], R0\nLDS R0, [R1]\n@P0 BRA top\n";
    let code = real_lines("sm_90") + &examples.concat() + looped;
    let groups = describe("AnyMatcher()").unwrap().alternatives;
    for question in &groups
        .iter()
        .find(|group| group.label == "Questions")
        .unwrap()
        .choices
    {
        assert!(
            matches(&Matcher::parse(&question.value).unwrap(), &code),
            "{}",
            question.label
        );
    }
}

fn switched(matcher: &str, to: &str) -> String {
    let (path, to) = (sassmatch::OptionPath::root(), to.to_owned());
    let text = apply(matcher, &Edit::Switch { path, to }).unwrap();
    Matcher::parse(&text).unwrap().to_string()
}

#[test]
fn switching_keeps_the_steps_and_the_subject() {
    let steps = "like('STS'), like('BAR')";
    let sequence = format!("findall(instructions_are({steps}))");
    assert_eq!(
        switched(&sequence, "unordered_instructions_are"),
        format!("findall(unordered_instructions_are({steps}))")
    );
    assert_eq!(switched(&sequence, "any_of"), format!("any_of({steps})"));
    assert_eq!(switched("like('STS')", "in_loop"), "in_loop(like('STS'))");
    assert_eq!(
        switched("like('STS')", "instructions_are"),
        "findall(instructions_are(like('STS')))"
    );
}

#[test]
fn switching_keeps_both_ends_of_a_path_and_the_count_around_a_sequence() {
    let ends = "like('STS'), like('FMUL')";
    let path = format!("reaches({ends})");
    assert_eq!(switched(&path, "feeds"), format!("feeds({ends})"));
    assert_eq!(
        switched(&format!("every({ends})"), "all_of"),
        format!("all_of({ends})")
    );
    assert_eq!(switched(&path, "in_loop"), format!("in_loop({path})"));
    let sequence = format!("findall(interleaved_instructions_are({ends}))");
    assert_eq!(switched(&path, "interleaved_instructions_are"), sequence);
    assert_eq!(switched(&sequence, "reaches"), path);
    let counted = |ordering| format!("instruction_count_is({ordering}({ends}), count=2)");
    assert_eq!(
        switched(&counted("instructions_are"), "unordered_instructions_are"),
        counted("unordered_instructions_are")
    );
}

#[test]
fn switching_a_conversion_drops_types_of_the_other_kind() {
    let old = "ConvertIntToFp(src_dtype=('S', 32), dst_dtype=('F', 32), dst='R0')";
    assert_eq!(switched(old, "ConvertFpToInt"), "ConvertFpToInt(dst='R0')");
}

#[test]
fn an_edit_keeps_the_definitions_that_the_form_does_not_show() {
    let kept = "# two\nbar = like('BAR')\nlater = any_of(  # of\n  bar, like('RED'))\n";
    let text = format!("wide = LoadGlobalMatcher(size=128)\n{kept}in_loop(wide)");
    let edit = Edit::Unwrap {
        path: sassmatch::OptionPath::root(),
    };
    assert_eq!(
        apply(&text, &edit).unwrap(),
        format!("{kept}LoadGlobalMatcher(size=128)")
    );
}

#[test]
fn switching_keeps_no_option_that_the_new_matcher_refuses() {
    let entries = sassmatch::reference::families()
        .into_iter()
        .flat_map(|family| family.entries);
    let conversions: Vec<_> = entries
        .filter(|entry| {
            entry
                .options
                .iter()
                .any(|option| option.name.ends_with("dtype"))
        })
        .collect();
    assert!(conversions.len() > 3);
    for old in &conversions {
        for new in &conversions {
            assert!(switched(old.example_matcher, &new.name).starts_with(&new.name));
        }
    }
}

#[test]
fn a_count_and_a_range_replace_each_other_and_comments_stay() {
    let typed = |matcher, option: &str, text: &str| {
        apply(
            matcher,
            &Edit::Type {
                path: option.into(),
                text: text.to_owned(),
            },
        )
        .unwrap()
    };
    let none = typed(
        "instruction_count_is(like('STL'), at_least=1)  # No '#' spills",
        "count",
        "0",
    );
    assert_eq!(
        none,
        "# No '#' spills\ninstruction_count_is(like('STL'), count=0)"
    );
    assert!(typed(&none, "at_most", "2").ends_with("(like('STL'), at_most=2)"));
}

#[test]
fn only_a_call_around_one_matcher_unwraps() {
    let unwrap = Edit::Unwrap {
        path: sassmatch::OptionPath::root(),
    };
    assert_eq!(
        apply("in_loop(like('STL'))", &unwrap).unwrap(),
        "like('STL')"
    );
    assert!(
        !describe("any_of(like('STL'), like('LDL'))")
            .unwrap()
            .can_unwrap
    );
    assert!(!describe("like('STL')").unwrap().can_unwrap);
}
