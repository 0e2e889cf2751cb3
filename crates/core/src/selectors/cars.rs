//! Competitive adaptive reweighted sampling (Li, Liang, Xu and Cao, 2009).

use rand::RngExt;
use rand::distr::weighted::WeightedIndex;
use rand::seq::index;

use super::subsets::{COMPONENTS, Effort, FOLDS, Subsets};
use super::{Curve, Input, Selector, Trace, ranking};
use crate::data::{Training, pick};
use crate::method::{Kind, Method, Param, Settings, typeset};
use crate::models::Shifted;
use crate::models::pls::Factors;
use crate::{Result, progress, random};

pub const METHOD: Method = Method {
    name: "cars",
    title: "Competitive reweighting (CARS)",
    about: "Lets the wavelengths compete by their PLS coefficients, with fewer surviving each round.",
    formula: Some(typeset!(
        r"$$\frac{|b_j|}{\sum_k |b_k|}$$
        The weight of wavelength $j$ in each round’s draw, from the PLS coefficients $b$."
    )),
    params: &[
        Param {
            name: "iterations",
            label: "Rounds",
            kind: Kind::Count { min: 2, max: 1000 },
            default: Some("50"),
            about: "The rounds in which the wavelengths dwindle from all to two.",
        },
        COMPONENTS,
        FOLDS,
        Param::SEED,
    ],
};

/// The share of the rows that each round's coefficients are fitted to.
const SAMPLED: f64 = 0.8;

pub fn build(settings: &Settings) -> Result<Box<dyn Selector>> {
    Ok(Box::new(Cars {
        rounds: settings.get("iterations")?,
        effort: Effort::new(settings)?,
        seed: settings.get("seed")?,
    }))
}

struct Cars {
    rounds: usize,
    effort: Effort,
    seed: u64,
}

impl Cars {
    /// The channels of `data` that outlive a round, out of `all` that entered the first.
    fn survivors(&self, data: &Training, round: usize, all: usize) -> Vec<usize> {
        let mut rng = random::stream(self.seed, round as u64);
        let sampled = (SAMPLED * data.rows() as f64).round() as usize;
        let rows = index::sample(&mut rng, data.rows(), sampled).into_vec();
        let coefficients =
            Factors::of(&Shifted::new(&data.select(&rows)), self.effort.components).coefficients();

        let share = (2.0 / all as f64).powf(round as f64 / (self.rounds - 1) as f64);
        let mut strongest = ranking(&coefficients);
        strongest.truncate((share * all as f64).round() as usize);
        let mut survives = vec![false; coefficients.len()];
        match WeightedIndex::new(strongest.iter().map(|&i| coefficients[i].abs())) {
            Ok(lottery) => rng
                .sample_iter(lottery)
                .take(all)
                .for_each(|i| survives[strongest[i]] = true),
            // No channel has any weight, so none is drawn before another.
            Err(_) => strongest.iter().for_each(|&i| survives[i] = true),
        }
        (0..survives.len()).filter(|&i| survives[i]).collect()
    }
}

impl Selector for Cars {
    fn select(&self, input: &Input) -> Result<(Vec<usize>, Trace)> {
        let mut subsets = Subsets::new(input, self.effort)?;
        let (mut data, mut alive) = (input.training.clone(), Vec::from_iter(0..input.channels()));
        let rounds = progress::each(0..self.rounds, |round| {
            let survivors = self.survivors(&data, round, input.channels());
            data.spectra = data.spectra.select_channels(&survivors)?;
            alive = pick(&alive, &survivors);
            if subsets.is_narrow(alive.len()) {
                subsets.expect(&alive)?;
            }
            Ok((subsets.error(&alive)?, alive.clone()))
        });
        let (errors, mut sets): (Vec<f64>, Vec<Vec<usize>>) = rounds.collect::<Result<_>>()?;
        let curve = Curve::new("Round", "RMSECV", errors);
        Ok((sets.swap_remove(curve.chosen), curve.into()))
    }
}
