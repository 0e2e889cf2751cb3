use leptos::prelude::*;
use overtone_core::calibrate::{self, Evidence};
use overtone_core::data::Conflict;
use overtone_worker::jobs::{Calibrate, Combine, Predict};

use crate::pool::{self, Computed};
use crate::state::{Data, Errands, Location, Project, Workbench};
use crate::views::merit;
use crate::widgets::{Figures, Notice, Shown, words};

/// How the model did, where the new spectra came with reference values.
#[component]
pub fn Score(predictions: Shown<Predict>, calibration: Computed<Calibrate>) -> impl IntoView {
    let score = Memo::new(move |_| {
        let predictions = predictions.read();
        Some(calibrate::Figures {
            evidence: predictions.evidence,
            folds: None,
            merit: predictions.score.clone()?,
        })
    });
    let row = move || {
        let row = |score: &calibrate::Figures| {
            let measures = [merit::BIAS, merit::SEP, merit::SLOPE].map(|it| it.figure(score));
            [&[merit::error(score, true)], &measures[..]].concat()
        };
        score.read().as_ref().map(row).unwrap_or_default()
    };
    let offer = move || {
        let is_tested = score.read().as_ref()?.evidence == Evidence::Tested;
        // A model from a file has no data to add to, unless it is the project's own.
        let is_own = calibration.current()?.model == *predictions.read().job.model;
        (is_tested && is_own).then(offer)
    };
    view! {
        <Figures of=row />
        {offer}
    }
}

fn offer() -> impl IntoView {
    let (workbench, errands) = (Workbench::get(), Errands::get());
    let (text, button) = match conflict(&workbench.project.read_untracked()) {
        None => {
            let text = "These samples have reference values, so the model can learn from them too.";
            (text.into(), "Add them and refit")
        }
        Some(Conflict { id, property, .. }) => {
            let text = format!(
                "The model can learn from these samples too, but the id “{id}” already has another \
                 value of “{property}”. If that is the same sample, correct it first."
            );
            (text, "Add them under new ids and refit")
        }
    };
    view! {
        <Notice text>
            <button on:click=move |_| refit(workbench.project, errands)>{button}</button>
        </Notice>
    }
}

fn conflict(project: &Project) -> Option<Conflict> {
    let files = project.data.iter().chain(&project.unknowns);
    Conflict::among(&Vec::from_iter(files.map(|data| &data.samples)))
}

fn refit(project: RwSignal<Project>, errands: Errands) {
    let before = project.get_untracked();
    let Some(data) = before.data.clone() else {
        return;
    };
    let combine = Combine {
        data: data.id(),
        more: before.unknowns.iter().map(Data::id).collect(),
        property: before.recipe.property.clone(),
    };
    errands.load("Adding the samples…", async move {
        let (stored, added) = pool::run(&combine).await?;
        let mut now = project.get_untracked();
        // Other files may have been opened meanwhile.
        if (&now.data, &now.unknowns) != (&before.data, &before.unknowns) {
            return Ok(());
        }
        let extended = data.extended(&before.unknowns, stored);
        let count = words::count(extended.rows() - data.rows(), "spectrum");
        errands.tell(format!("Added {count}."));
        // Left to the split, they might all be tested, and the test set would not be the same.
        if now.recipe.split.name() != "none" {
            now.recipe.pinned.extend(added);
        }
        (now.data, now.opened, now.unknowns) = (Some(extended), None, Vec::new());
        project.set(now);
        Location::go("model");
        Ok(())
    });
}
