//! A card for each sample.

use leptos::prelude::*;
use overtone_core::field::{Action, Interval};
use overtone_formats::field::{Entry, Sample};

use crate::widgets::{Badge, Tone, words};

/// How many cards or rows are shown before the user asks for more.
pub const PAGE: usize = 100;

#[component]
pub fn Cards(samples: Vec<Sample>) -> impl IntoView {
    let count =
        |wanted: &dyn Fn(&Sample) -> bool| samples.iter().filter(|sample| wanted(sample)).count();
    let tally = [Action::Ok, Action::ScanAgain, Action::SendToLab].map(|action| {
        (
            tone(action),
            action.label(),
            count(&|sample| sample.action() == action),
        )
    });
    let failures = (
        Tone::Bad,
        "Fail",
        count(&|sample| sample.entries.iter().any(fails)),
    );
    let tally = tally
        .into_iter()
        .chain([failures])
        .filter(|(.., count)| *count > 0);
    let tally =
        tally.map(|(tone, label, count)| view! { <Badge tone text=format!("{label}: {count}") /> });

    let (total, shown) = (samples.len(), RwSignal::new(PAGE));
    (total > 0).then(move || {
        view! {
            <div class="row" role="status"><strong>{words::count(total, "sample")}</strong> {tally.collect_view()}</div>
            <ul class="samples">
                <For each=move || 0..shown.get().min(total) key=|place| *place children=move |place| card(&samples[place]) />
            </ul>
            <ShowMore shown total />
        }
    })
}

#[component]
pub fn ShowMore(shown: RwSignal<usize>, #[prop(into)] total: Signal<usize>) -> impl IntoView {
    view! {
        <Show when=move || shown.get() < total.get()>
            <button on:click=move |_| *shown.write() += PAGE>"Show more"</button>
        </Show>
    }
}

fn card(sample: &Sample) -> impl IntoView + use<> {
    let Entry {
        sample: id,
        finding,
        scans,
        property,
        ..
    } = sample.gravest().clone();
    let is_shared = sample
        .entries
        .iter()
        .all(|entry| entry.finding.reason == finding.reason);
    // A sound measurement of a failing sample must not look like good news.
    let failure =
        (sample.entries.iter()).find(|entry| finding.action == Action::Ok && fails(entry));
    let (reason, verdict) = match (failure, is_shared) {
        (Some(entry), _) => (
            format!(
                "The result is sound, and {} is outside its limits.",
                entry.property
            ),
            view! { <Badge text="OK" /> <Badge tone=Tone::Bad text="Fail" /> }.into_any(),
        ),
        (None, is_shared) => (
            match is_shared {
                true => finding.reason,
                false => format!("{}: {}", words::capitalised(&property), finding.reason),
            },
            view! { <Verdict action=finding.action /> }.into_any(),
        ),
    };
    let has_result = |entry: &Entry| entry.finding.result.is_some();
    let any_result = sample.entries.iter().any(has_result);
    let readings = sample
        .entries
        .iter()
        .filter(|_| any_result)
        .map(|entry| reading(entry, !is_shared));
    let averaged =
        (scans > 1).then(|| format!("{}{scans} scans.", if any_result { "Mean of " } else { "" }));
    let asides = Vec::from_iter(
        averaged
            .into_iter()
            .chain(sample.conversions.iter().cloned()),
    )
    .join(" ");
    view! {
        <li class="sample" data-action=finding.action.label() aria-label=id.clone()>
            <header>
                <h2>{id.clone()}</h2>
                {verdict}
            </header>
            {readings.collect_view()}
            <p class="reason">{reason} " " <span class="muted">{asides}</span></p>
        </li>
    }
}

fn reading(entry: &Entry, with_verdict: bool) -> impl IntoView + use<> {
    let action = entry.finding.action;
    let verdict = (with_verdict && action != Action::Ok).then(|| view! { <Verdict action /> });
    let corrected = (entry.correction != 0.0).then_some(", corrected");
    let interval = entry.finding.result.map(|result| {
        let [low, high] = [result.low, result.high].map(|end| rounded(end, result));
        view! { <small class="interval">{format!("{low} to {high}")} {corrected}</small> }
    });
    view! {
        <div class="reading" class:doubtful=action != Action::Ok>
            <span class="property">{entry.property.clone()}</span>
            {amount(entry)}
            <span class="row">{interval} {verdict} {conformity(entry)}</span>
        </div>
    }
}

/// The value and its unit.
pub fn amount(entry: &Entry) -> impl IntoView + use<> {
    let result = entry.finding.result;
    let value = result.map_or(words::NONE.into(), |result| rounded(result.value, result));
    view! {
        <span class="amount">
            <data value=result.map(|result| result.value.to_string())>{value}</data>
            " " <small>{result.map(|_| entry.label.unit.clone())}</small>
        </span>
    }
}

pub fn conformity(entry: &Entry) -> Option<impl IntoView + use<>> {
    let conformity = entry.conformity()?;
    let tone = match (conformity.passes, conformity.is_close) {
        (true, false) => Tone::Good,
        (true, true) => Tone::Warning,
        (false, _) => Tone::Bad,
    };
    Some(view! { <Badge tone text=conformity.label() /> })
}

#[component]
pub fn Verdict(action: Action) -> impl IntoView {
    view! { <Badge tone=tone(action) text=action.label() /> }
}

fn tone(action: Action) -> Tone {
    match action {
        Action::Ok => Tone::Good,
        Action::ScanAgain => Tone::Warning,
        Action::SendToLab => Tone::Bad,
    }
}

/// To the decimals that show the interval's half-width with two digits. More would be noise.
fn rounded(value: f64, result: Interval) -> String {
    let half_width = (result.high - result.value).max(1e-6 * result.value.abs());
    match 100.0 * half_width {
        scale if (1e-4..1e7).contains(&scale) => words::number_beside(value, scale),
        _ => words::number(value),
    }
}

fn fails(entry: &Entry) -> bool {
    entry
        .conformity()
        .is_some_and(|conformity| !conformity.passes)
}
