//! Joins the state to the worker: each change is asked about, and each answer is handed out.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use wasm_bindgen::UnwrapThrowExt;
use wasm_bindgen_futures::spawn_local;
use web_sys::Blob;

use super::browser::{self, after_drawing, after_painting};
use super::connection::Connection;
use super::conversation::{Conversation, Watcher};
use super::store::Store;
use super::workspaces::{DumpFile, Keeper};
use crate::protocol::views::{Content, ViewKind};
use crate::protocol::{Answer, Arrival, DumpId, File, News, Question, Reply, Request};
use crate::state::{Action, Health, Source, State};
use crate::workspace::Work;

pub struct Client {
    store: Rc<Store>,
    conversation: RefCell<Conversation>,
    /// `None` while there is no worker.
    connection: RefCell<Option<Connection>>,
    /// The bytes of each dump that the state names, kept so that they can be read again.
    files: RefCell<HashMap<DumpId, Rc<DumpFile>>>,
    pub keeper: Keeper,
}

impl Client {
    pub fn start(store: Rc<Store>) -> Rc<Self> {
        let client = Rc::new(Self {
            store,
            conversation: RefCell::default(),
            connection: RefCell::default(),
            files: RefCell::default(),
            keeper: Keeper::default(),
        });
        client.ask();
        client
    }

    pub fn state(&self) -> Rc<State> {
        self.store.state()
    }

    pub fn dispatch(self: &Rc<Self>, action: Action) {
        // Queued ahead of the drawing, so that the worker searches while the page draws.
        self.ask_soon();
        self.store.dispatch(action);
    }

    /// Reads the files in turn, after any that were opened earlier and are still unread.
    pub fn open(self: &Rc<Self>, files: impl IntoIterator<Item = (Source, Blob)>) {
        let (sources, blobs): (Vec<_>, Vec<_>) = files.into_iter().unzip();
        self.hold(blobs.into_iter().map(DumpFile::new).collect());
        self.dispatch(Action::Open(sources));
    }

    /// Puts a workspace on screen, given the file of each of its dumps.
    pub fn enter(self: &Rc<Self>, work: Work, files: Vec<Rc<DumpFile>>) {
        let is_missing = |position: &usize| files[*position].bytes().is_none();
        let missing = (0..files.len()).filter(is_missing).collect();
        self.hold(files);
        let work = Box::new(work);
        self.dispatch(Action::Enter { work, missing });
    }

    /// Under the ids that the state is about to give them.
    fn hold(&self, files: Vec<Rc<DumpFile>>) {
        let ids = self.state().shelf.next_id()..;
        self.files.borrow_mut().extend(ids.zip(files));
    }

    pub fn file(&self, id: DumpId) -> Option<Rc<DumpFile>> {
        self.files.borrow().get(&id).cloned()
    }

    /// Keeps a view in the question, and hands over each new content, until the result is dropped.
    pub fn watch<V: ViewKind>(
        self: &Rc<Self>,
        view: V,
        on_content: impl Fn(Rc<V::Content>) + 'static,
    ) -> Watching {
        let watcher = Watcher::new(view.into(), move |content| {
            on_content(unwrap::<V>(content));
        });
        self.conversation.borrow_mut().watch(&watcher);
        self.ask_soon();
        Watching {
            client: self.clone(),
            _watcher: watcher,
        }
    }

    pub fn ask_once<V: ViewKind>(
        self: &Rc<Self>,
        view: V,
        on_content: impl FnOnce(V::Content) + 'static,
    ) {
        let hand_over = |content: &_| on_content(Rc::unwrap_or_clone(unwrap::<V>(content)));
        let at_hand = self
            .conversation
            .borrow_mut()
            .ask_once(view.into(), hand_over);
        match at_hand {
            Some(delivery) => delivery(),
            None => self.ask_soon(),
        }
    }

    /// Waits for the code under way to end, so that all its changes make one question.
    fn ask_soon(self: &Rc<Self>) {
        let client = self.clone();
        spawn_local(async move { client.ask() });
    }

