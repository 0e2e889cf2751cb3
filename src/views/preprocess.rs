//! The chain of steps, with the spectra before and after it, and what it does to the error.

use leptos::prelude::*;
use overtone_core::calibrate::Evidence;
use overtone_core::{Dataset, Recipe, Spec, steps};
use overtone_worker::jobs::{Calibrate, Preview};

use super::colouring::Colouring;
use super::recipe::{LitSample, onward, titles};
use super::{merit, with_data};
use crate::chart::{Chart, Plot, Series};
use crate::pool::{Activity, Computed, State};
use crate::state::{Data, Workbench};
use crate::widgets::{
    Answered, Card, Chain, Empty, Figure, Figures, Late, Section, Shown, View, bind, words,
};

const TITLE: &str = "Preprocess";
const LEAD: &str = "Take out what has nothing to do with the chemistry: scatter, baselines, noise.";

/// The chains that most calibrations begin with.
const USUAL: [(&str, &[&str]); 3] = [
    ("SNV", &["snv"]),
    ("First derivative", &["savgol:deriv=1"]),
    ("Both", &["snv", "savgol:deriv=1"]),
];

#[component]
pub fn PreprocessView() -> impl IntoView {
    with_data(TITLE, LEAD, preprocess)
}

fn preprocess(data: Data) -> impl IntoView {
    let recipe = Workbench::get().recipe;
    let colouring = Colouring::by_property();
    let (id, rows) = (data.id(), data.rows());
    let preview = Computed::new(move || {
        Some(Preview {
            data: id,
            recipe: recipe.get(),
        })
    });

    let has_references = data.samples.properties().next().is_some();
    let own = data.clone();
    let controls = move || {
        let colouring = colouring.control(&own);
        view! {
            <Section title="Steps">
                <p class="muted">
                    "They apply in this order. A step that learns from the data learns again in \
                     every fold."
                </p>
                <Chain family=&steps::FAMILY specs=bind!(recipe, steps) />
            </Section>
            <Section title="Display">{colouring}</Section>
        }
    };
    view! {
        <View title=TITLE lead=LEAD controls actions=move || has_references.then(onward)>
            {has_references.then(|| effect(preview.activity))}
            <Answered of=preview children=move |preview| charts(preview, colouring, rows) />
            <LitSample data />
        </View>
    }
}

fn charts(preview: Shown<Preview>, colouring: Colouring, rows: usize) -> impl IntoView {
    let plot = move |title: &str, y: &str, data: &Dataset| {
        let spectra = Series::spectra(data.spectra().clone()).samples(data.ids());
        Plot::new(title)
            .x(data.spectra().axis())
            .y(y)
            .with(spectra.colour_by(colouring.column(data.samples())))
    };
    // Most changes leave these as they are, and they take as long to draw as the others.
    let loaded = Memo::new(move |_| preview.read().before.clone());
    let before = move || {
        let before = &*loaded.read();
        let caption = match before.rows() {
            shown if shown < rows => format!("As loaded: {shown} of {rows} spectra"),
            _ => "As loaded".into(),
        };
        plot("Before", "Signal", before).caption(caption)
    };
    let after = move || {
        let preview = preview.get();
        let caption = titles(&steps::FAMILY, &preview.job.recipe.steps);
        plot("After", "Preprocessed signal", &preview.after).caption(caption)
    };
    view! {
        <Card class:half-screen=true>
            <Chart plot=before />
        </Card>
        <Show when=move || !preview.read().job.recipe.steps.is_empty() fallback=Invitation>
            <Late><Card class:half-screen=true><Chart plot=after /></Card></Late>
        </Show>
    }
}

#[component]
fn Invitation() -> impl IntoView {
    let steps = bind!(Workbench::get().recipe, steps);
    let button = move |(label, specs): (&'static str, &'static [&str])| {
        let chain = move || specs.iter().flat_map(|spec| spec.parse()).collect();
        view! { <button on:click=move |_| steps.set(chain())>{label}</button> }
    };
    view! {
        <Empty
            title="No steps yet"
            advice="SNV takes out scatter, and a derivative takes out baselines. Try one here, or add any step in the settings."
        >
            <div class="row">{USUAL.map(button)}</div>
        </Empty>
    }
}

/// The error of plain PLS with the steps and without. It is never the test set's, which would then
/// steer the choice of steps.
fn effect(preview: Activity) -> impl IntoView {
    let project = Workbench::get().project;
    let figure = move |label: &'static str, has_steps: bool| {
        let pls = Computed::new(move || {
            let own = project.read().calibration()?;
            let recipe = Recipe {
                steps: if has_steps {
                    own.recipe.steps
                } else {
                    Vec::new()
                },
                selectors: Vec::new(),
                model: Spec::named("pls"),
                ..own.recipe
            };
            (!has_steps || !recipe.steps.is_empty()).then_some(Calibrate { recipe, ..own })
        });
        pls.activity.queue_behind(vec![preview]);
        move || {
            let state = pls.activity.state();
            let answer = pls
                .latest()
                .filter(|_| matches!(state, State::Current | State::Working));
            let figures = answer.as_ref().and_then(|answer| {
                let mut figures = answer.figures.iter();
                figures.rfind(|figures| figures.evidence != Evidence::Tested)
            });
            let note = match (answer.as_ref().zip(figures), &state) {
                (Some((answer, figures)), _) => format!(
                    "{} of PLS for {}. {}",
                    figures.evidence.symbol(),
                    answer.job.recipe.property,
                    merit::origin(figures)
                ),
                (None, State::Idle) => "Add a step to compare".into(),
                (None, State::Working) => "Calibrating…".into(),
                (None, _) => "PLS has no result".into(),
            };
            let value = words::number(figures.map(|figures| figures.merit.rmse));
            let about = "The cross-validated error of plain PLS on every wavelength. Lower is better, \
                         but the best of many tries is partly luck.";
            Figure::new(label, value, note)
                .about(about)
                .busy(state == State::Working)
        }
    };
    let (before, after) = (figure("Error before", false), figure("Error after", true));
    view! { <Figures of=move || vec![before(), after()] /> }
}
