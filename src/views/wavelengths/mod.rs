//! Wavelength selection: the user's own, beside full-spectrum PLS and any rival selectors.

pub mod charts;
mod comparison;
mod controls;
mod details;
pub mod tables;

use leptos::prelude::*;
use overtone_core::Spec;
use overtone_core::selectors::bands;
use overtone_worker::jobs::Thin;

pub use self::comparison::{Comparison, Entrant, Entry};
use self::controls::{Controls, add_range};
use self::details::Details;
use super::{merit, with_references};
use crate::chart::Chart;
use crate::pool::{Activity, Computed, State};
use crate::state::{Data, Workbench};
use crate::widgets::{
    Answered, Card, Empty, Figure, Figures, Late, Notice, Table, Tone, View, Working, is_dimmed,
    when_some, words,
};

const TITLE: &str = "Wavelengths";
const LEAD: &str =
    "Find the few wavelengths that carry the property, and what it costs to use only those.";

/// The selectors that the invitation offers to compare.
const FIRST_RIVALS: [&str; 4] = ["auto", "mcc", "spa", "cars"];

#[component]
pub fn WavelengthsView() -> impl IntoView {
    with_references(TITLE, LEAD, wavelengths)
}

fn wavelengths(data: Data) -> impl IntoView {
    let Workbench {
        project, recipe, ..
    } = Workbench::get();
    let (id, unit) = (data.id(), data.axis.unit());
    let comparison = Comparison::get();
    let entries = Memo::new_owning(move |_| (comparison.entries(), true));
    let wanted = RwSignal::new(Entrant::Own);
    let detailed = move || {
        let entries = entries.read();
        let mut selecting = entries.iter().filter(|entry| entry.selection().is_some());
        let asked_for = selecting
            .clone()
            .find(|entry| entry.entrant == wanted.get());
        asked_for.or_else(|| selecting.next()).cloned()
    };

    let thinned = Computed::new(move || Some(Thin { data: id }));
    let overview = when_some(
        move || thinned.latest(),
        move |data| {
            let plot = move || {
                charts::overview(data.read().spectra(), &entries.read(), detailed().as_ref())
                .caption("Drag across a range to keep it, or point at a wavelength for its likely bands")
            };
            let on_range = move |range| {
                recipe.update(|recipe| add_range(&mut recipe.selectors, range));
                wanted.set(Entrant::Own);
            };
            view! { <Late><Card><Chart plot on_range describe_x=move |x| bands::at(x, unit) /></Card></Late> }
        },
    );
    let is_blank = Memo::new(move |_| {
        project.with(|project| project.rivals.is_empty() && project.recipe.selectors.is_empty())
    });
    let outcome = move |_| {
        let caption = Signal::derive(move || tables::comparison_caption(&entries.read()));
        view! {
            <Card title="Comparison" caption>
                <Table label="Comparison" sheet=Signal::derive(move || tables::comparison(&entries.read())) />
            </Card>
            {when_some(detailed, move |entry| view! { <Late><Details comparison entry wanted unit /></Late> })}
        }
    };
    let own = comparison.own();
    view! {
        <View title=TITLE lead=LEAD controls=move || view! { <Controls data=data.clone() /> }>
            <Rivalry comparison>
                <Answered of=own let:_own><Figures of=move || headline(&entries.read()) /></Answered>
                {overview}
                <Show when=move || !is_blank.get() fallback=Invitation>
                    <div class="answer stack" class:stale=is_dimmed(own.activity)>
                        {when_some(move || own.latest(), outcome)}
                    </div>
                </Show>
            </Rivalry>
        </View>
    }
}

fn headline(entries: &[Entry]) -> Vec<Figure> {
    let Some(own) = entries.first() else {
        return Vec::new();
    };
    let headline = &own.answer.model.headline;
    let note = match own.selection() {
        Some(selection) => format!("Of {}", selection.stages[0].offered.channels()),
        None => "All of them".into(),
    };
    let cost = own.selection().and(own.against_full_spectrum(entries)).map(|ratio| {
        let about = "Your model’s error divided by that of PLS on every wavelength. Below 1, yours is better.";
        Figure::new("Error ratio", format!("{ratio:.2}×"), "To full-spectrum PLS").about(about)
    });
    let figures = [
        merit::error(headline, true),
        merit::R2.figure(headline),
        Figure::new("Wavelengths", own.channels().to_string(), note),
    ];
    figures.into_iter().chain(cost).collect()
}

#[component]
fn Invitation() -> impl IntoView {
    let project = Workbench::get().project;
    let compare = move |_| project.write().rivals = FIRST_RIVALS.map(Spec::named).into();
    view! {
        <Empty
            title="Your model uses every wavelength"
            advice="Drag across the spectrum, add a selector in the settings, or see what a few selectors make of these data."
        >
            <button class="primary" on:click=compare>"Compare four selectors"</button>
        </Empty>
    }
}

/// Puts the progress of the jobs that follow the user's own over the view, and says why any failed.
#[component]
fn Rivalry(comparison: Comparison, children: Children) -> impl IntoView {
    let others = move || comparison.activities().into_iter().skip(1);
    let in_state =
        move |state: State| others().filter(move |(_, activity)| activity.state() == state);
    let is_their_turn = move || comparison.own().activity.state() != State::Working;
    let running = Memo::new(move |_| in_state(State::Working).next().map(|(entrant, _)| entrant));
    let cancel = move |()| in_state(State::Working).for_each(|(_, activity)| activity.cancel());
    let progress = move || {
        let (entrant, activity) = others().find(|(entrant, _)| Some(*entrant) == running.get())?;
        is_their_turn()
            .then(|| view! { <Working activity label=entrant.title() on_cancel=cancel /> })
    };
    let cancelled = move || {
        let titles = Vec::from_iter(in_state(State::Cancelled).map(|(entrant, _)| entrant.title()));
        let resume = move |_| in_state(State::Cancelled).for_each(|(_, activity)| activity.retry());
        let text = format!("Cancelled: {}.", titles.join(", "));
        (!titles.is_empty())
            .then(|| view! { <Notice text><button on:click=resume>"Resume"</button></Notice> })
    };
    let failure = move |(entrant, activity): (Entrant, Activity)| {
        move || match activity.state() {
            // What stops every job is said once, for the user's own.
            State::Failed(error) if activity.state() != comparison.own().activity.state() => Some(
                view! { <Notice tone=Tone::Bad text=format!("{} has no result. {}", entrant.title(), words::error(&error)) /> },
            ),
            _ => None,
        }
    };
    view! {
        <div class="results" aria-busy=move || running.get().is_some().to_string()>
            {progress} {cancelled} {others().map(failure).collect_view()}
            <div class="stack">{children()}</div>
        </div>
    }
}
