//! No sample helps to predict itself.

mod support;

use std::collections::{HashMap, HashSet};

use overtone_core::calibrate::{Evidence, Role, Sets, extend};
use overtone_core::transfer::{Compare, Study};
use overtone_core::{Calibrate, Column, Dataset, Values, Work, explore, stats};
use proptest::prelude::*;
use support::*;

/// Rows of the given samples. Even samples show it by their id, and odd ones by their spectrum.
fn replicated(sample_of: &[usize]) -> Dataset {
    let (own, shared) = (noise(sample_of.len(), 5, 1), noise(100, 6, 2));
    let spectrum = |(row, &sample): (usize, &usize)| {
        if sample % 2 == 0 {
            &own[row][..]
        } else {
            &shared[sample][..5]
        }
    };
    let y: Vec<f64> = sample_of.iter().map(|&sample| shared[sample][5]).collect();
    edited(
        &dataset(
            &Vec::from_iter(sample_of.iter().enumerate().map(spectrum)),
            &y,
        ),
        |samples| {
            for (row, sample) in sample_of
                .iter()
                .enumerate()
                .filter(|(_, sample)| *sample % 2 == 0)
            {
                samples.ids[row] = format!("sample {sample}");
            }
            let labels = |name: &str, label: &dyn Fn(usize) -> String| Column {
                name: name.into(),
                values: Values::Labels((0..y.len()).map(label).collect()),
            };
            samples.columns.push(labels("set", &|row| {
                (if row % 9 == 0 { "Test" } else { "cal" }).into()
            }));
            samples.columns.push(labels("farm", &|row| {
                format!("farm {}", if row == 1 { 0 } else { sample_of[row] % 5 })
            }));
        },
    )
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn replicates_never_straddle_a_split_or_a_fold(
        sample_of in prop::collection::vec(0..30usize, 50..90),
        split in prop::sample::select(vec!["none", "ks:cal=0.6,val=0.2", "spxy", "random:cal=0.5,val=0.3", "first", "column:column=set"]),
        cv in prop::sample::select(vec!["random", "blocks:folds=4", "venetian:folds=3", "loo", "group:column=farm"]),
    ) {
        let sets = Sets::new(&replicated(&sample_of), None, &recipe("y", &format!("--split {split} --cv {cv}"))).unwrap();
        let folds = sets.folds.parts().iter().map(|part| sets.calibration.select(part).rows);
        let places: Vec<Vec<usize>> = folds.chain([sets.validation.rows, sets.test.rows]).collect();
        let mut rows = places.concat();
        rows.sort_unstable();
        prop_assert_eq!(rows, Vec::from_iter(0..sample_of.len()));
        let mut place_of = HashMap::new();
        for (place, rows) in places.iter().enumerate() {
            for &row in rows {
                prop_assert_eq!(*place_of.entry(sample_of[row]).or_insert(place), place);
            }
        }
    }
}

#[test]
fn noise_shows_no_skill() {
    // Left outside the folds, `osc` or split replicates would each give an R² near 1 here.
    for flags in [
        "",
        "--step osc:components=5",
        "--step autoscale --cv loo",
        "--split random --step osc",
    ] {
        let r2 = |seed: u64| {
            let twice: Vec<usize> = (0..80).map(|row| row % 40).collect();
            let data = dataset(&noise(40, 200, seed), &noise(40, 1, !seed).concat()).select(&twice);
            calibrate(&data, "y", flags)
                .unwrap()
                .model
                .headline
                .merit
                .r2
                .unwrap()
        };
        assert!((0..6).map(r2).sum::<f64>() < 0.0, "{flags}");
    }
}

