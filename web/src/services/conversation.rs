//! The page's side of the protocol: what to ask, when to ask again, and who hears each answer.
//! No browser is needed to test it.

use std::rc::{Rc, Weak};

use crate::protocol::views::{Content, View};
use crate::protocol::{Answer, FilledView, News, Question, Subject};

/// Hears a view's content each time that it changes, for as long as its owner keeps it.
pub struct Watcher {
    view: View,
    on_content: Box<dyn Fn(&Content)>,
}

impl Watcher {
    pub fn new(view: View, on_content: impl Fn(&Content) + 'static) -> Rc<Self> {
        Rc::new(Self {
            view,
            on_content: Box::new(on_content),
        })
    }
}

/// A view that is wanted once, such as the place of the next match.
struct Errand {
    view: View,
    on_content: Box<dyn FnOnce(&Content)>,
}

/// A call to make once the conversation is no longer borrowed, since it may well ask for more.
pub type Delivery = Box<dyn FnOnce()>;

/// Whose turn it is with the question last asked.
#[derive(Clone, Copy, Default, PartialEq)]
enum Turn {
    /// The worker owes an answer.
    #[default]
    Worker,
    /// The page is drawing an answer that is not final.
    Drawing,
    /// The page has drawn it, and is to ask again.
    Page,
    /// The final answer has come.
    Nobody,
}

#[derive(Default)]
pub struct Conversation {
    watchers: Vec<Weak<Watcher>>,
    errands: Vec<Errand>,
    asked: Option<Question>,
    turn: Turn,
    /// The newest content of each view in the question. The worker does not send it twice.
    newest: Vec<FilledView>,
}

impl Conversation {
    /// Puts the watcher's view in the question. It hears at once of content that is here already.
    pub fn watch(&mut self, watcher: &Rc<Watcher>) {
        self.watchers.push(Rc::downgrade(watcher));
        if let Some(content) = self.content_of(&watcher.view) {
            (watcher.on_content)(content);
        }
    }

    /// Puts a view in the question until it is answered. The worker will not send again what is
    /// being watched, so that is answered from what is here.
    pub fn ask_once(
        &mut self,
        view: View,
        on_content: impl FnOnce(&Content) + 'static,
    ) -> Option<Delivery> {
        let mut watchers = self.watchers.iter().filter_map(Weak::upgrade);
        if watchers.any(|watcher| watcher.view == view)
            && let Some(content) = self.content_of(&view).cloned()
        {
            return Some(Box::new(move || on_content(&content)));
        }
        self.errands.push(Errand {
            view,
            on_content: Box::new(on_content),
        });
        None
    }

    pub fn asked(&self) -> Option<&Question> {
        self.asked.as_ref()
    }

    /// The question to send, if it has changed or is to be asked again.
    pub fn next_question(&mut self, subject: Subject) -> Option<Question> {
        let question = Question {
            subject,
            views: self.wanted_views(),
        };
        if self.asked() == Some(&question) && self.turn != Turn::Page {
            return None;
        }
        self.newest
            .retain(|filled| question.views.contains(&filled.view));
        self.asked = Some(question.clone());
        self.turn = Turn::Worker;
        Some(question)
    }

    fn wanted_views(&mut self) -> Vec<View> {
        self.watchers.retain(|watcher| watcher.strong_count() > 0);
        let watchers = self.watchers.iter().filter_map(Weak::upgrade);
        let watched = watchers.map(|watcher| watcher.view.clone());
        let errands = self.errands.iter().map(|errand| errand.view.clone());
        // The worker sends a view again only after a question that lacks it.
        let answerable = errands.filter(|view| self.content_of(view).is_none());
        watched.chain(answerable).collect()
    }

    /// Keeps the answer's views, and returns the calls that hand them out.
    pub fn hear(&mut self, answer: &Answer) -> Vec<Delivery> {
        // After an older question's answer, the newer question is still on its way or being worked
        // on.
        if self.asked() == Some(&answer.question) {
            self.turn = if answer.is_final {
                Turn::Nobody
            } else {
                Turn::Drawing
            };
        }
        match &answer.news {
            News::Status(_) => Vec::new(),
            News::Views(views) => views.iter().flat_map(|view| self.keep(view)).collect(),
        }
    }

