//! Giving spectra their reference values from another table.

use std::collections::HashMap;

use crate::{Column, Samples, Values};

/// For each id, the first of the `keys` that means the same sample.
///
/// An exact match comes first. Then letter case, separators and leading zeros are ignored, and
/// last a replicate's ending (`wheat7_2`, `wheat7-b`). A loose match counts only if it is the
/// only one.
pub fn match_ids(ids: &[String], keys: &[String]) -> Vec<Option<usize>> {
    let mut exact: HashMap<&str, usize> = HashMap::new();
    let mut loose: HashMap<String, Option<usize>> = HashMap::new();
    for (row, key) in keys.iter().enumerate().filter(|(_, key)| !key.is_empty()) {
        if *exact.entry(key).or_insert(row) == row {
            let entry = loose.entry(folded(key));
            entry.and_modify(|only| *only = None).or_insert(Some(row));
        }
    }
    let find = |id: &str| exact.get(id).copied().or_else(|| *loose.get(&folded(id))?);
    let whole: Vec<Option<usize>> = ids.iter().map(|id| find(id)).collect();
    // Where a key has such an ending itself, `7-2` is a sample and no replicate of `7`.
    let mut has_offspring = vec![false; keys.len()];
    for row in keys.iter().filter_map(|key| find(stem(key)?)) {
        has_offspring[row] = true;
    }
    let by_stem = |id: &str| find(stem(id)?).filter(|&row| !has_offspring[row]);
    (ids.iter().zip(whole))
        .map(|(id, row)| row.or_else(|| by_stem(id)))
        .collect()
}

/// `Wheat_007.spc` gives `wheat 7`.
fn folded(id: &str) -> String {
    const EXTENSIONS: [&str; 10] = [
        ".csv", ".txt", ".spc", ".spa", ".jdx", ".dx", ".asd", ".sed", ".dpt", ".0",
    ];
    let id = id.to_lowercase();
    let id = EXTENSIONS
        .iter()
        .find_map(|end| id.strip_suffix(end))
        .unwrap_or(&id);
    let characters: Vec<char> = id.chars().collect();
    let kind = |c: &char| (c.is_ascii_digit(), matches!(c, ' ' | '_' | '-'));
    let mut words: Vec<String> = Vec::new();
    for run in characters
        .chunk_by(|a, b| kind(a) == kind(b))
        .filter(|run| !kind(&run[0]).1)
    {
        let is_fraction = words.last().is_some_and(|word| word.ends_with(['.', ',']));
        let zeros = run[..run.len() - 1]
            .iter()
            .take_while(|&&c| c == '0' && !is_fraction)
            .count();
        words.push(run[zeros..].iter().collect());
    }
    words.join(" ")
}

/// An id without an ending that numbers or letters a replicate.
fn stem(id: &str) -> Option<&str> {
    let (stem, ending) = id.rsplit_once(['_', '-', '.', ' '])?;
    let ending = ending.to_lowercase();
    let count = ["replicate", "rep", "scan", "r"]
        .iter()
        .find_map(|word| ending.strip_prefix(word));
    let is_count = |text: &str| {
        (1..=5).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
    };
    (is_count(count.unwrap_or(&ending)) || matches!(ending.as_bytes(), [b'a'..=b'f']))
        .then_some(stem)
}

impl Samples {
    /// Adds another table's columns: each sample gets its row of them, if it has one. In a column
    /// that is already here, the new values take the place of the old. Returns how many differed.
    pub fn join(&mut self, columns: &[Column], rows: &[Option<usize>]) -> usize {
        let mut replaced = 0;
        for Column { name, values } in columns {
            let place = self
                .columns
                .iter()
                .position(|column| column.name.eq_ignore_ascii_case(name));
            let old = place.map(|place| &self.columns[place].values);
            let joined = match (values, old) {
                (Values::Numbers(new), None | Some(Values::Numbers(_))) => {
                    let old = |row: usize| match old {
                        Some(Values::Numbers(old)) => old[row],
                        _ => None,
                    };
                    Values::Numbers(overlay(rows, old, |row| new[row], &mut replaced))
                }
                _ => {
                    let filled = |text: String| Some(text).filter(|text| !text.is_empty());
                    let old = |row| filled(old?.text(row));
                    let texts = overlay(rows, old, |row| filled(values.text(row)), &mut replaced);
                    Values::Labels(texts.into_iter().map(Option::unwrap_or_default).collect())
                }
            };
            match place {
                Some(place) => self.columns[place].values = joined,
                None => self.columns.push(Column {
                    name: name.clone(),
                    values: joined,
                }),
            }
        }
        replaced
    }
}

fn overlay<T: PartialEq>(
    rows: &[Option<usize>],
    old: impl Fn(usize) -> Option<T>,
    new: impl Fn(usize) -> Option<T>,
    replaced: &mut usize,
) -> Vec<Option<T>> {
    let cell = |(row, source): (usize, &Option<usize>)| {
        let (old, new) = (old(row), source.and_then(&new));
        *replaced += usize::from(old.is_some() && new.is_some() && old != new);
        new.or(old)
    };
    rows.iter().enumerate().map(cell).collect()
}
