//! The best few channels for a ridge regression, found by adding, dropping and exchanging them.
//!
//! Plain forward selection chases noise: it finds pairs of channels whose small difference happens
//! to fit. Such a pair needs huge coefficients, and the ridge penalty rules those out.
//!
//! The search runs twice. Building up from nothing misses channels that only work in company, and
//! paring down from all misses those that a crowd of neighbours stands in for.

mod ridge;
mod tuned;

use self::ridge::{Ridge, Step};
use self::tuned::Tuned;
use super::{Curve, Input, Selector, Trace};
use crate::method::{Kind, Method, Param, Settings};
use crate::{Result, progress};

pub const METHOD: Method = Method {
    name: "auto",
    title: "Automatic",
    about: "Finds a few wavelengths that together predict nearly as well as the whole spectrum.",
    formula: None,
    params: &[Param {
        name: "max",
        label: "Most wavelengths",
        kind: Kind::Count { min: 1, max: 100 },
        default: Some("20"),
        about: "No more than this many are kept.",
    }],
};

/// A few channels need larger coefficients than many, so they get this share of the penalty that
/// suits the whole spectrum.
const PENALTY_SHARE: f64 = 0.5;

pub fn build(settings: &Settings) -> Result<Box<dyn Selector>> {
    Ok(Box::new(Auto {
        max: settings.get("max")?,
    }))
}

struct Auto {
    max: usize,
}

impl Selector for Auto {
    fn select(&self, input: &Input) -> Result<(Vec<usize>, Trace)> {
        let (training, tuned) = (&input.training, Tuned::new(&input.training));
        let samples = training.replicates.samples().len();
        let most = self.max.min(input.channels()).min(samples / 2);
        let data = training.centred();
        let mut ridge = Ridge::new(&data, PENALTY_SHARE * tuned.penalty);

        let mut best: Vec<Step> = (0..most)
            .map_while(|_| ridge.grow().and_then(Ridge::settle))
            .collect();
        progress::report(0.5);
        ridge.restart(&tuned.survivors(training, 2 * most)?);
        while ridge.size() > 0 {
            if let Some(rival) = best.get_mut(ridge.size() - 1)
                && let Some(step) = ridge
                    .settle()
                    .filter(|step| step.explained > rival.explained)
            {
                *rival = step;
            }
            ridge.shrink();
        }

        // Where no channel has anything to do with y, one is as good as another.
        if best.is_empty() {
            return Ok((vec![0], Trace::default()));
        }
        let errors = best.iter().map(|step| step.error).collect();
        let curve = Curve::new("Wavelengths", "Leave-one-out RMSECV", errors);
        Ok((best.swap_remove(curve.chosen).set, curve.into()))
    }
}
