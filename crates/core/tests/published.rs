//! The calibration figures of Zhao et al. (2019), table 1, and others computed independently.

mod support;

use overtone_core::calibrate::{Evidence, Role};
use overtone_core::steps::Transform;
use overtone_core::{CrossValidate, Dataset, Work};
use support::*;

const PAPER: &str = "--split ks:cal=0.8 --cv blocks:folds=10 --model pls:max=15,pick=lowest";

fn check(
    data: &Dataset,
    property: &str,
    components: usize,
    [rmsec, rmsecv, rmsep, bias]: [&str; 4],
) {
    let calibration = calibrate(data, property, PAPER).unwrap();
    let merit = |evidence| calibration.merit(evidence).unwrap();
    assert_eq!(calibration.component_count(), Some(components));
    assert_figure(merit(Evidence::Fitted).rmse, rmsec);
    assert_figure(calibration.curve[components - 1].rmsec, rmsec);
    assert_figure(merit(Evidence::CrossValidated).rmse, rmsecv);
    assert_figure(merit(Evidence::Tested).rmse, rmsep);
    assert_figure(merit(Evidence::Tested).bias, bias);
    assert_eq!(calibration.model.headline.evidence, Evidence::Tested);
}

#[test]
fn corn_oil() {
    check(
        &example("corn-m5.csv"),
        "oil",
        15,
        ["0.02686", "0.05050", "0.05664", "-0.01327"],
    );
}

#[test]
fn corn_test_rows() {
    let calibration = calibrate(&example("corn-m5.csv"), "oil", PAPER).unwrap();
    let tested = calibration.rows.iter().filter(|row| row.role == Role::Test);
    let rows: Vec<usize> = tested
        .map(|row| row.id.parse::<usize>().unwrap() - 1)
        .collect();
    assert_eq!(
        rows,
        [0, 1, 2, 4, 13, 19, 22, 23, 25, 26, 28, 38, 44, 49, 57, 65]
    );
}

#[test]
fn corn_other_properties() {
    let Some(corn) = public("corn/m5.csv") else {
        return;
    };
    check(
        &corn,
        "moisture",
        14,
        ["0.00599", "0.01066", "0.00764", "0.00081"],
    );
    check(
        &corn,
        "protein",
        15,
        ["0.05071", "0.11013", "0.10067", "0.02814"],
    );
    check(
        &corn,
        "starch",
        15,
        ["0.09539", "0.19227", "0.18994", "0.01789"],
    );
}

#[test]
fn wheat() {
    let (Some(b1), Some(b3)) = (
        public("wheat-idrc2016/B1.csv"),
        public("wheat-idrc2016/B3.csv"),
    ) else {
        return;
    };
    check(
        &b1,
        "protein",
        15,
        ["0.32880", "0.50337", "0.33254", "0.00906"],
    );
    check(
        &b3,
        "protein",
        15,
        ["0.30288", "0.43897", "0.51567", "-0.03401"],
    );
}

#[test]
fn tecator() {
    for (step, rmsep) in [
        ("snv", "1.9898"),
        ("savgol:window=11,order=2,deriv=2", "1.9123"),
    ] {
        let flags = format!("--split first:rows=158 --cv loo --step {step}");
        assert_figure(
            calibrate(&example("tecator.csv"), "fat", &flags)
                .unwrap()
                .model
                .headline
                .merit
                .rmse,
            rmsep,
        );
    }
}

#[test]
fn diesel_derivative() {
    let (Some(raw), Some(derivative)) = (public("diesel/bp50-raw.csv"), public("diesel/bp50.csv"))
    else {
        return;
    };
    let savgol = Transform::Fixed("savgol:window=11,order=2,deriv=1".parse().unwrap());
    let per_step: Vec<f64> = savgol
        .apply(raw.spectra())
        .unwrap()
        .into_parts()
        .1
        .iter()
        .map(|per_nm| 2.0 * per_nm)
        .collect();
    assert_close(
        &per_step,
        &derivative.spectra().clone().into_parts().1,
        1e-12,
    );
}

#[test]
fn diesel_with_a_validation_set() {
    let Some(diesel) = public("diesel/bp50.csv") else {
        return;
    };
    let channels = "1272/1264/1266/1232/1288/1294/1078/1040/1274/1196/1076/1230/1234/1330/1316/1036/1286/1338/1262/1080";
    let cases = [
        (
            "--model pls:max=30,pick=validation".to_string(),
            Some(26),
            "2.3843",
            "2.5991",
        ),
        (
            format!("--model mlr --select list:at={channels}"),
            None,
            "2.7601",
            "2.7793",
        ),
    ];
    for (model, components, rmsev, rmsep) in cases {
        let flags =
            format!("--split spxy:cal=0.6,val=0.2 --step savgol:window=11,order=2,deriv=1 {model}");
        let calibration = calibrate(&diesel, "bp50", &flags).unwrap();
        for ((_, set), (count, mean)) in
            calibration
                .sets
                .iter()
                .zip([(148, "256.32"), (49, "260.86"), (49, "262.12")])
        {
            assert_eq!(set.count, count);
            assert_figure(set.mean, mean);
        }
        assert_eq!(calibration.component_count(), components);
        assert_figure(calibration.merit(Evidence::Validation).unwrap().rmse, rmsev);
        assert_figure(calibration.merit(Evidence::Tested).unwrap().rmse, rmsep);
    }
}

#[test]
fn lowest_errors_equal_those_of_ikpls() {
    for (file, property, flags, rmsecv) in [
        (
            "corn/m5.csv",
            "oil",
            "--cv loo --model pls:max=15",
            "0.049396",
        ),
        (
            "wheat-idrc2016/B1.csv",
            "protein",
            "--cv blocks",
            "0.480031",
        ),
        ("wheat-idrc2016/B1.csv", "protein", "--cv loo", "0.460020"),
        (
            "soil-chimiometrie2006.csv",
            "Ciso",
            "--cv blocks",
            "0.931645",
        ),
    ] {
        let Some(data) = public(file) else { return };
        let curve = CrossValidate::new(&data, &recipe(property, flags))
            .unwrap()
            .complete()
            .unwrap();
        assert_figure(curve.into_iter().fold(f64::INFINITY, f64::min), rmsecv);
    }
}
