use super::{FOLDS, Folds, Plan};
use crate::Result;
use crate::method::{Method, Settings};

pub const METHOD: Method = Method {
    name: "venetian",
    title: "Venetian blinds",
    about: "Leaves out every k-th calibration sample.",
    formula: None,
    params: &[FOLDS],
};

pub fn build(settings: &Settings) -> Result<Box<dyn Plan>> {
    super::counted(settings, |replicates, count| {
        Folds::dealt(&replicates.samples(), count)
    })
}
