//! A scrolling list of any length that draws only the rows in view.

use std::ops::Range;

use wasm_bindgen::{JsCast, UnwrapThrowExt, closure::Closure};
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

use crate::services::browser::is_touched;

/// Firefox collapses an element taller than about 17 million pixels. Past this height, scrolling is
/// scaled.
const TALLEST_SPACER: f64 = 8_000_000.0;
/// Rows are fetched in whole blocks, with one to spare on each side, so that most scrolling asks
/// for nothing.
const BLOCK: usize = 16;
/// A jump in a long list replaces every row, and so many spare ones would stall the page.
const BLOCK_OF_LONG_LIST: usize = 3;
const LONG_LIST: usize = 250;
/// As tall as a control is in `phone.css`.
const TOUCH_ROW_HEIGHT: u8 = 44;

#[derive(Clone, Copy, PartialEq)]
struct Geometry {
    rows: usize,
    row_height: f64,
    viewport: f64,
    scroll: f64,
}

impl Geometry {
    fn full_height(&self) -> f64 {
        self.rows as f64 * self.row_height
    }

    fn spacer_height(&self) -> f64 {
        self.full_height().min(TALLEST_SPACER)
    }

    /// Pixels of rows that pass for each pixel scrolled.
    fn scale(&self) -> f64 {
        let rows_out_of_view = (self.full_height() - self.viewport).max(1.0);
        let scrollable = (self.spacer_height() - self.viewport).max(1.0);
        rows_out_of_view / scrollable
    }

    /// The height of the rows above the viewport.
    fn passed(&self) -> f64 {
        (self.scroll * self.scale())
            .min(self.full_height() - self.viewport)
            .max(0.0)
    }

    fn wanted(&self) -> Range<usize> {
        let block = if self.rows > LONG_LIST {
            BLOCK_OF_LONG_LIST
        } else {
            BLOCK
        };
        let block_at = |pixel: f64| (pixel / self.row_height) as usize / block;
        let first_block = block_at(self.passed()).saturating_sub(1);
        let last_block = block_at(self.passed() + self.viewport) + 1;
        first_block * block..(last_block + 1) * block
    }

    /// Where a row stands in the spacer at this scroll position.
    fn top_of(&self, row: usize) -> f64 {
        let shift = if self.full_height() > TALLEST_SPACER {
            self.scroll - self.passed()
        } else {
            0.0
        };
        row as f64 * self.row_height + shift
    }

    /// The scroll position that shows `row`: a small step for a neighbour, else with context above
    /// it.
    fn scroll_to_show(&self, row: usize) -> f64 {
        let top = row as f64 * self.row_height - self.passed();
        // A heading may lie over the first row.
        let nearest = top
            .min(self.viewport - self.row_height)
            .max(self.row_height);
        let goal = if (top - nearest).abs() <= 2.0 * self.row_height {
            nearest
        } else {
            self.viewport / 3.0
        };
        (self.scroll + (top - goal) / self.scale()).max(0.0)
    }
}

pub struct VirtualRows {
    /// For the scrolling element, along with `onscroll`.
    pub node: NodeRef,
    pub onscroll: Callback<Event>,
    geometry: Geometry,
}

impl VirtualRows {
    pub fn wanted(&self) -> Range<usize> {
        self.geometry.wanted()
    }

    pub fn is_long(&self) -> bool {
        self.geometry.rows > LONG_LIST
    }

    pub fn first_in_view(&self) -> usize {
        (self.geometry.passed() / self.geometry.row_height) as usize
    }

    pub fn row_height(&self) -> f64 {
        self.geometry.row_height
    }

    pub fn rows_in_view(&self) -> usize {
        (self.geometry.viewport / self.geometry.row_height) as usize
    }

    /// The scrolling element's content, given the rows from `first` on.
    pub fn place(&self, first: usize, rows: Html) -> Html {
        let Geometry { row_height, .. } = self.geometry;
        let spacer = format!(
            "height:{}px;--row-height:{row_height}px",
            self.geometry.spacer_height() as u32
        );
        html! {
            <div class="spacer" role="presentation" style={spacer}>
                <div class="rows" role="presentation" style={format!("top:{}px", self.geometry.top_of(first) as i64)}>
                    { rows }
                </div>
            </div>
        }
    }
}

struct SizeWatch {
    observer: ResizeObserver,
    _on_resize: Closure<dyn Fn()>,
}

