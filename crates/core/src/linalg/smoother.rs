use std::sync::OnceLock;

/// The banded matrix diag(weights) + penalty·D₂ᵀD₂, where D₂ takes second differences, factored
/// as L·D·Lᵀ. Solving with it smooths a series.
pub struct Smoother {
    /// For each row, 1/D and the two entries of L left of the diagonal, nearest first.
    rows: Vec<[f64; 3]>,
    /// The square roots of 1/D, once they are needed.
    roots: OnceLock<Vec<f64>>,
}

impl Smoother {
    /// The weights must be positive.
    pub fn new(weights: &[f64], penalty: f64) -> Self {
        let size = weights.len();
        // The penalty of the second difference that starts `back` places before i, if there is one.
        let starting = |i: usize, back: usize| {
            if i >= back && i - back + 2 < size {
                penalty
            } else {
                0.0
            }
        };
        let mut rows = Vec::with_capacity(size);
        let (mut previous, mut before) = ([0.0; 3], [0.0; 3]);
        for (i, weight) in weights.iter().enumerate() {
            let diagonal = weight + starting(i, 0) + 4.0 * starting(i, 1) + starting(i, 2);
            let far = starting(i, 2);
            let near = -2.0 * (starting(i, 1) + far) - far * previous[1];
            let (l_near, l_far) = (near * previous[0], far * before[0]);
            (before, previous) = (
                previous,
                [
                    1.0 / (diagonal - near * l_near - far * l_far),
                    l_near,
                    l_far,
                ],
            );
            rows.push(previous);
        }
        Self {
            rows,
            roots: OnceLock::new(),
        }
    }

    /// Replaces the right-hand side by the solution.
    pub fn solve(&self, values: &mut [f64]) {
        self.forward(values);
        self.backward(values, |inverse| inverse);
    }

    /// Multiplies by R = D^−½·L⁻¹, for which Rᵀ·R is the matrix's inverse.
    pub fn root(&self, values: &mut [f64]) {
        self.forward(values);
        let roots = || {
            self.rows
                .iter()
                .map(|[inverse, ..]| inverse.sqrt())
                .collect()
        };
        for (value, root) in values.iter_mut().zip(self.roots.get_or_init(roots)) {
            *value *= root;
        }
    }

    /// Multiplies by Rᵀ.
    pub fn root_transposed(&self, values: &mut [f64]) {
        self.backward(values, f64::sqrt);
    }

    fn forward(&self, values: &mut [f64]) {
        let (mut previous, mut before) = (0.0, 0.0);
        for (value, [_, near, far]) in values.iter_mut().zip(&self.rows) {
            *value -= near * previous + far * before;
            (before, previous) = (previous, *value);
        }
    }

    /// Multiplies by a function of 1/D, then solves with Lᵀ.
    fn backward(&self, values: &mut [f64], factor: impl Fn(f64) -> f64) {
        let (mut owed_next, mut owed_after) = (0.0, 0.0);
        for (value, &[inverse, near, far]) in values.iter_mut().zip(&self.rows).rev() {
            *value = *value * factor(inverse) - owed_next;
            (owed_next, owed_after) = (owed_after + near * *value, far * *value);
        }
    }
}
