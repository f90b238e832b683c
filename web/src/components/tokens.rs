//! An instruction's text, in syntax colours, or in its groups' colours where it was captured.

use sassmatch::workbench::{Token, TokenKind};
use yew::prelude::*;

use super::highlight::Highlight;

pub fn instruction_text(tokens: &[Token], highlight: &Highlight) -> Html {
    let token = |token: &Token| {
        let class = classes!(syntax_class(token.kind), highlight.group_classes(&token.groups));
        let group = token.groups.last().cloned().map(AttrValue::from);
        html! { <span {class} data-group={group.clone()} title={group}>{ &token.text }</span> }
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
