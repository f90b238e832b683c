//! Links: `#v1.` and then JSON, compressed with zlib and written in URL-safe base64.

use std::io::{Read, Write};
use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};

use super::{Document, Query};
use crate::diagnostic::{Error, Result, counted, grouped, limits};
use crate::listing::{Listing, RowId, writer};
use crate::target::Flavor;

const VERSION: u32 = 1;
/// More instructions than this fit in no link, so they are not tried.
const MOST_INSTRUCTIONS: usize = 20_000;

/// The stored shape, kept apart from `Document` so that changing one does not change the other.
#[derive(Serialize, Deserialize)]
struct Version1 {
    matcher: String,
    flavor: Flavor,
    arch: Option<String>,
    cuda: String,
    name: String,
    listing: String,
    selected: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SharedLink {
    pub url: String,
    /// Which lines it carries: "the whole listing", "the selected kernel", ...
    pub holds: String,
}

fn encode(document: Document) -> String {
    let Document { query: Query { matcher, flavor, arch, cuda }, dump_name: name, listing, selected } = document;
    let json = serde_json::to_vec(&Version1 { matcher, flavor, arch, cuda, name, listing, selected });
    let mut compressor = ZlibEncoder::new(Vec::new(), Compression::best());
    let compressed =
        compressor.write_all(&json.expect("strings and numbers are JSON")).and_then(|()| compressor.finish());
    format!("v{VERSION}.{}", URL_SAFE_NO_PAD.encode(compressed.expect("memory takes every write")))
}

/// Reads the part of a link after `#`.
pub fn decode(fragment: &str) -> Result<Document> {
    let damaged = |cause: String| Error::new(format!("the link is damaged: {cause}"));
    let versioned = fragment.strip_prefix('v').and_then(|rest| rest.split_once('.'));
    let (version, payload) = match versioned.map(|(version, payload)| (version.parse::<u32>(), payload)) {
        Some((Ok(version @ 1..), payload)) => (version, payload),
        _ => return Err(damaged("its part after # does not start with a version such as v1.".to_owned())),
    };
    if version > VERSION {
        return Err(Error::new(format!(
            "the link has format version {version}, and this release reads up to {VERSION}"
        )));
    }
    let compressed = URL_SAFE_NO_PAD.decode(payload).map_err(|error| match error {
        base64::DecodeError::InvalidByte(at, _) => {
            damaged(format!("character {} after # is not one that links use", at + 4))
        }
        _ => damaged(format!("it ends too soon, {} after #", counted(fragment.len(), "character"))),
    })?;
    let mut json = Vec::new();
    let read = ZlibDecoder::new(&compressed[..]).take(limits::LINK_BYTES as u64 + 1).read_to_end(&mut json);
    if json.len() > limits::LINK_BYTES {
        return Err(Error::new(format!(
            "the link expands to more than {} MiB, which is the limit",
            limits::LINK_BYTES >> 20
        )));
    }
    read.map_err(|_| {
        damaged(format!("it was cut short or changed within its {} after #", counted(fragment.len(), "character")))
    })?;
    let Version1 { matcher, flavor, arch, cuda, name, listing, selected } =
        serde_json::from_slice(&json).map_err(|error| damaged(format!("its content is not a document ({error})")))?;
    Ok(Document { query: Query { matcher, flavor, arch, cuda }, dump_name: name, listing, selected })
}

/// A link that carries as much of a listing as fits.
pub(crate) struct Sharing<'a> {
    pub query: &'a Query,
    pub dump_name: &'a str,
    pub listing: &'a Listing,
    pub selected: Option<RowId>,
    pub base_url: &'a str,
}

impl Sharing<'_> {
    pub fn link(&self) -> Result<SharedLink> {
        let centre = self.selected.unwrap_or(0);
        let kernel = self.listing.instruction(centre).map_or(0..0, |line| line.kernel.data().rows.clone());
        let which = if self.selected.is_some() { "the selected kernel" } else { "the first kernel" };
        for (rows, holds) in
            [(0..self.listing.instruction_count() as RowId, "the whole listing"), (kernel.clone(), which)]
        {
            if let Some(url) = self.url(rows) {
                return Ok(SharedLink { url, holds: holds.to_owned() });
            }
        }
        let mut lines = kernel.len().min(2000) as RowId;
        while lines > 0 {
            let start = centre.saturating_sub(lines / 2).clamp(kernel.start, kernel.end - lines);
            if let Some(url) = self.url(start..start + lines) {
                let which =
                    if self.selected.is_some() { "around the selection" } else { "at the start of the first kernel" };
                return Ok(SharedLink { url, holds: format!("the {} {which}", counted(lines as usize, "line")) });
            }
            lines = lines * 4 / 5;
        }
        Err(Error::new(format!(
            "the matcher is too long for a link of {} characters",
            grouped(limits::LINK_CHARACTERS)
        )))
    }

    fn url(&self, rows: Range<RowId>) -> Option<String> {
        let listing = (rows.len() <= MOST_INSTRUCTIONS).then(|| writer::write(self.listing, rows.clone()))?;
        let is_readable = listing.len() + self.query.matcher.len() < limits::LINK_BYTES / 2;
        let selected = self.selected.filter(|row| rows.contains(row)).map(|row| row - rows.start);
        let document = Document { query: self.query.clone(), dump_name: self.dump_name.to_owned(), listing, selected };
        let url = format!("{}#{}", self.base_url.split('#').next().unwrap_or_default(), encode(document));
        (is_readable && url.len() < limits::LINK_CHARACTERS).then_some(url)
    }
}
