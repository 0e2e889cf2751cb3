//! Reading one row of a table, from the left, and only as far as is needed.

use csv_core::ReadFieldResult;

use super::number::{self, Cell};
use super::short;
use crate::{Decimal, export, text};

pub(super) struct Fields<'a> {
    /// Made when a cell first has quotation marks, since that takes longer than reading a row.
    reader: Option<csv_core::Reader>,
    separator: u8,
    rest: &'a [u8],
    /// The next column, until the row has ended.
    next: Option<usize>,
    field: Vec<u8>,
}

impl<'a> Fields<'a> {
    pub fn new(separator: u8) -> Self {
        Self {
            reader: None,
            separator,
            rest: &[],
            next: None,
            field: Vec::new(),
        }
    }

    pub fn start(&mut self, row: &'a [u8]) {
        (self.rest, self.next) = (row, Some(0));
    }

    /// Adds the cells of the first row of `text` to `numbers`, and returns the text after it. A
    /// cell that is no plain number is NaN there, and is listed with its column in `odd`.
    pub fn numbers(
        &mut self,
        mut text: &'a [u8],
        decimal: Decimal,
        numbers: &mut Vec<f64>,
        odd: &mut Vec<(usize, Cell)>,
    ) -> &'a [u8] {
        let (first, separator) = (numbers.len(), self.separator);
        loop {
            text = bare_numbers(text, separator, decimal, numbers);
            self.rest = text;
            let is_last = !self.read();
            let field = self.field.as_slice();
            text = self.rest;
            let number = number::plain(field, decimal).unwrap_or_else(|| {
                odd.push((
                    numbers.len() - first,
                    Cell::of(&String::from_utf8_lossy(field)),
                ));
                f64::NAN
            });
            numbers.push(number);
            if is_last {
                return text;
            }
        }
    }

    pub fn text_at(&mut self, column: usize) -> String {
        while let Some(next) = self.next {
            self.next = self.read().then_some(next + 1);
            if next == column {
                let field = String::from_utf8_lossy(&self.field);
                let cell = text::trim(&field);
                // After a separator and a space, CSV leaves the quotation marks on.
                let inner = cell
                    .strip_prefix('"')
                    .and_then(|cell| cell.strip_suffix('"'));
                let cell = inner.filter(|_| field.starts_with(' ')).unwrap_or(cell);
                return export::unprotected(cell).into();
            }
        }
        String::new()
    }

    /// Reads a field, and tells whether another follows it.
    fn read(&mut self) -> bool {
        self.field.clear();
        if !self.rest.starts_with(b"\"") {
            let is_end = |&byte: &u8| byte == self.separator || matches!(byte, b'\n' | b'\r');
            let (field, rest) = self
                .rest
                .split_at(self.rest.iter().position(is_end).unwrap_or(self.rest.len()));
            self.field.extend(field);
            self.rest = rest.get(1..).unwrap_or_default();
            return rest.first() == Some(&self.separator);
        }
        let build = || {
            csv_core::ReaderBuilder::new()
                .delimiter(self.separator)
                .build()
        };
        let reader = self.reader.get_or_insert_with(build);
        reader.reset();
        let mut buffer = [0; 64];
        loop {
            let (result, read, written) = reader.read_field(self.rest, &mut buffer);
            self.rest = &self.rest[read..];
            self.field.extend(&buffer[..written]);
            match result {
                ReadFieldResult::Field { record_end } => return !record_end,
                ReadFieldResult::End => return false,
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
            }
        }
    }
}

/// Parses cells where they lie, for as long as they are bare numbers. Returns the text that is left.
#[inline(never)]
fn bare_numbers<'a>(
    mut text: &'a [u8],
    separator: u8,
    decimal: Decimal,
    numbers: &mut Vec<f64>,
) -> &'a [u8] {
    let mark = if decimal == Decimal::Point {
        b'.'
    } else {
        b','
    };
    let ends_cell = |text: &[u8], length: usize| text.get(length) == Some(&separator);
    let mut are_short = mark != separator;
    loop {
        // Where one number is too long the next is likely to be, and is not tried.
        if are_short {
            text = short::numbers(text, separator, mark, numbers);
        }
        match fast_float2::parse_partial::<f64, _>(text) {
            Ok((number, length))
                if mark == b'.' && number.is_finite() && ends_cell(text, length) =>
            {
                are_short = length < 10;
                numbers.push(number);
                text = &text[length + 1..];
            }
            _ => return text,
        }
    }
}