#[test]
fn a_held_out_prediction_ignores_its_own_reference_value() {
    let corn = example("corn-m5.csv");
    let changed = edited(&corn, |samples| {
        let Values::Numbers(oil) = &mut samples.columns[0].values else {
            unreachable!()
        };
        oil[7] = Some(9.0);
    });
    let [before, after] = [corn, changed].map(|data| {
        calibrate(&data, "oil", "--step msc --step osc")
            .unwrap()
            .rows
    });
    assert_close(
        &[after[7].held_out.unwrap()],
        &[before[7].held_out.unwrap()],
        1e-9,
    );
    assert!((after[7].predicted - before[7].predicted).abs() > 0.01);
}

fn with_test_file(
    data: &Dataset,
    test: &Dataset,
) -> overtone_core::Result<overtone_core::Calibration> {
    Calibrate::new(data, Some(test), &recipe("oil", "--step msc"))?.complete()
}

#[test]
fn a_test_file_gives_what_the_same_split_does_even_if_both_count_from_one() {
    let corn = example("corn-m5.csv");
    let [data, test] = corn_in_two_files("corn-m5.csv");
    let by_file = with_test_file(&data, &test).unwrap();
    assert_eq!(
        by_file.figures,
        calibrate(&corn, "oil", "--step msc --split first:rows=60")
            .unwrap()
            .figures
    );
}

#[test]
fn samples_in_the_test_file_leave_the_calibration() {
    let (corn, rescanned) = (example("corn-m5.csv"), example("corn-mp6.csv"));
    let renamed = edited(&corn, |samples| {
        samples.ids.iter_mut().for_each(|id| id.push('b'))
    });
    for copy in [&rescanned, &renamed] {
        let calibration = with_test_file(&corn, &copy.select(&Vec::from_iter(0..20))).unwrap();
        assert_eq!(calibration.sets[0].1.count, 60);
        assert!(
            calibration
                .rows
                .iter()
                .all(|row| row.role == Role::Test || row.id.parse::<usize>().unwrap() > 20)
        );
        assert_says(with_test_file(&corn, copy), &["same samples"]);
    }
}

#[test]
fn suggestions_are_new_samples_far_from_the_measured_ones() {
    let line: Vec<[f64; 1]> = [5., 0., 9., 10., 4., 10.].map(|x| [x]).into();
    let unmeasured = edited(&dataset(&line, &[0.0; 6]), |samples| {
        samples.columns.clear()
    });
    assert_eq!(
        explore::suggest(&unmeasured, &recipe("y", ""), 3).unwrap(),
        ["s1", "s3", "s0"]
    );

    let partly = edited(&unmeasured, |samples| {
        let values = Values::Numbers(vec![None, None, None, None, None, Some(1.0)]);
        samples.columns.push(Column {
            name: "y".into(),
            values,
        });
    });
    let suggested = explore::suggest(&partly, &recipe("y", "--exclude s1"), 9).unwrap();
    assert_eq!(suggested[0], "s4");
    assert_eq!(
        HashSet::<&str>::from_iter(suggested.iter().map(String::as_str)),
        HashSet::from(["s0", "s2", "s4"])
    );
}

/// Three scans each of forty samples, whose spectra say nothing of their values.
fn scanned_thrice(order: &[usize], id: impl Fn(usize, usize) -> String) -> Dataset {
    let (samples, y, jitter) = (noise(40, 60, 1), noise(40, 1, 2), noise(120, 60, 3));
    let scan = |&row: &usize| {
        let values = samples[row / 3].iter().zip(&jitter[row]);
        Vec::from_iter(values.map(|(value, jitter)| value + 0.05 * jitter))
    };
    let y = Vec::from_iter(order.iter().map(|row| y[row / 3][0]));
    edited(
        &dataset(&Vec::from_iter(order.iter().map(scan)), &y),
        |samples| {
            samples.ids = order.iter().map(|row| id(row / 3, row % 3)).collect();
        },
    )
}

