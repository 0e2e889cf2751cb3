//! Du et al., Analytica Chimica Acta 690(1):64, 2011, on centred spectra.

use super::{COMPONENTS, Candidate, Mapping, STANDARDS, Standards, Transferrer};
use crate::Result;
use crate::linalg::{self, Basis, Matrix, Principal};
use crate::method::{Method, Settings, typeset};
use crate::transfer::correction::Direct;

pub const METHOD: Method = Method {
    name: "sst",
    title: "Spectral space transformation",
    about: "Finds components that both instruments share, and swaps the secondary's form of each for the primary's.",
    formula: Some(typeset!(
        r"$$x + (P_p - P_s)\,P_s^{+}\,x$$
        $P_p$ and $P_s$ are the shared components’ loadings on the primary and the secondary, and
        $x$ is a centred spectrum."
    )),
    params: &[STANDARDS, COMPONENTS],
};

/// A component that the secondary sees this faintly can't be read from its spectra.
const FAINT: f64 = 1e-7;

pub fn build(settings: &Settings) -> Result<Box<dyn Transferrer>> {
    Mapping::build(settings, candidates)
}

fn candidates(standards: &Standards, most: usize) -> Vec<Candidate> {
    let [primary, secondary] = standards.centred();
    let channels = primary.nrows();
    let joined = Matrix::from_fn(2 * channels, primary.ncols(), |i, standard| {
        if i < channels {
            primary[(i, standard)]
        } else {
            secondary[(i - channels, standard)]
        }
    });
    let shared = Principal::new(&joined, most).unit_scores;
    // With the secondary's loadings as Q·R, a spectrum's scores are R⁻¹·Qᵀ·x. R⁻¹ is triangular,
    // so each further component only adds a factor.
    let (basis, triangle) =
        Basis::factor(&linalg::mul(&secondary, &shared), FAINT * secondary.norm());
    let count = (0..basis.rank())
        .take_while(|&i| triangle[(i, i)] > 0.0)
        .count();
    let inverse = triangle
        .view((0, 0), (count, count))
        .solve_upper_triangular(&Matrix::identity(count, count));
    let mixes = shared.columns(0, count) * inverse.expect("the diagonal is positive");
    standards.growing(
        Direct::Itself,
        &basis.matrix(channels),
        &linalg::mul(&(primary - secondary), &mixes),
    )
}
