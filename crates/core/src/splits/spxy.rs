use super::ks::KennardStone;
use super::{CAL, Shares, Splitter, VAL};
use crate::Result;
use crate::method::{Method, Settings, typeset};

pub const METHOD: Method = Method {
    name: "spxy",
    title: "SPXY",
    about: "Calibrates on the samples that vary most in spectrum and in reference value together.",
    formula: Some(typeset!(
        r"$$\frac{d_x}{\max d_x} + \frac{d_y}{\max d_y}$$
        Kennard–Stone on this sum of the distances between spectra, $d_x$, and between reference
        values, $d_y$."
    )),
    params: &[CAL, VAL],
};

pub fn build(settings: &Settings) -> Result<Box<dyn Splitter>> {
    Ok(Box::new(KennardStone {
        shares: Shares::new(settings)?,
        with_reference: true,
    }))
}
