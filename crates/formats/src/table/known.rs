//! Sorting a table's other columns into ids, properties and labels.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use overtone_core::{Column, Values};

use super::number::{self, Cell};
use crate::problem::{listed, quoted, refuse};
use crate::scans::{Known, unique};
use crate::{Decimal, Ids, Options, Result, words};

/// A column that is no part of the spectra, as it was written.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub name: String,
    pub texts: Vec<String>,
}

impl Field {
    fn cells(&self) -> Vec<Cell> {
        self.texts.iter().map(|text| Cell::of(text)).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.texts.iter().all(String::is_empty)
    }

    pub fn is_text(&self) -> bool {
        let cells = self.cells();
        let words = cells.iter().filter(|&&cell| cell == Cell::Text).count();
        words > cells.iter().filter(|cell| cell.is_number()).count()
    }

    pub fn distinct(&self) -> usize {
        self.texts.iter().collect::<HashSet<_>>().len()
    }

    /// The row numbers that R and pandas write.
    fn is_index(&self) -> bool {
        let is_unnamed = self.name.is_empty() || self.name.starts_with("Unnamed: ");
        is_unnamed && self.texts.iter().all(|text| text.parse::<u64>().is_ok())
    }

    /// Empty, and no property that is still to be measured.
    fn is_void(&self) -> bool {
        self.is_empty() && (self.name.is_empty() || words::id_rank(&self.name) > 2)
    }

    fn is_dates(&self) -> bool {
        let is_date = |text: &String| {
            text.matches(['-', '/', '.', ':']).count() >= 2
                && text.chars().filter(|c| c.is_alphabetic()).count() <= 2
                && text.starts_with(|c: char| c.is_ascii_digit())
        };
        self.texts.iter().all(is_date)
    }
}

/// Makes ids and columns of the fields. `place` gives words for a cell, from its field and row.
pub(crate) fn sort(
    fields: Vec<Field>,
    decimal: Decimal,
    options: &Options,
    place: &dyn Fn(usize, usize) -> String,
    notes: &mut Vec<String>,
) -> Result<Known> {
    let id = id_field(&fields, options)?;
    Ok(sort_with(id, fields, decimal, options, place, notes))
}

/// As [`sort`], once the field of ids is settled.
pub(crate) fn sort_with(
    id: Option<usize>,
    fields: Vec<Field>,
    decimal: Decimal,
    options: &Options,
    place: &dyn Fn(usize, usize) -> String,
    notes: &mut Vec<String>,
) -> Known {
    let mut known = Known::default();
    let names = unique((fields.iter().enumerate()).map(|(index, field)| name_of(field, index)));
    for (index, (field, name)) in fields.into_iter().zip(names).enumerate() {
        if Some(index) == id {
            known.ids = Some((name, field.texts));
        } else if !field.is_index() && !field.is_void() {
            let place = |row| place(index, row);
            let values = values(&name, field, decimal, options, &place, notes);
            known.columns.push(Column { name, values });
        }
    }
    known
}

fn name_of(field: &Field, index: usize) -> String {
    match field.name.as_str() {
        "" => format!("column {}", index + 1),
        name => name.into(),
    }
}

fn values(
    name: &str,
    field: Field,
    decimal: Decimal,
    options: &Options,
    place: &dyn Fn(usize) -> String,
    notes: &mut Vec<String>,
) -> Values {
    let mut cells = field.cells();
    // A percent sign on every number is a unit. On only some, the rest might be fractions.
    let percent = |text: &String| text.strip_suffix('%').map(Cell::of);
    if !cells.iter().any(|cell| cell.is_number()) {
        for (cell, text) in cells.iter_mut().zip(&field.texts) {
            *cell = percent(text)
                .filter(|cell| cell.is_number())
                .unwrap_or(*cell);
        }
    }
    let is_code = |text: &String| {
        text.len() > 1 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit())
    };
    let stray = cells.iter().position(|&cell| cell == Cell::Text);
    let is_forced = options.properties.contains(name);
    if options.labels.contains(name) || !is_forced && field.texts.iter().any(is_code) {
        return Values::Labels(field.texts);
    }
    if let Some(row) = stray {
        let (place, name, cell) = (place(row), quoted(name), quoted(&field.texts[row]));
        if is_forced {
            notes.push(format!(
                "Text in {name}, such as {cell}, counts as not measured."
            ));
        } else if field.is_text() {
            return Values::Labels(field.texts);
        } else {
            notes.push(format!(
                "{place} holds {cell}, so {name} is a label and not a property. To calibrate it, \
                 make that cell a number or leave it empty."
            ));
            // The stray cell must be the one that an error names, not a word for "missing".
            let clear = |(text, cell)| {
                if cell == Cell::Missing {
                    String::new()
                } else {
                    text
                }
            };
            return Values::Labels(field.texts.into_iter().zip(cells).map(clear).collect());
        }
    }
    let numbers: Vec<Option<f64>> = number::values(&cells, decimal).collect();
    let is_grouped = |&row: &usize| numbers[row] != cells[row].value(decimal, true);
    if let Some(row) = (0..cells.len()).find(is_grouped) {
        notes.push(format!(
            "{} holds {}, which is read as {}, since the file's decimal mark is the other one.",
            place(row),
            quoted(&field.texts[row]),
            numbers[row].unwrap_or_default()
        ));
    }
    Values::Numbers(numbers)
}

