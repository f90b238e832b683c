//! What helps someone to write a matcher's text: colours, completions, and help on a word.
//!
//! The text is usually half written, so nothing here needs it to parse. No browser is needed to test it.

mod completion;
mod help;
mod lexemes;
mod place;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub use completion::{Completions, Suggestion, completions};
pub use help::{Help, help_at};
pub use lexemes::{Kind, head_of, pieces};

use crate::workbench::{ReferenceEntry, reference};

/// Every matcher, method and operand matcher.
pub static ENTRIES: LazyLock<Vec<ReferenceEntry>> = LazyLock::new(|| {
    let families = reference::families().into_iter();
    families.flat_map(|family| family.entries).collect()
});

/// A method may be named with its dot or without.
fn entry_named(name: &str) -> Option<&'static ReferenceEntry> {
    let name = name.trim_start_matches('.');
    let is_named = |entry: &&ReferenceEntry| {
        entry.name.trim_start_matches('.') == name || entry.aliases.contains(&name)
    };
    ENTRIES.iter().find(is_named)
}
