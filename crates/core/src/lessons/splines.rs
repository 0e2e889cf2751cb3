use serde::{Deserialize, Serialize};

use super::{Findings, Outcome, Setup};
use crate::method::{Kind, Method, Param, Settings};
use crate::spline::Rebuilder;
use crate::{Axis, Calibration, Result, Spec, stats};

pub const METHOD: Method = Method {
    name: "splines",
    title: "Splines and the roughness penalty",
    about: "Two ways to tell a model that spectra are smooth.",
    formula: None,
    params: &[
        Param {
            name: "basis",
            label: "Splines",
            kind: Kind::Count { min: 4, max: 130 },
            default: Some("8"),
            about: "How many bumps are added up to draw the spectrum.",
        },
        Param {
            name: "penalty",
            label: "Penalty",
            kind: Kind::Magnitude {
                min: 0.01,
                max: 1e4,
            },
            default: Some("0.01"),
            about: "The price that PLS pays for each bend in its weights.",
        },
    ],
};

const SAMPLES: usize = 30;
const NEW_SAMPLES: usize = 100;
const COMPONENTS: usize = 4;
const NOISE: f64 = 0.015;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Splines {
    pub axis: Axis,
    /// One sample's spectrum, as it was measured, without its noise, and as the splines draw it.
    pub measured: Vec<f64>,
    pub truth: Vec<f64>,
    pub rebuilt: Vec<f64>,
    /// Each spline, times its weight.
    pub bumps: Vec<Vec<f64>>,
    /// How far the curve lies from the measured spectrum, and from the truth, over the noise's size.
    pub misses: (f64, f64),
    pub plain: Model,
    pub penalised: Model,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Model {
    pub coefficients: Vec<f64>,
    pub rmsep: f64,
}

impl From<Calibration> for Model {
    fn from(Calibration { model, .. }: Calibration) -> Self {
        let coefficients = model
            .pipeline
            .fit
            .predictor
            .coefficients()
            .unwrap_or_default();
        Self {
            coefficients: coefficients.to_vec(),
            rmsep: model.headline.merit.rmse,
        }
    }
}

pub fn build(settings: &Settings) -> Result<Outcome> {
    let grain = |samples: usize, noise| {
        Setup::grain(&[
            ("samples", samples as f64),
            ("minor", 0.0),
            ("scatter", 0.0),
            ("noise", noise),
        ])
    };
    let mut setup = grain(SAMPLES + NEW_SAMPLES, NOISE).model("pls", COMPONENTS);
    setup.recipe.split = Spec::named("first").with("rows", SAMPLES);
    let data = setup.measure()?.data;
    let plain = setup.calibrate(&data)?;
    setup.recipe.model = Spec::named("spline-pls")
        .with("form", "channels")
        .with("penalty", settings.get::<f64>("penalty")?)
        .with("components", COMPONENTS)
        .with("max", COMPONENTS);

    let (axis, measured) = (data.spectra().axis(), data.spectra().row(0));
    let truth = grain(1, 0.0).measure()?.data.spectra().row(0).to_vec();
    let rebuilder = Rebuilder::new(axis, settings.get("basis")?)?;
    let rebuilt = rebuilder.rebuilt(measured);

    let findings = Splines {
        axis: axis.clone(),
        bumps: rebuilder.terms(measured),
        misses: (
            stats::rmse(measured, &rebuilt) / NOISE,
            stats::rmse(&truth, &rebuilt) / NOISE,
        ),
        measured: measured.to_vec(),
        truth,
        rebuilt,
        plain: plain.into(),
        penalised: setup.calibrate(&data)?.into(),
    };
    setup.found(Findings::Splines(findings.into()))
}
