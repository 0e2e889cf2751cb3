//! Tables without spectra: reference values and labels.

use super::grid::Grid;
use super::known::Field;
use crate::problem::refuse;
use crate::{Decimal, Result, limits, words};

/// A table of reference values. Which column holds the ids is settled when it meets the spectra.
#[derive(Debug)]
pub(crate) struct References {
    pub fields: Vec<Field>,
    pub decimal: Decimal,
    /// The number of the first row of values, if the rows follow without a break.
    first_line: Option<usize>,
    pub notes: Vec<String>,
}

impl References {
    pub(super) fn read(grid: &Grid) -> Result<Self> {
        let mut widths: Vec<usize> = grid.rows.iter().map(|row| row.filled).collect();
        widths.sort_unstable();
        let Some(&usual) = widths.get(widths.len() / 2) else {
            refuse!("The table is empty. Export the reference values again.");
        };
        let is_words = |&row: &usize| grid.rows[row].numbers * 2 < grid.rows[row].filled;
        let first_values = (0..grid.rows.len())
            .find(|&row| grid.rows[row].numbers > 0 && grid.rows[row].filled >= usual);
        // Of the rows of words above the values, the header is the fullest, then the one that names
        // the ids, then the first.
        let names_ids = |row| {
            grid.row_text(row)
                .iter()
                .any(|name| words::id_rank(name) > 0)
        };
        let above = 0..first_values
            .unwrap_or(grid.rows.len())
            .min(super::LONGEST_PREAMBLE);
        let fullest = above
            .rev()
            .filter(is_words)
            .max_by_key(|&row| (grid.rows[row].filled, names_ids(row)));
        let is_lone = widths[widths.len() - 1] == 1;
        let head = if is_lone {
            first_values.and_then(|row| row.checked_sub(1))
        } else {
            fullest
        };
        let Some(head) = head.filter(|&head| head + 1 < grid.rows.len()) else {
            refuse!(
                "Reference values need a header that names them, and a row for each sample below it."
            );
        };
        let mut names = grid.row_text(head);
        let body = head + 1..grid.rows.len();
        if body
            .clone()
            .all(|row| grid.rows[row].cells == grid.rows[head].cells + 1)
            && body.clone().any(|row| grid.rows[row].width > names.len())
        {
            // R leaves out the header's cell above the row names.
            names.insert(0, String::new());
        }
        limits::check_count("columns", names.len(), limits::FIELDS)?;
        let is_remark = |&row: &usize| {
            grid.rows[row].numbers == 0
                && grid.rows[row].cells < names.len()
                && grid.rows[row].filled == 1
        };
        let is_units = |&row: &usize| {
            row == head + 1
                && grid.rows[row].numbers == 0
                && first_values.is_some()
                && grid.text(row, 0).is_empty()
        };
        let (mut skipped, mut rows): (Vec<usize>, Vec<usize>) =
            body.partition(|row| is_remark(row) || is_units(row));
        while let [_, .., last] = rows[..]
            && words::names_summary(&grid.text(last, 0))
        {
            skipped.extend(rows.pop());
        }
        limits::check_shape(rows.len(), names.len())?;
        rows.iter()
            .try_for_each(|&row| grid.check_width(row, names.len()))?;
        let (Some(&first), Some(&last)) = (rows.first(), rows.last()) else {
            refuse!("There is a header, but no reference values below it.");
        };
        let texts = grid.texts(rows.iter().copied(), &Vec::from_iter(0..names.len()));
        let first_line = grid.line(first);
        Ok(Self {
            fields: names
                .into_iter()
                .zip(texts)
                .map(|(name, texts)| Field { name, texts })
                .collect(),
            decimal: grid.decimal(),
            first_line: (grid.line(last) - first_line + 1 == rows.len()).then_some(first_line),
            notes: Vec::from_iter(super::skipped_note(grid, skipped)),
        })
    }

    pub fn rows(&self) -> usize {
        self.fields.first().map_or(0, |field| field.texts.len())
    }

    pub fn has_numbers(&self) -> bool {
        self.fields
            .iter()
            .any(|field| !field.is_empty() && !field.is_text())
    }

    /// Words for a cell, from its field and row.
    pub fn places(&self) -> impl Fn(usize, usize) -> String + use<> {
        let first_line = self.first_line;
        move |field, row| match first_line {
            Some(line) => format!("Row {}, column {}", line + row, field + 1),
            None => format!("Entry {} of column {}", row + 1, field + 1),
        }
    }
}
