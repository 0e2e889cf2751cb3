use super::{Matrix, add_scaled, dot, from_columns, norm, scale};

/// Orthonormal vectors, grown one at a time by Gram–Schmidt.
#[derive(Clone, Debug, Default)]
pub struct Basis {
    vectors: Vec<Vec<f64>>,
}

impl Basis {
    pub fn vectors(&self) -> &[Vec<f64>] {
        &self.vectors
    }

    pub fn rank(&self) -> usize {
        self.vectors.len()
    }

    pub fn matrix(&self, rows: usize) -> Matrix {
        from_columns(rows, self.vectors.iter())
    }

    /// Takes from `vector` its part within the basis, and returns that part's coordinates.
    pub fn remove_from(&self, vector: &mut [f64]) -> Vec<f64> {
        let remove = |unit: &Vec<f64>| {
            let coordinate = dot(unit, vector);
            add_scaled(vector, -coordinate, unit);
            coordinate
        };
        self.vectors.iter().map(remove).collect()
    }

    /// Adds what is new in `vector`, if that is longer than `floor`, and returns its coordinates.
    pub fn extend(&mut self, mut vector: Vec<f64>, floor: f64) -> Vec<f64> {
        let before = norm(&vector);
        let mut coordinates = self.remove_from(&mut vector);
        // Where the first pass took much away, a second removes what its rounding left behind.
        if norm(&vector) < 0.7 * before {
            add_scaled(&mut coordinates, 1.0, &self.remove_from(&mut vector));
        }
        let length = norm(&vector);
        if length > floor && self.rank() < vector.len() {
            scale(&mut vector, 1.0 / length);
            self.vectors.push(vector);
            coordinates.push(length);
        }
        coordinates
    }

    /// The basis Q of a matrix's columns, and the upper staircase R for which A = Q·R.
    pub fn factor(a: &Matrix, floor: f64) -> (Self, Matrix) {
        let mut basis = Self::default();
        let coordinates: Vec<Vec<f64>> = super::columns(a)
            .map(|column| basis.extend(column.to_vec(), floor))
            .collect();
        let entry = |i: usize, j: usize| coordinates[j].get(i).copied().unwrap_or(0.0);
        let staircase = Matrix::from_fn(basis.rank(), a.ncols(), entry);
        (basis, staircase)
    }
}

/// Orthonormal polynomials up to `order`, sampled at ascending `positions`.
pub fn polynomials(positions: &[f64], order: usize) -> Basis {
    let (first, last) = (positions[0], positions[positions.len() - 1]);
    let scaled = |position: &f64| {
        if last > first {
            (2.0 * position - first - last) / (last - first)
        } else {
            0.0
        }
    };
    let mut basis = Basis::default();
    for power in 0..=order as i32 {
        basis.extend(
            positions
                .iter()
                .map(|position| scaled(position).powi(power))
                .collect(),
            1e-12,
        );
    }
    basis
}
