//! Bounds on input, all well above real use. `docs/limits.md` lists them for users.

/// Bytes of a dump, after any decompression.
pub const DUMP_BYTES: u64 = 4 << 30;
/// Lines in a row without an instruction; PTX between kernels comes nearest.
pub const LINES_WITHOUT_INSTRUCTION: usize = 20_000_000;
/// Instructions in a dump.
pub const INSTRUCTIONS: usize = 20_000_000;
/// Bytes of distinct instruction text and names that a listing keeps.
pub const KEPT_BYTES: usize = 512 << 20;
/// Bytes in one line of a dump.
pub const LINE_BYTES: usize = 1 << 20;
/// Bytes in one instruction; a call can hold a long mangled name.
pub const INSTRUCTION_BYTES: usize = 16 << 10;
/// Bytes of a matcher's text.
pub const MATCHER_BYTES: usize = 64 << 10;
/// Nesting of calls and lists in a matcher.
pub const MATCHER_DEPTH: usize = 32;
/// Values in a matcher, after named parts are put in place.
pub const MATCHER_VALUES: usize = 1000;
/// Nesting of groups in a regex.
pub const REGEX_DEPTH: u32 = 64;
/// Steps in a compiled regex, after counted repetitions are written out.
pub const REGEX_STEPS: usize = 20_000;
/// Moves that the search of one kernel may make: so many, and so many more for each instruction.
pub const SEARCH_MOVES: usize = 1_000_000;
pub const SEARCH_MOVES_PER_INSTRUCTION: usize = 200;
/// Places that variables may take in one instruction.
pub const VARIABLE_PLACEMENTS: usize = 2000;
/// Characters in a link that we make.
pub const LINK_CHARACTERS: usize = 8000;
/// Bytes that a link may expand to.
pub const LINK_BYTES: usize = 4 << 20;
