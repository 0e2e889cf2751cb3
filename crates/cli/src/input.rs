//! The arguments and the file handling that all subcommands share.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use overtone_core::{Dataset, Unit};
use overtone_formats::flags::{DECIMALS, LAYOUTS, MISSING, Names, SHARED_IDS, UNITS, value_of};
use overtone_formats::{
    Account, Answer, Decimal, Ids, Import, Layout, Missing, Options, Problem, Request, SharedIds,
    Source, limits,
};

use crate::output::print_notes;

/// How to read the files. Ordinary ones need none of these but `--reference`.
#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Reading files", about = None, long_about = None)]
pub struct Reading {
    /// A table of reference values, matched to the spectra by id
    #[arg(long, value_name = "FILE")]
    reference: Vec<PathBuf>,
    /// Match reference values to spectra by their order, whatever their ids
    #[arg(long)]
    match_by_order: bool,
    /// Replace each sample's replicates by their mean
    #[arg(long)]
    average: bool,
    /// Whether spectra run along rows, down columns, or one value to a row
    #[arg(long, value_parser = one_of(LAYOUTS))]
    layout: Option<Layout>,
    /// The sheet, variable, block or column that holds the spectra
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    part: Option<String>,
    /// The column of sample ids
    #[arg(long, value_name = "COLUMN", allow_hyphen_values = true)]
    id: Option<String>,
    /// Name the samples after their file, whatever ids it has
    #[arg(long, conflicts_with = "id")]
    no_ids: bool,
    /// Take this column for reference values; text in it counts as empty
    #[arg(long, value_name = "COLUMN", allow_hyphen_values = true)]
    as_property: Vec<String>,
    /// Take this column for labels
    #[arg(long, value_name = "COLUMN", allow_hyphen_values = true)]
    as_label: Vec<String>,
    /// The decimal mark
    #[arg(long, value_parser = one_of(DECIMALS))]
    decimal: Option<Decimal>,
    /// The unit that the wavelengths are written in
    #[arg(long, value_parser = one_of(UNITS))]
    unit: Option<Unit>,
    /// The first and last wavelength, for channels that a file only numbers
    #[arg(long, num_args = 2, value_names = ["FIRST", "LAST"])]
    span: Option<Vec<f64>>,
    /// What to do where a spectrum lacks a value
    #[arg(long, value_parser = one_of(MISSING))]
    missing: Option<Missing>,
    /// Whether an id that several files have is one sample
    #[arg(long, value_parser = one_of(SHARED_IDS))]
    shared_ids: Option<SharedIds>,
}

impl Reading {
    /// The files as one dataset. Notes, and files that are left out, go to standard error.
    pub fn load(&self, paths: &[PathBuf]) -> Result<Dataset> {
        let import = self.import(paths)?;
        reported(import.dataset, &import.account)
    }

    /// A test set keeps any values of the property that it has. The tables of reference values are
    /// the calibration's, so they serve it only by id: by order, it would get other samples' values.
    pub fn load_test(&self, paths: &[PathBuf], property: &str) -> Result<Dataset> {
        let own = self.with_references(&[]).import(paths)?;
        let has_values = |data: &Dataset| {
            let values = data.samples().property(property);
            values.is_ok_and(|values| values.iter().any(Option::is_some))
        };
        if self.reference.is_empty() || own.dataset.as_ref().is_ok_and(has_values) {
            return reported(own.dataset, &own.account);
        }
        let Import {
            dataset, account, ..
        } = self.import(paths)?;
        ensure!(
            account
                .joins
                .iter()
                .skip(own.account.joins.len())
                .all(|join| join.by.is_some()),
            "the test spectra have no values of “{property}”, and no ids to find them by in --reference. \
         Put the values in the test file."
        );
        reported(dataset, &account)
    }

