use std::path::PathBuf;

use overtone_formats::Missing;
use overtone_formats::export::Csv;

use crate::input::{self, Reading};

#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or zip archives of spectra
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: Args) -> anyhow::Result<String> {
    let mut request = args.reading.request(&args.files)?;
    request.options.missing.get_or_insert(Missing::Keep);
    let import = overtone_formats::read(&request, &mut |_| {});
    let dataset = input::reported(import.dataset, &import.account)?;
    let mut csv = Csv::plain();
    csv.dataset(&dataset, &import.blanks);
    Ok(csv.finish())
}
