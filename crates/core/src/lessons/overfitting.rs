use serde::{Deserialize, Serialize};

use super::{Findings, Outcome, Setup};
use crate::method::{Kind, Method, Param, Settings};
use crate::{Calibration, Result, Spec};

pub const METHOD: Method = Method {
    name: "overfitting",
    title: "Over-fitting",
    about: "The fit keeps improving long after the model has stopped.",
    formula: None,
    params: &[
        Param {
            name: "components",
            label: "Components",
            kind: Kind::Count {
                min: 1,
                max: MOST_COMPONENTS,
            },
            default: Some("1"),
            about: "How many PLS components the model uses.",
        },
        Param {
            name: "samples",
            label: "Calibration samples",
            kind: Kind::Count { min: 30, max: 200 },
            default: Some("40"),
            about: "How many samples the model learns from.",
        },
    ],
};

const MOST_COMPONENTS: usize = 20;
const NEW_SAMPLES: usize = 100;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Overfitting {
    /// With a test set of new samples.
    pub calibration: Calibration,
}

pub fn build(settings: &Settings) -> Result<Outcome> {
    let samples: usize = settings.get("samples")?;
    let mut setup = Setup::grain(&[
        ("samples", (samples + NEW_SAMPLES) as f64),
        ("channels", 71.0),
        ("minor", 0.0),
        ("scatter", 0.0),
        ("noise", 0.002),
        ("error", 0.4),
    ])
    .model("pls", settings.get("components")?);
    setup.recipe.split = Spec::named("first").with("rows", samples);
    let calibration = setup.calibrate(&setup.measure()?.data)?;
    setup.found(Findings::Overfitting(Overfitting { calibration }.into()))
}
