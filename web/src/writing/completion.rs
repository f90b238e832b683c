//! What may be written at the caret.

use std::collections::BTreeSet;
use std::ops::Range;

use sassmatch::glossary::terms;
use sassmatch::reference::{self, Role, ValueKind};

use super::ENTRIES;
use super::lexemes::Kind;
use super::place::{OpenCall, Place};
use crate::workbench::ReferenceOption;

const MOST_SUGGESTIONS: usize = 100;
const QUOTES: [char; 2] = ['\'', '"'];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub text: String,
    pub about: About,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum About {
    Help(&'static str),
    /// The last part of this mnemonic. It is looked up only when it is shown.
    Mnemonic(String),
}

impl Suggestion {
    fn new(text: impl Into<String>, help: &'static str) -> Self {
        let (text, about) = (text.into(), About::Help(help));
        Self { text, about }
    }

    pub fn help(&self) -> String {
        match &self.about {
            About::Help(help) => (*help).to_owned(),
            About::Mnemonic(mnemonic) => {
                let last = terms(mnemonic).pop().filter(|term| term.text == self.text);
                last.map(|term| term.meaning).unwrap_or_default()
            }
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completions {
    /// What a suggestion replaces.
    pub span: Range<usize>,
    /// Those that begin with what was typed come first.
    pub suggestions: Vec<Suggestion>,
}

/// `mnemonics` are those of the open dump, such as `LDG.E.128`.
pub fn completions(text: &str, caret: usize, mnemonics: &[String]) -> Completions {
    let Some(before) = text.get(..caret) else {
        return Completions::default();
    };
    let Place { call, lexeme } = Place::after(before);
    let last = lexeme.map(|piece| (piece.kind, &before[piece.span]));
    let (typed, offered) = match last {
        Some((Kind::Comment, _)) => ("", Vec::new()),
        Some((Kind::Text, string)) => in_string(string, call.and_then(OpenCall::option), mnemonics),
        // A matcher may be a bare example, such as `LDG.E.128`.
        Some((Kind::Name, word))
            if call.is_none() && word.contains('.') && !word.starts_with('.') =>
        {
            in_example(word, mnemonics)
        }
        Some((Kind::Name | Kind::Number, word)) => (word, in_code(word, call, mnemonics)),
        _ => ("", in_code("", call, mnemonics)),
    };
    let rest_of_word = text[caret..]
        .bytes()
        .take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let end = caret + rest_of_word.count();
    let mut suggestions = fitting(typed, offered);
    for suggestion in &mut suggestions {
        // A name that is being changed has its bracket already.
        if let Some(next) = text[end..]
            .chars()
            .next()
            .filter(|next| matches!(next, '(' | '='))
        {
            suggestion.text = suggestion.text.trim_end_matches(next).to_owned();
        }
    }
    Completions {
        span: caret - typed.len()..end,
        suggestions,
    }
}

/// Nothing, if what was typed is whole already.
fn fitting(typed: &str, offered: Vec<Suggestion>) -> Vec<Suggestion> {
    let wanted = typed.to_ascii_lowercase();
    let (mut exact, mut starting, mut holding) = (Vec::new(), Vec::new(), Vec::new());
    for suggestion in offered {
        match suggestion.text.to_ascii_lowercase().find(&wanted) {
            Some(0) if suggestion.text.len() == typed.len() => exact.push(suggestion),
            Some(0) => starting.push(suggestion),
            Some(_) if typed.len() > 1 => holding.push(suggestion),
            _ => {}
        }
    }
    if starting.is_empty() && exact.iter().any(|only| only.text == typed) {
        return Vec::new();
    }
    exact
        .into_iter()
        .chain(starting)
        .chain(holding)
        .take(MOST_SUGGESTIONS)
        .collect()
}

fn in_code(typed: &str, call: Option<OpenCall<'_>>, mnemonics: &[String]) -> Vec<Suggestion> {
    if typed.starts_with('.') {
        return calls(Role::Method);
    }
    let Some(call) = call else {
        return [calls(Role::Matcher), opcodes(mnemonics)].concat();
    };
    let options = call
        .entry
        .filter(|_| call.keyword.is_none())
        .into_iter()
        .flat_map(|entry| &entry.options);
    let named = options.filter(|option| !option.name.starts_with('*'));
    let keywords = named.map(|option| Suggestion::new(format!("{}=", option.name), option.help));
    // Few options but those that take a matcher are given without their name.
    let is_open =
        |option: &&ReferenceOption| call.keyword.is_some() || option.takes == ValueKind::Matcher;
    let values = call.option().filter(is_open).map(values_of);
    keywords.chain(values.unwrap_or_default()).collect()
}

fn values_of(option: &ReferenceOption) -> Vec<Suggestion> {
    let listed = option
        .values
        .iter()
        .map(|value| Suggestion::new(value, option.help));
    let others = match innermost(&option.takes) {
        ValueKind::Matcher => calls(Role::Matcher),
        ValueKind::Operand | ValueKind::IndexedOperand => calls(Role::Operand),
        ValueKind::Fragment if !option.usual_texts.is_empty() => {
            let quoted = option.usual_texts.iter().map(|word| format!("'{word}'"));
            quoted
                .map(|text| Suggestion::new(text, option.help))
                .collect()
        }
        ValueKind::Fragment => {
            let names = reference::fragments().into_iter();
            names
                .map(|name| Suggestion::new(name, "A piece of regex."))
                .collect()
        }
        _ => Vec::new(),
    };
    listed.chain(others).collect()
}

fn innermost(kind: &ValueKind) -> &ValueKind {
    match kind {
        ValueKind::List(item) | ValueKind::OrFlag(item) => innermost(item),
        _ => kind,
    }
}

fn calls(role: Role) -> Vec<Suggestion> {
    let entries = ENTRIES.iter().filter(|entry| entry.role == role);
    entries
        .map(|entry| Suggestion::new(format!("{}(", entry.name), entry.help))
        .collect()
}

/// `string` runs from its opening quote to the caret. Returns the part that is being typed too.
fn in_string<'a>(
    string: &'a str,
    option: Option<&ReferenceOption>,
    mnemonics: &[String],
) -> (&'a str, Vec<Suggestion>) {
    let body = string.split_once(QUOTES).map_or("", |(_, body)| body);
    let Some(option) = option.filter(|_| !body.contains(QUOTES)) else {
        return ("", Vec::new());
    };
    let alternative = body.rsplit('|').next().unwrap_or_default();
    match &*option.name {
        _ if option.takes == ValueKind::Example => in_example(body, mnemonics),
        "opcode" => (alternative, opcodes(mnemonics)),
        "modifier" | "modifiers" => (alternative, modifiers("*", mnemonics)),
        _ => {
            let words = option.usual_texts.iter().filter(|word| !word.is_empty());
            (
                body,
                words
                    .map(|&word| Suggestion::new(word, option.help))
                    .collect(),
            )
        }
    }
}

/// An example is completed as far as its last modifier.
fn in_example<'a>(example: &'a str, mnemonics: &[String]) -> (&'a str, Vec<Suggestion>) {
    let unguarded = match example.split_once(' ') {
        Some((guard, rest)) if guard.starts_with('@') => rest,
        _ => example,
    };
    let mnemonic = unguarded
        .rsplit('|')
        .next()
        .unwrap_or_default()
        .trim_start();
    match (mnemonic.split_once('.'), mnemonic.rsplit_once('.')) {
        _ if mnemonic.contains(' ') => ("", Vec::new()),
        (Some((opcode, _)), Some((earlier, typed))) => {
            let mut offered = modifiers(opcode, mnemonics);
            offered.retain(|each| earlier.split('.').all(|written| written != each.text));
            (typed, offered)
        }
        _ => (mnemonic, opcodes(mnemonics)),
    }
}

fn opcodes(mnemonics: &[String]) -> Vec<Suggestion> {
    let names: BTreeSet<&str> = mnemonics
        .iter()
        .filter_map(|each| each.split('.').next())
        .collect();
    let suggest = |name: &str| Suggestion {
        text: name.to_owned(),
        about: About::Mnemonic(name.to_owned()),
    };
    names.into_iter().map(suggest).collect()
}

/// Those that the dump has on this opcode, which may end in `*`.
fn modifiers(opcode: &str, mnemonics: &[String]) -> Vec<Suggestion> {
    let wanted = opcode.to_ascii_uppercase();
    let is_wanted = |own: &str| {
        wanted
            .strip_suffix('*')
            .map_or(own == wanted, |start| own.starts_with(start))
    };
    let mut seen = BTreeSet::new();
    let mut found = Vec::new();
    for (own, rest) in mnemonics.iter().filter_map(|each| each.split_once('.')) {
        for modifier in rest.split('.') {
            if is_wanted(own) && seen.insert(modifier) {
                found.push(Suggestion {
                    text: modifier.to_owned(),
                    about: About::Mnemonic(format!("{own}.{modifier}")),
                });
            }
        }
    }
    found
}
