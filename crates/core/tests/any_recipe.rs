//! Random recipes on awkward data, drawn from the registries so that every method takes part.

mod support;

use overtone_core::method::{Family, Kind, Method};
use overtone_core::{
    Calibrate, Dataset, Model, Recipe, Spec, Values, Work, explore, folds, models, selectors,
    splits, steps,
};
use proptest::prelude::*;
use proptest::sample::select;
use support::*;

/// Small values of a parameter, its least among them.
fn values_of(kind: Kind) -> Vec<String> {
    let texts = |texts: &[&str]| texts.iter().map(|text| text.to_string()).collect();
    match kind {
        Kind::Count { min, max } => [min, max.min(min + 1), max.min(min + 4)]
            .map(|n| n.to_string())
            .into(),
        Kind::Odd { min, max } => [min, max.min(min + 4)].map(|n| n.to_string()).into(),
        Kind::Number { min, max } | Kind::Magnitude { min, max } => {
            [min, min.midpoint(max), max].map(|x| x.to_string()).into()
        }
        Kind::Choice(choices) => texts(choices),
        Kind::Seed => texts(&["0", "7"]),
        Kind::Wavelength => texts(&["1000", "1007", "1030"]),
        Kind::Wavelengths => texts(&["1000", "1002/1006-1020"]),
        Kind::Column | Kind::Text => texts(&["y"]),
    }
}

fn spec_of(method: &'static Method) -> impl Strategy<Value = Spec> {
    let setting = |param: &'static overtone_core::method::Param| {
        prop::option::weighted(
            0.3,
            select(values_of(param.kind)).prop_map(|value| (param.name, value)),
        )
    };
    let settings: Vec<_> = method.params.iter().map(setting).collect();
    settings.prop_map(|settings| {
        settings
            .into_iter()
            .flatten()
            .fold(Spec::named(method.name), |spec, (key, value)| {
                spec.with(key, value)
            })
    })
}

fn any_of(family: &'static Family) -> impl Strategy<Value = Spec> {
    select(family.methods).prop_flat_map(spec_of)
}

fn any_recipe() -> impl Strategy<Value = Recipe> {
    let steps = prop::collection::vec(any_of(&steps::FAMILY), 0..3);
    let selector = prop::option::weighted(0.25, any_of(&selectors::FAMILY));
    (
        steps,
        selector,
        any_of(&models::FAMILY),
        any_of(&splits::FAMILY),
        any_of(&folds::FAMILY),
    )
        .prop_map(|(steps, selector, model, split, cv)| Recipe {
            steps,
            selectors: Vec::from_iter(selector),
            model,
            split,
            cv,
            ..Recipe::of("y")
        })
}

/// Few rows or channels, duplicates, constants, missing values, and huge and tiny scales.
fn any_data() -> impl Strategy<Value = Dataset> {
    let scale = || select(vec![1.0, 1.0, 1e-9, 1e9, 1e-40, 1e40]);
    let shape = (
        select(vec![1, 3, 4, 5, 9, 14, 24]),
        select(vec![1, 2, 3, 8, 20, 33]),
    );
    (shape, scale(), scale(), any::<[bool; 5]>(), any::<u64>()).prop_map(
        |((rows, channels), x_scale, y_scale, quirks, seed)| {
            let [duplicate, constant, coarse, missing, positive] = quirks;
            let shape = |value: f64| if coarse { value.round() } else { value };
            let mut x = noise(rows, channels, seed);
            for row in &mut x {
                row.iter_mut().for_each(|value| {
                    *value = x_scale * (shape(*value) + if positive { 10.0 } else { 0.0 })
                });
                if constant {
                    row[channels / 2] = x_scale;
                }
            }
            if duplicate {
                x[0] = x[rows - 1].clone();
            }
            let y: Vec<f64> = noise(rows, 1, !seed)
                .iter()
                .map(|y| y_scale * shape(y[0]))
                .collect();
            edited(&dataset(&x, &y), |samples| {
                match &mut samples.columns[0].values {
                    Values::Numbers(values) if missing => values[rows / 2] = None,
                    _ => (),
                }
            })
        },
    )
}

