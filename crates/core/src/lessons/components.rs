use serde::{Deserialize, Serialize};

use super::{Findings, Guesses, Outcome, Setup};
use crate::linalg::{add_scaled, dot, norm, scale};
use crate::method::{Kind, Method, Param, Settings};
use crate::{Dataset, Result, Spectra};

pub const METHOD: Method = Method {
    name: "components",
    title: "PCA and PLS",
    about: "Taking spectra apart, one component at a time.",
    formula: None,
    params: &[
        Param {
            name: "components",
            label: "Component",
            kind: Kind::Count { min: 1, max: 6 },
            default: Some("1"),
            about: "The component to look at. The model uses it and all those before it.",
        },
        Param {
            name: "method",
            label: "Method",
            kind: Kind::Choice(&["PCA", "PLS"]),
            default: Some("PCA"),
            about: "PCA follows the largest variation in the spectra, and PLS the variation that goes with the property.",
        },
    ],
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Components {
    pub count: usize,
    /// The centred spectra, less all the earlier components.
    pub left: Dataset,
    /// The last component's direction, of length 1.
    pub weights: Vec<f64>,
    /// The constituent whose spectrum points most nearly that way, if any comes close, and that
    /// spectrum, of length 1.
    pub likeness: Option<(String, Vec<f64>)>,
    /// The shares of the spectra's and the property's variance that all the components explain.
    pub explained: (f64, f64),
    /// Cross-validated.
    pub guesses: Guesses,
}

/// The cosine of the widest angle at which two spectra still look alike.
const ALIKE: f64 = 0.5;

pub fn build(settings: &Settings) -> Result<Outcome> {
    let count: usize = settings.get("components")?;
    let model = if settings.is("method", "PCA") {
        "pcr"
    } else {
        "pls"
    };
    let mut setup =
        Setup::grain(&[("minor", 0.0), ("scatter", 0.0), ("error", 0.05)]).model(model, count);
    setup.recipe.property = "oil".into();
    let simulated = setup.measure()?;
    let (data, pure) = (
        simulated.data,
        simulated.truth.pure.expect("grain has constituents"),
    );
    let calibration = setup.calibrate(&data)?;

    let components = &calibration.components;
    let mut left = setup.training(&data)?.centred().x;
    for (scores, loading) in components
        .scores
        .iter()
        .zip(&components.loadings)
        .take(count - 1)
    {
        for (row, score) in scores.iter().enumerate() {
            add_scaled(crate::linalg::column_mut(&mut left, row), -score, loading);
        }
    }
    let directions = calibration.model.pipeline.fit.subspace.directions();
    let mut weights = crate::linalg::column(&directions, count - 1).to_vec();

    let unit = |(name, bands): (&String, &[f64])| {
        let mut bands = bands.to_vec();
        let length = norm(&bands);
        scale(&mut bands, 1.0 / length);
        (dot(&bands, &weights), name.clone(), bands)
    };
    let units = pure.ids().iter().zip(pure.spectra().iter()).map(unit);
    let (cosine, name, bands) = units
        .max_by(|a, b| a.0.abs().total_cmp(&b.0.abs()))
        .expect("grain has constituents");
    // A component's sign means nothing.
    scale(&mut weights, cosine.signum());

    let left = Spectra::from_matrix(components.axis.clone(), left)?;
    let findings = Components {
        count,
        left: Dataset::new(data.samples().clone(), left)?,
        weights,
        likeness: (cosine.abs() > ALIKE).then_some((name, bands)),
        explained: (
            components.explained.iter().sum(),
            calibration.explained_y.iter().sum(),
        ),
        guesses: Guesses::held_out(&calibration),
    };
    setup.found(Findings::Components(findings.into()))
}
