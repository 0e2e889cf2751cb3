//! The fast cross-validation against plain twins that refit everything in every fold.

mod support;

use nalgebra::{DMatrix, DVector};
use overtone_core::calibrate::{Evidence, Sets};
use overtone_core::folds::Folds;
use overtone_core::linalg::Svd;
use overtone_core::stats::{lowest, rmse};
use overtone_core::{CrossValidate, Dataset, Work};
use proptest::prelude::*;
use support::*;

/// Centred training spectra as rows, centred y, centred new spectra, and a count of components
/// give the centred predictions at each count.
type Twin = fn(DMatrix<f64>, DVector<f64>, DMatrix<f64>, usize) -> Vec<DVector<f64>>;

fn nipals(
    mut x: DMatrix<f64>,
    mut y: DVector<f64>,
    mut new: DMatrix<f64>,
    components: usize,
) -> Vec<DVector<f64>> {
    let mut predicted = DVector::zeros(new.nrows());
    let mut step = || {
        let weight = x.tr_mul(&y).normalize();
        let (score, new_score) = (&x * &weight, &new * &weight);
        let (loading, slope) = (
            x.tr_mul(&score) / score.norm_squared(),
            y.dot(&score) / score.norm_squared(),
        );
        x.ger(-1.0, &score, &loading, 1.0);
        new.ger(-1.0, &new_score, &loading, 1.0);
        y -= score * slope;
        predicted += new_score * slope;
        predicted.clone()
    };
    (0..components).map(|_| step()).collect()
}

fn eigen_regression(
    x: DMatrix<f64>,
    y: DVector<f64>,
    new: DMatrix<f64>,
    components: usize,
) -> Vec<DVector<f64>> {
    let eigen = x.tr_mul(&x).symmetric_eigen();
    let mut order: Vec<usize> = (0..x.ncols())
        .filter(|&i| eigen.eigenvalues[i] > 1e-13 * eigen.eigenvalues.max())
        .collect();
    order.sort_by(|&i, &j| eigen.eigenvalues[j].total_cmp(&eigen.eigenvalues[i]));
    let mut predicted = DVector::zeros(new.nrows());
    let step = |&i: &usize| {
        let (axis, score) = (
            eigen.eigenvectors.column(i),
            &x * eigen.eigenvectors.column(i),
        );
        predicted += &new * axis * (score.dot(&y) / score.norm_squared());
        predicted.clone()
    };
    order.iter().take(components).map(step).collect()
}

/// Regression on every principal component is least squares of the least norm.
fn pseudo_inverse(
    x: DMatrix<f64>,
    y: DVector<f64>,
    new: DMatrix<f64>,
    _: usize,
) -> Vec<DVector<f64>> {
    Vec::from_iter(eigen_regression(x, y, new, usize::MAX).pop())
}

struct Plain {
    x: DMatrix<f64>,
    y: Vec<f64>,
    folds: Folds,
    twin: Twin,
    components: usize,
    autoscale: bool,
}

impl Plain {
    fn new(data: &Dataset, property: &str, flags: &str, twin: Twin, components: usize) -> Self {
        let Sets {
            calibration, folds, ..
        } = Sets::new(data, None, &recipe(property, flags)).unwrap();
        let spectra = &calibration.data.spectra;
        let x = DMatrix::from_fn(spectra.rows(), spectra.channels(), |row, channel| {
            spectra.row(row)[channel]
        });
        Self {
            x,
            y: calibration.data.y,
            folds,
            twin,
            components,
            autoscale: flags.contains("autoscale"),
        }
    }

    /// For each count of components, the held-out predictions of the rows in `parts`.
    fn held_out(&self, parts: &[Vec<usize>]) -> Vec<Vec<f64>> {
        let mut predictions = vec![vec![f64::NAN; self.y.len()]; self.components];
        for (index, held) in parts.iter().enumerate() {
            let training = [parts[..index].concat(), parts[index + 1..].concat()].concat();
            let (x, y) = (
                self.x.select_rows(&training),
                DVector::from_iterator(training.len(), training.iter().map(|&row| self.y[row])),
            );
            let (mean, variance, n) = (x.row_mean(), x.row_variance(), training.len() as f64);
            let sd = |j: usize| {
                if self.autoscale {
                    (variance[j] * n / (n - 1.0)).sqrt()
                } else {
                    1.0
                }
            };
            let ready =
                |x: DMatrix<f64>| x.map_with_location(|_, j, value| (value - mean[j]) / sd(j));
            let path = (self.twin)(
                ready(x),
                y.add_scalar(-y.mean()),
                ready(self.x.select_rows(held)),
                self.components,
            );
            for (all, predicted) in predictions.iter_mut().zip(path) {
                held.iter()
                    .zip(&predicted)
                    .for_each(|(&row, value)| all[row] = value + y.mean());
            }
        }
        predictions
    }

