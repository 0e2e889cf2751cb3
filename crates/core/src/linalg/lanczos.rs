//! Axes along which a positive semi-definite matrix is tridiagonal, found one product at a time.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::{Basis, Matrix, Symmetric, add_scaled, dot, from_columns};
use crate::random;

/// Below this share of the trace, what a product adds to the axes is rounding error.
pub(super) const ROUNDING: f64 = 1e-16;

#[derive(Default)]
pub struct Tridiagonal {
    pub(super) diagonal: Vec<f64>,
    /// Of each axis with the next.
    pub(super) coupling: Vec<f64>,
}

impl Tridiagonal {
    /// A whole matrix in this form, and the axes as columns.
    pub fn of(matrix: &Symmetric) -> (Self, Matrix) {
        let mut search = Lanczos::new(matrix.size(), matrix.trace());
        (0..matrix.size()).for_each(|_| _ = search.step(&|v| matrix.times(v)));
        let axes = search.axes();
        (search.found, axes)
    }

    pub fn times(&self, v: &[f64]) -> Vec<f64> {
        let mut product = Vec::from_iter(self.diagonal.iter().zip(v).map(|(own, v)| own * v));
        for (to, from) in [(0, 1), (1, 0)] {
            for ((sum, coupling), v) in product[to..].iter_mut().zip(&self.coupling).zip(&v[from..])
            {
                *sum += coupling * v;
            }
        }
        product
    }
}

pub(super) struct Lanczos {
    size: usize,
    trace: f64,
    rng: ChaCha8Rng,
    basis: Basis,
    pub found: Tridiagonal,
}

impl Lanczos {
    /// `trace` need only be of the right size.
    pub fn new(size: usize, trace: f64) -> Self {
        Self {
            size,
            trace,
            rng: random::stream(0, 0),
            basis: Basis::default(),
            found: Tridiagonal::default(),
        }
    }

    /// Adds an axis, and says whether it had to be drawn by lot.
    pub fn step(&mut self, times: &dyn Fn(&[f64]) -> Vec<f64>) -> bool {
        let (Tridiagonal { diagonal, coupling }, basis) = (&mut self.found, &mut self.basis);
        let step = diagonal.len();
        let fresh = basis.rank() == step;
        // At the start, and whenever the search has closed in on itself, it sets out afresh.
        while basis.rank() == step {
            let drawn = (0..self.size).map(|_| self.rng.random_range(-1.0..1.0));
            basis.extend(drawn.collect(), 1e-8);
        }
        // But for rounding, the product overlaps only the last two vectors.
        let mut product = times(&basis.vectors()[step]);
        let own = dot(&product, &basis.vectors()[step]);
        add_scaled(&mut product, -own, &basis.vectors()[step]);
        if let Some(last) = coupling.last() {
            add_scaled(&mut product, -last, &basis.vectors()[step - 1]);
        }
        let coordinates = basis.extend(product, ROUNDING * self.trace);
        diagonal.push(own + coordinates[step]);
        coupling.push(coordinates.get(step + 1).copied().unwrap_or(0.0));
        fresh
    }

    pub fn axes(&self) -> Matrix {
        let count = self.found.diagonal.len();
        from_columns(self.size, self.basis.vectors()[..count].iter())
    }
}
