//! Tables with the wavelengths down one column: transposed tables, and one spectrum a file.

use std::ops::Range;

use super::grid::Grid;
use super::known::{self, Field};
use super::number::{self, Cell};
use crate::problem::{quoted, refuse};
use crate::scans::{Scans, choose_part};
use crate::{Options, Result, limits, words};

/// An unbroken run of numbers down one column.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub column: usize,
    pub rows: Range<usize>,
    /// The words above it: the nearest that name an axis, or else the nearest.
    pub label: Option<String>,
    pub positions: Vec<f64>,
}

impl Run {
    /// The longest run in each column that could hold the wavelengths.
    pub fn candidates(grid: &Grid) -> Vec<Self> {
        const NARROW: usize = 16;
        let width = grid.rows[grid.rows.len() / 2].width;
        let columns =
            (0..width).filter(|&column| width <= NARROW || column < 4 || column == width - 1);
        columns
            .filter_map(|column| Self::longest(grid, column))
            .collect()
    }

    fn longest(grid: &Grid, column: usize) -> Option<Self> {
        let mut rows =
            runs(grid, column).max_by_key(|rows| (rows.len(), std::cmp::Reverse(rows.start)))?;
        // Some instruments end their preamble with lone numbers.
        rows.start = rows.clone().find(|&row| grid.rows[row].cells > 1)?;
        let width = grid.rows[rows.start].width;
        let above = (rows.start.saturating_sub(8)..rows.start).rev();
        let labels: Vec<String> = above
            .take_while(|&row| grid.rows[row].cells + 1 >= width && grid.rows[row].width > 1)
            // R leaves out the header's cell above the row names.
            .map(|row| match grid.rows[row].cells < width {
                true => column
                    .checked_sub(1)
                    .map_or_else(String::new, |left| grid.text(row, left)),
                false => grid.text(row, column),
            })
            .collect();
        let label = labels.iter().find(|label| words::names_axis(label));
        Some(Self {
            column,
            label: label.or(labels.first()).cloned(),
            positions: grid.column(rows.clone(), column),
            rows,
        })
    }

    pub fn is_named(&self) -> bool {
        self.label.as_deref().is_some_and(words::names_axis)
    }

    /// The width that most of its rows have. Wholly empty columns at the end don't count.
    pub fn width(&self, grid: &Grid) -> usize {
        let mut widths: Vec<usize> = self.rows.clone().map(|row| grid.rows[row].width).collect();
        widths.sort_unstable();
        let (usual, widest) = (widths[widths.len() / 2], widths[widths.len() - 1]);
        let all_reach = self.rows.clone().all(|row| grid.rows[row].cells >= widest);
        if all_reach { widest } else { usual }
    }

    /// The table's rows and its width, unless it is broken or ragged.
    pub fn table(&self, grid: &Grid) -> Result<(Vec<usize>, usize)> {
        let width = self.width(grid);
        self.check_unbroken(grid, width)?;
        (self.rows.clone()).try_for_each(|row| grid.check_width(row, width))?;
        Ok((self.rows.clone().collect(), width))
    }

    /// Refuses a table whose wavelengths go on beyond a cell that is no number.
    fn check_unbroken(&self, grid: &Grid, width: usize) -> Result<()> {
        let is_data =
            |row: usize| grid.rows[row].width == width && grid.rows[row].numbers * 2 > width;
        let other =
            runs(grid, self.column).find(|rows| rows.end != self.rows.end && is_data(rows.start));
        let Some(other) = other else { return Ok(()) };
        let row = other.end.min(self.rows.end);
        refuse!(
            "{} holds {} among the wavelengths. Correct the cell, or keep one table to a file.",
            grid.place(row, self.column),
            quoted(&grid.text(row, self.column))
        )
    }
}

fn runs(grid: &Grid, column: usize) -> impl Iterator<Item = Range<usize>> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let is_number = |&row: &usize| grid.number(row, column).is_finite();
        let start = (next..grid.rows.len()).find(is_number)?;
        next = start + (start..grid.rows.len()).take_while(is_number).count();
        Some(start..next)
    })
}

