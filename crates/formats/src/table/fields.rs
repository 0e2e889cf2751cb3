//! Reading one row of a table, from the left, and only as far as is needed.

use csv_core::ReadFieldResult;

use super::number::{self, Cell};
use crate::{Decimal, export, text};

pub(super) struct Fields<'a> {
    reader: csv_core::Reader,
    separator: u8,
    rest: &'a [u8],
    /// The next column, until the row has ended.
    next: Option<usize>,
    field: Vec<u8>,
}

impl<'a> Fields<'a> {
    pub fn new(separator: u8) -> Self {
        let mut builder = csv_core::ReaderBuilder::new();
        Self {
            reader: builder.delimiter(separator).build(),
            separator,
            rest: &[],
            next: None,
            field: Vec::new(),
        }
    }

    pub fn start(&mut self, row: &'a [u8]) {
        self.reader.reset();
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
            // Nearly all of a file is bare numbers. These are parsed where they lie, in one pass.
            while decimal == Decimal::Point
                && let Ok((number, length)) = fast_float2::parse_partial::<f64, _>(text)
                && number.is_finite()
                && text.get(length) == Some(&separator)
            {
                numbers.push(number);
                text = &text[length + 1..];
            }
            let (field, is_last) = if text.starts_with(b"\"") {
                self.start(text);
                let is_last = !self.read();
                text = self.rest;
                (self.field.as_slice(), is_last)
            } else {
                let end = text
                    .iter()
                    .position(|&byte| byte == separator || matches!(byte, b'\n' | b'\r'));
                let (field, rest) = text.split_at(end.unwrap_or(text.len()));
                text = rest.get(1..).unwrap_or_default();
                (field, rest.first() != Some(&separator))
            };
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
        let mut buffer = [0; 64];
        loop {
            let (result, read, written) = self.reader.read_field(self.rest, &mut buffer);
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
