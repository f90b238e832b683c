//! A fast path for the pairs of lines that make up nearly all of a large dump:
//!
//! ```text
//!     /*0000*/  LDC R1, c[0x0][0x28] ;  /* 0x00000a00ff017b82 */
//!                                       /* 0x000ff00000000800 */
//! ```
//!
//! Whatever differs in the least is left to the general readers, which would give the same result
//! for these lines too.
//!
//! This folder is tuned by hand because it pays: with the general readers alone, a dump of cuBLAS
//! takes about ten times as long.

mod bytes;
mod ordinary;

use self::bytes::{after_spaces, are_digits, digit, text_stop};
use self::ordinary::is_ordinary;
use crate::isa::sass::syntax;
use crate::listing::builder::Builder;
use crate::listing::texts::{Hashed, PREFETCHED_TEXTS, Texts};

/// What stands before and after the 16 digits of an encoding word.
const WORD_OPENING: &[u8; 5] = b"/* 0x";
const WORD_CLOSING: &[u8; 4] = b" */\n";
const WORD_BYTES: usize = WORD_OPENING.len() + 16 + WORD_CLOSING.len();
/// The bytes in which a pair is sought, about twice what cuobjdump prints. A fixed length spares
/// most checks of bounds.
pub(super) const LOOK_AHEAD: usize = 512;

/// An instruction's line and the line of its second word.
struct Pair<'a> {
    text: Hashed<'a>,
    offset: u32,
    /// Only the bits that hold the control code are filled in.
    second_word: u64,
    bytes: usize,
}

/// Reads such pairs of lines from the start of the text, and returns how many bytes they took.
pub(super) fn read_instructions(text: &str, out: &mut Builder) -> usize {
    // Addresses that count from a base are left to the general readers.
    if out.kernel.base != 0 {
        return 0;
    }
    let accepts = |text: &str| is_ordinary(text) || is_clean(text);
    let mut batch = Vec::new();
    let mut taken = 0;
    loop {
        fill(&mut batch, &text[taken..], &out.listing.texts);
        for pair in &batch {
            out.line += 1;
            if !out.add_hashed(pair.text, Some(pair.offset), accepts) {
                // The general readers will count this line again.
                out.line -= 1;
                return taken;
            }
            out.line += 1;
            out.add_lone_word(pair.second_word);
            taken += pair.bytes;
        }
        if batch.len() < PREFETCHED_TEXTS {
            return taken;
        }
    }
}

/// Takes several pairs before any is added, so that their texts are fetched from memory together.
#[inline(always)]
fn fill<'a>(batch: &mut Vec<Pair<'a>>, mut text: &'a str, texts: &Texts) {
    batch.clear();
    while batch.len() < PREFETCHED_TEXTS
        && let Some(pair) = leading_pair(text, texts)
    {
        text = &text[pair.bytes..];
        batch.push(pair);
    }
    texts.prefetch_sought(batch.iter().map(|pair| pair.text));
}

#[inline(always)]
fn leading_pair<'a>(text: &'a str, texts: &Texts) -> Option<Pair<'a>> {
    let bytes: &[u8; LOOK_AHEAD] = text.as_bytes().first_chunk()?;
    let (offset, after_offset) = offset_at(bytes, after_spaces(bytes, 0)?)?;
    let start = after_spaces(bytes, after_offset)?;
    let stop = text_stop(bytes, start)?;
    let mut end = stop;
    while end > start && bytes[end - 1] == b' ' {
        end -= 1;
    }
    let semicolon = match bytes[stop] {
        b';' => stop,
        // Scheduling notes have a space before them, so this is none.
        _ if end == stop => return None,
        _ => stop + memchr::memchr2(b';', b'\n', &bytes[stop..])?,
    };
    if bytes[semicolon] != b';' {
        return None;
    }
    let first_word = after_spaces(bytes, semicolon + 1)?;
    word_digits_at(bytes, first_word)?;
    let second_word = after_spaces(bytes, first_word + WORD_BYTES)?;
    let digits = word_digits_at(bytes, second_word)?;
    Some(Pair {
        text: texts.hashed(&text[start..end]),
        offset,
        second_word: control_bits(digits),
        bytes: second_word + WORD_BYTES,
    })
}

/// The value of a comment of four to seven digits, such as `/*01f0*/`, and where it ends.
#[inline(always)]
fn offset_at(bytes: &[u8], at: usize) -> Option<(u32, usize)> {
    const SHORTEST: usize = "/*0000*/".len();
    const LONGEST: usize = "/*0000000*/".len();
    let comment: &[u8; LONGEST] = bytes.get(at..)?.first_chunk()?;
    let &[b'/', b'*', a, b, c, d, ref rest @ ..] = comment else {
        return None;
    };
    let mut offset = digit(a) << 12 | digit(b) << 8 | digit(c) << 4 | digit(d);
    let mut extra = 0;
    while extra < LONGEST - SHORTEST && rest[extra] != b'*' {
        offset = offset << 4 | digit(rest[extra]);
        extra += 1;
    }
    let is_closed = rest[extra] == b'*' && rest[extra + 1] == b'/';
    // A byte that is no digit has made the offset negative.
    (is_closed && offset >= 0).then_some((offset as u32, at + SHORTEST + extra))
}

/// The digits of an encoding word that ends its line.
#[inline(always)]
fn word_digits_at(bytes: &[u8], at: usize) -> Option<&[u8; 16]> {
    let word: &[u8; WORD_BYTES] = bytes.get(at..)?.first_chunk()?;
    let (opening, rest) = word.split_first_chunk()?;
    let (digits, closing) = rest.split_first_chunk()?;
    let is_framed = opening == WORD_OPENING && closing.first_chunk() == Some(WORD_CLOSING);
    (is_framed && are_digits(*digits)).then_some(digits)
}

/// The word's highest 24 bits, which hold the control code, with zeros below them.
#[inline(always)]
fn control_bits(&[a, b, c, d, e, f, ..]: &[u8; 16]) -> u64 {
    let highest =
        digit(a) << 20 | digit(b) << 16 | digit(c) << 12 | digit(d) << 8 | digit(e) << 4 | digit(f);
    (highest as u64) << (64 - 24)
}

/// Whether the general reader would have kept the text just as it is.
fn is_clean(text: &str) -> bool {
    let may_have_comment = text
        .bytes()
        .any(|byte| matches!(byte, b'/' | b'*' | b'#' | b'{'));
    !may_have_comment && !text.contains("  ") && syntax::is_well_formed(text)
}