    fn errors(&self, parts: &[Vec<usize>]) -> Vec<f64> {
        let of_parts =
            |values: &[f64]| Vec::from_iter(parts.iter().flatten().map(|&row| values[row]));
        self.held_out(parts)
            .iter()
            .map(|predicted| rmse(&of_parts(&self.y), &of_parts(predicted)))
            .collect()
    }
}

/// Every point of the error curve, each to within its own 1e-9.
#[track_caller]
fn assert_agrees(data: &Dataset, property: &str, flags: &str, twin: Twin, components: usize) {
    let fast = CrossValidate::new(data, &recipe(property, flags))
        .unwrap()
        .complete()
        .unwrap();
    let plain = Plain::new(data, property, flags, twin, components);
    let ratios: Vec<f64> = fast
        .iter()
        .zip(plain.errors(plain.folds.parts()))
        .map(|(fast, plain)| fast / plain)
        .collect();
    assert_close(&ratios, &vec![1.0; components], 1e-9);
}

#[test]
fn pls_on_corn() {
    for flags in [
        "--cv loo",
        "--cv random",
        "--cv blocks:folds=3 --step autoscale",
    ] {
        assert_agrees(&example("corn-m5.csv"), "oil", flags, nipals, 20);
    }
}

/// Its channels are so collinear that squaring the matrix loses half of what late components need.
#[test]
fn pls_on_tecator() {
    let tecator = example("tecator.csv");
    for data in [tecator.select(&Vec::from_iter(0..70)), tecator] {
        for flags in ["--cv loo", "--cv random", "--cv venetian:folds=2"] {
            assert_agrees(&data, "fat", flags, nipals, 20);
        }
    }
}

#[test]
fn pls_on_wheat_and_soil() {
    for (file, property) in [
        ("wheat-idrc2016/B1.csv", "protein"),
        ("soil-chimiometrie2006.csv", "Ciso"),
    ] {
        let Some(data) = public(file) else { return };
        assert_agrees(&data, property, "--cv blocks", nipals, 20);
    }
}

#[test]
fn nesting_chooses_again_without_each_fold() {
    let corn = example("corn-m5.csv");
    let flags = "--cv venetian:folds=6";
    let plain = Plain::new(&corn, "oil", flags, nipals, 20);
    let (parts, mut expected) = (plain.folds.parts(), vec![0.0; 80]);
    let held_out = plain.held_out(parts);
    for (index, held) in parts.iter().enumerate() {
        let choice =
            lowest(&plain.errors(&[&parts[..index], &parts[index + 1..]].concat())).unwrap();
        held.iter()
            .for_each(|&row| expected[row] = held_out[choice][row]);
    }
    let calibration = calibrate(&corn, "oil", flags).unwrap();
    assert_close(
        &Vec::from_iter(calibration.rows.iter().map(|row| row.held_out.unwrap())),
        &expected,
        1e-9,
    );
    assert_eq!(calibration.model.headline.evidence, Evidence::Nested);
    assert_close(
        &[calibration.model.headline.merit.rmse],
        &[rmse(&plain.y, &expected)],
        1e-9,
    );
}

proptest! {
    #![proptest_config(cases(60))]

    /// Wide, square and tall data with few and many folds take every route.
    #[test]
    fn every_model_on_every_shape(
        rows in 16..120usize,
        channels in 6..120usize,
        cv in prop::sample::select(vec!["loo", "random:folds=2", "blocks:folds=7", "random:folds=3 --step autoscale"]),
        seed: u64,
    ) {
        let x = noise(rows, channels, seed);
        let y: Vec<f64> = x.iter().zip(noise(rows, 1, !seed)).map(|(x, error)| 50.0 + x[0] - x[3] + error[0]).collect();
        let data = dataset(&x, &y);
        assert_agrees(&data, "y", &format!("--model pls:max=5 --cv {cv}"), nipals, 5);
        if cv != "loo" {
            assert_agrees(&data, "y", &format!("--model pcr:max=5 --cv {cv}"), eigen_regression, 5);
            assert_agrees(&data, "y", &format!("--model mlr --cv {cv}"), pseudo_inverse, 1);
        }
    }
}

