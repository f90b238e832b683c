//! Reads a large cuobjdump file on several threads, in parts that each start at a section's heading.

use std::collections::VecDeque;
use std::fs::File;
use std::hint::black_box;
use std::io::{Read, Seek, SeekFrom};
use std::mem::take;
use std::ops::Range;
use std::path::Path;
use std::sync::mpsc;

use memchr::memmem;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::texts::Ids;
use super::{Kernel, Listing, Row, RowId};
use crate::diagnostic::limits;

/// Below this, threads cost more than they save.
const LEAST_BYTES_PER_THREAD: u64 = 16 << 20;
const MOST_THREADS: u64 = 8;
/// Small enough for the threads to end together, and for a part's index of texts to stay in the
/// processor's cache.
const PART_BYTES: u64 = 8 << 20;
/// How many parts may be started and not yet joined, for each thread. This bounds memory.
const PARTS_AHEAD_PER_THREAD: usize = 4;
/// Nothing before this heading bears on what follows it, so a part can start there.
const SECTION_HEADING: &[u8] = b"\nFatbin elf code:\n";
const SEARCH_CHUNK_BYTES: usize = 128 << 10;

/// Reads the file in parts, and returns the whole listing with what `digest` made of each part.
/// `digest` runs on the thread that read the part.
///
/// `None` means that the file should be read in one piece: it is small, or cannot be split, or
/// `digest` declined a part, or it has a fault, whose line number only a single reader knows.
pub(crate) fn read_in_parts<T: Send>(
    path: &Path,
    digest: impl Fn(&mut Listing) -> Option<T> + Sync,
) -> Option<(Listing, Vec<T>)> {
    let metadata = std::fs::metadata(path).ok()?;
    let size = metadata.len();
    if !metadata.is_file() || size > limits::DUMP_BYTES {
        return None;
    }
    let cores = std::thread::available_parallelism().ok()?.get() as u64;
    let threads = cores.min(MOST_THREADS).min(size / LEAST_BYTES_PER_THREAD);
    if threads < 2 {
        return None;
    }
    let mut ranges = part_ranges(path, size).peekable();
    if ranges.peek()?.end == size {
        return None;
    }
    // A pool of our own leaves rayon's global one for the calling program to configure.
    let pool = ThreadPoolBuilder::new()
        .num_threads(threads as usize)
        .build()
        .ok()?;
    keep_freed_memory();

    let mut joined = Joined::new();
    map_in_order(
        &pool,
        ranges,
        |range| Part::read(path, range, &digest),
        |part| joined.add(part?),
    )?;
    Some((joined.listing, joined.digests))
}

/// Once glibc has freed a block this large, it keeps one part's memory for the next part instead
/// of returning it to the system. On a dump of cuBLAS, that spares over half the page faults.
fn keep_freed_memory() {
    drop(black_box(Vec::<u8>::with_capacity(2 * PART_BYTES as usize)));
}

/// Runs `work` on the pool, and gives each outcome to `take` in the jobs' order, until it returns `None`.
///
/// A parallel iterator would hold every outcome until the last was ready. Here each is taken while
/// later jobs run, so few are in memory at once, and a dump that passes a limit is dropped early.
fn map_in_order<Job: Send, Outcome: Send>(
    pool: &ThreadPool,
    mut jobs: impl Iterator<Item = Job>,
    work: impl Fn(Job) -> Outcome + Sync,
    mut take: impl FnMut(Outcome) -> Option<()>,
) -> Option<()> {
    let most_started = pool.current_num_threads() * PARTS_AHEAD_PER_THREAD;
    let work = &work;
    pool.in_place_scope_fifo(|scope| {
        let mut started = VecDeque::new();
        loop {
            for job in jobs.by_ref().take(most_started - started.len()) {
                let (sender, receiver) = mpsc::channel();
                // Sending fails only once `take` has declined, when the outcome is not wanted.
                scope.spawn_fifo(move |_| _ = sender.send(work(job)));
                started.push_back(receiver);
            }
            match started.pop_front() {
                Some(oldest) => take(oldest.recv().ok()?)?,
                None => return Some(()),
            }
        }
    })
}

/// One part of the file, read and digested.
struct Part<T> {
    listing: Listing,
    digested: T,
    // Both are counted before the digest, which may drop the instructions.
    instructions: usize,
    kept_bytes: usize,
}

impl<T> Part<T> {
    fn read(
        path: &Path,
        range: Range<u64>,
        digest: impl Fn(&mut Listing) -> Option<T>,
    ) -> Option<Self> {
        let mut listing = Listing::read(open(path, range)?).ok()?;
        let instructions = listing.rows.len();
        let kept_bytes = listing.texts.bytes();
        let digested = digest(&mut listing)?;
        Some(Self {
            listing,
            digested,
            instructions,
            kept_bytes,
        })
    }
}

