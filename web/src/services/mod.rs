//! What reaches outside the state: the worker, the clipboard, files and the address bar.

pub mod browser;
mod client;
pub mod intake;
mod page;
pub mod sharing;

pub use client::Client;
pub use page::{Page, use_answer, use_page};
