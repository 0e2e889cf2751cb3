//! The frame around every view.

use std::time::Duration;

use leptos::prelude::*;
use leptos::{ev, html};

use crate::chart::Highlight;
use crate::routes::{Place, ROUTES, Route};
use crate::state::{self, Action, Errands, Keeper, Location, Toast, Workbench};
use crate::views::import::ImportPreview;
use crate::views::presenting::{CopyLink, Projector};
use crate::views::work::{UnsavedWarning, WorkButtons};
use crate::widgets::{Glyph, Icon, IconButton, Late, Notice, Tone};

#[component]
pub fn App() -> impl IntoView {
    state::provide();
    // A file that misses a drop zone would otherwise replace the page, and the work in it.
    window_event_listener(ev::dragover, |event| event.prevent_default());
    window_event_listener(ev::drop, |event| event.prevent_default());
    view! { <Late><Shell /></Late> }
}

#[component]
fn Shell() -> impl IntoView {
    let location = Location::get();
    let current = Memo::new(move |_| {
        let path = location.segment(0);
        ROUTES
            .iter()
            .position(|route| route.path == path)
            .unwrap_or(0)
    });
    let main = NodeRef::<html::Main>::new();
    let lit = expect_context::<Highlight>().0;
    Effect::new(move |before: Option<()>| {
        document().set_title(&format!("{} · Overtone", ROUTES[current.get()].title));
        if before.is_some() {
            lit.set(None);
            _ = main.get_untracked().map(|main| main.focus());
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
    });

    let link = move |(index, route)| rail_link(route, move || current.get() == index);
    let is_restored = Keeper::get().is_restored;
    let view = move || {
        let view = ROUTES[current.get()].view;
        is_restored.get().then(|| untrack(view))
    };
    view! {
        <div class="shell">
            <Bar />
            <nav class="rail" aria-label="Views">
                <Late>{ROUTES.iter().enumerate().map(link).collect_view()}</Late>
            </nav>
            <main node_ref=main tabindex="-1"><UnsavedWarning /> {view}</main>
            <Late><ImportPreview /><Toasts /></Late>
        </div>
    }
}

#[component]
fn Bar() -> impl IntoView {
    let data = Workbench::get().data;
    let loaded = move || {
        data.get().map(|data| {
            view! {
                <p class="bar-data">
                    <strong>{data.name.clone()}</strong>
                    <small>{data.describe()}</small>
                </p>
            }
        })
    };
    view! {
        <header class="bar">
            <a class="brand" href=Location::href("")>
                <img src="icon.svg" alt="" width="24" height="24" />
                "Overtone"
            </a>
            {loaded}
            <div class="bar-end row">
                <span class="promise">
                    <Icon glyph=Glyph::LOCK />
                    "Your data stays on this device"
                </span>
                <Late>
                    <CopyLink />
                    <Projector />
                    <WorkButtons />
                </Late>
            </div>
        </header>
    }
}

fn rail_link(route: &Route, is_current: impl Fn() -> bool + Send + 'static) -> Option<AnyView> {
    let (glyph, is_apart) = match route.place {
        Place::Step(glyph) => (glyph, false),
        Place::Apart(glyph) => (glyph, true),
        Place::Elsewhere => return None,
    };
    let current = move || is_current().then_some("page");
    let link = view! {
        <a href=Location::href(route.path) class:apart=is_apart aria-current=current>
            <Icon glyph />
            {route.title}
        </a>
    };
    Some(link.into_any())
}

#[component]
pub fn Toasts() -> impl IntoView {
    let errands = Errands::get();
    let toast = move |(id, toast)| {
        let (tone, text, actions) = match toast {
            Toast::Failed(text) => (Tone::Bad, text, Vec::new()),
            Toast::Told(text) => {
                set_timeout(move || errands.dismiss(id), Duration::from_secs(15));
                (Tone::Plain, text, Vec::new())
            }
            Toast::Offered(tone, text, actions) => (tone, text, actions),
            Toast::Running(label, errand) => {
                return view! {
                    <div class="toast" aria-busy="true">
                        {label}
                        <Show when=move || errands.progress.read().is_some()>
                            <progress aria-label="Progress" value=errands.progress></progress>
                        </Show>
                        <button on:click=move |_| errand.abort()>"Cancel"</button>
                    </div>
                }
                .into_any();
            }
        };
        let button = move |Action { label, run }| {
            let answer = move |_| {
                errands.dismiss(id);
                run();
            };
            view! { <button on:click=answer>{label}</button> }
        };
        view! {
            <Notice tone text>
                <div class="choices">{actions.into_iter().map(button).collect_view()}</div>
                <IconButton glyph=Glyph::CLOSE label="Dismiss" on:click=move |_| errands.dismiss(id) />
            </Notice>
        }
        .into_any()
    };
    view! {
        <div class="toasts" aria-live="polite">
            <For each=move || errands.toasts() key=|(id, _)| *id children=toast />
        </div>
    }
}
