//! The lessons. Their kernels are written for them, not compiled, so that each has only the
//! lines that matter.

use super::{Case, Lesson};

const fn yes(kernel: &'static str, code: &'static [&'static str]) -> Case {
    Case {
        kernel,
        must_match: true,
        code,
    }
}

const fn no(kernel: &'static str, code: &'static [&'static str]) -> Case {
    Case {
        kernel,
        must_match: false,
        code,
    }
}

const LOAD: &str = "LDG.E R0, desc[UR4][R2.64]";
const STORE: &str = "STG.E desc[UR4][R4.64], R7";

/// Stored progress names a lesson by its position, so a new one goes last.
pub static LESSONS: [Lesson; 8] = [
    READING, WIDTHS, OPERANDS, VALUES, LOOPS, CAS_LOOP, PATHS, REGEX,
];

const READING: Lesson = Lesson {
    title: "Read one instruction",
    paragraphs: &[
        "SASS is the code that the GPU runs. In `@P0 FADD.FTZ R7, R0, R5`, `FADD` is the opcode and `.FTZ` a \
         modifier. The first operand takes the result: R7 = R0 + R5. The guard `@P0` limits it to threads in \
         which P0 is true.",
        "Point at any word in the listing to learn what it means, or select a line and press E. The simplest \
         matcher is an example: `like('FADD')` finds that opcode, whatever surrounds it.",
    ],
    task: "Find the instructions that store to global memory, and no other store.",
    hint: "Point at the opcodes that start with ST. One letter names the memory.",
    start: "like('FADD')",
    solution: "like('STG')",
    is_about_regex: false,
    cases: &[
        yes("stores_a_sum", &[LOAD, "FADD R7, R0, R5", STORE]),
        yes(
            "stores_if_positive",
            &[
                "ISETP.GT.AND P0, PT, R0, RZ, PT",
                "@P0 STG.E.64 desc[UR4][R4.64], R6",
            ],
        ),
        no(
            "stores_to_shared",
            &[LOAD, "FADD R7, R0, R5", "STS [R6], R7"],
        ),
        no("stores_to_local", &["STL [R1], R7"]),
        no("stores_to_generic", &["ST.E desc[UR4][R4.64], R7"]),
        no(
            "adds_atomically",
            &["REDG.E.ADD.STRONG.GPU desc[UR4][R4.64], R7"],
        ),
        no("only_loads", &[LOAD, "EXIT"]),
    ],
};

const WIDTHS: Lesson = Lesson {
    title: "Ask about width",
    paragraphs: &[
        "A load moves 32 bits unless a modifier says otherwise. `LDG.E.128 R4` fills R4 to R7 at once, which is \
         what a `float4` should give you.",
        "Named matchers know such spellings on every architecture, and have options for them. A line that nearly \
         matches is marked: select it to see why, with fixes to click.",
    ],
    task: "Find only the global loads that are 128 bits wide and read-only.",
    hint: "Set size and readonly in the form. Read-only loads are printed with `.CONSTANT`.",
    start: "LoadGlobalMatcher()",
    solution: "LoadGlobalMatcher(size=128, readonly=True)",
    is_about_regex: false,
    cases: &[
        yes(
            "wide_read_only",
            &["LDG.E.128.CONSTANT R4, desc[UR4][R2.64]"],
        ),
        yes(
            "wide_read_only_at_offset",
            &["@!P0 LDG.E.128.CONSTANT R8, desc[UR4][R6.64+0x10]"],
        ),
        no("wide_writable", &["LDG.E.128 R4, desc[UR4][R2.64]"]),
        no(
            "narrow_read_only",
            &["LDG.E.64.CONSTANT R4, desc[UR4][R2.64]"],
        ),
        no(
            "narrow_with_prefetch",
            &["LDG.E.LTC128B.CONSTANT R4, desc[UR4][R2.64]"],
        ),
        no("wide_shared", &["LDS.128 R4, [R0]"]),
    ],
};

const OPERANDS: Lesson = Lesson {
    title: "Look at operands",
    paragraphs: &[
        "`R4` is a thread's own register, `UR4` one that its warp shares, and `RZ` is always zero. A source can \
         be negated as it is read, so there is no opcode for subtraction: a − b is `FADD R7, R0, -R5`.",
        "Give `like` operands and it compares them all. `*` stands for any part of one, as in \
         `like('MOV *, UR*')`. `any_of(a, b)` takes either of two matchers.",
    ],
    task: "Find the subtractions of `float`, whichever source is negated.",
    hint: "`like('FADD *, -*, *')` is half of the answer.",
    start: "like('FADD *, *, *')",
    solution: "any_of(like('FADD *, -*, *'), like('FADD *, *, -*'))",
    is_about_regex: false,
    cases: &[
        yes("a_minus_b", &["FADD R7, R0, -R5"]),
        yes("b_minus_a", &["FADD R9, -R2, R3"]),
        yes("a_minus_uniform", &["FADD.FTZ R7, R0, -UR4"]),
        no("a_plus_b", &["FADD R7, R0, R5"]),
        no("doubles", &["DADD R6, R2, -R4", "DADD R6, -R2, R4"]),
        no("integers", &["IADD3 R7, R0, -R5, RZ"]),
        no("negated_product", &["FMUL R7, R0, -R5"]),
    ],
};

const VALUES: Lesson = Lesson {
    title: "Follow a value",
    paragraphs: &[
        "`interleaved_instructions_are` finds steps in order, with anything between them. Order alone does not \
         show that one step feeds the next, and register numbers change with every build.",
        "A variable such as `$x` stands for the same register wherever it recurs. It follows the value: if \
         something else overwrites the register, the match fails.",
    ],
    task: "Prove that the loaded value itself is squared, and that the square is stored.",
    hint: "Start with `like('LDG $x, *')`, and name the product too. A store's value is its last operand.",
    start: "interleaved_instructions_are(like('LDG'), like('FMUL'), like('STG'))",
    solution: "interleaved_instructions_are(like('LDG $x, *'), like('FMUL $y, $x, $x'), like('STG *, $y'))",
    is_about_regex: false,
    cases: &[
        yes("squares", &[LOAD, "FMUL R7, R0, R0", STORE]),
        yes(
            "squares_in_other_registers",
            &[
                "LDG.E R8, desc[UR4][R2.64]",
                "MOV R4, R10",
                "FMUL R9, R8, R8",
                "STG.E desc[UR4][R4.64], R9",
            ],
        ),
        no("scales", &[LOAD, "FMUL R7, R0, R6", STORE]),
        no("scales_swapped", &[LOAD, "FMUL R7, R6, R0", STORE]),
        no("squares_something_else", &[LOAD, "FMUL R7, R6, R6", STORE]),
        no("doubles", &[LOAD, "FADD R7, R0, R0", STORE]),
        no(
            "overwrites_the_square",
            &[LOAD, "FMUL R7, R0, R0", "MOV R7, R6", STORE],
        ),
        no(
            "overwrites_the_load",
            &[LOAD, "MOV R0, R6", "FMUL R7, R0, R0", STORE],
        ),
        no(
            "only_copies_the_square",
            &[LOAD, "FMUL R7, R0, R0", "MOV R9, R7"],
        ),
        no("stores_something_else", &[LOAD, "FMUL R9, R0, R0", STORE]),
    ],
};

const LOOPS: Lesson = Lesson {
    title: "Look inside loops",
    paragraphs: &[
        "A loop is a `BRA` back to an earlier offset; the listing draws it in the margin. When registers run out, \
         the compiler spills values to local memory with `STL`, and fetches them with `LDL`.",
        "A spill outside a loop costs little. `in_loop(m)` finds what `m` finds, but only inside one. In `like`, \
         `A|B` takes either opcode.",
    ],
    task: "Find the loads and stores of local memory that happen on every turn of a loop.",
    hint: "Wrap the matcher in `in_loop`, and remember the store.",
    start: "like('LDL')",
    solution: "in_loop(like('LDL|STL'))",
    is_about_regex: false,
    cases: &[
        yes(
            "reloads_in_loop",
            &[
                "STL [R1], R6",
                "LDL R6, [R1]",
                "FFMA R7, R6, R0, R7",
                "@P0 BRA 0x10",
                "EXIT",
            ],
        ),
        yes(
            "spills_in_loop",
            &[
                LOAD,
                "FFMA R7, R6, R0, R7",
                "STL [R1], R7",
                "@P0 BRA 0x10",
                "EXIT",
            ],
        ),
        no(
            "spills_around_loop",
            &[
                "STL [R1], R6",
                "FFMA R7, R5, R0, R7",
                "@P0 BRA 0x10",
                "LDL R6, [R1]",
                "EXIT",
            ],
        ),
        no(
            "multiplies_in_loop",
            &["FMUL R7, R7, R0", "@P0 BRA 0x0", "EXIT"],
        ),
        no("global_in_loop", &[LOAD, STORE, "@P0 BRA 0x0", "EXIT"]),
        no(
            "shared_in_loop",
            &["LDS R7, [R0]", "STS [R2], R7", "@P0 BRA 0x0", "EXIT"],
        ),
        no(
            "generic_in_loop",
            &[
                "LD.E R7, desc[UR4][R2.64]",
                "ST.E desc[UR4][R4.64], R7",
                "@P0 BRA 0x0",
                "EXIT",
            ],
        ),
    ],
};

const SEEN: &str = "LDG.E R8, desc[UR4][R4.64]";
const PRODUCT: &str = "FMUL R9, R7, R8";
const SWAP: &str = "ATOMG.E.CAS.STRONG.GPU PT, R9, [R4], R8, R9";
const CHANGED: &str = "ISETP.NE.AND P0, PT, R9, R8, PT";
const KEEP: &str = "MOV R8, R9";
const RETRY: &str = "@P0 BRA 0x10";

const CAS_LOOP: Lesson = Lesson {
    title: "Prove a CAS loop",
    paragraphs: &[
        "The hardware has no atomic multiply, so one is built: load the value, compute a new one, swap it in if \
         memory is unchanged, and else try again. The swap is `ATOMG.E.CAS`.",
        "Finding the swap proves little. `AtomicCASMatcher` also checks that the load used the same address, and \
         that its `operation`, itself a matcher, made the value that is swapped in. Its `size` is the bits \
         swapped: 64 unless you say otherwise, and a `float` has 32.",
    ],
    task: "Prove that a kernel multiplies a float atomically.",
    hint: "Give `AtomicCASMatcher` the operation `like('FMUL')` and the size 32.",
    start: "like('ATOMG.CAS')",
    solution: "AtomicCASMatcher(operation=like('FMUL'), size=32)",
    is_about_regex: false,
    cases: &[
        yes(
            "atomic_multiply",
            &[SEEN, PRODUCT, SWAP, CHANGED, KEEP, RETRY, "EXIT"],
        ),
        yes(
            "through_a_generic_pointer",
            &[
                "LD.E R8, desc[UR4][R4.64]",
                PRODUCT,
                "ATOM.E.CAS.STRONG.GPU PT, R9, [R4], R8, R9",
                CHANGED,
                KEEP,
                RETRY,
                "EXIT",
            ],
        ),
        no("tries_once", &[SEEN, PRODUCT, SWAP, "EXIT"]),
        no(
            "multiplies_integers",
            &[
                SEEN,
                "IMAD R9, R7, R8, RZ",
                SWAP,
                CHANGED,
                KEEP,
                RETRY,
                "EXIT",
            ],
        ),
        no(
            "atomic_add",
            &[SEEN, "FADD R9, R7, R8", SWAP, CHANGED, KEEP, RETRY, "EXIT"],
        ),
        no(
            "loads_elsewhere",
            &[
                "LDG.E R8, desc[UR4][R2.64]",
                PRODUCT,
                SWAP,
                CHANGED,
                KEEP,
                RETRY,
                "EXIT",
            ],
        ),
        no(
            "drops_the_product",
            &[SEEN, "FMUL R6, R7, R8", SWAP, CHANGED, KEEP, RETRY, "EXIT"],
        ),
    ],
};

const SHARED_STORE: &str = "STS [R0], R4";
const BARRIER: &str = "BAR.SYNC 0x0";
const SHARED_LOAD: &str = "LDS R5, [R0+0x4]";

const PATHS: Lesson = Lesson {
    title: "Follow execution",
    paragraphs: &[
        "A sequence reads down the listing, but a thread does not. It skips what a branch jumps over, it runs a \
         line with a guard only sometimes, and a loop takes it back up.",
        "`reaches(a, b)` finds each `a` from which some path leads to a `b`, and `avoiding` names what ends a path. \
         Select a match to see its path drawn. `feeds` and `fed_by` follow a value in the same way.",
    ],
    task: "Find the stores to shared memory that a load can follow with no barrier between them.",
    hint: "Ask whether `like('STS')` reaches `like('LDS')`, with `avoiding=like('BAR')`.",
    start: "interleaved_instructions_are(like('STS'), none_between(like('BAR')), like('LDS'))",
    solution: "reaches(like('STS'), like('LDS'), avoiding=like('BAR'))",
    is_about_regex: false,
    cases: &[
        yes("no_barrier", &[SHARED_STORE, SHARED_LOAD, "EXIT"]),
        yes(
            "skips_the_barrier",
            &[SHARED_STORE, "@P0 BRA 0x30", BARRIER, SHARED_LOAD, "EXIT"],
        ),
        yes(
            "loops_back",
            &[SHARED_LOAD, BARRIER, SHARED_STORE, "@P0 BRA 0x0", "EXIT"],
        ),
        yes(
            "guards_the_barrier",
            &[SHARED_STORE, "@P0 BAR.SYNC 0x0", SHARED_LOAD, "EXIT"],
        ),
        no("loads_first", &[SHARED_LOAD, SHARED_STORE, "EXIT"]),
        no("loads_global", &[SHARED_STORE, LOAD, "EXIT"]),
        no("stores_global", &[STORE, SHARED_LOAD, "EXIT"]),
        no("fenced", &[SHARED_STORE, BARRIER, SHARED_LOAD, "EXIT"]),
        no(
            "one_or_the_other",
            &["@P0 BRA 0x30", SHARED_STORE, "EXIT", SHARED_LOAD, "EXIT"],
        ),
    ],
};

const REGEX: Lesson = Lesson {
    title: "Read the regex",
    paragraphs: &[
        "A matcher of one instruction stands for a regex, which now shows under the result. Point at a part of it \
         to see the text that it captures, or tick Expand to read it piece by piece.",
        "`PatternMatcher` takes a regex of your own, for what no option says. It must fit the whole instruction. \
         `(?P<name>…)` captures a part under a name.",
    ],
    task: "Find the loads from local memory whose offset is 0x100 or more.",
    hint: "Such an offset has at least three hexadecimal digits: `[0-9a-f]{3,}`.",
    start: r"PatternMatcher(r'LDL (?P<value>R\d+), \[R1\+0x(?P<offset>[0-9a-f]+)\]')",
    solution: r"PatternMatcher(r'LDL (?P<value>R\d+), \[R1\+0x(?P<offset>[0-9a-f]{3,})\]')",
    is_about_regex: true,
    cases: &[
        yes("deep", &["LDL R4, [R1+0x100]"]),
        yes("deep_with_letters", &["LDL R12, [R1+0xac0]"]),
        yes("deeper", &["LDL R4, [R1+0x92c]"]),
        yes("very_deep", &["LDL R4, [R1+0x1000]"]),
        no("shallow", &["LDL R4, [R1+0xfc]", "LDL R4, [R1+0x10]"]),
        no("deep_in_shared", &["LDS R4, [R1+0x100]"]),
    ],
};
