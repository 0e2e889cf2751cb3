//! The order of Kennard and Stone (1969).

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::distances::{Distances, TIE};
use crate::data::Identical;
use crate::{Result, Spectra, linalg, stats};

/// Enough for a split, a transfer's standards and the samples for the lab.
const REMEMBERED: usize = 4;

/// The rows not yet `taken`, each the farthest from all before it, in spectrum and in `y` if that
/// is given. With none taken, the two most distant come first. Ties go to the lower row.
///
/// Every change to a recipe asks again, so the latest answers are kept.
pub(crate) fn kennard_stone(
    spectra: &Spectra,
    y: Option<&[f64]>,
    taken: &[usize],
) -> Result<Vec<usize>> {
    thread_local!(static LATEST: RefCell<Vec<(u64, Vec<usize>)>> = RefCell::default());
    let mut hasher = DefaultHasher::new();
    (
        Vec::from_iter(spectra.iter().map(Identical)),
        y.map(Identical),
        taken,
    )
        .hash(&mut hasher);
    let key = hasher.finish();
    LATEST.with_borrow_mut(|latest| {
        let order = match latest.iter().position(|(known, _)| *known == key) {
            Some(place) => latest.remove(place).1,
            None => {
                let mut distances = Distances::euclidean(spectra)?;
                y.inspect(|y| distances.add_reference(y));
                let largest = distances.largest();
                let first = taken.is_empty().then(|| distances.first(largest));
                let between = |a, b| distances.between(a, b);
                farthest_first(spectra.rows(), taken, first, largest, between).collect()
            }
        };
        latest.insert(0, (key, order.clone()));
        latest.truncate(REMEMBERED);
        Ok(order)
    })
}

/// The same order as [`kennard_stone`], for a caller that wants few rows and has taken few.
/// Each costs one pass over the spectra.
pub(crate) fn kennard_stone_lazily(
    spectra: &Spectra,
    taken: &[usize],
) -> Result<impl Iterator<Item = usize>> {
    let mean = spectra.mean();
    let radii = Vec::from_iter(spectra.iter().map(|row| apart(row, mean.as_slice())));
    let outermost = stats::lowest(&Vec::from_iter(radii.iter().map(|radius| -radius))).unwrap_or(0);
    let between = |a: usize, b: usize| apart(spectra.row(a), spectra.row(b));
    let reached = (0..radii.len())
        .map(|row| between(outermost, row))
        .fold(0.0, f64::max);
    // No two rows lie farther apart than their radii add up to, which leaves few to compare.
    let may_reach = |&row: &usize| radii[row] + radii[outermost] >= reached * (1.0 - 1e-9);
    let outer = Vec::from_iter((0..radii.len()).filter(may_reach));
    let distances = Distances::euclidean(&spectra.select_rows(&outer))?;
    let largest = distances.largest();
    let first = taken.is_empty().then(|| outer[distances.first(largest)]);
    Ok(farthest_first(radii.len(), taken, first, largest, between))
}

fn farthest_first(
    rows: usize,
    taken: &[usize],
    mut first: Option<usize>,
    largest: f64,
    between: impl Fn(usize, usize) -> f64,
) -> impl Iterator<Item = usize> {
    let take = move |row: usize, nearest: &mut [f64]| {
        nearest[row] = f64::NEG_INFINITY;
        for (other, distance) in nearest.iter_mut().enumerate() {
            if *distance > 0.0 {
                *distance = distance.min(between(row, other));
            }
        }
    };
    let mut nearest = vec![f64::INFINITY; rows];
    taken.iter().for_each(|&row| take(row, &mut nearest));
    std::iter::from_fn(move || {
        let least = nearest.iter().copied().fold(0.0, f64::max) - TIE * largest;
        let row =
            (first.take()).or_else(|| nearest.iter().position(|&distance| distance >= least))?;
        take(row, &mut nearest);
        Some(row)
    })
}

fn apart(a: &[f64], b: &[f64]) -> f64 {
    linalg::norm(&Vec::from_iter(a.iter().zip(b).map(|(a, b)| a - b)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simulate::{Instrument, simulate};

    #[test]
    fn the_lazy_order_is_the_same() {
        for seed in 1..6 {
            let spec = format!("grain:samples=150,channels=60,seed={seed}")
                .parse()
                .unwrap();
            let data = simulate(&spec, Instrument::Primary).unwrap().data;
            // Every row has a twin, to tie with.
            let spectra = &data.spectra().stacked(data.spectra()).unwrap();
            for taken in [&[][..], &[3, 80]] {
                let lazy = Vec::from_iter(kennard_stone_lazily(spectra, taken).unwrap().take(140));
                assert_eq!(lazy, kennard_stone(spectra, None, taken).unwrap()[..140]);
            }
        }
    }
}
