//! Files through a checker, its log, and project files.

use overtone_core::field::Action;
use overtone_core::{Calibrate, Recipe, Work};
use overtone_formats::field::{Entry, Gauge, Kit, Order, Sample, check, comparisons};
use overtone_formats::project::{self, Attachment};
use overtone_formats::stored::{MODEL, PROJECT};
use overtone_formats::{Request, Source, read};

const MEAT: &str = include_str!("../../../examples/tecator.csv");

/// Some of the samples, under other ids.
fn table(name: &str, ids: &[&str], rows: &[usize]) -> Source {
    let lines = Vec::from_iter(MEAT.lines());
    let row = |(id, &row): (&&str, &usize)| {
        format!("\n{id},{}", lines[row + 1].split_once(',').unwrap().1)
    };
    Source::new(
        name,
        lines[0].to_string() + &String::from_iter(ids.iter().zip(rows).map(row)),
    )
}

fn checked(files: impl IntoIterator<Item = Source>, numbered_repeats: bool) -> Vec<Sample> {
    let data = read(&Request::of([Source::new("meat.csv", MEAT)]), &mut |_| {})
        .dataset
        .unwrap();
    let model = Calibrate::new(&data, None, &Recipe::of("fat"))
        .unwrap()
        .complete()
        .unwrap()
        .model;
    let gauges = vec![Gauge::open(MODEL.write(&model).as_bytes()).unwrap()];
    let kit = Kit {
        gauges,
        numbered_repeats,
        ..Kit::default()
    };
    check(&Order {
        kit,
        request: Request::of(files),
        ..Order::default()
    })
    .unwrap()
    .samples
}

fn scans(samples: &[Sample]) -> Vec<(&str, usize)> {
    samples
        .iter()
        .map(Sample::gravest)
        .map(|entry| (&*entry.sample, entry.scans))
        .collect()
}

#[test]
fn numbered_ids_are_one_sample_only_on_request() {
    let file = || {
        [table(
            "today.csv",
            &["lot7_1", "lot7_2", "lot8"],
            &[0, 0, 1],
        )]
    };
    assert_eq!(
        scans(&checked(file(), false)),
        [("lot7_1", 1), ("lot7_2", 1), ("lot8", 1)]
    );
    assert_eq!(scans(&checked(file(), true)), [("lot7", 2), ("lot8", 1)]);
}

#[test]
fn tables_that_only_count_their_rows_are_not_replicates() {
    let samples = checked(
        [
            table("a.csv", &["1", "2"], &[0, 1]),
            table("b.csv", &["1", "2"], &[2, 3]),
        ],
        false,
    );
    assert_eq!(
        scans(&samples),
        [
            ("a.csv: 1", 1),
            ("a.csv: 2", 1),
            ("b.csv: 1", 1),
            ("b.csv: 2", 1)
        ]
    );
}

#[test]
fn files_of_one_name_in_two_folders_are_not_replicates() {
    let names = ["a/scan_1", "a/scan_2", "b/scan_1", "b/other"];
    let file = |name: &str| table(&format!("{name}.csv"), &[&name[2..]], &[0]);
    assert_eq!(
        scans(&checked(names.map(file), true)),
        [("a/scan", 2), ("b/scan", 1), ("other", 1)]
    );
}

#[test]
fn the_control_chart_counts_each_trusted_sample_of_its_model_once() {
    let entry = Entry {
        lab: Some(20.0),
        ..checked([table("a.csv", &["a"], &[0])], false)[0]
            .gravest()
            .clone()
    };
    let mut log = vec![entry.clone(); 6];
    for (entry, id) in log.iter_mut().zip(["a", "b", "a", "c", "d", "e"]) {
        entry.sample = id.into();
    }
    log[3].lab = None;
    log[4].model = "another".into();
    log[5].finding.action = Action::SendToLab;
    let ids = Vec::from_iter(
        comparisons(log.iter(), &entry.model)
            .into_iter()
            .map(|(id, _)| id),
    );
    assert_eq!(ids, ["b", "a"]);
}

#[test]
fn a_project_file_that_is_cut_or_changed_anywhere_is_refused() {
    let data = b"raw\nbytes";
    let lines = PROJECT.write(&"choices") + &project::list(&[Attachment::of(7, data)]);
    let file = [lines.as_bytes(), data].concat();
    assert_eq!(project::open(&file).unwrap().attachments, [(7, &data[..])]);
    for place in 0..file.len() {
        let mut changed = file.clone();
        changed[place] ^= 1;
        assert!(project::open(&file[..place]).is_err(), "cut at {place}");
        assert!(project::open(&changed).is_err(), "changed at {place}");
    }
}
