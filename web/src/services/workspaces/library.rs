//! All the workspaces in this browser: listing, finding, renaming and deleting them.

use std::rc::Rc;

use super::address::Move;
use super::draft::Draft;
use super::{DumpFile, database, enter, keeper, latest_or_example, local_storage};
use crate::services::Page;
use crate::state::StorageFault;
use crate::workspace::{Record, Unsaved};

pub const GONE: &str = "That workspace is no longer in this browser.";

#[derive(Clone, PartialEq)]
pub struct Listed {
    pub id: String,
    /// Or why it cannot be read.
    pub record: Result<Record, String>,
    pub is_current: bool,
    /// Some of it is only in this tab's memory, since the store refused it.
    pub has_fault: bool,
}

/// The last to be edited comes first.
pub async fn list(page: &Page) -> Vec<Listed> {
    let stored = database::records().await;
    page.keeper().read_fault.replace(stored.clone().err());
    keeper::report(page);

    let listed_as_stored = |(id, text): (String, String)| Listed {
        id,
        record: Record::decode(&text).map_err(|cause| cause.to_string()),
        is_current: false,
        has_fault: false,
    };
    let stored = stored.unwrap_or_default().into_iter();
    let mut all: Vec<Listed> = stored.map(listed_as_stored).collect();
    for draft in page.keeper().drafts() {
        let is_current = page.keeper().current().as_ref() == Some(&draft);
        let held = draft.held();
        match all.iter_mut().find(|listed| listed.id == held.id) {
            Some(listed) if held.is_saved() => listed.is_current = is_current,
            _ if held.is_kept => {
                all.retain(|listed| listed.id != held.id);
                all.push(Listed {
                    id: held.id.clone(),
                    record: Ok(held.record(Unsaved::Edit)),
                    is_current,
                    has_fault: held.fault().is_some(),
                });
            }
            _ => {}
        }
    }
    let edited_at = |listed: &Listed| listed.record.as_ref().map_or(0, Record::edited_at);
    all.sort_by_key(|listed| std::cmp::Reverse(edited_at(listed)));
    all
}

fn in_memory(page: &Page, id: &str) -> Option<Draft> {
    let drafts = page.keeper().drafts();
    drafts.into_iter().find(|draft| draft.held().id == id)
}

pub(super) async fn find(page: &Page, id: &str) -> Result<Option<Draft>, String> {
    if let Some(draft) = in_memory(page, id) {
        return Ok(Some(draft));
    }
    let failure = |cause: String| format!("Could not open the workspace: {cause}");
    let stored = database::record(id).await;
    let Some(text) = stored.map_err(|fault| failure(fault.to_string()))? else {
        return Ok(None);
    };
    let record = Record::decode(&text).map_err(|cause| failure(cause.to_string()))?;
    Ok(Some(with_dumps(id.to_owned(), record).await))
}

/// A dump that cannot be fetched is missing, and the page says so.
pub(super) async fn with_dumps(id: String, record: Record) -> Draft {
    let mut files: Vec<Rc<DumpFile>> = Vec::new();
    for dump in &record.work.dumps {
        let bytes = match &dump.hash {
            Some(hash) => database::dump(hash).await.ok().flatten(),
            None => None,
        };
        files.push(DumpFile::stored(dump.bytes, dump.hash.clone(), bytes));
    }
    Draft::stored(id, record, files)
}

/// An empty title takes the title away.
pub async fn rename(page: &Page, id: &str, title: &str) -> Result<(), StorageFault> {
    let title = Some(title.trim().to_owned()).filter(|title| !title.is_empty());
    if let Some(draft) = in_memory(page, id) {
        draft.edit().title.clone_from(&title);
    }
    database::update_record(id, &mut |stored| {
        let mut record = Record::decode(&stored?).ok()?;
        record.label.title.clone_from(&title);
        Some((id.to_owned(), record.encode()))
    })
    .await
}

/// What it takes to bring a workspace back.
#[derive(Clone, PartialEq)]
pub struct Deleted {
    pub title: String,
    remains: Remains,
}

#[derive(Clone, PartialEq)]
enum Remains {
    Readable(Draft),
    Unreadable { id: String, text: String },
}

/// Its dumps stay in the store until [`tidy`].
pub async fn delete(page: &Page, listed: &Listed) -> Result<Deleted, StorageFault> {
    let id = listed.id.clone();
    let remains = match find(page, &id).await {
        Ok(Some(draft)) => Remains::Readable(draft),
        _ => Remains::Unreadable {
            text: database::record(&id).await?.unwrap_or_default(),
            id: id.clone(),
        },
    };
    match database::delete_record(&id).await {
        // Then it was only ever in memory.
        Ok(()) | Err(StorageFault::Off) => {}
        Err(fault) => return Err(fault),
    }
    if let Remains::Readable(draft) = &remains {
        page.keeper().forget(draft);
        local_storage::forget(draft);
    }
    if page.keeper().current().is_none() {
        enter(page, latest_or_example(page).await, Move::DropLink);
    }
    let title = listed.record.as_ref().map_or("a workspace", Record::title);
    Ok(Deleted {
        title: title.to_owned(),
        remains,
    })
}

pub async fn undelete(page: &Page, deleted: Deleted) -> Result<(), StorageFault> {
    match deleted.remains {
        Remains::Readable(draft) => {
            draft.edit().unsaved = Unsaved::Edit;
            keeper::keep(page, draft);
            Ok(())
        }
        Remains::Unreadable { id, text } => {
            database::update_record(&id, &mut |_| Some((id.clone(), text.clone()))).await
        }
    }
}

/// Frees the room of dumps that no workspace has, and tries again whatever found no room.
pub async fn tidy(page: &Page) {
    let drafts = page.keeper().drafts();
    let has_fault = drafts.iter().any(|draft| draft.held().fault().is_some());
    let swept = database::sweep_dumps().await;
    if has_fault && swept.is_ok() {
        keeper::retry(page);
    }
    page.keeper().read_fault.replace(swept.err());
    keeper::report(page);
}
