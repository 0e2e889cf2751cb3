//! No method sees a test row, and its figures, limits and refusals can be believed.

use crate::*;

#[test]
fn test_rows_change_nothing_but_the_headline() {
    let [primary, secondary] = corn(50, 10);
    let scrambled = |data: &Dataset| {
        let other = data.select(&Vec::from_iter((0..40).chain([0; 10])));
        let values = other
            .spectra()
            .iter()
            .enumerate()
            .flat_map(|(row, spectrum)| {
                spectrum
                    .iter()
                    .map(move |value| value * (1.0 + row.saturating_sub(39) as f64))
            });
        let spectra = Spectra::new(data.spectra().axis().clone(), values.collect()).unwrap();
        revalued(&with_spectra(data, spectra), |values| {
            values[40..].fill(Some(data.spectra().row(0)[0]))
        })
    };
    let run = |primary, secondary| {
        compare(
            primary,
            secondary,
            "oil",
            "--split first:rows=40 --step msc --model pls:max=8",
            &every_method(),
        )
        .unwrap()
    };
    let (other_primary, other_secondary) = (scrambled(&primary), scrambled(&secondary));
    let (clean, changed) = (
        run(&primary, &secondary),
        run(&other_primary, &other_secondary),
    );
    for (clean, changed) in all_ran(&clean).zip(all_ran(&changed)) {
        assert_ne!(clean.model.headline, changed.model.headline);
        assert_eq!(
            *clean.model,
            Model {
                headline: clean.model.headline.clone(),
                ..Model::clone(&changed.model)
            }
        );
    }
}

#[test]
fn auto_uses_only_the_standards_that_it_is_allowed() {
    let [primary, secondary] = corn(50, 10);
    let pipeline = |secondary: &Dataset, method| {
        first(compare(
            &primary,
            secondary,
            "oil",
            "--model pls:max=8",
            method,
        ))
        .unwrap()
        .model
        .pipeline
        .clone()
    };
    let values = |secondary: &Dataset, method| {
        pipeline(secondary, method)
            .predict(secondary.spectra())
            .unwrap()
    };
    assert_close(
        &values(&secondary, "auto:standards=0"),
        &values(&renamed(&unlabelled(&secondary)), "auto"),
        1e-9,
    );
    assert_ne!(
        values(&secondary, "auto:standards=0"),
        values(&secondary, "auto:standards=10")
    );
}

#[test]
fn limits_and_intervals_hold_for_new_samples_on_the_secondary() {
    let [primary, secondary] = grain(500);
    let (primary, new) = (rows(&primary, 0..80), rows(&secondary, 200..500));
    let spike = |spectrum: &[f64]| {
        Vec::from_iter(
            spectrum
                .iter()
                .zip(0..)
                .map(|(value, i)| value + if i == 60 { 0.3 } else { 0.0 }),
        )
    };
    let spiked = with_spectra(
        &rows(&new, 0..1),
        spectra(
            new.spectra().axis().positions(),
            &[spike(new.spectra().row(0))],
        ),
    );
    let situations = [
        (
            rows(&secondary, 0..30),
            every_method(),
            Evidence::CrossValidated,
        ),
        (
            unlabelled(&rows(&secondary, 80..120)),
            "auto none ctai project".into(),
            Evidence::Unchecked,
        ),
    ];
    for (secondary, methods, evidence) in situations {
        for Outcome { model, chosen, .. } in
            all_ran(&compare(&primary, &secondary, "protein", "", &methods).unwrap())
        {
            let predictions = model.predict(&new).unwrap();
            let flagged = predictions
                .rows
                .iter()
                .filter(|row| row.verdict == Verdict::Outlier)
                .count();
            let covers = |row: &&overtone_core::Prediction| {
                row.estimate
                    .is_some_and(|e| (e.low..=e.high).contains(&row.reference.unwrap()))
            };
            let (covered, ratio) = (
                predictions.rows.iter().filter(covers).count(),
                model.headline.merit.rmse / predictions.score.unwrap().rmse,
            );
            assert!(
                flagged <= 15 && covered >= 264 && (0.6..2.0).contains(&ratio),
                "{chosen}: {flagged} flagged, {covered} covered, {ratio}"
            );
            assert_eq!(model.headline.evidence, evidence);
            assert_eq!(
                predictions
                    .notes
                    .iter()
                    .any(|note| note.contains("unchecked")),
                evidence == Evidence::Unchecked
            );
            assert_eq!(
                model.predict(&spiked).unwrap().rows[0].verdict,
                Verdict::Outlier,
                "{chosen}"
            );
        }
    }
}

#[test]
fn unlabelled_methods_refuse_few_narrow_or_unconfirmed_samples() {
    let [primary, secondary] = grain(80);
    let protein = secondary.samples().property("protein").unwrap();
    let mut order = Vec::from_iter(0..80);
    order.sort_by(|&a, &b| protein[a].partial_cmp(&protein[b]).unwrap());
    let anonymous = |rows: &[usize]| renamed(&unlabelled(&secondary.select(rows)));
    for method in ["auto", "ctai", "recentre", "project", "di-pls"] {
        let run = |secondary: Dataset, options| {
            first(compare_with(
                &primary,
                &secondary,
                &recipe("protein", ""),
                &options,
                method,
            ))
        };
        assert_says(
            run(anonymous(&order[..9]), typical()),
            &["at least 10", "has 9", "Measure"],
        );
        assert_says(
            run(anonymous(&order[34..46]), typical()),
            &["don't look typical", "reference values"],
        );
        assert_says(run(anonymous(&order), Options::default()), &["your word"]);
    }
}
