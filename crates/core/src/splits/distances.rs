use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::data::Identical;
use crate::linalg::{self, Matrix};
use crate::{Error, Result, Spectra, progress};

/// Their distances take 400 MB.
const MOST_ROWS: usize = 10_000;

/// Spectra are multiplied this many at a time, so that no second large matrix is needed.
const BLOCK: usize = 256;

/// Enough for a split, a transfer's standards and the samples for the lab.
const REMEMBERED: usize = 4;

/// The rows not yet `taken`, each the farthest from all before it, in spectrum and in `y` if that
/// is given. With none taken, the two most distant come first. Ties go to the lower row.
///
/// Every change to a recipe asks again, so the latest answers are kept.
pub(crate) fn kennard_stone(
    spectra: &Spectra,
    y: Option<&[f64]>,
    taken: &[usize],
) -> Result<Vec<usize>> {
    thread_local!(static LATEST: RefCell<Vec<(u64, Vec<usize>)>> = RefCell::default());
    let mut hasher = DefaultHasher::new();
    (
        Vec::from_iter(spectra.iter().map(Identical)),
        y.map(Identical),
        taken,
    )
        .hash(&mut hasher);
    let key = hasher.finish();
    LATEST.with_borrow_mut(|latest| {
        let order = match latest.iter().position(|(known, _)| *known == key) {
            Some(place) => latest.remove(place).1,
            None => {
                let mut distances = Distances::euclidean(spectra)?;
                y.inspect(|y| distances.add_reference(y));
                distances.farthest_first(taken)
            }
        };
        latest.insert(0, (key, order.clone()));
        latest.truncate(REMEMBERED);
        Ok(order)
    })
}

/// The distance between each two rows.
struct Distances {
    rows: usize,
    /// The triangle below the diagonal, row after row.
    below: Vec<f64>,
}

fn row_start(row: usize) -> usize {
    row * row.saturating_sub(1) / 2
}

impl Distances {
    fn euclidean(spectra: &Spectra) -> Result<Self> {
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
    fn add_reference(&mut self, y: &[f64]) {
        let (low, high) = crate::stats::extent(y);
        let [x_span, y_span] = [self.largest(), high - low].map(|span| span.max(f64::MIN_POSITIVE));
        for i in 0..self.rows {
            for (j, distance) in self.below[row_start(i)..][..i].iter_mut().enumerate() {
                *distance = *distance / x_span + (y[i] - y[j]).abs() / y_span;
            }
        }
    }

    fn largest(&self) -> f64 {
        self.below.iter().copied().fold(0.0, f64::max)
    }

    fn between(&self, a: usize, b: usize) -> f64 {
        if a == b {
            0.0
        } else {
            self.below[row_start(a.max(b)) + a.min(b)]
        }
    }

    fn farthest_first(&self, taken: &[usize]) -> Vec<usize> {
        let largest = self.largest();
        // Equal distances come out of the matrix product unequal in their last digits.
        let tie = 1e-12 * largest;
        let first_partner = |row: usize| {
            let earlier = &self.below[row_start(row)..][..row];
            earlier
                .iter()
                .position(|&distance| distance >= largest - tie)
        };
        let mut order = match taken {
            [] => vec![(0..self.rows).filter_map(first_partner).min().unwrap_or(0)],
            _ => Vec::new(),
        };

        let mut nearest = vec![f64::INFINITY; self.rows];
        let take = |row: usize, nearest: &mut [f64]| {
            nearest[row] = f64::NEG_INFINITY;
            for (other, distance) in nearest
                .iter_mut()
                .enumerate()
                .filter(|(_, distance)| **distance > 0.0)
            {
                *distance = distance.min(self.between(row, other));
            }
        };
        taken
            .iter()
            .chain(&order)
            .for_each(|&row| take(row, &mut nearest));
        loop {
            let farthest = nearest.iter().copied().fold(0.0, f64::max);
            let Some(row) = nearest
                .iter()
                .position(|&distance| distance >= farthest - tie)
            else {
                return order;
            };
            take(row, &mut nearest);
            order.push(row);
        }
    }
}
