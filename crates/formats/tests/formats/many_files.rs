//! Several files at once: archives, shared ids, reference values and replicates.

use overtone_formats::{Answer, Request, SharedIds, Source, limits, read, read_apart};

use crate::built::{self, WIDE, workbook, zip};
use crate::{assert_noted, import, one, printed, refusal, request};

const SPECTRA: &str = "sample,1100,1102,1104\na,0.1,0.2,0.3\nb,0.4,0.5,0.6\n";

fn joined(files: &[(&str, &str)], references: impl AsRef<[u8]>) -> Request {
    Request {
        references: vec![Source::new("lab.csv", references.as_ref())],
        ..request(files)
    }
}

#[test]
fn two_files_of_three_lines_are_two_spectra_of_three_points() {
    let files = [
        ("x/a.txt", "4000 0.1\n4002 0.2\n4004 0.3"),
        ("x/b.txt", "4004 0.6\n4002 0.5\n4000 0.4"),
    ];
    assert_eq!(
        printed(&import(&request(&files))),
        "sample,4000,4002,4004\na,0.1,0.2,0.3\nb,0.4,0.5,0.6\n"
    );
}

#[test]
fn an_archive_loads_around_a_bad_file_and_brings_its_references() {
    let archive = zip(&[
        ("day/b.csv", b"1100,0.4\n1102,0.5\n1104,0.6"),
        ("day/a.csv", b"1100,0.1\n1102,0.2\n1104,0.3"),
        ("day/cut.spa", &built::spa()[..350]),
        ("day/other range.csv", b"1500,1\n1502,2\n1504,3"),
        ("__MACOSX/day/._a.csv", b"\0\x05\x16"),
        (
            "lab.xlsx",
            &workbook(&[("lab", "file,fat\nB.csv,8\nA.csv,7.5")]),
        ),
    ]);
    let import = one(archive);
    assert_eq!(
        printed(&import),
        WIDE.replace("\na,", "\nA.csv,").replace("\nb,", "\nB.csv,")
    );
    let left_out = Vec::from_iter(
        import
            .account
            .problems()
            .flat_map(|problem| problem.file.as_deref()),
    );
    assert_eq!(left_out, ["f.txt/day/cut.spa", "f.txt/day/other range.csv"]);
}

#[test]
fn sizes_past_the_limits_are_refused_before_anything_is_unpacked() {
    let archive = zip(&[("a.csv", WIDE.as_bytes())]);
    let directory = archive
        .windows(4)
        .position(|bytes| bytes == b"PK\x01\x02")
        .unwrap();
    refusal(
        &one(built::File(archive).u32(directory + 24, 2_000_000_000).0),
        &["2000 MB", "limit is 1500 MB"],
    );
    refusal(
        &one(built::File(built::spc_several())
            .u32(4, 20_000)
            .u32(24, 20_000)
            .0),
        &["the limit is 100000000"],
    );
    assert!(limits::check_file(limits::FILE_BYTES as u64 + 1).is_err());
}

#[test]
fn other_wavelengths_are_interpolated_unless_the_files_are_read_apart() {
    let files = request(&[("a", SPECTRA), ("c", "id,1098,1101,1105\nc,0,3,7")]);
    let together = import(&files);
    assert_noted(&together, "Interpolated");
    let dataset = together.dataset.unwrap();
    for (found, expected) in dataset.spectra().row(2).iter().zip([2.0, 4.0, 6.0]) {
        assert!((found - expected).abs() < 1e-12);
    }
    let apart = read_apart(&files, &mut |_| {}).datasets.unwrap();
    assert_eq!(apart[1].1.spectra().row(0), [0.0, 3.0, 7.0]);
}

#[test]
fn columns_are_matched_by_name_across_files() {
    let files = [
        ("1", WIDE),
        ("2", "id,farm,FAT,1100,1102,1104\nc,north,9,1,2,3"),
    ];
    let expected =
        "sample,fat,farm,1100,1102,1104\na,7.5,,0.1,0.2,0.3\nb,8,,0.4,0.5,0.6\nc,9,north,1,2,3\n";
    assert_eq!(printed(&import(&request(&files))), expected);
}

#[test]
fn shared_ids_are_replicates_unless_their_reference_values_conflict() {
    let ids = |request: &Request| import(request).dataset.unwrap().ids().to_vec();
    assert_eq!(
        ids(&request(&[("x.csv", WIDE), ("y.csv", WIDE)])),
        ["a", "b", "a", "b"]
    );

    let mut files = request(&[("x.csv", WIDE), ("y.csv", &WIDE.replace("7.5", "9"))]);
    assert!(refusal(&import(&files), &["“a”", "7.5 in x.csv", "9 in y.csv"]).is_question());
    files
        .options
        .settle(Answer::SharedIds(SharedIds::Different));
    assert_eq!(ids(&files), ["x:a", "x:b", "y:a", "y:b"]);
    files.options.settle(Answer::SharedIds(SharedIds::Same));
    assert_eq!(ids(&files), ["a", "b", "a", "b"]);
}