fn is_finite(result: &impl std::fmt::Debug) -> bool {
    let text = format!("{result:?}");
    !text
        .split(|c: char| !c.is_alphanumeric())
        .any(|word| word == "NaN" || word == "inf")
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn a_transfer_is_finite_or_refused(
        data in any_data(),
        recipe in any_recipe(),
        methods in prop::collection::vec(any_of(&overtone_core::transfer::FAMILY), 3),
        (kept, gain, unpaired, labelled) in (1..30usize, select(vec![1.0, 1.1, 0.0]), any::<bool>(), any::<bool>()),
    ) {
        let (mut samples, spectra) = data.select(&Vec::from_iter(0..kept.min(data.rows()))).into_parts();
        samples.columns.retain(|_| labelled);
        let (axis, values) = spectra.into_parts();
        let spectra = overtone_core::Spectra::new(axis, values.iter().map(|value| gain * value).collect()).unwrap();
        let secondary = Dataset::new(samples, spectra).unwrap();
        let options = overtone_core::transfer::Options { unpaired, ..transfer::typical() };
        let methods = Vec::from_iter(methods.iter().map(Spec::to_string)).join(" ") + " auto";
        let result = transfer::compare_with(&data, &secondary, &recipe, &options, &methods);
        for (name, outcome) in result.iter().flat_map(|comparison| comparison.outcomes()) {
            prop_assert!(is_finite(&(&outcome.model, &outcome.judged)), "{name}: {:?}", outcome.model);
            let saved: Model = serde_json::from_str(&serde_json::to_string(&outcome.model).unwrap()).unwrap();
            prop_assert_eq!(saved.predict(&secondary), outcome.model.predict(&secondary));
        }
    }
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn figures_are_finite_or_refused_and_a_saved_model_predicts_the_same(data in any_data(), recipe in any_recipe()) {
        prop_assert!(is_finite(&(explore::preview(&data, &recipe), explore::pca(&data, &recipe), explore::suggest(&data, &recipe, 3))));
        let result = Calibrate::new(&data, None, &recipe).and_then(|job| job.complete());
        prop_assert!(is_finite(&result), "{result:?}");
        if let Ok(calibration) = result {
            let saved: Model = serde_json::from_str(&serde_json::to_string(&calibration.model).unwrap()).unwrap();
            let predictions = calibration.model.predict(&data).unwrap();
            prop_assert!(is_finite(&predictions), "{predictions:?}");
            prop_assert_eq!(saved.predict(&data).unwrap(), predictions);
        }
    }

    #[test]
    fn a_spec_reads_back_from_its_text(spec in any_of(&steps::FAMILY), column in "[a-z][a-z,=: ]{0,8}[a-z]") {
        let spec = spec.with("column", column);
        prop_assert_eq!(spec.to_string().parse::<Spec>().unwrap(), spec);
    }
}

#[test]
fn a_model_of_scaled_data_is_the_model_scaled() {
    let tecator = example("tecator.csv").select(&Vec::from_iter(0..60));
    let scaled = |x_scale: f64, y_scale: f64| {
        let x = Vec::from_iter(
            tecator
                .spectra()
                .iter()
                .map(|x| Vec::from_iter(x.iter().map(|value| value * x_scale))),
        );
        dataset(
            &x,
            &Vec::from_iter(
                tecator
                    .samples()
                    .property("fat")
                    .unwrap()
                    .iter()
                    .map(|y| y.unwrap() * y_scale),
            ),
        )
    };
    for flags in [
        "",
        "--model pcr:max=8 --step msc",
        "--model mlr --split spxy",
        "--step osc --step autoscale --model pls:pick=fewest",
    ] {
        let summary = |x_scale: f64, y_scale: f64| {
            let data = scaled(x_scale, y_scale);
            let model = calibrate(&data, "y", flags).unwrap().model;
            let rows = model.predict(&data).unwrap().rows;
            let ends = rows
                .iter()
                .map(|row| row.estimate.unwrap().high)
                .chain([model.headline.merit.rmse]);
            (
                Vec::from_iter(ends.map(|value| value / y_scale)),
                Vec::from_iter(rows.iter().map(|row| row.verdict)),
            )
        };
        let expected = summary(1.0, 1.0);
        for (x_scale, y_scale) in [(1.0, 1e-9), (1e-9, 1e9), (1e12, 1.0)] {
            let actual = summary(x_scale, y_scale);
            assert_close(&actual.0, &expected.0, 1e-6);
            assert_eq!(actual.1, expected.1);
        }
    }
}

#[test]
fn every_table_accepts_its_own_defaults() {
    for family in [
        &steps::FAMILY,
        &selectors::FAMILY,
        &models::FAMILY,
        &splits::FAMILY,
        &folds::FAMILY,
    ] {
        for (method, param) in family
            .methods
            .iter()
            .flat_map(|method| method.params.iter().map(move |param| (method, param)))
        {
            assert!(
                param
                    .default
                    .is_none_or(|default| param.kind.accepts(default)),
                "{}:{}",
                method.name,
                param.name
            );
        }
    }
}

#[test]
fn a_bad_setting_is_refused_with_its_bound() {
    let corn = example("corn-m5.csv");
    assert_says(
        calibrate(&corn, "oil", "--step savgol:window=10"),
        &["savgol", "odd number from 3 to 201", "“10”"],
    );
    assert_says(
        calibrate(&corn, "oil", "--step savgol:widow=9"),
        &["“widow”", "window, order, deriv"],
    );
    assert_says(
        calibrate(&corn, "oil", "--model plsr"),
        &["no such model", "pls, pcr"],
    );
    assert_says(
        calibrate(&corn, "oil", "--split ks:val=0.4"),
        &["more than 1"],
    );
    assert_says(calibrate(&corn, "fat", ""), &["no column “fat”", "“oil”"]);
    assert_says(
        calibrate(&corn.select(&[0, 1, 1]), "oil", ""),
        &["at least 3", "there are 2"],
    );
}
