//! Finding the wavelengths among a table's names, and judging whether numbers make an axis.

use std::collections::HashMap;

use overtone_core::{Unit, stats};

use super::number::{self, Cell};
use crate::{Decimal, words};

/// The columns whose names differ only in their number, such as `X1100`, `X1102`…
#[derive(Debug)]
pub(crate) struct Family {
    /// What surrounds the number. It is empty for bare numbers.
    pub name: String,
    pub unit: Option<Unit>,
    pub columns: Vec<usize>,
    pub positions: Vec<f64>,
}

/// The families among some names: the likeliest to be wavelengths first, then from the left.
pub(crate) fn families<'a>(
    names: impl Iterator<Item = (usize, &'a str)>,
    decimal: Decimal,
) -> Vec<Family> {
    type Members = (Option<Unit>, Vec<usize>, Vec<Cell>);
    let mut found: HashMap<String, Members> = HashMap::new();
    for (column, name) in names {
        if let Some((family, unit, number)) = split(name) {
            let (known_unit, columns, numbers) = found.entry(family).or_default();
            *known_unit = known_unit.or(unit);
            columns.push(column);
            numbers.push(number);
        }
    }
    let family = |(name, (unit, columns, numbers)): (String, Members)| Family {
        name,
        unit,
        columns,
        positions: number::positions(&numbers, decimal),
    };
    let mut families: Vec<Family> = found.into_iter().map(family).collect();
    families.sort_by_cached_key(|family| {
        let weight = if is_plausible(&family.positions) {
            4
        } else {
            1
        };
        (
            std::cmp::Reverse(family.columns.len() * weight),
            family.columns[0],
        )
    });
    families
}

/// `NIR.900 nm` gives `nir`, nanometres and 900.
fn split(name: &str) -> Option<(String, Option<Unit>, Cell)> {
    let whole = Cell::of(name);
    if whole.is_number() {
        return Some((String::new(), None, whole));
    }
    let (unit, rest) = words::split_unit(name);
    let (mut before, mut number, after) = last_number(&rest)?;
    // SCiO writes an offset and a start: `spectrum_12 + 740`.
    if let Some((stem, Cell::Number(offset, _), "")) =
        before.strip_suffix(" + ").and_then(last_number)
        && let Cell::Number(start, _) = number
    {
        (before, number) = (stem, Cell::Number(start + offset, None));
    }
    let family = format!("{before}{after}");
    let family = family.trim_matches(|c: char| !c.is_alphanumeric());
    Some((family.into(), unit, number))
}

fn last_number(text: &str) -> Option<(&str, Cell, &str)> {
    let end = text.rfind(|c: char| c.is_ascii_digit())? + 1;
    let in_number = |c: char| c.is_ascii_digit() || matches!(c, '.' | ',');
    let digits = &text[text[..end].trim_end_matches(in_number).len()..end];
    let digits = digits.trim_start_matches(['.', ',']);
    let number = Cell::of(digits);
    number
        .is_number()
        .then(|| (&text[..end - digits.len()], number, &text[end..]))
}

pub(crate) fn is_monotonic(values: &[f64]) -> bool {
    values.is_sorted_by(|a, b| a < b) || values.is_sorted_by(|a, b| a > b)
}

/// Whether these have the size of wavelengths or wavenumbers.
pub(crate) fn is_plausible(positions: &[f64]) -> bool {
    match words::likely_unit(positions) {
        Unit::Nanometre => true,
        Unit::Wavenumber => stats::extent(positions).0 >= 100.0 || is_regular(positions),
        Unit::Micrometre => is_regular(positions),
        Unit::Other => false,
    }
}

/// Whether, once sorted, nearly all the steps are about as long as the typical one.
pub(crate) fn is_regular(positions: &[f64]) -> bool {
    let sorted = stats::sorted(positions.to_vec());
    let steps = stats::sorted(sorted.windows(2).map(|pair| pair[1] - pair[0]).collect());
    let tail = steps.len() / 10;
    steps.len() >= 2 && steps[tail] > 0.0 && steps[steps.len() - 1 - tail] <= 2.0 * steps[tail]
}

/// The second differences against the spread: near 0 for a spectrum, and about 2 for noise.
pub(crate) fn roughness(values: &[f64]) -> Option<f64> {
    let values: Vec<f64> = values.iter().copied().filter(|v| v.is_finite()).collect();
    let count = values.len() as f64;
    let mean = stats::mean(&values);
    let spread = values.iter().map(|value| (value - mean).abs()).sum::<f64>() / count;
    let bends = values.windows(3).map(|v| (v[0] - 2.0 * v[1] + v[2]).abs());
    (values.len() >= 5 && spread > 0.0).then(|| bends.sum::<f64>() / (count - 2.0) / spread)
}
