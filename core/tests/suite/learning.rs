//! The glossary and the reference.

use std::collections::BTreeSet;

use sassmatch::glossary::{control_term, look_up, sentence, term_at, terms};
use sassmatch::reference;
use sassmatch::{Listing, Matcher};

use crate::support::{ARCHS, real_lines, texts};

#[test]
fn every_word_of_the_real_lines_is_explained() {
    let mut unexplained = BTreeSet::new();
    for arch in ARCHS {
        let listing: Listing = real_lines(arch).parse().unwrap();
        for line in texts(&listing) {
            let mut rest = line.to_owned();
            for term in terms(line) {
                rest.replace_range(term.span, &" ".repeat(term.text.len()));
            }
            unexplained.extend(
                rest.split([' ', ',', '.'])
                    .filter(|word| !word.is_empty())
                    .map(str::to_owned),
            );
        }
    }
    assert!(unexplained.is_empty(), "{unexplained:?}");
}

#[test]
fn a_meaning_depends_on_the_opcode() {
    let meaning = |line: &str, word: &str| term_at(line, line.find(word).unwrap()).unwrap().meaning;
    assert_eq!(
        meaning("ISETP.LE.AND P0, PT, R0, R1, PT", "LE"),
        "Tests for less or equal."
    );
    assert_eq!(
        meaning("DEPBAR.LE SB0, 0x1", "LE"),
        "Waits until at most this many are pending."
    );
    assert_eq!(
        meaning("MOV R0, 0x40", "0x40"),
        "The number 64, held in the instruction itself."
    );
    assert_eq!(
        meaning("BRA 0x40", "0x40"),
        "A place in the code, as an offset in bytes."
    );
}

#[test]
fn what_is_undocumented_is_marked_and_what_is_unknown_is_absent() {
    let marks: Vec<_> = terms("LDG.NEW.128 R4, what")
        .into_iter()
        .map(|term| (term.text, term.is_inferred))
        .collect();
    assert_eq!(
        marks,
        [
            ("LDG".into(), false),
            ("128".into(), true),
            ("R4".into(), false)
        ]
    );
    assert_eq!(terms("s_load_dwordx2 s[0:1], v2, vcc").len(), 4);
    assert_eq!(terms(""), []);
}

#[test]
fn a_control_code_is_read_field_by_field() {
    assert_eq!(
        control_term("B0-2---:R-:W3:-:S01").unwrap().meaning,
        "B: first waits for barrier 0 and 2. W: holds barrier 3 until its result is written. \
         S: the next instruction issues after 1 cycle."
    );
    assert_eq!(control_term("vmcnt(0)"), None);
}

#[test]
fn every_example_in_the_reference_matches_its_listing() {
    let entries: Vec<_> = reference::families()
        .into_iter()
        .flat_map(|family| family.entries)
        .collect();
    assert!(entries.iter().any(|entry| entry.name == ".with_operand"));
    for entry in entries {
        let listing: Listing = entry.example_listing.parse().unwrap();
        assert!(
            Matcher::parse(entry.example_matcher)
                .unwrap()
                .find(&listing)
                .unwrap()
                .count()
                > 0,
            "{}",
            entry.name
        );
    }
}

/// An instruction, and on the next line its sentence.
const SENTENCES: &str = "
LDG.E.128 R4, desc[UR4][R2.64]
    Load 16 bytes from global memory at R2:R3 into R4 to R7.
@!P0 STS.64 [R0.X4+-0x10], R6
    If P0 is false, store 8 bytes from R6:R7 to shared memory at R0 × 4 − 0x10.
STL [R1+0x8], RZ
    Store 4 bytes of zeros to local memory at R1 + 0x8.
LDC.64 R2, c[0x0][0x210]
    Load 8 bytes from constant memory at c[0x0][0x210] into R2:R3.
LDSM.16.M88.4 R4, [R0]
    Load this thread's part of the warp's matrices, with one row in shared memory at R0, into R4 to R7.
REDG.E.ADD.STRONG.GPU desc[UR4][R2.64], R5
    Atomically add R5 to 4 bytes of global memory at R2:R3.
ATOMG.E.MAX.S32.STRONG.GPU PT, R3, desc[UR4][R6.64], R5
    Atomically replace 4 bytes of global memory at R6:R7 by R5 if that is greater, and put the old value in R3.
ATOMS.CAS R3, [R0], R2, R3
    Atomically replace 4 bytes of shared memory at R0 by R3 if they equal R2, and put the old value in R3.
ATOM.E.EXCH.STRONG.GPU P0, R7, [R2.64], R5
    Atomically replace 4 bytes of generic memory at R2:R3 by R5, and put the old value in R7.
ATOMS.CAST.SPIN R3, [R0], R2, R3
    Atomically update 4 bytes of shared memory at R0 with R2 and R3, and put the outcome in R3.
