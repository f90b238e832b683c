//! The ways a dump gets in: a file, a drop, a paste, a link, and the opening example.

use gloo_events::{EventListener, EventListenerOptions};
use js_sys::{Function, JsString, Reflect};
use sassmatch::workbench::{Query, link};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{ClipboardEvent, DataTransfer, DragEvent, Element, Event, File};

use super::Page;
use super::browser::{blob_of, window};
use crate::protocol::Source;
use crate::state::{Action, Notice};

const EXAMPLE_NAME: &str = "vector_loads.sass";
const EXAMPLE_DUMP: &str = include_str!("../../gallery/vector_loads.sass");
const EXAMPLE_MATCHER: &str = "LoadGlobalMatcher(size=128)";
const EXAMPLE_CUDA: &str = "13.0.0";

/// A longer paste would stall a text box, and can only be a dump.
const LARGE_PASTE_CHARS: u32 = 30_000;

pub fn example_query() -> Query {
    Query { cuda: EXAMPLE_CUDA.to_owned(), ..Query::new(EXAMPLE_MATCHER) }
}

pub fn open_file(page: &Page, file: File) {
    page.client.open(Source { name: file.name(), blob: file.into(), selected: None });
}

pub fn open_pasted(page: &Page, text: &JsValue) {
    page.client.open(Source { name: "pasted text".to_owned(), blob: blob_of(text), selected: None });
}

/// Opens the link in the address bar, or else the example.
pub fn open_first(page: &Page) {
    let link = open_link(page);
    if link != Ok(true) {
        page.client.open(Source { name: EXAMPLE_NAME.to_owned(), blob: blob_of(&EXAMPLE_DUMP.into()), selected: None });
    }
    report_damage(page, link);
}

/// Takes drops, pastes and new links anywhere on the page, for as long as the listeners are kept.
pub fn listen(page: &Page) -> [EventListener; 4] {
    let on = |name: &'static str, handle: fn(&Page, &Event)| {
        let page = page.clone();
        let options = EventListenerOptions::enable_prevent_default();
        EventListener::new_with_options(&window(), name, options, move |event| handle(&page, event))
    };
    [
        on("dragover", allow_file_drop),
        on("drop", take_drop),
        on("paste", take_paste),
        on("hashchange", |page, _| report_damage(page, open_link(page))),
    ]
}

/// Whether the address holds a link.
fn open_link(page: &Page) -> Result<bool, String> {
    let hash = window().location().hash().unwrap_or_default();
    let Some(fragment) = hash.strip_prefix('#') else { return Ok(false) };
    let document = link::decode(fragment).map_err(|error| error.to_string())?;
    page.state.dispatch(Action::OpenLink(document.query));
    let blob = blob_of(&document.listing.into());
    page.client.open(Source { name: document.dump_name, blob, selected: document.selected });
    Ok(true)
}

fn report_damage(page: &Page, link: Result<bool, String>) {
    if let Err(cause) = link {
        page.state.dispatch(Action::Notify(Notice::Failure(format!("Could not open the link: {cause}"))));
    }
}

fn allow_file_drop(_: &Page, event: &Event) {
    let transfer = event.dyn_ref().and_then(DragEvent::data_transfer);
    if transfer.is_some_and(|transfer| transfer.types().includes(&"Files".into(), 0)) {
        event.prevent_default();
    }
}

fn take_drop(page: &Page, event: &Event) {
    if let Some(file) = event.dyn_ref().and_then(DragEvent::data_transfer).as_ref().and_then(first_file) {
        event.prevent_default();
        open_file(page, file);
    }
}

fn take_paste(page: &Page, event: &Event) {
    let Some(transfer) = event.dyn_ref().and_then(ClipboardEvent::clipboard_data) else { return };
    if let Some(file) = first_file(&transfer) {
        event.prevent_default();
        return open_file(page, file);
    }
    let Some(text) = text_of(&transfer).filter(|text| text.length() > 0) else { return };
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    let in_text_box =
        target.is_some_and(|target| target.matches("textarea, input[type=text], input[type=search]") == Ok(true));
    if !in_text_box || text.length() > LARGE_PASTE_CHARS {
        event.prevent_default();
        open_pasted(page, &text);
    }
}

fn first_file(transfer: &DataTransfer) -> Option<File> {
    transfer.files()?.get(0)
}

/// `DataTransfer::get_data` would copy the whole dump into this thread's WebAssembly memory, which never shrinks.
fn text_of(transfer: &DataTransfer) -> Option<JsString> {
    let get_data: Function = Reflect::get(transfer, &"getData".into()).ok()?.dyn_into().ok()?;
    get_data.call1(transfer, &"text/plain".into()).ok()?.dyn_into().ok()
}
