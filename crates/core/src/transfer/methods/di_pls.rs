//! Nikzad-Langerodi et al., Analytical Chemistry 90(11):6693, 2018, with the convex relaxation and
//! the rule for the penalty from Knowledge-Based Systems 210:106447, 2020.

use super::{Adapted, Material, Transferrer, check_pls};
use crate::Result;
use crate::linalg::{self, Matrix, Principal, Vector, dot};
use crate::method::{Kind, Method, Param, Settings, typeset};
use crate::model::Predictor;
use crate::models::Shifted;
use crate::transfer::Scores;

pub const METHOD: Method = Method {
    name: "di-pls",
    title: "Domain-invariant PLS",
    about: "Fits PLS again, steering each component away from directions in which the two instruments' spectra vary differently.",
    formula: Some(typeset!(
        r"$$w \propto (I + \lambda\,|C_p - C_s|)^{-1}\,X^\top y$$
        The weights of PLS, where $C_p$ and $C_s$ are the two instruments’ covariances and
        $\lambda$ grows with the penalty."
    )),
    params: &[Param {
        name: "penalty",
        label: "Penalty",
        kind: Kind::Magnitude { min: 0.0, max: 1e6 },
        default: Some("1"),
        about: "The weight of making the instruments alike: at 1 it equals that of fitting the spectra, and 0 is re-centred PLS.",
    }],
};

/// The work is done on this many principal components of both instruments' spectra.
const DIMENSIONS: usize = 40;

pub fn build(settings: &Settings) -> Result<Box<dyn Transferrer>> {
    Ok(Box::new(DiPls {
        penalty: settings.get("penalty")?,
    }))
}

struct DiPls {
    penalty: f64,
}

impl DiPls {
    /// The next unit weight vector, for spectra as rows.
    fn weights(&self, primary: &Matrix, secondary: &Matrix, y: &Vector) -> Option<Vector> {
        let plain = primary.tr_mul(y) / y.norm_squared();
        let covariance = |x: &Matrix| linalg::gram(x) / x.nrows() as f64;
        let difference = (covariance(primary) - covariance(secondary)).symmetric_eigen();
        let (sizes, along) = (
            difference.eigenvalues.abs(),
            difference.eigenvectors.tr_mul(&plain),
        );
        let misfit = primary.norm_squared() / y.norm_squared() - plain.norm_squared();
        let discrepancy = along.component_mul(&sizes).dot(&along);
        let penalty = if discrepancy > 0.0 {
            self.penalty * misfit.max(0.0) / discrepancy
        } else {
            0.0
        };
        let weights = (difference.eigenvectors
            * along.zip_map(&sizes, |along, size| along / (1.0 + penalty * size)))
        .normalize();
        weights
            .iter()
            .all(|weight| weight.is_finite())
            .then_some(weights)
    }
}

/// Takes a component out of spectra as rows, and returns its scores and loadings.
fn deflate(x: &mut Matrix, weights: &Vector) -> (Vector, Vector) {
    let scores = &*x * weights;
    let loadings = x.tr_mul(&scores) / scores.norm_squared().max(f64::MIN_POSITIVE);
    x.ger(-1.0, &scores, &loadings, 1.0);
    (scores, loadings)
}

impl Transferrer for DiPls {
    fn check(&self, material: &Material) -> Result<()> {
        check_pls(material)?;
        material.check_typical()
    }

    fn fit(&self, material: &Material) -> Result<Adapted> {
        let (data, [_, secondary_mean]) = (Shifted::new(&material.primary), material.means());
        let centred = [data.x(), material.secondary.less(&secondary_mean)];
        let components = material.model.fit.subspace.components();
        let both = linalg::beside(&centred);
        let axes = Principal::new(&both, DIMENSIONS.max(2 * components)).axes(&both);
        let whole = centred.map(|x| x.scores(&axes));

        let ([mut primary, mut secondary], mut y) =
            (whole.clone(), Vector::from_vec(data.y.clone()));
        let (mut rotations, mut loadings) = (Vec::<Vector>::new(), Vec::<Vector>::new());
        let mut coefficients = Vector::zeros(axes.ncols());
        while rotations.len() < components.min(axes.ncols())
            && let Some(mut rotation) = self.weights(&primary, &secondary, &y)
        {
            let (scores, loading) = deflate(&mut primary, &rotation);
            deflate(&mut secondary, &rotation);
            let overlaps: Vec<f64> = loadings
                .iter()
                .map(|earlier| earlier.dot(&rotation))
                .collect();
            for (earlier, overlap) in rotations.iter().zip(overlaps) {
                rotation.axpy(-overlap, earlier, 1.0);
            }
            let slope = scores.dot(&y) / scores.norm_squared();
            y.axpy(-slope, &scores, 1.0);
            coefficients.axpy(slope, &rotation, 1.0);
            rotations.push(rotation);
            loadings.push(loading);
        }
        let coefficients = linalg::combine(&axes, coefficients.as_slice());
        let intercept = data.y_mean - dot(&coefficients, &secondary_mean);
        let rotations = linalg::from_columns(axes.ncols(), rotations.iter().map(Vector::as_slice));
        let scores = Scores::new(
            "di-PLS component",
            whole.map(|x| linalg::mul(&x, &rotations)),
        );
        Ok(material
            .predicting(Predictor::Linear {
                coefficients,
                intercept,
            })
            .showing(|| Ok(scores)))
    }
}
