//! Returning to the event loop in the middle of a job, so that the page's messages are heard.

use gloo_events::EventListener;
use js_sys::Promise;
use wasm_bindgen::{JsValue, UnwrapThrowExt};
use wasm_bindgen_futures::JsFuture;
use web_sys::{EventTarget, MessageChannel};

/// A message to ourselves, which comes without a timer's 4 ms delay. Each job needs its own, or it
/// would be woken by another's message too.
pub struct Pause(MessageChannel);

impl Pause {
    pub fn new() -> Self {
        let channel = MessageChannel::new().unwrap_throw();
        channel.port1().start();
        Self(channel)
    }

    pub async fn let_messages_in(&self) {
        self.0.port2().post_message(&JsValue::NULL).unwrap_throw();
        next_message(&self.0.port1()).await;
    }
}

pub async fn next_message(target: &EventTarget) {
    let mut listener = None;
    let heard = Promise::new(&mut |resolve, _| {
        let on_message = move |_: &_| drop(resolve.call0(&JsValue::NULL));
        listener = Some(EventListener::once(target, "message", on_message));
    });
    JsFuture::from(heard).await.unwrap_throw();
}
