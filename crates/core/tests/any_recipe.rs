//! Random recipes on awkward data, drawn from the registries so that every method takes part.
//! `PROPTEST_RNG_SEED` and `PROPTEST_CASES` draw other cases, and more.

mod support;

use std::cell::RefCell;
use std::collections::HashSet;

use overtone_core::method::{Family, Kind, Method};
use overtone_core::{
    Calibrate, Column, Dataset, Error, Model, Recipe, Spec, Values, Work, explore, folds, models,
    selectors, splits, steps,
};
use proptest::prelude::*;
use proptest::sample::select;
use support::*;

static FAMILIES: [&Family; 5] = [
    &steps::FAMILY,
    &selectors::FAMILY,
    &models::FAMILY,
    &splits::FAMILY,
    &folds::FAMILY,
];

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
        Kind::Column => texts(&["set", "set", "y"]),
        Kind::Text => texts(&["test"]),
    }
}

fn spec_of(method: &'static Method) -> impl Strategy<Value = Spec> {
    let setting = |param: &'static overtone_core::method::Param| {
        prop::option::weighted(
            if param.default.is_some() { 0.3 } else { 0.6 },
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
        [(); 2].map(|()| prop::collection::btree_set("s[0-9]", 0..2)),
    )
        .prop_map(
            |(steps, selector, model, split, cv, [excluded, pinned])| Recipe {
                steps,
                selectors: Vec::from_iter(selector),
                model,
                split,
                cv,
                excluded,
                pinned,
                property: "y".into(),
            },
        )
}

/// What may be odd about a dataset. Each is so in a quarter of them.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Quirk {
    Coarse,
    Positive,
    ConstantChannel,
    FlatSpectrum,
    OneValueApart,
    DuplicateSpectra,
    DuplicateChannels,
    SharedIds,
    MissingValues,
    GapInAxis,
}

