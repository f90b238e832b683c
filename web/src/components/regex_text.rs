//! A regex coloured by group: on one line, or laid out with the option behind each part.

use crate::workbench::{RegexPart, RegexView};
use yew::prelude::*;

use super::highlight::Highlight;

pub struct RegexText<'a> {
    pub regex: &'a RegexView,
    pub highlight: &'a Highlight,
    /// The causes on show name their parts by position in this regex, and not in another step's.
    pub is_explained: bool,
}

impl RegexText<'_> {
    pub fn in_line(&self) -> Html {
        html! {
            for (at, part) in self.parts() {
                <span class={self.classes(at, part)} data-part={at.map(|at| at.to_string())} data-field={part.field.clone().map(String::from)}
                    title={part.about.clone()}>
                    { self.pieces(part) }
                </span>
            }
        }
    }

    pub fn laid_out(&self) -> Html {
        html! {
            <table class="regex-layout" aria-label="Parts of the regex">
                <tbody>
                    for (at, part) in self.parts() {
                        <tr class={self.classes(at, part)} data-part={at.map(|at| at.to_string())} data-field={part.field.clone().map(String::from)}>
                            <td><code>{ self.pieces(part) }</code></td>
                            <td>
                                { &part.about }
                                if let Some(chooser) = &part.chosen_by {
                                    { " " }<span class="tag">{ format!("by {chooser}") }</span>
                                }
                            </td>
                        </tr>
                    }
                </tbody>
            </table>
        }
    }

    pub fn conditions(&self) -> Html {
        html! {
            if !self.regex.conditions.is_empty() {
                <ul class="conditions" aria-label="Also checked" tabindex="0">
                    for condition in &self.regex.conditions {
                        <li>{ condition }</li>
                    }
                </ul>
            }
        }
    }

    fn parts(&self) -> impl Iterator<Item = (Option<usize>, &RegexPart)> {
        self.regex
            .parts
            .iter()
            .enumerate()
            .map(|(at, part)| (self.is_explained.then_some(at), part))
    }

    fn classes(&self, at: Option<usize>, part: &RegexPart) -> Classes {
        classes!(
            "part",
            self.highlight
                .lights_part(at, part.field.as_ref())
                .then_some("lit")
        )
    }

    fn pieces(&self, part: &RegexPart) -> Html {
        html! {
            for piece in &part.pieces {
                <span class={self.highlight.group_classes(&piece.groups)} data-group={self.highlight.foremost(&piece.groups).cloned()}>
                    { &piece.text }
                </span>
            }
        }
    }
}
