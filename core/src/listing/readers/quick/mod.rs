//! The lines that make up nearly all of a large dump, read without a search for their ends:
//! an instruction with its first word, then its second word, aligned beneath the first.
//! Whatever differs in the least is left to the general readers.
//!
//! Plain loops, slice patterns and `inline(always)` keep this fast in the site's build, which is optimised for size.

mod ordinary;

use self::ordinary::is_ordinary;
use crate::isa::sass::syntax;
use crate::listing::builder::Builder;
use crate::listing::texts::{Hashed, Texts};

/// `/* 0x00000a00ff017b82 */` and the line's end.
const WORD_BYTES: usize = 25;
/// No instruction line that cuobjdump prints is anywhere near this long.
const LOOK_AHEAD: usize = 512;
/// Pairs whose texts are looked up together.
const BATCH: usize = 32;

#[derive(Clone, Copy)]
struct Pair<'a> {
    text: Hashed<'a>,
    offset: u32,
    /// Of the second word.
    high_bits: u32,
    end: usize,
}

/// Reads such pairs of lines from the start of the text, and returns how many bytes they took.
pub(super) fn read_instructions(text: &str, out: &mut Builder) -> usize {
    let mut taken = 0;
    while let Some(first) = pair_at(text, taken, &out.listing.texts).filter(|_| out.kernel.base == 0) {
        let (mut batch, mut length) = ([first; BATCH], 1);
        // The first goes alone, so that little is wasted on a dump whose every line is declined.
        while taken > 0
            && length < BATCH
            && let Some(pair) = pair_at(text, batch[length - 1].end, &out.listing.texts)
        {
            batch[length] = pair;
            length += 1;
        }
        out.listing.texts.prefetch(batch[..length].iter().map(|pair| pair.text));
        for pair in &batch[..length] {
            out.line += 1;
            if !out.add_hashed(pair.text, Some(pair.offset), |text| is_ordinary(text) || is_clean(text)) {
                out.line -= 1;
                return taken;
            }
            out.line += 1;
            out.add_lone_word(u64::from(pair.high_bits) << 40);
            taken = pair.end;
        }
    }
    taken
}

#[inline(always)]
fn pair_at<'a>(text: &'a str, from: usize, texts: &Texts) -> Option<Pair<'a>> {
    let bytes = &text.as_bytes()[from..];
    let bytes = &bytes[..bytes.len().min(2 * LOOK_AHEAD)];
    let comment = after_spaces(bytes, 0);
    let [b'/', b'*', rest @ ..] = &bytes[comment..] else { return None };
    let (offset, digits @ 1..=7) = hexadecimal(rest, 8) else { return None };
    let [b'*', b'/', ..] = &rest[digits..] else { return None };
    let start = after_spaces(bytes, comment + digits + 4);
    let stop = start + memchr::memchr3(b';', b'&', b'?', &bytes[start..])?;
    let mut end = stop;
    while end > start && bytes[end - 1] != b'\n' && bytes[end - 1].is_ascii_whitespace() {
        end -= 1;
    }
    let semicolon = if bytes[stop] == b';' { stop } else { stop + memchr::memchr2(b';', b'\n', &bytes[stop..])? };
    let column = after_spaces(bytes, semicolon + 1);
    if bytes[semicolon] != b';' || bytes[end - 1] == b'\n' || !is_word(bytes, column) {
        return None;
    }
    let second_column = after_spaces(bytes, column + WORD_BYTES);
    if !is_word(bytes, second_column) {
        return None;
    }
    // Only the second word's first six digits hold control bits.
    let (high_bits, 6) = hexadecimal(&bytes[second_column + 5..], 6) else { return None };
    let text = texts.hashed(&text[from + start..from + end]);
    Some(Pair { text, offset, high_bits, end: from + second_column + WORD_BYTES })
}

/// Whether the general reader would have kept the text just as it is.
fn is_clean(text: &str) -> bool {
    !text.bytes().any(|byte| matches!(byte, b'/' | b'*' | b'#' | b'{'))
        && !text.contains("  ")
        && syntax::is_well_formed(text)
}

#[inline(always)]
fn is_word(bytes: &[u8], at: usize) -> bool {
    at + WORD_BYTES <= bytes.len()
        && matches!(bytes[at..at + WORD_BYTES], [b'/', b'*', b' ', b'0', b'x', .., b' ', b'*', b'/', b'\n'])
}

/// Eight bytes at a time, since most of a dump is spaces.
#[inline(always)]
fn after_spaces(bytes: &[u8], at: usize) -> usize {
    let mut rest = &bytes[at..];
    while let Some((eight, after)) = rest.split_first_chunk() {
        let differing = u64::from_le_bytes(*eight) ^ u64::from_le_bytes([b' '; 8]);
        if differing != 0 {
            return bytes.len() - rest.len() + differing.trailing_zeros() as usize / 8;
        }
        rest = after;
    }
    bytes.len() - rest.len()
}

/// The value of the leading digits, up to `most` of them, and how many there are.
#[inline(always)]
fn hexadecimal(bytes: &[u8], most: usize) -> (u32, usize) {
    let (mut value, mut count) = (0, 0);
    while count < most && count < bytes.len() && DIGITS[bytes[count] as usize] < 16 {
        value = value << 4 | u32::from(DIGITS[bytes[count] as usize]);
        count += 1;
    }
    (value, count)
}

/// A table, because whether a digit is a letter is a branch that no processor predicts.
static DIGITS: [u8; 256] = {
    let (mut table, mut digit) = ([u8::MAX; 256], 0);
    while digit < 16 {
        table[b"0123456789abcdef"[digit] as usize] = digit as u8;
        digit += 1;
    }
    table
};
