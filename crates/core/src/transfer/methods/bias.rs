use super::sbc::Adjustment;
use super::{Allowance, STANDARDS, Transferrer};
use crate::Result;
use crate::method::{Method, Settings, typeset};

pub const METHOD: Method = Method {
    name: "bias",
    title: "Bias correction",
    about: "Adds the mean amount by which the secondary's predictions fall short.",
    formula: Some(typeset!(
        r"$$\hat{y} + a$$
        $a$ is the mean shortfall of the secondary’s predictions $\hat{y}$."
    )),
    params: &[STANDARDS],
};

pub fn build(settings: &Settings) -> Result<Box<dyn Transferrer>> {
    Ok(Box::new(Adjustment {
        standards: Allowance::new(settings),
        with_slope: false,
    }))
}
