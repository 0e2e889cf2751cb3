use std::path::PathBuf;

use anyhow::Context;
use overtone_core::{Model, Prediction, Predictions};
use overtone_formats::stored;
use serde_json::json;

use crate::input::{self, Reading};
use crate::output::{self, figure};

#[derive(clap::Args)]
pub struct Args {
    /// A model that the page or `--save` wrote
    model: PathBuf,
    /// Files, folders or zip archives of spectra
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print JSON in place of tables
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: Args) -> anyhow::Result<String> {
    let model: Model = stored::MODEL
        .read(&input::read(&args.model)?)
        .with_context(|| args.model.display().to_string())?;
    let files = args.reading.load_apart(&args.files)?;
    let predictions = model.predict_files(&files)?;
    output::print_notes(&predictions.notes);
    Ok(if args.json {
        as_json(&predictions)
    } else {
        as_tables(&predictions)
    })
}

fn as_json(predictions: &Predictions) -> String {
    let row = |row: &Prediction| {
        json!({
            "sample": row.sample,
            "value": row.estimate.map(|estimate| estimate.value),
            "low": row.estimate.map(|estimate| estimate.low),
            "high": row.estimate.map(|estimate| estimate.high),
            "verdict": row.verdict,
            "reason": row.reason,
        })
    };
    output::json(&json!({
        "property": predictions.property,
        "predictions": Vec::from_iter(predictions.rows.iter().map(row)),
        "score": predictions.score,
        "evidence": predictions.score.as_ref().map(|_| predictions.evidence),
        "notes": predictions.notes,
    }))
}

fn as_tables(predictions: &Predictions) -> String {
    let row = |row: &Prediction| {
        let figures = row
            .estimate
            .map_or([None; 3], |e| [e.value, e.low, e.high].map(Some))
            .map(figure);
        let verdict = [
            row.verdict.name().into(),
            row.reason.clone().unwrap_or_default(),
        ];
        [row.sample.clone()]
            .into_iter()
            .chain(figures)
            .chain(verdict)
            .collect()
    };
    let header = [
        "sample",
        &predictions.property,
        "95 % low",
        "high",
        "verdict",
        "",
    ];
    let values = output::table(&header, 3, predictions.rows.iter().map(row));
    let score = predictions
        .score
        .iter()
        .map(|score| output::merit_table([("Against the reference values".into(), score)]));
    Vec::from_iter([values].into_iter().chain(score)).join("\n")
}
