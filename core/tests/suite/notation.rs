use sassmatch::Matcher;

fn printed(text: &str) -> String {
    Matcher::parse(text)
        .unwrap_or_else(|error| panic!("{text}: {error}"))
        .to_string()
}

#[test]
fn every_spelling_prints_one_way() {
    for (text, expected) in [
        (
            "LoadMatcher(memory='S',)  # shared",
            "LoadMatcher(memory=MemorySpace.SHARED)",
        ),
        (
            "StoreGlobalMatcher(self.arch, 64)",
            "StoreGlobalMatcher(size=64)",
        ),
        ("StoreGlobalMatcher(64)", "StoreGlobalMatcher(size=64)"),
        (
            "LoadGlobalMatcher(arch=NVIDIAArch.from_compute_capability(90))",
            "LoadGlobalMatcher(arch='sm_90')",
        ),
        (
            "AtomicMatcher(dtype=numpy.uint64, version=Version('12.8.1'))",
            "AtomicMatcher(dtype=('U', 64), version='12.8.1')",
        ),
        (
            "instruction.IntAddMatcher(arch=parameters.arch)",
            "IntAddMatcher()",
        ),
        (
            r#"OpcodeModsMatcher(opcode="A" 'B\d', modifiers=[64])"#,
            r"OpcodeModsMatcher(opcode=r'AB\d', modifiers=(64,))",
        ),
    ] {
        assert_eq!(printed(text), expected);
    }
}

#[test]
fn a_python_test_can_be_pasted() {
    let test = "from reprospect.testing import (\n  A, B)\ndecoder = Decoder(code=out[1:] + x)\nload = LoadGlobalMatcher(size=64)\n\
                assert (found := instruction_is(load).match(decoder.instructions[0])) is not None\nassert len(found.operands) == 2";
    assert_eq!(printed(test), "instruction_is(LoadGlobalMatcher(size=64))");
    let doctest =
        ">>> AnyMatcher().match(\n...     inst='FADD R0, R1, R2')\nInstructionMatch(opcode='FADD')";
    assert_eq!(printed(doctest), "AnyMatcher()");
    assert_eq!(
        sassmatch::form::pasted_listing(doctest).as_deref(),
        Some("FADD R0, R1, R2")
    );
}

#[test]
fn an_error_names_its_cause_and_points_at_it() {
    for (text, culprit, advice) in [
        (
            "LoadGlobalMatcher(sise=128)",
            "sise",
            "did you mean \"size\"?",
        ),
        (
            "LoadGlobalMacher()",
            "LoadGlobalMacher",
            "did you mean \"LoadGlobalMatcher\"?",
        ),
        (
            "LoadGlobalMatcher",
            "LoadGlobalMatcher",
            "write LoadGlobalMatcher()",
        ),
        (
            "LoadGlobalMatcher(size=48)",
            "48",
            "8, 16, 32, 64, 128 or 256",
        ),
        ("LoadGlobalMatcher(size=8, size=8)", "size", "given twice"),
        ("LoadGlobalMatcher(size=8, 16)", "16", "write name=value"),
        (
            "LoadMatcher(memory=MemorySpace.SHARD)",
            "MemorySpace.SHARD",
            "did you mean \"SHARED\"?",
        ),
        ("LoadGlobalMatcher(size=128", "", "expected \",\" or \")\""),
        (
            "Move32Matcher(dst=f'R{first}')",
            "first",
            "a variable such as '$x'",
        ),
        (
            "Move32Matcher(dst=load.operands[0])",
            "load.operands[0]",
            "a variable such as '$x'",
        ),
        ("PatternMatcher(r'MOV R[9-0]')", "9-0", "broken regex"),
        ("PatternMatcher('A*+')", "*+", "possessive"),
        (
            "PatternMatcher('(?:A{999}){999}')",
            "PatternMatcher('(?:A{999}){999}')",
            "limit",
        ),
        (
            "findall(RegisterMatcher())",
            "RegisterMatcher()",
            "with_operand",
        ),
        ("AnyMatcher()\nAnyMatcher()", "AnyMatcher", "not used"),
        ("", "", "empty"),
    ] {
        let error = Matcher::parse(text).unwrap_err();
        assert!(error.message().contains(advice), "{text}: {error}");
        assert_eq!(&text[error.span().unwrap()], culprit, "{error}");
    }
}

#[test]
fn any_text_survives_printing_and_parsing() {
    let mut random = fastrand::Rng::with_seed(2);
    let characters: Vec<char> = "'\"\\\n\r\t#{}n é>.,)".chars().collect();
    for _ in 0..500 {
        let text: String = (0..random.usize(..8))
            .map(|_| characters[random.usize(..characters.len())])
            .collect();
        let base = Matcher::parse("AnyMatcher().with_modifier('E')").unwrap();
        let matcher = base.with("methods.0.modifier", text.as_str()).unwrap();
        assert_eq!(printed(&matcher.to_string()), matcher.to_string());
        let form = format!(
            "{:?}",
            sassmatch::form::describe(&matcher.to_string()).unwrap()
        );
        assert!(form.contains(&format!("value: {text:?}")), "{text:?}");
    }
}
