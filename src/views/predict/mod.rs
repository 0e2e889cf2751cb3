//! New spectra through a model: the project's own, or one from a file.

mod outcome;
mod score;

use std::sync::Arc;

use leptos::prelude::*;
use overtone_core::Model;
use overtone_worker::jobs::Predict;

use self::outcome::{Outcome, export};

use crate::field;
use crate::pool::{self, Computed};
use crate::state::{Data, Errands, Importer, OpenedModel, Opener, Selection, Workbench};
use crate::widgets::{
    Answered, Chip, DropZone, Empty, Glyph, Icon, Results, Section, SpectraZone, Tone, Upload,
    View, words,
};

#[component]
pub fn PredictView() -> impl IntoView {
    let workbench = Workbench::get();
    let project = workbench.project;
    let calibration = workbench.calibration();
    let opened = Memo::new(move |_| project.read().opened.clone());
    let unknowns = Memo::new(move |_| project.read().unknowns.clone());
    let model = Memo::new(move |_| match opened.get() {
        Some(opened) => Some(opened.model),
        None => Some(Arc::new(calibration.current()?.model.clone())),
    });
    let files = Memo::new(move |_| {
        Vec::from_iter(
            unknowns
                .read()
                .iter()
                .map(|data| (data.name.clone(), data.id())),
        )
    });
    let has_spectra = move || !files.read().is_empty();
    let job = move || {
        Some(Predict {
            model: model.get()?,
            files: files.get(),
        })
    };
    let predictions = Computed::new(move || job().filter(|_| has_spectra()))
        .only(move |job| job.files == *files.read());

    let actions = move || {
        let current = predictions.current();
        current.map(|predictions| {
            view! {
                <button class="primary" on:click=move |_| export(&predictions)>
                    <Icon glyph=Glyph::DOWNLOAD />
                    "Export CSV"
                </button>
            }
        })
    };
    let stage = Memo::new(move |_| match (model.read().is_some(), has_spectra()) {
        (true, true) => Stage::Predicting,
        (true, false) => Stage::NoSpectra,
        (false, _) if project.read().recipe.property.is_empty() => Stage::NoModel,
        (false, _) => Stage::Calibrating,
    });
    let body = move || match stage.get() {
        Stage::NoModel => view! { <NoModel /> }.into_any(),
        Stage::Calibrating => view! { <Results of=calibration /> }.into_any(),
        Stage::NoSpectra => view! { <NoSpectra /> }.into_any(),
        Stage::Predicting => view! {
            <Answered of=predictions let:predictions>
                <Outcome predictions calibration />
            </Answered>
        }
        .into_any(),
    };
    view! {
        <View
            title="Predict"
            lead="A value, a 95 % interval and a verdict for each new spectrum."
            controls=move || controls(opened, model, unknowns)
            actions=move || actions
        >
            {body}
        </View>
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    NoModel,
    Calibrating,
    NoSpectra,
    Predicting,
}

fn controls(
    opened: Memo<Option<OpenedModel>>,
    model: Memo<Option<Arc<Model>>>,
    unknowns: Memo<Vec<Data>>,
) -> impl IntoView {
    let Workbench { project, data, .. } = Workbench::get();
    let origin = move || match opened.get() {
        Some(OpenedModel { name, .. }) => {
            let remove = move |()| project.write().opened = None;
            Some(view! { <Chip name detail="A saved model".into() on_remove=remove /> }.into_any())
        }
        None => {
            let data = data.get().filter(|_| model.read().is_some())?;
            let detail = format!("Made from {}", data.name);
            Some(view! { <Chip name="Your current model".into() detail /> }.into_any())
        }
    };
    let spectra = move || {
        let files = unknowns.get();
        let name = words::files(files.iter().map(|data| &data.name));
        let detail = words::count(files.iter().map(Data::rows).sum(), "spectrum");
        let remove = move |()| project.write().unknowns.clear();
        (!files.is_empty()).then(|| view! { <Chip name detail on_remove=remove /> })
    };
    view! {
        <Section title="Model">
            {origin} {move || model.get().map(|model| facts(&model))} <OpenModel large=false />
        </Section>
        <Section title="New spectra">{spectra} <OpenSpectra large=false /></Section>
    }
}

fn facts(model: &Model) -> impl IntoView + use<> {
    let property = ("Property", model.property().to_string());
    let facts = [vec![property], field::facts(model)].concat();
    let fact = |(name, value)| view! { <dt>{name}</dt> <dd>{value}</dd> };
    view! { <dl class="facts">{facts.into_iter().map(fact).collect_view()}</dl> }
}

#[component]
fn OpenModel(large: bool) -> impl IntoView {
    let (opener, errands) = (Opener::get(), Errands::get());
    let on_files = move |files: Vec<Upload>| match <[_; 1]>::try_from(files) {
        Ok([file]) => opener.model(file),
        Err(_) => errands.offer(
            Tone::Bad,
            "Choose one model file at a time.".into(),
            Vec::new(),
        ),
    };
    view! { <DropZone label="Open a model file" hint="One that Overtone saved" large on_files /> }
}

#[component]
fn OpenSpectra(large: bool) -> impl IntoView {
    let (project, importer) = (Workbench::get().project, Importer::get());
    // Whoever comes here is about to open a file.
    pool::start_reader();
    let on_files = move |files: Vec<Upload>| {
        let on_data = move |unknowns| project.write().unknowns = unknowns;
        importer.open_apart(Selection::of(files), Arc::new(on_data));
    };
    let hint = "Drop files here, or click to choose";
    view! { <SpectraZone label="Open new spectra" hint large on_files /> }
}

#[component]
fn NoModel() -> impl IntoView {
    view! {
        <Empty title="No model yet" advice="Open one that you have saved, or make one first.">
            <OpenModel large=true />
            <a href="#/model">"Make a model"</a>
        </Empty>
    }
}

#[component]
fn NoSpectra() -> impl IntoView {
    view! {
        <Empty
            title="The model is ready"
            advice="Give it new spectra. If they come with reference values, it is scored on them too."
        >
            <OpenSpectra large=true />
        </Empty>
    }
}
