//! Files in. Every file that the page opens comes through a [`DropZone`].

use leptos::prelude::*;
use overtone_worker::jobs::File;
use web_sys::{Blob, FileList};

use super::{Glyph, Icon, IconButton};
use crate::pool::Held;
use crate::state::{Data, Errands};
use crate::views::work::ProjectOpener;

/// A file that workers can read, for as long as this is kept.
pub struct Upload {
    pub name: String,
    contents: Held,
}

impl Upload {
    pub fn new(name: impl Into<String>, contents: Blob) -> Self {
        Self {
            name: name.into(),
            contents: Held::new(contents),
        }
    }

    /// How a job names it.
    pub fn to_file(&self) -> File {
        File {
            name: self.name.clone(),
            contents: self.contents.id(),
        }
    }
}

/// Takes files that are dropped on it, or picked after a click.
#[component]
pub fn DropZone(
    label: &'static str,
    /// What kind of files.
    #[prop(optional)]
    hint: &'static str,
    /// Whether it is the main thing in its view.
    #[prop(optional)]
    large: bool,
    /// Gets at least one file.
    #[prop(into)]
    on_files: Callback<(Vec<Upload>,)>,
) -> impl IntoView {
    let is_over = RwSignal::new(false);
    let take = move |list: Option<FileList>| {
        let files = list
            .iter()
            .flat_map(|list| (0..list.length()).filter_map(|i| list.get(i)));
        let uploads = Vec::from_iter(files.map(|file| Upload::new(file.name(), file.into())));
        if !uploads.is_empty() {
            on_files.run((uploads,));
        }
    };
    view! {
        <label
            class="drop-zone"
            class:large=large
            class:over=is_over
            on:dragover=move |_| is_over.set(true)
            on:dragleave=move |_| is_over.set(false)
            on:drop=move |event| {
                is_over.set(false);
                take(event.data_transfer().and_then(|transfer| transfer.files()));
            }
        >
            <input
                class="unseen"
                type="file"
                multiple
                aria-label=label
                on:change:target=move |event| {
                    take(event.target().files());
                    // So that picking the same file again is a change too.
                    event.target().set_value("");
                }
            />
            <Icon glyph=Glyph::UPLOAD />
            <strong>{label}</strong>
            <small>{hint}</small>
        </label>
    }
}

/// A [`DropZone`] that reads its files as one dataset. If they can't be read, it says why, and
/// `on_data` is not called.
#[component]
pub fn OpenData(
    label: &'static str,
    #[prop(default = "Drop files here, or click to choose")] hint: &'static str,
    #[prop(optional)] large: bool,
    /// May be called after the view has gone, so it should touch only lasting state.
    on_data: impl Fn(Data) + Clone + Send + Sync + 'static,
) -> impl IntoView {
    let errands = Errands::get();
    let opener = ProjectOpener::get();
    let on_files = move |files: Vec<Upload>| {
        let Some(files) = opener.unless_project(files) else {
            return;
        };
        let on_data = on_data.clone();
        errands.run("Reading…", async move {
            Data::read(&files).await.map(on_data)
        });
    };
    view! { <DropZone label hint large on_files /> }
}

/// Names something that is loaded.
#[component]
pub fn Chip(
    name: String,
    detail: String,
    #[prop(optional, into)] on_remove: Option<Callback<()>>,
) -> impl IntoView {
    let remove = on_remove.map(|remove| {
        let label = format!("Remove {name}");
        view! { <IconButton glyph=Glyph::CLOSE label on:click=move |_| remove.run(()) /> }
    });
    view! {
        <div class="chip">
            <Icon glyph=Glyph::FILE />
            <div>
                <strong title=name.clone()>{name.clone()}</strong>
                <small>{detail}</small>
            </div>
            {remove}
        </div>
    }
}
