//! A table read in strips is the table read whole, or else is left to the ordinary reader.

use overtone_core::{Dataset, Spectra};
use overtone_formats::{Account, Options, Request, Source, Strips, read};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const ROWS: usize = 40;

fn lines(descending: bool) -> Vec<String> {
    let channel = |i: usize| if descending { 11 - i } else { i };
    let line = |start: String, cell: &dyn Fn(usize) -> String, end: &str| {
        format!(
            "{start},{},{end}",
            Vec::from_iter((0..12).map(|i| cell(channel(i)))).join(",")
        )
    };
    let header = line("sample,oil".into(), &|i| (1100 + 2 * i).to_string(), "site");
    let row = |row: usize| {
        let value = |i: usize| {
            format!(
                "{:.4}",
                0.3 + 0.01 * i as f64 + (row * row % 17) as f64 / 50.0
            )
        };
        line(
            format!("é{},{}.5", row / 2, row / 2 % 7),
            &value,
            "\"north, east\"",
        )
    };
    [header].into_iter().chain((0..ROWS).map(row)).collect()
}

fn in_strips(text: &str, count: usize, chunk: usize) -> Option<(Dataset, Account)> {
    let bytes = text.as_bytes();
    let opening = Source::new("t.csv", &bytes[..bytes.len() / 4]);
    let strips = Strips::of(opening, bytes.len(), &Options::default())?;
    let (mut cells, mut values) = (Vec::new(), Vec::new());
    for index in 0..count {
        let (mut strip, start) = strips.strip(index, count);
        for bytes in bytes.get(start..).unwrap_or_default().chunks(chunk) {
            if strip.feed(bytes)? == 1.0 {
                break;
            }
        }
        let (own, numbers) = strip.finish()?;
        cells.push(own);
        values.extend(numbers.unpack().unwrap());
    }
    let (samples, axis, account) = strips.join(cells)?;
    Some((
        Dataset::new(samples, Spectra::new(axis, values).unwrap()).unwrap(),
        account,
    ))
}

fn whole(text: &str) -> Option<(Dataset, Account)> {
    let import = read(&Request::of([Source::new("t.csv", text)]), &mut |_| {});
    Some((import.dataset.ok()?, import.account))
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_plain_table_is_read_in_strips(
        count in 1..90usize,
        chunk in 1..700usize,
        descending: bool,
        decimal_commas: bool,
        start in prop::sample::select(vec!["", "\u{feff}", "Harvest\n\n"]),
        between in prop::sample::select(vec!["\n", "\r\n", "\n\n"]),
        end in prop::sample::select(vec!["", "\n", "\r\n\r\n"]),
    ) {
        let mut text = format!("{start}{}{end}", lines(descending).join(between));
        if decimal_commas {
            text = text.replace(',', ";").replace('.', ",");
        }
        let found = in_strips(&text, count, chunk);
        prop_assert!(found.is_some());
        prop_assert_eq!(found, whole(&text));
    }

    #[test]
    fn an_unusual_line_is_never_read_differently(
        count in 1..90usize,
        chunk in 1..700usize,
        row in prop_oneof![1..=ROWS, Just(ROWS)],
        fault in 0..9,
    ) {
        let mut lines = lines(false);
        let mut cells = Vec::from_iter(lines[row].splitn(5, ',').map(String::from));
        match fault {
            0 => cells[0] = "Mean".into(),
            1 => cells[0].clear(),
            2 => cells[1] = "<0.1".into(),
            3 => cells[2].clear(),
            4 => cells[3] = "high".into(),
            5 => _ = cells.remove(3),
            6 => cells[4] = cells[4].replace("north, ", "north,\n"),
            7 => cells[0] = "\"open".into(),
            _ => cells = vec![lines[0].clone()],
        }
        lines[row] = cells.join(",");
        let text = lines.join("\n");
        if let Some(found) = in_strips(&text, count, chunk) {
            prop_assert_eq!(Some(found), whole(&text));
        }
    }
}
