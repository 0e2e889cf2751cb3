use super::{FOLDS, Folds, Plan};
use crate::Result;
use crate::method::{Method, Settings};

pub const METHOD: Method = Method {
    name: "blocks",
    title: "Consecutive blocks",
    about: "Leaves out runs of consecutive calibration samples, which shows drift over time.",
    formula: None,
    params: &[FOLDS],
};

pub fn build(settings: &Settings) -> Result<Box<dyn Plan>> {
    super::counted(settings, |replicates, count| {
        Folds::consecutive(&replicates.samples(), count)
    })
}
