//! The text in colours, drawn behind the box that it is typed in.

use std::ops::Range;

use yew::prelude::*;

use crate::writing::{Kind, pieces};

/// A longer text is left plain, or each key would redraw thousands of elements.
const LONGEST_COLOURED: usize = 20_000;

/// The attribute that holds a piece's first byte.
pub const START: &str = "data-at";

/// `fault` is underlined, and so are the `doubts` that warnings are about.
pub fn backdrop(text: &str, fault: Option<&Range<usize>>, doubts: &[Range<usize>]) -> Html {
    // The style sheet draws `data-text`, so that the page does not hold the matcher twice.
    let drawn: Html = if text.len() > LONGEST_COLOURED {
        html! { <span data-at="0" data-text={text.to_owned()} /> }
    } else {
        let piece = |span: Range<usize>, kind| {
            let is_faulty =
                fault.is_some_and(|fault| fault.contains(&span.start) || fault.start == span.start);
            let is_doubted = doubts.iter().any(|doubt| doubt.contains(&span.start));
            let class = classes!(
                class_of(kind),
                is_faulty.then_some("fault"),
                is_doubted.then_some("doubt")
            );
            html! { <span {class} data-at={span.start.to_string()} data-text={text[span].to_owned()} /> }
        };
        pieces(text, fault)
            .into_iter()
            .map(|each| piece(each.span, each.kind))
            .collect()
    };
    // It gives an empty last line its height, and marks what is missing at the end.
    let ends_too_soon = fault.is_some_and(|fault| fault.start >= text.len());
    html! {
        <div class="backdrop" aria-hidden="true">
            { drawn }<span class={classes!(ends_too_soon.then_some("fault"))} data-text="\u{a0}" />
        </div>
    }
}

fn class_of(kind: Kind) -> Option<&'static str> {
    match kind {
        Kind::Comment => Some("comment"),
        Kind::Text | Kind::Word => Some("string"),
        Kind::Variable => Some("bound"),
        Kind::Number | Kind::Name => Some("value"),
        Kind::Call => Some("call"),
        Kind::Option => Some("option"),
        Kind::Plain => None,
    }
}
