use super::Step;
use super::emsc::Emsc;
use crate::Result;
use crate::method::{Method, Settings};

pub const METHOD: Method = Method {
    name: "msc",
    title: "Multiplicative scatter correction",
    about: "Removes the offset and gain by which each spectrum differs from the mean calibration spectrum.",
    params: &[],
};

pub fn build(_: &Settings) -> Result<Step> {
    Step::learned(Emsc { order: 0 })
}
