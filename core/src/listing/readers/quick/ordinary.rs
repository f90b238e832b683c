//! Recognises the usual spelling of an instruction, at one table lookup for each byte and no branch.

#[derive(Clone, Copy)]
enum State {
    Start,
    At,
    Negation,
    Uniform,
    Predicate,
    Guard,
    BeforeOpcode,
    Opcode,
    Dot,
    Modifier,
    BeforeOperand,
    Operand,
    Bracket,
    Comma,
    Unusual,
}
use State::*;

const STATES: [State; Unusual as usize] = [
    Start,
    At,
    Negation,
    Uniform,
    Predicate,
    Guard,
    BeforeOpcode,
    Opcode,
    Dot,
    Modifier,
    BeforeOperand,
    Operand,
    Bracket,
    Comma,
];

const fn next(state: State, byte: u8) -> State {
    let is_word = byte.is_ascii_alphanumeric() || byte == b'_';
    let is_operand = is_word || matches!(byte, b'.' | b'+' | b'-' | b'!' | b'|' | b'~');
    match (state, byte) {
        (Start, b'@') => At,
        (At, b'!') => Negation,
        (At | Negation, b'U') => Uniform,
        (At | Negation | Uniform, b'P') => Predicate,
        (Predicate, b'0'..=b'9' | b'T') => Guard,
        (Guard, b' ') => BeforeOpcode,
        (Start | BeforeOpcode | Opcode, b'A'..=b'Z') | (Opcode, b'0'..=b'9' | b'_') => Opcode,
        (Opcode | Modifier, b'.') => Dot,
        (Dot | Modifier, _) if is_word => Modifier,
        (Opcode | Modifier | Comma, b' ') => BeforeOperand,
        (BeforeOperand | Operand, b'[') => Bracket,
        (Bracket, b']') => Operand,
        (Bracket, _) if is_operand => Bracket,
        (BeforeOperand | Operand, _) if is_operand => Operand,
        (Operand, b',') => Comma,
        _ => Unusual,
    }
}

static NEXT: [[State; 256]; STATES.len() + 1] = {
    let (mut table, mut cell) = ([[Unusual; 256]; STATES.len() + 1], 0);
    while cell < STATES.len() * 256 {
        let (state, byte) = (STATES[cell / 256], cell % 256);
        table[state as usize][byte] = next(state, byte as u8);
        cell += 1;
    }
    table
};

/// True only of a text that is well formed and needs no cleaning. False says nothing.
pub(super) fn is_ordinary(text: &str) -> bool {
    let mut state = Start;
    for &byte in text.as_bytes() {
        state = NEXT[state as usize][byte as usize];
    }
    matches!(state, Opcode | Modifier | Operand)
}

#[test]
fn whatever_is_ordinary_is_clean() {
    for text in ["@!UP0 LDG.E.64 R4, desc[UR4][R2.64+-0x10]", "FADD R0, -|R1|, 1.5", "@PT EXIT"] {
        assert!(is_ordinary(text), "{text}");
        for (at, byte, replaced) in
            (0..text.len()).flat_map(|at| (0..128).flat_map(move |byte| [(at, byte, 0), (at, byte, 1)]))
        {
            let changed = format!("{}{}{}", &text[..at], char::from(byte), &text[at + replaced..]);
            for text in [&changed, &changed[..=at]] {
                assert!(!is_ordinary(text) || super::is_clean(text), "{text:?}");
            }
        }
    }
}
