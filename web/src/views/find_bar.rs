//! Above the listing: find, go to an offset, and the optional columns.

use crate::workbench::Seek;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::components::controls::checkbox;
use crate::protocol::views::Locate;
use crate::services::{Page, use_page};
use crate::state::{Action, Direction};

/// Takes what to say of a search that found nothing.
type Complain = UseStateSetter<Option<String>>;

#[derive(Properties, PartialEq)]
pub struct FindBarProps {
    /// An instruction of the kernel in view.
    pub in_view: Option<u32>,
}

#[component]
pub fn FindBar(&FindBarProps { in_view }: &FindBarProps) -> Html {
    let page = use_page();
    let miss = use_state_eq(|| None::<String>);
    use_effect_with(page.state.settled_dump(), {
        let miss = miss.setter();
        move |_| miss.set(None)
    });
    let display = page.state.display;

    let find = on_enter(&page, miss.setter(), find);
    let go_to_offset = on_enter(&page, miss.setter(), move |page, offset, _, miss| {
        let complaint = format!("No offset {offset} in this kernel");
        select(
            page,
            Seek::Offset {
                offset,
                from: in_view,
            },
            move |_| miss.set(Some(complaint)),
        );
    });
    let forget_miss = {
        let miss = miss.setter();
        Callback::from(move |_| miss.set(None))
    };
    let has_padding = page
        .state
        .overview
        .as_ref()
        .is_some_and(|overview| overview.has_padding);
    html! {
        <div class="toolbar secondary find-bar" oninput={forget_miss}>
            <input type="search" class="find" aria-label="Find in listing" placeholder="Find" spellcheck="false"
                title="Enter finds the next line or kernel, Shift+Enter the previous" onkeydown={find} />
            <input type="text" class="go-to" aria-label="Go to offset" placeholder="Go to offset" spellcheck="false"
                title="A hexadecimal offset in the kernel in view, then Enter" onkeydown={go_to_offset} />
            <span class="miss" aria-live="polite">{ miss.as_deref().unwrap_or_default() }</span>
            { checkbox("Offsets", display.offsets, page.on_display(|display, is_on| display.offsets = is_on)) }
            { checkbox("Control codes", display.control_codes, page.on_display(|display, is_on| display.control_codes = is_on)) }
            { checkbox("Live registers", display.live_registers, page.on_display(|display, is_on| display.live_registers = is_on)) }
            if has_padding {
                { checkbox("Padding", display.padding, page.on_display(|display, is_on| display.padding = is_on)) }
            }
            if page.state.dump_has_sources() {
                { checkbox("Source", display.source, page.on_display(|display, is_on| display.source = is_on)) }
            }
        </div>
    }
}

fn find(page: &Page, text: String, direction: Direction, miss: Complain) {
    let from = page.state.selected_instruction();
    let seek = Seek::Text {
        text: text.clone(),
        from,
        direction,
    };
    select(page, seek, move |page| {
        let seek = Seek::AnyText(text.clone());
        page.ask(Locate { seek }, move |_, hidden| {
            miss.set(Some(match hidden {
                Some(_) => format!("The filter hides every line that holds “{text}”"),
                None => format!("No line holds “{text}”"),
            }));
        });
    });
}

fn select(page: &Page, seek: Seek, on_miss: impl FnOnce(&Page) + 'static) {
    page.ask(Locate { seek }, move |page, place| match place {
        Some(place) => page.dispatch(Action::Select(place)),
        None => on_miss(page),
    });
}

/// On Enter, hands `search` the box's text. With Shift it goes backward.
fn on_enter(
    page: &Page,
    miss: Complain,
    search: impl Fn(&Page, String, Direction, Complain) + 'static,
) -> Callback<KeyboardEvent> {
    page.with(move |page, event: KeyboardEvent| {
        let typed = event.target_unchecked_into::<HtmlInputElement>().value();
        if event.key() == "Enter" && !typed.is_empty() {
            miss.set(None);
            search(
                page,
                typed,
                Direction::backward_if(event.shift_key()),
                miss.clone(),
            );
        }
    })
}
