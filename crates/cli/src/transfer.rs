use std::path::PathBuf;
use std::slice;

use anyhow::{Context, anyhow};
use overtone_core::Spec;
use overtone_core::calibrate::Evidence;
use overtone_core::transfer::{self, Against, Compare, Comparison, Options, Outcome, Study};
use serde_json::json;

use crate::input::Reading;
use crate::output::{self, Delivery, figure};
use crate::recipe::{RecipeArgs, naming};
use crate::threads;

#[derive(clap::Args)]
pub struct Args {
    /// The calibration spectra, from the primary instrument
    primary: PathBuf,
    /// Spectra from the secondary instrument. Without standards or reference values, they must be of typical samples
    secondary: PathBuf,
    #[arg(long = "method", value_name = "SPEC", num_args = 1.., help = naming("A method; repeat it to compare, or give none for all that apply", &transfer::FAMILY))]
    methods: Vec<Spec>,
    /// Take ids that both files have for different samples
    #[arg(long)]
    unpaired: bool,
    /// A table of reference values for the secondary's spectra, matched by id
    #[arg(long, value_name = "FILE")]
    secondary_reference: Vec<PathBuf>,
    /// The method that the others are compared with, if not the first
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
    #[command(flatten)]
    delivery: Delivery,
    #[command(flatten)]
    recipe: RecipeArgs,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: Args) -> anyhow::Result<String> {
    let comparison = compare(&args)?;
    output::print_notes(&comparison.survey.notes);
    let mut ran = Vec::new();
    for entry in &comparison.entries {
        match &entry.outcome {
            Ok(outcome) => ran.push((&entry.method, outcome)),
            Err(error) if args.methods.is_empty() => eprintln!("note: {}: {error}", entry.method),
            Err(error) => return Err(anyhow!("{}: {error}", entry.method)),
        }
    }
    let (_, first) = *ran
        .first()
        .context("no method can work with these spectra")?;
    let baseline = match &args.baseline {
        Some(name) => (ran
            .iter()
            .find(|(method, _)| method.name() == name || method.to_string() == *name))
        .map(|&(_, outcome)| outcome)
        .with_context(|| format!("--baseline: {name} is not among the methods that ran"))?,
        None => first,
    };
    args.delivery.deliver(&first.model)?;
    Ok(if args.delivery.json {
        as_json(&comparison, &ran, baseline)
    } else {
        as_tables(&comparison, &ran, baseline)
    })
}

fn compare(args: &Args) -> anyhow::Result<Comparison> {
    let primary = args.reading.load(slice::from_ref(&args.primary))?;
    let test = args.recipe.load_test(&args.reading)?;
    let reading = args.reading.with_references(&args.secondary_reference);
    let secondary = reading.load(slice::from_ref(&args.secondary))?;
    let recipe = args
        .recipe
        .recipe([&primary, &secondary].into_iter().chain(&test))?;
    // Running the command is the user's word for it.
    let options = Options {
        unpaired: args.unpaired,
        typical: true,
        ..Options::default()
    };
    let study = Study::new(&primary, test.as_ref(), &secondary, &recipe, &options)?;
    let compare = match &args.methods[..] {
        [] => Compare::all(study),
        methods => Compare::new(study, methods)?,
    };
    Ok(threads::complete(&compare)?)
}

fn as_json(comparison: &Comparison, ran: &[(&Spec, &Outcome)], baseline: &Outcome) -> String {
    let entry = |&(method, outcome): &(&Spec, &Outcome)| {
        let headline = &outcome.model.headline;
        let rmse =
            |evidence: Evidence| (headline.evidence == evidence).then_some(headline.merit.rmse);
        let figures = |against: Against| {
            let contrast = outcome.contrast(baseline, against);
            json!({
                "fitted": outcome.fitted(against),
                "held_out": outcome.held_out(against),
                "improvement": contrast.improvement,
                "wilcoxon_errors": contrast.errors_p,
                "wilcoxon_predictions": contrast.predictions_p,
            })
        };
        json!({
            "method": method,
            "chosen": outcome.chosen,
            "rmsec": outcome.fitted(Against::Reference).map(|merit| merit.rmse),
            "rmsecv": rmse(Evidence::CrossValidated),
            "rmsep": rmse(Evidence::Tested),
            "headline": headline,
            "against_reference": figures(Against::Reference),
            "against_primary": figures(Against::Primary),
        })
    };
    let survey = &comparison.survey;
    output::json(&json!({
        "methods": Vec::from_iter(ran.iter().map(entry)),
        "secondary": {"samples": survey.samples, "standards": survey.standards, "labelled": survey.labelled, "tested": survey.tested},
        "notes": survey.notes,
    }))
}

fn as_tables(comparison: &Comparison, ran: &[(&Spec, &Outcome)], baseline: &Outcome) -> String {
    let error = if comparison.survey.tested > 0 {
        "RMSEP"
    } else {
        "RMSECV"
    };
    let header = [
        "", "RMSEC", error, "bias", "bias p", "SEP", "slope", "r", "r p", "h %", "errors p",
        "values p",
    ];
    let table = |(against, title): (Against, &str)| {
        let row = |&(_, outcome): &(&Spec, &Outcome)| {
            let (m, contrast) = (
                outcome.held_out(against)?,
                outcome.contrast(baseline, against),
            );
            let fitted = outcome.fitted(against).map(|merit| merit.rmse);
            let merits = [
                fitted,
                Some(m.rmse),
                Some(m.bias),
                m.bias_p,
                m.sep,
                m.slope,
                m.r,
                m.r_p,
            ];
            let figures = merits.into_iter().chain([
                contrast.improvement,
                contrast.errors_p,
                contrast.predictions_p,
            ]);
            Some(
                [outcome.chosen.to_string()]
                    .into_iter()
                    .chain(figures.map(figure))
                    .collect(),
            )
        };
        let rows: Vec<Vec<String>> = ran.iter().filter_map(row).collect();
        let title = format!(
            "Against {title}. Improvement h and the Wilcoxon tests are over {}.",
            baseline.chosen.name()
        );
        (!rows.is_empty()).then(|| {
            format!(
                "{title}\n{}",
                output::table(&header, header.len() - 1, rows)
            )
        })
    };
    let unchecked = |&(_, outcome): &(&Spec, &Outcome)| {
        outcome.model.caution().map(|_| {
            vec![
                outcome.chosen.to_string(),
                figure(outcome.model.headline.merit.rmse),
            ]
        })
    };
    let unchecked: Vec<Vec<String>> = ran.iter().filter_map(unchecked).collect();
    let estimates = (!unchecked.is_empty())
        .then(|| output::table(&["", "RMSE, unchecked estimate"], 1, unchecked));
    let tables = [
        (Against::Reference, "the reference values"),
        (Against::Primary, "the primary's own predictions"),
    ];
    let opening = comparison.survey.sentence() + "\n";
    Vec::from_iter(
        [opening]
            .into_iter()
            .chain(tables.into_iter().filter_map(table))
            .chain(estimates),
    )
    .join("\n")
}
