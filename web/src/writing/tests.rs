use super::*;

fn mnemonics() -> Vec<String> {
    ["FADD", "LDG.E.128", "LDG.E.CONSTANT", "LDS.64"]
        .map(str::to_owned)
        .to_vec()
}

/// The caret is at the end.
fn offered(text: &str) -> Vec<String> {
    let found = completions(text, text.len(), &mnemonics());
    found
        .suggestions
        .into_iter()
        .map(|each| each.text)
        .collect()
}

#[test]
fn what_is_offered_depends_on_the_place() {
    assert_eq!(offered("LoadGl"), ["LoadGlobalMatcher("]);
    assert_eq!(offered("in_loop(loadgl"), ["LoadGlobalMatcher("]);
    assert_eq!(offered("LoadGlobalMatcher(size=64, rea"), ["readonly="]);
    assert_eq!(offered("LoadGlobalMatcher(size=12"), ["128"]);
    assert_eq!(
        offered("any_of(like('STG'), like('@P0 FADD|ld"),
        ["LDG", "LDS"]
    );
    assert_eq!(offered("like('LDG.E."), ["128", "CONSTANT"]);
    assert_eq!(offered("LDS."), ["64"]);
    assert_eq!(offered("AtomicMatcher(operation=")[..2], ["'ADD'", "'MIN'"]);
    assert_eq!(offered("AtomicMatcher(operation='M"), ["MIN", "MAX"]);
    assert_eq!(offered("LoadGlobalMatcher(extend='").len(), 2);
    assert_eq!(
        offered("OpcodeModsMatcher(opcode='LDG', modifiers=('E', 'CO"),
        ["CONSTANT"]
    );
    assert!(
        offered("instruction_is(like('LDG')).with_mod").contains(&".with_modifier(".to_owned())
    );
    for finished in ["like('LDG'", "like('LDG R", "# Load", "like('FADD"] {
        assert_eq!(offered(finished), [""; 0], "{finished}");
    }
}

#[test]
fn a_suggestion_replaces_the_whole_word_and_doubles_no_bracket() {
    let found = completions("in_loop(StoreGxx(size=64))", 14, &[]);
    assert_eq!(
        (found.span, &*found.suggestions[0].text),
        (8..16, "StoreGlobalMatcher")
    );
}

#[test]
fn calls_options_and_opcodes_have_help() {
    let text = "feeds(LoadGlobalMatcher(size=128), like('STS $x'))";
    let help = |word| help_at(text, text.find(word).unwrap());
    assert!(
        help("Load")
            .unwrap()
            .heading
            .starts_with("LoadGlobalMatcher(arch, size")
    );
    assert_eq!(help("size").unwrap().heading, "size=None");
    assert!(help("STS").unwrap().text.contains("shared memory"));
    assert_eq!(help(","), None);
}

#[test]
fn any_text_is_covered_by_its_pieces_and_nothing_panics() {
    let parts = [
        "like", "(", ")", "'", "\"", "r'", "\\", "é", "#", "\n", " ", "=", ",", "LDG", ".", "$x",
        "${", "1", "|", "@",
    ];
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..500 {
        let text: String = (0..random.usize(..12))
            .map(|_| parts[random.usize(..parts.len())])
            .collect();
        let at = random.usize(..text.len() + 2);
        let covered = pieces(&text, Some(&(at..at + 2)))
            .into_iter()
            .map(|piece| &text[piece.span]);
        assert_eq!(covered.collect::<String>(), text);
        assert!(
            text.get(completions(&text, at, &mnemonics()).span)
                .is_some(),
            "{text}"
        );
        help_at(&text, at);
    }
}
