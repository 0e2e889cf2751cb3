use super::{Split, Splitter};
use crate::data::Training;
use crate::method::{Method, Settings};
use crate::{Result, Samples};

pub const METHOD: Method = Method {
    name: "none",
    title: "No test set",
    about: "Every sample calibrates, and the error comes from cross-validation.",
    formula: None,
    params: &[],
};

pub fn build(_: &Settings) -> Result<Box<dyn Splitter>> {
    Ok(Box::new(Whole))
}

struct Whole;

impl Splitter for Whole {
    fn split(&self, data: &Training, _: &Samples) -> Result<Split> {
        Ok(Split {
            calibration: (0..data.rows()).collect(),
            ..Split::default()
        })
    }
}
