//! PLS on many small sets of channels. Each fold's cross-products are worked out once, and a set's
//! are then looked up.

use super::{EXHAUSTED_SQUARED, Factors};
use crate::data::{Training, pick};
use crate::folds::Fold;
use crate::linalg::{self, Matrix, Symmetric};
use crate::models::products::{Moments, Path, Scatters, Sizes};
use crate::stats;

pub(crate) struct Tabulated {
    whole: Products,
    y_squares: f64,
    folds: Vec<TabulatedFold>,
}

/// XᵀX and Xᵀy over some centred rows.
type Products = (Symmetric, Moments);

struct TabulatedFold {
    fold: Fold,
    training: Products,
    /// Predicted rows × channels, less the training rows' mean.
    predicted: Matrix,
}

impl Tabulated {
    pub fn new(data: &Training, folds: &[Fold]) -> Self {
        let scatters = Scatters::keeping(data, folds, 1);
        let tabulate = |fold: &Fold| {
            let own = scatters.of(fold);
            TabulatedFold {
                fold: fold.clone(),
                predicted: own.spectra(&fold.predicted).transpose(),
                training: own.written_out(),
            }
        };
        Self {
            whole: scatters.of(&Fold::of(&[])).written_out(),
            y_squares: stats::co_deviation(&data.y, &data.y),
            folds: folds.iter().map(tabulate).collect(),
        }
    }

    /// Each fold's predictions from these ascending channels, with 1 to `max` components.
    pub fn trials(&self, channels: &[usize], max: usize) -> Vec<Matrix> {
        let trial = |fold: &TabulatedFold| {
            let factors = self.factors(&fold.training, channels, max);
            let predicted = linalg::select_columns(&fold.predicted, channels);
            Path::new(&fold.fold, fold.training.1.y_mean, max)
                .with(
                    &factors.slopes,
                    &linalg::mul(&predicted, &factors.rotations()),
                )
                .finish()
        };
        self.folds.iter().map(trial).collect()
    }

    /// Those of the model of all the rows on these channels.
    pub fn coefficients(&self, channels: &[usize], components: usize) -> Vec<f64> {
        self.factors(&self.whole, channels, components)
            .coefficients()
    }

    fn factors(&self, (scatter, moments): &Products, channels: &[usize], max: usize) -> Factors {
        let x_squares = channels.iter().map(|&i| self.whole.0.diagonal(i)).sum();
        let (scatter, covariance) = (
            scatter.select(channels),
            pick(&moments.covariance, channels),
        );
        let (most, sizes) = (
            max.min(moments.training_rows - 1),
            Sizes(x_squares, self.y_squares),
        );
        Factors::new(covariance, most, sizes, EXHAUSTED_SQUARED).complete(&|v| scatter.times(v))
    }
}
