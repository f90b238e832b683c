//! The table of kernels: filtered, sorted, and with a template's instances gathered.

use std::collections::BTreeMap;
use std::ops::Range;

use sassmatch::Kernel;
use sassmatch::report;
use serde::{Deserialize, Serialize};

use super::{Bench, KernelRow};
use crate::workspace::{Arrangement, Order};

const MATCHES: &str = "matches";

/// Which kernels a table has, and in what order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct KernelFilter {
    /// A part of any of its names, in any case.
    pub name: String,
    /// It is ignored if this dump lacks the column.
    pub order: Option<Order>,
}

impl From<&Arrangement> for KernelFilter {
    fn from(arrangement: &Arrangement) -> Self {
        Self {
            name: arrangement.filter.clone(),
            order: arrangement.order.clone(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KernelTable {
    pub columns: Vec<Column>,
    pub kernels: usize,
    /// Whether any two of them are instances of one template.
    pub has_templates: bool,
    /// How many rows there are.
    pub total: usize,
    pub rows: Vec<TableRow>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    pub title: String,
    pub help: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableRow {
    /// For a template, its first instance that is undecided, or else its first.
    pub kernel: KernelRow,
    pub kind: RowKind,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RowKind {
    Kernel,
    /// Its cells have all its instances' matches, and the largest of their other figures.
    Template {
        instances: usize,
        is_open: bool,
    },
    /// A kernel under its template's row.
    Instance,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    /// `None` until it is worked out.
    pub value: Option<usize>,
    pub is_derived: bool,
}

impl Bench {
    /// Templates are gathered if there is a list of those that are open.
    pub fn kernel_table(
        &self,
        filter: &KernelFilter,
        open_templates: Option<&[String]>,
        range: Range<usize>,
    ) -> KernelTable {
        let kernels = self.filtered_kernels(filter);
        let groups = self.by_template(&kernels);
        let mut rows: Vec<(RowKind, &[Kernel<'_>])> = Vec::new();
        match open_templates {
            None => rows.extend(kernels.chunks(1).map(|one| (RowKind::Kernel, one))),
            Some(open) => {
                for group in &groups {
                    let is_open = open.contains(&self.dump().short_name(group[0]).stem);
                    rows.extend(rows_of_template(group, is_open));
                }
            }
        }
        let figures = self.figure_columns();
        let shown = rows.iter().skip(range.start).take(range.len());
        let matches = Column {
            title: MATCHES.to_owned(),
            help: "Matches of the current matcher".to_owned(),
        };
        let titled = figures.iter().map(|column| Column {
            title: column.title(),
            help: column.help(),
        });
        KernelTable {
            columns: std::iter::once(matches).chain(titled).collect(),
            kernels: kernels.len(),
            has_templates: groups.len() < kernels.len(),
            total: rows.len(),
            rows: shown
                .map(|&(kind, kernels)| self.table_row(kind, kernels, &figures))
                .collect(),
        }
    }

    /// The columns of widths come all at once and last, so that none moves while the figures arrive.
    fn figure_columns(&self) -> Vec<report::Column> {
        let dump = self.dump();
        let is_whole = !dump.is_arriving() && !dump.is_tallying();
        report::Column::all_for(dump.statistics.iter().filter(|_| is_whole))
    }

    pub(super) fn filtered_kernels(&self, filter: &KernelFilter) -> Vec<Kernel<'_>> {
        let is_wanted = |&kernel: &Kernel<'_>| self.dump().is_called(kernel, &filter.name);
        let mut wanted: Vec<Kernel<'_>> = self.listing().kernels().filter(is_wanted).collect();
        let Some(Order { column, descending }) = &filter.order else {
            return wanted;
        };
        let figures = self.figure_columns();
        let figure = figures.iter().find(|each| Some(each.title()) == *column);
        match column.as_deref() {
            None => wanted.sort_by_cached_key(|&kernel| self.dump().short_name(kernel).text()),
            Some(title) if title != MATCHES && figure.is_none() => return wanted,
            Some(_) => wanted.sort_by_cached_key(|&kernel| self.cell(kernel, figure).value),
        }
        if *descending {
            wanted.reverse();
        }
        wanted
    }

    /// Each group stands where its first kernel did. A kernel that is no template is alone in its own.
    fn by_template<'a>(&self, kernels: &[Kernel<'a>]) -> Vec<Vec<Kernel<'a>>> {
        let mut groups: Vec<Vec<Kernel<'a>>> = Vec::new();
        let mut positions = BTreeMap::new();
        for &kernel in kernels {
            let next = groups.len();
            let template = self.dump().template_of(kernel);
            let position = template.map_or(next, |name| *positions.entry(name).or_insert(next));
            if position == next {
                groups.push(Vec::new());
            }
            groups[position].push(kernel);
        }
        groups
    }

    /// With no column, it counts the matches.
    fn cell(&self, kernel: Kernel<'_>, column: Option<&report::Column>) -> Cell {
        let Some(column) = column else {
            let value = self.found(kernel).map(|found| found.count());
            return Cell {
                value,
                is_derived: false,
            };
        };
        let figure = self
            .dump()
            .statistics
            .get(kernel.index())
            .map(|statistics| column.figure(statistics));
        Cell {
            value: figure.map(|figure| figure.value),
            is_derived: figure.is_some_and(|figure| figure.is_derived),
        }
    }

    fn table_row(
        &self,
        kind: RowKind,
        kernels: &[Kernel<'_>],
        figures: &[report::Column],
    ) -> TableRow {
        let matches = Cell {
            value: kernels
                .iter()
                .map(|&kernel| self.cell(kernel, None).value)
                .sum(),
            is_derived: false,
        };
        let largest = figures.iter().map(|column| {
            let cells = kernels
                .iter()
                .map(|&kernel| self.cell(kernel, Some(column)));
            cells
                .max_by_key(|cell| cell.value.unwrap_or(usize::MAX))
                .unwrap_or_default()
        });
        let is_undecided = |kernel: &&Kernel<'_>| {
            self.found(**kernel)
                .is_some_and(|found| found.undecided().is_some())
        };
        TableRow {
            kernel: self.kernel_row(*kernels.iter().find(is_undecided).unwrap_or(&kernels[0])),
            kind,
            cells: std::iter::once(matches).chain(largest).collect(),
        }
    }
}

fn rows_of_template<'a, 'b>(
    instances: &'a [Kernel<'b>],
    is_open: bool,
) -> Vec<(RowKind, &'a [Kernel<'b>])> {
    if instances.len() == 1 {
        return vec![(RowKind::Kernel, instances)];
    }
    let template = RowKind::Template {
        instances: instances.len(),
        is_open,
    };
    let shown = instances
        .chunks(1)
        .filter(|_| is_open)
        .map(|one| (RowKind::Instance, one));
    std::iter::once((template, instances))
        .chain(shown)
        .collect()
}
