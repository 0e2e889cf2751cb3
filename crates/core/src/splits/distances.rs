use crate::linalg::{self, Matrix};
use crate::{Error, Result, Spectra, progress, stats};

/// Their distances take 400 MB.
const MOST_ROWS: usize = 10_000;

/// Spectra are multiplied this many at a time, so that no second large matrix is needed.
const BLOCK: usize = 256;

/// Equal distances come out unequal by up to this share of the largest.
pub(super) const TIE: f64 = 1e-12;

/// The distance between each two rows.
pub(super) struct Distances {
    rows: usize,
    /// The triangle below the diagonal, row after row.
    below: Vec<f64>,
}

fn row_start(row: usize) -> usize {
    row * row.saturating_sub(1) / 2
}

impl Distances {
    pub fn euclidean(spectra: &Spectra) -> Result<Self> {
        let rows = spectra.rows();
        let remedy = "It compares every spectrum with every other; choose at random instead.";
        Error::unless_within("spectra for Kennard–Stone", MOST_ROWS, rows, remedy)?;
        let mean = spectra.mean();
        let block =
            |rows: &[usize]| linalg::centred(spectra.select_rows(rows).matrix(), mean.as_slice());
        let blocks: Vec<Matrix> = Vec::from_iter(0..rows).chunks(BLOCK).map(block).collect();
        let squares: Vec<f64> = blocks
            .iter()
            .flat_map(linalg::columns)
            .map(|x| linalg::dot(x, x))
            .collect();

        let mut below = vec![0.0; row_start(rows)];
        for (b, later) in blocks.iter().enumerate() {
            for (a, earlier) in blocks[..=b].iter().enumerate() {
                let products = linalg::tr_mul(earlier, later);
                for (i, products) in (b * BLOCK..).zip(linalg::columns(&products)) {
                    for (j, product) in (a * BLOCK..i).zip(products) {
                        below[row_start(i) + j] =
                            (squares[i] + squares[j] - 2.0 * product).max(0.0).sqrt();
                    }
                }
            }
            progress::report(((b + 1) as f64 / blocks.len() as f64).powi(2));
        }
        Ok(Self { rows, below })
    }

    /// Adds the distances in y, with each kind scaled by its largest.
    pub fn add_reference(&mut self, y: &[f64]) {
        let (low, high) = stats::extent(y);
        let [x_span, y_span] = [self.largest(), high - low].map(|span| span.max(f64::MIN_POSITIVE));
        for i in 0..self.rows {
            for (j, distance) in self.below[row_start(i)..][..i].iter_mut().enumerate() {
                *distance = *distance / x_span + (y[i] - y[j]).abs() / y_span;
            }
        }
    }

    pub fn largest(&self) -> f64 {
        self.below.iter().copied().fold(0.0, f64::max)
    }

    pub fn between(&self, a: usize, b: usize) -> f64 {
        if a == b {
            0.0
        } else {
            self.below[row_start(a.max(b)) + a.min(b)]
        }
    }

    /// The lower row of the two most distant.
    pub fn first(&self, largest: f64) -> usize {
        let first_partner = |row: usize| {
            let earlier = &self.below[row_start(row)..][..row];
            (earlier.iter()).position(|&distance| distance >= largest - TIE * largest)
        };
        (0..self.rows).filter_map(first_partner).min().unwrap_or(0)
    }
}