#[test]
fn made_up_ids_never_collide() {
    let files = [
        ("may/x.csv", "fat,1100,1102\n1,1,2\n2,3,4"),
        ("june/x.csv", "fat,1100,1102\n3,5,6\n4,7,8"),
    ];
    assert_eq!(
        import(&request(&files)).dataset.unwrap().ids(),
        ["x-1", "x-2", "x (2)-1", "x (2)-2"]
    );
}

#[test]
fn folders_name_the_samples_where_the_files_have_one_name() {
    let ids = |names: [&str; 3]| {
        let files = names.map(|name| (name, "1100,1\n1102,2"));
        import(&request(&files)).dataset.unwrap().ids().join(" ")
    };
    assert_eq!(
        ids(["é/lot1/scan.csv", "é/lot12/scan.csv", "é/scan.csv"]),
        "lot1 lot12 scan"
    );
    assert_eq!(ids(["may/a.csv", "may/b.csv", "june/a.csv"]), "a b a");
}

#[test]
fn a_header_of_two_rows_is_read_from_the_one_that_names_the_ids() {
    for header in ["Info,Lab\nsample,fat", "sample,fat\n,%"] {
        let table = format!("{header}\nb,8\na,7.5");
        assert_eq!(printed(&import(&joined(&[("x", SPECTRA)], &table))), WIDE);
    }
}

#[test]
fn a_join_reports_what_matched_and_what_did_not() {
    let import = import(&joined(
        &[("x", SPECTRA)],
        "Lab results\n\nNr;Code;fat\n1;z;1,5\n2;a;7,5\n",
    ));
    assert_eq!(
        printed(&import),
        "sample,Nr,fat,1100,1102,1104\na,2,7.5,0.1,0.2,0.3\nb,,,0.4,0.5,0.6\n"
    );
    let join = &import.account.joins[0];
    assert_eq!(join.by.as_deref(), Some("Code"));
    assert_eq!(
        [
            &join.matched,
            &join.without_references,
            &join.without_spectra
        ],
        [&["a"], &["b"], &["z"]]
    );
}

#[test]
fn rows_are_matched_by_order_only_where_there_are_no_ids_to_go_by() {
    assert_eq!(
        printed(&import(&joined(&[("x", SPECTRA)], "fat\n7,5\n8\n"))),
        WIDE
    );
    refusal(
        &import(&joined(&[("x", SPECTRA)], "fat\n7.5\n8\n9")),
        &["lab.csv", "3 rows for 2 spectra"],
    );

    let mut strangers = joined(&[("x", SPECTRA)], "id,fat\np,7.5\nq,8");
    assert_eq!(
        refusal(&import(&strangers), &["“p”", "“a”"]).answers,
        [Answer::MatchByOrder]
    );
    strangers.options.settle(Answer::MatchByOrder);
    assert_eq!(printed(&import(&strangers)), WIDE);
}

#[test]
fn an_id_with_two_reference_values_is_refused() {
    refusal(
        &import(&joined(&[("x", SPECTRA)], "id,fat\na,1\nb,2\na,3")),
        &["“a”", "“1” and “3”"],
    );
}

#[test]
fn replicates_are_known_by_their_reference_row_and_can_be_averaged() {
    let files = [
        ("W07_1.txt", "1100,1\n1102,2"),
        ("W07_2.txt", "1100,2\n1102,4"),
        ("w8.txt", "1100,5\n1102,6"),
    ];
    let mut request = joined(&files, "sample,fat\nW7,0.1\nW8,0.2");
    assert_eq!(import(&request).dataset.unwrap().ids(), ["W7", "W7", "W8"]);
    request.options.average = true;
    assert_eq!(
        printed(&import(&request)),
        "sample,fat,1100,1102\nW7,0.1,1.5,3\nW8,0.2,5,6\n"
    );
}

#[test]
fn progress_rises_to_one() {
    let long = WIDE.to_owned() + &"c,1,0.1,0.2,0.3\n".repeat(150_000);
    let mut heard = Vec::new();
    read(&request(&[("x", long)]), &mut |share| heard.push(share));
    assert!(
        heard.len() > 2 && heard.is_sorted() && heard.last() == Some(&1.0),
        "{heard:?}"
    );
}
