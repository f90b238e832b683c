//! Parts that several views share. None of them reads the page's state.

pub mod controls;
pub mod highlight;
pub mod numbers;
pub mod tokens;
pub mod virtual_rows;