    /// Each file's name and spectra, on its own axis: for prediction.
    pub fn load_apart(&self, paths: &[PathBuf]) -> Result<Vec<(String, Dataset)>> {
        let batch = overtone_formats::read_apart(&self.request(paths)?, &mut |_| {});
        reported(batch.datasets, &batch.account)
    }

    pub fn with_references(&self, tables: &[PathBuf]) -> Self {
        Self {
            reference: tables.into(),
            ..self.clone()
        }
    }

    fn import(&self, paths: &[PathBuf]) -> Result<Import> {
        Ok(overtone_formats::read(&self.request(paths)?, &mut |_| {}))
    }

    pub fn request(&self, paths: &[PathBuf]) -> Result<Request> {
        Ok(Request {
            files: sources(paths)?,
            references: sources(&self.reference)?,
            options: Options {
                layout: self.layout,
                part: self.part.clone(),
                ids: (self.id.clone().map(Ids::Column)).or(self.no_ids.then_some(Ids::FileName)),
                decimal: self.decimal,
                unit: self.unit,
                span: self.span.as_ref().map(|ends| (ends[0], ends[1])),
                properties: self.as_property.iter().cloned().collect(),
                labels: self.as_label.iter().cloned().collect(),
                missing: self.missing,
                shared_ids: self.shared_ids,
                match_by_order: self.match_by_order,
                average: self.average,
            },
        })
    }
}

fn one_of<T: Copy + Send + Sync + 'static>(names: Names<T>) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names.iter().map(|&(name, _)| name))
        .map(move |chosen| value_of(names, &chosen).expect("clap allows only these names"))
}

/// The files, and all those in the folders, in order of their names.
fn sources(paths: &[PathBuf]) -> Result<Vec<Source>> {
    let (mut sources, mut size) = (Vec::new(), 0);
    for path in paths {
        let walk = walkdir::WalkDir::new(path)
            .follow_links(true)
            .sort_by_file_name();
        let is_wanted = |entry: &walkdir::DirEntry| {
            entry.depth() == 0
                || !overtone_formats::is_clutter(&entry.file_name().to_string_lossy())
        };
        for entry in walk.into_iter().filter_entry(is_wanted) {
            let entry = entry.map_err(|error| match (error.path(), error.io_error()) {
                (Some(path), Some(cause)) => anyhow!("{} can't be read: {cause}", path.display()),
                _ => anyhow!(error),
            })?;
            if !entry.file_type().is_dir() {
                let bytes = read(entry.path())?;
                size += bytes.len() as u64;
                limits::check_unpacked(size)?;
                sources.push(Source::new(entry.path().to_string_lossy(), bytes));
            }
        }
    }
    Ok(sources)
}

/// One file's bytes, unless it is past the limit.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let unreadable = || format!("{} can't be read", path.display());
    let size = std::fs::metadata(path).with_context(unreadable)?.len();
    limits::check_file(size).with_context(|| path.display().to_string())?;
    std::fs::read(path).with_context(unreadable)
}

/// Tells standard error what the user should know. An open question is an error.
pub fn reported<T>(outcome: Result<T, Problem>, account: &Account) -> Result<T> {
    let outcome = account.question(&outcome).cloned().map_or(outcome, Err);
    for problem in account
        .problems()
        .filter(|&problem| outcome.as_ref().err() != Some(problem))
    {
        eprintln!("warning: left out {}", with_flags(problem));
    }
    let outcome = outcome.map_err(|problem| anyhow!(with_flags(&problem)))?;
    print_notes(&account.notes);
    print_notes(account.joins.iter().filter(|join| join.by.is_some()));
    Ok(outcome)
}

/// The problem, and the flag for each of its answers.
fn with_flags(problem: &Problem) -> String {
    let mut text = problem.to_string();
    for answer in &problem.answers {
        let mut options = Options::default();
        options.settle(answer.clone());
        text += &match answer {
            Answer::Part(part) => format!("\n  --part {part:?}"),
            _ => format!("\n  {:<28}{}", options.flags().join(" "), answer.describe()),
        };
    }
    text
}
