//! Feeds the readers through their one way in. `READER` keeps the fuzzer on one of them, by
//! stamping that format's signature on every input.

#![no_main]

use std::sync::LazyLock;

use overtone_formats::export::Csv;
use overtone_formats::{Layout, Missing, Request, Source, read};

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").unwrap_or_default());

fn signature() -> (usize, &'static [u8]) {
    match READER.as_str() {
        "asd" => (0, b"as"),
        "foss" => (0, b"\x02\0"),
        "jcamp" => (0, b"##TITLE="),
        "matlab" => (124, b"\0\x01IM"),
        "opus" => (0, b"\n\n\xFE\xFE"),
        "spa" => (0, b"Spectral Data File"),
        _ => (0, b""),
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (at, signature) = signature();
    let mut bytes = input.to_vec();
    if let Some(place) = bytes.get_mut(at..at + signature.len()) {
        place.copy_from_slice(signature);
    }
    if let ("spc", Some(version)) = (READER.as_str(), bytes.get_mut(1)) {
        *version = 0x4B + *version % 3;
    }
    let mut request = Request::of([Source::new("input", bytes)]);
    request.options.missing = Some(Missing::Keep);
    if *READER == "table" {
        request.options.layout = Layout::ALL.get(input.len() % 8).copied();
        if input.len() % 8 == 3 {
            request.references = request.files.clone();
        }
    }
    let mut import = read(&request, &mut |_| {});
    if let Some(answer) = import
        .dataset
        .as_ref()
        .err()
        .and_then(|problem| problem.answers.last())
    {
        request.options.settle(answer.clone());
        import = read(&request, &mut |_| {});
    }
    if let Ok(dataset) = import.dataset
        && dataset.rows() * dataset.spectra().channels() < 100
    {
        Csv::plain().dataset(&dataset, &import.blanks);
    }
});
