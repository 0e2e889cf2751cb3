use std::sync::Arc;

use super::{Adapted, Material, Transferrer};
use crate::linalg::{Basis, add_scaled, norm};
use crate::method::{Method, Settings, typeset};
use crate::transfer::Correction;
use crate::transfer::correction::Factor;
use crate::{Calibrate, Recipe, Result};

pub const METHOD: Method = Method {
    name: "project",
    title: "Projection",
    about: "Takes the direction in which the mean spectra differ out of both instruments, and fits the model again.",
    formula: Some(typeset!(
        r"$$x - d\,(d^\top x)$$
        $d$ is the difference of the two mean spectra, scaled to length 1."
    )),
    params: &[],
};

pub fn build(_: &Settings) -> Result<Box<dyn Transferrer>> {
    Ok(Box::new(Project))
}

struct Project;

/// Means that differ by less than this share of their size differ by rounding.
const SAME_MEAN: f64 = 1e-12;

/// Takes the direction from one mean to the other out of any spectrum.
pub(super) fn projection(primary: &[f64], secondary: &[f64]) -> Correction {
    let (mut difference, mut basis) = (secondary.to_vec(), Basis::default());
    add_scaled(&mut difference, -1.0, primary);
    // With one channel, nothing would be left.
    if primary.len() > 1 {
        basis.extend(difference, SAME_MEAN * norm(primary));
    }
    let factor = |unit: &Vec<f64>| {
        Arc::new(Factor {
            reads: unit.clone(),
            adds: unit.iter().map(|value| -value).collect(),
        })
    };
    Correction {
        factors: basis.vectors().iter().map(factor).collect(),
        ..Correction::shift(primary.into(), primary.into())
    }
}

impl Transferrer for Project {
    fn check(&self, material: &Material) -> Result<()> {
        material.check_typical()
    }

    fn fit(&self, material: &Material) -> Result<Adapted> {
        let [primary, secondary] = material.means();
        let projection = projection(&primary, &secondary);
        let mut sets = material.sets.clone();
        for set in [&mut sets.calibration, &mut sets.validation] {
            set.data.spectra = projection.apply(&material.model.preprocess(&set.data.spectra)?)?;
        }
        let primary = sets.calibration.data.spectra.clone();
        let secondary = projection.apply(&material.secondary)?;
        let recipe = Recipe {
            steps: Vec::new(),
            selectors: Vec::new(),
            ..material.recipe.clone()
        };
        let refitted = Calibrate::pipeline(sets, &recipe)?.fit;
        let mut adapted = material.predicting(projection.then(refitted.predictor));
        adapted.pipeline.fit.anchors = refitted.anchors;
        Ok(adapted.showing_spectra(&primary, secondary))
    }
}
