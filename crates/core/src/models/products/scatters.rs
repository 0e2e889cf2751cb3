//! A fold in the space of the channels, where it takes its rows out of the scatter matrix Xᵀ·X.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Moments, Path, Shifted, Sizes};
use crate::data::Training;
use crate::folds::Fold;
use crate::linalg::{self, Deviations, Matrix, Symmetric, Tridiagonal, add_scaled, dot};
use crate::{Result, Spectra};

/// So many centred spectra are copied at a time.
const ROWS_AT_ONCE: usize = 1024;

/// The scatter matrix of all the rows, and of large parts that folds omit.
pub(crate) struct Scatters {
    data: Shifted,
    whole: Form<'static>,
    parts: Vec<Symmetric>,
    /// For each row. One in no such part is *loose*: it is taken out of every product instead.
    part_of: Vec<Option<usize>>,
}

enum Form<'a> {
    Plain(Cow<'a, Symmetric>),
    /// The spectra have been turned onto its own axes, where a product costs next to nothing.
    Turned(Arc<Tridiagonal>),
}

/// A part with fewer rows would have a matrix over twice the size of its spectra.
fn least_part(data: &Training) -> usize {
    data.spectra.channels().div_ceil(4)
}

/// How many loose rows the folds omit, in all.
pub(crate) fn loose_omissions(data: &Training, folds: &[Fold]) -> usize {
    let (part_of, _) = large_parts(data.rows(), folds, least_part(data));
    let omitted = folds.iter().flat_map(|fold| &fold.omitted);
    omitted.filter(|&&row| part_of[row].is_none()).count()
}

/// Groups the rows that the very same folds omit. Gives each row's group if that has `least` rows,
/// and the count of those groups.
fn large_parts(rows: usize, folds: &[Fold], least: usize) -> (Vec<Option<usize>>, usize) {
    // For each group: its size, the last fold that cut it, and the group that was cut off.
    let (mut groups, mut group_of) = (vec![(rows, usize::MAX, 0)], vec![0; rows]);
    for (index, fold) in folds.iter().enumerate() {
        for &row in &fold.omitted {
            let old = group_of[row];
            if groups[old].1 != index {
                groups[old] = (groups[old].0, index, groups.len());
                groups.push((0, usize::MAX, 0));
            }
            group_of[row] = groups[old].2;
            groups[old].0 -= 1;
            groups[group_of[row]].0 += 1;
        }
    }
    let mut count = 0..;
    let number = |&(size, ..): &(usize, usize, usize)| (size >= least).then(|| count.next())?;
    let numbers = Vec::from_iter(groups.iter().map(number));
    (crate::data::pick(&numbers, &group_of), count.start)
}

fn scatter_of(x: Deviations, rows: &[usize]) -> Symmetric {
    let of = |rows| Symmetric::of(&linalg::scatter(&x.select(rows)));
    let sum = rows.chunks(ROWS_AT_ONCE).map(of).reduce(|mut sum, more| {
        sum.add(1.0, &more);
        sum
    });
    sum.unwrap_or_else(|| Symmetric::zeros(x.mean.len()))
}

impl Scatters {
    pub fn new(data: &Training, folds: &[Fold]) -> Self {
        Self::keeping(data, folds, least_part(data))
    }

    /// With a matrix for each part that has `least` rows.
    pub fn keeping(data: &Training, folds: &[Fold], least: usize) -> Self {
        let ((part_of, count), data) = (large_parts(data.rows(), folds, least), Shifted::new(data));
        let of_part = |part: Option<usize>| {
            let rows = (0..part_of.len()).filter(|&row| part_of[row] == part);
            scatter_of(data.x(), &Vec::from_iter(rows))
        };
        let (parts, mut whole) = (
            Vec::from_iter((0..count).map(Some).map(of_part)),
            of_part(None),
        );
        parts.iter().for_each(|part| whole.add(1.0, part));
        Self {
            whole: Form::Plain(Cow::Owned(whole)),
            data,
            parts,
            part_of,
        }
    }

