use super::{Adapted, Material, Transferrer};
use crate::Result;
use crate::method::{Method, Settings, typeset};
use crate::steps::emsc::Scatter;
use crate::steps::{Transform, apply_all};
use crate::transfer::standards::means;

pub const METHOD: Method = Method {
    name: "msc",
    title: "Scatter correction",
    about: "Removes the offset and gain by which each secondary spectrum differs from the primary's mean.",
    formula: Some(typeset!(
        r"$$\frac{x - a}{b}$$
        $a + b\,m$ is the least-squares fit of the primary’s mean spectrum $m$ to the secondary
        spectrum $x$."
    )),
    params: &[],
};

pub fn build(_: &Settings) -> Result<Box<dyn Transferrer>> {
    Ok(Box::new(Msc))
}

struct Msc;

impl Transferrer for Msc {
    fn fit(&self, material: &Material) -> Result<Adapted> {
        // It comes before the first step that learns, since autoscaling leaves no mean to go by.
        let model = &material.model;
        let place = model
            .transforms
            .iter()
            .take_while(|step| matches!(step, Transform::Fixed(_)))
            .count();
        let primary = material.sets.calibration.data.spectra.on(&model.axis)?;
        let reference = apply_all(&model.transforms[..place], &primary)?
            .mean()
            .data
            .into();

        let mut corrected = material.clone();
        corrected.model.transforms.insert(
            place,
            Transform::Scatter(Scatter {
                reference,
                order: 0,
            }),
        );
        if let Some(measured) = &material.measured {
            corrected.secondary = corrected
                .model
                .preprocess(measured.spectra())
                .map_err(|error| error.naming(measured.ids()))?;
            let lengths = material.samples[..material.standards.count()]
                .iter()
                .map(|rows| rows.len());
            corrected.standards.secondary = means(&corrected.secondary, lengths)?;
        }
        let adapted = corrected.predicting(model.fit.predictor.clone());
        Ok(adapted.showing_spectra(&material.primary.spectra, corrected.secondary))
    }
}
