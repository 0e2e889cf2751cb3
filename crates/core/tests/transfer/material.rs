//! What counts as a standard or a reference value, and on which wavelengths.

use crate::*;

#[test]
fn five_reference_values_expose_and_correct_a_shifted_set() {
    let [primary, secondary] = grain(80);
    let protein = secondary.samples().property("protein").unwrap();
    let median = stats::median(&Vec::from_iter(protein.iter().flatten().copied()));
    let high = secondary.select(&Vec::from_iter(
        (0..80).filter(|&row| protein[row] > Some(median)),
    ));
    let (labelled, high) = (renamed(&high), renamed(&unlabelled(&high)));
    let run = |options: &Options| {
        compare_with(
            &primary,
            &high,
            &recipe("protein", ""),
            options,
            "auto recentre",
        )
        .unwrap()
    };
    let error = |comparison: &Comparison| {
        comparison
            .outcome("auto")
            .unwrap()
            .model
            .predict(&secondary)
            .unwrap()
            .score
            .unwrap()
            .rmse
    };

    let before = run(&typical());
    let value = |id: &String| {
        labelled.samples().property("protein").unwrap()
            [labelled.ids().iter().position(|other| other == id).unwrap()]
        .unwrap()
    };
    let after = run(&Options {
        references: before
            .survey
            .wanted
            .iter()
            .map(|id| (id.clone(), value(id)))
            .collect(),
        ..typical()
    });
    assert_eq!(
        (after.survey.labelled, &after.survey.wanted),
        (5, &before.survey.wanted)
    );
    assert!(
        error(&after) < 0.6 * error(&before),
        "{} against {}",
        error(&after),
        error(&before)
    );
    let recentred = &after.outcome("recentre").unwrap().model;
    assert!(recentred.caution().is_none() && recentred.headline.merit.bias > 0.2);
}

#[test]
fn ids_make_standards_only_if_values_agree_and_predictions_correlate() {
    let [primary, secondary] = corn(40, 10);
    let survey = |secondary: &Dataset, unpaired| {
        let options = Options {
            unpaired,
            ..typical()
        };
        compare_with(&primary, secondary, &recipe("oil", ""), &options, "none")
            .unwrap()
            .survey
    };
    let unrelated = edited(&secondary, |samples| {
        samples.ids = overtone_core::random::shuffled(samples.ids.clone(), 3)
    });
    let mistyped = revalued(&secondary, |values| values[3] = Some(37.0));
    let cases = [
        (survey(&secondary, false), (40, 40), ""),
        (survey(&unlabelled(&secondary), false), (40, 40), ""),
        (survey(&secondary, true), (0, 40), ""),
        (survey(&unrelated, false), (0, 40), "conflict"),
        (
            survey(&unlabelled(&unrelated), false),
            (0, 0),
            "don't correlate",
        ),
        (survey(&mistyped, false), (39, 40), "1 of 40"),
    ];
    for (survey, counts, note) in cases {
        assert_eq!((survey.standards, survey.labelled), counts);
        assert!(survey.notes.concat().contains(note), "{:?}", survey.notes);
    }
}

#[test]
fn standards_without_reference_values_are_judged_against_the_primary() {
    let [primary, secondary] = corn(60, 10);
    let primary = revalued(&primary, |values| values[45..].fill(None));
    let outcome = first(compare(
        &primary,
        &unlabelled(&rows(&secondary, 45..60)),
        "oil",
        "",
        "sst",
    ))
    .unwrap();
    assert_eq!(outcome.held_out(Against::Primary).unwrap().count, 15);
    assert!(outcome.held_out(Against::Reference).is_none() && outcome.model.caution().is_some());
}

#[test]
fn another_axis_is_resampled_to_the_overlap() {
    let [primary, secondary] = corn(80, 2);
    let shorter = secondary
        .spectra()
        .select_channels(&Vec::from_iter(50..300))
        .unwrap();
    let grid = overtone_core::Axis::new(
        (0..800).map(|i| 4400.0 + 4.0 * f64::from(i)).collect(),
        Unit::Wavenumber,
    )
    .unwrap();
    let wavenumbers = with_spectra(&secondary, shorter.on(&grid).unwrap());
    let comparison = compare(
        &primary,
        &wavenumbers,
        "oil",
        "--split ks",
        "auto:standards=20",
    )
    .unwrap();
    let model = &comparison.outcome("auto").unwrap().model;
    assert_eq!(
        (model.axis().first(), model.axis().last()),
        (1320.0, 2272.0)
    );
    assert!(model.headline.merit.rmse < 0.1 && model.predict(&wavenumbers).is_ok());
    assert!(
        ["resampled", "refitted on 1320–2272 nm"]
            .iter()
            .all(|words| comparison.survey.notes.concat().contains(words))
    );
    assert_says(
        compare(&primary, &example("tecator.csv"), "oil", "", "none"),
        &["share no range"],
    );
}

#[test]
fn of_thousands_of_samples_the_standards_and_the_labelled_come_first() {
    let [primary, secondary] = grain(2300);
    let secondary = revalued(&secondary, |values| values[..2200].fill(None));
    let learned = |standards: usize, methods: &str| {
        let primary = rows(&primary, 0..standards);
        compare(&primary, &secondary, "protein", "", methods).unwrap()
    };
    let few = learned(50, "sbc").survey;
    assert_eq!((few.samples, few.standards, few.labelled), (2000, 50, 150));
    assert!((few.notes.iter()).any(|note| note.contains("2000 of the secondary's 2300")));
    let many = learned(2300, "sbc:standards=2200 tcr:standards=2200");
    assert_eq!((many.survey.standards, all_ran(&many).count()), (2000, 2));
}
