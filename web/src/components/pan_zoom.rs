//! Pans and zooms a drawing that is the only child of a scrolling element.
//!
//! Panning is scrolling, so the wheel, a finger and the arrow keys need nothing here. The zoom is
//! the element's `--zoom`, which is set directly so that nothing is drawn again.

use std::cell::Cell;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use crate::workbench::Rect;

const LEAST_ZOOM: f64 = 0.02;
const MOST_ZOOM: f64 = 2.5;
/// Text is hard to read below this.
const READABLE_ZOOM: f64 = 0.8;
/// Pixels that the pointer may stray in a click.
const CLICK_SLACK: i32 = 4;

pub struct PanZoom {
    /// For the scrolling element.
    pub node: NodeRef,
    zoom: Cell<f64>,
    /// Where the pointer was last, while its button is held.
    grip: Cell<Option<(i32, i32)>>,
    dragged: Cell<i32>,
    /// How far apart two fingers were last, while they pinch.
    spread: Cell<Option<f64>>,
}

impl PanZoom {
    /// The scrolling element and the drawing.
    fn elements(&self) -> Option<(Element, Element)> {
        let frame: Element = self.node.cast()?;
        frame.first_element_child().map(|drawing| (frame, drawing))
    }

    /// The point of the window stays where it is. With none, the frame's middle does.
    fn zoom_to(&self, zoom: f64, fixed: Option<(f64, f64)>) {
        let Some((frame, drawing)) = self.elements() else {
            return;
        };
        let (x, y) = fixed.unwrap_or_else(|| middle(&frame));
        let zoom = zoom.clamp(LEAST_ZOOM, MOST_ZOOM);
        let factor = zoom / self.zoom.replace(zoom);
        let before = drawing.get_bounding_client_rect();
        _ = frame.set_attribute("style", &format!("--zoom:{zoom}"));
        let after = drawing.get_bounding_client_rect();
        frame.scroll_by_with_x_and_y(
            after.x() + (x - before.x()) * factor - x,
            after.y() + (y - before.y()) * factor - y,
        );
    }

    pub fn zoom_by(&self, factor: f64) {
        self.zoom_to(self.zoom.get() * factor, None);
    }

    fn fitting_zoom(&self, bounds: Rect) -> f64 {
        self.elements().map_or(1.0, |(frame, _)| {
            let across = f64::from(frame.client_width() - 1) / f64::from(bounds.width);
            let down = f64::from(frame.client_height() - 1) / f64::from(bounds.height);
            across.min(down).min(1.0)
        })
    }

    pub fn fit(&self, bounds: Rect) {
        self.zoom_to(self.fitting_zoom(bounds), None);
    }

    /// Fits as much as stays readable.
    pub fn start(&self, bounds: Rect) {
        self.zoom_to(self.fitting_zoom(bounds).max(READABLE_ZOOM), None);
    }

    /// Brings a part of the drawing to the middle, unless it is all in view.
    pub fn reveal(&self, part: Rect) {
        let Some((frame, drawing)) = self.elements() else {
            return;
        };
        let (corner, middle) = (drawing.get_bounding_client_rect(), middle(&frame));
        let scaled = |length: i32| f64::from(length) * self.zoom.get();
        let right = corner.x() + scaled(part.centre().0) - middle.0;
        let down = corner.y() + scaled(part.centre().1) - middle.1;
        let is_out = |offset: f64, size, room| 2.0 * offset.abs() + scaled(size) > f64::from(room);
        if is_out(right, part.width, frame.client_width())
            || is_out(down, part.height, frame.client_height())
        {
            frame.scroll_by_with_x_and_y(right, down);
        }
    }

    pub fn press(&self, event: &MouseEvent) {
        // A press on a scroll bar is the browser's.
        let frame = self.node.cast::<Element>();
        let is_on_bar = event.target_dyn_into::<Element>() == frame
            && frame.is_some_and(|frame| {
                event.offset_x() >= frame.client_width()
                    || event.offset_y() >= frame.client_height()
            });
        self.grip
            .set((!is_on_bar).then(|| (event.client_x(), event.client_y())));
        self.dragged.set(0);
    }

    pub fn drag(&self, event: &MouseEvent) {
        let grip = self.grip.take().filter(|_| event.buttons() == 1);
        if let Some(((x, y), frame)) = grip.zip(self.node.cast::<Element>()) {
            let (left, up) = (x - event.client_x(), y - event.client_y());
            frame.scroll_by_with_x_and_y(left.into(), up.into());
            self.dragged.set(self.dragged.get() + left.abs() + up.abs());
            self.grip.set(Some((event.client_x(), event.client_y())));
        }
    }

    /// Whether the click that follows the last press only ends a drag.
    pub fn was_dragged(&self) -> bool {
        self.dragged.take() > CLICK_SLACK
    }

    /// A pinch on a touchpad comes as the wheel with Ctrl.
    fn turn_wheel(&self, event: &WheelEvent) {
        if event.ctrl_key() || event.meta_key() {
            event.prevent_default();
            let factor = 1.0 - event.delta_y().clamp(-20.0, 20.0) / 100.0;
            let pointer = (event.client_x().into(), event.client_y().into());
            self.zoom_to(self.zoom.get() * factor, Some(pointer));
        }
    }

    /// Two fingers zoom about the point between them. One is left to scroll.
    fn touch(&self, event: &TouchEvent) {
        let finger = |index| {
            let touch = event.touches().get(index)?;
            Some((f64::from(touch.client_x()), f64::from(touch.client_y())))
        };
        let Some(((x1, y1), (x2, y2))) = finger(0).zip(finger(1)) else {
            return self.spread.set(None);
        };
        let spread = (x1 - x2).hypot(y1 - y2).max(1.0);
        if let Some(earlier) = self.spread.replace(Some(spread)) {
            let between = (x1.midpoint(x2), y1.midpoint(y2));
            self.zoom_to(self.zoom.get() * spread / earlier, Some(between));
        }
    }
}

fn middle(frame: &Element) -> (f64, f64) {
    let corner = frame.get_bounding_client_rect();
    let half = |length: i32| f64::from(length) / 2.0;
    (
        corner.x() + half(frame.client_width()),
        corner.y() + half(frame.client_height()),
    )
}

/// The scrolling element must be there from the first drawing on.
#[hook]
pub fn use_pan_zoom() -> Rc<PanZoom> {
    let camera = use_memo((), |()| PanZoom {
        node: NodeRef::default(),
        zoom: Cell::new(1.0),
        grip: Cell::default(),
        dragged: Cell::default(),
        spread: Cell::default(),
    });
    use_effect_with((), {
        let camera = camera.clone();
        move |()| {
            let options = EventListenerOptions::enable_prevent_default();
            let mut listeners = Vec::new();
            if let Some(frame) = camera.node.get() {
                for kind in ["touchstart", "touchmove", "touchend", "touchcancel"] {
                    let camera = camera.clone();
                    let on_touch = move |event: &Event| camera.touch(event.unchecked_ref());
                    listeners.push(EventListener::new(&frame, kind, on_touch));
                }
                let on_wheel = move |event: &Event| camera.turn_wheel(event.unchecked_ref());
                listeners.push(EventListener::new_with_options(
                    &frame, "wheel", options, on_wheel,
                ));
            }
            move || drop(listeners)
        }
    });
    camera
}
