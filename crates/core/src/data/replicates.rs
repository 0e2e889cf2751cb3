use std::collections::HashMap;
use std::hash::{Hash, Hasher};

use itertools::Itertools;

use crate::Spectra;

/// Which rows are one sample: those with the same id or identical spectra, and so on in a chain.
#[derive(Clone, Debug, PartialEq)]
pub struct Replicates {
    /// For each row, a number that only its replicates share.
    sample_of: Vec<usize>,
}

impl Replicates {
    pub fn find(ids: &[String], spectra: &Spectra) -> Self {
        let mut replicates = Self::none(ids.len());
        replicates.join(ids.iter());
        // A few values tell nearly all spectra apart. Only the others are read in full.
        let middle = spectra.channels() / 2;
        let glance = |spectrum| Identical(&<[f64]>::split_at(spectrum, middle).1[..middle.min(8)]);
        let counts = spectra.iter().map(glance).counts();
        let key = |spectrum| match counts[&glance(spectrum)] {
            1 => (glance(spectrum), None),
            _ => (glance(spectrum), Some(Identical(spectrum))),
        };
        replicates.join(spectra.iter().map(key));
        replicates
    }

    /// Every row a sample of its own.
    pub fn none(rows: usize) -> Self {
        Self {
            sample_of: (0..rows).collect(),
        }
    }

    /// Also takes rows with equal keys for one sample.
    pub(crate) fn join<K: Hash + Eq>(&mut self, keys: impl Iterator<Item = K>) {
        let mut parent = Vec::from_iter(0..self.unused_number());
        let mut first_with: HashMap<K, usize> = HashMap::with_capacity(self.sample_of.len());
        for (key, &sample) in keys.zip(&self.sample_of) {
            let other = *first_with.entry(key).or_insert(sample);
            let (a, b) = (root(&mut parent, sample), root(&mut parent, other));
            parent[a.max(b)] = a.min(b);
        }
        for sample in &mut self.sample_of {
            *sample = root(&mut parent, *sample);
        }
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        Self {
            sample_of: super::pick(&self.sample_of, rows),
        }
    }

    /// These rows and then `other`'s, which are other samples.
    pub fn stacked(&self, other: &Self) -> Self {
        let offset = self.unused_number();
        let others = other.sample_of.iter().map(|sample| sample + offset);
        Self {
            sample_of: self.sample_of.iter().copied().chain(others).collect(),
        }
    }

    fn unused_number(&self) -> usize {
        self.sample_of.iter().max().map_or(0, |last| last + 1)
    }

    /// The given rows gathered by sample, in order of first appearance.
    pub fn gather(&self, rows: impl IntoIterator<Item = usize>) -> Vec<Vec<usize>> {
        let mut place_of = vec![None; self.unused_number()];
        let mut samples: Vec<Vec<usize>> = Vec::new();
        for row in rows {
            let place = *place_of[self.sample_of[row]].get_or_insert(samples.len());
            if place == samples.len() {
                samples.push(Vec::new());
            }
            samples[place].push(row);
        }
        samples
    }

    /// All the rows, gathered by sample.
    pub fn samples(&self) -> Vec<Vec<usize>> {
        self.gather(0..self.sample_of.len())
    }
}

fn root(parent: &mut [usize], mut node: usize) -> usize {
    while parent[node] != node {
        parent[node] = parent[parent[node]];
        node = parent[node];
    }
    node
}

/// A spectrum as a map's key. Its values are finite, so equality is total.
#[derive(PartialEq)]
pub(crate) struct Identical<'a>(pub &'a [f64]);

impl Eq for Identical<'_> {}

impl Hash for Identical<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Adding zero gives −0 and +0 the same bits.
        let mix =
            |hash: u64, value: &f64| hash.rotate_left(7).wrapping_add((value + 0.0).to_bits());
        state.write_u64(self.0.iter().fold(0, mix));
    }
}
