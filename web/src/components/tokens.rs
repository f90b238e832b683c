//! An instruction's text, in syntax colours, or in its groups' colours where it was captured,
//! with its guilty tokens marked.

use sassmatch::workbench::{Token, TokenKind};
use yew::prelude::*;

use super::highlight::Highlight;

pub fn instruction_text(tokens: &[Token], highlight: &Highlight, is_selected: bool) -> Html {
    let token = |token: &Token| {
        let marks: Vec<usize> = if is_selected { highlight.marks_on(token).collect() } else { Vec::new() };
        let class = classes!(
            syntax_class(token.kind),
            highlight.group_classes(&token.groups),
            token.guilty.then_some("guilty"),
            marks.iter().any(|&mark| highlight.lights_mark(mark)).then_some("pointed"),
        );
        let mark = marks.first().filter(|_| token.guilty).map(ToString::to_string);
        let group = token.groups.last().cloned().map(AttrValue::from);
        html! { <span {class} data-group={group.clone()} data-mark={mark} title={group}>{ &token.text }</span> }
    };
    html! { <code class="instruction">{ for tokens.iter().map(token) }</code> }
}

fn syntax_class(kind: TokenKind) -> Option<&'static str> {
    match kind {
        TokenKind::Guard => Some("guard"),
        TokenKind::Opcode => Some("opcode"),
        TokenKind::Modifier => Some("modifier"),
        TokenKind::Register => Some("register"),
        TokenKind::Number => Some("number"),
        TokenKind::Label => Some("label"),
        _ => None,
    }
}
