//! Writing CSV in which a user's text stays text.

use std::borrow::Cow;
use std::fmt::Write;

use overtone_core::{Dataset, Values};

use crate::{flags, words};

/// One cell of a table. Text, numbers and optional numbers all convert with `into()`.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell<'a> {
    Text(Cow<'a, str>),
    /// Written in full, or left empty if it isn't finite.
    Number(f64),
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl<'a> From<&'a String> for Cell<'a> {
    fn from(text: &'a String) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<f64> for Cell<'_> {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<Option<f64>> for Cell<'_> {
    fn from(number: Option<f64>) -> Self {
        Self::Number(number.unwrap_or(f64::NAN))
    }
}

/// A CSV file in the making.
pub struct Csv {
    writer: csv::Writer<Vec<u8>>,
    number: String,
}

const IN_MEMORY: &str = "writing to memory can't fail";

impl Csv {
    /// For a download. The byte-order mark tells Excel that the text is UTF-8.
    pub fn for_spreadsheets() -> Self {
        Self::new("\u{feff}", csv::Terminator::CRLF)
    }

    /// For a pipe or a script.
    pub fn plain() -> Self {
        Self::new("", csv::Terminator::Any(b'\n'))
    }

    fn new(opening: &str, terminator: csv::Terminator) -> Self {
        let mut builder = csv::WriterBuilder::new();
        builder.flexible(true).terminator(terminator);
        Self {
            writer: builder.from_writer(opening.into()),
            number: String::new(),
        }
    }

    pub fn row<'a>(&mut self, cells: impl IntoIterator<Item = impl Into<Cell<'a>>>) {
        for cell in cells {
            match cell.into() {
                Cell::Text(text) if is_formula(&text) => {
                    self.writer.write_field(format!("'{text}"))
                }
                Cell::Text(text) => self.writer.write_field(&*text),
                Cell::Number(number) => {
                    self.number.clear();
                    spell(number, &mut self.number).expect(IN_MEMORY);
                    self.writer.write_field(&self.number)
                }
            }
            .expect(IN_MEMORY);
        }
        self.writer.write_record(None::<&[u8]>).expect(IN_MEMORY);
    }

    /// `sample`, the other columns, then the channels. It reads back as the same dataset.
    /// `blanks` lists the rows and channels to leave empty, in ascending order.
    pub fn dataset(&mut self, dataset: &Dataset, blanks: &[(usize, usize)]) {
        let (columns, axis) = (&dataset.samples().columns, dataset.spectra().axis());
        // Headers are bare numbers, so a unit that their size would not reveal gets a column.
        let is_plain = words::likely_unit(axis.positions()) == axis.unit();
        let unit = flags::name_of(flags::UNITS, (!is_plain).then_some(axis.unit()));
        let names = columns.iter().map(|column| column.name.as_str());
        let names = (["sample"].into_iter().chain(names)).chain(unit.map(|_| words::UNIT_COLUMN));
        let positions = axis.positions().iter().map(|&at| Cell::from(at));
        self.row(names.map(Cell::from).chain(positions));

        let mut blanks = blanks.iter().peekable();
        for (row, spectrum) in dataset.spectra().iter().enumerate() {
            let known = columns.iter().map(|column| match &column.values {
                Values::Numbers(numbers) => Cell::from(numbers[row]),
                Values::Labels(labels) => Cell::from(&labels[row]),
            });
            let values = spectrum.iter().enumerate().map(|(channel, &value)| {
                let is_blank = blanks.next_if_eq(&&(row, channel)).is_some();
                Cell::from((!is_blank).then_some(value))
            });
            let id = [Cell::from(&dataset.ids()[row])].into_iter();
            self.row(id.chain(known).chain(unit.map(Cell::from)).chain(values));
        }
    }

    pub fn finish(self) -> String {
        let bytes = self.writer.into_inner().expect(IN_MEMORY);
        String::from_utf8(bytes).expect("every cell is text")
    }
}

fn spell(number: f64, out: &mut String) -> std::fmt::Result {
    if !number.is_finite() {
        Ok(())
    } else if number == 0.0 || (1e-7..1e16).contains(&number.abs()) {
        write!(out, "{number}")
    } else {
        write!(out, "{number:e}")
    }
}

/// Whether a spreadsheet would run this text. An apostrophe before it prevents that. Text that
/// has such apostrophes of its own counts too, so that taking one off always restores the text.
fn is_formula(text: &str) -> bool {
    let start = text.trim_start_matches('\'').trim_start();
    start.starts_with(['=', '+', '-', '@']) && !text.parse().is_ok_and(f64::is_finite)
}

/// Undoes the protection that [`Csv::row`] gives to text.
pub(crate) fn unprotected(text: &str) -> &str {
    let protected = text.strip_prefix('\'').filter(|rest| is_formula(rest));
    protected.unwrap_or(text)
}
