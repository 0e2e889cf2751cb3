//! The screen that a technician lives on: files in, verdicts out.

use std::sync::Arc;

use leptos::prelude::*;
use overtone_core::Result;
use overtone_formats::field::{Checked, Gauge, Order};
use overtone_formats::{Answer, Options, Problem, Request};

use super::cards::Cards;
use super::models::OpenModels;
use super::station::Station;
use super::work;
use crate::field;
use crate::state::Errands;
use crate::widgets::{DropZone, Empty, Notice, Tone, Upload, words};

const MOST_PROBLEMS: usize = 20;

#[component]
pub fn CheckTab() -> impl IntoView {
    let station = Station::get();
    let has_models = Memo::new(move |_| !station.kit.read().gauges.is_empty());
    move || {
        match (has_models.get(), station.is_locked) {
        (true, _) => view! { <Check /> }.into_any(),
        (false, true) => ().into_any(),
        (false, false) => view! {
            <Empty title="No model yet" advice="Open one model, or several for different properties.">
                <OpenModels large=true />
                <a href="./">"Make a model in Overtone"</a>
            </Empty>
        }
        .into_any(),
    }
    }
}

#[component]
fn Check() -> impl IntoView {
    let (station, errands) = (Station::get(), Errands::get());
    // The latest files, and the answers so far to any questions about them.
    let given = ArcRwSignal::new((Arc::new(Vec::<Upload>::new()), Options::default()));
    let kept = given.clone();
    let on_files = move |files: Vec<Upload>| {
        let files = Arc::new(files);
        kept.set((files.clone(), Options::default()));
        // Earlier verdicts must never pass for those of these files, even if they come late.
        station.latest.set(None);
        errands.load("Checking…", async move {
            station.latest.set(None);
            let checked = check(station, &Vec::from_iter(files.iter()), Options::default()).await?;
            station.latest.set(Some(checked.clone()));
            station.record(&checked).await;
            Ok(())
        });
    };
    let settle = Callback::new(move |answer: Answer| {
        given.write().1.settle(answer);
        let (files, options) = given.get_untracked();
        errands.load("Checking…", async move {
            ask_again(station, &files, options).await
        });
    });
    let cautions = move || {
        let caution = |gauge: &Gauge| {
            let text = format!(
                "{}: {}",
                words::capitalised(&gauge.property),
                gauge.model().ok()?.caution()?
            );
            Some(view! { <Notice tone=Tone::Warning text /> })
        };
        station
            .kit
            .read()
            .gauges
            .iter()
            .filter_map(caution)
            .collect_view()
    };
    let is_waiting = Memo::new(move |_| station.latest.read().is_none());
    let outcome = move || {
        let Checked {
            samples,
            problems,
            notes,
        } = station.latest.get()?;
        let notes = (!notes.is_empty()).then(|| {
            view! {
                <details class="muted">
                    <summary>"How the files were read"</summary>
                    {notes.into_iter().map(|note| view! { <p>{note}</p> }).collect_view()}
                </details>
            }
        });
        let more = problems.len().saturating_sub(MOST_PROBLEMS);
        let more = (more > 0).then(|| view! { <Notice tone=Tone::Bad text=format!("And {more} more could not be read.") /> });
        let problems = problems
            .into_iter()
            .take(MOST_PROBLEMS)
            .map(|found| problem(found, settle));
        Some((
            problems.collect_view(),
            more,
            view! { <Cards samples /> },
            notes,
        ))
    };
    view! {
        <div class="intake" class:waiting=is_waiting>
            <DropZone label="Check samples" hint="Tap to choose the instrument’s files, or drop them here" large=true on_files />
        </div>
        {cautions}
        {outcome}
    }
}

async fn check(station: Station, files: &[&Upload], options: Options) -> Result<Checked> {
    let order = Order {
        kit: station.kit.get_untracked(),
        corrections: station.corrections.get_untracked(),
        request: Request {
            options,
            ..Request::default()
        },
        time: field::now(),
    };
    work::run(order, files).await
}

/// Reads again only the files that raised a question, so that no sample is logged twice.
async fn ask_again(station: Station, files: &[Upload], options: Options) -> Result<()> {
    let Some(mut all) = station.latest.get_untracked() else {
        return Ok(());
    };
    let is_in = |problem: &Problem, file: &Upload| {
        problem
            .file
            .as_ref()
            .is_some_and(|name| name.starts_with(&file.name))
    };
    let raised_one = |file: &&Upload| {
        all.problems
            .iter()
            .any(|problem| problem.is_question() && is_in(problem, file))
    };
    let files = Vec::from_iter(files.iter().filter(raised_one));
    let mut more = check(station, &files, options).await?;
    more.samples.retain(|new| {
        all.samples
            .iter()
            .all(|old| old.gravest().files != new.gravest().files)
    });
    all.problems
        .retain(|problem| !files.iter().any(|file| is_in(problem, file)));
    all.problems.extend(more.problems.clone());
    all.samples.extend(more.samples.clone());
    all.notes.extend(more.notes.clone());
    station.latest.set(Some(all));
    station.record(&more).await;
    Ok(())
}

fn problem(problem: Problem, settle: Callback<Answer>) -> impl IntoView {
    let text = problem.to_string();
    let button = move |answer: Answer| {
        let text = answer.describe().to_string();
        view! { <button on:click=move |_| settle.run(answer.clone())>{text}</button> }
    };
    view! { <Notice tone=Tone::Bad text>{problem.answers.into_iter().map(button).collect_view()}</Notice> }
}
