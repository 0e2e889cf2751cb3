use overtone_core::Unit;
use overtone_formats::{Answer, Options};

use crate::built::{self, TWO_BY_THREE, characters, jcamp, matlab, matrix, wavelengths};
use crate::{assert_noted, one, printed, refusal, with};

fn part(name: &str) -> Options {
    Options {
        part: Some(name.into()),
        ..Options::default()
    }
}

#[test]
fn spc_in_all_its_layouts() {
    for (file, expected) in [
        (
            built::spc_several(),
            "sample,1100,1102,1104\nf-1,1,0.5,0.25\nf-2,7,6,5\n",
        ),
        (built::spc_listed(), "sample,1100,1103,1110\nf,1,-0.5,3\n"),
        (
            built::spc_own_axes(),
            "sample,1100,1102\nf-1,1,2\nf-2,3,4\n",
        ),
        (built::spc_old(), "sample,4000,4002\nf,1,2.5\n"),
    ] {
        assert_eq!(printed(&one(file)), expected);
    }
}

#[test]
fn a_padded_block_gives_the_declared_points_on_the_declared_axis() {
    assert_eq!(
        printed(&one(built::opus())),
        "sample,4000,4004,4008\nf,6,4,2\n"
    );
    assert_eq!(
        printed(&one(built::spa())),
        "sample,4000,4004,4008\nf,0.125,0.25,0.5\n"
    );
}

#[test]
fn opus_offers_its_other_spectra_but_not_its_reports() {
    let import = with(part("single channel"), built::opus());
    assert_eq!(printed(&import), "sample,4000,4004,4008\nf,14,14,14\n");
    let reading = import.account.readings().next().unwrap();
    assert_eq!(reading.parts, ["absorbance", "single channel"]);
    assert_eq!(
        (reading.unit, reading.unit_is_guessed),
        (Unit::Wavenumber, false)
    );
}

#[test]
fn asd_counts_are_divided_by_the_white_reference() {
    assert_eq!(
        printed(&one(built::asd())),
        "sample,350,351,352\nf,0.5,0.25,1\n"
    );
    assert_eq!(
        printed(&with(part("counts"), built::asd())),
        "sample,350,351,352\nf,10,20,30\n"
    );
    assert_eq!(
        printed(&one(built::asd_first_version())),
        "sample,350,352\nf,0.5,0.75\n"
    );
}

#[test]
fn foss_skips_deleted_samples_and_takes_zero_for_not_measured() {
    let import = one(built::foss());
    assert_eq!(
        printed(&import),
        "sample,protein,1096,1098,1100\na,12.3,0,1,2\nc,,2,1,2\n"
    );
    assert_noted(&import, "not measured");
}

#[test]
fn a_cut_file_is_called_damaged() {
    for file in [
        built::spc_several(),
        built::opus(),
        built::spa(),
        built::asd(),
        built::foss(),
        built::matlab_dataset(),
    ] {
        refusal(&one(&file[..file.len() - 9]), &["f.txt", "damaged"]);
    }
}

#[test]
fn every_jcamp_encoding_gives_the_same_spectrum() {
    let expected = "sample,1100,1102,1104,1106,1108,1110,1112\nf,5,6,7,8,8,8,-1\n";
    for table in [
        "##XYDATA=(X++(Y..Y))\n1100 10 12 1.4E+01 16\n1108 16, 16, -2",
        "##XYDATA=(X++(Y..Y))\n1100+10+12+14+16+16+16-2",
        "##XYDATA=(X++(Y..Y))\n1100A0A2A4\n1106A6Ub",
        built::DIFFERENCES,
        "##XYPOINTS=(XY..XY)\n1100,10;1102,12;1104,14\n1106,16 1108,16 1110,16 1112,-2",
        "##XYPOINTS=(XY..XY)\n1100,0, 10,0\n1102, 12\n1104, 14\n1106, 16\n1108, 16\n1110, 16\n1112, -2",
    ] {
        assert_eq!(printed(&one(jcamp("a", 7, table))), expected, "{table}");
    }
}

#[test]
fn jcamp_checks_its_count_and_its_differences() {
    refusal(
        &one(jcamp("a", 9, built::DIFFERENCES)),
        &["9 points, and has 7"],
    );
    refusal(
        &one(jcamp("a", 7, &built::DIFFERENCES.replace("A6", "C6"))),
        &["doesn't go on"],
    );
    refusal(
        &one(jcamp("a", 7, "##XYDATA=(X++(Y..Y))\n1100As99999999999")),
        &["has more"],
    );
}

