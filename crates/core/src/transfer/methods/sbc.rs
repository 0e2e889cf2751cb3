use super::{Adapted, Allowance, Material, STANDARDS, Transferrer};
use crate::method::{Method, Settings, typeset};
use crate::transfer::LEAST_KNOWN;
use crate::transfer::correction::adjusted;
use crate::{Error, Result, stats};

pub const METHOD: Method = Method {
    name: "sbc",
    title: "Slope and bias correction",
    about: "Fits a line from the secondary's predictions to the primary's, or to reference values if there are no standards.",
    formula: Some(typeset!(
        r"$$a + b\,\hat{y}$$
        $a$ and $b$ are the least-squares line through the secondary’s predictions $\hat{y}$."
    )),
    params: &[STANDARDS],
};

pub fn build(settings: &Settings) -> Result<Box<dyn Transferrer>> {
    Ok(Box::new(Adjustment {
        standards: Allowance::new(settings),
        with_slope: true,
    }))
}

/// A correction of the predictions, which leaves the spectra alone.
pub(super) struct Adjustment {
    pub standards: Allowance,
    pub with_slope: bool,
}

impl Adjustment {
    fn least(&self) -> usize {
        if self.with_slope { LEAST_KNOWN } else { 1 }
    }

    /// Reference values serve where there are too few standards, and more samples that have one.
    fn goes_by_references(&self, material: &Material) -> bool {
        let standards = self.standards.of(material).count();
        standards < self.least() && material.labelled().len() > standards
    }
}

impl Transferrer for Adjustment {
    fn check(&self, material: &Material) -> Result<()> {
        if self.standards.0.is_some_and(|count| count > 0) {
            return self.standards.check(material, self.least());
        }
        let found = self
            .standards
            .of(material)
            .count()
            .max(material.labelled().len());
        if found >= self.least() {
            return Ok(());
        }
        let needed = if self.with_slope {
            format!("{LEAST_KNOWN} standards or samples")
        } else {
            "a standard or a sample".into()
        };
        Err(Error::Data(format!(
            "Needs {needed} with a reference value on the secondary, and has {found}."
        )))
    }

    fn fit(&self, material: &Material) -> Result<Adapted> {
        let standards = self.standards.of(material);
        let (spectra, wanted, used) = if self.goes_by_references(material) {
            let labelled = material.training(&material.labelled());
            (labelled.spectra, labelled.y, 0)
        } else {
            (
                standards.secondary.clone(),
                material.predict(&standards.primary)?,
                standards.count(),
            )
        };
        let predicted = material.predict(&spectra)?;
        let (slope, offset) = if self.with_slope {
            stats::line(&predicted, &wanted)
        } else {
            (1.0, stats::mean(&wanted) - stats::mean(&predicted))
        };
        let predictor = adjusted(None, material.model.fit.predictor.clone(), slope, offset);
        Ok(material.predicting(predictor).having(STANDARDS.name, used))
    }
}