    fn keep(&mut self, filled: &FilledView) -> Vec<Delivery> {
        let is_asked = |question: &Question| question.views.contains(&filled.view);
        if !self.asked().is_some_and(is_asked) {
            return Vec::new();
        }
        self.newest.retain(|older| older.view != filled.view);
        self.newest.push(filled.clone());

        let mut deliveries: Vec<Delivery> = Vec::new();
        let watchers = self.watchers.iter().filter_map(Weak::upgrade);
        for watcher in watchers.filter(|watcher| watcher.view == filled.view) {
            let content = filled.content.clone();
            deliveries.push(Box::new(move || (watcher.on_content)(&content)));
        }
        for errand in self
            .errands
            .extract_if(.., |errand| errand.view == filled.view)
        {
            let content = filled.content.clone();
            deliveries.push(Box::new(move || (errand.on_content)(&content)));
        }
        deliveries
    }

    /// The page has drawn the last answer, and has time for another.
    pub fn note_drawn(&mut self) {
        if self.turn == Turn::Drawing {
            self.turn = Turn::Page;
        }
    }

    /// Whether the page has the final answer to its question.
    pub fn is_settled(&self) -> bool {
        self.turn == Turn::Nobody && self.errands.is_empty()
    }

    /// A new worker knows nothing, so is asked afresh. Errands go: one may have stopped the last.
    pub fn start_over(&mut self) {
        *self = Self {
            watchers: std::mem::take(&mut self.watchers),
            ..Self::default()
        };
    }

    fn content_of(&self, view: &View) -> Option<&Content> {
        let filled = self.newest.iter().find(|filled| filled.view == *view)?;
        Some(&filled.content)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;
    use crate::protocol::views::{TextOf, ViewKind};
    use crate::workbench::Query;

    type Heard = Rc<RefCell<Vec<String>>>;

    fn subject(matcher: &str) -> Subject {
        Subject::new(Query::new(matcher))
    }

    fn line(instruction: u32) -> View {
        View::from(TextOf {
            instructions: vec![instruction],
        })
    }

    fn note_in(heard: &Heard) -> impl Fn(&Content) + 'static {
        let heard = heard.clone();
        move |content| {
            let text = TextOf::unwrap(content).unwrap();
            heard.borrow_mut().push(text.to_string());
        }
    }

    fn watch(conversation: &mut Conversation, view: View, heard: &Heard) -> Rc<Watcher> {
        let watcher = Watcher::new(view, note_in(heard));
        conversation.watch(&watcher);
        watcher
    }

    /// A final answer that gives every view this text.
    fn answer(question: &Question, text: &str) -> Answer {
        let fill = |view: &View| FilledView {
            view: view.clone(),
            content: Content::TextOf(text.to_owned().into()),
        };
        Answer {
            question: question.clone(),
            news: News::Views(question.views.iter().map(fill).collect()),
            is_final: true,
        }
    }

    fn deliver(conversation: &mut Conversation, answer: &Answer) {
        for delivery in conversation.hear(answer) {
            delivery();
        }
    }

    #[test]
    fn a_question_is_repeated_only_after_drawing_an_answer_that_is_not_final() {
        let mut conversation = Conversation::default();
        let question = conversation.next_question(subject("a")).unwrap();
        assert_eq!(conversation.next_question(subject("a")), None);
        let partial = Answer {
            is_final: false,
            ..answer(&question, "")
        };
        deliver(&mut conversation, &partial);
        assert_eq!(conversation.next_question(subject("a")), None);
        conversation.note_drawn();
        assert!(conversation.next_question(subject("a")).is_some());
        assert!(!conversation.is_settled());

        deliver(&mut conversation, &answer(&question, ""));
        conversation.note_drawn();
        assert_eq!(conversation.next_question(subject("a")), None);
        assert!(conversation.is_settled());
    }

