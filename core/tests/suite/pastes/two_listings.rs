//! Diffs and columns, which hold two listings.

use super::*;

fn sides(text: &str) -> [String; 2] {
    let refusal = text.parse::<Listing>().expect_err(text);
    assert!(
        matches!(refusal.kind(), ErrorKind::TwoListings(_)),
        "{text}"
    );
    assert!(refusal.message().contains("sassmatch diff FILE"));
    let sides = Sides::read(text.as_bytes()).unwrap();
    [joined(sides.before()), joined(sides.after())]
}

#[test]
fn a_diff_is_two_listings() {
    let expected = [
        "MOV R1, R2 / LDG.E R0, [R2.64] / EXIT",
        "MOV R1, R2 / LDG.E.64 R0, [R2.64] / NOP / EXIT",
    ];
    for text in [
        "See:\n```diff\n  MOV R1, R2\n- LDG.E R0, [R2.64]\n+ LDG.E.64 R0, [R2.64]\n+ NOP\n  EXIT\n```",
        "> MOV R1, R2\n> -LDG.E R0, [R2.64]\n> +LDG.E.64 R0, [R2.64]\n> +NOP\n> EXIT",
        "--- a/k.sass\n+++ b/k.sass\n@@ -1,2 +1,3 @@\n MOV R1, R2\n-LDG.E R0, [R2.64]\n\
            +LDG.E.64 R0, [R2.64]\n+NOP\n@@ -9 +10 @@ .L_x_1:\n EXIT\n",
        "MOV R1, R2\n2c2,3\n< LDG.E R0, [R2.64]\n---\n> LDG.E.64 R0, [R2.64]\n> NOP\nEXIT",
        "--:-:-:-:2 MOV R1, R2;\n---:-:1:-:2 LDG.E R0, [R2.64];\n\
            +--:-:1:-:2 LDG.E.64 R0, [R2.64];\n+--:-:-:-:2 NOP;\n --:-:-:-:2 EXIT;",
    ] {
        assert_eq!(sides(text), expected, "{text}");
        let packed = Sides::read(&gzipped(text.as_bytes())[..]);
        assert_eq!(packed, Sides::read(text.as_bytes()));
    }
    assert_eq!(
        sides("```diff\n- s_waitcnt vmcnt(0)\n  s_endpgm\n```"),
        ["s_waitcnt vmcnt(0) / s_endpgm", "s_endpgm"]
    );
    assert!(Sides::read(TWO_KERNELS.as_bytes()).is_err());
}

#[test]
fn columns_are_two_listings() {
    let expected = [
        "MOV R1, R2 / FADD R0, R0, |R1| / NOP / EXIT",
        "MOV R1, R3 / FMUL R0, R0, R1 / STL [R1], R0 / EXIT",
    ];
    for lines in [
        [
            "MOV R1, R2            MOV R1, R3",
            "FADD R0, R0, |R1|     FMUL R0, R0, R1",
            "NOP",
            "                      STL [R1], R0",
            "EXIT                  EXIT",
        ],
        [
            "/*0000*/ MOV R1, R2 ;\t\t      |\t/*0000*/ MOV R1, R3 ;",
            "/*0010*/ FADD R0, R0, |R1| ;\t      |\t/*0010*/ FMUL R0, R0, R1 ;",
            "/*0020*/ NOP ;\t\t\t      <",
            "\t\t\t\t      >\t/*0020*/ STL [R1], R0 ;",
            "/*0030*/ EXIT ;\t\t\t\t/*0030*/ EXIT ;",
        ],
        [
            "| `MOV R1, R2` | `MOV R1, R3` |",
            "| FADD R0, R0, |R1| | FMUL R0, R0, R1 |",
            "| NOP | |",
            "| | STL [R1], R0 |",
            "| EXIT | EXIT |",
        ],
        [
            "MOV R1, R2;\tMOV R1, R3;",
            "FADD R0, R0, |R1|;\tFMUL R0, R0, R1;",
            "NOP;\t",
            "\tSTL [R1], R0;",
            "EXIT;\tEXIT;",
        ],
    ] {
        assert_eq!(sides(&lines.join("\n")), expected, "{lines:?}");
    }
    assert_eq!(
        sides("s_waitcnt vmcnt(0)    v_mov_b32 v0, 1\ns_endpgm              s_barrier"),
        [
            "s_waitcnt vmcnt(0) / s_endpgm",
            "v_mov_b32 v0, 1 / s_barrier"
        ]
    );
}

#[test]
fn diff_compares_the_sides_of_one_file() {
    let folder = tempfile::tempdir().unwrap();
    let run = |command: &str, text: &str| {
        std::fs::write(folder.path().join("k.md"), text).unwrap();
        let output = Command::new(env!("CARGO_BIN_EXE_sassmatch"))
            .current_dir(folder.path())
            .args([command, "k.md"])
            .output()
            .unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (output.status.code().unwrap(), said)
    };
    let diff = "-MOV R1, R2\n+IMAD.MOV R1, RZ, RZ, R2\n EXIT";
    for (command, text, status, words) in [
        ("diff", diff, 1, "MOV 1 → 0"),
        ("parse", diff, 2, "sassmatch diff FILE"),
        ("diff", "EXIT ;", 2, "name the later dump"),
    ] {
        let (code, said) = run(command, text);
        assert!(code == status && said.contains(words), "{code}: {said}");
    }
}
