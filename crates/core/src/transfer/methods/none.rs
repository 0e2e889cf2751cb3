use super::{Adapted, Material, Transferrer};
use crate::Result;
use crate::method::{Method, Settings};

pub const METHOD: Method = Method {
    name: "none",
    title: "No transfer",
    about: "Uses the primary model as it is: the error to beat.",
    formula: None,
    params: &[],
};

pub fn build(_: &Settings) -> Result<Box<dyn Transferrer>> {
    Ok(Box::new(Unchanged))
}

struct Unchanged;

impl Transferrer for Unchanged {
    fn fit(&self, material: &Material) -> Result<Adapted> {
        Ok(material.predicting(material.model.fit.predictor.clone()))
    }
}
