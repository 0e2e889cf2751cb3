//! Files in. Every file that the page opens comes through a [`DropZone`].

use std::sync::OnceLock;

use leptos::ev;
use leptos::prelude::*;
use overtone_worker::jobs::File;
use send_wrapper::SendWrapper;
use web_sys::{Blob, DragEvent};

use super::{Glyph, Icon, IconButton, arrivals};
use crate::pool::Held;

/// One of the user's files.
pub struct Upload {
    pub name: String,
    contents: SendWrapper<Blob>,
    held: OnceLock<Held>,
}

impl Upload {
    pub fn new(name: impl Into<String>, contents: Blob) -> Self {
        Self {
            name: name.into(),
            contents: SendWrapper::new(contents),
            held: OnceLock::new(),
        }
    }

    pub fn contents(&self) -> Blob {
        Blob::clone(&self.contents)
    }

    /// How a job names it. From now on workers can read it, for as long as this is kept.
    pub fn to_file(&self) -> File {
        let held = self.held.get_or_init(|| Held::new(self.contents()));
        File {
            name: self.name.clone(),
            contents: held.id(),
        }
    }
}

/// A copy is out of the workers' reach, so keeping hundreds of them slows no job.
impl Clone for Upload {
    fn clone(&self) -> Self {
        Self::new(&self.name, self.contents())
    }
}

/// Takes files that are dropped on it, or picked after a click.
#[component]
pub fn DropZone(
    label: &'static str,
    /// What kind of files.
    #[prop(optional)]
    hint: &'static str,
    /// Whether it is the main thing in its view. It then takes the files that miss every zone, too.
    #[prop(optional)]
    large: bool,
    /// Gets at least one file.
    #[prop(into)]
    on_files: Callback<(Vec<Upload>,)>,
) -> impl IntoView {
    let is_over = RwSignal::new(false);
    let take = move |uploads: Vec<Upload>| {
        if !uploads.is_empty() {
            on_files.try_run((uploads,));
        }
    };
    let on_drop = move |event: DragEvent| {
        event.prevent_default();
        event.stop_propagation();
        is_over.set(false);
        if let Some(dropped) = event.data_transfer().as_ref().map(arrivals::dropped) {
            leptos::task::spawn_local(async move { take(dropped.await) });
        }
    };
    if large {
        let missing = window_event_listener(ev::drop, on_drop);
        on_cleanup(move || missing.remove());
    }
    view! {
        <label
            class="drop-zone"
            class:large=large
            class:over=is_over
            on:dragover=move |_| is_over.set(true)
            on:dragleave=move |_| is_over.set(false)
            on:drop=on_drop
        >
            <input
                class="unseen"
                type="file"
                multiple
                aria-label=label
                on:change:target=move |event| take(arrivals::picked(&event.target()))
            />
            <Icon glyph=Glyph::UPLOAD />
            <strong>{label}</strong>
            <small>{hint}</small>
        </label>
    }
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
