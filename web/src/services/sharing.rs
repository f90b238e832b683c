//! The ways something gets out: a link, a table, and text for the clipboard.

use sassmatch::workbench::Table;
use wasm_bindgen_futures::spawn_local;

use super::Page;
use super::browser::{copy_to_clipboard, describe_exception, download, window};
use crate::protocol::questions::{Csv, Share};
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

/// Saves a whole table, or says why it is not whole yet.
pub fn save_csv(page: &Page, table: Table) {
    let Some(overview) = &page.state.overview else { return };
    let dispatcher = page.state.dispatcher();
    let fail =
        move |cause: &str| dispatcher.dispatch(Action::Notify(Notice::Failure(format!("Nothing was saved: {cause}"))));
    if overview.searching || page.state.loading.is_some() {
        return fail("the search is still running.");
    }
    let content = match table {
        Table::Kernels => "kernels",
        Table::Captures => "captures",
        Table::Chart => "chart",
    };
    let name = format!("{}.{content}.csv", overview.name);
    page.client.ask(Csv { table }, move |file| {
        if let Err(exception) = download(&name, &file.0) {
            fail(&describe_exception(&exception));
        }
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
