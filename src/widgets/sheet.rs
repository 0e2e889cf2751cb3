use std::sync::Arc;

use leptos::prelude::*;
use overtone_core::{Column, Values};

use super::Binding;
use super::cells::{Cells, Rounding, decimals};

/// What a [`Table`](super::Table) shows, column by column. The first column sets the rows' count.
#[derive(Clone, Default)]
pub struct Sheet {
    pub(super) columns: Vec<(String, Cells)>,
    pub(super) ids: Option<Arc<[String]>>,
}

/// Numbers, or optional ones.
pub trait Numbers: IntoIterator<Item: Into<Option<f64>>> {}

impl<T: IntoIterator<Item: Into<Option<f64>>>> Numbers for T {}

fn collect(numbers: impl Numbers) -> Arc<[f64]> {
    let numbers = numbers.into_iter();
    numbers
        .map(|number| number.into().unwrap_or(f64::NAN))
        .collect()
}

impl Sheet {
    /// Begins with a column of ids. A click on a row lights its sample up in the charts.
    pub fn of_samples(ids: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let ids: Arc<[String]> = ids.into_iter().map(Into::into).collect();
        Self {
            columns: vec![("Sample".into(), Cells::Text(ids.clone()))],
            ids: Some(ids),
        }
    }

    pub fn text(self, title: &str, cells: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.with(
            title,
            Cells::Text(cells.into_iter().map(Into::into).collect()),
        )
    }

    /// Measurements of one quantity, all rounded to the same decimals.
    pub fn numbers(self, title: &str, values: impl Numbers) -> Self {
        let values = collect(values);
        let finite = values.iter().filter(|value| value.is_finite());
        let largest = finite.fold(0.0, |largest: f64, value| largest.max(value.abs()));
        self.with(title, Cells::Numbers(values, Rounding::Beside(largest)))
    }

    /// Rounded to the decimals that suit a value as large as `scale`.
    pub fn numbers_beside(self, title: &str, values: impl Numbers, scale: f64) -> Self {
        self.with(
            title,
            Cells::Numbers(collect(values), Rounding::Beside(scale)),
        )
    }

    /// Figures such as errors, each with four significant digits.
    pub fn figures(self, title: &str, values: impl Numbers) -> Self {
        self.with(title, Cells::Numbers(collect(values), Rounding::Each))
    }

    /// Draws the last column's errors as bars too. One that is far above the best runs off the end,
    /// so that the close ones can be told apart.
    pub fn with_bars(mut self) -> Self {
        if let Some((_, cells)) = self.columns.last_mut()
            && let Cells::Numbers(values, rounding) = cells.clone()
        {
            let extreme = |pick| values.iter().copied().fold(f64::NAN, pick);
            let full = extreme(f64::max as fn(f64, f64) -> f64).min(3.0 * extreme(f64::min));
            *cells = Cells::Bars(values, rounding, full);
        }
        self
    }

    /// The p values of tests.
    pub fn chances(self, title: &str, values: impl Numbers) -> Self {
        self.with(title, Cells::Numbers(collect(values), Rounding::Chance))
    }

    /// Numbers as they were given, such as reference values, but for a single-precision export's noise.
    pub fn exact(self, title: &str, values: impl Numbers) -> Self {
        let tidy = |&value: &f64| match value.fract() {
            0.0 => value,
            _ => format!("{value:.6e}").parse().unwrap_or(value),
        };
        let values: Arc<[f64]> = collect(values).iter().map(tidy).collect();
        let most = values.iter().take(1000).map(|&value| decimals(value)).max();
        // Zeros line a column up, unless one computed value would bury the rest in them.
        let padding = most.filter(|&most| most <= 6).unwrap_or(0);
        self.with(title, Cells::Numbers(values, Rounding::Padded(padding)))
    }

    pub fn counts(self, title: &str, counts: impl IntoIterator<Item = usize>) -> Self {
        self.exact(title, counts.into_iter().map(|count| count as f64))
    }

    /// One of a dataset's own columns.
    pub fn column(self, column: &Column) -> Self {
        match &column.values {
            Values::Numbers(numbers) => self.exact(&column.name, numbers.iter().copied()),
            Values::Labels(labels) => self.text(&column.name, labels),
        }
    }

    /// Anything else, such as badges or buttons, made only for the rows in sight.
    pub fn views<V: IntoView + 'static>(
        self,
        title: &str,
        sort_by: impl IntoIterator<Item = impl Into<String>>,
        cell: impl Fn(usize) -> V + Send + Sync + 'static,
    ) -> Self {
        let keys = sort_by.into_iter().map(Into::into).collect();
        self.with(
            title,
            Cells::Views(keys, Arc::new(move |row| cell(row).into_any())),
        )
    }

    /// Makes the names in the first column a choice of one.
    pub fn picking(mut self, picked: Binding<String>) -> Self {
        if let Some((_, cells)) = self.columns.first_mut()
            && let Cells::Text(names) = cells.clone()
        {
            *cells = Cells::Picks(names, picked);
        }
        self
    }

    /// A plain table of the first rows, in the order given.
    pub fn in_print(&self, caption: String, most_rows: usize) -> impl IntoView + use<> {
        let columns = || self.columns.iter();
        let title = |(title, cells): &(String, Cells)| view! { <th class:number=cells.are_numbers()>{title.clone()}</th> };
        let row = |row| {
            let cell = |(_, cells): &(String, Cells)| view! { <td class:number=cells.are_numbers()>{cells.view(row)}</td> };
            view! { <tr>{columns().map(cell).collect_view()}</tr> }
        };
        view! {
            <table>
                <caption>{caption}</caption>
                <thead><tr>{columns().map(title).collect_view()}</tr></thead>
                <tbody>{(0..self.rows().min(most_rows)).map(row).collect_view()}</tbody>
            </table>
        }
    }

    fn with(mut self, title: &str, cells: Cells) -> Self {
        self.columns.push((title.into(), cells));
        self
    }

    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, |(_, cells)| match cells {
            Cells::Text(texts) | Cells::Picks(texts, _) | Cells::Views(texts, _) => texts.len(),
            Cells::Numbers(values, _) | Cells::Bars(values, ..) => values.len(),
        })
    }
}
