//! Cuts any text, however broken, into the pieces that are coloured.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

/// A comment, a string that may be unclosed, a number, a dotted name, or one mark.
static LEXEME: LazyLock<Regex> = LazyLock::new(|| {
    let comment = r"#[^\n]*";
    let long_string = r#"[rf]?(?s:(?:'{3}.*?(?:'{3}|$)|"{3}.*?(?:"{3}|$)))"#;
    let string = r#"[rf]?(?:'(?:[^'\\\n]|\\.)*'?|"(?:[^"\\\n]|\\.)*"?)"#;
    let rest = r"[0-9][0-9A-Za-z_]*|[.A-Za-z_][.0-9A-Za-z_]*|[^ \t\r\n]";
    Regex::new(&format!("{comment}|{long_string}|{string}|{rest}")).expect("it is a valid regex")
});

/// In a string: a variable, or a dotted word such as `LDG.E.128`.
static WORD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\$\{[^}]*\}|\$[0-9A-Za-z_]+|[0-9A-Za-z_][.0-9A-Za-z_]*")
        .expect("it is a valid regex")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Comment,
    Text,
    /// A word in a string.
    Word,
    /// `$x` in a string.
    Variable,
    Number,
    /// A name before `(`.
    Call,
    /// A name before `=`.
    Option,
    /// Any other name.
    Name,
    /// Punctuation, or space.
    Plain,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub span: Range<usize>,
    pub kind: Kind,
}

/// A string is one lexeme, and space is left out.
pub(super) fn lexemes(text: &str) -> impl Iterator<Item = Piece> {
    LEXEME.find_iter(text).map(|found| Piece {
        span: found.range(),
        kind: kind_of(found.as_str(), text[found.end()..].trim_start_matches(' ')),
    })
}

fn kind_of(lexeme: &str, after: &str) -> Kind {
    match lexeme.as_bytes() {
        [b'#', ..] => Kind::Comment,
        [b'\'' | b'"', ..] | [b'r' | b'f', b'\'' | b'"', ..] => Kind::Text,
        [b'0'..=b'9', ..] => Kind::Number,
        [b'.' | b'_' | b'A'..=b'Z' | b'a'..=b'z', ..] => match after.as_bytes() {
            [b'(', ..] => Kind::Call,
            [b'=', b'=', ..] => Kind::Name,
            [b'=', ..] => Kind::Option,
            _ => Kind::Name,
        },
        _ => Kind::Plain,
    }
}

/// The part of a value that is underlined for it: a call's name, or the whole of anything else.
pub fn head_of(text: &str, value: Range<usize>) -> Range<usize> {
    match text
        .get(value.clone())
        .and_then(|text| lexemes(text).next())
    {
        Some(first) if first.kind == Kind::Call => value.start..value.start + first.span.end,
        _ => value,
    }
}

/// Together they cover the text. None lies partly in `fault`.
pub fn pieces(text: &str, fault: Option<&Range<usize>>) -> Vec<Piece> {
    let mut starts = vec![(0, Kind::Plain)];
    for Piece { span, kind } in lexemes(text) {
        starts.push((span.start, kind));
        if kind == Kind::Text {
            for word in WORD.find_iter(&text[span.clone()]) {
                let is_variable = word.as_str().starts_with('$');
                starts.push((
                    span.start + word.start(),
                    if is_variable {
                        Kind::Variable
                    } else {
                        Kind::Word
                    },
                ));
                starts.push((span.start + word.end(), Kind::Text));
            }
        }
        starts.push((span.end, Kind::Plain));
    }
    let edges = fault.into_iter().flat_map(|fault| [fault.start, fault.end]);
    for edge in edges.filter(|&edge| text.is_char_boundary(edge)) {
        let position = starts.partition_point(|&(start, _)| start <= edge);
        starts.insert(position, (edge, starts[position - 1].1));
    }
    let ends = starts
        .iter()
        .skip(1)
        .map(|&(start, _)| start)
        .chain([text.len()]);
    let all = starts.iter().zip(ends).map(|(&(start, kind), end)| Piece {
        span: start..end,
        kind,
    });
    all.filter(|piece| !piece.span.is_empty()).collect()
}
