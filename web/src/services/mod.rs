//! What reaches outside the state: the worker, the clipboard, files, storage and the address bar.

pub mod autosave;
pub mod browser;
mod client;
pub mod intake;
mod page;
pub mod sharing;
mod shelf;
pub mod shortcuts;
pub mod storage;

pub use client::Client;
pub use page::{Page, use_answer, use_answer_at, use_new_page, use_page};
