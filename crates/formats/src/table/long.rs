//! Long form: each row holds a sample, a wavelength and a value.

use std::collections::{HashMap, HashSet};

use super::columns::Run;
use super::grid::Grid;
use super::header;
use super::known::{self, Field};
use crate::problem::refuse;
use crate::scans::{Scans, choose_part};
use crate::{Ids, Options, Result, limits, words};

/// Past this, a table is not in long form.
const MOST_COLUMNS: usize = 64;

/// The run whose values come round again for each sample.
pub(super) fn find_axis<'r>(grid: &Grid, runs: &'r [Run], is_told: bool) -> Option<&'r Run> {
    let merit = |run: &'r Run| {
        // A column of values is given up on long before all of it has been hashed.
        let most = (run.positions.len() * 2 / 3).min(limits::CHANNELS);
        let axis = Vec::from_iter(distinct(&run.positions).take(most + 1));
        if !(2..=most).contains(&axis.len()) {
            return None;
        }
        let is_plausible = header::is_plausible(&axis);
        let is_bare_sweep = run.label.is_none() && axis.len() >= 8 && header::is_regular(&axis);
        // Years or doses repeat too, but not as often each as the others.
        let is_even = run.positions.len().is_multiple_of(axis.len()) && axis.len() >= 8;
        let is_axis = run.is_named() || is_told || is_plausible && is_even || is_bare_sweep;
        let changes = run
            .positions
            .windows(2)
            .filter(|pair| pair[0] != pair[1])
            .count();
        is_axis.then_some((
            (run.is_named(), is_plausible && run.label.is_some(), changes),
            run,
        ))
    };
    let best = runs
        .iter()
        .rev()
        .filter(|run| (3..=MOST_COLUMNS).contains(&run.width(grid)))
        .filter_map(merit)
        .max_by_key(|&(merit, _)| merit);
    best.map(|(_, run)| run)
}

fn distinct(values: &[f64]) -> impl Iterator<Item = f64> {
    let mut seen = HashSet::new();
    values
        .iter()
        .copied()
        .filter(move |value| seen.insert(value.to_bits()))
}

pub(super) fn read(grid: Grid, axis: Run, options: &Options) -> Result<Scans> {
    let (rows, width) = axis.table(&grid)?;
    let mut names = match axis.label {
        Some(_) => grid.row_text(rows[0] - 1),
        None => (1..=width).map(|n| format!("column {n}")).collect(),
    };
    if axis.label.is_some() && grid.rows[rows[0] - 1].cells + 1 == width {
        names.insert(0, String::new());
    }
    names.resize(width, String::new());

    let numbers = |column| grid.column(axis.rows.clone(), column);
    let is_index = |column: usize| column == 0 && words::is_counter(&numbers(0));
    let others: Vec<usize> = (0..width)
        .filter(|&c| c != axis.column && !is_index(c))
        .collect();
    let positions = Vec::from_iter(distinct(&axis.positions));
    let key = key_column(&grid, &axis, &others, &names, options)?;
    let channel_of: HashMap<u64, usize> =
        positions.iter().map(|at| at.to_bits()).zip(0..).collect();
    let (spectrum_of, first_rows) = gather(&grid, &axis, key, &channel_of)?;
    limits::check_shape(first_rows.len(), positions.len())?;

    // A column that is constant within each spectrum describes its sample.
    let is_constant = |&column: &usize| {
        let same = |(&row, &spectrum): (&usize, &usize)| {
            grid.number(row, column).to_bits()
                == grid.number(first_rows[spectrum], column).to_bits()
        };
        column == key || rows.iter().zip(&spectrum_of).all(same)
    };
    let (described, measured): (Vec<usize>, Vec<usize>) =
        others.iter().copied().partition(is_constant);
    if measured.is_empty() {
        refuse!("No column has values that change with the wavelength. Check the layout.");
    }
    let parts: Vec<String> = measured
        .iter()
        .map(|&column| names[column].clone())
        .collect();
    let chosen = choose_part("columns", &parts, words::most_processed(&parts), options)?;
    grid.check_values(&rows, &[measured[chosen]])?;

    let mut values = vec![f64::NAN; first_rows.len() * positions.len()];
    for ((&row, at), spectrum) in rows.iter().zip(&axis.positions).zip(spectrum_of) {
        values[spectrum * positions.len() + channel_of[&at.to_bits()]] =
            grid.number(row, measured[chosen]);
    }
    let texts = grid.texts(first_rows.iter().copied(), &described);
    let fields = (described.iter().zip(texts))
        .map(|(&column, texts)| Field {
            name: names[column].clone(),
            texts,
        })
        .collect();
    let id = described.iter().position(|&column| column == key);
    let id = id.filter(|_| options.ids != Some(Ids::FileName));
    let place = |field: usize, row: usize| grid.place(first_rows[row], described[field]);
    let mut notes = Vec::new();
    let known = known::sort_with(id, fields, grid.decimal(), options, &place, &mut notes);
    let scans = Scans::new(
        positions,
        axis.label.as_deref().and_then(words::unit_in),
        values,
    );
    Ok(Scans {
        known,
        notes,
        ..scans
    }
    .part_of(parts, chosen))
}

