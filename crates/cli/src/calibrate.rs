use std::path::PathBuf;

use overtone_core::calibrate::{Contest, Evidence, Figures, Role};
use overtone_core::stats::Summary;
use overtone_core::validate::Standing;
use overtone_core::{Calibrate, Calibration};
use serde_json::json;

use crate::input::Reading;
use crate::output::{self, Delivery, figure};
use crate::recipe::RecipeArgs;
use crate::threads;

#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or zip archives of spectra
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    delivery: Delivery,
    #[command(flatten)]
    recipe: RecipeArgs,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: Args) -> anyhow::Result<String> {
    let (data, test) = (
        args.reading.load(&args.files)?,
        args.recipe.load_test(&args.reading)?,
    );
    let recipe = args.recipe.recipe([&data].into_iter().chain(&test))?;
    let calibration = threads::complete(&Calibrate::new(&data, test.as_ref(), &recipe)?)?;
    output::print_notes(&calibration.notes);
    args.delivery.deliver(&calibration.model)?;
    Ok(if args.delivery.json {
        as_json(&calibration)
    } else {
        as_tables(&calibration)
    })
}

fn as_json(calibration: &Calibration) -> String {
    let rmse = |evidence: Evidence| calibration.merit(evidence).map(|merit| merit.rmse);
    let model = &calibration.model;
    // After a search this wide, a plain cross-validation says little about the error.
    let has_searched = !model.recipe.selectors.is_empty() || model.recipe.model.name() == "auto";
    output::json(&json!({
        "property": model.property(),
        "model": calibration.chosen,
        "components": calibration.component_count(),
        "rmsec": rmse(Evidence::Fitted),
        "rmsecv": rmse(Evidence::Nested).filter(|_| has_searched).or(rmse(Evidence::CrossValidated)),
        "rmsev": rmse(Evidence::Validation),
        "rmsep": rmse(Evidence::Tested),
        "selected": calibration.selections.first().map(|selection| selection.wavelengths.positions()),
        "headline": model.headline,
        "figures": calibration.figures,
        "contest": calibration.contest,
        "notes": calibration.notes,
    }))
}

fn as_tables(calibration: &Calibration) -> String {
    let (model, headline) = (&calibration.model, &calibration.model.headline);
    let mut opening = format!(
        "{}: {} {} ({}), with {}\n",
        model.property(),
        headline.evidence.symbol(),
        figure(headline.merit.rmse),
        headline.evidence.label(),
        calibration.chosen,
    );
    if let Some(selection) = calibration.selections.first() {
        opening += &format!(
            "{} wavelengths: {}\n",
            selection.wavelengths.channels(),
            selection.wavelengths
        );
    }
    let name = |figures: &Figures| {
        format!(
            "{}, {}",
            figures.evidence.symbol(),
            figures.evidence.label()
        )
    };
    let merits = output::merit_table(
        calibration
            .figures
            .iter()
            .map(|figures| (name(figures), &figures.merit)),
    );
    let set = |(role, set): &(Role, Summary)| {
        let figures = [Some(set.min), Some(set.max), Some(set.mean), set.sd, set.cv].map(figure);
        [role.label().into(), set.count.to_string()]
            .into_iter()
            .chain(figures)
            .collect()
    };
    let sets = output::table(
        &["", "n", "lowest", "highest", "mean", "sd", "CV %"],
        6,
        calibration.sets.iter().map(set),
    );
    let leaderboard = calibration.contest.as_ref().map(leaderboard);
    Vec::from_iter([opening, merits, sets].into_iter().chain(leaderboard)).join("\n")
}

fn leaderboard(Contest { standings, plain }: &Contest) -> String {
    let row = |standing: &Standing| {
        let steps = String::from_iter(standing.steps.iter().map(|step| format!("--step {step} ")));
        vec![
            format!("{steps}--model {}", standing.chosen),
            figure(standing.rmsecv),
            format!("{:.0}", 100.0 * standing.weight),
        ]
    };
    format!(
        "Best plain PLS: {} {} ({})\n\n{}",
        plain.evidence.symbol(),
        figure(plain.merit.rmse),
        plain.evidence.label(),
        output::table(&["", "RMSECV", "weight %"], 2, standings.iter().map(row)),
    )
}
