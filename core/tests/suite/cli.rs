use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::TWO_KERNELS;

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }
}

pub fn run(args: &[&str], input: impl AsRef<[u8]>) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sassmatch"));
    let mut child =
        command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A refusal may come before the input is read.
    _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let done = child.wait_with_output().unwrap();
    Ran {
        code: done.status.code().unwrap(),
        out: String::from_utf8(done.stdout).unwrap(),
        err: String::from_utf8(done.stderr).unwrap(),
    }
}

#[test]
fn matches_are_grouped_by_kernel() {
    let ran = run(&["match", "LoadGlobalMatcher(size=128)", "-"], TWO_KERNELS);
    let expected = "copy(float*) sm_90\n0000: LDG.E.128 R4, desc[UR4][R2.64]\n\nplain sm_90\n0000: LDG.E.128.CONSTANT R4, desc[UR4][R2.64]\n";
    assert_eq!((ran.code, ran.out.as_str()), (0, expected));
    assert_eq!(
        run(&["match", "--count", "--kernel", r"^copy\(", "LoadGlobalMatcher()", "-"], TWO_KERNELS).out,
        "copy(float*) sm_90: 2\n"
    );
    assert!(run(&["match", "--color", "always", "AnyMatcher()", "-"], TWO_KERNELS).out.contains("\x1b["));
}

#[test]
fn json_keeps_its_shape() {
    let found = run(&["match", "--json", "LoadGlobalMatcher(size=64)", "-"], TWO_KERNELS).json();
    let address = "desc[UR4][R6.64+0x10]";
    let expected = json!([[{
        "index": 1, "offset": 16, "text": format!("@P0 LDG.E.64 R8, {address}"), "predicate": "@P0", "opcode": "LDG",
        "modifiers": ["E", "64"], "operands": ["R8", address], "additional": {"address": [address]},
    }]]);
    assert_eq!((&found["kernels"][0]["matches"], &found["kernels"][1]["matches"]), (&expected, &json!([])));
    let control = &run(&["parse", "--json", "-"], TWO_KERNELS).json()["kernels"][0]["instructions"][0]["control"];
    assert_eq!(*control, json!({"stall": 5, "yield": false, "write": 7, "read": 7, "wait": 4, "reuse": 0}));
    assert_eq!(run(&["features", "--json", "--arch", "100", "--cuda", "12.9"], "").json()["max_transaction_size"], 16);
    assert!(
        run(&["regex", "--json", "--arch", "sm_80", "ReductionMatcher()"], "").json()["regex"]
            .as_str()
            .unwrap()
            .contains("RED)")
    );
}

#[test]
fn the_exit_status_tells_no_match_from_an_error() {
    assert_eq!(run(&["match", "Fp32AddMatcher()", "-"], TWO_KERNELS).code, 1);
    for (args, input, cause) in [
        (&["match", "AnyMatcher(x=1)", "-"][..], TWO_KERNELS, "unknown option \"x\""),
        (&["match", "--kernel", "nope", "AnyMatcher()", "-"], TWO_KERNELS, "selects none"),
        (&["match", "--arch", "volta", "AnyMatcher()", "-"], TWO_KERNELS, "no architecture"),
        (&["parse", "-"], "", "standard input: the file is empty"),
        (&["parse", "missing.sass"], "", "missing.sass"),
    ] {
        let ran = run(args, input);
        assert!(ran.code == 2 && ran.err.contains(cause), "{args:?}: {}", ran.err);
    }
}
