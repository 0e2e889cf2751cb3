use std::collections::HashSet;

use leptos::prelude::*;
use overtone_core::calibrate::{self, Evidence, Role};
use overtone_core::data::Conflict;
use overtone_core::{Calibration, Predictions};
use overtone_worker::jobs::{Calibrate, Combine, Predict};

use crate::pool::{self, Computed};
use crate::state::{Data, Errands, Location, Project, Workbench};
use crate::views::merit;
use crate::widgets::{Figures, Notice, Shown, Tone, words};

/// How the model did, where the new spectra came with reference values.
#[component]
pub fn Score(predictions: Shown<Predict>, calibration: Computed<Calibrate>) -> impl IntoView {
    move || {
        let predictions = predictions.get();
        let figures = calibrate::Figures {
            evidence: Evidence::Tested,
            folds: None,
            merit: predictions.score.clone()?,
        };
        // A model from a file has no data to add to, unless it is the project's own.
        let own = calibration
            .current()
            .filter(|own| own.model == *predictions.job.model);
        let advice = own.map(|own| advice(seen_before(&own, &predictions), figures.merit.count));
        let measures =
            [merit::BIAS, merit::SEP, merit::SLOPE].map(|measure| measure.figure(&figures));
        let error = merit::error(&figures, true);
        Some(view! {
            <Figures>{error} {measures.collect_view()}</Figures>
            {advice}
        })
    }
}

/// How many of the new spectra have the id and the reference value of a calibration sample.
fn seen_before(calibration: &Calibration, predictions: &Predictions) -> usize {
    let learned = calibration
        .rows
        .iter()
        .filter(|row| row.role == Role::Calibration);
    let learned: HashSet<_> = learned
        .map(|row| (&row.id, Some(row.reference.to_bits())))
        .collect();
    let new = predictions
        .rows
        .iter()
        .map(|row| (&row.sample, row.reference.map(f64::to_bits)));
    new.filter(|sample| learned.contains(sample)).count()
}

fn advice(seen: usize, scored: usize) -> impl IntoView {
    let warning = (seen > 0).then(|| {
        let text = format!(
            "The model learned from {seen} of these {scored} samples, so this score flatters it."
        );
        view! { <Notice tone=Tone::Warning text /> }
    });
    let (workbench, errands) = (Workbench::get(), Errands::get());
    let (text, button, suffix) = match conflict(&workbench.project.read_untracked()) {
        None => {
            let text = "These samples have reference values, so the model can learn from them too.";
            (text.into(), "Add them and refit", "")
        }
        Some(Conflict { id, property, .. }) => {
            let text = format!(
                "The model can learn from these samples too, but the id “{id}” already has another \
                 value of “{property}”. If that is the same sample, correct it first."
            );
            (text, "Add them under new ids and refit", " (added)")
        }
    };
    view! {
        {warning}
        <Notice text>
            <button on:click=move |_| refit(workbench, errands, suffix)>{button}</button>
        </Notice>
    }
}

fn conflict(project: &Project) -> Option<Conflict> {
    let data = project.data.as_ref()?;
    let mut files = project.unknowns.iter();
    files.find_map(|more| Conflict::among(&[&data.samples, &more.samples]))
}

fn refit(workbench: Workbench, errands: Errands, suffix: &str) {
    let Project {
        data: Some(data),
        unknowns,
        ..
    } = workbench.project.get_untracked()
    else {
        return;
    };
    let more = unknowns.iter().map(Data::id).collect();
    let combine = Combine {
        data: data.id(),
        more,
        suffix: suffix.into(),
    };
    errands.run("Adding the samples…", async move {
        let name = words::files(unknowns.iter().map(|file| &file.name));
        let combined = Data::new(
            format!("{} + {name}", data.name),
            pool::run(&combine).await?,
        );
        let added = words::count(combined.rows() - data.rows(), "spectrum");
        errands.tell(format!(
            "Added {added}. The split treats them like all the others."
        ));
        workbench.project.update(|project| {
            (project.data, project.opened) = (Some(combined), None);
            project.unknowns.clear();
        });
        Location::go("model");
        Ok(())
    });
}
