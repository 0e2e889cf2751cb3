//! Which separator and decimal mark a text uses.

use super::number::Cell;
use crate::{Answer, Decimal, Options, Problem, Result};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Dialect {
    /// A space stands for any run of spaces.
    pub separator: u8,
    pub decimal: Decimal,
}

/// Where they do equally well the earlier wins, since a comma may be a decimal mark.
const SEPARATORS: [u8; 5] = *b"\t;|, ";

impl Dialect {
    pub fn of(text: &str, options: &Options) -> Result<Self> {
        let lines = sample(text.as_bytes());
        let merit = |&separator: &u8| {
            let rows = split(&lines, separator);
            // Under the wrong separator, `5 123` would pass for one number.
            let is_number =
                |cell: &&String| !cell.trim().contains(' ') && Cell::of(cell).is_number();
            let divided = rows.iter().filter(|row| row.len() > 1);
            let numbers = divided.clone().flatten().filter(is_number).count();
            // Titles and names have spaces too, so those must do clearly better.
            let weight = if separator == b' ' { 2 } else { 3 };
            (numbers * weight, separator != b' ', divided.count())
        };
        let candidates = SEPARATORS.into_iter().rev();
        let candidates = candidates.filter(|separator| lines.contains(separator));
        let best = candidates.map(|separator| (merit(&separator), separator));
        let separator = match best.max_by_key(|&(merit, _)| merit) {
            Some(((0, ..), b' ')) | None => b'\t',
            Some((_, separator)) => separator,
        };
        Self::with(separator, text, options)
    }

    /// For a text whose separator is known.
    pub fn with(separator: u8, text: &str, options: &Options) -> Result<Self> {
        let decimal = match options.decimal {
            Some(decimal) => decimal,
            None => decimal_mark(&sample(text.as_bytes()), separator)?,
        };
        Ok(Self { separator, decimal })
    }
}

fn decimal_mark(lines: &[u8], separator: u8) -> Result<Decimal> {
    let rows = split(lines, separator);
    let cells: Vec<Cell> = rows.iter().flatten().map(|cell| Cell::of(cell)).collect();
    let clear = |decimal| cells.iter().filter(|cell| cell.shows(decimal)).count();
    let doubtful = |decimal| {
        let has_mark = |cell: &&Cell| matches!(cell, Cell::Either { mark, .. } if *mark == decimal);
        cells.iter().filter(has_mark).count()
    };
    let (points, commas) = (clear(Decimal::Point), clear(Decimal::Comma));
    if points + commas > 0 {
        return Ok(if commas > points {
            Decimal::Comma
        } else {
            Decimal::Point
        });
    }
    match separator {
        _ if doubtful(Decimal::Comma) == 0 => Ok(Decimal::Point),
        b';' => Ok(Decimal::Comma),
        _ => Err(Problem::question(
            "Every number with a comma has three digits after it, so the comma could be a decimal \
             mark or separate thousands. Say which.",
            [Decimal::Comma, Decimal::Point].map(Answer::Decimal),
        )),
    }
}

/// The openings of some lines from all through the text, so that no title or footer decides.
fn sample(text: &[u8]) -> Vec<u8> {
    const LINES: usize = 24;
    const LONGEST: usize = 600;
    let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let (mut lines, mut from) = (Vec::new(), 0);
    for step in 1..=LINES {
        from += text[from..]
            .iter()
            .take_while(|byte| is_break(byte))
            .count();
        let line = text[from..].split(is_break).next().unwrap_or_default();
        let opening = &line[..line.len().min(LONGEST)];
        // A cut must leave neither half a number nor an open quotation.
        let is_cut = |byte: &u8| opening.len() < line.len() && !b"\t;|, ".contains(byte);
        let whole = opening.len() - opening.iter().rev().take_while(|byte| is_cut(byte)).count();
        lines.extend(&opening[..whole]);
        if opening[..whole]
            .iter()
            .filter(|&&byte| byte == b'"')
            .count()
            % 2
            == 1
        {
            lines.push(b'"');
        }
        lines.push(b'\n');
        let next = (from + line.len()).max(text.len() / LINES * step);
        from = next
            + text[next..]
                .iter()
                .take_while(|byte| !is_break(byte))
                .count();
    }
    lines
}

fn split(lines: &[u8], separator: u8) -> Vec<Vec<String>> {
    let cells = |record: csv::ByteRecord| {
        let cell = |bytes| String::from_utf8_lossy(bytes).into_owned();
        record.iter().map(cell).collect()
    };
    let mut builder = csv::ReaderBuilder::new();
    builder
        .delimiter(separator)
        .has_headers(false)
        .flexible(true);
    let records = builder.from_reader(lines).into_byte_records();
    records.flatten().map(cells).collect()
}
