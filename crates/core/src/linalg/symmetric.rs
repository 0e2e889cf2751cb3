//! Half of a symmetric matrix. A product with one vector waits on memory, so it takes half as long.

use std::array::from_fn;

use pulp::{Arch, Simd, WithSimd};

use super::{Matrix, add_scaled, column};

/// The columns that are multiplied together. Each is padded with zeros to a multiple of this.
const BAND: usize = 4;

/// L + Lᵀ, where L is lower triangular.
#[derive(Clone)]
pub struct Symmetric {
    size: usize,
    /// Each column of L, from the first row of its band down.
    values: Vec<f64>,
}

impl Symmetric {
    pub fn zeros(size: usize) -> Self {
        let padded = size.next_multiple_of(BAND);
        Self {
            size,
            values: vec![0.0; padded * (padded + BAND) / 2],
        }
    }

    pub fn of(matrix: &Matrix) -> Self {
        let mut half = Self::zeros(matrix.nrows());
        for j in 0..half.size {
            let below = half.below_mut(j);
            below.copy_from_slice(&column(matrix, j)[j..]);
            below[0] /= 2.0;
        }
        half
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn diagonal(&self, index: usize) -> f64 {
        2.0 * self.values[self.start(index)]
    }

    pub fn trace(&self) -> f64 {
        (0..self.size).map(|index| self.diagonal(index)).sum()
    }

    /// The rows and the columns at these ascending indices.
    pub fn select(&self, indices: &[usize]) -> Self {
        let mut selected = Self::zeros(indices.len());
        for (j, &index) in indices.iter().enumerate() {
            let source = &self.values[self.start(index) - index..];
            for (value, &i) in selected.below_mut(j).iter_mut().zip(&indices[j..]) {
                *value = source[i];
            }
        }
        selected
    }

    pub fn add(&mut self, factor: f64, other: &Self) {
        add_scaled(&mut self.values, factor, &other.values);
    }

    /// Adds factor · v·vᵀ.
    pub fn add_outer(&mut self, factor: f64, v: &[f64]) {
        for (j, own) in v.iter().enumerate() {
            let below = self.below_mut(j);
            below[0] += factor * own * own / 2.0;
            add_scaled(&mut below[1..], factor * own, &v[j + 1..]);
        }
    }

    pub fn times(&self, v: &[f64]) -> Vec<f64> {
        let padded = self.size.next_multiple_of(BAND);
        let mut room = vec![0.0; 2 * padded];
        let (product, vector) = room.split_at_mut(padded);
        vector[..self.size].copy_from_slice(v);
        Arch::new().dispatch(Product(&self.values, vector, product));
        room.truncate(self.size);
        room
    }

    /// The place of a column's entry on the diagonal.
    fn start(&self, column: usize) -> usize {
        let (padded, within) = (self.size.next_multiple_of(BAND), column % BAND);
        let first = column - within;
        first * (2 * padded + BAND - first) / 2 + within * (padded - first + 1)
    }

    fn below_mut(&mut self, column: usize) -> &mut [f64] {
        let start = self.start(column);
        &mut self.values[start..][..self.size - column]
    }
}

/// L, a vector, and the place for their product.
struct Product<'a>(&'a [f64], &'a [f64], &'a mut [f64]);

impl WithSimd for Product<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        const { assert!(BAND.is_multiple_of(S::F64_LANES)) };
        let Self(mut values, vector, product) = self;
        for first in (0..vector.len()).step_by(BAND) {
            let (vector, product) = (&vector[first..], &mut product[first..]);
            let (band, rest) = values.split_at(BAND * vector.len());
            values = rest;
            let (band, v) = (S::as_simd_f64s(band).0, S::as_simd_f64s(vector).0);
            let columns: [_; BAND] = from_fn(|j| &band[j * v.len()..][..v.len()]);
            let sums = &mut S::as_mut_simd_f64s(product).0[..v.len()];
            let mut dots = [simd.splat_f64s(0.0); BAND];
            let mut factors = dots;
            for j in 0..BAND {
                factors[j] = simd.splat_f64s(vector[j]);
            }
            // Each entry is read once, and serves both L·v and Lᵀ·v.
            for i in 0..v.len() {
                let mut sum = sums[i];
                for j in 0..BAND {
                    sum = simd.mul_add_e_f64s(columns[j][i], factors[j], sum);
                    dots[j] = simd.mul_add_e_f64s(columns[j][i], v[i], dots[j]);
                }
                sums[i] = sum;
            }
            for j in 0..BAND {
                product[j] += simd.reduce_sum_f64s(dots[j]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::linalg::{Vector, select_square};

    #[test]
    fn agrees_with_the_whole_matrix_at_every_size() {
        for size in 1..20 {
            let whole = Matrix::from_fn(size, size, |i, j| ((i * j + 3 * (i + j)) as f64).sin());
            let v = Vector::from_fn(size, |i, _| (i as f64).cos());
            let mut half = Symmetric::of(&whole);
            half.add(2.0, &half.clone());
            half.add_outer(-0.5, v.as_slice());
            let whole = whole * 3.0 - &v * v.transpose() * 0.5;
            assert!((half.trace() - whole.trace()).abs() < 1e-12);
            for step in [1, 3] {
                let kept = Vec::from_iter((0..size).step_by(step));
                let v = v.select_rows(&kept);
                let product = Vector::from_vec(half.select(&kept).times(v.as_slice()));
                assert!((product - select_square(&whole, &kept) * v).amax() < 1e-12);
            }
        }
    }
}
