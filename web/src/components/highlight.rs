//! One colour for each capture group, and what lights up together.
//!
//! An element joins in by carrying `data-group` or `data-field`; one handler at the root sees it hovered or focused.

use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

/// As many as `theme.css` defines.
const COLOURS: usize = 8;

#[derive(Clone, Default, PartialEq)]
struct Pointed {
    group: Option<String>,
    field: Option<String>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Highlight {
    groups: Rc<[String]>,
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
        let rest = self.pointed.field.as_ref().and_then(|pointed| path.strip_prefix(pointed.as_str()));
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }
}

#[hook]
pub fn use_highlight() -> Highlight {
    use_context().unwrap_or_default()
}

#[derive(Properties, PartialEq)]
pub struct HighlightScopeProps {
    pub groups: Rc<[String]>,
    pub children: Html,
}

#[component]
pub fn HighlightScope(props: &HighlightScopeProps) -> Html {
    let pointed = use_state_eq(Pointed::default);
    let setter = pointed.setter();
    let point = Callback::from(move |target: Option<Element>| {
        let nearest = |name: &str| target.as_ref()?.closest(&format!("[{name}]")).ok()??.get_attribute(name);
        setter.set(Pointed { group: nearest("data-group"), field: nearest("data-field") });
    });
    html! {
        <ContextProvider<Highlight> context={Highlight { groups: props.groups.clone(), pointed: (*pointed).clone() }}>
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
    let pointed = Pointed { group: None, field: Some("operands.1".into()) };
    let highlight = Highlight { pointed, ..Highlight::default() };
    assert!(highlight.lights_field("operands.1") && highlight.lights_field("operands.1.size"));
    assert!(!highlight.lights_field("operands.10") && !highlight.lights_field("operands"));
}
