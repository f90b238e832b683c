//! Instructions with nothing before them, among comments, gaps and prose.

use super::statement;
use crate::isa::sass::syntax;
use crate::listing::builder::Builder;

pub(super) fn read(line: &str, out: &mut Builder) -> bool {
    if !line.starts_with(|first: char| first.is_ascii_uppercase() || first == '@' || first == '{') {
        return false;
    }
    if statement::try_read(line, None, out, syntax::stands_alone) {
        return true;
    }
    let is_damaged = syntax::resembles_instruction(&statement::cleaned(line));
    if is_damaged {
        out.add_unreadable(line);
    }
    is_damaged
}
