use super::{Folds, Plan};
use crate::data::Replicates;
use crate::method::{Method, Settings};
use crate::{Result, Samples};

pub const METHOD: Method = Method {
    name: "loo",
    title: "Leave one out",
    about: "Leaves out one sample at a time, with its replicates.",
    formula: None,
    params: &[],
};

pub fn build(_: &Settings) -> Result<Box<dyn Plan>> {
    Ok(Box::new(LeaveOneOut))
}

struct LeaveOneOut;

impl Plan for LeaveOneOut {
    fn folds(&self, replicates: &Replicates, _: &Samples) -> Result<Folds> {
        Ok(Folds::consecutive(&replicates.samples(), usize::MAX))
    }
}