    #[test]
    fn the_answer_to_an_older_question_shows_but_settles_nothing() {
        let (mut conversation, heard) = (Conversation::default(), Heard::default());
        let _watcher = watch(&mut conversation, line(1), &heard);
        let older = conversation.next_question(subject("a")).unwrap();
        let newer = conversation.next_question(subject("b")).unwrap();
        deliver(&mut conversation, &answer(&older, "older"));
        assert!(!conversation.is_settled());
        deliver(&mut conversation, &answer(&newer, "newer"));
        assert!(conversation.is_settled());
        assert_eq!(*heard.borrow(), ["older", "newer"]);
    }

    #[test]
    fn a_view_leaves_the_question_with_its_watcher_and_its_late_answer_is_dropped() {
        let (mut conversation, heard) = (Conversation::default(), Heard::default());
        let watcher = watch(&mut conversation, line(1), &heard);
        let older = conversation.next_question(subject("a")).unwrap();
        drop(watcher);
        assert_eq!(conversation.next_question(subject("a")).unwrap().views, []);
        deliver(&mut conversation, &answer(&older, "late"));
        let _watcher = watch(&mut conversation, line(1), &heard);
        assert!(heard.borrow().is_empty());
    }

    #[test]
    fn a_watcher_that_takes_over_a_view_hears_its_content_without_asking() {
        let (mut conversation, heard) = (Conversation::default(), Heard::default());
        let first = watch(&mut conversation, line(1), &Heard::default());
        let question = conversation.next_question(subject("a")).unwrap();
        deliver(&mut conversation, &answer(&question, "kept"));
        drop(first);
        let _second = watch(&mut conversation, line(1), &heard);
        assert_eq!(*heard.borrow(), ["kept"]);
        assert_eq!(conversation.next_question(subject("a")), None);
    }

    #[test]
    fn an_errand_is_answered_once_and_then_leaves_the_question() {
        let (mut conversation, heard) = (Conversation::default(), Heard::default());
        conversation.ask_once(line(1), note_in(&heard));
        let question = conversation.next_question(subject("a")).unwrap();
        deliver(&mut conversation, &answer(&question, "first"));
        deliver(&mut conversation, &answer(&question, "second"));
        assert_eq!(*heard.borrow(), ["first"]);
        assert_eq!(conversation.next_question(subject("a")).unwrap().views, []);
    }

    #[test]
    fn an_errand_that_repeats_the_last_waits_until_the_worker_has_forgotten_that() {
        let (mut conversation, heard) = (Conversation::default(), Heard::default());
        conversation.ask_once(line(1), note_in(&heard));
        let question = conversation.next_question(subject("a")).unwrap();
        deliver(&mut conversation, &answer(&question, "first"));

        conversation.ask_once(line(1), note_in(&heard));
        let without = conversation.next_question(subject("a")).unwrap();
        assert_eq!(without.views, []);
        deliver(&mut conversation, &answer(&without, ""));
        assert!(!conversation.is_settled());

        let again = conversation.next_question(subject("a")).unwrap();
        deliver(&mut conversation, &answer(&again, "second"));
        assert_eq!(*heard.borrow(), ["first", "second"]);
    }

    #[test]
    fn an_errand_for_a_watched_view_is_answered_from_its_content() {
        let (mut conversation, heard) = (Conversation::default(), Heard::default());
        let _watcher = watch(&mut conversation, line(1), &Heard::default());
        let question = conversation.next_question(subject("a")).unwrap();
        deliver(&mut conversation, &answer(&question, "kept"));
        conversation.ask_once(line(1), note_in(&heard)).unwrap()();
        assert_eq!(*heard.borrow(), ["kept"]);
        assert!(conversation.is_settled());
    }

    #[test]
    fn a_new_worker_is_asked_the_same_without_the_errands() {
        let (mut conversation, heard) = (Conversation::default(), Heard::default());
        let _watcher = watch(&mut conversation, line(1), &heard);
        conversation.ask_once(line(2), note_in(&heard));
        conversation.next_question(subject("a"));
        conversation.start_over();
        let question = conversation.next_question(subject("a")).unwrap();
        assert_eq!(question.views, [line(1)]);
    }
}
