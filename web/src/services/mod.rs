//! What reaches outside the state: the worker, the clipboard, files and the address bar.

pub mod browser;
mod client;
pub mod intake;
mod page;
pub mod sharing;
mod shelf;
pub mod shortcuts;

pub use client::Client;
pub use page::{Page, use_answer, use_answer_at, use_page};
