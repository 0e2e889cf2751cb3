//! The readers and writers, on small files that the tests build.

mod built;
mod corruption;
mod instruments;
mod many_files;
mod packed;
mod strips;
mod tables;
mod writing;

use overtone_formats::export::Csv;
use overtone_formats::{Import, Options, Problem, Request, Source, read};

fn request(files: &[(&str, impl AsRef<[u8]>)]) -> Request {
    Request::of(
        files
            .iter()
            .map(|(name, bytes)| Source::new(*name, bytes.as_ref())),
    )
}

fn import(request: &Request) -> Import {
    read(request, &mut |_| {})
}

fn with(options: Options, file: impl AsRef<[u8]>) -> Import {
    import(&Request {
        options,
        ..request(&[("f.txt", file)])
    })
}

fn one(file: impl AsRef<[u8]>) -> Import {
    with(Options::default(), file)
}

/// The dataset as `overtone convert` prints it.
#[track_caller]
fn printed(import: &Import) -> String {
    let mut csv = Csv::plain();
    csv.dataset(import.dataset.as_ref().unwrap(), &import.blanks);
    csv.finish()
}

/// The problem, which must mention all these words.
#[track_caller]
fn refusal(import: &Import, words: &[&str]) -> Problem {
    let problem = import.dataset.clone().unwrap_err();
    for word in words {
        assert!(
            problem.to_string().contains(word),
            "no {word:?} in: {problem}"
        );
    }
    problem
}

#[track_caller]
fn assert_noted(import: &Import, words: &str) {
    let notes = &import.account.notes;
    assert!(
        notes.iter().any(|note| note.contains(words)),
        "no {words:?} in {notes:?}"
    );
}
