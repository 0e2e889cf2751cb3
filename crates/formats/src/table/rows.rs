//! Wide tables: each row is a spectrum, under a header of wavelengths.

use overtone_core::Unit;

use super::grid::Grid;
use super::header::{self, Family};
use super::known::{self, Field};
use crate::problem::{listed, quoted, refuse};
use crate::scans::{Scans, choose_part};
use crate::{Options, Result, limits, words};

/// Where a wide table's header is, and what it names.
pub(super) struct Header {
    /// The first row below the header.
    pub body: usize,
    /// One for each column of the body.
    pub names: Vec<String>,
    /// The groups of channels, all of one size. SCiO writes raw signals beside the spectrum.
    pub families: Vec<Family>,
}

impl Header {
    pub fn find(grid: &Grid, options: &Options) -> Option<Self> {
        let typical = super::typical_numbers(grid);
        let rows = 0..grid.rows.len().min(super::LONGEST_PREAMBLE);
        let mut found: Option<Self> = None;
        for row in rows.filter(|&row| grid.rows[row].filled * 3 >= typical * 2) {
            let header = Self::at(grid, row, options);
            // Some exports number the channels in a row above their wavelengths.
            let has_numbered_above = found.is_some();
            match header {
                Some(header) if header.is_plausible() => {
                    let is_axis = header::is_regular(&header.families[0].positions)
                        && header::is_monotonic(&header.families[0].positions);
                    return if has_numbered_above && !is_axis {
                        found
                    } else {
                        Some(header)
                    };
                }
                Some(header) if !has_numbered_above => found = Some(header),
                _ if has_numbered_above || grid.rows[row].numbers >= typical => break,
                _ => {}
            }
        }
        found
    }

    fn at(grid: &Grid, row: usize, options: &Options) -> Option<Self> {
        let mut names = grid.row_text(row);
        let body = &grid.rows[row + 1..];
        let is_longer = |below: &&super::grid::Row| below.width == names.len() + 1;
        let is_one_short = body.iter().filter(is_longer).count() * 2 > body.len()
            && body.iter().all(|below| below.cells != names.len())
            && body[0].cells > grid.rows[row].cells;
        if is_one_short {
            // R leaves out the header's cell above the row names.
            names.insert(0, String::new());
        }
        let is_free = |(_, name): &(usize, &str)| {
            !options.properties.contains(*name) && !options.labels.contains(*name)
        };
        let candidates = names.iter().map(String::as_str).enumerate().filter(is_free);
        let mut families = header::families(candidates, grid.decimal());
        let size = families.first()?.columns.len();
        families.retain(|family| family.columns.len() == size);
        let Family {
            name,
            positions,
            columns,
            ..
        } = &families[0];

        // A row of data has no words above numbers, and its values make no axis.
        let heads_numbers = |(column, name): (usize, &String)| {
            let is_word =
                name.contains(char::is_alphabetic) && columns.binary_search(&column).is_err();
            let is_above_number = !body.is_empty() && grid.number(row + 1, column).is_finite();
            is_word && (words::id_rank(name) > 2 || is_above_number && !super::is_missing(name))
        };
        let has_words = !name.is_empty() || names.iter().enumerate().any(heads_numbers);
        let is_monotonic = header::is_monotonic(positions);
        let is_plausible = header::is_plausible(positions);
        let is_header = match (has_words, size) {
            (true, 1) => is_plausible,
            (true, _) if name.is_empty() => true,
            (true, _) => is_plausible || size >= 3,
            (false, _) => {
                header::is_regular(positions) && (is_monotonic || size >= 8)
                    || is_plausible && is_monotonic && size >= 2
            }
        };
        if size < 3 {
            families.truncate(1);
        }
        is_header.then_some(Self {
            body: row + 1,
            names,
            families,
        })
    }

    /// For a table of bare values: its channels are numbered.
    pub fn absent(grid: &Grid, options: &Options) -> Option<Self> {
        let typical = super::typical_numbers(grid);
        let body = grid
            .rows
            .iter()
            .position(|row| row.numbers * 3 > typical * 2)?;
        let width = grid.rows[body].width;
        let is_named = body > 0 && grid.rows[body - 1].filled * 2 > width;
        let names: Vec<String> = (1..=width).map(|n| format!("column {n}")).collect();
        let texts = grid.row_text(body);
        let is_channel = |&column: &usize| {
            (grid.number(body, column).is_finite()
                || column > 0 && super::is_missing(&texts[column]))
                && !options.properties.contains(&names[column])
                && !options.labels.contains(&names[column])
                && options.ids != Some(crate::Ids::Column(names[column].clone()))
                && !(column == 0
                    && grid.rows.len() > body + 2
                    && words::is_counter(&grid.column(body..grid.rows.len(), 0)))
        };
        let columns: Vec<usize> = (0..width).filter(is_channel).collect();
        let family = Family {
            name: String::new(),
            unit: Some(Unit::Other),
            positions: (1..=columns.len()).map(|n| n as f64).collect(),
            columns,
        };
        (!is_named && !family.columns.is_empty()).then_some(Self {
            body,
            names,
            families: vec![family],
        })
    }

    pub fn is_plausible(&self) -> bool {
        header::is_plausible(&self.families[0].positions)
    }
}

