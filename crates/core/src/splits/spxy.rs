use super::ks::KennardStone;
use super::{CAL, Shares, Splitter, VAL};
use crate::Result;
use crate::method::{Method, Settings};

pub const METHOD: Method = Method {
    name: "spxy",
    title: "SPXY",
    about: "Calibrates on the samples that vary most in spectrum and in reference value together.",
    params: &[CAL, VAL],
};

pub fn build(settings: &Settings) -> Result<Box<dyn Splitter>> {
    Ok(Box::new(KennardStone {
        shares: Shares::new(settings)?,
        with_reference: true,
    }))
}
