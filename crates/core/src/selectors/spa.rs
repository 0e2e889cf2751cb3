//! The successive projections algorithm (Araújo et al., 2001).

use super::holdout::Holdout;
use super::{Curve, Input, Selector, Trace};
use crate::method::{Kind, Method, Param, Settings, typeset};
use crate::{Result, progress};

pub const METHOD: Method = Method {
    name: "spa",
    title: "Successive projections (SPA)",
    about: "Builds chains of wavelengths that repeat each other as little as possible, and keeps the best.",
    formula: Some(typeset!(
        r"$$\max_j\,\|x_j - P\,x_j\|$$
        Each next wavelength $j$ has the most left over after $P$ projects its values onto those
        of the chain so far."
    )),
    params: &[Param {
        name: "max",
        label: "Most wavelengths",
        kind: Kind::Count { min: 1, max: 200 },
        default: Some("30"),
        about: "The length of each chain.",
    }],
};

/// Past this many channels, evenly spaced ones start the chains.
const MOST_STARTS: usize = 1000;

pub fn build(settings: &Settings) -> Result<Box<dyn Selector>> {
    Ok(Box::new(Spa {
        max: settings.get("max")?,
    }))
}

struct Spa {
    max: usize,
}

impl Selector for Spa {
    fn select(&self, input: &Input) -> Result<(Vec<usize>, Trace)> {
        let holdout = Holdout::new(input)?;
        let starts = (0..input.channels()).step_by(input.channels().div_ceil(MOST_STARTS));
        let chains = progress::each(starts, |start| {
            let (chain, errors) = holdout.successive(start, self.max.min(holdout.capacity()));
            (Curve::new("Wavelengths", "RMSEV", errors), chain)
        });
        let (curve, mut chain) = chains
            .min_by(|a, b| a.0.error().total_cmp(&b.0.error()))
            .expect("there is a channel to start from");
        chain.truncate(curve.chosen + 1);
        Ok((chain, curve.into()))
    }
}
