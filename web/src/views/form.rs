//! Draws any form that `core` describes. A new matcher needs nothing here.

use sassmatch::workbench::{Choice, Control, Edit, Field, Form};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::typed_field::TypedField;
use crate::components::controls::{Select, icon_button};
use crate::components::highlight::Highlight;

pub struct FormContext<'a> {
    pub onedit: Callback<Edit>,
    /// The path of the field that the current problem is about.
    pub faulty: Option<&'a str>,
    pub highlight: &'a Highlight,
}

impl FormContext<'_> {
    pub fn form(&self, form: &Form, picker_label: &str) -> Html {
        html! {
            <div class="form">
                <div class="form-head">
                    if form.alternatives.is_empty() {
                        <strong>{ &form.title }</strong>
                    } else {
                        { self.kind_picker(form, picker_label) }
                    }
                    if !form.wrappers.is_empty() {
                        <Select label="Wrap in…" choices={form.wrappers.clone()}
                            onpick={self.edit(&form.path, |path, with| Edit::Wrap { path, with })} />
                    }
                    <p class="help">{ &form.help }</p>
                </div>
                <div class="fields">{ for form.fields.iter().map(|field| self.field(field, None)) }</div>
            </div>
        }
    }

    fn kind_picker(&self, form: &Form, label: &str) -> Html {
        let offered = form.alternatives.iter().flat_map(|group| &group.choices).any(|choice| choice.value == form.name);
        let current = (!offered).then(|| Choice { value: form.name.clone(), label: form.title.clone() });
        html! {
            <Select label={label.to_owned()} value={form.name.clone()} choices={Vec::from_iter(current)}
                groups={form.alternatives.clone()} onpick={self.edit(&form.path, |path, to| Edit::Switch { path, to })} />
        }
    }

    fn field(&self, field: &Field, row_buttons: Option<Html>) -> Html {
        let class = classes!(
            "field",
            matches!(field.control, Control::Form(_) | Control::Rows { .. }).then_some("wide"),
            matches!(field.control, Control::Text { .. }).then_some("typed"),
            self.highlight.lights_field(&field.path).then_some("lit"),
        );
        html! {
            <div key={field.path.clone()} {class} data-field={field.path.clone()} title={field.help.clone()}>
                <span class="field-label">{ &field.label }</span>
                { self.control(field) }
                { row_buttons.unwrap_or_default() }
            </div>
        }
    }

    fn control(&self, field: &Field) -> Html {
        let label = field.label.clone();
        let invalid = self.faulty == Some(&field.path);
        let set = self.edit(&field.path, |path, notation| Edit::Set { path, notation });
        match &field.control {
            Control::Select { value, choices } => {
                html! { <Select {label} value={value.clone()} choices={choices.clone()} {invalid} onpick={set} /> }
            }
            Control::Toggle { value } => {
                let onchange = set.reform(|event: Event| {
                    let checked = event.target_unchecked_into::<HtmlInputElement>().checked();
                    if checked { "True" } else { "False" }.to_owned()
                });
                html! { <input type="checkbox" aria-label={label} checked={*value} {onchange} /> }
            }
            Control::Text { value, placeholder, suggestions } => html! {
                <TypedField {label} path={field.path.clone()} value={value.clone()} placeholder={placeholder.clone()}
                    suggestions={suggestions.clone()} {invalid}
                    ontype={self.edit(&field.path, |path, text| Edit::Type { path, text })} />
            },
            Control::Form(form) => self.form(form, &format!("{label} kind")),
            Control::Rows { rows, additions } => html! {
                <div class="field-rows" role="group" aria-label={label.clone()}>
                    <div>
                        { for rows.iter().enumerate().map(|(at, row)| self.row(row, at == 0, at + 1 == rows.len())) }
                    </div>
                    if !additions.is_empty() {
                        <Select label={format!("Add to {label}…")} choices={additions.clone()}
                            onpick={self.edit(&field.path, |path, notation| Edit::Add { path, notation })} />
                    }
                </div>
            },
        }
    }

    fn row(&self, row: &Field, first: bool, last: bool) -> Html {
        let Field { label, path, .. } = row;
        let shift = |up| self.edit(path, move |path, _| Edit::Move { path, up });
        let remove = self.edit(path, |path, _| Edit::Remove { path });
        let buttons = html! {
            <span class="row-buttons">
                { icon_button("↑", &format!("Move {label} up"), first, shift(true)) }
                { icon_button("↓", &format!("Move {label} down"), last, shift(false)) }
                { icon_button("×", &format!("Remove {label}"), false, remove) }
            </span>
        };
        self.field(row, Some(buttons))
    }

    fn edit<T: 'static>(&self, path: &str, make: impl Fn(String, T) -> Edit + 'static) -> Callback<T> {
        let path = path.to_owned();
        self.onedit.reform(move |input| make(path.clone(), input))
    }
}
