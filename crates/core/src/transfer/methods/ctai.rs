//! Zhao et al., Molecules 24(9):1802, 2019.

use serde::{Deserialize, Serialize};

use super::{Adapted, Material, Transferrer, check_pls};
use crate::Result;
use crate::linalg::{self, add_scaled, dot};
use crate::method::{Method, Settings, typeset};
use crate::model::Predictor;
use crate::models::Shifted;
use crate::models::pls::Factors;
use crate::stats;
use crate::transfer::Scores;

pub const METHOD: Method = Method {
    name: "ctai",
    title: "CTAI",
    about: "Turns and moves the secondary's line of prediction against score onto the primary's, for each PLS component.",
    formula: Some(typeset!(
        r"$$u = t \sin\theta + (\hat{y} - b_s) \cos\theta + b_p$$
        $t$ and $\hat{y}$ are the scaled score and prediction, $\theta$ the angle between the two
        lines, and $b_s$ and $b_p$ their intercepts. The mean $u$ is scaled back."
    )),
    params: &[],
};

pub fn build(_: &Settings) -> Result<Box<dyn Transferrer>> {
    Ok(Box::new(Ctai))
}

struct Ctai;

/// One instrument's predictions against one component's scores, both scaled to run from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub scores: Vec<f64>,
    pub predictions: Vec<f64>,
    pub slope: f64,
    pub intercept: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rotation {
    pub primary: Line,
    pub secondary: Line,
    /// From the secondary's line to the primary's, in radians.
    pub angle: f64,
}

impl Rotation {
    /// Where a scaled secondary score and prediction end up.
    pub fn turn(&self, score: f64, prediction: f64) -> (f64, f64) {
        let ((sin, cos), height) = (self.angle.sin_cos(), prediction - self.secondary.intercept);
        (
            score * cos - height * sin,
            score * sin + height * cos + self.primary.intercept,
        )
    }
}

/// Scores or predictions, scaled to run from 0 to 1.
struct Scaled {
    values: Vec<f64>,
    low: f64,
    span: f64,
}

impl Scaled {
    fn new(values: &[f64]) -> Self {
        let (low, high) = stats::extent(values);
        Self {
            values: values
                .iter()
                .map(|value| (value - low) / (high - low))
                .collect(),
            low,
            span: high - low,
        }
    }

    fn line(&self, predictions: &Self) -> Line {
        let (slope, intercept) = stats::line(&self.values, &predictions.values);
        Line {
            scores: self.values.clone(),
            predictions: predictions.values.clone(),
            slope,
            intercept,
        }
    }
}

/// The rotations, and the predictor that they add up to: every step is affine in the spectrum.
fn fit(material: &Material) -> (Vec<Rotation>, Predictor) {
    let data = Shifted::new(&material.primary);
    let factors = Factors::of(&data, material.model.fit.subspace.components());
    let (directions, pls) = (factors.rotations(), factors.coefficients());
    let scores = [data.x(), material.secondary.less(&data.x_mean)].map(|x| x.scores(&directions));
    let [primary_y, secondary_y] =
        (scores.each_ref()).map(|scores| Scaled::new(&linalg::combine(scores, &factors.slopes)));

    let (mut rotations, mut coefficients, mut intercept) = (
        Vec::new(),
        vec![0.0; pls.len()],
        data.y_mean + primary_y.low,
    );
    let share = primary_y.span / directions.ncols() as f64;
    for (i, direction) in linalg::columns(&directions).enumerate() {
        let [on_primary, scores] =
            (scores.each_ref()).map(|all| Scaled::new(linalg::column(all, i)));
        let (primary, secondary) = (on_primary.line(&primary_y), scores.line(&secondary_y));
        let rotation = Rotation {
            angle: primary.slope.atan() - secondary.slope.atan(),
            primary,
            secondary,
        };
        add_scaled(
            &mut coefficients,
            share * rotation.angle.sin() / scores.span,
            direction,
        );
        add_scaled(
            &mut coefficients,
            share * rotation.angle.cos() / secondary_y.span,
            &pls,
        );
        intercept += share
            * rotation
                .turn(
                    -scores.low / scores.span,
                    -secondary_y.low / secondary_y.span,
                )
                .1;
        rotations.push(rotation);
    }
    intercept -= dot(&coefficients, &data.x_mean);
    (
        rotations,
        Predictor::Linear {
            coefficients,
            intercept,
        },
    )
}

/// None unless the model is PLS and the secondary's spectra vary.
pub(in crate::transfer) fn rotations(material: &Material) -> Vec<Rotation> {
    let rotations = check_pls(material)
        .map(|()| fit(material).0)
        .unwrap_or_default();
    rotations
        .into_iter()
        .take_while(|rotation| rotation.angle.is_finite())
        .collect()
}

impl Transferrer for Ctai {
    fn check(&self, material: &Material) -> Result<()> {
        check_pls(material)?;
        material.check_typical()
    }

    fn fit(&self, material: &Material) -> Result<Adapted> {
        let (rotations, predictor) = fit(material);
        let scores = |rows: usize, line: fn(&Rotation) -> &Line| {
            linalg::from_columns(
                rows,
                rotations.iter().map(|rotation| &line(rotation).scores),
            )
        };
        let scores = [
            scores(material.primary.rows(), |rotation| &rotation.primary),
            scores(material.secondary.rows(), |rotation| &rotation.secondary),
        ];
        Ok(material
            .predicting(predictor)
            .showing(|| Ok(Scores::new("Scaled PLS component", scores))))
    }
}
