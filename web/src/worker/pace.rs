//! When a long job stops to hear the page, and when it tells the page how far it is.

use js_sys::{Date, Promise};
use wasm_bindgen::{JsValue, UnwrapThrowExt};
use wasm_bindgen_futures::JsFuture;
use web_sys::MessageChannel;

/// An edit waits this long to be heard.
const SLICE_MS: f64 = 4.0;
/// Most searches end within this, and stopping on the way would only delay the result.
const SEARCH_SLICE_MS: f64 = 25.0;
const REPORT_EVERY_MS: f64 = 100.0;

pub struct Pace {
    slice_began: f64,
    reported: f64,
}

impl Pace {
    pub fn start() -> Self {
        let now = Date::now();
        Self { slice_began: now, reported: now }
    }

    pub fn report_is_due(&mut self) -> bool {
        let now = Date::now();
        let due = now - self.reported >= REPORT_EVERY_MS;
        if due {
            self.reported = now;
        }
        due
    }

    pub fn search_may_go_on(&self) -> bool {
        Date::now() - self.slice_began < SEARCH_SLICE_MS
    }

    /// Returns to the event loop if the slice is used up. A message does that without a timer's 4 ms delay.
    pub async fn let_messages_in(&mut self) {
        if Date::now() - self.slice_began < SLICE_MS {
            return;
        }
        let channel = MessageChannel::new().unwrap_throw();
        let delivered = Promise::new(&mut |resolve, _| channel.port1().set_onmessage(Some(&resolve)));
        channel.port2().post_message(&JsValue::NULL).unwrap_throw();
        JsFuture::from(delivered).await.unwrap_throw();
        channel.port1().close();
        self.slice_began = Date::now();
    }
}
