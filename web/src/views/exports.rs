//! The menu of tables to save.

use sassmatch::workbench::{Choice, Table};
use yew::prelude::*;

use crate::components::controls::Select;
use crate::services::{Page, sharing::save_csv};

const TABLES: [(&str, Table); 2] = [("Captures as CSV", Table::Captures), ("Kernels as CSV", Table::Kernels)];

pub fn menu(page: &Page) -> Html {
    let choices = TABLES.map(|(label, _)| Choice { value: label.to_owned(), label: label.to_owned() }).to_vec();
    let onpick = page.with(|page, picked: String| {
        TABLES.iter().filter(|(label, _)| *label == picked).for_each(|&(_, table)| save_csv(page, table));
    });
    html! { <Select label="Export" {choices} {onpick} /> }
}
