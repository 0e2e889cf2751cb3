//! Calibration transfer: every method that applies, side by side, and the model of one of them.

pub mod charts;
mod controls;
mod questions;
pub mod tables;

use std::sync::Arc;

use leptos::prelude::*;
use overtone_core::Model;
use overtone_core::transfer::{Against, Comparison, FAMILY};
use overtone_worker::jobs::{SweepStandards, Transfer};

use self::charts::Charts;
use self::questions::{ReferenceValues, Typical};
use self::tables::Tables;
use super::model::SaveModel;
use super::{merit, with_references};
use crate::pool::{self, Computed, State};
use crate::state::{Data, Location, OpenedModel, TransferChoices, Workbench};
use crate::widgets::{
    Binding, Empty, Figure, Figures, Late, Notice, OpenData, Results, Tone, View, bind, when_some,
    words,
};

const TITLE: &str = "Transfer";
const LEAD: &str =
    "Make the model work on a second instrument, without measuring everything again.";

/// A comparison as it is shown.
pub struct Report {
    pub comparison: Comparison,
    pub property: String,
    /// Whether some methods are still to come.
    pub is_filling: bool,
}

/// What the parts of the view share.
#[derive(Clone, Copy)]
pub struct Shown {
    report: Signal<Arc<Report>>,
    choices: Binding<TransferChoices>,
}

impl Shown {
    fn against(self) -> Against {
        against(&self.report.read().comparison, self.choices.get().against)
    }
}

/// What was asked for, unless only the other can be had.
pub fn against(comparison: &Comparison, wanted: Against) -> Against {
    let is_possible = |against: &Against| {
        comparison
            .outcomes()
            .any(|(_, outcome)| outcome.held_out(*against).is_some())
    };
    [wanted, Against::Reference, Against::Primary]
        .into_iter()
        .find(is_possible)
        .unwrap_or(wanted)
}

pub fn title(method: &str) -> &'static str {
    FAMILY.find(method).map_or("?", |method| method.title)
}

fn job(workbench: Workbench) -> Option<Transfer> {
    let project = workbench.project.read();
    Some(Transfer {
        primary: project.calibration()?,
        secondary: project.transfer.secondary.as_ref()?.id(),
        options: project.transfer.options_for(&project.recipe.property),
    })
}

/// The comparison that the project describes. Every view that calls this shares one job.
pub fn computed() -> Computed<Transfer> {
    let workbench = Workbench::get();
    let files = |job: &Transfer| (job.primary.data, job.secondary);
    let current = Memo::new(move |_| job(workbench).as_ref().map(files));
    Computed::kept(move || job(workbench)).only(move |job| current.get() == Some(files(job)))
}

/// The transferred model that the user has chosen, once it is up to date.
pub fn model(computed: Computed<Transfer>, method: &str) -> Option<Arc<Model>> {
    Some(computed.current()?.outcome(method)?.model.clone())
}

#[component]
pub fn TransferView() -> impl IntoView {
    with_references(TITLE, LEAD, |data| {
        let project = Workbench::get().project;
        let secondary = Memo::new(move |_| project.read().transfer.secondary.clone());
        move || match secondary.get() {
            None => view! { <View title=TITLE lead=LEAD><NoSecondary /></View> }.into_any(),
            Some(secondary) => untrack(|| compare(data.clone(), secondary)).into_any(),
        }
    })
}

#[component]
fn NoSecondary() -> impl IntoView {
    let project = Workbench::get().project;
    let on_data = move |data| project.write().transfer = TransferChoices::of(data);
    view! {
        <Empty
            title="Add spectra from the secondary instrument"
            advice="A few dozen typical samples will do, even with no reference values. Samples that \
                    both instruments measured, under the same ids, do better still."
        >
            <OpenData label="Open the secondary's spectra" large=true on_data />
        </Empty>
    }
}

