//! Small inputs of the kinds that chemometrics tools are known to get wrong.

mod support;

use overtone_core::calibrate::Evidence;
use overtone_core::stats::{hotelling_limit, sd};
use overtone_core::{Column, Spectra, Unit, Values, explore};
use support::*;

fn after(steps: &str, spectra: Spectra) -> overtone_core::Result<Spectra> {
    let y = vec![0.0; spectra.rows()];
    Ok(
        explore::preview(&labelled(spectra, &y), &recipe("y", steps))?
            .after
            .spectra()
            .clone(),
    )
}

const DERIVATIVES: [&str; 3] = [
    "--step savgol:deriv=1",
    "--step savgol:window=3,deriv=1",
    "--step gap",
];

#[test]
fn a_constant_channel_changes_nothing() {
    let (y, flags) = (
        [2.0, 4.0, 7.0, 8.0],
        "--step autoscale --model pls:components=2",
    );
    let with = calibrate(
        &dataset(
            &[[1., 1., 5.], [2., 0., 5.], [3., 2., 5.], [4., 1., 5.]],
            &y,
        ),
        "y",
        flags,
    )
    .unwrap();
    let without = calibrate(
        &dataset(&[[1., 1.], [2., 0.], [3., 2.], [4., 1.]], &y),
        "y",
        flags,
    )
    .unwrap();
    let [a, b] =
        [&with, &without].map(|calibration| calibration.model.equation().unwrap().unwrap());
    assert_close(&a.coefficients[..2], &b.coefficients, 1e-12);
    assert_eq!(a.coefficients[2], 0.0);
    assert_close(
        &[a.intercept, with.model.headline.merit.rmse],
        &[b.intercept, without.model.headline.merit.rmse],
        1e-12,
    );
}

#[test]
fn a_constant_property_is_refused_by_name() {
    let data = edited(
        &dataset(&noise(8, 5, 1), &noise(8, 1, 2).concat()),
        |samples| {
            samples.columns.push(Column {
                name: "ash".into(),
                values: Values::Numbers(vec![Some(0.0); 8]),
            });
        },
    );
    assert_says(calibrate(&data, "ash", ""), &["“ash” is 0 in every"]);
    assert!(!format!("{:?}", calibrate(&data, "y", "").unwrap()).contains("NaN"));
}

#[test]
fn components_stop_where_a_fold_runs_out() {
    let x = [
        [1., 2., 0.],
        [2., 1., 0.],
        [3., 5., 0.],
        [4., 3., 0.],
        [5., 7., 0.],
        [6., 4., 1.],
    ];
    for model in ["pls", "pcr"] {
        let data = dataset(&x, &[1.0, 2.5, 2.9, 4.2, 5.1, 7.0]);
        let calibration =
            calibrate(&data, "y", &format!("--cv loo --model {model}:max=3")).unwrap();
        assert_eq!(calibration.curve.len(), 2);
        assert!(
            calibration.notes[0].contains("Stopped at 2 components, not 3: in at least one fold")
        );
        assert_says(
            calibrate(
                &data,
                "y",
                &format!("--cv loo --model {model}:components=3"),
            ),
            &["components=2"],
        );
    }
}

#[test]
fn the_equation_is_in_raw_units() {
    let data = dataset(&[[0.], [10.], [20.], [30.]], &[1., 3., 5., 7.]);
    let equation = calibrate(&data, "y", "--step autoscale --model pls:components=1")
        .unwrap()
        .model
        .equation()
        .unwrap()
        .unwrap();
    assert_close(
        &[equation.coefficients[0], equation.intercept],
        &[0.2, 1.0],
        1e-12,
    );
}

#[test]
fn a_fold_scales_by_its_own_rows() {
    let (x, y) = ([[1., 0.], [2., 3.], [3., 3.], [10., 2.]], [1., 2., 4., 9.]);
    let calibration = calibrate(
        &dataset(&x, &y),
        "y",
        "--step autoscale --model pls:components=1 --cv loo",
    )
    .unwrap();
    // Without the last row, the channels have means 2 and 2, and standard deviations 1 and √3.
    let z = x.map(|[a, b]| [a - 2.0, (b - 2.0) / 3f64.sqrt()]);
    let weight = [0, 1].map(|j| (0..3).map(|i| z[i][j] * y[i]).sum::<f64>());
    let t = z.map(|z| z[0] * weight[0] + z[1] * weight[1]);
    let slope = (0..3).map(|i| t[i] * y[i]).sum::<f64>() / (0..3).map(|i| t[i] * t[i]).sum::<f64>();
    assert_close(
        &[calibration.rows[3].held_out.unwrap()],
        &[7.0 / 3.0 + slope * t[3]],
        1e-12,
    );
}

#[test]
fn six_samples_make_six_folds() {
    let calibration =
        calibrate(&dataset(&noise(6, 9, 1), &noise(6, 1, 2).concat()), "y", "").unwrap();
    assert_eq!(
        calibration
            .figures
            .iter()
            .find(|figures| figures.evidence == Evidence::CrossValidated)
            .unwrap()
            .folds,
        Some(6)
    );
    assert!(calibration.notes[0].contains("6 folds"));
}

