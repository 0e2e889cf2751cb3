use crate::linalg::{self, Matrix};

/// A channel is a mix of others once they leave less than this share of its sum of squares.
const DEPENDENT: f64 = 1e-14;

/// Channels made orthogonal one at a time, from their cross-products alone: a Cholesky factorisation.
pub(super) struct Projections<'a> {
    /// The channels' cross-products, above any further rows that are to be carried along.
    products: &'a Matrix,
    /// A column for each channel taken: every row's coordinate along what was new in that channel.
    factor: Vec<f64>,
    /// The sum of squares of what is still new in each channel.
    left: Vec<f64>,
    pub taken: Vec<usize>,
}

impl<'a> Projections<'a> {
    pub fn new(products: &'a Matrix) -> Self {
        Self {
            left: (0..products.ncols()).map(|i| products[(i, i)]).collect(),
            factor: Vec::new(),
            taken: Vec::new(),
            products,
        }
    }

    /// Takes a channel and gives its column of the factor, unless nothing in it is new.
    pub fn take(&mut self, channel: usize) -> Option<&[f64]> {
        if !self.is_new(channel) {
            return None;
        }
        let (rows, start) = (self.products.nrows(), self.factor.len());
        self.factor.extend(linalg::column(self.products, channel));
        let (earlier, column) = self.factor.split_at_mut(start);
        let overlaps: Vec<f64> = earlier
            .chunks_exact(rows)
            .map(|earlier| -earlier[channel])
            .collect();
        linalg::add_combination(column, earlier, &overlaps);
        linalg::scale(column, 1.0 / self.left[channel].sqrt());
        self.left
            .iter_mut()
            .zip(&*column)
            .for_each(|(left, along)| *left -= along * along);
        self.left[channel] = 0.0;
        self.taken.push(channel);
        Some(column)
    }

    /// The channel with the most that is new in it.
    pub fn farthest(&self) -> Option<usize> {
        let mut best = (None, 0.0);
        for (channel, &left) in self.left.iter().enumerate() {
            if left > best.1 && self.is_new(channel) {
                best = (Some(channel), left);
            }
        }
        best.0
    }

    /// Rows of the products × channels taken.
    pub fn into_factor(self) -> Matrix {
        Matrix::from_vec(self.products.nrows(), self.taken.len(), self.factor)
    }

    fn is_new(&self, channel: usize) -> bool {
        self.left[channel] > DEPENDENT * self.products[(channel, channel)]
    }
}
