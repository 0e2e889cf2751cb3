use crate::Spectra;
use crate::data::Training;
use crate::linalg::{self, Deviations, Matrix, add_scaled, dot};
use crate::stats;

/// Training rows less their means. The spectra are seldom copied for it.
pub(crate) struct Shifted {
    spectra: Spectra,
    pub x_mean: Vec<f64>,
    /// A centred copy and its mean of zeros, where products with the spectra would lose over two digits.
    centred: Option<(Matrix, Vec<f64>)>,
    /// Less its mean.
    pub y: Vec<f64>,
    pub y_mean: f64,
    /// Xᵀy
    pub covariance: Vec<f64>,
    pub sizes: Sizes,
}

/// The sums of squares of X and of y.
#[derive(Clone, Copy)]
pub(crate) struct Sizes(pub f64, pub f64);

/// What a fit needs of a fold's training rows before any product.
#[derive(Clone)]
pub(crate) struct Moments {
    pub training_rows: usize,
    pub y_mean: f64,
    /// Xᵀy, with both centred.
    pub covariance: Vec<f64>,
    /// Less the mean of all the rows.
    pub x_mean: Vec<f64>,
}

impl Shifted {
    pub fn new(data: &Training) -> Self {
        let (rows, y_mean) = (data.rows() as f64, stats::mean(&data.y));
        let y = Vec::from_iter(data.y.iter().map(|y| y - y_mean));
        // Differences from the first spectrum give the mean and the rest in one pass.
        let mut x_mean = data.spectra.row(0).to_vec();
        let [sum, mut covariance, squares] = sums(data.spectra.less(&x_mean), &y, 0..y.len());
        add_scaled(&mut x_mean, 1.0 / rows, &sum);
        add_scaled(&mut covariance, -linalg::sum(&y) / rows, &sum);
        let squares = linalg::sum(&squares) - dot(&sum, &sum) / rows;

        let is_dwarfed = squares <= 1e-4 * dot(&x_mean, &x_mean) * rows;
        let copy = || {
            (
                linalg::centred(data.spectra.matrix(), &x_mean),
                vec![0.0; x_mean.len()],
            )
        };
        Self {
            centred: is_dwarfed.then(copy),
            spectra: data.spectra.clone(),
            sizes: Sizes(squares, dot(&y, &y)),
            x_mean,
            y,
            y_mean,
            covariance,
        }
    }

    pub fn x(&self) -> Deviations<'_> {
        match &self.centred {
            Some((matrix, mean)) => Deviations { matrix, mean },
            None => self.spectra.less(&self.x_mean),
        }
    }

    pub fn without(&self, omitted: &[usize]) -> Moments {
        let training_rows = self.y.len() - omitted.len();
        let share = -1.0 / training_rows as f64;
        let [mut x_mean, lost, _] = sums(self.x(), &self.y, omitted.iter().copied());
        let y_shift = share * omitted.iter().map(|&row| self.y[row]).sum::<f64>();
        linalg::scale(&mut x_mean, share);
        let mut covariance = self.covariance.clone();
        add_scaled(&mut covariance, -1.0, &lost);
        add_scaled(&mut covariance, -y_shift * training_rows as f64, &x_mean);
        Moments {
            training_rows,
            y_mean: self.y_mean + y_shift,
            covariance,
            x_mean,
        }
    }
}

/// For each channel, the sums over some rows of x, of x·y and of x².
fn sums(x: Deviations, y: &[f64], rows: impl Iterator<Item = usize>) -> [Vec<f64>; 3] {
    let [mut plain, mut products, mut squares] = std::array::from_fn(|_| vec![0.0; x.mean.len()]);
    for row in rows {
        let spectrum = linalg::column(x.matrix, row);
        linalg::fetch(spectrum);
        let (values, y) = (spectrum.iter().zip(x.mean), y[row]);
        let sums = plain.iter_mut().zip(&mut products).zip(&mut squares);
        for ((value, mean), ((plain, product), square)) in values.zip(sums) {
            let value = value - mean;
            *plain += value;
            *product += value * y;
            *square += value * value;
        }
    }
    [plain, products, squares]
}
