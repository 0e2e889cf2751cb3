//! Transfer component analysis with a linear kernel (Pan et al., IEEE Transactions on Neural
//! Networks 22(2):199, 2011), then least squares on the primary's and some of the secondary's samples.

use super::{Adapted, COMPONENTS, LEAST_TO_MAP, Material, STANDARDS, Transferrer, check_labelled};
use crate::data::pick;
use crate::folds::Folds;
use crate::linalg::{self, Basis, Matrix, Principal, Vector, dot};
use crate::method::{Kind, Method, Param, Settings};
use crate::model::Predictor;
use crate::transfer::Scores;
use crate::{Result, stats};

pub const METHOD: Method = Method {
    name: "tcr",
    title: "Transfer component regression",
    about: "Finds components on which the two instruments have the same mean, and fits least squares to those.",
    formula: None,
    params: &[
        Param {
            label: "Labelled samples",
            kind: Kind::Count {
                min: LEAST_TO_MAP,
                max: 10_000,
            },
            default: Some("20"),
            about: "How many of the labelled samples of the secondary join those of the primary.",
            ..STANDARDS
        },
        Param {
            kind: Kind::Count {
                min: 1,
                max: MOST_COMPONENTS,
            },
            about: "Fixes the count; unset, it is chosen on held-out labelled samples.",
            ..COMPONENTS
        },
    ],
};

const MOST_COMPONENTS: usize = 24;

/// The work is done on this many principal components of both instruments' spectra.
const DIMENSIONS: usize = 40;

/// The ridge μ, as a share of the distance between the means that it is weighed against.
const RIDGE: f64 = 1e-6;

pub fn build(settings: &Settings) -> Result<Box<dyn Transferrer>> {
    Ok(Box::new(Tcr {
        labelled: settings.get(STANDARDS.name)?,
        is_exact: settings.is_given(STANDARDS.name),
        components: settings.optional(COMPONENTS.name),
    }))
}

struct Tcr {
    labelled: usize,
    is_exact: bool,
    components: Option<usize>,
}

/// The transfer components' directions: the leading eigenvectors of (K·L·K + μ·I)⁻¹·K·H·K, as
/// mixes of the spectra. K·L·K is u·uᵀ, where u is K times the contrast between the instruments.
fn directions(both: &Matrix, primary_rows: usize) -> Matrix {
    let principal = Principal::new(both, DIMENSIONS);
    let size = principal.squares.len();
    let Some(&largest) = principal.squares.first() else {
        return Matrix::zeros(both.nrows(), 0);
    };
    let kernel = Vector::from_iterator(
        size,
        principal.squares.iter().map(|squares| squares / largest),
    );
    let contrast = |scores: &[f64]| {
        stats::mean(&scores[..primary_rows]) - stats::mean(&scores[primary_rows..])
    };
    let u = Vector::from_iterator(size, linalg::columns(&principal.unit_scores).map(contrast))
        .component_mul(&kernel);
    let u = u.try_normalize(0.0).unwrap_or(u);
    // Up to a factor, this is (u·uᵀ + μ·I) to the power −½.
    let root =
        Matrix::identity(size, size) - &u * u.transpose() * (1.0 - (RIDGE / (1.0 + RIDGE)).sqrt());
    let svd = linalg::Svd::new(&(&root * Matrix::from_diagonal(&kernel)), 0.0);
    let mixes = root * svd.left.columns(0, svd.values.len().min(MOST_COMPONENTS));
    linalg::mul(both, &linalg::mul(&principal.unit_scores, &mixes))
}

/// Least squares of y on an intercept and the first 1, 2, … columns of `scores`, over some rows.
/// Each fit is the intercept and then the slopes.
fn fits(scores: &Matrix, y: &[f64], rows: &[usize]) -> Vec<Vector> {
    let design = scores.select_rows(rows).insert_column(0, 1.0);
    let lengths: Vec<f64> = linalg::columns(&design)
        .map(|column| linalg::norm(column).max(f64::MIN_POSITIVE))
        .collect();
    let units = Matrix::from_fn(rows.len(), lengths.len(), |row, i| {
        design[(row, i)] / lengths[i]
    });
    let (basis, triangle) = Basis::factor(&units, 1e-8);
    let target = basis.remove_from(&mut pick(y, rows));
    let fit = |size: usize| {
        let solution = triangle
            .view((0, 0), (size, size))
            .solve_upper_triangular(&Vector::from_column_slice(&target[..size]))?;
        Some(solution.component_div(&Vector::from_column_slice(&lengths[..size])))
    };
    (2..=basis.rank()).map_while(fit).collect()
}

impl Transferrer for Tcr {
    fn check(&self, material: &Material) -> Result<()> {
        check_labelled(
            material,
            if self.is_exact {
                self.labelled
            } else {
                LEAST_TO_MAP
            },
        )
    }

    fn fit(&self, material: &Material) -> Result<Adapted> {
        let mut samples = material.labelled();
        samples.truncate(self.labelled);
        let (primary, labelled) = (&material.primary, material.training(&samples));
        let (sets, mut mean) = (
            [&primary.spectra, &material.secondary],
            primary.spectra.mean(),
        );
        let share = sets[1].rows() as f64 / (sets[0].rows() + sets[1].rows()) as f64;
        mean += (sets[1].mean() - &mean) * share;
        let both = sets.map(|spectra| spectra.less(mean.as_slice()));
        let directions = directions(&linalg::beside(&both), primary.rows());
        let shown = both.map(|x| x.scores(&directions));
        let y = [&primary.y[..], &labelled.y].concat();
        let mut scores = shown[0].clone().resize_vertically(y.len(), 0.0);
        let own = labelled.spectra.less(mean.as_slice()).scores(&directions);
        scores.rows_mut(primary.rows(), own.nrows()).copy_from(&own);

        let mut all = fits(&scores, &y, &Vec::from_iter(0..y.len()));
        all.truncate(self.components.unwrap_or(MOST_COMPONENTS));
        let mut squares = vec![0.0; all.len()];
        for fold in Folds::dealt(&labelled.replicates.samples(), 5)
            .parts()
            .iter()
            .filter(|_| self.components.is_none())
        {
            let held: Vec<usize> = fold.iter().map(|row| primary.rows() + row).collect();
            let tried = fits(
                &scores,
                &y,
                &Vec::from_iter((0..y.len()).filter(|row| !held.contains(row))),
            );
            squares.truncate(tried.len().max(1));
            for (squares, fit) in squares.iter_mut().zip(tried) {
                let predicted = |row: usize| {
                    fit[0]
                        + (1..fit.len())
                            .map(|i| fit[i] * scores[(row, i - 1)])
                            .sum::<f64>()
                };
                *squares += held
                    .iter()
                    .map(|&row| (y[row] - predicted(row)).powi(2))
                    .sum::<f64>();
            }
        }
        let best = if self.components.is_some() {
            all.len().checked_sub(1)
        } else {
            stats::lowest(&squares)
        };
        let fit = best.map_or(Vector::from_element(1, f64::NAN), |best| {
            all.swap_remove(best)
        });
        let coefficients = linalg::combine(&directions, &fit.as_slice()[1..]);
        let intercept = fit[0] - dot(&coefficients, mean.as_slice());
        let scores = Scores::new("Transfer component", shown);
        let adapted = material
            .predicting(Predictor::Linear {
                coefficients,
                intercept,
            })
            .showing(|| Ok(scores));
        Ok(adapted
            .having(STANDARDS.name, samples.len())
            .having(COMPONENTS.name, fit.len() - 1))
    }
}
