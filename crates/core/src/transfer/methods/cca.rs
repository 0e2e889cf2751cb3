//! Fan et al., Analytica Chimica Acta 623(1):22, 2008, on each instrument's principal components.

use super::{COMPONENTS, Candidate, Mapping, STANDARDS, Standards, Transferrer};
use crate::Result;
use crate::linalg::{self, Principal};
use crate::method::{Method, Settings};
use crate::transfer::Correction;
use crate::transfer::standards::factors;

pub const METHOD: Method = Method {
    name: "cca",
    title: "Canonical correlation",
    about: "Maps the secondary's canonical scores to the primary's by least squares, and rebuilds the spectrum from those.",
    formula: None,
    params: &[STANDARDS, COMPONENTS],
};

pub fn build(settings: &Settings) -> Result<Box<dyn Transferrer>> {
    Mapping::build(settings, candidates)
}

fn candidates(standards: &Standards, most: usize) -> Vec<Candidate> {
    let [primary, secondary] = standards.centred();
    let [own, other] = [&primary, &secondary].map(|spectra| Principal::new(spectra, most));
    let (rebuilds, reads) = (
        linalg::mul(&primary, &own.unit_scores),
        other.whitening(&secondary),
    );
    // The canonical pairs and their correlations are this matrix's singular vectors and values.
    // Going into the pairs, across by the correlations and out again multiplies by the matrix itself.
    let correlations = linalg::tr_mul(&own.unit_scores, &other.unit_scores);
    let means = standards.between_means();
    let candidate = |count: usize| {
        let adds = linalg::mul(
            &rebuilds.columns(0, count).into(),
            &correlations.view((0, 0), (count, count)).into(),
        );
        Candidate {
            settings: vec![(COMPONENTS.name, count)],
            correction: Correction {
                factors: factors(&reads, &adds),
                ..means.clone()
            },
        }
    };
    (1..=correlations.nrows().min(correlations.ncols()))
        .map(candidate)
        .collect()
}
