//! Picks kernels by name.

use std::fmt;
use std::str::FromStr;

use regex::bytes::{Regex, RegexBuilder};

use super::Kernel;
use crate::diagnostic::Error;

/// A regex that is sought in a kernel's name, mangled and not.
#[derive(Clone, Debug)]
pub(crate) struct NameSelector(Regex);

impl NameSelector {
    pub fn selects(&self, kernel: Kernel<'_>) -> bool {
        self.0.is_match(kernel.name().unwrap_or_default().as_bytes()) || self.0.is_match(kernel.title().as_bytes())
    }
}

impl FromStr for NameSelector {
    type Err = Error;

    fn from_str(source: &str) -> Result<Self, Error> {
        let cause = |error: regex::Error| {
            error.to_string().lines().last().unwrap_or_default().trim_start_matches("error: ").to_owned()
        };
        RegexBuilder::new(source)
            .unicode(false)
            .build()
            .map(Self)
            .map_err(|error| Error::new(format!("broken regex: {}", cause(error))))
    }
}

impl fmt::Display for NameSelector {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
