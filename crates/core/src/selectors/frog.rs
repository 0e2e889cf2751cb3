//! Random frog (Li, Xu and Liang, 2012).

use std::collections::BTreeMap;

use rand::RngExt;
use rand::seq::{IndexedRandom, index};
use rand_distr::StandardNormal;

use super::subsets::{COMPONENTS, Effort, FOLDS, Subsets};
use super::{Curve, Input, Scores, Selector, Trace, ascending, ranking};
use crate::data::pick;
use crate::method::{Kind, Method, Param, Settings};
use crate::{Result, progress, random};

pub const METHOD: Method = Method {
    name: "frog",
    title: "Random frog",
    about: "Hops between sets of wavelengths, and keeps those that it lands on most often.",
    formula: None,
    params: &[
        Param {
            name: "iterations",
            label: "Hops",
            kind: Kind::Count {
                min: 10,
                max: 100_000,
            },
            default: Some("1000"),
            about: "More hops give steadier frequencies.",
        },
        Param {
            name: "max",
            label: "Most wavelengths",
            kind: Kind::Count { min: 1, max: 500 },
            default: Some("100"),
            about: "No set that is visited or kept is larger.",
        },
        COMPONENTS,
        FOLDS,
        Param::SEED,
    ],
};

const FIRST_SIZE: usize = 10;

/// The standard deviation of a hop in size, as a share of the size: the paper's θ.
const STRIDE: f64 = 0.3;

/// The channels that are tried for each one that a set grows by: the paper's ω.
const TRIED_PER_PLACE: usize = 3;

/// The greatest chance of hopping to a worse set: the paper's η.
const DARING: f64 = 0.1;

pub fn build(settings: &Settings) -> Result<Box<dyn Selector>> {
    Ok(Box::new(Frog {
        hops: settings.get("iterations")?,
        max: settings.get("max")?,
        effort: Effort::new(settings)?,
        seed: settings.get("seed")?,
    }))
}

struct Frog {
    hops: usize,
    max: usize,
    effort: Effort,
    seed: u64,
}

/// What is known of cutting one set down. Most hops are refused, so the same cuts come up again.
#[derive(Default)]
struct Shrinkings {
    ranked: Vec<usize>,
    errors: BTreeMap<usize, f64>,
}

impl Shrinkings {
    /// The `size` channels of `set` with the largest coefficients, and their error.
    fn propose(
        &mut self,
        subsets: &Subsets,
        set: &[usize],
        size: usize,
    ) -> Result<(Vec<usize>, f64)> {
        if self.ranked.is_empty() {
            self.ranked = pick(set, &ranking(&subsets.coefficients(set)?));
        }
        let proposal = ascending(self.ranked[..size].to_vec());
        let error = match self.errors.get(&size) {
            Some(&known) => known,
            None => subsets.error(&proposal)?,
        };
        self.errors.insert(size, error);
        Ok((proposal, error))
    }
}

impl Frog {
    /// The share of the hops after which each channel was in the set.
    fn frequencies(&self, subsets: &Subsets, channels: usize) -> Result<Vec<f64>> {
        let (mut rng, most) = (random::stream(self.seed, 0), self.max.min(channels));
        let mut set = ascending(index::sample(&mut rng, channels, FIRST_SIZE.min(most)).into_vec());
        let mut error = subsets.error(&set)?;
        let mut shrinkings = Shrinkings::default();
        let mut visits = vec![0.0; channels];
        for hop in 0..self.hops {
            let stride = STRIDE * rng.sample::<f64, _>(StandardNormal);
            // From a single channel, a stride would hardly ever reach a second.
            let least = if set.len() == 1 { 2 } else { 1 };
            let size = ((set.len() as f64 * (1.0 + stride)).round() as usize)
                .max(least)
                .min(most);
            if size != set.len() {
                let (proposal, proposed) = if size < set.len() {
                    shrinkings.propose(subsets, &set, size)?
                } else {
                    let mut is_free = vec![true; channels];
                    set.iter().for_each(|&channel| is_free[channel] = false);
                    let others: Vec<usize> = (0..channels).filter(|&i| is_free[i]).collect();
                    let newcomers = others.sample(&mut rng, TRIED_PER_PLACE * (size - set.len()));
                    let pool = ascending(set.iter().chain(newcomers).copied().collect());
                    Shrinkings::default().propose(subsets, &pool, size)?
                };
                if proposed <= error || rng.random::<f64>() < DARING * error / proposed {
                    (set, error, shrinkings) = (proposal, proposed, Shrinkings::default());
                }
            }
            set.iter().for_each(|&channel| visits[channel] += 1.0);
            progress::report(hop as f64 / self.hops as f64);
        }
        Ok(visits
            .iter()
            .map(|visits| visits / self.hops as f64)
            .collect())
    }
}

impl Selector for Frog {
    fn select(&self, input: &Input) -> Result<(Vec<usize>, Trace)> {
        let subsets = Subsets::tabulated(input, self.effort)?;
        let values = self.frequencies(&subsets, input.channels())?;
        let mut ranked = ranking(&values);
        ranked.truncate(self.max);
        let curve = Curve::new("Wavelengths", "RMSECV", subsets.growing(&ranked)?);
        ranked.truncate(curve.chosen + 1);
        let scores = Some(Scores {
            measure: "Share of hops".into(),
            level: Some((values[ranked[curve.chosen]], String::new())),
            values,
        });
        Ok((
            ranked,
            Trace {
                scores,
                ..curve.into()
            },
        ))
    }
}
