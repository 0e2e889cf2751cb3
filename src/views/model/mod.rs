//! The model: its settings, its figures and its diagnostics.

pub mod charts;
pub mod leaderboard;
pub mod names;
pub mod runs;
pub mod splines;
pub mod tables;

use std::sync::Arc;

use leptos::prelude::*;
use overtone_core::calibrate::Evidence;
use overtone_core::{Model, folds, selectors, splits, steps};
use overtone_worker::jobs::{Calibrate, WriteModel};

use self::charts::Charts;
use self::leaderboard::{FindBest, Leaderboard, LeaderboardSoFar};
use self::runs::{KeepRuns, KeptRuns};
use self::tables::Tables;
use super::recipe::{Excluded, LitSample, ModelForm, PropertySelect, titles};
use super::{merit, with_references};
use crate::pool;
use crate::state::{Data, Errands, Workbench};
use crate::widgets::{
    Answered, Chip, Figure, Figures, Glyph, Icon, Late, Notice, OpenData, Section, Shown, SpecForm,
    View, bind, download, words,
};

const TITLE: &str = "Model";
const LEAD: &str = "Fit a calibration, and learn how well it does on samples that it has not seen.";

#[component]
pub fn ModelView() -> impl IntoView {
    with_references(TITLE, LEAD, calibrate)
}

fn calibrate(data: Data) -> impl IntoView {
    let workbench = Workbench::get();
    let calibration = workbench.calibration();
    let property = bind!(workbench.recipe, property);
    let title = Signal::derive(move || format!("Model of {}", property.get()));
    let model = Signal::derive(move || Some(Arc::new(calibration.current()?.model.clone())));
    let own = data.clone();
    view! {
        <View
            title
            lead=LEAD
            controls=move || controls(own.clone())
            actions=move || view! { <FindBest /><SaveModel model /> }
        >
            <LeaderboardSoFar calibration />
            <Answered of=calibration let:calibration>
                <Figures of=move || headline(calibration) />
                <For each=move || calibration.read().notes.clone() key=String::clone let:text>
                    <Notice text />
                </For>
                <Leaderboard calibration />
                <KeptRuns />
                <Charts calibration />
                <Tables calibration />
            </Answered>
            <LitSample data />
        </View>
    }
}

fn controls(data: Data) -> impl IntoView {
    let Workbench {
        project, recipe, ..
    } = Workbench::get();
    let test = Memo::new(move |_| project.read().test.clone());
    let test_file = move || match test.get() {
        Some(test) => {
            let remove = move |()| project.write().test = None;
            view! { <Chip name=test.name.clone() detail=test.describe() on_remove=remove /> }
                .into_any()
        }
        None => {
            let on_data = move |test| project.write().test = Some(test);
            let hint = "Spectra with reference values";
            view! { <OpenData label="Open a separate test file" hint on_data /> }.into_any()
        }
    };
    let pinned = move || {
        let count = recipe.get().pinned.len();
        let release = move |()| project.write().recipe.pinned.clear();
        let (name, detail) = (
            words::count(count, "added sample"),
            "Kept out of the split".into(),
        );
        (count > 0).then(|| view! { <Chip name detail on_remove=release /> })
    };
    let selection = move || {
        let chosen = recipe.get().selectors;
        (!chosen.is_empty()).then(|| {
            view! {
                <dt>"Wavelengths"</dt>
                <dd><a href="#/wavelengths">{titles(&selectors::FAMILY, &chosen)}</a></dd>
            }
        })
    };
    view! {
        <Section title="Calibration">
            <PropertySelect data />
            <dl class="facts">
                <dt>"Preprocessing"</dt>
                <dd><a href="#/preprocess">{move || titles(&steps::FAMILY, &recipe.get().steps)}</a></dd>
                {selection}
            </dl>
            <Late><ModelForm /></Late>
        </Section>
        <KeepRuns />
        <Section title="Test set">
            <SpecForm label="Split" family=&splits::FAMILY spec=bind!(recipe, split) />
            {pinned}
            {test_file}
        </Section>
        <Section title="Cross-validation">
            <SpecForm label="Fold plan" family=&folds::FAMILY spec=bind!(recipe, cv) />
        </Section>
        <Excluded advice="Click a sample in a chart or in the table, then choose Exclude." />
    }
}

fn headline(calibration: Shown<Calibrate>) -> Vec<Figure> {
    let calibration = calibration.get();
    let headline = &calibration.model.headline;
    // Beside a test, the most searching cross-validation; otherwise the fit.
    let beside = match headline.evidence {
        Evidence::Tested => calibration.figures.iter().rev().nth(1),
        _ => calibration.figures.first(),
    };
    let components = calibration.component_count().map(|count| {
        let note = match calibration.job.recipe.model.get("components") {
            Some(_) => "Fixed by you",
            None => "Chosen for you",
        };
        let about = "How many patterns in the spectra the model uses. Too few miss the signal, \
                     and too many fit the noise.";
        Figure::new("Components", count.to_string(), note).about(about)
    });
    let figures = [
        Some(merit::error(headline, true)),
        Some(merit::R2.figure(headline)),
        Some(merit::RPD.figure(headline)),
        beside.map(|figures| merit::error(figures, false)),
        components,
        calibration.contest.as_ref().map(leaderboard::plain_pls),
    ];
    figures.into_iter().flatten().collect()
}

/// A button that downloads a model's file.
#[component]
pub fn SaveModel(model: Signal<Option<Arc<Model>>>) -> impl IntoView {
    let errands = Errands::get();
    let warning = NodeRef::<leptos::html::Dialog>::new();
    let save = move || {
        let Some(model) = model.get() else { return };
        errands.run("Saving…", async move {
            let name = match model.transfer {
                Some(_) => format!("{}.secondary.model.json", model.property()),
                None => format!("{}.model.json", model.property()),
            };
            let text = pool::run(&WriteModel { model }).await?;
            download(&name, "application/json", text.as_bytes());
            Ok(())
        });
    };
    let ask_or_save = move |_| match (model.get(), warning.get()) {
        (Some(model), Some(warning)) if model.holds_spectra() => _ = warning.show_modal(),
        _ => save(),
    };
    let heading = "This file will hold your spectra";
    view! {
        <dialog class="question" node_ref=warning aria-label=heading>
            <form method="dialog" class="stack">
                <h2>{heading}</h2>
                <p>
                    "This model predicts by comparing a new spectrum with the calibration spectra, so \
                     anyone who gets its file can read them. PLS and spline PLS models hold only their mean."
                </p>
                <div class="row">
                    <button class="primary" on:click=move |_| save()>"Save with the spectra"</button>
                    <button>"Cancel"</button>
                </div>
            </form>
        </dialog>
        <button class="primary" disabled=move || model.read().is_none() on:click=ask_or_save>
            <Icon glyph=Glyph::DOWNLOAD />
            "Save model"
        </button>
    }
}