#[test]
fn repeated_scans_with_ids_of_their_own_stay_together() {
    let in_turn = Vec::from_iter((0..120).map(|i| i % 40 * 3 + i / 40));
    let in_runs = Vec::from_iter((0..120).filter(|row| row % 7 != 0));
    let numbered: fn(usize, usize) -> String = |sample, scan| format!("Lot {sample}_{scan}");
    for (order, id) in [
        (&in_turn, numbered),
        (&in_turn, |sample, scan| format!("w-{sample}-rep{scan}")),
        (&in_turn, |sample, scan| format!("{sample} ({scan})")),
        (&in_turn, |sample, scan| {
            format!("{sample}{}", ["a", "b", "C"][scan])
        }),
        (&in_runs, |sample, scan| {
            format!("scan-{}", 3 * sample + scan)
        }),
    ] {
        let [found, told] = [id, |sample, _| sample.to_string()]
            .map(|id| calibrate(&scanned_thrice(order, id), "y", "--split random").unwrap());
        assert_eq!(found.figures, told.figures, "{}", id(7, 1));
        assert!(found.notes[0].contains("taken for 40 samples") && told.notes.is_empty());
    }

    let [first, last] =
        [&in_turn[..80], &in_turn[110..]].map(|order| scanned_thrice(order, numbered));
    let sets = Sets::new(&first, Some(&last), &recipe("y", "")).unwrap();
    assert_eq!(sets.calibration.rows.len(), 60);
}

#[test]
fn a_shared_value_alone_makes_no_replicates() {
    let rounded = Vec::from_iter(noise(150, 1, 2).iter().map(|y| (10.0 * y[0]).round()));
    let classes = Vec::from_iter((0..150).map(|row| f64::from(row / 50)));
    for y in [rounded.clone(), stats::sorted(rounded), classes] {
        let data = edited(&dataset(&noise(150, 5, 1), &y), |samples| {
            samples.ids = (0..150)
                .map(|row| format!("farm{}_{row}", row / 50))
                .collect();
        });
        let sets = Sets::new(&data, None, &recipe("y", "--cv loo")).unwrap();
        assert_eq!(sets.folds.count(), 150);
    }
}

#[test]
fn rounded_values_hide_no_sample_that_is_in_the_test_file_too() {
    let rescanned = edited(
        &example("corn-mp6.csv").select(&Vec::from_iter(0..20)),
        |samples| {
            let oil = samples.property("oil").unwrap().iter();
            let rounded = oil.map(|oil| oil.map(|oil| (oil * 100.0).round() / 100.0));
            samples.columns[0].values = Values::Numbers(rounded.collect());
        },
    );
    let calibration = with_test_file(&example("corn-m5.csv"), &rescanned).unwrap();
    assert_eq!(calibration.sets[0].1.count, 60);
}

/// Sixty corn samples, and the other twenty, which count from 1 again.
fn corn_in_two_files(file: &str) -> [Dataset; 2] {
    let corn = example(file);
    let later = edited(&corn.select(&Vec::from_iter(60..80)), |samples| {
        samples.ids = corn.ids()[..20].to_vec()
    });
    [corn.select(&Vec::from_iter(0..60)), later]
}

#[test]
fn an_exclusion_spares_another_sample_of_that_id_in_the_test_file() {
    let [data, test] = corn_in_two_files("corn-m5.csv");
    let sets = Sets::new(&data, Some(&test), &recipe("oil", "--exclude 7")).unwrap();
    assert_eq!(
        [sets.calibration.rows.len(), sets.test.rows.len()],
        [59, 20]
    );
}

#[test]
fn a_standard_is_not_tested_for_having_the_id_of_a_test_sample() {
    let ([data, test], [standards, tested]) = (
        corn_in_two_files("corn-m5.csv"),
        corn_in_two_files("corn-mp6.csv"),
    );
    let counts = |secondary: &Dataset| {
        let study = Study::new(
            &data,
            Some(&test),
            secondary,
            &recipe("oil", ""),
            &transfer::typical(),
        );
        let survey = Compare::new(study.unwrap(), &[])
            .unwrap()
            .complete()
            .unwrap()
            .survey;
        [survey.standards, survey.tested]
    };
    assert_eq!(counts(&standards), [60, 0]);
    assert_eq!(
        counts(&edited(&standards, |samples| samples.columns.clear())),
        [60, 0]
    );
    assert_eq!(counts(&tested), [0, 20]);
}

