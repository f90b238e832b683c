//! The workspace's dumps: those that are open, those that wait to be read, and those that cannot be.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::entry::{Entry, Origin, Source, Spot};
use crate::protocol::{Arrival, DumpId, Dumps, Side};

const NOT_SAVED: &str = "it had not been saved when the page was closed. Open the file again.";

/// A dump of the workspace that is not open. It stays in the workspace until the user removes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unopened {
    pub entry: Entry,
    pub cause: String,
    /// Its bytes were never stored, so a file of its name takes its place.
    is_missing: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shelf {
    /// In the order in which they were last on show, so that the last is the current one.
    open: Vec<Entry>,
    /// The open dumps that the worker does not hold. They are read before any new one.
    unread: VecDeque<DumpId>,
    /// New dumps, in the order of reading.
    waiting: VecDeque<Entry>,
    unopened: Vec<Unopened>,
    last_id: DumpId,
}

impl Shelf {
    /// The id that the next dump will get. Those after it count on from there.
    pub fn next_id(&self) -> DumpId {
        self.last_id + 1
    }

    pub fn has(&self, id: DumpId) -> bool {
        self.entry(id).is_some()
    }

    /// An open or a waiting dump.
    pub fn entry(&self, id: DumpId) -> Option<&Entry> {
        let mut entries = self.open.iter().chain(&self.waiting);
        entries.find(|entry| entry.id == id)
    }

    pub fn current(&self) -> Option<DumpId> {
        self.open.last().map(|entry| entry.id)
    }

    pub fn unopened(&self) -> &[Unopened] {
        &self.unopened
    }

    /// What the worker is to hold.
    pub fn dumps(&self) -> Dumps {
        Dumps {
            open: self.open.iter().map(|entry| entry.id).collect(),
            arriving: self.arriving(),
        }
    }

    pub(super) fn open(&self) -> &[Entry] {
        &self.open
    }

    pub(super) fn waiting(&self) -> impl Iterator<Item = &Entry> {
        self.waiting.iter()
    }

    /// The dumps that are open, or should be.
    pub(super) fn kept(&self) -> impl Iterator<Item = &Entry> {
        let unopened = self.unopened.iter().map(|dump| &dump.entry);
        self.open.iter().chain(unopened)
    }

    /// The dump whose turn it is to be read.
    pub(super) fn arriving(&self) -> Option<Arrival> {
        match self.unread.front() {
            Some(&id) => self.entry(id).map(Entry::arrival),
            None => self.waiting.front().map(Entry::arrival),
        }
    }

    /// Whether the arriving dump is one that was open before.
    pub(super) fn is_restoring(&self) -> bool {
        !self.unread.is_empty()
    }

    /// A shelf for another workspace. Its ids go on from this one's.
    pub(super) fn emptied(&self) -> Self {
        Self {
            last_id: self.last_id,
            ..Self::default()
        }
    }

    pub(super) fn new_entry(&mut self, source: Source, side: Option<Side>) -> Entry {
        self.last_id = self.next_id();
        Entry::new(self.last_id, source, side)
    }

    /// Puts back a dump of a stored workspace.
    pub(super) fn put_back(&mut self, mut entry: Entry) {
        entry.label_apart_from(self.open.iter());
        self.unread.push_back(entry.id);
        self.open.push(entry);
    }

    /// These are read after those that already wait. A sample that waits gives way at once.
    pub(super) fn wait_for(&mut self, sources: Vec<Source>) {
        self.waiting.retain(|entry| !entry.gives_way());
        for source in sources {
            let entry = self.new_entry(source, None);
            self.waiting.push_back(entry);
        }
        self.label_next();
    }

    /// Whether the arriving dump may be opened as two. Both stay open, as a sample would not.
    pub(super) fn can_split_arriving(&self) -> bool {
        let is_whole_file = |entry: &Entry| !entry.gives_way() && entry.side.is_none();
        !self.is_restoring() && self.waiting.front().is_some_and(is_whole_file)
    }

    /// Has the two sides of a file read next.
    pub(super) fn wait_for_sides(&mut self, whole: &Entry) {
        let sides = [Side::Before, Side::After].map(|side| Entry {
            file: whole.file,
            ..self.new_entry(Source::new(&whole.source.name, Origin::User), Some(side))
        });
        for entry in sides.into_iter().rev() {
            self.waiting.push_front(entry);
        }
        self.label_next();
    }

    /// The arriving dump has been read. A new one goes on show, in place of one that gives way.
    pub(super) fn finish_arriving(&mut self) {
        if self.unread.pop_front().is_some() {
            return;
        }
        if let Some(entry) = self.waiting.pop_front() {
            self.open.pop_if(|current| current.gives_way());
            self.unopened
                .retain(|dump| !dump.is_missing || dump.entry.source.name != entry.source.name);
            self.open.push(entry);
            self.label_next();
        }
    }

    pub(super) fn drop_next_waiting(&mut self) {
        self.waiting.pop_front();
        self.label_next();
    }

    pub(super) fn drop_all_waiting(&mut self) {
        self.waiting.clear();
    }

    pub(super) fn show(&mut self, id: DumpId) {
        self.open.sort_by_key(|entry| entry.id == id);
    }

    pub(super) fn close(&mut self, id: DumpId) {
        self.open.retain(|entry| entry.id != id);
        self.unread.retain(|&unread| unread != id);
        self.unopened.retain(|dump| dump.entry.id != id);
    }

    /// Closes a dump that cannot be read now, but keeps it in the workspace. With no cause, its
    /// bytes are missing.
    pub(super) fn set_aside(&mut self, id: DumpId, cause: Option<&str>) {
        if let Some(entry) = self.entry(id).cloned() {
            self.close(id);
            self.unopened.push(Unopened {
                entry,
                cause: cause.unwrap_or(NOT_SAVED).to_owned(),
                is_missing: cause.is_none(),
            });
        }
    }

    /// Has exactly these dumps open, in this order.
    pub(super) fn return_to(&mut self, entries: Vec<Entry>) {
        let old = std::mem::take(&mut self.open);
        for entry in entries {
            self.unopened.retain(|dump| dump.entry.id != entry.id);
            let still_open = old.iter().find(|open| open.id == entry.id);
            if still_open.is_none() {
                self.unread.push_back(entry.id);
            }
            self.open.push(still_open.cloned().unwrap_or(entry));
        }
        self.unread
            .retain(|&id| self.open.iter().any(|entry| entry.id == id));
    }

    /// Has every open dump read. The current one is last, and so stays on show.
    pub(super) fn read_all_again(&mut self) {
        self.unread = self.open.iter().map(|entry| entry.id).collect();
    }

    pub(super) fn current_spot(&self) -> Spot {
        let current = self.open.last();
        current.map(|entry| entry.spot.clone()).unwrap_or_default()
    }

    pub(super) fn set_current_spot(&mut self, spot: Spot) {
        if let Some(current) = self.open.last_mut() {
            current.spot = spot;
        }
    }

    fn label_next(&mut self) {
        if let Some(next) = self.waiting.front_mut() {
            next.label_apart_from(self.open.iter().filter(|open| !open.gives_way()));
        }
    }
}
