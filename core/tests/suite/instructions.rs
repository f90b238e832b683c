use sassmatch::Flavor::{Exact, Reprospect};
use sassmatch::Matcher;

use crate::support::{ARCHS, matcher, matches, real_lines};

/// Architecture, matcher, line, and which of the exact and reprospect flavors match.
const CASES: &str = "
sm_90  | LoadGlobalMatcher()                       | LDG.E.64 R4, desc[UR4][R2.64]                        | exact
sm_90  | LoadGlobalMatcher(size=32)                | @!P0 LDG.E R4, desc[UR4][R2.64]                      | exact
sm_90  | LoadGlobalMatcher(size=32)                | LDG.E.LTC128B R4, desc[UR4][R2.64]                   | exact
sm_90  | LoadGlobalMatcher(size=128)               | LDG.E.LTC128B R4, desc[UR4][R2.64]                   | neither
sm_90  | LoadGlobalMatcher(readonly=False)         | LDG.E.CONSTANT R4, desc[UR4][R2.64]                  | neither
sm_90  | LoadGlobalMatcher()                       | LDG.E.STRONG.SYS R4, desc[UR4][R2.64]                | exact
sm_90  | LoadGlobalMatcher()                       | LDG.E R4, [R2.64+UR4]                                | exact
sm_90  | LoadGlobalMatcher()                       | LDG.E R4, [R2.64]                                    | neither
sm_90  | LoadGlobalMatcher()                       | LDG.E.SYS R4, [R2]                                   | neither
sm_75  | LoadGlobalMatcher()                       | LDG.E.SYS R4, [R2.U32+UR4]                           | both
sm_75  | LoadGlobalMatcher()                       | LDG.E R4, [R2]                                       | neither
sm_87  | LoadGlobalMatcher()                       | LDG.E R4, [R2.64]                                    | both
sm_90  | LoadGlobalMatcher(extend='S')             | LDG.E.S16 R4, desc[UR4][R2.64]                       | exact
sm_120 | StoreGlobalMatcher(size=256)              | STG.E.ENL2.256 desc[UR4][R4.64], R8, R12             | both
sm_90  | StoreGlobalMatcher()                      | STG.E desc[UR4][R2.64], RZ                           | exact
sm_86  | LoadMatcher(memory='S', size=64)          | LDS.64 R4, [R0.X8+0x80]                              | exact
sm_86  | LoadMatcher(memory='')                    | LD.E R4, [R2]                                        | exact
sm_90  | LoadConstantMatcher(uniform=True)         | ULDC UR4, c[0x0][0x208]                              | exact
sm_90  | AtomicMatcher(dtype=32, scope='DEVICE')   | ATOMG.E.ADD.STRONG.GPU PT, R0, desc[UR4][R2.64], R5  | exact
sm_75  | AtomicMatcher(scope='BLOCK')              | ATOMG.E.ADD.STRONG.CTA PT, R0, [R2], R5              | both
sm_80  | AtomicMatcher(scope='BLOCK')              | ATOMG.E.ADD.STRONG.CTA PT, R0, [R2.64], R5           | neither
sm_90  | AtomicMatcher(operation='CAS', memory='S')| ATOMS.CAST.SPIN R3, [R0], R2, R3                     | neither
sm_90  | ReductionMatcher(dtype=('U', 64))         | REDG.E.ADD.F64.RN.STRONG.GPU desc[UR4][R2.64], R4    | neither
sm_90  | Move32Matcher(dst='R1')                   | MOV R10, R2                                          | reprospect
sm_90  | Move32Matcher(src='R2')                   | MOV R10, R2.reuse                                    | both
sm_120 | AddInt32Matcher()                         | IADD.64 R4, R4, R8                                   | reprospect
sm_100 | IntAdd3Matcher(src_c='RZ')                | IADD3 R7, PT, PT, R0, R5, RZ                         | both
sm_86  | Fp16FusedMulAddMatcher()                  | HFMA2.BF16_V2 R0, R1, R2, R3                         | neither
sm_86  | Fp16AddMatcher(packed=False)              | HADD2.F32 R0, -RZ, R2.reuse.H0_H0                    | exact
sm_90  | ConvertFpToInt(src_dtype=numpy.float64)   | F2I.F64.TRUNC R4, R2                                 | both
sm_90  | ConvertIntToFp(dst_dtype=('F', 32))       | I2F.F64 R4, R2                                       | neither
sm_80  | ConvertFp32ToFp16()                       | F2FP.F16.F32.PACK_AB R0, RZ, R2                      | exact
sm_90  | BranchMatcher()                           | BRA.U !UP0, `(.L_x_1)                                | exact
sm_90  | OpcodeModsMatcher(opcode='LD')            | LDG.E R2, desc[UR6][R2.64]                           | reprospect
sm_90  | PatternMatcher('MUFU')                    | MUFU.RCP R0, R1                                      | reprospect
sm_90  | PatternMatcher(PatternMatcher.build_pattern(opcode='EXIT', predicate=False)) | @P0 EXIT           | neither
sm_90  | PatternMatcher(PatternMatcher.build_pattern(opcode='MOV', operands=(Register.REG, 'RZ'))) | MOV R1, RZ | both
sm_90  | AnyMatcher().with_operand(RegisterMatcher(index=-1)) | MOV R1, RZ                                | exact
sm_90  | AnyMatcher().with_operand(ConstantMatcher(bank='0x0'), index=2) | HADD2 R0, R1, c[0x0] [0x160].H0_H0 | exact
";

#[test]
fn each_flavor_gives_its_verdict() {
    for case in CASES.trim().lines() {
        let [arch, text, line, expected] = case.split('|').map(str::trim).collect::<Vec<_>>()[..]
        else {
            panic!("{case}")
        };
        let verdict =
            match [Exact, Reprospect].map(|flavor| matches(&matcher(text, arch, flavor), line)) {
                [true, true] => "both",
                [true, false] => "exact",
                [false, true] => "reprospect",
                [false, false] => "neither",
            };
        assert_eq!(verdict, expected, "{case}");
    }
}

#[test]
fn the_version_decides_whether_reprospect_wants_s32() {
    let atomic = matcher(
        "AtomicMatcher(dtype=32, scope='DEVICE')",
        "sm_70",
        Reprospect,
    );
    let line = "ATOMG.E.ADD.S32.STRONG.GPU PT, R0, [R2], R5";
    assert!(matches(&atomic.clone().cuda("12.8".parse().unwrap()), line));
    assert!(!matches(&atomic.cuda("12.6.3".parse().unwrap()), line));
}

#[test]
fn any_real_instruction_is_taken_apart_and_nothing_is_lost() {
    for arch in ARCHS {
        let (lines, any) = (real_lines(arch), matcher("AnyMatcher()", arch, Exact));
        let listing = lines.parse().unwrap();
        let found = any.find(&listing).unwrap();
        assert_eq!(found.count(), lines.lines().count(), "{arch}");
        for each in found.iter().flat_map(|each| each.instructions()) {
            let tokens = [
                vec![each.predicate().unwrap_or_default(), each.opcode()],
                each.modifiers(),
                each.operands(),
            ]
            .concat();
            let letters = |text: &str| text.replace([' ', ',', '.'], "");
            assert_eq!(
                letters(&tokens.concat()),
                letters(each.instruction().text())
            );
        }
    }
}

#[test]
fn the_sizes_divide_every_access_among_them() {
    for arch in ARCHS {
        let lines = real_lines(arch);
        let listing = lines.parse().unwrap();
        let count = |text: String| matcher(&text, arch, Exact).find(&listing).unwrap().count();
        for (name, stem) in [("LoadMatcher", "LD"), ("StoreMatcher", "ST")] {
            for space in ["G", "S", "L", ""] {
                let printed = count(format!("OpcodeModsMatcher(opcode='{stem}{space}')"));
                let by_size = [8, 16, 32, 64, 128, 256]
                    .map(|size| count(format!("{name}(memory='{space}', size={size})")));
                assert_eq!(
                    (
                        count(format!("{name}(memory='{space}')")),
                        by_size.iter().sum()
                    ),
                    (printed, printed),
                    "{arch} {stem}{space}"
                );
            }
        }
    }
}

#[test]
fn a_paste_takes_the_newest_architecture_that_its_addresses_allow() {
    for (line, arch) in [
        ("LDG.E.SYS R0, [R2]", "sm_75"),
        ("LDG.E R0, [R2.64]", "sm_89"),
        ("LDG.E R0, desc[UR4][R2.64]", "sm_121"),
    ] {
        let listing = line.parse().unwrap();
        let found = Matcher::parse("LoadGlobalMatcher()")
            .unwrap()
            .find(&listing)
            .unwrap();
        assert_eq!(found.count(), 1, "{line}");
        assert!(found.notes()[0].contains(arch), "{:?}", found.notes());
    }
}

#[test]
fn an_opcode_is_found_however_many_came_before_it() {
    let kernel: String = (0..600)
        .map(|number| format!("/*{:04x}*/ OP{number} R0 ;\n", number * 16))
        .collect();
    let listing: sassmatch::Listing = kernel.repeat(2).parse().unwrap();
    for number in [0, 254, 255, 256, 599] {
        let matcher = sassmatch::Matcher::parse(&format!("like('OP{number} *')")).unwrap();
        assert_eq!(matcher.find(&listing).unwrap().count(), 2, "OP{number}");
    }
}

#[test]
fn a_modifier_is_found_however_many_came_before_it() {
    let kernel: String = (0..600)
        .map(|number| format!("/*{:04x}*/ OP.E.M{number} R0 ;\n", number * 16))
        .collect();
    let listing: sassmatch::Listing = kernel.parse().unwrap();
    for number in [0, 25, 254, 255, 256, 599] {
        let matcher = sassmatch::Matcher::parse(&format!("like('OP.M{number} *')")).unwrap();
        assert_eq!(matcher.find(&listing).unwrap().count(), 1, "M{number}");
    }
}
