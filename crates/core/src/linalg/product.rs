//! General matrix products. All go through `gemm`, which is about twice as fast as nalgebra on Wasm SIMD.

use std::ops::Range;

use super::Matrix;

/// A·B
pub fn mul(a: &Matrix, b: &Matrix) -> Matrix {
    product(Factor::of(a), Factor::of(b))
}

/// Aᵀ·B
pub fn tr_mul(a: &Matrix, b: &Matrix) -> Matrix {
    product(Factor::of(a).transposed(), Factor::of(b))
}

/// A·Bᵀ
pub fn mul_tr(a: &Matrix, b: &Matrix) -> Matrix {
    product(Factor::of(a), Factor::of(b).transposed())
}

/// Aᵀ·A: for spectra, the products of each with each.
pub fn gram(a: &Matrix) -> Matrix {
    symmetric(Factor::of(a).transposed())
}

/// A·Aᵀ: for spectra, the products of each channel with each.
pub fn scatter(a: &Matrix) -> Matrix {
    symmetric(Factor::of(a))
}

/// A strided view that never reaches outside `values`.
#[derive(Clone, Copy)]
struct Factor<'a> {
    values: &'a [f64],
    rows: usize,
    columns: usize,
    row_stride: usize,
    column_stride: usize,
}

impl<'a> Factor<'a> {
    fn of(matrix: &'a Matrix) -> Self {
        let (rows, columns) = matrix.shape();
        Self {
            values: matrix.as_slice(),
            rows,
            columns,
            row_stride: 1,
            column_stride: rows,
        }
    }

    fn transposed(self) -> Self {
        Self {
            rows: self.columns,
            columns: self.rows,
            row_stride: self.column_stride,
            column_stride: self.row_stride,
            ..self
        }
    }

    fn rows(self, range: Range<usize>) -> Self {
        assert!(range.end <= self.rows);
        Self {
            values: &self.values[range.start * self.row_stride..],
            rows: range.len(),
            ..self
        }
    }
}

fn product(a: Factor, b: Factor) -> Matrix {
    let mut out = Matrix::zeros(a.rows, b.columns);
    write_product(out.as_mut_slice(), a.rows, a, b);
    out
}

/// A·Aᵀ for about half the work: strips on and below the diagonal, then their mirror image.
fn symmetric(a: Factor) -> Matrix {
    let size = a.rows;
    let mut out = Matrix::zeros(size, size);
    if a.columns == 0 {
        return out;
    }
    let strip = (size / 8).next_multiple_of(12).clamp(24, 192);
    for start in (0..size).step_by(strip) {
        let corner = &mut out.as_mut_slice()[start * size + start..];
        write_product(
            corner,
            size,
            a.rows(start..size),
            a.rows(start..size.min(start + strip)).transposed(),
        );
    }
    out.fill_upper_triangle_with_lower_triangle();
    out
}

/// Writes A·B to `out`, whose columns start `stride` apart.
fn write_product(out: &mut [f64], stride: usize, a: Factor, b: Factor) {
    assert_eq!(a.columns, b.rows);
    if a.rows == 0 || a.columns == 0 || b.columns == 0 {
        return;
    }
    assert!(a.rows <= stride && (b.columns - 1) * stride + a.rows <= out.len());
    // SAFETY: each factor stays within its slice, `out` was checked above, and the exclusive
    // borrow keeps it apart from both.
    unsafe {
        gemm::gemm(
            a.rows,
            b.columns,
            a.columns,
            out.as_mut_ptr(),
            stride as isize,
            1,
            false,
            a.values.as_ptr(),
            a.column_stride as isize,
            a.row_stride as isize,
            b.values.as_ptr(),
            b.column_stride as isize,
            b.row_stride as isize,
            0.0,
            1.0,
            false,
            false,
            false,
            gemm::Parallelism::None,
        );
    }
}
