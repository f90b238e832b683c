//! Turns the state into the work that a workspace keeps, and back.

use super::entry::{Entry, Origin, Source, Spot};
use super::{Focus, State};
use crate::protocol::DumpId;
use crate::workspace::{KeptDump, Settings, Work};

/// Whether the dumps that are yet to be read count as work.
#[derive(Clone, Copy, PartialEq)]
pub enum Waiting {
    /// They may yet prove to be no dumps at all.
    LeftOut,
    /// The user is leaving, and would lose them.
    Included,
}

impl State {
    /// The work, and the file of each of its dumps. Lengths and hashes are left for the files to give.
    pub fn work(&self, waiting: Waiting) -> (Work, Vec<DumpId>) {
        let mut shelf = self.shelf.clone();
        shelf.set_current_spot(self.spot());
        let mut entries: Vec<&Entry> = shelf.kept().collect();
        if waiting == Waiting::Included {
            entries.extend(shelf.waiting());
        }
        entries.sort_by_key(|entry| entry.id);
        let position = |id| entries.iter().position(|entry| entry.id == id);

        let dumps = entries.iter().map(|entry| kept(entry)).collect();
        let mut work = Work::new(self.query.clone(), self.written_expectations(), dumps);
        work.checks.clone_from(&self.checks);
        work.attachments.clone_from(&self.attachments);
        work.shown = shelf.current().and_then(position).unwrap_or_default();
        work.lesson = self.lesson;
        work.example.clone_from(&self.example);
        work.settings = Settings {
            display: self.display,
            tab: self.focus_in_current_dump().tab,
            shows_checks: self.shows_checks,
            group_by: self.group_by.clone(),
            kernel_table: self.kernel_table.clone(),
            comparison: (self.comparison).renumbered(|id| Some(position(id)? as u32)),
        };
        (work, entries.iter().map(|entry| entry.file).collect())
    }

    /// Whether any dump, or any step of the history, is read from the file that had this id.
    pub fn needs_file(&self, file: DumpId) -> bool {
        let on_shelf = self.shelf.kept().chain(self.shelf.waiting());
        let mut entries = on_shelf.chain(self.history.dumps());
        entries.any(|entry| entry.file == file)
    }

    /// Puts other work on screen. `missing` has the positions of the dumps whose bytes are not at hand.
    pub(super) fn enter(&mut self, work: Work, missing: &[usize]) {
        *self = self.without_work();
        self.set_query(work.query());
        self.expectations = work.expectations();
        self.checks = work.checks;
        self.attachments = work.attachments;
        self.lesson = work.lesson;
        self.example = work.example;

        let mut ids = Vec::new();
        for dump in work.dumps {
            ids.push(self.put_back(dump));
        }
        for &position in missing {
            self.shelf.set_aside(ids[position], None);
        }
        if let Some(&shown) = ids.get(work.shown) {
            self.shelf.show(shown);
        }
        self.shelf.read_all_again();

        let settings = work.settings;
        self.display = settings.display;
        self.focus.tab = settings.tab;
        self.shows_checks = settings.shows_checks;
        self.group_by = settings.group_by;
        self.kernel_table = settings.kernel_table;
        let id_at = |position: u32| ids.get(position as usize).copied();
        self.comparison = settings.comparison.renumbered(id_at);

        self.return_to_spot();
        self.follow_shelf();
        // The work brings its own dumps, so no lines in the matcher's text open.
        self.pasted_listing = None;
    }

    /// Only what belongs to the tab, and not to a workspace.
    fn without_work(&self) -> Self {
        let mut focus = self.focus.clone();
        focus.replace(Focus::default());
        Self {
            form_source: self.form_source.clone(),
            history: self.history.emptied(),
            shelf: self.shelf.emptied(),
            focus,
            openings: self.openings + 1,
            passed_lessons: self.passed_lessons.clone(),
            save_fault: self.save_fault.clone(),
            old_save_problem: self.old_save_problem.clone(),
            ..Self::new(self.query.clone())
        }
    }

    fn put_back(&mut self, dump: KeptDump) -> DumpId {
        let origin = if dump.gives_way {
            Origin::Sample
        } else {
            Origin::User
        };
        let source = Source::new(&dump.name, origin);
        let mut entry = self.shelf.new_entry(source, dump.side);
        entry.spot = Spot {
            selected: dump.selected,
            picked: dump.picked,
            bar: dump.bar,
        };
        let id = entry.id;
        self.shelf.put_back(entry);
        id
    }
}

fn kept(entry: &Entry) -> KeptDump {
    KeptDump {
        side: entry.side,
        gives_way: entry.gives_way(),
        selected: entry.spot.selected,
        picked: entry.spot.picked.clone(),
        bar: entry.spot.bar.clone(),
        ..KeptDump::named(&entry.source.name)
    }
}
