//! Finds the kernels among an object's symbols.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::elf::{Elf, Symbol};
use super::{Header, ObjectKernel, damaged, metadata};
use crate::diagnostic::{Error, ErrorKind, Result, shortened};

// Kinds of symbol.
const DATA: u8 = 1;
pub(super) const FUNCTION: u8 = 2;
pub(super) const VERSION_2_KERNEL: u8 = 10;

/// How much of a kernel's name an error shows.
const NAME_CHARACTERS: usize = 60;

/// A kernel, and the bytes of the file that it takes.
struct Placed<'a> {
    place: Range<usize>,
    kernel: ObjectKernel<'a>,
}

pub(super) fn find<'a>(elf: &Elf<'a>, version: u8) -> Result<Vec<ObjectKernel<'a>>> {
    let mut symbols = elf.symbols()?;
    symbols.retain(|symbol| matches!(symbol.kind, DATA | FUNCTION | VERSION_2_KERNEL));
    symbols.sort_by_key(|symbol| (start(symbol), symbol.name));
    symbols.dedup_by_key(|symbol| (start(symbol), symbol.name));
    let kernels = if version == 2 {
        after_headers(elf, &symbols)?
    } else {
        with_descriptors(elf, &symbols)?
    };
    if kernels.is_empty() {
        return Err(Error::new(ErrorKind::NotAListing(
            "this AMD code object holds no kernel".into(),
        )));
    }
    refuse_overlaps(&kernels)?;
    let mut kernels: Vec<_> = kernels.into_iter().map(|placed| placed.kernel).collect();
    kernels.sort_by_key(|kernel| kernel.address);
    Ok(kernels)
}

/// The functions that are no kernel, and that the compiler did not inline.
pub(super) fn count_other_functions(elf: &Elf<'_>, kernels: &[ObjectKernel<'_>]) -> Result<usize> {
    let mut symbols = elf.symbols()?;
    symbols.retain(|symbol| symbol.kind == FUNCTION);
    let mut names: BTreeSet<&[u8]> = symbols.iter().map(|symbol| symbol.name).collect();
    for kernel in kernels {
        names.remove(kernel.name.as_bytes());
    }
    Ok(names.len())
}

/// Shared bytes would be decoded once for each kernel, so a small file could ask for any amount of work.
fn refuse_overlaps(in_file_order: &[Placed<'_>]) -> Result<()> {
    for [first, second] in in_file_order.array_windows() {
        if first.place.end > second.place.start {
            let other = shortened(second.kernel.name, NAME_CHARACTERS);
            return Err(fault(
                first.kernel.name.as_bytes(),
                &format!("overlaps \"{other}\""),
            ));
        }
    }
    Ok(())
}

/// In version 2, a kernel's symbol covers its header and then its code.
fn after_headers<'a>(elf: &Elf<'a>, symbols: &[Symbol<'a>]) -> Result<Vec<Placed<'a>>> {
    let mut kernels = Vec::new();
    for symbol in symbols
        .iter()
        .filter(|symbol| symbol.kind == VERSION_2_KERNEL)
    {
        let place = extent(symbol, symbols)?;
        let bytes = &elf.bytes[place.clone()];
        let header_bytes = bytes
            .first_chunk()
            .ok_or_else(|| fault(symbol.name, "is too short for its header"))?;
        let header = Header::from_version_2(header_bytes);
        let entry = usize::try_from(header.entry_offset())
            .ok()
            .filter(|entry| (header_bytes.len()..=bytes.len()).contains(entry))
            .ok_or_else(|| fault(symbol.name, "has its entry point outside its code"))?;
        let address = symbol.address + entry as u64;
        let kernel = ObjectKernel {
            name: name(symbol)?,
            address,
            code: &bytes[entry..],
            header,
        };
        kernels.push(Placed { place, kernel });
    }
    Ok(kernels)
}

/// From version 3, a kernel is a function with a descriptor called `NAME.kd`. They are paired by name,
/// because the descriptor's offset to the code is blank until the object is linked.
fn with_descriptors<'a>(elf: &Elf<'a>, symbols: &[Symbol<'a>]) -> Result<Vec<Placed<'a>>> {
    let metadata = metadata::read(elf)?;
    let of_kind = |kind| symbols.iter().filter(move |symbol| symbol.kind == kind);
    let by_name: HashMap<_, _> = of_kind(DATA)
        .filter_map(|symbol| Some((symbol.name.strip_suffix(b".kd")?, symbol)))
        .collect();
    let mut unpaired: BTreeSet<_> = by_name.keys().copied().collect();
    let mut kernels = Vec::new();
    for symbol in of_kind(FUNCTION) {
        let Some(descriptor) = by_name.get(symbol.name) else {
            continue;
        };
        unpaired.remove(symbol.name);
        let bytes = descriptor
            .room
            .clone()
            .and_then(|room| elf.bytes[room].first_chunk());
        let bytes =
            bytes.ok_or_else(|| fault(symbol.name, "has its descriptor outside its section"))?;
        let header = Header::from_descriptor(bytes, metadata.get(descriptor.name));
        let place = extent(symbol, symbols)?;
        let code = &elf.bytes[place.clone()];
        let kernel = ObjectKernel {
            name: name(symbol)?,
            address: symbol.address,
            code,
            header,
        };
        kernels.push(Placed { place, kernel });
    }
    match unpaired.first() {
        Some(name) => Err(fault(name, "has a descriptor, but no symbol for its code")),
        None => Ok(kernels),
    }
}

/// Where the symbol lies in the file.
fn start(symbol: &Symbol) -> Option<usize> {
    symbol.room.as_ref().map(|room| room.start)
}

/// The bytes of the file that a symbol covers. Assembly written by hand often gives no size, and
/// such a kernel runs to the next symbol.
fn extent(symbol: &Symbol, sorted: &[Symbol]) -> Result<Range<usize>> {
    let outside = || fault(symbol.name, "lies outside its section or the file");
    let room = symbol.room.clone().ok_or_else(outside)?;
    if symbol.size == 0 {
        let next = sorted.partition_point(|other| start(other) <= start(symbol));
        let next_start = sorted.get(next).and_then(start).unwrap_or(room.end);
        return Ok(room.start..next_start.min(room.end));
    }
    let size = usize::try_from(symbol.size)
        .ok()
        .filter(|size| *size <= room.len())
        .ok_or_else(outside)?;
    Ok(room.start..room.start + size)
}

fn name<'a>(symbol: &Symbol<'a>) -> Result<&'a str> {
    str::from_utf8(symbol.name).map_err(|_| fault(symbol.name, "has a name that is not UTF-8"))
}

fn fault(kernel: &[u8], what: &str) -> Error {
    damaged(format!(
        "kernel \"{}\" {what}",
        shortened(&String::from_utf8_lossy(kernel), NAME_CHARACTERS)
    ))
}
