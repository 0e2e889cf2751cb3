//! A table's cells. Numbers are parsed once, into one block; text is read again when it's wanted.

use std::borrow::Cow;
use std::ops::Range;

use super::dialect::Dialect;
use super::fields::Fields;
use super::number::Cell;
use crate::problem::{quoted, refuse};
use crate::{Decimal, Result, limits};

pub(crate) struct Grid<'a> {
    text: Cow<'a, str>,
    dialect: Dialect,
    /// The cells of all the rows: NaN where one is no number.
    numbers: Vec<f64>,
    /// Empty rows are left out.
    pub rows: Vec<Row>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Row {
    /// Where the row begins in the text, and in the numbers.
    pub byte: usize,
    first: usize,
    pub cells: usize,
    /// The cells up to the last that isn't empty.
    pub width: usize,
    pub filled: usize,
    pub numbers: usize,
}

/// Long form takes a row for each value.
const MOST_ROWS: usize = 20_000_000;
const MOST_CELLS: usize = limits::VALUES + limits::VALUES / 10;

impl<'a> Grid<'a> {
    pub fn parse(
        mut text: Cow<'a, str>,
        dialect: Dialect,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Self> {
        let Dialect { separator, decimal } = dialect;
        if separator == b' ' {
            text = single_spaced(&text).into();
        }
        if text.len() > MOST_ROWS {
            check_rows(count(text.as_bytes(), |byte| byte == b'\n'))?;
        }
        let mut numbers = Vec::with_capacity(most_cells(text.as_bytes(), separator)?);
        let mut rows = Vec::new();
        let (mut fields, mut odd) = (Fields::new(separator), Vec::new());
        let (mut byte, mut reported) = (0, 0);
        while byte < text.len() {
            let first = numbers.len();
            odd.clear();
            let rest = fields.numbers(&text.as_bytes()[byte..], decimal, &mut numbers, &mut odd);
            let row = settle(&mut numbers[first..], &odd, decimal);
            if row.filled > 0 {
                rows.push(Row { byte, first, ..row });
                check_rows(rows.len())?;
            } else {
                numbers.truncate(first);
            }
            byte = text.len() - rest.len();
            if byte - reported > 1 << 20 {
                reported = byte;
                progress(byte as f64 / text.len() as f64);
            }
        }
        Ok(Self {
            text,
            dialect,
            numbers,
            rows,
        })
    }

    pub fn decimal(&self) -> Decimal {
        self.dialect.decimal
    }

    pub fn numbers(&self, row: usize) -> &[f64] {
        let Row { first, cells, .. } = self.rows[row];
        &self.numbers[first..first + cells]
    }

    pub fn number(&self, row: usize, column: usize) -> f64 {
        self.numbers(row).get(column).copied().unwrap_or(f64::NAN)
    }

    pub fn column(&self, rows: Range<usize>, column: usize) -> Vec<f64> {
        rows.map(|row| self.number(row, column)).collect()
    }

    /// For each of the `columns`, which ascend, its text in these rows.
    pub fn texts(&self, rows: impl Iterator<Item = usize>, columns: &[usize]) -> Vec<Vec<String>> {
        let mut texts = vec![Vec::new(); columns.len()];
        let mut fields = Fields::new(self.dialect.separator);
        for row in rows {
            fields.start(&self.text.as_bytes()[self.rows[row].byte..]);
            for (texts, &column) in texts.iter_mut().zip(columns) {
                texts.push(fields.text_at(column));
            }
        }
        texts
    }

    /// A row's text, up to its last filled cell.
    pub fn row_text(&self, row: usize) -> Vec<String> {
        let mut fields = Fields::new(self.dialect.separator);
        fields.start(&self.text.as_bytes()[self.rows[row].byte..]);
        (0..self.rows[row].width)
            .map(|column| fields.text_at(column))
            .collect()
    }

    pub fn text(&self, row: usize, column: usize) -> String {
        self.texts([row].into_iter(), &[column]).remove(0).remove(0)
    }

    /// The row's number as an editor or a spreadsheet shows it.
    pub fn line(&self, row: usize) -> usize {
        let (bytes, start) = (self.text.as_bytes(), self.rows[row].byte);
        let breaks = bytes[start..]
            .iter()
            .take_while(|byte| matches!(byte, b'\n' | b'\r'));
        let ends_line = |&at: &usize| {
            bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n')
        };
        (0..start + breaks.count()).filter(ends_line).count() + 1
    }

    pub fn place(&self, row: usize, column: usize) -> String {
        format!("Row {}, column {}", self.line(row), column + 1)
    }

    /// Refuses a row that has too few cells, or values past the table's `width`.
    pub fn check_width(&self, row: usize, width: usize) -> Result<()> {
        let found = self.rows[row];
        if found.cells >= width && found.width <= width {
            return Ok(());
        }
        let (cells, remedy) = match found.cells < width {
            true => (found.cells, "Complete the row or remove it"),
            false => (found.width, "Look for a stray separator in it"),
        };
        let line = self.line(row);
        refuse!("Row {line} has {cells} cells, but the table has {width} columns. {remedy}.")
    }

    /// Refuses text among the values of spectra. Words for "missing" may stay.
    pub fn check_values(&self, rows: &[usize], columns: &[usize]) -> Result<()> {
        let mut fields = Fields::new(self.dialect.separator);
        for &row in rows {
            let numbers = self.numbers(row);
            fields.start(&self.text.as_bytes()[self.rows[row].byte..]);
            for &column in columns.iter().filter(|&&column| numbers[column].is_nan()) {
                let cell = fields.text_at(column);
                if Cell::of(&cell) == Cell::Text {
                    refuse!(
                        "{} holds {}, but a spectrum has only numbers. Correct the cell.",
                        self.place(row, column),
                        quoted(&cell)
                    );
                }
            }
        }
        Ok(())
    }

    /// These rows' values in these columns, both ascending, gathered in the grid's own memory.
    pub fn into_block(mut self, rows: &[usize], columns: &[usize]) -> Vec<f64> {
        let runs: Vec<&[usize]> = columns.chunk_by(|&a, &b| b == a + 1).collect();
        let mut end = 0;
        for &row in rows {
            for run in &runs {
                let from = self.rows[row].first + run[0];
                self.numbers.copy_within(from..from + run.len(), end);
                end += run.len();
            }
        }
        self.numbers.truncate(end);
        self.numbers.shrink_to_fit();
        self.numbers
    }
}

/// Fills in the `odd` cells that are numbers after all, and counts what the row holds.
fn settle(numbers: &mut [f64], odd: &[(usize, Cell)], decimal: Decimal) -> Row {
    let mixed = odd.iter().any(|(_, cell)| cell.shows(decimal.other()));
    let cells = numbers.len();
    let mut row = Row {
        cells,
        width: cells,
        filled: cells,
        numbers: cells,
        ..Row::default()
    };
    for &(column, cell) in odd.iter().rev() {
        match cell.value(decimal, mixed) {
            Some(number) => numbers[column] = number,
            None => row.numbers -= 1,
        }
        if cell == Cell::Empty {
            row.filled -= 1;
            row.width -= usize::from(row.width == column + 1);
        }
    }
    row
}

/// A bound on the number of cells, so that their block is allocated once or refused at once.
fn most_cells(text: &[u8], separator: u8) -> Result<usize> {
    let ends_cell = |byte: u8| (byte == separator) | (byte == b'\n') | (byte == b'\r');
    let cells = count(text, ends_cell) + 1;
    limits::check_count("cells", cells, MOST_CELLS)?;
    Ok(cells)
}

fn check_rows(with_header: usize) -> Result<()> {
    limits::check_count("rows", with_header.saturating_sub(1), MOST_ROWS)
}

fn count(text: &[u8], counts: impl Fn(u8) -> bool) -> usize {
    // Counting in bytes lets the compiler use SIMD.
    let in_chunk = |chunk: &[u8]| {
        chunk
            .iter()
            .fold(0, |sum, &byte| sum + u8::from(counts(byte)))
    };
    text.chunks(240).map(in_chunk).map(usize::from).sum()
}

/// Columns that are aligned with spaces, as columns with one space between them.
fn single_spaced(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    for line in text.split_inclusive(['\n', '\r']) {
        for word in line.split_ascii_whitespace() {
            spaced.push_str(word);
            spaced.push(' ');
        }
        spaced.truncate(spaced.trim_end_matches(' ').len());
        spaced.extend(line.chars().last().filter(|c| matches!(c, '\n' | '\r')));
    }
    spaced
}
