//! Iteratively retaining informative variables (Yun et al., 2014).

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::subsets::{COMPONENTS, Effort, FOLDS, Subsets};
use super::{Curve, Input, Selector, Trace};
use crate::method::{Kind, Method, Param, Settings};
use crate::{Result, progress, random, stats};

pub const METHOD: Method = Method {
    name: "iriv",
    title: "Informative variables (IRIV)",
    about: "Tries random halves of the wavelengths with and without each one, and drops those that don't help.",
    formula: None,
    params: &[
        Param {
            name: "sets",
            label: "Random sets",
            kind: Kind::Count { min: 4, max: 1000 },
            default: Some("20"),
            about: "The random halves in which each wavelength is tried, in each round.",
        },
        COMPONENTS,
        FOLDS,
        Param::SEED,
    ],
};

/// Trying each channel in and out of every set takes time that grows as the cube of their number.
/// Above this many, the sets that happen to hold a channel are compared with those that don't.
const MOST_PAIRED: usize = 128;

/// That comparison is noisier, so it draws this many times the sets.
const UNPAIRED_SETS: usize = 20;

pub fn build(settings: &Settings) -> Result<Box<dyn Selector>> {
    Ok(Box::new(Iriv {
        sets: settings.get("sets")?,
        effort: Effort::new(settings)?,
        seed: settings.get("seed")?,
    }))
}

struct Iriv {
    sets: usize,
    effort: Effort,
    seed: u64,
}

impl Iriv {
    /// The channels whose sets have a lower mean error with them than without.
    fn informative(
        &self,
        subsets: &Subsets,
        alive: &[usize],
        rng: &mut ChaCha8Rng,
    ) -> Result<Vec<usize>> {
        let paired = alive.len() <= MOST_PAIRED;
        let count = self.sets.next_multiple_of(2) * if paired { 1 } else { UNPAIRED_SETS };
        let mut gains = vec![0.0; alive.len()];
        let try_set = |mut holds: Vec<bool>| -> Result<()> {
            let error_of = |holds: &[bool]| {
                let set: Vec<usize> = (0..alive.len())
                    .filter(|&i| holds[i])
                    .map(|i| alive[i])
                    .collect();
                subsets.error(&set)
            };
            let error = error_of(&holds)?;
            for (i, gain) in gains.iter_mut().enumerate() {
                holds[i] = !holds[i];
                let flipped = if paired { error_of(&holds)? } else { 0.0 };
                holds[i] = !holds[i];
                *gain += if holds[i] {
                    flipped - error
                } else {
                    error - flipped
                };
            }
            Ok(())
        };
        progress::each(halves(alive.len(), count, rng).into_iter(), try_set)
            .collect::<Result<()>>()?;
        Ok((0..alive.len())
            .filter(|&i| gains[i] > 0.0)
            .map(|i| alive[i])
            .collect())
    }
}

impl Selector for Iriv {
    fn select(&self, input: &Input) -> Result<(Vec<usize>, Trace)> {
        let mut subsets = Subsets::new(input, self.effort)?;
        let mut rng = random::stream(self.seed, 0);
        let mut alive = Vec::from_iter(0..input.channels());
        let mut errors = vec![subsets.error(&alive)?];
        loop {
            subsets.expect(&alive)?;
            // The number of rounds is not known, but each is much shorter than the one before.
            let to_go = 0.7f64.powi(errors.len() as i32 - 1);
            let kept = progress::within(1.0 - to_go, 0.3 * to_go, || {
                self.informative(&subsets, &alive, &mut rng)
            })?;
            if kept.is_empty() || kept.len() == alive.len() {
                break;
            }
            alive = kept;
            errors.push(subsets.error(&alive)?);
        }
        while let Some((place, error)) =
            least_missed(&subsets, &alive)?.filter(|&(_, error)| error < errors[errors.len() - 1])
        {
            alive.remove(place);
            errors.push(error);
        }
        let curve = Curve {
            chosen: errors.len() - 1,
            ..Curve::new("Round", "RMSECV", errors)
        };
        Ok((alive, curve.into()))
    }
}

/// An even `count` of random sets, with each channel in exactly half of them.
fn halves(channels: usize, count: usize, rng: &mut ChaCha8Rng) -> Vec<Vec<bool>> {
    let mut sets = vec![Vec::with_capacity(channels); count];
    let mut holders: Vec<bool> = (0..count).map(|i| i % 2 == 0).collect();
    for _ in 0..channels {
        holders.shuffle(rng);
        sets.iter_mut()
            .zip(&holders)
            .for_each(|(set, &holds)| set.push(holds));
    }
    sets
}

/// The place of the channel whose loss leaves the lowest error, and that error.
fn least_missed(subsets: &Subsets, alive: &[usize]) -> Result<Option<(usize, f64)>> {
    if alive.len() == 1 {
        return Ok(None);
    }
    let without = |place: usize| subsets.error(&[&alive[..place], &alive[place + 1..]].concat());
    let errors: Vec<f64> = (0..alive.len()).map(without).collect::<Result<_>>()?;
    Ok(stats::lowest(&errors).map(|place| (place, errors[place])))
}