    /// Sends the question, unless the worker has it already.
    fn ask(self: &Rc<Self>) {
        let state = self.state();
        self.files
            .borrow_mut()
            .retain(|&id, _| state.needs_file(id));
        if state.health != Health::Stopped && self.connection.borrow().is_none() {
            self.connect();
        }
        let connection = self.connection.borrow();
        let Some(connection) = connection.as_ref().filter(|worker| worker.is_ready) else {
            return;
        };
        let mut conversation = self.conversation.borrow_mut();
        let already_sent = conversation
            .asked()
            .and_then(arriving_dump)
            .map(|dump| dump.id);
        if let Some(question) = conversation.next_question(state.subject()) {
            let new_dump = arriving_dump(&question).filter(|dump| Some(dump.id) != already_sent);
            let file = new_dump.and_then(|dump| self.file(dump.file)?.bytes().map(File));
            mark_page(Activity::Busy);
            connection.send(&Request { question, file });
        }
    }

    fn connect(self: &Rc<Self>) {
        let (hearer, survivor) = (self.clone(), self.clone());
        let on_reply = move |reply| hearer.hear(reply);
        match Connection::start(on_reply, move || survivor.lose_worker()) {
            Ok(connection) => {
                self.connection.replace(Some(connection));
                mark_page(Activity::Busy);
            }
            Err(_) => self.lose_worker(),
        }
    }

    fn lose_worker(self: &Rc<Self>) {
        self.end_worker();
        mark_page(Activity::AtRest);
        self.dispatch(Action::WorkerStopped);
    }

    /// A worker in the middle of one long job hears nothing, so it is replaced.
    pub fn cancel_work(self: &Rc<Self>) {
        self.end_worker();
        self.dispatch(Action::WorkCancelled);
    }

    fn end_worker(&self) {
        self.connection.take();
        self.conversation.borrow_mut().start_over();
    }

    fn hear(self: &Rc<Self>, reply: Reply) {
        match reply {
            Reply::Ready => {
                if let Some(connection) = &mut *self.connection.borrow_mut() {
                    connection.is_ready = true;
                }
                self.ask();
            }
            Reply::Answer(answer) => self.hand_out(*answer),
        }
    }

    fn hand_out(self: &Rc<Self>, answer: Answer) {
        let deliveries = self.conversation.borrow_mut().hear(&answer);
        for delivery in deliveries {
            delivery();
        }
        let client = self.clone();
        let ask_again = move || {
            client.conversation.borrow_mut().note_drawn();
            client.ask();
        };
        if let News::Status(status) = answer.news {
            let subject = Box::new(answer.question.subject);
            self.dispatch(Action::Answered { subject, status });
            // Queued behind the drawing, which decides what views are wanted next.
            spawn_local(async move { ask_again() });
        } else {
            // An errand that has been answered leaves the question at once.
            self.ask_soon();
            after_painting(ask_again);
        }
        if answer.is_final {
            self.rest_if_settled();
        }
    }

    /// Drawing the final answer may lead to another question, so that is waited for.
    fn rest_if_settled(self: &Rc<Self>) {
        let client = self.clone();
        after_drawing(move || {
            if client.conversation.borrow().is_settled() {
                mark_page(Activity::AtRest);
            }
        });
    }
}

/// Dropping it takes a view out of the question, which cancels any work on it.
pub struct Watching {
    client: Rc<Client>,
    _watcher: Rc<Watcher>,
}

impl Drop for Watching {
    fn drop(&mut self) {
        self.client.ask_soon();
    }
}

fn unwrap<V: ViewKind>(content: &Content) -> Rc<V::Content> {
    V::unwrap(content).expect_throw("a view was filled with another kind's content")
}

fn arriving_dump(question: &Question) -> Option<&Arrival> {
    question.subject.dumps.arriving.as_ref()
}

#[derive(PartialEq)]
enum Activity {
    Busy,
    AtRest,
}

/// Tells a script that drives the page whether what it shows may still change by itself.
fn mark_page(activity: Activity) {
    browser::mark_page("data-busy", activity == Activity::Busy);
}
