use serde::{Deserialize, Serialize};

use super::{Findings, Guesses, Outcome, Setup};
use crate::method::{Kind, Method, Param, Settings};
use crate::{Dataset, Result, Spec, explore};

pub const METHOD: Method = Method {
    name: "scatter",
    title: "Scatter, and how to undo it",
    about: "What SNV, MSC and derivatives each remove.",
    formula: None,
    params: &[
        Param {
            name: "scatter",
            label: "Scatter",
            kind: Kind::Number { min: 0.0, max: 0.2 },
            default: Some("0"),
            about: "How much the light’s path length and the baseline vary from scan to scan.",
        },
        Param {
            name: "correction",
            label: "Correction",
            kind: Kind::Choice(&["none", "SNV", "MSC", "derivative", "both"]),
            default: Some("none"),
            about: "What is done to the spectra before modelling: “both” is the derivative and then SNV.",
        },
    ],
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scatter {
    pub corrected: Dataset,
    /// Cross-validated, with one PLS component, as are the two errors.
    pub guesses: Guesses,
    pub uncorrected: f64,
    pub unscattered: f64,
}

pub fn build(settings: &Settings) -> Result<Outcome> {
    let scattered_by = |scatter: f64| {
        let only_protein_varies = ("interference", 0.0);
        Setup::grain(&[only_protein_varies, ("noise", 0.0002), ("scatter", scatter)])
            .model("pls", 1)
    };
    let error = |setup: Setup| {
        Ok(setup
            .calibrate(&setup.measure()?.data)?
            .model
            .headline
            .merit
            .rmse)
    };
    let mut setup = scattered_by(settings.get("scatter")?);
    let (uncorrected, unscattered) = (error(setup.clone())?, error(scattered_by(0.0))?);

    let derivative = Spec::named("savgol").with("window", 5).with("deriv", 1);
    setup.recipe.steps = match settings
        .get::<String>("correction")?
        .to_lowercase()
        .as_str()
    {
        "none" => Vec::new(),
        "derivative" => vec![derivative],
        "both" => vec![derivative, Spec::named("snv")],
        step => vec![Spec::named(step)],
    };
    let data = setup.measure()?.data;
    let findings = Scatter {
        corrected: explore::preview(&data, &setup.recipe)?.after,
        guesses: Guesses::held_out(&setup.calibrate(&data)?),
        uncorrected,
        unscattered,
    };
    setup.found(Findings::Scatter(findings.into()))
}
