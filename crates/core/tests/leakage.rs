//! No sample helps to predict itself.

mod support;

use std::collections::{HashMap, HashSet};

use overtone_core::calibrate::{Role, Sets};
use overtone_core::{Calibrate, Column, Dataset, Values, Work, explore};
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
    let test = edited(&corn.select(&Vec::from_iter(60..80)), |samples| {
        samples.ids = corn.ids()[..20].to_vec()
    });
    let by_file = with_test_file(&corn.select(&Vec::from_iter(0..60)), &test).unwrap();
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
