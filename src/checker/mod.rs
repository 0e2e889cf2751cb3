//! The checker: a page of its own, small enough to travel as one file.
//!
//! It is built from the main page's widgets, readers and model. `start.js` loads this one module
//! twice: on the page to [`show`], and in a worker to [`answer`].

mod cards;
mod check;
mod drift;
mod log;
mod models;
mod station;
mod work;

pub use work::answer;

use leptos::ev;
use leptos::prelude::*;

use self::station::Station;
use crate::chart::Highlight;
use crate::shell::Toasts;
use crate::state::{Errands, Location};
use crate::widgets::{Notice, Tone};

/// `models` is the checker file that an export carries. Without it, the device's own are used.
pub fn show(models: Option<String>) {
    leptos::mount::mount_to_body(move || view! { <Checker models /> });
}

type Tab = (&'static str, &'static str, fn() -> AnyView);

const TABS: [Tab; 3] = [
    ("", "Check", || check::CheckTab().into_any()),
    ("log", "Log", || log::LogTab().into_any()),
    ("models", "Models", || models::ModelsTab().into_any()),
];

#[component]
fn Checker(models: Option<String>) -> impl IntoView {
    Location::provide();
    Errands::provide();
    provide_context(Highlight::default());
    let (station, location) = (Station::provide(models), Location::get());
    // A file that misses the drop zone would otherwise replace the page.
    window_event_listener(ev::dragover, |event| event.prevent_default());
    window_event_listener(ev::drop, |event| event.prevent_default());

    let name = Memo::new(move |_| match station.kit.read().name() {
        name if name.is_empty() => "Checker".into(),
        name => name,
    });
    Effect::new(move || document().set_title(&format!("{} · Overtone checker", name.get())));
    let current = Memo::new(move |_| {
        let path = location.segment(0);
        TABS.iter().position(|(own, ..)| *own == path).unwrap_or(0)
    });
    let link = move |(place, (path, title, _)): (usize, Tab)| {
        let is_current = move || (current.get() == place).then_some("page");
        view! { <a href=Location::href(path) aria-current=is_current>{title}</a> }
    };
    let trouble = move || {
        station
            .trouble
            .get()
            .map(|text| view! { <Notice tone=Tone::Warning text /> })
    };
    let tab = move || {
        station
            .is_ready
            .get()
            .then(|| untrack(TABS[current.get()].2))
    };
    view! {
        <header class="checker-bar">
            <h1>{name}</h1>
            <nav aria-label="Views">{TABS.into_iter().enumerate().map(link).collect_view()}</nav>
        </header>
        <main class="checker stack" aria-busy=move || (!station.is_ready.get()).to_string()>{trouble} {tab}</main>
        <Toasts />
    }
}
