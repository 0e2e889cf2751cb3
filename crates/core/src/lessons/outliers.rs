use serde::{Deserialize, Serialize};

use super::{Findings, Outcome, Setup};
use crate::linalg::{Basis, add_scaled};
use crate::method::{Kind, Method, Param, Settings};
use crate::{Calibration, Dataset, Prediction, Result, Spectra, simulate};

pub const METHOD: Method = Method {
    name: "outliers",
    title: "Outliers: T² and Q",
    about: "Two different ways for a spectrum to be strange.",
    formula: None,
    params: &[
        Param {
            name: "water",
            label: "Added moisture (%)",
            kind: Kind::Number { min: 0.0, max: 8.0 },
            default: Some("0"),
            about: "More of something that the calibration samples hold too.",
        },
        Param {
            name: "plastic",
            label: "Added plastic (%)",
            kind: Kind::Number { min: 0.0, max: 1.0 },
            default: Some("0"),
            about: "Something that no calibration sample holds, with bands at 1680 and 2165 nm.",
        },
    ],
};

const SAMPLES: usize = 50;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outliers {
    pub data: Dataset,
    pub calibration: Calibration,
    /// The spectrum of a new sample, with the additions.
    pub spectrum: Vec<f64>,
    /// What the model's components can't rebuild of it.
    pub residual: Vec<f64>,
    pub prediction: Prediction,
}

pub fn build(settings: &Settings) -> Result<Outcome> {
    let grain = |extra| Setup::grain(&[("minor", 0.0), ("scatter", 0.0), extra]).model("pls", 4);
    let setup = grain(("samples", (SAMPLES + 1) as f64));
    let simulated = setup.measure()?;
    let pure = simulated.truth.pure.expect("grain has constituents");
    let data = simulated.data.select(&Vec::from_iter(0..SAMPLES));
    let calibration = setup.calibrate(&data)?;

    let (sample, spectra) = simulated.data.select(&[SAMPLES]).into_parts();
    let (axis, mut spectrum) = spectra.into_parts();
    let moisture = pure.ids().iter().position(|name| name == "moisture");
    let moisture = pure.spectra().row(moisture.expect("grain is moist"));
    add_scaled(&mut spectrum, settings.get("water")?, moisture);
    add_scaled(
        &mut spectrum,
        settings.get("plastic")?,
        &simulate::contaminant(&axis),
    );
    let new = Dataset::new(sample, Spectra::new(axis, spectrum.clone())?)?;

    let subspace = &calibration.model.pipeline.fit.subspace;
    let mut residual = spectrum.clone();
    add_scaled(&mut residual, -1.0, subspace.mean());
    Basis::factor(&subspace.directions(), 0.0)
        .0
        .remove_from(&mut residual);

    let findings = Outliers {
        prediction: calibration.model.predict(&new)?.rows.remove(0),
        data,
        calibration,
        spectrum,
        residual,
    };
    grain(("outliers", 3.0)).found(Findings::Outliers(findings.into()))
}
