use std::sync::Arc;

use crate::data::Replicates;

/// Rows cut into parts, each to be left out in turn. None is empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Folds {
    parts: Vec<Vec<usize>>,
}

impl Folds {
    /// Deals groups of rows round, like cards, into at most `count` folds.
    pub fn dealt(groups: &[Vec<usize>], count: usize) -> Self {
        let part = |first: usize| {
            groups[first..]
                .iter()
                .step_by(count)
                .flatten()
                .copied()
                .collect()
        };
        Self {
            parts: (0..count.min(groups.len())).map(part).collect(),
        }
    }

    /// Cuts groups of rows into at most `count` consecutive runs, the longer ones first.
    pub fn consecutive(groups: &[Vec<usize>], count: usize) -> Self {
        let count = count.min(groups.len());
        let start = |i: usize| i * (groups.len() / count) + i.min(groups.len() % count);
        Self {
            parts: (0..count)
                .map(|i| groups[start(i)..start(i + 1)].concat())
                .collect(),
        }
    }

    /// At most `count` folds of whole samples, drawn by lot.
    pub fn random(replicates: &Replicates, count: usize, seed: u64) -> Self {
        Self::dealt(&crate::random::shuffled(replicates.samples(), seed), count)
    }

    pub fn parts(&self) -> &[Vec<usize>] {
        &self.parts
    }

    pub fn count(&self) -> usize {
        self.parts.len()
    }

    /// These folds joined into at most `count`.
    pub fn merged(&self, count: usize) -> Self {
        Self::dealt(&self.parts, count)
    }

    /// A fit for each part, which leaves that part out and predicts it.
    pub fn each(&self) -> Vec<Fold> {
        self.parts.iter().map(|part| Fold::of(part)).collect()
    }
}

/// One fit: it learns from every row but the `omitted`, and is asked about the `predicted`.
#[derive(Clone, Debug, PartialEq)]
pub struct Fold {
    pub omitted: Vec<usize>,
    pub predicted: Vec<usize>,
    /// Folds that are blind to the same rows may share a set-up: something learned from the other
    /// rows' spectra alone. Every row whose reported error depends on this fit is among them.
    pub blind: Arc<[usize]>,
}

impl Fold {
    /// Leaves these rows out and predicts them.
    pub fn of(rows: &[usize]) -> Self {
        Self {
            omitted: rows.into(),
            predicted: rows.into(),
            blind: rows.into(),
        }
    }

    /// The places of the folds for which `key` gives the same rows.
    pub(crate) fn grouped(folds: &[Self], key: impl Fn(&Self) -> &[usize]) -> Vec<Vec<usize>> {
        let (mut keys, mut groups) = (Vec::new(), Vec::new());
        for (place, own) in folds.iter().map(key).enumerate() {
            let group = keys
                .iter()
                .position(|&key| key == own)
                .unwrap_or(keys.len());
            if group == keys.len() {
                keys.push(own);
                groups.push(Vec::new());
            }
            groups[group].push(place);
        }
        groups
    }

    /// The rows that any of the folds learns from, out of `rows` in all.
    pub(crate) fn ever_learned(folds: &[Self], rows: usize) -> Vec<usize> {
        let mut omissions = vec![0; rows];
        for &row in folds.iter().flat_map(|fold| &fold.omitted) {
            omissions[row] += 1;
        }
        (0..rows)
            .filter(|&row| omissions[row] < folds.len())
            .collect()
    }

    /// For each of `rows` in all, whether it learns from that row.
    pub(crate) fn learns(&self, rows: usize) -> Vec<bool> {
        let mut learns = vec![true; rows];
        self.omitted.iter().for_each(|&row| learns[row] = false);
        learns
    }

    /// The rows that it learns from, out of `rows` in all.
    pub fn training(&self, rows: usize) -> Vec<usize> {
        let learns = self.learns(rows);
        (0..rows).filter(|&row| learns[row]).collect()
    }

    /// The same fit, kept from learning from `rows` too.
    pub fn also_omitting(mut self, rows: &[usize]) -> Self {
        self.omitted.extend(rows);
        self
    }
}
