use overtone_core::{Axis, Column, Dataset, Samples, Spectra, Unit, Values};
use overtone_formats::export::{Cell, Csv};
use overtone_formats::stored::{Kind, MODEL};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::one;

#[test]
fn text_that_a_spreadsheet_would_run_stays_text() {
    let mut csv = Csv::for_spreadsheets();
    csv.row(["=1+1", "+x", "-5", "@a", "blé, \"dur\""]);
    csv.row([Cell::from(-0.5), None.into(), 1e-20.into()]);
    assert_eq!(
        csv.finish(),
        "\u{feff}'=1+1,'+x,-5,'@a,\"blé, \"\"dur\"\"\"\r\n-0.5,,1e-20\r\n"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_written_dataset_reads_back_identically(
        rows in prop::collection::vec(
            ("'?[=@a-cé0][a-c0-9,;\"\t\n =+]{0,5}[b-d]", prop::option::of(-1e3..1e3), prop::array::uniform4(-1e9..1e9)),
            1..8,
        ),
        first in 300.0..9000.0,
        unit in prop::sample::select(vec![Unit::Nanometre, Unit::Micrometre, Unit::Wavenumber, Unit::Other]),
    ) {
        let ids: Vec<String> = rows.iter().map(|row| row.0.clone()).collect();
        let columns = vec![
            Column { name: "=fat (%)".into(), values: Values::Numbers(rows.iter().map(|row| row.1).collect()) },
            Column { name: "farm".into(), values: Values::Labels(ids.clone()) },
        ];
        let axis = Axis::new((0..4).map(|i| first + 2.5 * f64::from(i)).collect(), unit).unwrap();
        let spectra = Spectra::new(axis, rows.iter().flat_map(|row| row.2).collect()).unwrap();
        let dataset = Dataset::new(Samples { ids, columns }, spectra).unwrap();
        for mut csv in [Csv::plain(), Csv::for_spreadsheets()] {
            csv.dataset(&dataset, &[]);
            prop_assert_eq!(one(csv.finish()).dataset, Ok(dataset.clone()));
        }
    }
}

#[test]
fn a_stored_thing_survives_reformatting() {
    let model = (vec![0.1 + 0.2, 2.0, -1e-300], "blé".to_owned());
    let text = MODEL.write(&model);
    assert!(text.starts_with(r#"{"format":"overtone-model","version":1,"fingerprint":""#));
    let indented = format!("\u{feff}{:#}", text.parse::<Value>().unwrap()).replace("2.0", "2");
    assert_eq!(MODEL.read(indented.as_bytes()), Ok(model));
}

#[test]
fn a_wrong_stored_thing_is_refused_by_its_cause() {
    let model = json!({"slope": 0.25});
    let text = MODEL.write(&model);
    for (file, cause) in [
        (text.replace("0.25", "0.26"), "edited"),
        (text[..text.len() - 5].into(), "damaged"),
        (Kind::new("model", 2).write(&model), "newer Overtone"),
        (Kind::new("project", 1).write(&model), "“project”"),
        ("[1, 2]".into(), "not a model"),
        ("sample,1100".into(), "not a model"),
    ] {
        let message = MODEL.read::<Value>(file.as_bytes()).unwrap_err().message;
        assert!(message.contains(cause), "{message}");
    }
}
