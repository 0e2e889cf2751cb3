//! Repeated scans that have ids of their own. They share their sample's reference value, so one
//! would vouch for another if they were parted.

use std::collections::HashSet;

use itertools::Itertools;

use super::Replicates;

/// With fewer different reference values than about this, unrelated samples share them too.
const LEAST_LEVELS: usize = 8;

/// Rows come in runs if there are at most this many runs to a row. Duplicates give a half.
const MOST_RUNS: f64 = 0.6;

/// A row, and its reference value.
type Known = (usize, f64);

impl Replicates {
    /// Also takes for one sample the rows that share a reference value and either a name, as
    /// `lot7_1` and `lot7_2` do, or a run in a file that is made of such runs.
    pub(crate) fn join_repeats(&mut self, ids: &[String], values: &[Option<f64>]) {
        let known = Vec::from_iter((0..ids.len()).filter_map(|row| Some((row, values[row]?))));
        if !are_varied(&known) {
            return;
        }
        for groups in [namesakes(ids, &known), runs(&known)] {
            if groups.iter().all(|group| group.len() == 1) {
                continue;
            }
            let mut first_of = Vec::from_iter(0..ids.len());
            for group in groups {
                group
                    .iter()
                    .for_each(|&(row, _)| first_of[row] = group[0].0);
            }
            self.join(first_of.into_iter());
        }
    }
}

/// The names of the samples that have scans in both sets, each given by its ids and values.
pub(crate) fn shared_names([a, b]: [(&[String], &[f64]); 2]) -> HashSet<String> {
    let ids = [a.0, b.0].concat();
    let known = Vec::from_iter(a.1.iter().chain(b.1).copied().enumerate());
    let mut groups = namesakes(&ids, &known);
    let is_varied = are_varied(&known);
    groups.retain(|rows| is_varied && !rows.iter().map(|&(row, _)| row < a.0.len()).all_equal());
    groups.iter().map(|rows| name(&ids[rows[0].0])).collect()
}

/// Whether two rows that are drawn by lot seldom have the same value.
fn are_varied(known: &[Known]) -> bool {
    let counts = known.iter().counts_by(|(_, value)| value.to_bits());
    let alike: u64 = counts.values().map(|&count| (count as u64).pow(2)).sum();
    alike * LEAST_LEVELS as u64 <= (known.len() as u64).pow(2)
}

/// The rows of each name that has only one value. `wheat_1`, `wheat_2`, … have many.
fn namesakes(ids: &[String], known: &[Known]) -> Vec<Vec<Known>> {
    let named = (known.iter().copied()).into_group_map_by(|&(row, _)| name(&ids[row]));
    let has_one_value = |rows: &Vec<Known>| rows.iter().map(|(_, value)| value).all_equal();
    named.into_values().filter(has_one_value).collect()
}

/// An id without the ending of `lot7_2`, `lot7-rep2`, `lot7 (2)` or `lot7b`.
pub(crate) fn name(id: &str) -> String {
    let by_separator = id.rsplit_once(['_', '-', '.', ' ', '#']);
    let by_letter = id
        .strip_suffix(char::is_alphabetic)
        .filter(|name| name.ends_with(char::is_numeric));
    let name = by_letter.or(by_separator.map(|(name, _)| name));
    name.unwrap_or(id).to_lowercase()
}

fn runs(known: &[Known]) -> Vec<Vec<Known>> {
    let runs = Vec::from_iter(known.chunk_by(|a, b| a.1 == b.1).map(<[Known]>::to_vec));
    // Sorting brings rounded values together too, but not in runs of one length.
    let is_sorted = [1.0, -1.0]
        .iter()
        .any(|sign| known.is_sorted_by_key(|(_, value)| sign * value));
    let commonest = runs.iter().counts_by(Vec::len).into_values().max();
    let is_regular = 4 * commonest.unwrap_or(0) >= 3 * runs.len();
    match runs.len() as f64 <= MOST_RUNS * known.len() as f64 && (is_regular || !is_sorted) {
        true => runs,
        false => Vec::new(),
    }
}