pub(super) fn read(grid: Grid, header: Header, options: &Options) -> Result<Scans> {
    let Header {
        body,
        names,
        mut families,
    } = header;
    let parts: Vec<String> = families.iter().map(|family| family.name.clone()).collect();
    let chosen = choose_part(
        "groups of columns",
        &parts,
        words::most_processed(&parts),
        options,
    )?;
    let mut is_channel = vec![false; names.len()];
    for &column in families.iter().flat_map(|family| &family.columns) {
        is_channel[column] = true;
    }
    let family = families.swap_remove(chosen);
    let others: Vec<usize> = (0..names.len())
        .filter(|&column| !is_channel[column])
        .collect();

    let mut notes = Vec::new();
    notes.extend(stray_note(&family, &names));
    let rows = spectra_rows(&grid, body, &family, names.len(), &mut notes)?;
    limits::check_shape(rows.len(), family.columns.len())?;
    limits::check_count("columns besides the spectra", others.len(), limits::FIELDS)?;
    grid.check_values(&rows, &family.columns)?;

    let texts = grid.texts(rows.iter().copied(), &others);
    let mut fields: Vec<Field> = (others.iter().zip(texts))
        .map(|(&column, texts)| Field {
            name: names[column].clone(),
            texts,
        })
        .collect();
    for (&column, field) in others.iter().zip(&fields) {
        let beside =
            |other: Option<usize>| other.is_some_and(|c| family.columns.binary_search(&c).is_ok());
        let interrupts = beside(column.checked_sub(1)) && beside(Some(column + 1));
        let adjoins = beside(column.checked_sub(1)) || beside(Some(column + 1));
        let is_nameless = field.name.is_empty() || super::is_missing(&field.name);
        if adjoins && is_nameless && column > 0 && !field.is_empty() && !field.is_text() {
            notes.push(format!(
                "Column {} has no wavelength or name above it, so it is no part of the spectra.",
                column + 1
            ));
        }
        let is_named_by_user =
            options.properties.contains(&field.name) || options.labels.contains(&field.name);
        if interrupts && body > 0 && !field.is_empty() && !field.is_text() && !is_named_by_user {
            refuse!(
                "{} holds {} among the wavelengths. Write its wavelength there, or move the column.",
                grid.place(body - 1, column),
                quoted(&field.name)
            );
        }
    }
    let stated = fields
        .iter_mut()
        .find(|field| field.name == words::UNIT_COLUMN)
        .map(|field| {
            let unit = words::unit_in(&field.texts[0]).unwrap_or(Unit::Other);
            *field = Field {
                name: String::new(),
                texts: vec![String::new(); rows.len()],
            };
            unit
        });
    let place = |field: usize, row: usize| grid.place(rows[row], others[field]);
    let known = known::sort(fields, grid.decimal(), options, &place, &mut notes)?;
    let values = grid.into_block(&rows, &family.columns);
    let scans = Scans {
        known,
        notes,
        ..Scans::new(family.positions, family.unit.or(stated), values)
    };
    Ok(if parts.len() > 1 {
        scans.part_of(parts, chosen)
    } else {
        scans
    })
}

/// A few numbers before an ordered run of wavelengths may be the names of properties.
fn stray_note(family: &Family, names: &[String]) -> Option<String> {
    let positions = &family.positions;
    let strays = (0..=positions.len() / 3)
        .take(6)
        .find(|&skipped| header::is_monotonic(&positions[skipped..]))?;
    let strays = Vec::from_iter(
        family.columns[..strays]
            .iter()
            .map(|&column| &names[column]),
    );
    (!strays.is_empty() && family.name.is_empty()).then(|| {
        format!(
            "Out of order, but taken for wavelengths: {}. If these are properties, say so.",
            listed(&strays)
        )
    })
}

/// The rows that hold spectra: not units, remarks, a repeated header or closing totals.
pub(super) fn spectra_rows(
    grid: &Grid,
    body: usize,
    family: &Family,
    width: usize,
    notes: &mut Vec<String>,
) -> Result<Vec<usize>> {
    let (mut rows, mut skipped) = (Vec::new(), Vec::new());
    for row in body..grid.rows.len() {
        let mut values = family
            .columns
            .iter()
            .map(|&column| grid.number(row, column));
        let repeats_header =
            family.positions.len() > 2 && values.clone().eq(family.positions.iter().copied());
        if values.any(f64::is_finite) && !repeats_header {
            grid.check_width(row, width)?;
            rows.push(row);
        } else if grid.rows[row].numbers > 0 && !repeats_header {
            grid.check_width(row, width)?;
            grid.check_values(&[row], &family.columns)?;
            skipped.push(row);
        } else if grid
            .row_text(row)
            .last()
            .is_some_and(|cell| cell.lines().count() > 1)
        {
            refuse!(
                "Row {} has a quotation mark that is never closed. Close it or remove it.",
                grid.line(row)
            );
        } else if row > body || grid.rows[row].filled * 2 <= width {
            skipped.push(row);
        }
    }
    while let [_, .., last] = rows[..]
        && words::names_summary(&grid.text(last, 0))
    {
        skipped.extend(rows.pop());
    }
    if rows.is_empty() {
        refuse!("There are wavelengths, but no spectra below them. Export the data again.");
    }
    notes.extend(super::skipped_note(grid, skipped));
    Ok(rows)
}
