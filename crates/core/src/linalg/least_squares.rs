use super::{
    Basis, Cholesky, Matrix, Svd, Vector, add_scaled, columns, combine, dot, gram, norm, scatter,
    sum_of_squares,
};

/// Singular values below this share of the largest count as zero.
pub const RANK_CUTOFF: f64 = 1e-10;

/// With more observations and more unknowns than this, the matrix of products is used.
pub const LARGE_SYSTEM: usize = 300;

/// That matrix is steadied by this share of its trace, which silences the directions it can't resolve.
const RIDGE: f64 = 1e-13;

const MOST_REFINEMENTS: usize = 20;

/// The shortest b that brings Aᵀ·b closest to y. Each column of A is one observation.
pub fn least_squares(a: &Matrix, y: &[f64]) -> Vec<f64> {
    let is_large = a.nrows().min(a.ncols()) > LARGE_SYSTEM;
    if is_large && let Some(solution) = through_products(a, y) {
        return solution;
    }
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

/// Ridge regression again and again on what is left of y, which wears the ridge's effect away.
fn through_products(a: &Matrix, y: &[f64]) -> Option<Vec<f64>> {
    let is_wide = a.ncols() <= a.nrows();
    let mut products = if is_wide { gram(a) } else { scatter(a) };
    let ridge = RIDGE * products.trace();
    (0..products.nrows()).for_each(|i| products[(i, i)] += ridge);
    let inverse = Cholesky::new(&products)?;
    let (mut solution, mut residuals) = (vec![0.0; a.nrows()], y.to_vec());
    for _ in 0..MOST_REFINEMENTS {
        let step = if is_wide {
            combine(a, &inverse.solve(&residuals))
        } else {
            // Rounding leaves a part that changes no fitted value, and the shortest b has none.
            let mut step = inverse.solve(&combine(a, &residuals));
            let idle = inverse.solve(&step);
            add_scaled(&mut step, -ridge, &idle);
            step
        };
        let fitted = Vec::from_iter(columns(a).map(|observation| dot(observation, &step)));
        add_scaled(&mut solution, 1.0, &step);
        add_scaled(&mut residuals, -1.0, &fitted);
        if norm(&fitted) <= RANK_CUTOFF * norm(y) {
            break;
        }
    }
    Some(solution)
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
