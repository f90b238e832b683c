//! Reads a large cuobjdump file on several threads, each from an architecture's heading onward.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use memchr::memmem;

use super::Listing;
use crate::diagnostic::limits;

/// Below this, threads cost more than they save.
const LEAST_PART_BYTES: u64 = 16 << 20;
const MOST_THREADS: u64 = 8;
/// Each of these starts afresh: nothing before it bears on what follows.
const SECTION: &[u8] = b"\nFatbin elf code:\n";

/// `None` if the file is better read in one piece. That includes any fault, whose line is only known that way.
pub(crate) fn read_in_parts(path: &Path) -> Option<Listing> {
    let size = std::fs::metadata(path).ok().filter(|about| about.is_file() && about.len() <= limits::DUMP_BYTES)?.len();
    let threads =
        (std::thread::available_parallelism().ok()?.get() as u64).min(MOST_THREADS).min(size / LEAST_PART_BYTES);
    read_parts(path, size, threads)
}

fn read_parts(path: &Path, size: u64, threads: u64) -> Option<Listing> {
    let mut starts: Vec<u64> =
        (1..threads).filter_map(|part| section_after(path, size / threads * part, size / threads)).collect();
    starts.first()?;
    starts.insert(0, 0);
    starts.push(size);
    let parts = std::thread::scope(|scope| {
        let workers: Vec<_> = starts
            .windows(2)
            .map(|ends| scope.spawn(|| Listing::read(open(path, ends[0], ends[1] - ends[0])?).ok()))
            .collect();
        workers.into_iter().map(|worker| worker.join().ok()?).collect::<Option<Vec<Listing>>>()
    })?;
    let is_within_limits = parts.iter().map(|part| part.rows.len()).sum::<usize>() <= limits::INSTRUCTIONS
        && parts.iter().map(|part| part.texts.bytes()).sum::<usize>() <= limits::KEPT_BYTES;
    parts.into_iter().filter(|_| is_within_limits).reduce(Listing::followed_by)
}

fn open(path: &Path, start: u64, length: u64) -> Option<impl Read + use<>> {
    let mut file = File::open(path).ok()?;
    file.seek(SeekFrom::Start(start)).ok()?;
    Some(file.take(length))
}

fn section_after(path: &Path, from: u64, within: u64) -> Option<u64> {
    let (mut file, mut chunk) = (open(path, from, within)?, vec![0; 1 << 18]);
    let mut at = from;
    loop {
        let length = file.read(&mut chunk).ok().filter(|&length| length > 0)?;
        match memmem::find(&chunk[..length], SECTION) {
            Some(found) => return Some(at + found as u64 + 1),
            None => at += length as u64,
        }
    }
}

impl Listing {
    /// A text that both have is kept twice, which costs less than finding out.
    fn followed_by(mut self, later: Self) -> Self {
        let (first_row, first_text) = (self.rows.len() as u32, self.texts.count() as u32);
        let opcodes = self.texts.append(&later.texts);
        self.rows.extend(later.rows.into_iter().map(|mut row| {
            (row.text, row.opcode) = (row.text + first_text, opcodes[row.opcode as usize]);
            row
        }));
        self.kernels.extend(later.kernels.into_iter().map(|mut kernel| {
            kernel.rows = kernel.rows.start + first_row..kernel.rows.end + first_row;
            kernel
        }));
        let room = super::builder::UNREADABLE_KEPT - self.unreadable.len();
        self.unreadable
            .extend(later.unreadable.into_iter().take(room).map(|(line, text)| (line + self.lines - 1, text)));
        self.unreadable_count += later.unreadable_count;
        self.lines += later.lines - 1;
        self.addressing = self.addressing.min(later.addressing);
        self
    }
}

#[test]
fn parts_add_up_to_the_whole() {
    let section = |n| {
        format!(
            "\nFatbin elf code:\ncode for sm_{}\nFunction : k{n}\n/*0000*/ OP{} R{n} ;\n/*0010*/ BAD [ ;\n",
            70 + n % 2 * 10,
            n % 3
        )
    };
    let (text, file) = ((0..40).map(section).collect::<String>(), tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&file, &text).unwrap();
    let spelled = |listing: Listing| {
        let opcodes: Vec<_> =
            listing.kernels().flat_map(|kernel| kernel.instructions()).map(|line| line.opcode().to_owned()).collect();
        (super::writer::write(&listing, 0..40), opcodes, listing.unreadable)
    };
    assert_eq!(spelled(read_parts(file.path(), text.len() as u64, 3).unwrap()), spelled(text.parse().unwrap()));
}
