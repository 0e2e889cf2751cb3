//! (K + ridge·I)·α + b = y with Σα = 0, for all the anchors or for those that a fold keeps.

use crate::data::pick;
use crate::linalg::{self, Cholesky, Matrix, add_scaled};
use crate::stats;

/// The weights α, one for each anchor, and the intercept b.
pub(super) type Solution = (Vec<f64>, f64);

pub(super) struct System {
    inverse: Cholesky,
    /// The inverse written out, where the folds will read more than all of it.
    table: Option<Matrix>,
    /// The inverse times a column of ones, and the sum of that.
    of_ones: (Vec<f64>, f64),
    pub whole: Solution,
}

impl System {
    /// `kernel` is between the anchors.
    pub fn new(mut kernel: Matrix, ridge: f64, y: &[f64]) -> Option<Self> {
        (0..y.len()).for_each(|i| kernel[(i, i)] += ridge);
        let inverse = Cholesky::new(&kernel)?;
        let of_ones = inverse.solve(&vec![1.0; y.len()]);
        let (total, mean) = (linalg::sum(&of_ones), stats::mean(y));
        let mut system = Self {
            inverse,
            table: None,
            of_ones: (of_ones, total),
            whole: (vec![0.0; y.len()], mean),
        };
        let change = Vec::from_iter(y.iter().map(|y| y - mean));
        system.whole = system.moved(system.inverse.solve(&change));
        Some(system)
    }

    /// Ready for folds that leave out these anchors. It changes only the speed.
    pub fn expecting(mut self, omitted: &[Vec<usize>]) -> Self {
        let (size, read) = (
            self.whole.0.len(),
            omitted.iter().map(|each| each.len().pow(2)),
        );
        if read.sum::<usize>() > size * size {
            self.table = Some(self.inverse.inverse());
        }
        self
    }

    /// The solution once y has changed. `weights` is the inverse times that change.
    fn moved(&self, mut weights: Vec<f64>) -> Solution {
        let ((before, intercept), (of_ones, total)) = (&self.whole, &self.of_ones);
        let shift = linalg::sum(&weights) / total;
        add_scaled(&mut weights, -shift, of_ones);
        add_scaled(&mut weights, 1.0, before);
        (weights, intercept + shift)
    }

    /// Leaving anchors out is the same as moving their y until their weights are zero.
    pub fn without(&self, omitted: &[usize]) -> Option<Solution> {
        let (of_ones, total) = (pick(&self.of_ones.0, omitted), self.of_ones.1);
        let mut response = match &self.table {
            Some(table) => linalg::select_square(table, omitted),
            None => self.inverse.inverse_at(omitted),
        };
        for (i, own) in of_ones.iter().enumerate() {
            add_scaled(linalg::column_mut(&mut response, i), -own / total, &of_ones);
        }
        let residuals = Cholesky::new(&response)?.solve(&pick(&self.whole.0, omitted));
        let mut values = vec![0.0; self.whole.0.len()];
        for (&anchor, residual) in omitted.iter().zip(residuals) {
            match &self.table {
                Some(table) => add_scaled(&mut values, -residual, linalg::column(table, anchor)),
                None => values[anchor] = -residual,
            }
        }
        Some(self.moved(match self.table {
            Some(_) => values,
            None => self.inverse.solve(&values),
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::linalg::dot;

    #[test]
    fn leaving_anchors_out_equals_solving_without_them() {
        let at = Vec::from_iter((0..90).map(|i| f64::from(i).sin()));
        let kernel = Matrix::from_fn(90, 90, |i, j| (-(at[i] - at[j]).powi(2)).exp());
        let y = Vec::from_iter((0..90).map(|i| 50.0 + at[i].powi(3) + (i % 7) as f64 / 100.0));
        let (omitted, kept): (Vec<usize>, Vec<usize>) = (0..90).partition(|i| i % 3 == 0);
        let afresh = System::new(
            linalg::select_square(&kernel, &kept),
            1e-6,
            &pick(&y, &kept),
        );
        let (weights, intercept) = afresh.unwrap().whole;
        for folds in [1, 10] {
            let system = System::new(kernel.clone(), 1e-6, &y).unwrap();
            let system = system.expecting(&vec![omitted.clone(); folds]);
            let (moved, moved_intercept) = system.without(&omitted).unwrap();
            for nearness in linalg::columns(&kernel) {
                let expected = intercept + dot(&weights, &pick(nearness, &kept));
                assert!((moved_intercept + dot(&moved, nearness) - expected).abs() < 1e-7);
            }
        }
    }
}
