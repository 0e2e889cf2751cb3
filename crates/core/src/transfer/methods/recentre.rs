use super::{Adapted, Material, Transferrer};
use crate::Result;
use crate::method::{Method, Settings};
use crate::transfer::Correction;

pub const METHOD: Method = Method {
    name: "recentre",
    title: "Re-centring",
    about: "Subtracts the difference between the two instruments' mean spectra.",
    params: &[],
};

pub fn build(_: &Settings) -> Result<Box<dyn Transferrer>> {
    Ok(Box::new(Recentre))
}

struct Recentre;

impl Transferrer for Recentre {
    fn check(&self, material: &Material) -> Result<()> {
        material.check_typical()
    }

    fn fit(&self, material: &Material) -> Result<Adapted> {
        let [primary, secondary] = material.means();
        material.correcting(Correction::shift(secondary, primary))
    }
}
