//! What the user sees of the [`Keeper`]: undo and redo, whether the work is safe, and saved work.

use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::Element;

use crate::field;
use crate::state::saved::{self, Summary};
use crate::state::{Errands, Keeper, Location, Project, Safety, Workbench};
use crate::widgets::{Glyph, Icon, IconButton, Notice, Tone};

const UNDO: Glyph = Glyph("M7 4 3 8l4 4M3 8h9a4.5 4.5 0 0 1 0 9H9");
const REDO: Glyph = Glyph("m13 4 4 4-4 4M17 8H8a4.5 4.5 0 0 0 0 9h3");

/// For the bar.
#[component]
pub fn WorkButtons() -> impl IntoView {
    let (keeper, project) = (Keeper::get(), Workbench::get().project);
    window_event_listener(ev::keydown, move |event| {
        // A box that is being typed in has an undo of its own.
        let typing = "textarea, input:is([type=text], [type=number], [type=search])";
        let is_typing = event_target::<Element>(&event).matches(typing) == Ok(true);
        if is_typing || event.alt_key() || !(event.ctrl_key() || event.meta_key()) {
            return;
        }
        match (event.key().to_lowercase().as_str(), event.shift_key()) {
            ("z", false) => keeper.undo(),
            ("z", true) | ("y", false) => keeper.redo(),
            _ => return,
        }
        event.prevent_default();
    });
    let has_work = Memo::new(move |_| *project.read() != Project::default());
    let is_saving = move || (keeper.safety.get() == Safety::Saving).to_string();
    let status = move || match keeper.safety.get() {
        Safety::Saved | Safety::Saving => "Saved",
        Safety::Unsaved(_) => "Not saved",
        Safety::InFile => "Saved to a file",
    };
    view! {
        <Show when=move || has_work.get() || keeper.can_undo() || keeper.can_redo()>
            <IconButton glyph=UNDO label="Undo" attr:disabled=move || !keeper.can_undo() on:click=move |_| keeper.undo() />
            <IconButton glyph=REDO label="Redo" attr:disabled=move || !keeper.can_redo() on:click=move |_| keeper.redo() />
        </Show>
        <Show when=move || has_work.get()>
            <small class="safety" aria-busy=is_saving>{status}</small>
            <a class="button" href=Location::href("export") aria-label="Export">
                <Icon glyph=Glyph::DOWNLOAD />
                <span class="wide-only">"Export"</span>
            </a>
        </Show>
    }
}

/// Stays over every view while the device can't keep the work.
#[component]
pub fn UnsavedWarning() -> impl IntoView {
    let keeper = Keeper::get();
    let safety = Memo::new(move |_| keeper.safety.get());
    move || match safety.get() {
        Safety::Unsaved(cause) => Some(view! {
            <div class="unsaved">
                <Notice tone=Tone::Warning text=format!("Your work is not saved on this device. {cause}")>
                    <SaveProject />
                    <button on:click=move |_| keeper.save()>"Try again"</button>
                </Notice>
            </div>
        }),
        _ => None,
    }
}

#[component]
pub fn SaveProject() -> impl IntoView {
    let (keeper, errands) = (Keeper::get(), Errands::get());
    view! { <button on:click=move |_| errands.run("Saving…", keeper.download())>"Save project"</button> }
}

/// For the first screen.
#[component]
pub fn SavedWork() -> impl IntoView {
    let keeper = Keeper::get();
    let list = RwSignal::new(Vec::new());
    Effect::new(move || {
        keeper.shelf.track();
        spawn_local(async move { _ = list.try_set(saved::list().await.unwrap_or_default()) });
    });
    view! {
        <Show when=move || !list.read().is_empty()>
            <section class="stack" aria-label="Your work">
                <h2>"Your work on this device"</h2>
                <ul class="saved-work">
                    <For each=move || list.get() key=|(key, summary)| (key.clone(), summary.time.clone()) children=entry />
                </ul>
            </section>
        </Show>
    }
}

fn entry((key, summary): (String, Summary)) -> impl IntoView {
    let (keeper, errands, project) = (Keeper::get(), Errands::get(), Workbench::get().project);
    let key = StoredValue::new(key);
    let open = move |_| {
        let key = key.get_value();
        errands.load("Opening…", async move {
            if untrack(|| keeper.key()) != key {
                keeper.resume(&key).await?;
            }
            Location::go(project.read_untracked().first_view());
            Ok(())
        });
    };
    let is_asking = RwSignal::new(false);
    let delete = move |_| {
        let key = key.get_value();
        errands.run("Deleting…", async move { keeper.delete(&key).await });
    };
    let label = format!("Delete {}", summary.name);
    let ask = move || {
        view! { <IconButton glyph=Glyph::CLOSE label=label.clone() on:click=move |_| is_asking.set(true) /> }
    };
    view! {
        <li>
            <button class="resume" on:click=open>
                <strong>{summary.name}</strong>
                <small>{summary.detail}</small>
                <small>{field::to_the_minute(&summary.time)}</small>
            </button>
            <Show when=move || is_asking.get() fallback=ask>
                <button on:click=delete>"Delete"</button>
                <button on:click=move |_| is_asking.set(false)>"Keep"</button>
            </Show>
        </li>
    }
}
