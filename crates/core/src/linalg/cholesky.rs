use super::{Matrix, add_scaled, column, dot, scatter};

/// A positive definite matrix as Uᵀ·U. Its loops run along columns, which Wasm SIMD makes about
/// twice as fast as nalgebra's.
pub struct Cholesky {
    /// Only the upper triangle means anything.
    upper: Matrix,
}

impl Cholesky {
    /// Reads the upper triangle. `None` unless the matrix is positive definite.
    pub fn new(mut matrix: Matrix) -> Option<Self> {
        let size = matrix.nrows();
        for j in 0..size {
            let (done, rest) = matrix.as_mut_slice().split_at_mut(j * size);
            forward(done, size, &mut rest[..j]);
            let square = rest[j] - dot(&rest[..j], &rest[..j]);
            rest[j] = (square > 0.0).then(|| square.sqrt())?;
        }
        Some(Self { upper: matrix })
    }

    pub fn solve(&self, mut values: Vec<f64>) -> Vec<f64> {
        forward(self.upper.as_slice(), values.len(), &mut values);
        self.backward(&mut values);
        values
    }

    pub fn inverse(&self) -> Matrix {
        let size = self.upper.nrows();
        let mut root = Matrix::identity(size, size);
        for (j, unit) in root.as_mut_slice().chunks_exact_mut(size).enumerate() {
            self.backward(&mut unit[..=j]);
        }
        scatter(&root)
    }

    /// Solves with as large a leading block of U as there are values.
    fn backward(&self, values: &mut [f64]) {
        for i in (0..values.len()).rev() {
            let above = column(&self.upper, i);
            values[i] /= above[i];
            let solved = values[i];
            add_scaled(&mut values[..i], -solved, &above[..i]);
        }
    }
}

/// Solves with a leading block of Uᵀ, for a U whose columns start `stride` apart.
fn forward(upper: &[f64], stride: usize, values: &mut [f64]) {
    for i in 0..values.len() {
        let above = &upper[i * stride..][..=i];
        values[i] = (values[i] - dot(&above[..i], &values[..i])) / above[i];
    }
}