LDGSTS.E.128 [R7], desc[UR4][R2.64]
    Start to copy 16 bytes from global memory at R2:R3 to shared memory.
LDGSTS.E.128 [R7], desc[UR4][R2.64], !P0
    Start to copy 16 bytes from global memory at R2:R3 to shared memory if P0 is false, and else zeros.
FFMA R7, R6.reuse, R0, -R7
    Set R7 to R6 × R0 − R7.
IMAD.WIDE R2, R0, 0x10, R4
    Set R2:R3 to R0 × 0x10 + R4:R5.
IMAD.MOV.U32 R1, RZ, RZ, c[0x0][0x28]
    Set R1 to c[0x0][0x28].
IMAD.IADD R16, R18, 0x1, -R7
    Set R16 to R18 − R7.
IADD3 R2, P0, R0, R1, RZ
    Set R2 to R0 + R1, and P0 to the carry.
UIADD3.X UR9, URZ, UR5, URZ, UP1, !UPT
    Set UR9 to UR5 + the carry in UP1.
LEA R26, R26, UR6, 0x2
    Set R26 to (R26 << 0x2) + UR6.
SHF.R.S32.HI R2, RZ, 0x5, R4
    Set R2 to R4 >> 0x5, keeping its sign.
LOP3.LUT R4, R4, 0x1f, RZ, 0xc0, !PT
    Set R4 to R4 & 0x1f.
LOP3.LUT P0, RZ, R4, 0x1f, RZ, 0xc0, !PT
    Read R4; write P0.
SEL R16, R16, RZ, !P1
    Set R16 to R16 if P1 is false, and else to 0.
CS2R R6, SRZ
    Set R6:R7 to 0.
ISETP.GE.U32.AND P0, PT, R5, R17, PT
    Set P0 to whether R5 ≥ R17 (unsigned).
DSETP.GEU.OR P0, PT, |R8|, 1, !P1
    Set P0 to whether |R8:R9| ≥ 1 (or either is NaN) or P1 is false.
ISETP.GE.AND.EX P2, PT, R0, c[0x0][0x4], PT, P2
    Read R0, P2 and c[0x0][0x4]; write P2.
I2F.F64 R4, R2
    Set R4:R5 to the integer R2 in floating point.
HMMA.16816.F32 R4, R8, R12, RZ
    Set R4 to R7 to this thread's part of A × B, where the warp holds the matrix A in R8 to R11 and B in R12:R13.
BSSY B0, 0xba0
    Note in B0 which threads are running, so that they go on together from 0xba0.
@P0 BRA 0x10
    If P0 is true, go to 0x10.
@!PT LDS RZ, [RZ]
    Do nothing, since its guard is never true.
global_load_dwordx2 v[0:1], v[2:3], off
    Load 8 bytes from global memory into v0:v1, using v2:v3.
flat_atomic_add v[0:1], v2
    Atomically update 4 bytes of generic memory, using v0:v1 and v2.
";

#[test]
fn an_instruction_is_put_in_a_sentence() {
    let lines: Vec<&str> = SENTENCES.trim().lines().map(str::trim).collect();
    let wrong = lines.chunks(2).filter_map(|pair| {
        let found = sentence(pair[0]).unwrap_or_default();
        (found != pair[1]).then(|| format!("{}: {found}", pair[0]))
    });
    assert_eq!(Vec::from_iter(wrong), [""; 0]);
    assert_eq!(sentence("FROB R0, R1"), None);
    assert_eq!(sentence(""), None);
}

#[test]
fn a_word_is_looked_up_by_its_name_in_either_case() {
    let roles = |name| -> Vec<String> { look_up(name).into_iter().map(|term| term.role).collect() };
    assert_eq!(roles("hmma"), ["opcode"]);
    assert_eq!(roles("LDG.E.128"), ["opcode", "modifier", "modifier"]);
    assert_eq!(roles("V_MFMA_F32_32X32X8F16"), ["opcode"]);
    assert!(roles(".CONSTANT")[0].starts_with("modifier"));
    assert_eq!(roles("é FROB").len() + roles("FROB").len(), 0);
}

#[test]
fn every_opcode_of_the_gallery_has_an_entry() {
    let index = std::fs::read(crate::support::fixture_path("../web/gallery/index.json")).unwrap();
    let examples: Vec<serde_json::Value> = serde_json::from_slice(&index).unwrap();
    let mnemonics = examples
        .iter()
        .flat_map(|example| example["mnemonics"].as_str().unwrap().split(' '));
    let lacks_entry = |mnemonic: &&str| terms(mnemonic).iter().all(|term| term.role != "opcode");
    let missing: BTreeSet<&str> = mnemonics.filter(lacks_entry).collect();
    assert!(missing.is_empty(), "{missing:?}");
}