impl SizeWatch {
    fn new(resized: Callback<()>) -> Self {
        let on_resize = Closure::<dyn Fn()>::new(move || resized.emit(()));
        Self {
            observer: ResizeObserver::new(on_resize.as_ref().unchecked_ref()).unwrap_throw(),
            _on_resize: on_resize,
        }
    }
}

impl Drop for SizeWatch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

/// A request to scroll a row into view.
#[derive(Clone, Copy, PartialEq)]
pub struct Reveal {
    pub row: usize,
    /// Tells apart two requests for the same row.
    pub serial: u32,
}

/// What is measured of the scrolling element, in pixels.
#[derive(Clone, Copy, Default, PartialEq)]
struct Viewport {
    height: f64,
    scroll: f64,
}

impl Viewport {
    fn of(element: &Element) -> Self {
        Self {
            height: element.client_height().into(),
            scroll: element.scroll_top().into(),
        }
    }
}

/// Follows the scrolling of a list of `rows` rows. It scrolls by itself when `reveal` changes.
#[hook]
pub fn use_virtual_rows(rows: usize, row_height: u8, reveal: Option<Reveal>) -> VirtualRows {
    let node = use_node_ref();
    let viewport = use_state_eq(Viewport::default);
    let row_height = *use_memo(row_height, |&height| {
        f64::from(if is_touched() {
            TOUCH_ROW_HEIGHT
        } else {
            height
        })
    });
    let geometry_in = move |viewport: Viewport| Geometry {
        rows,
        row_height,
        viewport: viewport.height,
        scroll: viewport.scroll,
    };
    let measure = Callback::from({
        let (node, viewport) = (node.clone(), viewport.setter());
        move |()| {
            if let Some(element) = node.cast() {
                viewport.set(Viewport::of(&element));
            }
        }
    });

    // A row may be named before the list has grown to hold it, so this runs again once it has.
    let has_row = reveal.is_some_and(|reveal| reveal.row < rows);
    use_effect_with((reveal, has_row), {
        let (node, measure) = (node.clone(), measure.clone());
        move |_| {
            if let Some((element, reveal)) = node.cast::<Element>().zip(reveal) {
                let scroll = geometry_in(Viewport::of(&element)).scroll_to_show(reveal.row);
                element.set_scroll_top(scroll.round() as i32);
                measure.emit(());
            }
        }
    });
    // Measuring after each drawing would lay the page out an extra time.
    let sizes = use_memo((), |()| SizeWatch::new(measure.clone()));
    use_effect({
        let node = node.clone();
        move || {
            if let Some(element) = node.cast() {
                sizes.observer.observe(&element);
            }
        }
    });
    VirtualRows {
        node,
        onscroll: measure.reform(drop),
        geometry: geometry_in(*viewport),
    }
}

/// Keeps `known` up to date for a list whose length is only told along with its rows.
#[hook]
pub fn use_length(known: &UseStateHandle<usize>, answered: Option<usize>) {
    let known = known.setter();
    use_effect_with(answered, move |&length| {
        known.set(length.unwrap_or_default())
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list(rows: usize, scroll: f64) -> Geometry {
        Geometry {
            rows,
            row_height: 20.0,
            viewport: 600.0,
            scroll,
        }
    }

    #[test]
    fn the_end_of_a_capped_list_is_its_last_row() {
        let end = list(10_000_000, TALLEST_SPACER - 600.0);
        assert_eq!(end.spacer_height(), TALLEST_SPACER);
        assert!(end.wanted().contains(&9_999_999));
        assert!((end.top_of(10_000_000) - TALLEST_SPACER).abs() < 0.01);
    }

    #[test]
    fn a_revealed_row_is_fetched_and_in_view() {
        for (rows, row) in [(5, 4), (1_000, 30), (1_000, 700), (3_000_000, 2_345_678)] {
            let shown = list(rows, list(rows, 0.0).scroll_to_show(row).round());
            assert!(shown.wanted().contains(&row));
            assert!(
                (0.0..=580.0).contains(&(shown.top_of(row) - shown.scroll)),
                "row {row} of {rows}"
            );
        }
    }

    #[test]
    fn a_row_already_in_view_does_not_scroll() {
        assert_eq!(list(1_000, 400.0).scroll_to_show(30), 400.0);
    }
}
