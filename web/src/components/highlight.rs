//! One colour for each capture group, and what lights up together.
//!
//! An element joins in by carrying `data-group`, `data-field`, `data-part` or `data-mark`;
//! one handler at the root sees it hovered or focused.

use std::ops::Range;
use std::rc::Rc;

use sassmatch::workbench::{Detail, Token};
use web_sys::Element;
use yew::prelude::*;

/// As many as `theme.css` defines.
const COLOURS: usize = 8;

#[derive(Clone, Default, PartialEq)]
struct Pointed {
    group: Option<String>,
    field: Option<String>,
    part: Option<usize>,
    mark: Option<usize>,
}

/// A stretch of the selected line that something is said about, with the field and the regex part behind it.
#[derive(Clone, PartialEq)]
pub struct Mark {
    span: Range<usize>,
    field: Option<String>,
    part: Option<usize>,
}

impl Mark {
    /// One for each problem of a miss, or for each loosening of a match, in their order.
    pub fn all_of(detail: &Detail) -> Rc<[Self]> {
        match &detail.explanation {
            Some(explanation) => explanation
                .problems
                .iter()
                .map(|problem| Self { span: problem.span.clone(), field: problem.field.clone(), part: problem.part })
                .collect(),
            None => {
                detail.loosenings.iter().map(|each| Self { span: each.span.clone(), field: None, part: None }).collect()
            }
        }
    }

    fn covers(&self, token: &Token) -> bool {
        if token.text.is_empty() { self.span == (token.start..token.start) } else { self.span.contains(&token.start) }
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Highlight {
    groups: Rc<[String]>,
    marks: Rc<[Mark]>,
    pointed: Pointed,
}

impl Highlight {
    /// The classes of text inside `groups`, outermost first: the innermost gives the colour, and any of them lights it.
    pub fn group_classes(&self, groups: &[String]) -> Classes {
        let lit = groups.iter().find(|group| self.pointed.group.as_ref() == Some(*group));
        let Some(shown) = lit.or(groups.last()) else { return Classes::new() };
        let colour = self.groups.iter().position(|group| group == shown).unwrap_or_default() % COLOURS;
        classes!("group", format!("colour-{colour}"), lit.map(|_| "lit"))
    }

    /// Whether the form field at `path`, or one that holds it, is pointed at.
    pub fn lights_field(&self, path: &str) -> bool {
        let field = self.pointed_mark().map_or(self.pointed.field.as_ref(), |mark| mark.field.as_ref());
        let rest = field.and_then(|pointed| path.strip_prefix(pointed.as_str()));
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }

    pub fn lights_part(&self, part: usize, field: Option<&str>) -> bool {
        match self.pointed_mark().and_then(|mark| mark.part) {
            Some(guilty) => guilty == part,
            None => field.is_some_and(|path| self.lights_field(path)),
        }
    }

    pub fn lights_mark(&self, index: usize) -> bool {
        self.marks.get(index).is_some_and(|mark| match self.pointed {
            Pointed { mark: Some(pointed), .. } => pointed == index,
            Pointed { part: Some(pointed), .. } => mark.part == Some(pointed),
            _ => mark.field.as_ref().is_some_and(|path| self.lights_field(path)),
        })
    }

    /// The marks on a token of the selected line.
    pub fn marks_on(&self, token: &Token) -> impl Iterator<Item = usize> {
        self.marks.iter().enumerate().filter(|(_, mark)| mark.covers(token)).map(|(index, _)| index)
    }

    fn pointed_mark(&self) -> Option<&Mark> {
        self.marks.get(self.pointed.mark?)
    }
}

#[hook]
pub fn use_highlight() -> Highlight {
    use_context().unwrap_or_default()
}

#[derive(Properties, PartialEq)]
pub struct HighlightScopeProps {
    pub groups: Rc<[String]>,
    pub marks: Rc<[Mark]>,
    pub children: Html,
}

#[component]
pub fn HighlightScope(props: &HighlightScopeProps) -> Html {
    let pointed = use_state_eq(Pointed::default);
    let setter = pointed.setter();
    let point = Callback::from(move |target: Option<Element>| {
        let nearest = |name: &str| target.as_ref()?.closest(&format!("[{name}]")).ok()??.get_attribute(name);
        let index = |name: &str| nearest(name)?.parse().ok();
        setter.set(Pointed {
            group: nearest("data-group"),
            field: nearest("data-field"),
            part: index("data-part"),
            mark: index("data-mark"),
        });
    });
    let context = Highlight { groups: props.groups.clone(), marks: props.marks.clone(), pointed: (*pointed).clone() };
    html! {
        <ContextProvider<Highlight> {context}>
            <div class="highlight-scope"
                onmouseover={point.reform(|event: MouseEvent| event.target_dyn_into())}
                onmouseleave={point.reform(|_| None)}
                onfocusin={point.reform(|event: FocusEvent| event.target_dyn_into())}
                onfocusout={point.reform(|_| None)}>
                { props.children.clone() }
            </div>
        </ContextProvider<Highlight>>
    }
}

#[test]
fn a_field_lights_what_it_holds_and_not_its_namesakes() {
    let pointed = Pointed { field: Some("operands.1".into()), ..Pointed::default() };
    let highlight = Highlight { pointed, ..Highlight::default() };
    assert!(highlight.lights_field("operands.1") && highlight.lights_field("operands.1.size"));
    assert!(!highlight.lights_field("operands.10") && !highlight.lights_field("operands"));
}
