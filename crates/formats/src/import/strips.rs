//! A large, plain table, read in strips that different workers can take. No strip needs more memory
//! than its numbers fill. Whatever is unusual gives `None`, and [`read`] then accounts for it.

use std::ops::Range;

use overtone_core::{Axis, Samples};
use serde::{Deserialize, Serialize};

use super::piece::Piece;
use super::{Request, Source, read};
use crate::packed::Packed;
use crate::scans::Scans;
use crate::table::Wide;
use crate::{Account, Options, Reading, limits};

pub struct Strips {
    name: String,
    size: usize,
    options: Options,
    table: Wide,
    /// Where the first spectrum's line begins in the file.
    body: usize,
    /// What [`read`] made of the opening lines.
    reading: Reading,
    axis: Axis,
}

/// A strip's cells besides the spectra, column by column.
#[derive(Default, Serialize, Deserialize)]
pub struct Cells {
    rows: usize,
    columns: Vec<Vec<String>>,
}

impl Strips {
    /// How many of a file's first bytes are enough to know it by.
    pub const OPENING: usize = 128_000;

    /// `opening` holds the first bytes of a file of that `size`.
    pub fn of(mut opening: Source, size: usize, options: &Options) -> Option<Self> {
        let whole = opening.bytes.iter().rposition(|&byte| byte == b'\n')? + 1;
        opening.bytes.truncate(whole);
        let text = str::from_utf8(&opening.bytes)
            .ok()?
            .trim_start_matches('\u{feff}');
        let table = Wide::of(text, options)?;
        let (name, body) = (opening.name.clone(), whole - text.len() + table.body);

        let request = Request {
            options: options.clone(),
            ..Request::of([opening])
        };
        let import = read(&request, &mut |_| {});
        let (reading, dataset) = (
            import.account.readings().next()?.clone(),
            import.dataset.ok()?,
        );
        let spectra = dataset.spectra();
        // Whole numbers would not have shown the decimal mark.
        let has_decimals = spectra.iter().flatten().any(|value| value.fract() != 0.0);
        let values = (size / whole).saturating_mul(spectra.rows() * spectra.channels());
        let is_plain = import.account.notes.is_empty() && reading.layout.is_some() && has_decimals;
        (is_plain && !options.average && values <= limits::VALUES).then(|| Self {
            name,
            size,
            options: request.options,
            table,
            body,
            reading,
            axis: spectra.axis().clone(),
        })
    }

    /// The `index`th of `count` strips, and the byte of the file from which it must be fed.
    pub fn strip(&self, index: usize, count: usize) -> (Strip<'_>, usize) {
        // A strip has the lines that follow the line breaks in its range.
        let length = (self.size + 1 - self.body).div_ceil(count);
        let start = self.body - 1 + index * length;
        let strip = Strip {
            table: &self.table,
            breaks: start..start + length,
            position: start,
            unread: None,
            cells: Cells::default(),
            values: Packed::default(),
        };
        (strip, start)
    }

    /// Puts all the strips' cells together, in their order.
    pub fn join(&self, strips: Vec<Cells>) -> Option<(Samples, Axis, Account)> {
        let mut all = Cells::default();
        strips.into_iter().for_each(|cells| all.append(cells));
        limits::check_shape(all.rows, self.axis.channels()).ok()?;
        // One channel of zeros stands in for the spectra, which stay where they are.
        let scans = Scans {
            known: self.table.known(all.columns, &self.options)?,
            ..Scans::new(vec![self.axis.first()], None, vec![0.0; all.rows])
        };
        let mut account = Account::default();
        let piece = Piece::new(
            &self.name,
            &self.reading.format,
            scans,
            &self.options,
            &mut account,
        )
        .ok()?;
        let reading = account.files[0].outcome.as_mut().ok()?;
        *reading = Reading {
            ids: reading.ids.clone(),
            spectra: all.rows,
            ..self.reading.clone()
        };
        Some((piece.samples, self.axis.clone(), account))
    }
}

impl Cells {
    fn append(&mut self, more: Self) {
        self.rows += more.rows;
        self.columns
            .resize_with(self.columns.len().max(more.columns.len()), Vec::new);
        (self.columns.iter_mut().zip(more.columns)).for_each(|(all, more)| all.extend(more));
    }
}

pub struct Strip<'a> {
    table: &'a Wide,
    breaks: Range<usize>,
    /// Where in the file the next bytes come from.
    position: usize,
    /// The start of a line whose end has yet to come. Nothing, outside the strip's lines.
    unread: Option<Vec<u8>>,
    cells: Cells,
    values: Packed,
}

impl Strip<'_> {
    /// Takes the file's next bytes, and gives the share of the strip that is done. At 1, it needs no more.
    pub fn feed(&mut self, mut bytes: &[u8]) -> Option<f64> {
        let break_from = |bytes: &[u8], from: usize| {
            Some(from + bytes.get(from..)?.iter().position(|&byte| byte == b'\n')?)
        };
        let last = break_from(bytes, self.breaks.end.saturating_sub(self.position));
        self.position += bytes.len();
        bytes = &bytes[..last.map_or(bytes.len(), |last| last + 1)];

        if let Some(first) = break_from(bytes, 0) {
            let whole = bytes.iter().rposition(|&byte| byte == b'\n')? + 1;
            if let Some(line) = self.unread.take() {
                self.read(&[&line, &bytes[..=first]].concat())?;
            }
            self.read(&bytes[first + 1..whole])?;
            self.unread = last.is_none().then(|| bytes[whole..].to_vec());
        } else if let Some(line) = &mut self.unread {
            line.extend(bytes);
        }
        let share = (self.position - self.breaks.start) as f64 / self.breaks.len() as f64;
        Some(if last.is_some() { 1.0 } else { share.min(0.99) })
    }

    /// The cells, and one spectrum after another.
    pub fn finish(mut self) -> Option<(Cells, Packed)> {
        let last_line = self.unread.take().unwrap_or_default();
        self.read(&last_line)?;
        Some((self.cells, self.values))
    }

    fn read(&mut self, lines: &[u8]) -> Option<()> {
        let (columns, spectra) = self.table.read(simdutf8::basic::from_utf8(lines).ok()?)?;
        if self.values.words.is_empty() && !spectra.is_empty() {
            // Growing by steps would copy the numbers, and leave memory that Wasm never gives back.
            let expected = spectra.len() as f64 * self.breaks.len() as f64 / lines.len() as f64;
            self.values.words.reserve((1.1 * expected) as usize);
        }
        let rows = spectra.len() / self.table.channels();
        self.cells.append(Cells { rows, columns });
        self.values.push(&spectra);
        Some(())
    }
}
