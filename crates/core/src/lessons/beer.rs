use serde::{Deserialize, Serialize};

use super::{Findings, Outcome, Setup, by_correlation, values_at};
use crate::method::{Kind, Method, Param, Settings};
use crate::{Dataset, Result, Spec, linalg, stats};

pub const METHOD: Method = Method {
    name: "beer",
    title: "From Beer’s law to a calibration",
    about: "Why one wavelength is not enough.",
    formula: None,
    params: &[
        Param {
            name: "wavelength",
            label: "Wavelength (nm)",
            kind: Kind::Number {
                min: 1100.0,
                max: 2500.0,
            },
            default: Some("2180"),
            about: "The one wavelength whose absorbance is used to predict protein.",
        },
        Param {
            name: "interference",
            label: "Interference",
            kind: Kind::Number { min: 0.0, max: 1.0 },
            default: Some("0"),
            about: "How much moisture, starch and oil vary between samples: 0 is not at all, and 1 is as in real grain.",
        },
    ],
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Beer {
    pub data: Dataset,
    /// Each constituent's name, and its part of the mean spectrum.
    pub parts: Vec<(String, Vec<f64>)>,
    pub wavelength: f64,
    /// Each sample's, at that wavelength.
    pub absorbance: Vec<f64>,
    pub protein: Vec<f64>,
    /// The intercept and the slope of protein on absorbance.
    pub line: (f64, f64),
    /// The RMSECV of that line.
    pub here: f64,
    /// The wavelength that goes most closely with protein, and its line's RMSECV.
    pub best: (f64, f64),
    /// The RMSECV of PLS on the whole spectrum.
    pub whole: f64,
}

pub fn build(settings: &Settings) -> Result<Outcome> {
    let interference = ("interference", settings.get("interference")?);
    let setup = Setup::grain(&[("minor", 0.0), ("scatter", 0.0), interference]).model("pls", 4);
    let simulated = setup.measure()?;
    let (data, pure) = (
        simulated.data,
        simulated.truth.pure.expect("grain has constituents"),
    );
    let (training, axis) = (setup.training(&data)?, data.spectra().axis());

    let line_at = |channel: usize| {
        let mut single = setup.clone();
        single.recipe.selectors = vec![Spec::named("list").with("at", axis.positions()[channel])];
        single.recipe.model = Spec::named("mlr");
        single.calibrate(&data).map(|calibration| calibration.model)
    };
    let part = |(name, bands): (&String, &[f64])| {
        let amounts = Vec::from_iter(data.samples().property(name)?.iter().flatten().copied());
        let mut part = bands.to_vec();
        linalg::scale(&mut part, stats::mean(&amounts));
        Ok((name.clone(), part))
    };
    let (channel, best) = (
        axis.nearest(settings.get("wavelength")?),
        by_correlation(&training)[0],
    );
    let here = line_at(channel)?;
    let equation = here.equation()?.expect("a line is linear");
    let findings = Beer {
        parts: pure
            .ids()
            .iter()
            .zip(pure.spectra().iter())
            .map(part)
            .collect::<Result<_>>()?,
        wavelength: axis.positions()[channel],
        absorbance: values_at(&training, channel),
        protein: training.y,
        line: (equation.intercept, equation.coefficients[0]),
        here: here.headline.merit.rmse,
        best: (axis.positions()[best], line_at(best)?.headline.merit.rmse),
        whole: setup.calibrate(&data)?.model.headline.merit.rmse,
        data,
    };
    setup.found(Findings::Beer(findings.into()))
}
