//! The count of matches, stepping through them, and what nearly matched.

use yew::prelude::*;

use super::near_misses::near_misses;
use crate::components::controls::icon_button;
use crate::services::use_page;
use crate::state::Change;

#[component]
pub fn ResultPanel() -> Html {
    let page = use_page();
    let overview = page.state.overview.as_ref().filter(|overview| overview.kernels > 0);
    let busy = page.state.loading.is_some() || overview.is_none_or(|overview| overview.searching);
    let no_matches = overview.is_none_or(|overview| overview.matches == 0);
    html! {
        <div class="panel result">
            <div class="panel-head">
                <p role="status" aria-label="Result" aria-busy={busy.to_string()}>
                    { overview.map_or("", |overview| &overview.result) }
                </p>
                { icon_button("↑", "Previous match", no_matches, page.with(|page, _| page.go_to_match(true))) }
                { icon_button("↓", "Next match", no_matches, page.with(|page, _| page.go_to_match(false))) }
            </div>
            if let Some(warning) = overview.and_then(|overview| overview.arch_warning.as_ref()) {
                <div class="offers">
                    <p class="note">{ warning }</p>
                    <button type="button" onclick={page.on_change(|_| Change::Arch(None))}>{ "Use the dump’s architecture" }</button>
                </div>
            }
            { overview.map(|overview| near_misses(&page, overview)).unwrap_or_default() }
            if page.state.problem().is_some() {
                <p class="note">{ "This is the result of the last valid matcher." }</p>
            }
            for note in overview.iter().flat_map(|overview| overview.undecided.iter().chain(&overview.notes)) {
                <p class="note">{ note }</p>
            }
        </div>
    }
}