/// The parts so far, as one listing.
struct Joined<T> {
    listing: Listing,
    digests: Vec<T>,
    instructions: usize,
    kept_bytes: usize,
}

impl<T> Joined<T> {
    fn new() -> Self {
        Self {
            listing: Listing::empty(),
            digests: Vec::new(),
            instructions: 0,
            kept_bytes: 0,
        }
    }

    /// `None` if the parts together pass a limit.
    fn add(&mut self, part: Part<T>) -> Option<()> {
        self.instructions += part.instructions;
        self.kept_bytes += part.kept_bytes;
        if self.instructions > limits::INSTRUCTIONS || self.kept_bytes > limits::KEPT_BYTES {
            return None;
        }
        self.listing.append(part.listing).ok()?;
        self.digests.push(part.digested);
        Some(())
    }
}

/// Splits the file at section headings. Every part has at least `PART_BYTES`, even the last, since
/// a short one might hold no instruction.
fn part_ranges(path: &Path, size: u64) -> impl Iterator<Item = Range<u64>> {
    let part_from = move |start: u64| {
        let end = find_section(path, start + PART_BYTES..size - PART_BYTES);
        start..end.unwrap_or(size)
    };
    let mut next_start = 0;
    std::iter::from_fn(move || {
        if next_start == size {
            return None;
        }
        let range = part_from(next_start);
        next_start = range.end;
        Some(range)
    })
}

/// Where a section starts within the range. A heading that straddles two chunks is passed over,
/// which only makes a part longer.
fn find_section(path: &Path, range: Range<u64>) -> Option<u64> {
    let mut chunk_start = range.start;
    let mut file = open(path, range)?;
    let mut chunk = vec![0; SEARCH_CHUNK_BYTES];
    loop {
        let length = file.read(&mut chunk).ok()?;
        if length == 0 {
            return None;
        }
        if let Some(line_break) = memmem::find(&chunk[..length], SECTION_HEADING) {
            return Some(chunk_start + line_break as u64 + 1);
        }
        chunk_start += length as u64;
    }
}

fn open(path: &Path, range: Range<u64>) -> Option<impl Read + use<>> {
    let mut file = File::open(path).ok()?;
    file.seek(SeekFrom::Start(range.start)).ok()?;
    Some(file.take(range.end.saturating_sub(range.start)))
}

impl Listing {
    /// Frees the instructions of the other kernels, and leaves those empty.
    pub(crate) fn keep_instructions_of(&mut self, is_kept: impl Fn(Kernel<'_>) -> bool) {
        let kept: Vec<bool> = self.kernels().map(is_kept).collect();
        let kept_kernels = self.kernels().filter(|kernel| kept[kernel.index]);
        // Storing most of the texts anew would cost more than it frees.
        if kept_kernels.map(Kernel::len).sum::<usize>() > self.rows.len() / 2 {
            return;
        }
        let (old_rows, old_texts) = (take(&mut self.rows), take(&mut self.texts));
        for (kernel, is_kept) in self.kernels.iter_mut().zip(kept) {
            let start = self.rows.len() as RowId;
            if is_kept {
                for &row in &old_rows[kernel.rows.start as usize..kernel.rows.end as usize] {
                    let text = self.texts.hashed(old_texts.get(row.text));
                    let Ids { text, mnemonic } = self
                        .texts
                        .find(text)
                        .unwrap_or_else(|| self.texts.add(text));
                    self.rows.push(Row {
                        text,
                        mnemonic,
                        ..row
                    });
                }
            }
            kernel.rows = start..self.rows.len() as RowId;
            kernel.mnemonic_bytes.take();
        }
        self.texts.seal();
        self.flows = Default::default();
    }
}

#[test]
fn outcomes_come_in_order_and_no_job_starts_far_past_a_refusal() {
    let pool = ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let mut taken = Vec::new();
    let keep = |square| {
        taken.push(square);
        Some(())
    };
    assert_eq!(map_in_order(&pool, 0..100, |job| job * job, keep), Some(()));
    assert_eq!(taken, (0..100).map(|job| job * job).collect::<Vec<_>>());

    let mut jobs = 0..1000;
    let refuse_ten = |outcome| (outcome != 10).then_some(());
    assert_eq!(map_in_order(&pool, &mut jobs, |job| job, refuse_ten), None);
    assert_eq!(jobs.start, 10 + 3 * PARTS_AHEAD_PER_THREAD);
}
