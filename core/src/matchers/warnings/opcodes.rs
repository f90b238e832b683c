//! Doubts about opcodes: those that are misspelt, missing, or of the other instruction set.

use super::request::{Choice, Request};
use super::{Doubt, Witness};
use crate::diagnostic::{OptionPath, WarningKind, either, shortened};
use crate::isa::sass::opcodes;
use crate::matchers::spelling::{AMD_PREFIXES, AMD_WORDS, covers, is_sass, may_be_amd};

/// How families of AMD's opcodes start. None is an opcode by itself, as `image_load` is.
const AMD_STEMS: &str = "buffer_atomic buffer_load buffer_store flat_atomic flat_load flat_store \
    global_atomic global_load global_store scratch_load scratch_store ds_load ds_read ds_store \
    ds_write s_buffer_load s_cbranch s_load s_mov v_accvgpr v_add v_cmp v_cvt v_div v_fma v_fmac \
    v_mad v_mfma v_mov v_mul v_pk v_rcp v_smfmac v_sqrt v_sub v_swmmac v_wmma";

const MOST_SUGGESTIONS: usize = 3;
/// Characters of a name that a message quotes.
const QUOTED_CHARACTERS: usize = 40;

/// The instruction set that an alternative is about, compared with the code's.
#[derive(PartialEq, Eq)]
enum Belonging {
    Own,
    Foreign,
    Either,
    Neither,
}

fn belonging(choice: &Choice, request: &Request, is_amd: bool) -> Belonging {
    let (is_for_sass, is_for_amd) = if choice.takes_any_opcode() {
        // Only SASS has modifiers.
        (true, request.modifiers.is_empty())
    } else {
        (choice.any(is_sass), choice.any(may_be_amd))
    };
    match (is_for_sass, is_for_amd) {
        (true, true) => Belonging::Either,
        (false, false) => Belonging::Neither,
        _ if is_for_amd == is_amd => Belonging::Own,
        _ => Belonging::Foreign,
    }
}

pub(super) fn doubts(requests: &[Request], is_amd: bool) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    let (mut has_own, mut first_foreign) = (false, None);
    for request in requests {
        for choice in &request.opcodes {
            match belonging(choice, request, is_amd) {
                Belonging::Own => {
                    has_own = true;
                    doubts.extend(misspelt_for_amd(choice, request));
                }
                Belonging::Foreign => _ = first_foreign.get_or_insert((choice, request)),
                Belonging::Either => {}
                Belonging::Neither => doubts.push(unknown(choice, &request.path, is_amd)),
            }
        }
    }
    // A matcher that names opcodes of both instruction sets is meant for both.
    if !has_own && let Some((choice, request)) = first_foreign {
        doubts.push(foreign(choice, request, is_amd));
    }
    doubts
}

fn foreign(choice: &Choice, request: &Request, is_amd: bool) -> Doubt {
    let name = match request.modifiers.first() {
        Some(modifier) if choice.takes_any_opcode() => format!(".{}", modifier.text),
        _ => quoted(choice),
    };
    let (written_for, code) = if is_amd {
        ("NVIDIA", "AMD")
    } else {
        ("AMD", "NVIDIA")
    };
    let message = format!(
        "{name} is {written_for}'s and the code is {code}'s, so it matches nothing; name {code}'s \
         opcode too, or use a matcher for both, such as LoadMatcher or StoreMatcher"
    );
    Doubt::new(WarningKind::OtherInstructionSet, &request.path, message)
}

fn quoted(choice: &Choice) -> String {
    let first = choice.names.first().map_or("", String::as_str);
    shortened(first, QUOTED_CHARACTERS)
}