#[test]
fn a_derivative_has_the_same_sign_however_the_axis_was_stored() {
    let (mut axis, mut values) = (
        vec![4000., 4002., 4004., 4006., 4008.],
        vec![0., 1., 2., 3., 4.],
    );
    for _ in 0..2 {
        for step in DERIVATIVES {
            let spectra = Spectra::unsorted(&axis, Unit::Wavenumber, values.clone()).unwrap();
            assert_close(after(step, spectra).unwrap().row(0), &[0.5; 5], 1e-12);
        }
        axis.reverse();
        values.reverse();
    }
}

#[test]
fn a_derivative_is_right_on_an_uneven_axis() {
    for step in DERIVATIVES {
        let line = spectra(
            &[1000., 1002., 1004., 1010., 1020.],
            &[[0., 0.02, 0.04, 0.10, 0.20]],
        );
        assert_close(after(step, line).unwrap().row(0), &[0.01; 5], 1e-12);
    }
}

#[test]
fn even_wavenumbers_are_uneven_wavelengths() {
    let wavenumbers = [10000., 8000., 6000., 4000.];
    let line_in_nm = Spectra::unsorted(
        &wavenumbers,
        Unit::Wavenumber,
        wavenumbers.map(|at| 1e7 / at).into(),
    )
    .unwrap();
    let converted = line_in_nm.in_unit(Unit::Nanometre).unwrap();
    assert_close(
        converted.axis().positions(),
        &[1000., 1250., 1666.67, 2500.],
        2e-6,
    );
    assert_close(
        after(DERIVATIVES[1], converted).unwrap().row(0),
        &[1.0; 4],
        1e-12,
    );
}

#[test]
fn no_window_crosses_a_range_that_was_cut() {
    let axis = wavelengths(40);
    let stairs: Vec<f64> = axis
        .iter()
        .map(|&at| at + if at > 1040.0 { 500.0 } else { 0.0 })
        .collect();
    for step in [
        "--step savgol:deriv=1",
        "--step gap",
        "--step resample:step=1 --step savgol:deriv=1",
    ] {
        let derivative = after(
            &format!("--step range:from=1040,to=1040,mode=cut {step}"),
            spectra(&axis, &[&stairs]),
        )
        .unwrap();
        assert_close(derivative.row(0), &vec![1.0; derivative.channels()], 1e-10);
    }
}

#[test]
fn msc_learns_after_the_earlier_steps() {
    let twins = spectra(&wavelengths(6), &[[1., 4., 9., 7., 3., 2.]; 2]);
    let derivative = after(DERIVATIVES[1], twins.clone()).unwrap();
    assert_close(
        after(&format!("{} --step msc", DERIVATIVES[1]), twins)
            .unwrap()
            .row(0),
        derivative.row(0),
        1e-12,
    );
}

#[test]
fn msc_undoes_gain_and_offset() {
    let around_the_reference = spectra(
        &wavelengths(3),
        &[[3., 5., 7.], [0., 0.5, 1.], [0., 0.5, 1.]],
    );
    assert_close(
        after("--step msc", around_the_reference).unwrap().row(0),
        &[1., 2., 3.],
        1e-12,
    );
}

#[test]
fn dark_channels_are_named() {
    let dark = spectra(
        &wavelengths(4),
        &[[0.5, 0.5, 0.5, 0.5], [0.5, -0.01, 0.0, 0.4]],
    );
    assert_says(
        after("--step absorbance", dark),
        &["“s1”", "1002 nm", "1004 nm"],
    );
}

#[test]
fn the_hotelling_limit_has_the_right_degrees_of_freedom() {
    assert_figure(hotelling_limit(10, 2, 0.95).unwrap(), "10.03");
}

#[test]
fn one_ellipse_comes_from_all_the_scores() {
    let pca = explore::pca(&dataset(&noise(10, 6, 1), &[0.0; 10]), &recipe("y", ""))
        .unwrap()
        .components;
    for (half_axis, scores) in pca.ellipse.iter().zip(&pca.scores) {
        assert_figure((half_axis / sd(scores)).powi(2), "10.03");
    }
}

#[test]
fn a_thinned_chart_keeps_the_odd_spectrum() {
    let mut x = noise(5000, 8, 1);
    x[1234][3] = 40.0;
    let shown = explore::thinned(&dataset(&x, &[0.0; 5000]));
    assert_eq!(shown.rows(), 300);
    assert!(shown.ids().contains(&"s1234".to_string()));
}

#[test]
fn leave_one_out_beside_a_huge_validation_set_is_refused() {
    let data = dataset(&noise(12_000, 2, 1), &noise(12_000, 1, 2).concat());
    let refusal = calibrate(&data, "y", "--cv loo --split first:cal=0.5,val=0.4").unwrap_err();
    assert!(
        refusal
            .to_string()
            .contains("folds beside a validation set"),
        "{refusal}"
    );
}
