use serde::{Deserialize, Serialize};

use super::{Findings, Guesses, Outcome, Setup, by_correlation};
use crate::data::{Replicates, Training};
use crate::folds::Folds;
use crate::method::{Kind, Method, Param, Settings};
use crate::models::pls;
use crate::{Recipe, Result, Spec};

pub const METHOD: Method = Method {
    name: "fooling",
    title: "How to fool yourself",
    about: "Two ways to get a fine model from pure noise.",
    formula: None,
    params: &[
        Param {
            name: "scans",
            label: "Scans of each sample",
            kind: Kind::Count { min: 1, max: 4 },
            default: Some("1"),
            about: "Scans of one sample share a reference value, and have nearly the same spectrum.",
        },
        Param {
            name: "kept",
            label: "Wavelengths kept",
            kind: Kind::Count {
                min: 1,
                max: CHANNELS,
            },
            default: Some("500"),
            about: "Only this many wavelengths are used: those that correlate best with the reference values.",
        },
    ],
};

const SAMPLES: usize = 30;
const CHANNELS: usize = 500;
const COMPONENTS: usize = 2;
const FOLDS: usize = 10;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fooling {
    /// With the scans dealt into folds one by one, and the wavelengths chosen from all of them.
    pub careless: Guesses,
    /// With whole samples dealt into folds, and the wavelengths chosen again without each fold.
    pub honest: Guesses,
}

pub fn build(settings: &Settings) -> Result<Outcome> {
    let simulation = Spec::named("noise")
        .with("samples", SAMPLES)
        .with("channels", CHANNELS)
        .with("replicates", settings.get::<usize>("scans")?);
    let setup = Setup {
        simulation,
        recipe: Recipe::of("dice"),
    }
    .model("pls", COMPONENTS);
    let data = setup.training(&setup.measure()?.data)?;

    let kept: usize = settings.get("kept")?;
    let choose = |seen: &Training| {
        let mut channels = by_correlation(seen)[..kept].to_vec();
        channels.sort_unstable();
        channels
    };
    let chosen_from_all = choose(&data);
    let findings = Fooling {
        careless: cross_validate(&data, &Replicates::none(data.rows()), |_| {
            chosen_from_all.clone()
        })?,
        honest: cross_validate(&data, &data.replicates, choose)?,
    };
    setup.found(Findings::Fooling(findings.into()))
}

/// The product's own cross-validation can't be made to leak, so this lesson has one that can.
fn cross_validate(
    data: &Training,
    kept_together: &Replicates,
    choose: impl Fn(&Training) -> Vec<usize>,
) -> Result<Guesses> {
    let mut predicted = vec![0.0; data.rows()];
    for fold in Folds::random(kept_together, FOLDS, 1).each() {
        let rows = fold.training(data.rows());
        let narrow = data.with_spectra(data.spectra.select_channels(&choose(&data.select(&rows)))?);
        let fit = pls::fit(&narrow.select(&rows), COMPONENTS);
        let values = fit.predict(&narrow.spectra.select_rows(&fold.predicted))?;
        for (&row, value) in fold.predicted.iter().zip(values) {
            predicted[row] = value;
        }
    }
    Ok(Guesses::new(data.y.clone(), predicted))
}
