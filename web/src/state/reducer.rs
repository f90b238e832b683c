//! How each action changes the state.

use std::rc::Rc;

use sassmatch::workbench::{Edit, Place, form};
use yew::Reducible;

use super::{Action, Focus, Loading, Notice, State, Tab};
use crate::protocol::{Event, LoadEvent, Problem};

impl Reducible for State {
    type Action = Action;

    fn reduce(mut self: Rc<Self>, action: Action) -> Rc<Self> {
        Rc::make_mut(&mut self).apply(action);
        self
    }
}

impl State {
    pub(super) fn apply(&mut self, action: Action) {
        match action {
            Action::TypeMatcher(text) => self.set_matcher(text),
            Action::EditForm(edit) => self.edit_form(&edit),
            Action::SetFlavor(flavor) => self.query.flavor = flavor,
            Action::SetArch(arch) => self.query.arch = arch,
            Action::SetCuda(cuda) => self.query.cuda = cuda,
            Action::SetQuery(query) => {
                self.set_matcher(query.matcher.clone());
                self.query = query;
            }
            Action::Select(place) => self.focus.pin(place),
            Action::ShowTab(tab) => self.focus.tab = Some(tab),
            Action::SetDisplay(display) => self.display = display,
            Action::BeginLoad { name } => {
                let previous_focus = self.loading.take().and_then(|loading| loading.previous_focus);
                self.loading = Some(Loading { name, percent: 0, previous_focus });
                self.notice = None;
            }
            Action::Worker(event) => self.hear(event),
            Action::WorkerStopped => {
                self.loading = None;
                self.notice = Some(Notice::WorkerStopped);
            }
            Action::Notify(notice) => self.notice = Some(notice),
            Action::DismissNotice => self.notice = None,
        }
    }

    fn set_matcher(&mut self, text: String) {
        if form::describe(&text).is_ok() {
            self.form_source.clone_from(&text);
        }
        self.query.matcher = text;
        self.edit_problem = None;
    }

    fn edit_form(&mut self, edit: &Edit) {
        match form::apply(&self.form_source, edit) {
            Ok(text) => self.set_matcher(text),
            Err(error) => {
                let mut problem = Problem { span: None, ..Problem::new(&error, &self.form_source) };
                if let Edit::Type { path, .. } = edit {
                    problem.field = Some(path.clone());
                }
                self.edit_problem = Some(problem);
            }
        }
    }

    fn hear(&mut self, event: Event) {
        match event {
            Event::Load(event) => self.follow_load(event),
            Event::QueryChecked(problem) => self.query_problem = problem,
            Event::Changed { overview, first_match } => {
                self.overview = Some(overview);
                self.revision += 1;
                if !self.focus.pinned && first_match.is_some() && first_match != self.focus.selected {
                    self.focus.selected = first_match;
                    self.focus.reveals += 1;
                }
            }
        }
    }

    fn follow_load(&mut self, event: LoadEvent) {
        let Some(loading) = &mut self.loading else { return };
        match event {
            LoadEvent::Progress { percent } => loading.percent = percent,
            LoadEvent::Shown => {
                let fresh = Focus { reveals: self.focus.reveals + 1, ..Focus::default() };
                loading.previous_focus.get_or_insert(std::mem::replace(&mut self.focus, fresh));
            }
            LoadEvent::Finished { selected } => {
                self.loading = None;
                if let Some(place) = selected {
                    self.focus.pin(place);
                }
            }
            LoadEvent::Abandoned { cause } => {
                if let Some(previous) = loading.previous_focus.take() {
                    self.focus = Focus { reveals: self.focus.reveals + 1, ..previous };
                }
                self.notice = Some(match cause {
                    Some(cause) => Notice::Failure(format!("Could not open {}: {cause}", loading.name)),
                    None => Notice::Info(format!("Stopped reading {}.", loading.name)),
                });
                self.loading = None;
            }
        }
    }
}

impl Focus {
    fn pin(&mut self, place: Place) {
        *self = Self { selected: Some(place), pinned: true, tab: Some(Tab::Listing), reveals: self.reveals + 1 };
    }
}
