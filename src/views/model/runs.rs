//! The runs that the user has kept, side by side on the same samples.

use leptos::prelude::*;
use overtone_core::calibrate::{Compared, Run};
use overtone_core::{Recipe, Spec};
use overtone_worker::jobs::Compare;

use super::names;
use crate::chart::{Colour, Plot, Series};
use crate::pool::{Answer, Computed};
use crate::state::{Data, Workbench};
use crate::views::merit;
use crate::widgets::{
    Answered, Card, Glyph, IconButton, Notice, Section, Sheet, Shown, Table, Tone, optional_chart,
    words,
};

const TITLE: &str = "Kept runs";

const LINEAR_AND_SPLINE: [&str; 6] = [
    "pls",
    "pcr",
    "spline-pls:form=channels",
    "spline-pls:form=additive,penalty=0",
    "spline-pls:form=curve",
    "spline-pls:form=additive",
];

/// The kept runs on the project's own split. There is no job while none is kept.
pub fn computed() -> Computed<Compare> {
    let Workbench { project, data, .. } = Workbench::get();
    let comparison = Computed::kept(move || {
        let project = project.read();
        Some(Compare {
            data: project
                .data
                .as_ref()
                .filter(|_| !project.kept.is_empty())?
                .id(),
            test: project.test.as_ref().map(Data::id),
            // Without what the runs replace, so that trying another model repeats nothing.
            recipe: Run::of(&Recipe::default()).within(&project.recipe),
            runs: project.kept.clone(),
        })
    });
    comparison.only(move |job| data.get().is_some_and(|data| data.id() == job.data))
}

#[component]
pub fn KeepRuns() -> impl IntoView {
    let Workbench {
        project, recipe, ..
    } = Workbench::get();
    let current = move || Run::of(&recipe.get());
    let keep = move |mut runs: Vec<Run>| {
        runs.retain(|run| !project.read().kept.contains(run));
        project.write().kept.extend(runs);
    };
    let keep_six = move |_| {
        let models = LINEAR_AND_SPLINE
            .iter()
            .flat_map(|model| model.parse::<Spec>());
        keep(models.map(|model| Run { model, ..current() }).collect());
    };
    view! {
        <Section title="Compare">
            <p class="muted">"Kept runs are always judged on the same samples as the model."</p>
            <button disabled=move || project.read().kept.contains(&current()) on:click=move |_| keep(vec![current()])>
                "Keep this run"
            </button>
            <button on:click=keep_six>"Compare six methods"</button>
        </Section>
    }
}

#[component]
pub fn KeptRuns() -> impl IntoView {
    let project = Workbench::get().project;
    let comparison = computed();
    view! {
        <Show when=move || !project.read().kept.is_empty()>
            <Answered of=comparison children=results />
        </Show>
    }
}

fn results(comparison: Shown<Compare>) -> impl IntoView {
    let Workbench {
        project, recipe, ..
    } = Workbench::get();
    let sheet = Signal::derive(move || {
        let runs = comparison.read().job.runs.clone();
        sheet(&comparison.read()).views("Recipe", vec![""; runs.len()], move |row| {
            let run = StoredValue::new(runs[row].clone());
            view! {
                <button class="quiet" on:click=move |_| recipe.set(run.read_value().within(&recipe.get()))>"Open"</button>
                <IconButton
                    glyph=Glyph::CLOSE
                    label="Remove this run"
                    on:click=move |_| project.write().kept.retain(|kept| *kept != *run.read_value())
                />
            }
        })
    });
    let failures = move || {
        let answer = comparison.get();
        let failure = |(run, outcome): (&Run, &overtone_core::Result<Compared>)| {
            let text = format!(
                "{} has no result. {}",
                names::model(&run.model),
                words::error(outcome.as_ref().err()?)
            );
            Some(view! { <Notice tone=Tone::Warning text /> })
        };
        answer
            .job
            .runs
            .iter()
            .zip(&answer.runs)
            .filter_map(failure)
            .collect_view()
    };
    let plot = Memo::new_owning(move |_| (residuals(&comparison.read()), true));
    let clear =
        move || view! { <button on:click=move |_| project.write().kept.clear()>"Clear"</button> };
    let caption =
        "A small p says that a run’s errors really are larger than the best run’s (Wilcoxon test)";
    view! {
        <Card title=TITLE caption actions=clear><Table label=TITLE sheet /></Card>
        {failures}
        {optional_chart(plot)}
    }
}

pub fn sheet(comparison: &Answer<Compare>) -> Sheet {
    let runs = &comparison.job.runs;
    let outcomes = || comparison.runs.iter().map(|outcome| outcome.as_ref().ok());
    let text =
        |of: fn(&Compared) -> String| outcomes().map(move |run| run.map_or(words::NONE.into(), of));
    let name = |(place, run): (usize, &Run)| {
        let is_best = runs.len() > 1 && comparison.best == Some(place);
        names::model(&run.model) + if is_best { " (best)" } else { "" }
    };
    let symbol = outcomes()
        .flatten()
        .next()
        .map_or("RMSE", |run| run.headline.evidence.symbol());
    Sheet::default()
        .text("Model", runs.iter().enumerate().map(name))
        .figures(symbol, outcomes().map(|run| Some(run?.headline.merit.rmse)))
        .chances("p", outcomes().map(|run| run?.p))
        .text(
            "Preprocessing",
            runs.iter()
                .map(|run| names::preparation(&run.steps, &run.selectors)),
        )
        .text("Obtained as", text(|run| merit::origin(&run.headline)))
        .text("Tuned to", text(|run| names::tuning(&run.chosen)))
}

/// The best run's residuals over those of the first other run.
pub fn residuals(comparison: &Answer<Compare>) -> Option<Plot> {
    let best = comparison.best?;
    let other = (0..comparison.runs.len())
        .find(|&place| place != best && comparison.runs[place].is_ok())?;
    let series = |place: usize, colour: Colour| {
        let (run, Compared { rows, trend, .. }) = (
            &comparison.job.runs[place],
            comparison.runs[place].as_ref().ok()?,
        );
        let name = format!(
            "{} ({})",
            names::model(&run.model),
            names::preparation(&run.steps, &run.selectors)
        );
        let points = Series::points(
            rows.iter().map(|row| row.unseen()),
            rows.iter().map(|row| row.reference - row.unseen()),
        );
        let trend = Series::path(
            trend.iter().map(|point| point.0),
            trend.iter().map(|point| point.1),
        );
        Some([
            trend.colour(colour),
            points
                .samples(rows.iter().map(|row| &row.id))
                .name(name)
                .colour(colour),
        ])
    };
    let plot = Plot::new("Residuals, side by side")
        .caption("Each with its best parabola: a bend is something that the model has missed")
        .x(format!("Predicted {}", comparison.job.recipe.property))
        .y("Reference − predicted")
        .horizontal(0.0, "")
        .with_all(series(other, Colour::Series(1))?)
        .with_all(series(best, Colour::Series(0))?);
    Some(plot)
}
