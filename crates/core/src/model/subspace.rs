use serde::{Deserialize, Serialize};

use super::packed::Packed;
use crate::Spectra;
use crate::linalg::{self, Basis, Deviations, Matrix, add_scaled, dot};

/// Single precision resolves no finer a share of a spectrum than this.
const RESOLUTION: f64 = 1e-7;

/// The space of a model's components, in which a spectrum's distance from the calibration is measured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Subspace {
    mean: Vec<f64>,
    /// Orthonormal. These would be most of a model file, so they are packed.
    directions: Vec<Packed>,
    /// For each component, the mix of coordinates that gives scores uncorrelated with earlier ones.
    mixes: Vec<Vec<f64>>,
    /// The standard deviation of each component's training scores.
    spreads: Vec<f64>,
    /// Added to every Q, so that a spectrum with no residual at all is not judged on rounding error.
    q_floor: f64,
}

/// How far a spectrum lies from the calibration.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Distance {
    /// Hotelling's T²: the distance along the components.
    pub t2: f64,
    /// The sum of squares of what the components leave unexplained.
    pub q: f64,
}

impl Subspace {
    /// The span of the columns of `directions`, for these training spectra.
    pub(crate) fn spanning(directions: &Matrix, training: Deviations) -> Self {
        let mean = training.mean;
        let basis = Basis::factor(directions, 0.0)
            .0
            .matrix(mean.len())
            .map(|value| f64::from(value as f32));
        let (size, freedom) = (
            training.sum_of_squares().sqrt(),
            (training.matrix.ncols() - 1).max(1) as f64,
        );

        // Orthogonalising the coordinates in order gives the scores of PLS, and leaves those of PCA.
        let (_, triangle) = Basis::factor(&training.scores(&basis), RESOLUTION * size);
        let count = (0..triangle.nrows())
            .take_while(|&i| triangle[(i, i)] > 0.0)
            .count();
        let triangle = triangle.view((0, 0), (count, count));
        let lengths = Matrix::from_diagonal(&triangle.diagonal());
        let mixes = triangle
            .solve_upper_triangular(&lengths)
            .expect("the diagonal is positive");
        Self {
            mean: mean.to_vec(),
            directions: linalg::columns(&basis)
                .take(count)
                .map(Packed::new)
                .collect(),
            mixes: linalg::columns(&mixes)
                .enumerate()
                .map(|(i, mix)| mix[..=i].to_vec())
                .collect(),
            spreads: triangle
                .diagonal()
                .iter()
                .map(|length| length / freedom.sqrt())
                .collect(),
            q_floor: (10.0 * RESOLUTION * size).powi(2) / freedom + f64::MIN_POSITIVE,
        }
    }

    pub fn components(&self) -> usize {
        self.spreads.len()
    }

    pub fn spreads(&self) -> &[f64] {
        &self.spreads
    }

    pub(crate) fn mean(&self) -> &[f64] {
        &self.mean
    }

    /// Moves the centre, for an instrument whose spectra all differ by this much.
    pub(crate) fn shift(&mut self, difference: &[f64]) {
        add_scaled(&mut self.mean, 1.0, difference);
    }

    pub(super) fn centre_on(&mut self, mean: Vec<f64>) {
        self.mean = mean;
    }

    /// Channels × components. For PLS these are the weights.
    pub(crate) fn directions(&self) -> Matrix {
        linalg::from_columns(self.mean.len(), self.directions.iter().map(Packed::values))
    }

    /// Variable importance in projection: each channel's squared weights, averaged by what the
    /// components explain, and scaled to a mean square of 1.
    pub(crate) fn vip(&self, explained_y: &[f64]) -> Vec<f64> {
        let squares = self.directions().map(|weight| weight * weight);
        let scale = squares.nrows() as f64 / linalg::sum(explained_y).max(f64::MIN_POSITIVE * 1e10);
        let sums = linalg::combine(&squares, explained_y);
        sums.iter().map(|sum| (sum * scale).sqrt()).collect()
    }

    /// Each spectrum's scores and its distance.
    pub fn locate(&self, spectra: &Spectra) -> Vec<(Vec<f64>, Distance)> {
        let directions = self.directions();
        let locate = |spectrum: &[f64]| {
            let mut rest = spectrum.to_vec();
            add_scaled(&mut rest, -1.0, &self.mean);
            let coordinates: Vec<f64> = linalg::columns(&directions)
                .map(|unit| dot(unit, &rest))
                .collect();
            linalg::columns(&directions)
                .zip(&coordinates)
                .for_each(|(unit, along)| add_scaled(&mut rest, -along, unit));
            let scores: Vec<f64> = self
                .mixes
                .iter()
                .map(|mix| dot(mix, &coordinates[..mix.len()]))
                .collect();
            let t2 = scores
                .iter()
                .zip(&self.spreads)
                .map(|(score, spread)| (score / spread).powi(2))
                .sum::<f64>()
                .min(f64::MAX);
            (
                scores,
                Distance {
                    t2,
                    q: dot(&rest, &rest) + self.q_floor,
                },
            )
        };
        spectra.iter().map(locate).collect()
    }

    pub fn distances(&self, spectra: &Spectra) -> impl Iterator<Item = Distance> + use<> {
        self.locate(spectra)
            .into_iter()
            .map(|(_, distance)| distance)
    }
}
