use overtone_core::Unit;
use overtone_formats::{Answer, Decimal, Ids, Layout, Missing, Options};

use crate::built::{LONG, TRANSPOSED, WIDE, workbook};
use crate::{assert_noted, one, printed, refusal, with};

fn answered(answer: Answer) -> Options {
    let mut options = Options::default();
    options.settle(answer);
    options
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let continental = WIDE.replace(',', ";").replace('.', ",");
    let headed = |names: &str| WIDE.replace("1100,1102,1104", names);
    for file in [
        WIDE.into(),
        TRANSPOSED.into(),
        LONG.into(),
        format!("\u{feff}{}", WIDE.replace('\n', "\r\n")),
        WIDE.replace('\n', "\r"),
        WIDE.replace(',', "\t"),
        WIDE.replace(',', "|"),
        WIDE.replace(',', "   "),
        WIDE.replace(',', ", "),
        WIDE.replace('\n', ",\n,,,\n\n"),
        format!("sep=;\n{continental}"),
        continental.replace(";110", ";1.10"),
        continental.replace(";110", ";1\u{a0}10"),
        format!("Wheat 2024,,,,\n# Exported: 2024-01-02\n\n{WIDE}Total,,0.5,0.7,0.9\n"),
        format!("{WIDE}Checked by the lab\n"),
        WIDE.replace("\na,", "\n,%,AU,AU,AU\na,"),
        WIDE.replace("\nb,", "\nsample,fat,1100,1102,1104\nb,"),
        WIDE.replace("sample", "Sample ID"),
        WIDE.replace("sample", "Kennung"),
        WIDE.replace("sample,", ""),
        WIDE.replace("7.5", "7.5%").replace(",8,", ",8 %,"),
        headed("X1100,X1102,X1104"),
        headed("1100 nm,1102 nm,1104nm"),
        headed("nm_1100,nm_1102,nm_1104"),
        headed("NIR.1100.0,NIR.1102.0,NIR.1104.0"),
        "1104,1102,1100,fat,sample\n0.3,0.2,0.1,7.5,a\n0.6,0.5,0.4,8,b".into(),
        ",sample,fat,1100,1102,1104\n0,a,7.5,0.1,0.2,0.3\n1,b,8,0.4,0.5,0.6".into(),
        "sample,fat,1100,1102,1104\na,\"7,5\",\"0,1\",\"0,2\",\"0,3\"\nb,8,\"0,4\",\"0,5\",\"0,6\"".into(),
        format!("A title;;\n;;\n{TRANSPOSED}Mean;0,2;0,5\n"),
TRANSPOSED.replace("\nfat", "\nnm;AU;AU\nfat"),
TRANSPOSED.replace('\n', ";\n").replace(";b;", ";b;unmeasured"),
        "nm,a,b\n1104,0.3,0.6\n1102,0.2,0.5\n1100,0.1,0.4\nfat,7.5,8".into(),
        "id,fat,nm,y\na,7.5,1100,0.1\nb,8,1100,0.4\na,7.5,1102,0.2\nb,8,1102,0.5\na,7.5,1104,0.3\nb,8,1104,0.6".into(),
    ] {
        let import = one(&file);
        assert!(import.dataset.is_ok(), "{file}\n{:?}", import.dataset);
        assert_eq!(printed(&import), WIDE, "{file}");
    }
    let utf_16 = Vec::from_iter(
        format!("\u{feff}{WIDE}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes),
    );
    assert_eq!(printed(&one(utf_16)), WIDE);
}

#[test]
fn a_workbook_gives_its_sheet_of_spectra_and_joins_the_others() {
    let spectra = "Report\n\n,sample,1100,1102,1104\n,a,0.1,0.2,0.3\n,b,0.4,0.5,0.6";
    let book = workbook(&[
        ("Notes", "About\nWheat\nOats"),
        ("X", spectra),
        ("Y", "id,fat\nb,8\na,7.5"),
    ]);
    assert_eq!(printed(&one(book)), WIDE);

    let twins = workbook(&[("cal", WIDE), ("test", &WIDE.replace("0.5", "oops"))]);
    refusal(&one(&twins), &["“cal”, “test”"]);
    refusal(
        &with(answered(Answer::Part("test".into())), twins),
        &["“test”", "Row 3, column 4", "“oops”"],
    );
}

#[test]
fn two_lines_with_decimal_commas_are_one_spectrum() {
    assert_eq!(
        printed(&one("1000,5;0,25\n1002,5;0,31\n\n")),
        "sample,1000.5,1002.5\nf,0.25,0.31\n"
    );
}

#[test]
fn the_stored_direction_makes_no_difference() {
    let ascending = one("4000,0\n4002,1\n4004,2\n4006,3\n4008,4")
        .dataset
        .unwrap();
    assert_eq!(
        one("4008,4\n4006,3\n4004,2\n4002,1\n4000,0")
            .dataset
            .unwrap(),
        ascending
    );
    assert_eq!(ascending.spectra().row(0), [0.0, 1.0, 2.0, 3.0, 4.0]);
}

#[test]
fn wavenumbers_convert_to_uneven_wavelengths() {
    let dataset = one("id,10000,8000,6000,4000\na,1,2,3,4").dataset.unwrap();
    let spectra = dataset.spectra().in_unit(Unit::Nanometre).unwrap();
    assert_eq!(
        spectra.axis().positions(),
        [1000.0, 1250.0, 1e7 / 6000.0, 2500.0]
    );
    assert_eq!(spectra.row(0), [1.0, 2.0, 3.0, 4.0]);
}

#[test]
fn a_stated_unit_beats_a_guess() {
    for (file, unit) in [
        ("id,1.1,1.2,1.3\na,1,5,2", Unit::Micrometre),
        ("id,900 cm-1,902 cm-1\na,1,2", Unit::Wavenumber),
        ("Wavenumber,y\n900,1\n902,2", Unit::Wavenumber),
        ("id,V1,V2,V3\na,1,5,2", Unit::Other),
    ] {
        assert_eq!(
            one(file).dataset.unwrap().spectra().axis().unit(),
            unit,
            "{file}"
        );
    }
}

#[test]
fn windows_text_keeps_its_names() {
    let import = one(b"sample,fat (%)*,1100,1102\nbl\xE9-1,3,1,2\n");
    assert_eq!(printed(&import), "sample,fat (%)*,1100,1102\nblé-1,3,1,2\n");
}

#[test]
fn faults_are_named_by_place_and_cause() {
    let broken_axis = "nm,a,b\n1100,1,2\n1102,1,2\nca. 1104,1,2\n1106,1,2\n1108,1,2";
    for (file, words) in [
        ("", ["f.txt", "empty"]),
        (
            &WIDE.replace(",0.6", ""),
            ["Row 3 has 4 cells", "5 columns"],
        ),
        (
            &WIDE.replace("0.3", "0.3,9"),
            ["Row 2 has 6 cells", "5 columns"],
        ),
        (
            &WIDE.replace("0.5", "high").replace('\n', "\r\n\r\n"),
            ["Row 5, column 4", "“high”"],
        ),
        (
            &TRANSPOSED.replace("0,5", "#REF!"),
            ["Row 4, column 3", "“#REF!”"],
        ),
        (&WIDE.replace("1104", "1102"), ["1102", "twice"]),
        (
            &WIDE.replace("1102", "ca. 1102"),
            ["Row 1, column 4", "among the wavelengths"],
        ),
        (&WIDE.replace("\na", "\n\"a"), ["Row 2", "quotation mark"]),
        (broken_axis, ["Row 4, column 1", "“ca. 1104”"]),
        ("sample,fat,1100,1102\n", ["f.txt", "no spectra"]),
        (
            "sample,fat,oil\n101,1,5\n102,4,2\n103,2,3",
            ["f.txt", "No wavelengths"],
        ),
    ] {
        let import = one(file);
        assert!(import.dataset.is_err(), "{file}");
        refusal(&import, &words);
    }
}

#[test]
fn a_stray_word_in_a_property_is_named_on_loading_and_on_use() {
    let file = format!("{WIDE}c,NA,1,2,3\nd,<0.5,1,2,4\n");
    let import = one(&file);
    assert_noted(&import, "Row 5, column 2 holds “<0.5”");
    let error = import
        .dataset
        .unwrap()
        .samples()
        .property("fat")
        .unwrap_err();
    assert!(
        error.to_string().contains("sample “d” has “<0.5”"),
        "{error}"
    );

    let options = Options {
        properties: ["fat".into()].into(),
        ..Options::default()
    };
    let dataset = with(options, file).dataset.unwrap();
    assert_eq!(
        dataset.samples().property("fat").unwrap(),
        [Some(7.5), Some(8.0), None, None]
    );
}

#[test]
fn ids_keep_their_spelling_and_a_batch_is_no_id() {
    let ids = |file| one(file).dataset.unwrap().ids().to_vec();
    assert_eq!(
        ids("id,1100,1102\n007,1,2\n1.10,3,4\n1.1,5,6"),
        ["007", "1.10", "1.1"]
    );
    assert_eq!(
        ids("set,fat,1100,1102\ncal,1,1,2\ncal,2,3,4\ntest,3,5,6"),
        ["f-1", "f-2", "f-3"]
    );
    assert_eq!(
        ids("fruit,fat,1100,1102\nx,1,1,2\nx,1,3,4\ny,3,5,6"),
        ["x", "x", "y"]
    );

    let options = Options {
        ids: Some(Ids::Column("fat".into())),
        ..Options::default()
    };
    assert_eq!(with(options, WIDE).dataset.unwrap().ids(), ["7.5", "8"]);
}

#[test]
fn numbered_samples_and_numbered_properties_do_not_pass_for_wavelengths() {
    let rows = (200..206).map(|id| format!("{id},{id},{id},{id}\n"));
    let file = "sample,y,1000,1002\n".to_owned() + &String::from_iter(rows);
    assert_eq!(printed(&one(&file)), file);
    assert_noted(&one("sample,2019,1100,1102,1104\na,7,1,2,3"), "“2019”");
}

#[test]
fn missing_values_are_never_made_up_unasked() {
    let file = "sample,1100,1102,1106\na,1,,4\nb,4,5,6\n";
    assert_eq!(refusal(&one(file), &["“a”", "1102 nm"]).answers.len(), 3);
    for (missing, expected) in [
        (Missing::Keep, file),
        (Missing::Fill, "sample,1100,1102,1106\na,1,2,4\nb,4,5,6\n"),
        (Missing::DropWavelengths, "sample,1100,1106\na,1,4\nb,4,6\n"),
        (Missing::DropSpectra, "sample,1100,1102,1106\nb,4,5,6\n"),
    ] {
        assert_eq!(
            printed(&with(answered(Answer::Missing(missing)), file)),
            expected
        );
    }
    assert_eq!(
        printed(&one(file.replace('5', "NaN"))),
        "sample,1100,1106\na,1,4\nb,4,6\n"
    );
}

#[test]
fn a_spectrum_without_any_value_is_left_out_unless_it_is_only_converted() {
    let long = "id,nm,y\na,1100,1\na,1102,2\nb,1100,NA\nb,1102,NA";
    let import = with(answered(Answer::Missing(Missing::Fill)), long);
    assert_eq!(printed(&import), "sample,1100,1102\na,1,2\n");
    assert_noted(&import, "“b”");
    let kept = with(answered(Answer::Missing(Missing::Keep)), long);
    assert_eq!(printed(&kept), "sample,1100,1102\na,1,2\nb,,\n");
}

#[test]
fn true_doubts_are_questions_that_an_answer_settles() {
    let square = ",1100,1102\n1200,1,2\n1202,3,4\n";
    assert!(refusal(&one(square), &["which way"]).is_question());
    let turned = with(answered(Answer::Layout(Layout::Columns)), square);
    assert_eq!(printed(&turned), "sample,1200,1202\n1100,1,3\n1102,2,4\n");

    let commas = "1100\t1,234\n1102\t2,345\n";
    assert!(refusal(&one(commas), &["comma"]).is_question());
    assert_eq!(
        printed(&with(answered(Answer::Decimal(Decimal::Comma)), commas)),
        "sample,1100,1102\nf,1.234,2.345\n"
    );

    let two_values = "id,nm,mean,sd\na,1100,1,3\na,1102,2,4\nb,1100,5,7\nb,1102,6,8";
    assert!(refusal(&one(two_values), &["“mean”, “sd”"]).is_question());
}

#[test]
fn bare_values_run_the_way_that_they_are_smooth() {
    let value =
        |sample: usize, channel: usize| (sample * 7 % 5) as f64 + (channel as f64 / 4.0).sin();
    let table = |rows, columns, cell: &dyn Fn(usize, usize) -> f64| {
        let line = |row| {
            Vec::from_iter((0..columns).map(|column| cell(row, column).to_string())).join(",")
        };
        Vec::from_iter((0..rows).map(line)).join("\n")
    };
    let options = Options {
        span: Some((1000.0, 1058.0)),
        ..Options::default()
    };
    let rows = with(options.clone(), table(12, 30, &value))
        .dataset
        .unwrap();
    assert_eq!(
        (rows.rows(), rows.spectra().axis().positions()[1]),
        (12, 1002.0)
    );
    assert_eq!(
        with(options, table(30, 12, &|row, column| value(column, row)))
            .dataset
            .unwrap(),
        rows
    );
}

#[test]
fn a_sample_that_comes_round_again_in_long_form_is_a_replicate() {
    let import = one("id,nm,y\na,1100,1\na,1102,2\na,1100,3\na,1102,4\nb,1100,5\nb,1102,6");
    assert_eq!(printed(&import), "sample,1100,1102\na,1,2\na,3,4\nb,5,6\n");
}

#[test]
fn the_examples_own_reader_agrees_with_the_general_one() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples"));
    let paths = folder.unwrap().map(|entry| entry.unwrap().path());
    let tables =
        Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|end| end == "csv")));
    assert!(!tables.is_empty());
    for path in tables {
        let text = std::fs::read_to_string(path).unwrap();
        assert_eq!(
            overtone_formats::read_example(&text).unwrap(),
            one(text).dataset.unwrap()
        );
    }
}

#[test]
fn too_many_rows_are_refused_by_their_full_count() {
    let text = format!("sample,nm,value\n{}", "a,1,2\n".repeat(20_000_005));
    refusal(&one(text), &["rows", "there are 20000005"]);
}
