//! What the subcommands print and save.

use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use comfy_table::{CellAlignment, Table, presets};
use overtone_core::Model;
use overtone_core::stats::Merit;
use overtone_formats::stored;

/// What to do with a model that has been made.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Delivery {
    /// Write the model to this file: in a comparison, the first method's
    #[arg(long, value_name = "MODEL")]
    save: Option<PathBuf>,
    /// Print JSON in place of tables
    #[arg(long)]
    pub json: bool,
}

impl Delivery {
    /// Saves the model if that was asked for, and says what its user should know.
    pub fn deliver(&self, model: &Model) -> Result<()> {
        print_notes(model.caution());
        if let Some(path) = &self.save {
            save(model, path)?;
            let warning = "The model file holds the calibration spectra, since it predicts by comparing with them.";
            print_notes(model.holds_spectra().then_some(warning));
        }
        Ok(())
    }
}

/// Five significant digits, or a dash where there is no figure.
pub fn figure(value: impl Into<Option<f64>>) -> String {
    match value.into() {
        None => "–".into(),
        Some(0.0) => "0".into(),
        Some(value) if (1e-4..1e7).contains(&value.abs()) => {
            let decimals = (4.0 - value.abs().log10().floor()).max(0.0) as usize;
            format!("{value:.decimals$}")
        }
        Some(value) => format!("{value:.4e}"),
    }
}

/// A table whose first column is words and whose next `figures` columns are numbers.
pub fn table(
    header: &[&str],
    figures: usize,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    // A file's text must not steer the terminal.
    let printable = |cell: &String| cell.replace(char::is_control, " ");
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header);
    table.add_rows(
        rows.into_iter()
            .map(|row| Vec::from_iter(row.iter().map(printable))),
    );
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if (1..=figures).contains(&index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt() + "\n"
}

pub fn merit_table<'a>(rows: impl IntoIterator<Item = (String, &'a Merit)>) -> String {
    let row = |(name, m): (String, &Merit)| {
        let figures = [
            Some(m.rmse),
            Some(m.bias),
            m.bias_p,
            m.sep,
            m.r2,
            m.slope,
            m.rpd,
            m.r,
        ];
        [name, m.count.to_string()]
            .into_iter()
            .chain(figures.map(figure))
            .collect()
    };
    table(
        &[
            "", "n", "RMSE", "bias", "bias p", "SEP", "R²", "slope", "RPD", "r",
        ],
        9,
        rows.into_iter().map(row),
    )
}

pub fn json(value: &serde_json::Value) -> String {
    format!("{value:#}\n")
}

pub fn print_notes(notes: impl IntoIterator<Item: Display>) {
    notes.into_iter().for_each(|note| eprintln!("note: {note}"));
}

/// Writes the whole file or nothing, and over nothing but another model.
fn save(model: &Model, path: &Path) -> Result<()> {
    let is_other_file =
        std::fs::read(path).is_ok_and(|old| !old.is_empty() && !stored::MODEL.recognises(&old));
    ensure!(
        !is_other_file,
        "{} exists and is not a model, so it was left as it is. Save under another name.",
        path.display()
    );
    let text = stored::MODEL.write(model);
    let write = || {
        let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
        file.write_all(text.as_bytes())?;
        file.commit()
    };
    write().with_context(|| format!("{} can't be written", path.display()))
}
