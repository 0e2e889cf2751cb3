//! The preview: how files were understood, with their spectra drawn, and the means to correct it.

mod account;
mod corrections;

use std::sync::Arc;

use leptos::html;
use leptos::prelude::*;
use overtone_formats::{Answer, Options, Problem};
use overtone_worker::jobs::{ReadFiles, Thin};

use crate::chart::{Chart, Plot, Series};
use crate::pool::Computed;
use crate::state::{Data, Importer, Receiver, Review, Selection, Workbench};
use crate::widgets::{
    Answered, Card, DropZone, Glyph, IconButton, Notice, Results, Tone, Upload, words,
};

/// Opens over whatever view is showing.
#[component]
pub fn ImportPreview() -> impl IntoView {
    let review = Importer::get().review;
    move || review.get().map(|review| untrack(|| preview(review)))
}

fn preview(Review { selection, on_data }: Review) -> impl IntoView {
    let review = Importer::get().review;
    let name = words::files(selection.files.iter().map(|file| &file.name));
    let options = RwSignal::new(selection.options.clone());
    let selection = StoredValue::new(selection);
    let read = Computed::new(move || {
        Some(ReadFiles {
            options: options.get(),
            ..selection.try_read_value()?.job()
        })
    });
    let outcome = Memo::new(move |_| {
        let answer = read.latest()?;
        let selection = Selection {
            options: answer.job.options.clone(),
            ..selection.get_value()
        };
        Some(selection.data(&answer))
    });
    let data = Memo::new(move |_| outcome.get()?.ok());
    let account = Memo::new(move |_| {
        read.latest()
            .map(|answer| answer.account.clone())
            .unwrap_or_default()
    });
    let obstacle = Memo::new(move |_| {
        let outcome = outcome.get()?;
        let question = account.read().question(&outcome).cloned();
        question.or(outcome.err())
    });

    let dialog = NodeRef::<html::Dialog>::new();
    Effect::new(move || _ = dialog.get().map(|dialog| dialog.show_modal()));
    // Closing it, and not only removing it, gives the focus back.
    let close = move || _ = dialog.get_untracked().map(|dialog| dialog.close());
    let accept = move |_| {
        close();
        _ = data.get_untracked().map(&*on_data);
    };
    view! {
        <dialog class="import" node_ref=dialog aria-label="How the files are read" on:close=move |_| review.set(None)>
            <header>
                <div>
                    <h2>"How the files are read"</h2>
                    <p class="muted">{name}</p>
                </div>
                <IconButton glyph=Glyph::CLOSE label="Close" on:click=move |_| close() />
            </header>
            <div class="import-body">
                <Results of=read>
                    {move || obstacle.get().map(|problem| ask(problem, options))}
                    {move || data.get().map(|data| untrack(|| spectra(data)))}
                    {move || account::account(&account.read())}
                </Results>
                <div class="import-controls">{corrections::corrections(options.into(), account, data)}</div>
            </div>
            <footer>
                <button on:click=move |_| close()>"Cancel"</button>
                <button class="primary" disabled=move || read.current().is_none() || data.read().is_none() on:click=accept>
                    "Use these spectra"
                </button>
            </footer>
        </dialog>
    }
}

fn ask(problem: Problem, options: RwSignal<Options>) -> impl IntoView {
    let tone = if problem.is_question() {
        Tone::Warning
    } else {
        Tone::Bad
    };
    let text = problem.to_string();
    let button = move |answer: Answer| {
        let label = answer.describe().to_owned();
        view! { <button on:click=move |_| options.write().settle(answer.clone())>{label}</button> }
    };
    view! {
        <Notice tone text>
            <div class="choices">{problem.answers.into_iter().map(button).collect_view()}</div>
        </Notice>
    }
}

fn spectra(data: Data) -> impl IntoView {
    let id = data.id();
    let thinned = Computed::new(move || Some(Thin { data: id }));
    let channels = words::count(data.axis.channels(), "wavelength");
    let first_ids = overtone_formats::listed(&data.samples.ids[..data.rows().min(3)]);
    let caption = StoredValue::new(format!(
        "{} · {channels} · from {first_ids}",
        data.describe()
    ));
    view! {
        <Answered of=thinned let:shown>
            <Card>
                <Chart plot=move || {
                    let shown = shown.get();
                    let lines = Series::spectra(shown.spectra()).samples(shown.ids());
                    Plot::new("Preview").caption(caption.get_value()).x(shown.spectra().axis()).y("Signal").with(lines)
                } />
            </Card>
        </Answered>
    }
}

/// For the data being calibrated: how they were read, a way to correct that, and reference values.
#[component]
pub fn HowRead(data: Data) -> impl IntoView {
    let importer = Importer::get();
    let summary = account::summary(&data.provenance.account);
    let review = data.provenance.selection.clone().map(|selection| {
        let review = Review { selection, on_data: loader() };
        view! { <button on:click=move |_| importer.review.set(Some(review.clone()))>"Review how it was read"</button> }
    });
    view! {
        {summary.map(|summary| view! { <small class="muted">{summary}</small> })}
        {review}
        <AddReferences data />
    }
}

/// Joins a table to the user's own files. Those are not saved with the work, so after a reload it
/// asks for them first.
#[component]
pub fn AddReferences(data: Data) -> impl IntoView {
    let (importer, on_data) = (Importer::get(), loader());
    let provenance = data.provenance.clone();
    if let Some(selection) = provenance.selection {
        let on_files = move |references: Vec<Upload>| {
            let mut selection = selection.clone();
            // A corrected table takes the place of its earlier self.
            selection
                .references
                .retain(|old| references.iter().all(|new| new.name != old.name));
            selection.references.extend(references);
            importer.open(selection, on_data.clone());
        };
        let hint = "A table with the same sample ids";
        return Some(view! { <DropZone label="Add reference values" hint on_files /> }.into_any());
    }
    let is_from_files = !provenance.files.is_empty();
    let hint = match provenance.references.is_empty() {
        true => "To review how they were read, or to add reference values",
        false => "With their reference table, to review how they were read",
    };
    let on_files = move |files: Vec<Upload>| {
        let is_table = |file: &Upload| provenance.references.contains(&file.name);
        let (references, files) = files.into_iter().partition(is_table);
        let selection = Selection {
            files,
            references,
            options: provenance.options.clone(),
        };
        importer.review.set(Some(Review {
            selection,
            on_data: on_data.clone(),
        }));
    };
    is_from_files
        .then(|| view! { <DropZone label="Open the same files again" hint on_files /> }.into_any())
}

fn loader() -> Receiver<Data> {
    let workbench = Workbench::get();
    Arc::new(move |data| workbench.load(data))
}
