//! Wang, Veltkamp and Kowalski, Analytical Chemistry 63(23):2750, 1991, on centred spectra.

use super::{COMPONENTS, Candidate, Mapping, STANDARDS, Standards, Transferrer};
use crate::Result;
use crate::linalg::{self, Principal};
use crate::method::{Method, Settings, typeset};
use crate::transfer::correction::Direct;

pub const METHOD: Method = Method {
    name: "ds",
    title: "Direct standardisation",
    about: "Rebuilds the primary's whole spectrum from the principal components of the secondary's.",
    formula: Some(typeset!(
        r"$$F = X_s^{+}\,X_p$$
        The map $F$ takes the standards’ centred spectra on the secondary, $X_s$, to those on the
        primary, $X_p$."
    )),
    params: &[STANDARDS, COMPONENTS],
};

pub fn build(settings: &Settings) -> Result<Box<dyn Transferrer>> {
    Mapping::build(settings, candidates)
}

fn candidates(standards: &Standards, most: usize) -> Vec<Candidate> {
    let [primary, secondary] = standards.centred();
    let principal = Principal::new(&secondary, most);
    let adds = linalg::mul(&primary, &principal.unit_scores);
    standards.growing(Direct::Nothing, &principal.whitening(&secondary), &adds)
}
