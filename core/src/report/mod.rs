//! Summaries of listings and results: statistics, groupings, comparisons, and CSV of each.

pub(crate) mod csv;
pub(crate) mod diff;
pub(crate) mod grouping;
pub(crate) mod pairing;
pub(crate) mod statistics;