/// The field that the user named, or else the likeliest to hold ids.
pub(crate) fn id_field(fields: &[Field], options: &Options) -> Result<Option<usize>> {
    let names: Vec<String> = (fields.iter().enumerate())
        .map(|(index, field)| name_of(field, index))
        .collect();
    match &options.ids {
        Some(Ids::FileName) => Ok(None),
        Some(Ids::Column(wanted)) if !fields.is_empty() => {
            match names
                .iter()
                .position(|name| name.eq_ignore_ascii_case(wanted))
            {
                Some(index) => Ok(Some(index)),
                None => refuse!(
                    "There is no column {} to take ids from. The columns are {}.",
                    quoted(wanted),
                    listed(&names)
                ),
            }
        }
        _ => Ok(likely_id_field(fields, options)),
    }
}

pub(crate) fn likely_id_field(fields: &[Field], options: &Options) -> Option<usize> {
    let usable = || {
        let is_free = |field: &Field| {
            !options.properties.contains(&field.name) && !options.labels.contains(&field.name)
        };
        (0..fields.len()).filter(move |&index| !fields[index].is_empty() && is_free(&fields[index]))
    };
    // Finding these parses every cell, and a column that is called "sample" leaves no need to.
    let properties = LazyCell::new(|| {
        let is_property = |field: &&Field| {
            !field.is_text() && !field.is_index() && words::id_rank(&field.name) == 0
        };
        Vec::from_iter(fields.iter().filter(is_property))
    });
    // A variety or a batch repeats too, but over samples whose reference values differ.
    let tells_samples = |field: &Field| {
        let mut first_row = HashMap::new();
        let firsts: Vec<usize> = (field.texts.iter().enumerate())
            .map(|(row, text)| *first_row.entry(text).or_insert(row))
            .collect();
        let repeats = |property: &&Field| {
            let same =
                |(row, &first): (usize, &usize)| property.texts[row] == property.texts[first];
            firsts.iter().enumerate().all(same) && property.distinct() * 2 > first_row.len()
        };
        let (distinct, rows) = (first_row.len(), firsts.len());
        distinct == rows
            || distinct > 1 && properties.iter().any(repeats)
            || distinct > 1 && properties.is_empty() && distinct * 6 >= rows
    };
    let rank = |index: usize| words::id_rank(&fields[index].name);
    let named = usable().rev().filter(|&index| rank(index) >= 3);
    let hinted = |&index: &usize| rank(index) > 0 && tells_samples(&fields[index]);
    let textual = |&index: &usize| {
        let field = &fields[index];
        field.is_text() && !field.is_dates() && tells_samples(field)
    };
    let unnamed = |&index: &usize| index == 0 && fields[0].name.is_empty();
    // A column that only counts the rows gives way to one that shows which are replicates.
    let counts = |index: usize| {
        rank(index) < 4
            && fields[index]
                .texts
                .iter()
                .zip(1..)
                .all(|(text, n)| text.parse() == Ok(n))
    };
    let best = named
        .max_by_key(|&index| rank(index))
        .or_else(|| usable().find(hinted));
    let has_replicates = |&index: &usize| {
        let distinct = fields[index].distinct();
        !properties.is_empty() && distinct > 3 && distinct < fields[index].texts.len()
    };
    let grouping = || usable().filter(has_replicates).find(textual);
    (best.filter(|&index| counts(index)).and_then(|_| grouping()))
        .or(best)
        .or_else(|| usable().find(textual))
        .or_else(|| usable().find(unnamed))
}
