use super::{Adapted, Material, Transferrer, check_labelled};
use crate::calibrate::Sets;
use crate::data::sort_by_value;
use crate::folds::{self, Folds};
use crate::method::{Method, Settings};
use crate::{Calibrate, Error, Result};

pub const METHOD: Method = Method {
    name: "recalibrate",
    title: "Recalibration",
    about: "Follows the same recipe on the secondary's own labelled spectra alone: the yardstick.",
    formula: None,
    params: &[],
};

pub fn build(_: &Settings) -> Result<Box<dyn Transferrer>> {
    Ok(Box::new(Recalibrate))
}

struct Recalibrate;

const LEAST_SAMPLES: usize = 10;

impl Transferrer for Recalibrate {
    fn check(&self, material: &Material) -> Result<()> {
        check_labelled(material, LEAST_SAMPLES)
    }

    fn fit(&self, material: &Material) -> Result<Adapted> {
        // Standards keep the role and the order that they have on the primary, and so its folds.
        let place = |sample: usize| {
            material
                .places
                .get(sample)
                .and_then(|places| places.first().copied())
        };
        let mut samples = material.labelled();
        sort_by_value(&mut samples, |&sample| {
            place(sample).unwrap_or(usize::MAX) as f64
        });
        let validates =
            |&sample: &usize| place(sample).is_some_and(|place| place >= material.primary.rows());
        let (validation, calibration): (Vec<usize>, Vec<usize>) =
            samples.into_iter().partition(validates);
        Error::unless_enough(
            "labelled samples outside the validation set",
            LEAST_SAMPLES / 2,
            calibration.len(),
        )?;

        let calibration = material.set(&calibration);
        let (replicates, plan) = (
            &calibration.data.replicates,
            folds::build(&material.recipe.cv)?,
        );
        // The secondary's file may lack the column that the primary's folds go by.
        let folds = (material.measured.as_ref())
            .and_then(|measured| {
                plan.folds(replicates, &measured.samples().select(&calibration.rows))
                    .ok()
            })
            .unwrap_or_else(|| Folds::random(replicates, 10, 1));
        let sets = Sets {
            calibration,
            validation: material.set(&validation),
            folds,
            ..material.sets.clone()
        };
        Ok(Adapted {
            pipeline: Calibrate::pipeline(sets, &material.recipe)?,
            chosen: Vec::new(),
            scores: None,
        })
    }

    fn references(&self, material: &Material) -> Vec<f64> {
        material.references.iter().flatten().copied().collect()
    }
}
