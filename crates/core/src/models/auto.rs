//! One rule for all data: try two families of model on six preprocessings, and average the best.

use super::kernel_ridge::{self, REGIONS};
use super::{Entrant, Lineup, Regression, Rule, pls};
use crate::method::{Method, Settings};
use crate::{Result, Spec};

pub const METHOD: Method = Method {
    name: "auto",
    title: "Automatic",
    about: "Tries PLS and kernel ridge regression on six preprocessings, and averages the best few.",
    formula: None,
    params: &[],
};

/// A second derivative magnifies noise more, so its window is wider.
const PREPROCESSINGS: [&[&str]; 6] = {
    const FIRST: &str = "savgol:window=11,order=2,deriv=1";
    const SECOND: &str = "savgol:window=25,order=2,deriv=2";
    [
        &[],
        &["snv"],
        &[FIRST],
        &["snv", FIRST],
        &[SECOND],
        &["snv", SECOND],
    ]
};

/// Two dozen kernel models are tried, so each learns from fewer spectra than one alone would.
const MOST_KERNEL_SPECTRA: usize = 600;

pub fn build(_: &Settings) -> Result<Box<dyn Regression>> {
    let kernel = |region| {
        Spec::named(kernel_ridge::METHOD.name)
            .with("region", region)
            .with("samples", MOST_KERNEL_SPECTRA)
    };
    let mut entrants = Vec::new();
    // The quickest come first, so that there is soon something to show.
    for model in [Spec::named(pls::METHOD.name)]
        .into_iter()
        .chain(REGIONS.map(kernel))
    {
        for steps in PREPROCESSINGS {
            let steps = steps
                .iter()
                .map(|step| step.parse())
                .collect::<Result<_>>()?;
            entrants.push(Entrant::new(steps, model.clone())?);
        }
    }
    Ok(Box::new(Lineup::new(entrants, Rule::Average)))
}
