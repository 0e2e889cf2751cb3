//! What an automatic calibration has tried.

use std::sync::Arc;

use leptos::prelude::*;
use overtone_core::calibrate::Contest;
use overtone_core::validate::Standing;
use overtone_core::{Recipe, Spec};
use overtone_worker::jobs::Calibrate;

use super::names;
use crate::pool::{Computed, State};
use crate::state::Workbench;
use crate::views::merit;
use crate::widgets::{Card, Figure, Sheet, Shown, Table, bind, when_some, words};

const AUTO: &str = "auto";
const TITLE: &str = "Leaderboard";

#[component]
pub fn FindBest() -> impl IntoView {
    let model = bind!(Workbench::get().recipe, model);
    view! {
        <Show when=move || model.get().name() != AUTO>
            <button on:click=move |_| model.set(Spec::named(AUTO))>"Find the best model"</button>
        </Show>
    }
}

/// The leaderboard while the search is running.
#[component]
pub fn LeaderboardSoFar(calibration: Computed<Calibrate>) -> impl IntoView {
    let recipe = Workbench::get().recipe;
    let standings = calibration.gathered(|part| part.standing);
    let so_far = move || {
        let is_searching =
            calibration.activity.state() == State::Working && recipe.get().model.name() == AUTO;
        let found = is_searching.then(|| standings.get())?;
        let mut standings = Vec::from_iter(found.into_iter().filter_map(|(_, standing)| standing));
        standings.sort_by(|a, b| a.rmsecv.total_cmp(&b.rmsecv));
        (!standings.is_empty()).then_some(standings)
    };
    when_some(so_far, move |standings| {
        let caption = Signal::derive(move || {
            format!(
                "Still searching: {} so far",
                words::count(standings.read().len(), "model")
            )
        });
        let sheet = Signal::derive(move || {
            with_links(sheet(&standings.read()), &standings.read(), &recipe.get())
        });
        view! { <Card title=TITLE caption><Table label="Leaderboard so far" sheet /></Card> }
    })
}

#[component]
pub fn Leaderboard(calibration: Shown<Calibrate>) -> impl IntoView {
    let contest = move || calibration.read().contest.clone();
    when_some(contest, move |contest| {
        let caption = Signal::derive(move || verdict(&contest.read()));
        let sheet = Signal::derive(move || {
            with_links(
                final_sheet(&contest.read()),
                &contest.read().standings,
                &calibration.read().job.recipe,
            )
        });
        view! { <Card title=TITLE caption><Table label=TITLE sheet /></Card> }
    })
}

/// The error to beat, as a headline figure.
pub fn plain_pls(contest: &Contest) -> Figure {
    let about = "The error of the best PLS on any of the preprocessings, found in the same way as \
                 the headline. Where it is nearly as low, that simpler model will do.";
    let value = words::number(contest.plain.merit.rmse);
    Figure::new("Best plain PLS", value, merit::origin(&contest.plain)).about(about)
}

pub fn verdict(contest: &Contest) -> String {
    let members = contest
        .standings
        .iter()
        .filter(|standing| standing.weight > 0.0);
    let model = match members.count() {
        1 => "the best".into(),
        count => format!("a weighted average of the best {count}"),
    };
    format!(
        "The model is {model} of these {}. Their RMSECVs were used to choose, so they flatter a little.",
        contest.standings.len()
    )
}

pub fn final_sheet(contest: &Contest) -> Sheet {
    let share =
        |standing: &Standing| (standing.weight > 0.0).then(|| (100.0 * standing.weight).round());
    sheet(&contest.standings).exact("Weight (%)", contest.standings.iter().map(share))
}

/// `standings` are best first.
fn sheet(standings: &[Standing]) -> Sheet {
    let best_pls = standings
        .iter()
        .position(|standing| standing.model.name() == "pls");
    let name = |(place, standing): (usize, &Standing)| match best_pls == Some(place) {
        true => "Best plain PLS".into(),
        false => names::model(&standing.model),
    };
    Sheet::default()
        .text("Model", standings.iter().enumerate().map(name))
        .figures("RMSECV", standings.iter().map(|standing| standing.rmsecv))
        .with_bars()
        .text(
            "Preprocessing",
            standings
                .iter()
                .map(|standing| names::preparation(&standing.steps, &[])),
        )
        .text(
            "Tuned to",
            standings
                .iter()
                .map(|standing| names::tuning(&standing.chosen)),
        )
}

fn with_links(sheet: Sheet, standings: &[Standing], automatic: &Recipe) -> Sheet {
    let recipe = Workbench::get().recipe;
    let recipes: Arc<[Recipe]> = standings
        .iter()
        .map(|standing| standing.recipe(automatic))
        .collect();
    sheet.views("Recipe", standings.iter().map(|_| ""), move |row| {
        let own = recipes[row].clone();
        view! { <button class="quiet" on:click=move |_| recipe.set(own.clone())>"Open"</button> }
    })
}
