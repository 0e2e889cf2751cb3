//! Numbers in half the bytes, wherever that changes no bit of them.
//!
//! A table's numbers have few digits. Times a power of ten they are whole, and fit in single precision.

use bytemuck::{cast_slice, cast_slice_mut};
use serde::{Deserialize, Serialize};

const SCALES: [f64; 10] = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9];

#[derive(Default)]
pub struct Packed {
    /// Each run's, one after another.
    pub words: Vec<f64>,
    pub runs: Vec<Run>,
}

/// Some numbers that are stored alike.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Run {
    count: usize,
    /// With this, a word holds two of them, each multiplied by it. Without, it holds one as it is.
    scale: Option<f64>,
}

impl Run {
    fn words(&self) -> usize {
        self.count
            .div_ceil(if self.scale.is_some() { 2 } else { 1 })
    }
}

fn narrow(value: f64, scale: f64) -> f32 {
    (value * scale).round_ties_even() as f32
}

fn widen(value: f32, scale: f64) -> f64 {
    f64::from(value) / scale
}

impl Packed {
    pub fn push(&mut self, values: &[f64]) {
        let (start, count) = (self.words.len(), values.len());
        self.words.resize(start + count.div_ceil(2), 0.0);
        let halves: &mut [f32] = cast_slice_mut(&mut self.words[start..]);
        let mut keeps = |values: &[f64], scale| {
            let pairs = halves.iter_mut().zip(values);
            pairs.for_each(|(half, &value)| *half = narrow(value, scale));
            // A fold vectorises, where a search would not.
            let pairs = halves.iter().zip(values);
            pairs.fold(true, |all, (&half, &value)| {
                all & (widen(half, scale) == value)
            })
        };
        let first = &values[..count.min(32)];
        let scale = (SCALES.into_iter()).find(|&scale| keeps(first, scale) && keeps(values, scale));
        if scale.is_none() {
            self.words.truncate(start);
            self.words.extend(values);
        }
        self.runs.push(Run { count, scale });
    }

    /// The numbers, in the words' own memory. `None` if the runs don't describe the words.
    pub fn unpack(self) -> Option<Vec<f64>> {
        let Self { mut words, runs } = self;
        let mut from = words.len();
        runs.iter()
            .try_fold(from, |left, run| left.checked_sub(run.words()))
            .filter(|&left| left == 0)?;
        words.resize(runs.iter().map(|run| run.count).sum(), 0.0);
        // From the last, so that no run is written over before it is read.
        let mut to = words.len();
        for run in runs.iter().rev() {
            (from, to) = (from - run.words(), to - run.count);
            let stored = words[from..][..run.words()].to_vec();
            let values = &mut words[to..][..run.count];
            match run.scale {
                Some(scale) => (values.iter_mut().zip(cast_slice(&stored)))
                    .for_each(|(value, &half)| *value = widen(half, scale)),
                None => values.copy_from_slice(&stored),
            }
        }
        Some(words)
    }
}
