use super::Step;
use super::emsc::Emsc;
use crate::Result;
use crate::method::{Method, Settings, typeset};

pub const METHOD: Method = Method {
    name: "msc",
    title: "Multiplicative scatter correction",
    about: "Removes the offset and gain by which each spectrum differs from the mean calibration spectrum.",
    formula: Some(typeset!(
        r"$$\frac{x - a}{b}$$
        $a + b\,m$ is the least-squares fit of the mean spectrum $m$ to the spectrum $x$."
    )),
    params: &[],
};

pub fn build(_: &Settings) -> Result<Step> {
    Step::learned(Emsc { order: 0 })
}
