//! PLS on many small sets of channels. Each fold's cross-products are worked out once, and a set's
//! are then looked up.

use super::channel_space::{Factors, Sizes};
use crate::data::{Centred, pick};
use crate::folds::Fold;
use crate::linalg::{self, Matrix, add_scaled, column, column_mut, dot};
use crate::models::products::{ChannelFold, Path};

pub(crate) struct Tabulated {
    whole: Products,
    y_squares: f64,
    folds: Vec<TabulatedFold>,
}

/// XᵀX and Xᵀy over some centred rows.
struct Products {
    scatter: Matrix,
    covariance: Vec<f64>,
    rows: usize,
}

struct TabulatedFold {
    fold: Fold,
    training: Products,
    y_mean: f64,
    /// Predicted rows × channels, less the training rows' mean.
    predicted: Matrix,
}

impl Tabulated {
    /// The folds must omit each row exactly once.
    pub fn new(data: &Centred, folds: &[Fold]) -> Self {
        let omitted =
            |fold: &Fold| linalg::scatter(&linalg::select_columns(&data.x, &fold.omitted));
        let parts: Vec<Matrix> = folds.iter().map(omitted).collect();
        let whole = Products {
            scatter: parts[1..]
                .iter()
                .fold(parts[0].clone(), |sum, part| sum + part),
            covariance: linalg::combine(&data.x, &data.y),
            rows: data.y.len(),
        };
        let tabulate = |(fold, mut scatter): (&Fold, Matrix)| {
            let view = ChannelFold::new(data, &whole.covariance, fold);
            for (channel, mean) in view.x_mean.iter().enumerate() {
                let products = column_mut(&mut scatter, channel);
                linalg::scale(products, -1.0);
                add_scaled(products, 1.0, column(&whole.scatter, channel));
                add_scaled(products, -mean * view.training_rows as f64, &view.x_mean);
            }
            let predicted = linalg::select_columns(&data.x, &fold.predicted);
            TabulatedFold {
                fold: fold.clone(),
                y_mean: view.y_mean,
                predicted: linalg::centred(&predicted, &view.x_mean).transpose(),
                training: Products {
                    scatter,
                    rows: view.training_rows,
                    covariance: view.moments.covariance,
                },
            }
        };
        Self {
            folds: folds.iter().zip(parts).map(tabulate).collect(),
            y_squares: dot(&data.y, &data.y),
            whole,
        }
    }

    /// Each fold's predictions from these channels, with 1 to `max` components.
    pub fn trials(&self, channels: &[usize], max: usize) -> Vec<Matrix> {
        let trial = |fold: &TabulatedFold| {
            let factors = self.factors(&fold.training, channels, max);
            let scores = linalg::mul(
                &linalg::select_columns(&fold.predicted, channels),
                &factors.rotations(),
            );
            let mut path = Path::new(&fold.fold, fold.y_mean, max);
            for (slope, scores) in factors.slopes().into_iter().zip(linalg::columns(&scores)) {
                path.add(slope, scores);
            }
            path.finish()
        };
        self.folds.iter().map(trial).collect()
    }

    /// Those of the model of all the rows on these channels.
    pub fn coefficients(&self, channels: &[usize], components: usize) -> Vec<f64> {
        self.factors(&self.whole, channels, components)
            .coefficients()
    }

    fn factors(&self, products: &Products, channels: &[usize], max: usize) -> Factors {
        let x_squares = channels.iter().map(|&i| self.whole.scatter[(i, i)]).sum();
        Factors::of_scatter(
            &linalg::select_square(&products.scatter, channels),
            pick(&products.covariance, channels),
            max.min(products.rows - 1),
            Sizes(x_squares, self.y_squares),
        )
    }
}