fn unknown(choice: &Choice, path: &OptionPath, is_amd: bool) -> Doubt {
    if choice.only() == Some("") {
        let message = "an alternative for the opcode is empty; name one, or remove the spare |";
        return Doubt::new(WarningKind::EmptyAlternative, path, message);
    }
    let name = quoted(choice);
    let meant = if is_amd {
        Vec::from_iter(nearest_for_amd(&name))
    } else {
        nearest_for_sass(&name)
    };
    unknown_meaning(choice, path, &meant)
}

fn unknown_meaning(choice: &Choice, path: &OptionPath, meant: &[String]) -> Doubt {
    let name = quoted(choice);
    let verb = if name.contains('*') { "covers" } else { "is" };
    let advice = match meant {
        [] => "if it is a new one, show it in a must or must_not line".to_owned(),
        _ => format!("did you mean {}?", either(meant)),
    };
    let message = format!("{name} {verb} no known opcode; {advice}");
    let witnesses = choice.names.iter().cloned().map(Witness::Opcode);
    Doubt::new(WarningKind::UnknownOpcode, path, message).unless(witnesses)
}

/// The opcodes that take the fewest edits, if that is at most one for every three characters.
fn nearest_for_sass(name: &str) -> Vec<String> {
    let upper = name.to_ascii_uppercase();
    if opcodes::names().any(|opcode| covers(&upper, opcode)) {
        return vec![upper];
    }
    let letters = upper.replace('*', "");
    let edits = |opcode: &str| strsim::osa_distance(&letters, opcode);
    let fewest = opcodes::names().map(edits).min().unwrap_or_default();
    if fewest > letters.len().div_ceil(3) {
        return Vec::new();
    }
    let mut nearest: Vec<&str> = opcodes::names()
        .filter(|each| edits(each) == fewest)
        .collect();
    // Letters are more often swapped, doubled or dropped than wrong.
    nearest.sort_by_key(|opcode| {
        let unshared = |a: &str, b: &str| a.chars().filter(|&c| !b.contains(c)).count();
        unshared(opcode, &letters) + unshared(&letters, opcode)
    });
    let first_few = nearest.into_iter().take(MOST_SUGGESTIONS);
    first_few.map(str::to_owned).collect()
}

/// The name in lower case, with the prefix that its first word resembles.
fn nearest_for_amd(name: &str) -> Option<String> {
    let lower = name.to_ascii_lowercase();
    let (first_word, rest) = lower.split_once('_')?;
    let edits = |prefix: &&str| strsim::osa_distance(first_word, prefix.trim_end_matches('_'));
    let nearest = AMD_PREFIXES.into_iter().min_by_key(edits)?;
    (edits(&nearest) <= first_word.len() / 3).then(|| format!("{nearest}{rest}"))
}

/// There is no list of AMD's opcodes, but a word that is nearly a common one is surely wrong,
/// and so is a stem alone.
fn misspelt_for_amd(choice: &Choice, request: &Request) -> Option<Doubt> {
    let name = choice.only().filter(|name| may_be_amd(name))?;
    let words: Vec<String> = name.split('_').map(corrected_word).collect();
    let mut meant = words.join("_");
    // `v_add.f64` has a warning about its modifier.
    if request.modifiers.is_empty() && AMD_STEMS.split_whitespace().any(|stem| stem == meant) {
        meant += "_*";
    }
    (meant != name).then(|| unknown_meaning(choice, &request.path, &[meant]))
}

/// `store` for `stroe`, and `dwordx4` for `dwrodx4`.
fn corrected_word(word: &str) -> String {
    const SHORTEST_MISSPELLING: usize = 4;
    let (letters, digits) = word.split_at(word.find(char::is_numeric).unwrap_or(word.len()));
    let is_judged = letters.len() >= SHORTEST_MISSPELLING
        && !word.contains('*')
        && !AMD_WORDS.contains(&letters);
    let is_near = |common: &&str| is_judged && strsim::osa_distance(letters, common) == 1;
    match AMD_WORDS.into_iter().find(is_near) {
        Some(common) => format!("{common}{digits}"),
        None => word.to_owned(),
    }
}
