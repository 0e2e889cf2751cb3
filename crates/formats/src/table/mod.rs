//! Tables of text, in any of the ways that they hold spectra. Workbooks come here too.

mod columns;
mod dialect;
mod fields;
mod grid;
pub(crate) mod header;
pub(crate) mod known;
mod layout;
mod long;
pub(crate) mod number;
mod references;
mod rows;
mod short;
mod wide;

use std::borrow::Cow;

pub(crate) use dialect::Dialect;
use grid::Grid;
use layout::Plan;
pub(crate) use layout::no_wavelengths;
use overtone_core::Unit;
pub(crate) use references::References;
pub(crate) use wide::Wide;

use crate::scans::Scans;
use crate::{Layout, Options, Result, limits};

/// The most rows that are searched for a header.
const LONGEST_PREAMBLE: usize = 300;

/// What a file or a sheet turned out to hold.
pub(crate) enum Content {
    Spectra(Box<Scans>),
    References(References),
}

/// Nothing, if the text is no table.
pub(crate) fn read(
    text: Cow<str>,
    dialect: Dialect,
    options: &Options,
    progress: &mut dyn FnMut(f64),
) -> Result<Option<Content>> {
    let grid = Grid::parse(text, dialect, progress)?;
    if grid.rows.is_empty() {
        return Ok(None);
    }
    let (layout, scans) = match layout::plan(&grid, options)? {
        Some(Plan::Rows(header)) => (Layout::Rows, rows::read(grid, header, options)?),
        Some(Plan::Columns(axis)) => (Layout::Columns, columns::read(grid, axis, options)?),
        Some(Plan::Long(axis)) => (Layout::Long, long::read(grid, axis, options)?),
        Some(Plan::BareColumns(header)) => (Layout::Columns, bare_columns(&grid, &header)?),
        None => return Ok(References::read(&grid).ok().map(Content::References)),
    };
    let layout = Some(layout);
    Ok(Some(Content::Spectra(Box::new(Scans { layout, ..scans }))))
}

/// For a table that is known to hold reference values.
pub(crate) fn read_references(
    text: Cow<str>,
    mut dialect: Dialect,
    options: &Options,
) -> Result<References> {
    // Under a header without commas, `1,66` is one number.
    let is_header = |line: &&str| line.contains(char::is_alphabetic);
    if dialect.separator == b','
        && !text
            .lines()
            .filter(is_header)
            .any(|line| line.contains(','))
    {
        dialect = Dialect::with(b';', &text, options)?;
    }
    References::read(&Grid::parse(text, dialect, &mut |_| {})?)
}

fn bare_columns(grid: &Grid, header: &rows::Header) -> Result<Scans> {
    let (rows, columns) = (
        Vec::from_iter(header.body..grid.rows.len()),
        &header.families[0].columns,
    );
    limits::check_shape(columns.len(), rows.len())?;
    rows.iter()
        .try_for_each(|&row| grid.check_width(row, header.names.len()))?;
    grid.check_values(&rows, columns)?;
    let positions = (1..=rows.len()).map(|n| n as f64).collect();
    Ok(Scans::new(
        positions,
        Some(Unit::Other),
        columns::transposed(grid, &rows, columns),
    ))
}

/// How many numbers a row of data has: the median, with each row weighted by its numbers.
fn typical_numbers(grid: &Grid) -> usize {
    let mut counts: Vec<usize> = grid.rows.iter().map(|row| row.numbers).collect();
    counts.sort_unstable();
    let mut remaining = counts.iter().sum::<usize>() / 2;
    let is_middle = |&count: &usize| {
        let is_reached = count > remaining;
        remaining = remaining.saturating_sub(count);
        is_reached
    };
    counts.into_iter().find(is_middle).unwrap_or(0)
}

fn is_missing(text: &str) -> bool {
    number::Cell::of(text) == number::Cell::Missing
}

fn skipped_note(grid: &Grid, mut rows: Vec<usize>) -> Option<String> {
    rows.sort_unstable();
    let (line, opening) = rows
        .first()
        .map(|&row| (grid.line(row), grid.text(row, 0)))?;
    let opening = crate::problem::quoted(&opening);
    Some(match rows.len() - 1 {
        0 => format!("Row {line} ({opening}) holds no sample's data, and is left out."),
        more => format!(
            "Row {line} ({opening}) and {more} more hold no sample's data, and are left out."
        ),
    })
}