/// The column that tells the samples apart.
fn key_column(
    grid: &Grid,
    axis: &Run,
    others: &[usize],
    names: &[String],
    options: &Options,
) -> Result<usize> {
    // A sample of rows is enough to choose by, however they are sorted.
    let step = (axis.rows.len() / 2003) | 1;
    let sampled = || axis.rows.clone().step_by(step);
    let fields: Vec<Field> = (others.iter().zip(grid.texts(sampled(), others)))
        .map(|(&column, texts)| Field {
            name: names[column].clone(),
            texts,
        })
        .collect();
    if let Some(Ids::Column(_)) = options.ids
        && let Some(index) = known::id_field(&fields, options)?
    {
        return Ok(others[index]);
    }
    let merit = |&index: &usize| {
        let field = &fields[index];
        let (rank, is_text) = (words::id_rank(&field.name), field.is_text());
        let variety = if is_text { field.distinct() } else { 0 };
        (if rank > 2 { rank } else { 0 }, variety > 1, variety, rank)
    };
    match (0..fields.len()).rev().max_by_key(merit) {
        Some(index) => Ok(others[index]),
        None => refuse!("Long form needs a column of sample ids. Add one."),
    }
}

/// Each row's spectrum, and each spectrum's first row. A sample that comes to a wavelength
/// again starts a replicate.
fn gather(
    grid: &Grid,
    axis: &Run,
    key: usize,
    channel_of: &HashMap<u64, usize>,
) -> Result<(Vec<usize>, Vec<usize>)> {
    const KEYS_AT_ONCE: usize = 10_000;
    // For each sample: how often it has come to each channel, and its spectra.
    let mut samples: HashMap<String, (Vec<u32>, Vec<usize>)> = HashMap::new();
    let (mut spectrum_of, mut first_rows) = (Vec::with_capacity(axis.rows.len()), Vec::new());
    let keys_from = |row: usize| {
        grid.texts(row..axis.rows.end.min(row + KEYS_AT_ONCE), &[key])
            .remove(0)
    };
    let keys = axis.rows.clone().step_by(KEYS_AT_ONCE).flat_map(keys_from);
    for ((row, key), at) in axis.rows.clone().zip(keys).zip(&axis.positions) {
        let fresh = || (vec![0; channel_of.len()], Vec::new());
        let (visits, spectra) = samples.entry(key).or_insert_with(fresh);
        let visit = &mut visits[channel_of[&at.to_bits()]];
        if *visit as usize == spectra.len() {
            spectra.push(first_rows.len());
            first_rows.push(row);
            if first_rows.len() * channel_of.len() > 2 * axis.rows.len() {
                refuse!(
                    "The samples don't share their wavelengths. Save each as a file of its own."
                );
            }
        }
        spectrum_of.push(spectra[*visit as usize]);
        *visit += 1;
    }
    Ok((spectrum_of, first_rows))
}
