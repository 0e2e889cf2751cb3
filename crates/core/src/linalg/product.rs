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

/// A·L or A·Lᵀ, for a lower triangular L, skipping most of its zeros.
pub fn mul_triangle(a: &Matrix, lower: &Matrix, is_transposed: bool) -> Matrix {
    let (size, mut out) = (lower.nrows(), Matrix::zeros(a.nrows(), lower.nrows()));
    for strip in strips(size) {
        let (lower, filled) = match is_transposed {
            true => (Factor::of(lower).transposed(), 0..strip.end),
            false => (Factor::of(lower), strip.start..size),
        };
        write_product(
            &mut out.as_mut_slice()[strip.start * a.nrows()..],
            a.nrows(),
            Factor::of(a).columns(filled.clone()),
            lower.rows(filled).columns(strip),
        );
    }
    out
}

/// L·B, likewise.
pub fn triangle_mul(lower: &Matrix, b: &Matrix) -> Matrix {
    let mut out = Matrix::zeros(lower.nrows(), b.ncols());
    for strip in strips(lower.nrows()) {
        write_product(
            &mut out.as_mut_slice()[strip.start..],
            lower.nrows(),
            Factor::of(lower).rows(strip.clone()).columns(0..strip.end),
            Factor::of(b).rows(0..strip.end),
        );
    }
    out
}

/// Lᵀ·L, likewise.
pub fn gram_of_triangle(lower: &Matrix) -> Matrix {
    let (size, mut out) = (lower.nrows(), Matrix::zeros(lower.nrows(), lower.nrows()));
    for strip in strips(size) {
        let below = Factor::of(lower).rows(strip.start..size);
        write_product(
            &mut out.as_mut_slice()[strip.start..],
            size,
            below.columns(strip.clone()).transposed(),
            below.columns(0..strip.end),
        );
    }
    out.fill_upper_triangle_with_lower_triangle();
    out
}

/// Narrow enough to follow a diagonal, and wide enough for a product's full speed.
fn strips(size: usize) -> impl Iterator<Item = Range<usize>> {
    let width = (size / 8).next_multiple_of(12).clamp(24, 192);
    (0..size)
        .step_by(width)
        .map(move |start| start..size.min(start + width))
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

    fn columns(self, range: Range<usize>) -> Self {
        self.transposed().rows(range).transposed()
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
    for strip in strips(size) {
        let corner = &mut out.as_mut_slice()[strip.start * (size + 1)..];
        write_product(
            corner,
            size,
            a.rows(strip.start..size),
            a.rows(strip).transposed(),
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
