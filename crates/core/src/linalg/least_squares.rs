use super::{Basis, Matrix, Svd, Vector, combine, sum_of_squares};

/// Singular values below this share of the largest count as zero.
const RANK_CUTOFF: f64 = 1e-10;

/// The shortest b that brings Aᵀ·b closest to y. Each column of A is one observation.
pub fn least_squares(a: &Matrix, y: &[f64]) -> Vec<f64> {
    // Two QR factorisations shrink A to a small core: Aᵀ = left·core·rightᵀ.
    let rounding = 1e-15 * sum_of_squares(a).sqrt();
    let (right, coordinates) = Basis::factor(a, rounding);
    let (left, core) = Basis::factor(&coordinates.transpose(), rounding);
    if core.is_empty() {
        return vec![0.0; a.nrows()];
    }
    let target = Vector::from_vec(left.remove_from(&mut y.to_vec()));
    let solution =
        solve_if_full_rank(&core, &target).unwrap_or_else(|| solve_truncated(&core, &target));
    combine(&right.matrix(a.nrows()), solution.as_slice())
}

/// Spares the singular value decomposition where a bound shows that it would cut nothing.
fn solve_if_full_rank(core: &Matrix, target: &Vector) -> Option<Vector> {
    if !core.is_square() {
        return None;
    }
    let inverse = core.solve_upper_triangular(&Matrix::identity(core.nrows(), core.nrows()))?;
    if core.norm() * inverse.norm() * RANK_CUTOFF < 1.0 {
        core.solve_upper_triangular(target)
    } else {
        None
    }
}

fn solve_truncated(core: &Matrix, target: &Vector) -> Vector {
    let Svd {
        left,
        values,
        right,
    } = Svd::new(core, RANK_CUTOFF);
    right * left.tr_mul(target).component_div(&Vector::from_vec(values))
}