#[test]
fn repeated_scans_on_the_secondary_are_one_sample() {
    let primary = dataset(&noise(30, 60, 4), &noise(30, 1, 5).concat());
    let secondary = scanned_thrice(&Vec::from_iter(0..120), |sample, scan| {
        format!("{sample}_{scan}")
    });
    let comparison = transfer::compare(&primary, &secondary, "y", "", "recalibrate").unwrap();
    let headline = &comparison.outcome("recalibrate").unwrap().model.headline;
    assert_eq!(comparison.survey.samples, 40);
    assert!(headline.merit.r2.unwrap() < 0.3);
}

#[test]
fn two_test_samples_are_too_few_for_a_transfers_headline() {
    let (primary, secondary) = (example("corn-m5.csv"), example("corn-mp6.csv"));
    let evidence = |rows: usize| {
        let secondary = secondary.select(&Vec::from_iter(50..rows));
        let comparison =
            transfer::compare(&primary, &secondary, "oil", "--split first:rows=70", "sbc");
        comparison
            .unwrap()
            .outcome("sbc")
            .unwrap()
            .model
            .headline
            .evidence
    };
    assert_eq!(
        [72, 73].map(evidence),
        [Evidence::CrossValidated, Evidence::Tested]
    );
}

#[test]
fn added_samples_calibrate_and_leave_the_test_set_as_it_was() {
    let [data, more] = corn_in_two_files("corn-m5.csv");
    let (extended, pinned) = extend(&data, &[&more], "oil").unwrap();
    assert_eq!((pinned.len(), &*extended.ids()[60]), (20, "1 (2)"));
    // Further scans of a sample keep its id, and so its place.
    let again = example("corn-mp6.csv").select(&[57, 58, 59]);
    let (twice, _) = extend(&extended, &[&again], "oil").unwrap();
    assert_eq!(twice.ids()[80..], *again.ids());
    for split in ["first", "first:rows=50", "ks", "random:val=0.1"] {
        let mut recipe = recipe("oil", &format!("--split {split}"));
        let before = Sets::new(&data, None, &recipe).unwrap();
        recipe.pinned = pinned.clone();
        let after = Sets::new(&extended, None, &recipe).unwrap();
        assert_eq!(after.test.ids, before.test.ids);
        assert_eq!(
            after.calibration.rows,
            [before.calibration.rows, (60..80).collect()].concat()
        );
    }
}

#[test]
fn a_sample_is_known_on_the_secondary_however_its_id_is_written() {
    let named = |file: &str, name: fn(usize) -> String| {
        edited(&example(file), |samples| {
            samples.ids = (1..=80).map(name).collect()
        })
    };
    let primary = named("corn-m5.csv", |number| format!("corn {number}"));
    let run = |secondary: &Dataset| {
        let mut recipe = recipe("oil", "--split first");
        recipe.excluded.insert("corn 7".into());
        let comparison =
            transfer::compare_with(&primary, secondary, &recipe, &transfer::typical(), "sbc")
                .unwrap();
        (
            comparison.survey.standards,
            comparison.outcome("sbc").unwrap().model.headline.clone(),
        )
    };
    let expected = run(&named("corn-mp6.csv", |number| format!("corn {number}")));
    assert_eq!(expected.0, 63);
    assert_eq!(
        run(&named("corn-mp6.csv", |number| format!("CORN_{number:03}"))),
        expected
    );
    assert_eq!(
        run(&named("corn-mp6.csv", |number| format!(
            "Corn{number}-rep1"
        ))),
        expected
    );
}
