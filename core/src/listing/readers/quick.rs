//! The lines that make up nearly all of a large dump, read without a search for their ends:
//! an instruction with its first word, then its second word, aligned beneath the first.
//! Whatever differs in the least is left to the general readers.

use crate::isa::sass::syntax;
use crate::listing::builder::Builder;

/// `/* 0x00000a00ff017b82 */` and the line's end.
const WORD_BYTES: usize = 25;
/// No instruction line that cuobjdump prints is anywhere near this long.
const LOOK_AHEAD: usize = 512;

/// Reads such pairs of lines from the start of the text, and returns how many bytes they took.
pub(super) fn read_instructions(text: &str, out: &mut Builder) -> usize {
    let mut start = 0;
    while let Some(length) = read_pair(text, start, out) {
        start += length;
    }
    start
}

#[inline]
fn read_pair(text: &str, from: usize, out: &mut Builder) -> Option<usize> {
    let bytes = &text.as_bytes()[from..];
    let bytes = &bytes[..bytes.len().min(2 * LOOK_AHEAD)];
    let comment = after_spaces(bytes, 0);
    let (offset, digits) = hexadecimal(bytes.get(comment..)?.strip_prefix(b"/*")?);
    if digits == 0 || digits > 7 || !bytes[comment + 2 + digits..].starts_with(b"*/") {
        return None;
    }
    let start = after_spaces(bytes, comment + digits + 4);
    let stop = start + memchr::memchr3(b';', b'&', b'?', &bytes[start..])?;
    let end = start + bytes[start..stop].trim_ascii_end().len();
    let semicolon = if bytes[stop] == b';' { stop } else { stop + memchr::memchr2(b';', b'\n', &bytes[stop..])? };
    let column = after_spaces(bytes, semicolon + 1);
    let first_word = bytes.get(column..column + WORD_BYTES).filter(|_| bytes[semicolon] == b';')?;
    let second_column = after_spaces(bytes, column + WORD_BYTES);
    let second_word = bytes.get(second_column..second_column + WORD_BYTES)?;
    // Only the second word's first six digits hold control bits.
    let (high_bits, 6) = hexadecimal(&second_word[5..11]) else { return None };
    if !is_word(first_word) || !is_word(second_word) || bytes[end..stop].contains(&b'\n') || out.kernel.base != 0 {
        return None;
    }
    out.line += 1;
    if !out.add(&text[from + start..from + end], Some(offset), is_clean) {
        out.line -= 1;
        return None;
    }
    out.line += 1;
    out.add_lone_word(u64::from(high_bits) << 40);
    Some(second_column + WORD_BYTES)
}

/// Whether the general reader would have kept the text just as it is.
fn is_clean(text: &str) -> bool {
    !text.bytes().any(|byte| matches!(byte, b'/' | b'*' | b'#' | b'{'))
        && !text.contains("  ")
        && syntax::is_well_formed(text)
}

#[inline]
fn is_word(bytes: &[u8]) -> bool {
    bytes.starts_with(b"/* 0x") && bytes.ends_with(b" */\n")
}

/// Eight bytes at a time, since most of a dump is spaces.
#[inline]
fn after_spaces(bytes: &[u8], mut at: usize) -> usize {
    while let Some(eight) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
        let differing = u64::from_le_bytes(*eight) ^ u64::from_le_bytes([b' '; 8]);
        if differing != 0 {
            return at + differing.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    at.min(bytes.len())
}

/// The value of up to eight leading digits, and how many there are.
#[inline]
fn hexadecimal(bytes: &[u8]) -> (u32, usize) {
    let digits = bytes.iter().take(8).map_while(|&byte| Some(DIGITS[usize::from(byte)]).filter(|&digit| digit < 16));
    digits.fold((0, 0), |(value, count), digit| (value << 4 | u32::from(digit), count + 1))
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