pub(super) fn read(grid: Grid, axis: Run, options: &Options) -> Result<Scans> {
    let (rows, width) = axis.table(&grid)?;
    let mut notes = Vec::new();
    let mut columns = value_columns(&grid, &axis, width, &mut notes)?;

    let heading = heading_rows(&grid, &axis, &columns, width);
    let row_field = |row: usize| {
        let mut texts = grid.row_text(row);
        if grid.rows[row].cells + 1 == width {
            texts.insert(0, String::new());
        }
        texts.resize(width.max(texts.len()), String::new());
        // Where each spectrum has its own column of wavelengths, its name stands above that.
        let is_paired = columns.len() > 1 && columns.iter().zip(0..).all(|(&c, n)| c == 2 * n + 1);
        let shift = usize::from(is_paired && texts[1].is_empty());
        let name = texts[axis.column].trim_end_matches(':');
        Field {
            name: if shift == 1 { "sample" } else { name }.into(),
            texts: columns
                .iter()
                .map(|&column| texts[column - shift].clone())
                .collect(),
        }
    };
    let mut described: Vec<usize> = heading.collect();
    let names = described
        .last()
        .map_or_else(Vec::new, |&row| row_field(row).texts);
    let are_quantities = names.len() > 1 && words::most_processed(&names).is_some();

    let mut scans = Scans::default();
    if are_quantities || columns.len() == 1 {
        let chosen = if are_quantities {
            choose_part("columns", &names, words::most_processed(&names), options)?
        } else {
            0
        };
        scans = scans.part_of(names, chosen);
        columns = vec![columns[chosen]];
    } else {
        let below = (axis.rows.end..grid.rows.len()).filter(|&row| grid.rows[row].filled > 1);
        let is_field = |&row: &usize| {
            let name = grid.text(row, axis.column);
            grid.rows[row].cells >= width && !name.is_empty() && !words::names_summary(&name)
        };
        let (footer, skipped): (Vec<usize>, Vec<usize>) =
            below.take(limits::FIELDS).partition(is_field);
        described.extend(footer);
        notes.extend(super::skipped_note(&grid, skipped));
        let is_units = |field: Field| {
            field.distinct() == 1
                && (field.name.is_empty()
                    || words::names_axis(&field.name)
                    || super::is_missing(&field.name))
        };
        described.retain(|&row| !is_units(row_field(row)));
        let mut fields: Vec<Field> = described.iter().map(|&row| row_field(row)).collect();
        name_the_axis_row(&mut fields);
        let place = |field: usize, row: usize| grid.place(described[field], columns[row]);
        scans.known = known::sort(fields, grid.decimal(), options, &place, &mut notes)?;
    }
    limits::check_shape(columns.len(), rows.len())?;
    grid.check_values(&rows, &columns)?;

    let texts = grid.texts(axis.rows.clone(), &[axis.column]).remove(0);
    let cells: Vec<Cell> = texts.iter().map(|text| Cell::of(text)).collect();
    Ok(Scans {
        positions: number::positions(&cells, grid.decimal()),
        unit: axis.label.as_deref().and_then(words::unit_in),
        values: transposed(&grid, &rows, &columns),
        notes,
        ..scans
    })
}

/// The columns of numbers, but for an index and further copies of the wavelengths.
fn value_columns(
    grid: &Grid,
    axis: &Run,
    width: usize,
    notes: &mut Vec<String>,
) -> Result<Vec<usize>> {
    let names = axis
        .rows
        .start
        .checked_sub(1)
        .map_or_else(Vec::new, |row| grid.row_text(row));
    let mut columns = Vec::new();
    for column in (0..width.max(names.len())).filter(|&column| column != axis.column) {
        let values = || axis.rows.clone().map(|row| grid.number(row, column));
        let is_index = column < axis.column && words::is_counter(&Vec::from_iter(values()));
        let is_empty = !values().any(f64::is_finite);
        if let Some(name) = names
            .get(column)
            .filter(|name| is_empty && axis.is_named() && !name.is_empty())
        {
            notes.push(format!(
                "Column {} ({}) holds no numbers, and is left out.",
                column + 1,
                quoted(name)
            ));
        }
        if is_index || is_empty || values().eq(axis.positions.iter().copied()) {
            continue;
        }
        if axis.is_named() && names.get(column) == axis.label.as_ref() {
            refuse!(
                "Column {} has other wavelengths than column {}. Save its spectrum as a file of its own.",
                column + 1,
                axis.column + 1
            );
        }
        columns.push(column);
    }
    if columns.is_empty() {
        refuse!("There are wavelengths, but no values beside them. Export the data again.");
    }
    Ok(columns)
}

/// The rows just above the values that say something of the spectra. A title fills too few cells.
fn heading_rows(grid: &Grid, axis: &Run, columns: &[usize], width: usize) -> Range<usize> {
    let end = axis.rows.start;
    let spans = |&row: &usize| {
        grid.rows[row].cells + 1 >= width && grid.rows[row].width <= grid.rows[end].cells
    };
    let rows = (end.saturating_sub(limits::FIELDS)..end)
        .rev()
        .take_while(spans);
    let is_full = |&row: &usize| {
        grid.rows[row].filled >= columns.len().max(2) && grid.rows[row].width + 1 >= width
    };
    let nearest = || rows.clone().next().filter(|&row| grid.rows[row].filled > 1);
    rows.clone()
        .filter(is_full)
        .last()
        .or_else(nearest)
        .unwrap_or(end)..end
}

/// The row that starts with "Wavelength" holds the ids, unless another row claims them.
fn name_the_axis_row(fields: &mut [Field]) {
    let mut has_ids = fields.iter().any(|field| words::id_rank(&field.name) > 2);
    for (index, field) in fields.iter_mut().enumerate() {
        if words::names_axis(&field.name) || index == 0 && field.name.is_empty() {
            field.name = if has_ids { "label" } else { "sample" }.into();
            has_ids = true;
        }
    }
    if let [field] = fields
        && field.distinct() > 1
    {
        field.name = "sample".into();
    }
}

pub(super) fn transposed(grid: &Grid, rows: &[usize], columns: &[usize]) -> Vec<f64> {
    let mut values = vec![0.0; rows.len() * columns.len()];
    // A few rows at a time, so that both reading and writing stay in the cache.
    for (block, chunk) in rows.chunks(16).enumerate() {
        let chunk: Vec<&[f64]> = chunk.iter().map(|&row| grid.numbers(row)).collect();
        for (spectrum, &column) in values.chunks_exact_mut(rows.len()).zip(columns) {
            for (value, numbers) in spectrum[block * 16..].iter_mut().zip(&chunk) {
                *value = numbers[column];
            }
        }
    }
    values
}