fn compare(primary: Data, secondary: Data) -> impl IntoView {
    let workbench = Workbench::get();
    let project = workbench.project;
    let choices = Binding::new(
        move || project.read().transfer.clone(),
        move |choices| project.write().transfer = choices,
    );
    let computed = computed();
    if untrack(|| computed.latest()).is_none() {
        pool::spare_a_core();
    }
    let parts = computed.gathered(|part| part);
    // A first comparison fills in as its methods finish. A later one replaces it whole.
    let report = Memo::new_with_compare(
        move |_| match computed.latest() {
            Some(answer) => Some(Arc::new(Report {
                comparison: answer.output.clone(),
                property: answer.job.primary.recipe.property.clone(),
                is_filling: false,
            })),
            None if computed.activity.state() == State::Working => {
                let comparison = Comparison::of(parts.get().into_iter().map(|(_, part)| part))?;
                Some(Arc::new(Report {
                    comparison,
                    property: untrack(|| workbench.recipe.get().property),
                    is_filling: true,
                }))
            }
            None => None,
        },
        |_, _| true,
    );
    let method = Memo::new(move |_| choices.get().method);
    let model = Signal::derive(move || model(computed, &method.read()));
    let asks_for_sweep = RwSignal::new(false);
    let sweep = Computed::new(move || {
        let answer = computed.current().filter(|answer| {
            answer.survey.standards >= charts::LEAST_FOR_A_SWEEP
                && (charts::is_quick_to_sweep(&answer.survey) || asks_for_sweep.get())
        })?;
        let mut transfer = job(workbench)?;
        transfer.options.standards = None;
        Some(SweepStandards {
            transfer,
            against: against(&answer, choices.get().against),
        })
    });
    sweep.activity.queue_behind(vec![computed.activity]);

    let predict = move |_| {
        let name = format!("Transferred: {}", title(&method.read()));
        project.write().opened = model.get().map(|model| OpenedModel { name, model });
        Location::go("predict");
    };
    let actions = move || {
        view! {
            <button disabled=move || model.read().is_none() on:click=predict>"Predict with it"</button>
            <SaveModel model />
        }
    };
    let body = when_some(
        move || report.get(),
        move |report| view! { <Late>{results(Shown { report, choices }, sweep, asks_for_sweep)}</Late> },
    );
    view! {
        <View
            title=TITLE
            lead=LEAD
            controls=move || controls::controls(primary.clone(), secondary.clone(), choices, report)
            actions
        >
            <div class="transfer" class:filling=move || computed.latest().is_none()>
                <Results of=computed>{body}</Results>
            </div>
        </View>
    }
}

fn results(
    shown: Shown,
    sweep: Computed<SweepStandards>,
    asks_for_sweep: RwSignal<bool>,
) -> impl IntoView {
    let notes = move || {
        let survey = &shown.report.read().comparison.survey;
        [vec![survey.sentence()], survey.notes.clone()].concat()
    };
    let method = bind!(shown.choices, method);
    view! {
        <Typical shown />
        <Figures of=move || headline(&shown.report.read().comparison, &method.get()) />
        {move || remark(&shown.report.read().comparison, &method.get())}
        <For each=notes key=String::clone let:text>
            <Notice text />
        </For>
        <ReferenceValues shown />
        <Late><Tables shown /></Late>
        <Late><Charts shown sweep asks_for_sweep /></Late>
    }
}

/// Why the chosen method has no model, or what to beware of in it.
fn remark(comparison: &Comparison, method: &str) -> Option<impl IntoView + use<>> {
    let mut entries = comparison.entries.iter();
    let (tone, text) = match &entries.find(|entry| entry.method.name() == method)?.outcome {
        Ok(outcome) => (Tone::Warning, outcome.model.caution()?.into()),
        Err(error) => (
            Tone::Plain,
            format!("{} has no model yet. {error}", title(method)),
        ),
    };
    Some(view! { <Notice tone text /> })
}

fn headline(comparison: &Comparison, method: &str) -> Vec<Figure> {
    let Some(outcome) = comparison.outcome(method) else {
        return Vec::new();
    };
    let beside = |name: &str, label: &'static str, about: &'static str| {
        let headline = &comparison.outcome(name)?.model.headline;
        let note = format!(
            "{}, {}",
            headline.evidence.symbol(),
            headline.evidence.label()
        );
        Some(Figure::new(label, words::number(headline.merit.rmse), note).about(about))
    };
    let value = words::number(comparison.survey.primary_error);
    let primary = Figure::new("On the primary", value, "RMSECV, cross-validated")
        .about("The model's error on the instrument that it was made for.");
    let figures = [
        Some(merit::error(&outcome.model.headline, true)),
        beside(
            "none",
            "Without transfer",
            "The error of the primary model on the secondary's spectra as they are.",
        ),
        beside(
            "recalibrate",
            "Recalibrated",
            "The error of a new model from all the secondary's labelled spectra.",
        ),
        Some(primary),
    ];
    figures.into_iter().flatten().collect()
}
