//! PLS on the spectra themselves. Each component takes one pass over them, for all the folds.

use super::EXHAUSTED;
use super::channel_space::{self, Factors, Run, Sizes};
use crate::Spectra;
use crate::data::Training;
use crate::folds::Fold;
use crate::linalg::{self, Deviations, Matrix, add_scaled, column, dot};
use crate::models::products::Moments;
use crate::stats;

pub(super) struct Direct {
    spectra: Spectra,
    pub x_mean: Vec<f64>,
    /// A centred copy and its mean of zeros, where products with the spectra would lose over two digits.
    centred: Option<(Matrix, Vec<f64>)>,
    /// Less its mean.
    y: Vec<f64>,
    pub y_mean: f64,
    /// Xᵀy
    covariance: Vec<f64>,
    sizes: Sizes,
}

impl Direct {
    pub fn new(data: &Training) -> Self {
        let (rows, y_mean) = (data.rows() as f64, stats::mean(&data.y));
        let y = Vec::from_iter(data.y.iter().map(|y| y - y_mean));
        // Differences from the first spectrum give the mean and the rest in one pass.
        let mut x_mean = data.spectra.row(0).to_vec();
        let [mut difference, mut sum, mut covariance] =
            std::array::from_fn(|_| vec![0.0; x_mean.len()]);
        let mut squares = 0.0;
        for (row, &y) in y.iter().enumerate() {
            data.spectra
                .less(&x_mean)
                .write_column(row, &mut difference);
            add_scaled(&mut sum, 1.0, &difference);
            add_scaled(&mut covariance, y, &difference);
            squares += dot(&difference, &difference);
        }
        add_scaled(&mut x_mean, 1.0 / rows, &sum);
        add_scaled(&mut covariance, -linalg::sum(&y) / rows, &sum);
        squares -= dot(&sum, &sum) / rows;

        let is_dwarfed = squares <= 1e-4 * dot(&x_mean, &x_mean) * rows;
        let copy = || {
            (
                linalg::centred(data.spectra.matrix(), &x_mean),
                vec![0.0; x_mean.len()],
            )
        };
        Self {
            centred: is_dwarfed.then(copy),
            spectra: data.spectra.clone(),
            sizes: Sizes(squares, dot(&y, &y)),
            x_mean,
            y,
            y_mean,
            covariance,
        }
    }

    fn x(&self) -> Deviations<'_> {
        match &self.centred {
            Some((matrix, mean)) => Deviations { matrix, mean },
            None => self.spectra.less(&self.x_mean),
        }
    }

    /// Fits up to `max` components to all the rows.
    pub fn factors(&self, max: usize) -> Factors {
        let times = |v: &[f64]| self.x().scatter_times(v);
        let most = max.min(self.y.len() - 1);
        channel_space::factors_through(self.covariance.clone(), most, self.sizes, times)
    }

    /// Each fold's predictions with 1 to `max` components.
    pub fn trials(&self, folds: &[Fold], max: usize) -> Vec<Matrix> {
        let (x, rows) = (self.x(), self.y.len());
        let (mut runs, mut means, mut masks) = (Vec::new(), Vec::new(), Vec::new());
        for fold in folds {
            let all = Moments::of_all(rows, self.y_mean, &self.covariance);
            let own = all.without(&fold.omitted, &self.y, |row, out| x.write_column(row, out));
            runs.push(Run::new(fold, &own, max, self.sizes, EXHAUSTED));
            means.push(own.x_mean);
            masks.push(fold.learns(rows));
        }
        channel_space::advance(runs, |active, rotations| {
            // A fold's scores are centred on its own training rows, and only those add to its product.
            let offset = |(i, &index): (usize, &usize)| dot(&means[index], column(rotations, i));
            let offsets = Vec::from_iter(active.iter().enumerate().map(offset));
            let (scores, products) = x.scores_and_sums(rotations, &|i, first, scores, weights| {
                let rows = scores.iter().zip(&masks[active[i]][first..]);
                for (weight, (score, &learns)) in weights.iter_mut().zip(rows) {
                    *weight = if learns { score - offsets[i] } else { 0.0 };
                }
            });
            let of_fold = |(i, &index): (usize, &usize)| {
                let predicted = folds[index].predicted.iter();
                let predicted = predicted.map(|&row| scores[(row, i)] - offsets[i]);
                (column(&products, i).to_vec(), predicted.collect())
            };
            active.iter().enumerate().map(of_fold).collect()
        })
    }
}
