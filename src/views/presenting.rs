//! The bar's buttons for showing the page to others.

use leptos::prelude::*;
use overtone_core::Error;
use wasm_bindgen_futures::JsFuture;

use crate::state::{Action, Errands, Keeper, Link, Location, Workbench};
use crate::widgets::{Glyph, IconButton, Tone};

const CHAIN: Glyph = Glyph(
    "m8 12 4-4M9 5.5l1.2-1.2a3.9 3.9 0 0 1 5.5 5.5L14.5 11M11 14.5l-1.2 1.2a3.9 3.9 0 0 1-5.5-5.5L5.5 9",
);
const SCREEN: Glyph = Glyph("M2 3.5h16M3.5 3.5v9h13v-9M10 12.5v2M7 17.5l3-3 3 3");

#[component]
pub fn CopyLink() -> impl IntoView {
    let (location, errands, project) = (Location::get(), Errands::get(), Workbench::get().project);
    let keeper = Keeper::get();
    let copy = move |_| {
        let is_private = project.read().data.is_some() && Link::of(&project.read()).is_none();
        let told = match location.query().is_empty() {
            false => "Link copied. It opens this view with these settings.",
            true => "Link copied. It opens this view.",
        };
        // A page that is not served securely has no clipboard.
        let clipboard = window()
            .is_secure_context()
            .then(|| window().navigator().clipboard());
        let writing =
            clipboard.map(|clipboard| JsFuture::from(clipboard.write_text(&location.url())));
        errands.run("Copying the link…", async move {
            let refused = || {
                Error::Data(
                    "The browser would not copy the link. Copy it from the address bar.".into(),
                )
            };
            writing.ok_or_else(refused)?.await.map_err(|_| refused())?;
            if is_private && untrack(|| location.query()).is_empty() {
                let text = "Link copied. It opens this view only, since a link never carries your own data. \
                            To share the work, send its project file.";
                let save = move || errands.run("Saving…", keeper.download());
                errands.offer(Tone::Plain, text.into(), vec![Action::new("Save project", save)]);
            } else {
                errands.tell(told);
            }
            Ok(())
        });
    };
    view! { <IconButton glyph=CHAIN label="Copy link" class:spelt=true on:click=copy /> }
}

/// Large type and thick lines. It belongs to the screen, so it lasts as long as the tab, and stays
/// out of links.
#[component]
pub fn Projector() -> impl IntoView {
    const KEY: &str = "overtone-projector";
    let session = || window().session_storage().ok().flatten();
    let stored = session().and_then(|session| session.get_item(KEY).ok()?);
    let is_on = RwSignal::new(stored.is_some());
    Effect::new(move || {
        let is_on = is_on.get();
        _ = document()
            .document_element()
            .map(|root| root.toggle_attribute_with_force("data-projector", is_on));
        _ = session().map(|session| {
            if is_on {
                session.set_item(KEY, "on")
            } else {
                session.remove_item(KEY)
            }
        });
    });
    view! {
        <IconButton
            glyph=SCREEN
            label="Projector mode"
            class:projector=true
            class:spelt=true
            attr:aria-pressed=move || is_on.get().to_string()
            on:click=move |_| is_on.update(|is_on| *is_on = !*is_on)
        />
    }
}
