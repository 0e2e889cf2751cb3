use super::{Adapted, Material, Transferrer};
use crate::Result;
use crate::method::{Method, Settings, typeset};
use crate::transfer::Correction;

pub const METHOD: Method = Method {
    name: "recentre",
    title: "Re-centring",
    about: "Subtracts the difference between the two instruments' mean spectra.",
    formula: Some(typeset!(
        r"$$x - (m_s - m_p)$$
        $m_s$ and $m_p$ are the mean spectra of the secondary and the primary."
    )),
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
        Ok(material.correcting(Correction::shift(secondary, primary)))
    }
}
