//! Drop zones for spectra, which also take a folder or pasted cells.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::{ev, html};

use super::{DropZone, Upload, arrivals};
use crate::pool;
use crate::state::{Data, Importer, Opener, Selection};

/// Reads its files as one dataset. If they can't be read, it says why, and `on_data` is not called.
#[component]
pub fn OpenData(
    label: &'static str,
    #[prop(default = "Drop files here, or click to choose")] hint: &'static str,
    #[prop(optional)] large: bool,
    /// May be called after the view has gone, so it should touch only lasting state.
    on_data: impl Fn(Data) + Clone + Send + Sync + 'static,
) -> impl IntoView {
    let (importer, opener) = (Importer::get(), Opener::get());
    let on_files = move |files: Vec<Upload>| {
        if let Some(files) = opener.unless_saved(files) {
            importer.open(Selection::of(files), Arc::new(on_data.clone()));
        }
    };
    view! { <SpectraZone label hint large on_files /> }
}

/// A [`DropZone`] that takes pasted cells while it has the focus, or at any time if it is large.
#[component]
pub fn SpectraZone(
    label: &'static str,
    hint: &'static str,
    large: bool,
    #[prop(into)] on_files: Callback<(Vec<Upload>,)>,
) -> impl IntoView {
    let zone = NodeRef::<html::Div>::new();
    let pasting = window_event_listener(ev::paste, move |event| {
        let focus = document().active_element();
        let has_focus = zone
            .get_untracked()
            .is_some_and(|zone| zone.contains(focus.as_deref()));
        let is_typing = focus.is_some_and(|focus| {
            focus.matches("input:not([type=file]), textarea, dialog *") == Ok(true)
        });
        if event.default_prevented() || !(has_focus || large && !is_typing) {
            return;
        }
        let pasted = event.clipboard_data().map(|data| arrivals::pasted(&data));
        if let Some(files) = pasted.filter(|files| !files.is_empty()) {
            event.prevent_default();
            on_files.run((files,));
        }
    });
    on_cleanup(move || pasting.remove());
    let other_ways = large.then(|| {
        view! {
            <p class="other-ways">
                "You can also "
                <label>
                    "choose a folder"
                    {html::input()
                        .r#type("file")
                        .class("unseen")
                        .attr("webkitdirectory", "")
                        .on(ev::change, move |event| {
                            let files = arrivals::picked(&event_target(&event));
                            if !files.is_empty() {
                                on_files.run((files,));
                            }
                        })}
                </label>
                ", or paste cells from a spreadsheet."
            </p>
        }
    });
    view! {
        <div
            class="spectra-zone"
            node_ref=zone
            on:click=|_| pool::start_reader()
            on:dragenter=|_| pool::start_reader()
        >
            <DropZone label hint large on_files />
            {other_ways}
        </div>
    }
}