/// Few rows or channels, duplicates, constants, gaps, and huge and tiny scales.
fn any_data() -> impl Strategy<Value = Dataset> {
    use Quirk::*;
    let scale = || select(vec![1.0, 1.0, 1e-9, 1e9, 1e-40, 1e40, 1e-200, 1e58]);
    let shape = (
        select(vec![1, 3, 4, 5, 9, 14, 24, 24]),
        select(vec![1, 2, 3, 8, 20, 33]),
    );
    let quirks = [
        Coarse,
        Positive,
        ConstantChannel,
        FlatSpectrum,
        OneValueApart,
        DuplicateSpectra,
        DuplicateChannels,
        SharedIds,
        MissingValues,
        GapInAxis,
    ];
    let quirks = quirks.map(|quirk| prop::option::weighted(0.25, Just(quirk)));
    (shape, scale(), scale(), quirks, any::<u64>()).prop_map(
        |((rows, channels), x_scale, y_scale, quirks, seed)| {
            let has = |quirk| quirks.contains(&Some(quirk));
            let shape = |value: f64| if has(Coarse) { value.round() } else { value };
            let level = if has(Positive) { 10.0 } else { 0.0 };
            let mut x = noise(rows, channels, seed);
            for row in &mut x {
                (row.iter_mut()).for_each(|value| *value = x_scale * (shape(*value) + level));
                if has(ConstantChannel) {
                    row[channels / 2] = x_scale;
                }
                if has(DuplicateChannels) {
                    row.copy_within(..channels / 2, channels.div_ceil(2));
                }
            }
            if has(FlatSpectrum) {
                x[rows / 3].fill(x_scale * level);
            }
            if has(DuplicateSpectra) {
                x[0] = x[rows - 1].clone();
            }
            let mut axis = wavelengths(channels);
            if has(GapInAxis) {
                (axis[channels * 2 / 3..].iter_mut()).for_each(|at| *at += 301.5);
            }
            let y = Vec::from_iter(noise(1, rows, !seed)[0].iter().map(|&y| y_scale * shape(y)));
            edited(&labelled(spectra(&axis, &x), &y), |samples| {
                let value = |row: usize| match row {
                    _ if has(MissingValues) && row % 3 == 1 => None,
                    1.. if has(OneValueApart) => Some(y_scale),
                    _ => Some(y[row]),
                };
                samples.columns[0].values = Values::Numbers((0..rows).map(value).collect());
                let sets = ["cal", "cal", "test", "train", "val"].into_iter().cycle();
                samples.columns.push(Column {
                    name: "set".into(),
                    values: Values::Labels(sets.take(rows).map(String::from).collect()),
                });
                if has(SharedIds) {
                    samples.ids = (0..rows).map(|row| format!("s{}", row / 2)).collect();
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
    #![proptest_config(cases(600))]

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
        let outcomes = match result {
            Ok(comparison) => Vec::from_iter(comparison.entries.into_iter().map(|entry| entry.outcome)),
            Err(error) => vec![Err(error)],
        };
        for outcome in outcomes {
            match outcome {
                Ok(outcome) => {
                    prop_assert!(is_finite(&outcome), "{outcome:?}");
                    check_saved(&outcome.model, &secondary)?;
                }
                Err(error) => prop_assert!(is_clear(&error), "{error}"),
            }
        }
    }
}

/// A sentence about the data or the settings, with nothing of the arithmetic in it.
fn is_clear(error: &Error) -> bool {
    let text = error.to_string();
    is_finite(&text) && text.contains(' ') && text.ends_with(['.', '…'])
}

fn check_saved(model: &Model, data: &Dataset) -> Result<(), TestCaseError> {
    let saved: Model = serde_json::from_str(&serde_json::to_string(model).unwrap()).unwrap();
    let uses = |model: &Model| {
        (
            model.predict(data),
            model.scan(data.spectra()),
            model.equation(),
        )
    };
    let before = uses(model);
    prop_assert!(before.0.is_ok() && is_finite(&before), "{before:?}");
    prop_assert_eq!(uses(&saved), before);
    Ok(())
}

#[test]
fn figures_are_finite_or_refused_and_a_saved_model_predicts_the_same() {
    let succeeded = RefCell::new(HashSet::new());
    let inputs = (
        any_data(),
        prop::option::weighted(0.1, any_data()),
        any_recipe(),
    );
    proptest!(cases(2000), |((data, test, recipe) in inputs)| {
        prop_assert!(is_finite(&(explore::preview(&data, &recipe), explore::pca(&data, &recipe), explore::suggest(&data, &recipe, 3))));
        match Calibrate::new(&data, test.as_ref(), &recipe).and_then(|job| job.complete()) {
            Ok(calibration) => {
                prop_assert!(is_finite(&calibration), "{calibration:?}");
                check_saved(&calibration.model, &data)?;
                let parts = [recipe.steps, recipe.selectors, vec![recipe.model], vec![recipe.split], vec![recipe.cv]];
                for (family, specs) in parts.iter().enumerate() {
                    succeeded.borrow_mut().extend(specs.iter().map(|spec| (family, spec.name().to_owned())));
                }
            }
            Err(error) => prop_assert!(is_clear(&error), "{error}"),
        }
    });
    // Refusing everything would pass the rest.
    for (place, family) in FAMILIES.into_iter().enumerate() {
        for method in family.methods {
            let key = (place, method.name.to_owned());
            assert!(
                succeeded.borrow().contains(&key),
                "{} never gave a model",
                method.name
            );
        }
    }
}

proptest! {
    #![proptest_config(cases(200))]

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
    for family in FAMILIES {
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

#[test]
fn a_constant_region_and_a_test_file_out_of_scale_overflow_nothing() {
    let y = noise(1, 12, 2).concat();
    let level = Vec::from_iter(noise(12, 1, 1).iter().map(|x| [x[0], 1.0, -x[0]]));
    let flags = "--model kernel-ridge:width=0.1,region=middle";
    assert!(is_finite(&calibrate(&dataset(&level, &y), "y", flags)));

    let scaled = |scale: f64| Vec::from_iter(noise(12, 1, 1).iter().map(|x| [scale * x[0]]));
    let large = Vec::from_iter(y.iter().map(|y| 1e58 * y));
    let (data, test) = (dataset(&scaled(1e-40), &large), dataset(&scaled(1e58), &y));
    let job = Calibrate::new(&data, Some(&test), &Recipe::of("y"));
    assert_says(
        job.and_then(|job| job.complete()),
        &["“s0”", "out of scale"],
    );
}