#[test]
fn mlr_through_products_where_wide_tall_or_short_of_rank() {
    for (rows, channels, repeated) in [(620, 360, 0), (720, 305, 0), (720, 250, 60)] {
        let mut x = noise(rows, channels, 1);
        x.iter_mut().for_each(|x| x.extend_from_within(..repeated));
        let data = dataset(&x, &noise(rows, 1, 2).concat());
        assert_agrees(
            &data,
            "y",
            "--model mlr --cv blocks:folds=2",
            pseudo_inverse,
            1,
        );
    }
}

#[test]
fn mlr_reads_its_folds_off_one_fit() {
    let (mut x, y) = (noise(90, 12, 1), noise(90, 1, 2).concat());
    // One channel repeats another, and one varies in a single row, whose fold must be fitted afresh.
    for (row, x) in x.iter_mut().enumerate() {
        x.extend([x[0], f64::from(row == 7)]);
    }
    for flags in ["--cv loo", "--cv random:folds=30", "--cv blocks:folds=3"] {
        let flags = format!("--model mlr {flags}");
        assert_agrees(&dataset(&x, &y), "y", &flags, pseudo_inverse, 1);
    }
    let flags = "--model mlr --cv loo --split first:cal=0.7,val=0.2";
    let plain = Plain::new(&dataset(&x, &y), "y", flags, pseudo_inverse, 1);
    let rows = calibrate(&dataset(&x, &y), "y", flags).unwrap().rows;
    let held_out = Vec::from_iter(rows.iter().filter_map(|row| row.held_out));
    assert_close(&held_out, &plain.held_out(plain.folds.parts())[0], 1e-9);

    let y = noise(30, 1, 2).concat();
    for (channels, is_dependent) in [(29, false), (45, false), (45, true)] {
        let mut x = noise(30, channels, 5);
        if is_dependent {
            x[2] = Vec::from_iter(x[0].iter().zip(&x[1]).map(|(a, b)| (a + b) / 2.0));
        }
        for flags in ["--model mlr --cv loo", "--model mlr --cv blocks:folds=4"] {
            assert_agrees(&dataset(&x, &y), "y", flags, pseudo_inverse, 1);
        }
    }

    let wide = dataset(&noise(1002, 1002, 3), &noise(1002, 1, 4).concat());
    let refusal = calibrate(&wide, "y", "--model mlr --cv loo").unwrap_err();
    assert!(
        refusal
            .to_string()
            .contains("the limit is 1000, and there are 1002")
    );
}

#[test]
fn mlr_on_the_collinear_edges_of_a_derivative() {
    let savgol = overtone_core::steps::Transform::Fixed("savgol:deriv=1".parse().unwrap());
    let y: Vec<f64> = noise(60, 1, 2).concat();
    let data = labelled(
        savgol
            .apply(dataset(&noise(60, 25, 1), &y).spectra())
            .unwrap(),
        &y,
    );
    assert_agrees(&data, "y", "--model mlr", pseudo_inverse, 1);
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn the_svd_rebuilds_a_matrix_of_any_rank(rows in 1..40usize, columns in 1..40usize, rank in 1..40usize, seed: u64) {
        let random = |rows, columns, seed| DMatrix::from_vec(rows, columns, noise(rows, columns, seed).concat());
        let a = random(rows, rank, seed) * random(rank, columns, !seed);
        let Svd { left, values, right } = Svd::new(&a, 1e-10);
        let rank = rank.min(rows).min(columns);
        prop_assert!(values.len() == rank && values.is_sorted_by(|a, b| a >= b));
        for side in [&left, &right] {
            assert_close(side.tr_mul(side).as_slice(), DMatrix::identity(rank, rank).as_slice(), 1e-12);
        }
        assert_close((left * DMatrix::from_diagonal(&values.into()) * right.transpose()).as_slice(), a.as_slice(), 1e-12);
    }
}
