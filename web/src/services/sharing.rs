//! The ways something gets out: a link, and text for the clipboard.

use wasm_bindgen_futures::spawn_local;

use super::Page;
use super::browser::{copy_to_clipboard, window};
use crate::protocol::questions::Share;
use crate::state::{Action, Notice};

pub fn copy_link(page: &Page) {
    let address = window().location().href().unwrap_or_default();
    let base_url = address.split('#').next().unwrap_or_default().to_owned();
    let question = Share { query: page.state.query.clone(), selected: page.state.selected_instruction(), base_url };
    let asker = page.clone();
    page.client.ask(question, move |link| match link {
        Ok(link) => {
            let remark = format!(
                "It holds the matcher, the target and {}. Those lines leave this browser with the link.",
                link.holds
            );
            copy(&asker, "Link", link.url, remark);
        }
        Err(cause) => asker.state.dispatch(Action::Notify(Notice::Failure(format!("Could not make a link: {cause}")))),
    });
}

/// Copies `text` and says so, or offers it for copying by hand.
pub fn copy(page: &Page, what: &'static str, text: String, remark: String) {
    let dispatcher = page.state.dispatcher();
    spawn_local(async move {
        let notice = if copy_to_clipboard(&text).await {
            Notice::Info(format!("{what} copied. {remark}"))
        } else {
            Notice::CopyByHand {
                message: format!("The browser refused the clipboard, so copy this by hand. {remark}"),
                text,
            }
        };
        dispatcher.dispatch(Action::Notify(notice));
    });
}
