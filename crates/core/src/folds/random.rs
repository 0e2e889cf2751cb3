use super::{FOLDS, Folds, Plan};
use crate::Result;
use crate::method::{Method, Param, Settings};

pub const METHOD: Method = Method {
    name: "random",
    title: "Random folds",
    about: "Draws the samples into folds by lot.",
    formula: None,
    params: &[FOLDS, Param::SEED],
};

pub fn build(settings: &Settings) -> Result<Box<dyn Plan>> {
    let seed = settings.get("seed")?;
    super::counted(settings, move |replicates, count| {
        Folds::random(replicates, count, seed)
    })
}
