//! What was measured: wavelengths, spectra, and what is known of the samples.

mod axis;
mod dataset;
pub(crate) mod filter;
pub(crate) mod interpolate;
mod join;
mod merge;
mod order;
pub(crate) mod repeats;
mod replicates;
mod samples;
mod spectra;
mod training;

pub use axis::{Axis, Unit};
pub use dataset::Dataset;
pub use join::match_ids;
pub use merge::Conflict;
pub use order::ChannelOrder;
pub(crate) use replicates::Identical;
pub use replicates::Replicates;
pub use samples::{Column, Samples, Values};
pub(crate) use spectra::LARGEST_VALUE;
pub use spectra::Spectra;
pub(crate) use training::Centred;
pub use training::Training;

/// The items at the given positions, in that order.
pub fn pick<T: Clone>(items: &[T], positions: &[usize]) -> Vec<T> {
    positions
        .iter()
        .map(|&position| items[position].clone())
        .collect()
}

/// Lowest first, and ties keep their order. A sort is long code, so all callers share this one.
pub(crate) fn sort_by_value<T: Clone>(items: &mut Vec<T>, value: impl Fn(&T) -> f64) {
    fn order(values: &[f64]) -> Vec<usize> {
        let mut order = Vec::from_iter(0..values.len());
        order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
        order
    }
    *items = pick(items, &order(&Vec::from_iter(items.iter().map(value))));
}

/// At most `most` of that many positions: one from each of as many equal stretches. Its place in
/// the stretch varies, or else they could all fall in one fold.
pub(crate) fn spread(positions: usize, most: usize) -> Vec<usize> {
    let count = positions.min(most);
    let start = |i: usize| (i as u64 * positions as u64 / count as u64) as usize;
    let share = |i: usize| (i as f64 * std::f64::consts::GOLDEN_RATIO).fract();
    let place = |i: usize| start(i) + (share(i) * (start(i + 1) - start(i)) as f64) as usize;
    (0..count).map(place).collect()
}
