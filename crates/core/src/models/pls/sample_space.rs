//! PLS from products with K = X·Xᵀ alone. Each score is K times the residual, made orthogonal to
//! the earlier scores, and the same steps carry the predicted rows along.

use super::{EXHAUSTED, EXHAUSTED_SQUARED};
use crate::folds::Fold;
use crate::linalg::{self, Matrix, Symmetric, Tridiagonal, add_scaled, dot, norm, scale};
use crate::models::products::{Path, SampleFold, Turned, turning};
use crate::models::{Load, VECTOR_SLOWDOWN};

pub(crate) struct Kernel {
    form: Form,
    y: Vec<f64>,
    pub trace: f64,
    /// A bound on its rank, such as the number of channels.
    rank: usize,
}

enum Form {
    Plain(Matrix),
    /// On axes of its own, where a product costs next to nothing.
    Turned(Tridiagonal, Turned),
}

impl Kernel {
    /// The operations that a load's products take, as K is and once it is turned.
    pub fn costs(load: Load, components: usize) -> [f64; 2] {
        let ([n, _, folds, omitted], a) = (load.sizes(), load.most(components));
        [
            2.0 * a * n * n * folds.max(VECTOR_SLOWDOWN),
            turning(n) + VECTOR_SLOWDOWN * a * n * (6.0 * omitted + 8.0 * folds),
        ]
    }

    /// In the form that suits the load.
    pub fn suiting(load: Load, max: usize, matrix: Matrix, rank: usize, y: &[f64]) -> Self {
        let [plain, turned] = Self::costs(load, max);
        Self::new(matrix, rank, y, turned < plain)
    }

    pub(super) fn new(matrix: Matrix, rank: usize, y: &[f64], turns: bool) -> Self {
        let trace = matrix.trace();
        let form = if turns {
            let (matrix, axes) = Tridiagonal::of(&Symmetric::of(&matrix));
            Form::Turned(matrix, Turned::new(&axes, y))
        } else {
            Form::Plain(matrix)
        };
        Self {
            form,
            y: y.to_vec(),
            trace,
            rank,
        }
    }

    /// How many folds are best run together.
    pub fn batch_size(&self) -> usize {
        match &self.form {
            Form::Plain(matrix) => linalg::batch_size(matrix.len()),
            Form::Turned(..) => linalg::VECTORS_AT_ONCE,
        }
    }

    /// Each fold's predictions with 1 to `max` components. `watch` sees each vector and its product.
    pub fn trials(
        &self,
        folds: &[Fold],
        max: usize,
        watch: &dyn Fn(&[f64], &[f64]),
    ) -> Vec<Matrix> {
        let start = |fold| {
            let view = SampleFold::new(&self.y, fold);
            let view = match &self.form {
                Form::Plain(_) => view,
                Form::Turned(_, axes) => view.turned(axes),
            };
            Run::new(view, fold, max, self.rank)
        };
        let (mut runs, rows) = (Vec::from_iter(folds.iter().map(start)), self.y.len());
        while runs.iter().any(|run| run.remaining > 0) {
            let residuals = runs.iter().map(|run| &run.residual);
            let mut products = match &self.form {
                Form::Plain(matrix) => {
                    linalg::tr_mul_few(matrix, &linalg::from_columns(rows, residuals))
                }
                Form::Turned(matrix, _) => {
                    linalg::from_columns(rows, residuals.map(|v| matrix.times(v)))
                }
            };
            for (run, product) in runs
                .iter_mut()
                .zip(products.as_mut_slice().chunks_exact_mut(rows))
            {
                watch(&run.residual, product);
                if run.remaining > 0 {
                    run.advance(product, self.trace);
                }
            }
        }
        runs.into_iter().map(|run| run.path.finish()).collect()
    }
}

/// One fold's progress.
struct Run<'a> {
    fold: SampleFold<'a>,
    /// In units of `y_size`, so that no scale of y can overflow.
    residual: Vec<f64>,
    y_size: f64,
    /// Each component's unit scores on the training rows, and on the predicted rows.
    scores: Vec<(Vec<f64>, Vec<f64>)>,
    remaining: usize,
    path: Path,
}

impl<'a> Run<'a> {
    fn new(masked: SampleFold<'a>, fold: &Fold, max: usize, rank: usize) -> Self {
        let y_size = norm(&masked.y).max(f64::MIN_POSITIVE);
        Self {
            residual: masked.y.iter().map(|y| y / y_size).collect(),
            y_size,
            scores: Vec::new(),
            remaining: max.min(rank).min(masked.training_rows - 1),
            path: Path::new(fold, masked.y_mean, max),
            fold: masked,
        }
    }

    fn advance(&mut self, score: &mut [f64], trace: f64) {
        scale(score, 1.0 / trace.max(f64::MIN_POSITIVE));
        let mut predicted = self.fold.centre(score);
        let floor = EXHAUSTED_SQUARED * dot(&self.residual, &self.residual);
        // Newest first: it holds the large part, and the older ones then mop up the rounding.
        for (earlier, earlier_predicted) in self.scores.iter().rev() {
            let overlap = dot(earlier, score);
            add_scaled(score, -overlap, earlier);
            add_scaled(&mut predicted, -overlap, earlier_predicted);
        }
        let strength = dot(score, &self.residual);
        if strength <= floor + EXHAUSTED {
            self.remaining = 0;
            return;
        }
        let length = norm(score);
        scale(score, 1.0 / length);
        scale(&mut predicted, 1.0 / length);
        let slope = strength / length;
        add_scaled(&mut self.residual, -slope, score);
        self.path.add(slope * self.y_size, &predicted);
        self.scores.push((score.to_vec(), predicted));
        self.remaining -= 1;
    }
}