    /// For a great many folds, and a regression that predicts the same however the spectra are turned.
    pub fn turned(data: &Training) -> Result<Self> {
        let (mean, all) = (data.spectra.mean(), Vec::from_iter(0..data.rows()));
        let x = data.spectra.less(mean.as_slice());
        let (whole, axes) = Tridiagonal::of(&scatter_of(x, &all));
        let mut values = Vec::with_capacity(x.matrix.len());
        for rows in all.chunks(ROWS_AT_ONCE) {
            values.extend_from_slice(linalg::tr_mul(&axes, &x.select(rows)).as_slice());
        }
        let turned = Spectra::new(data.spectra.axis().clone(), values)?;
        Ok(Self {
            data: Shifted::new(&data.with_spectra(turned)),
            whole: Form::Turned(whole.into()),
            parts: Vec::new(),
            part_of: vec![None; all.len()],
        })
    }

    pub fn of<'a>(&'a self, fold: &'a Fold) -> ChannelFold<'a> {
        let (mut omits, mut loose) = (vec![false; self.parts.len()], Vec::new());
        for &row in &fold.omitted {
            match self.part_of[row] {
                Some(part) => omits[part] = true,
                None => loose.push(row),
            }
        }
        let scatter = match &self.whole {
            Form::Turned(whole) => Form::Turned(whole.clone()),
            Form::Plain(whole) => {
                let mut own = Cow::Borrowed(&**whole);
                for (part, _) in self.parts.iter().zip(omits).filter(|(_, omits)| *omits) {
                    own.to_mut().add(-1.0, part);
                }
                Form::Plain(own)
            }
        };
        ChannelFold {
            x: self.data.x(),
            sizes: self.data.sizes,
            moments: self.data.without(&fold.omitted),
            loose: self.data.x().select(&loose),
            fold,
            scatter,
        }
    }
}

pub(crate) struct ChannelFold<'a> {
    x: Deviations<'a>,
    fold: &'a Fold,
    /// Those of all the rows.
    pub sizes: Sizes,
    pub moments: Moments,
    /// About the mean of all the rows, and with the `loose` ones still in it.
    scatter: Form<'a>,
    loose: Matrix,
}

impl ChannelFold<'_> {
    /// The product with the scatter matrix of its own centred training rows.
    pub fn times(&self, v: &[f64]) -> Vec<f64> {
        let mut product = match &self.scatter {
            Form::Plain(scatter) => scatter.times(v),
            Form::Turned(scatter) => scatter.times(v),
        };
        for spectrum in linalg::columns(&self.loose) {
            add_scaled(&mut product, -dot(spectrum, v), spectrum);
        }
        let (mean, rows) = (&self.moments.x_mean, self.moments.training_rows as f64);
        add_scaled(&mut product, -dot(mean, v) * rows, mean);
        product
    }

    /// That matrix itself, and the moments. Every omitted row must be in a part that was kept.
    pub fn written_out(self) -> (Symmetric, Moments) {
        let (Form::Plain(scatter), 0) = (self.scatter, self.loose.ncols()) else {
            unreachable!("only whole parts are taken out of the matrix");
        };
        let (mut scatter, moments) = (scatter.into_owned(), self.moments);
        scatter.add_outer(-(moments.training_rows as f64), &moments.x_mean);
        (scatter, moments)
    }

    /// A copy of these rows, centred as its training rows are.
    pub fn spectra(&self, rows: &[usize]) -> Matrix {
        let (mut spectra, mean) = (self.x.select(rows), &self.moments.x_mean);
        for spectrum in spectra.as_mut_slice().chunks_exact_mut(mean.len()) {
            add_scaled(spectrum, -1.0, mean);
        }
        spectra
    }

    /// Its predictions with 1 to `max` components, which have these directions and slopes.
    pub fn trial(&self, directions: &Matrix, slopes: &[f64], max: usize) -> Matrix {
        let mut scores = Matrix::zeros(self.fold.predicted.len(), slopes.len());
        for (block, rows) in self.fold.predicted.chunks(ROWS_AT_ONCE).enumerate() {
            let own = linalg::tr_mul(&self.spectra(rows), directions);
            scores
                .rows_mut(block * ROWS_AT_ONCE, rows.len())
                .copy_from(&own);
        }
        Path::new(self.fold, self.moments.y_mean, max)
            .with(slopes, &scores)
            .finish()
    }
}