#[test]
fn jcamp_blocks_are_samples_unless_they_are_backgrounds_or_differ() {
    let block = |title, fat| {
        jcamp(
            title,
            2,
            &format!("##CONCENTRATIONS=(NCU)\n(fat,{fat},%)\n##XYDATA=(X++(Y..Y))\n1100 2 4"),
        )
    };
    let link = format!(
        "##TITLE=all\n##DATA TYPE=LINK\n{}{}",
        block("a", 1),
        block("b", 2)
    );
    let expected = "sample,fat,1100,1102\na,1,1,2\nb,2,1,2\n";
    assert_eq!(
        printed(&one(link.clone() + &block("DARK SPECTRUM", 0))),
        expected
    );

    let mixed = link + &jcamp("c", 7, built::DIFFERENCES);
    let answers = refusal(&one(&mixed), &["Several blocks"]).answers;
    assert_eq!(
        answers,
        ["a and 1 more", "c"].map(|name| Answer::Part(name.into()))
    );
    assert_eq!(printed(&with(part("a and 1 more"), mixed)), expected);
}

#[test]
fn matlab_arrays_structures_and_datasets() {
    let structure = built::fields(
        "Data",
        None,
        &[
            ("axis", wavelengths("")),
            ("values", matrix("", 3, &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0])),
        ],
    );
    let labels = characters("VarLabels", &["fat", "1100", "1102", "1104"]);
    let labelled = [
        matrix("M", 2, &[&[7.0, 8.0], &TWO_BY_THREE[..]].concat()),
        labels,
    ];
    for (file, expected) in [
        (
            built::matlab_arrays(),
            "sample,fat,1100,1102,1104\nab,7.5,1,2,3\nc,,4,5,6\n",
        ),
        (
            built::matlab_dataset(),
            "sample,1100,1102,1104\ns1,1,2,3\ns2,4,5,6\n",
        ),
        (
            matlab(&[structure]),
            "sample,1100,1102,1104\nf-1,1,2,3\nf-2,4,5,6\n",
        ),
        (
            matlab(&labelled),
            "sample,fat,1100,1102,1104\nf-1,7,1,2,3\nf-2,8,4,5,6\n",
        ),
    ] {
        assert_eq!(printed(&one(file)), expected);
    }
}

#[test]
fn of_several_matlab_matrices_the_user_picks_one_with_its_own_references() {
    let file = matlab(&[
        matrix("Xcal", 2, &TWO_BY_THREE),
        matrix("Xtest", 2, &TWO_BY_THREE),
        matrix("ycal", 2, &[1.0, 2.0]),
        matrix("ytest", 2, &[3.0, 4.0]),
        wavelengths("wv"),
    ]);
    refusal(&one(&file), &["“Xcal”, “Xtest”"]);
    let expected = "sample,ytest,1100,1102,1104\nf-Xtest-1,3,1,2,3\nf-Xtest-2,4,4,5,6\n";
    assert_eq!(printed(&with(part("Xtest"), file)), expected);
}

#[test]
fn text_exports_give_their_processed_spectrum() {
    for (format, file) in [
        (
            "Ocean text export",
            "Pixels: 9\r\n>>>>>Comienza<<<<<\r\n1100,0\t0,1\r\n1102,0\t0,2\r\n>>>>>Fin<<<<<",
        ),
        (
            "Spectral Evolution",
            "Averages: 10,10\nColumns [4]:\nData:\nWvl\tNorm. DN (Ref.)\tNorm. DN (Target)\tReflect. %\n 1100\t9\t8\t0.1\n 1102\t9\t7\t0.2",
        ),
        (
            "Spectral Evolution",
            "Columns [3]:\nData:\nWvl\tRad. (Ref.)\tRad. (Target)\n1100\t9\t0.1\n1102\t9\t0.2",
        ),
        (
            "NIRscan export",
            "Scan Config Name:,a,,\nShift:,1.5,2.5,3.5\nWavelength (nm),Absorbance (AU),Reference Signal,Sample Signal\n1100,0.1,9,8\n1102,0.2,9,7",
        ),
    ] {
        let import = one(file);
        assert_eq!(
            printed(&import),
            "sample,1100,1102\nf,0.1,0.2\n",
            "{format}"
        );
        assert_eq!(import.account.readings().next().unwrap().format, format);
    }
    let group = |name| {
        (0..3)
            .map(|n| format!(",{name}_{n} + 740"))
            .collect::<String>()
    };
    let scio = format!(
        "num_wavelengths, 3\nid,sample_id{}{}\nint,unicode{}\n1,x,9,9,9,1,2,3\n2,x,9,9,9,4,5,6",
        group("wr_raw"),
        group("spectrum"),
        ",float".repeat(6)
    );
    assert_eq!(
        printed(&one(scio)),
        "sample,id,740,741,742\nx,1,1,2,3\nx,2,4,5,6\n"
    );
}

#[test]
fn other_binary_files_are_refused_with_a_remedy() {
    refusal(
        &one([b"\x89PNG\r\n".as_slice(), &[0, 1, 2].repeat(20)].concat()),
        &["not a format", "Export"],
    );
    refusal(&one(b"\xD0\xCF\x11\xE0 and so on"), &[".xlsx"]);
    refusal(&one(built::File(matlab(&[])).put(125, [2]).0), &["-v7"]);
}
