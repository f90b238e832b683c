//! Choosing one kernel of a dump, which may have thousands.

use crate::workbench::KernelRef;
use yew::prelude::*;

use crate::components::controls::{Select, typed_text};
use crate::protocol::views::{KernelChoices, MOST_KERNEL_CHOICES};
use crate::services::{use_content, use_page};

/// A closed menu may cut a longer one before the words that tell it from its siblings.
const LONGEST_NAME_IN_MENU: usize = 36;

#[derive(Properties, PartialEq)]
pub struct KernelPickerProps {
    pub side: &'static str,
    pub chosen: KernelRef,
    pub onpick: Callback<KernelRef>,
}

#[component]
pub fn KernelPicker(props: &KernelPickerProps) -> Html {
    let KernelPickerProps { side, chosen, .. } = *props;
    let page = use_page();
    let typed = use_state(String::new);
    let has_many = page
        .state
        .dumps
        .iter()
        .any(|dump| dump.id == chosen.dump && dump.kernels > MOST_KERNEL_CHOICES);
    let filter = if has_many {
        (*typed).clone()
    } else {
        String::new()
    };
    let choices = use_content(KernelChoices {
        chosen,
        filter: filter.clone(),
    });
    let value = chosen.kernel.to_string();
    let name = choices
        .iter()
        .find(|choice| choice.value == value)
        .map(|choice| choice.label.clone());
    let long_name = name.filter(|name| name.chars().count() > LONGEST_NAME_IN_MENU);
    let onpick = props.onpick.reform(move |index: String| KernelRef {
        kernel: index.parse().unwrap_or(chosen.kernel),
        ..chosen
    });
    html! {
        <>
            if has_many {
                <input type="search" aria-label={format!("{side}: filter by name")} spellcheck="false" value={filter}
                    placeholder={format!("Filter: the menu lists {MOST_KERNEL_CHOICES} at most")}
                    oninput={move |event| typed.set(typed_text(&event))} />
            }
            <Select label={format!("{side} kernel")} {value} {choices} {onpick} />
            if let Some(name) = long_name {
                <code class="long-name">{ name }</code>
            }
        </>
    }
}
