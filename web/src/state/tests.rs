use sassmatch::workbench::Bench;

use super::*;
use crate::protocol::LoadEvent;

const MATCHER: &str = "LoadGlobalMatcher(size=128)";

fn after(actions: impl IntoIterator<Item = Action>) -> State {
    let mut state = State::new(Query::new(MATCHER));
    actions.into_iter().for_each(|action| state.apply(action));
    state
}

fn place(instruction: u32) -> Place {
    Place { instruction, line: instruction as usize + 1 }
}

fn changed(kernels: usize, first_match: Option<u32>) -> Action {
    let overview = Overview { kernels, ..Bench::default().overview() };
    Action::Worker(Event::Changed { overview, first_match: first_match.map(place) })
}

fn begin() -> Action {
    Action::BeginLoad { name: "new.sass".into() }
}

fn load(event: LoadEvent) -> Action {
    Action::Worker(Event::Load(event))
}

#[test]
fn invalid_text_stays_beside_the_last_good_form() {
    let state = after([Action::TypeMatcher("LoadGlobalMatcher(size=".into())]);
    assert_eq!(state.query.matcher, "LoadGlobalMatcher(size=");
    assert_eq!(state.form_source, MATCHER);
}

#[test]
fn a_form_edit_starts_from_the_form_on_show() {
    let edit = Edit::Set { path: "size".into(), notation: "64".into() };
    let state = after([Action::TypeMatcher("Load(".into()), Action::EditForm(edit)]);
    assert_eq!(state.query.matcher, "LoadGlobalMatcher(size=64)");
}

#[test]
fn a_refused_form_edit_is_a_problem_until_the_next_edit() {
    let mut state = after([Action::EditForm(Edit::Set { path: "size".into(), notation: "(".into() })]);
    assert_eq!(state.query.matcher, MATCHER);
    assert!(state.problem().is_some());
    state.apply(Action::TypeMatcher(MATCHER.into()));
    assert_eq!(state.problem(), None);
}

#[test]
fn the_selection_follows_the_first_match_until_the_user_picks() {
    assert_eq!(after([changed(1, Some(3)), changed(1, Some(7))]).selected_instruction(), Some(7));
    assert_eq!(after([changed(1, Some(3)), changed(1, None)]).selected_instruction(), Some(3));
    assert_eq!(after([Action::Select(place(5)), changed(1, Some(7))]).selected_instruction(), Some(5));
}

#[test]
fn many_kernels_open_on_their_list_but_a_link_opens_on_its_line() {
    let open = |kernels, selected| {
        after([begin(), load(LoadEvent::Shown), load(LoadEvent::Finished { selected }), changed(kernels, Some(1))])
    };
    assert_eq!(open(3, None).tab(), Tab::Listing);
    assert_eq!(open(40, None).tab(), Tab::Kernels);
    let link = open(40, Some(place(9)));
    assert_eq!((link.tab(), link.selected_instruction()), (Tab::Listing, Some(9)));
}

#[test]
fn an_abandoned_load_gives_the_selection_back_even_after_replacing_another() {
    let state = after([
        Action::Select(place(5)),
        begin(),
        load(LoadEvent::Shown),
        changed(2, Some(0)),
        begin(),
        load(LoadEvent::Shown),
        load(LoadEvent::Abandoned { cause: Some("too long".into()) }),
    ]);
    assert_eq!(state.selected_instruction(), Some(5));
    assert_eq!(state.loading, None);
    assert_eq!(state.notice, Some(Notice::Failure("Could not open new.sass: too long".into())));
}

#[test]
fn the_state_survives_serialisation() {
    let state = after([changed(2, Some(4)), Action::SetArch(Some("sm_80".into())), begin()]);
    assert_eq!(serde_json::from_str::<State>(&serde_json::to_string(&state).unwrap()).unwrap(), state);
}
