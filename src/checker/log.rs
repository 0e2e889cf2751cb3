//! Every check that this device has made, with room for what the lab found.

use leptos::prelude::*;
use leptos::task::spawn_local;
use overtone_formats::field::write_log;

use super::cards::{PAGE, ShowMore, Verdict, amount, conformity};
use super::drift::Drift;
use super::station::Station;
use crate::field::{self, NumberInput};
use crate::widgets::{Binding, Empty, Glyph, Icon, download_csv};

#[component]
pub fn LogTab() -> impl IntoView {
    let station = Station::get();
    let is_read = RwSignal::new(false);
    spawn_local(async move {
        station.read_log().await;
        is_read.try_set(true);
    });
    let is_empty = Memo::new(move |_| station.log.read().is_empty());
    move || {
        match (is_read.get(), is_empty.get()) {
        (false, _) => view! { <progress aria-busy="true" aria-label="Reading the log" /> }.into_any(),
        (true, true) => view! {
            <Empty title="Nothing checked yet" advice="Every check is logged here, and stays on this device." />
        }
        .into_any(),
        (true, false) => view! { <Log /> }.into_any(),
    }
    }
}

#[component]
fn Log() -> impl IntoView {
    let station = Station::get();
    let (search, shown) = (RwSignal::new(String::new()), RwSignal::new(PAGE));
    let found = Memo::new(move |_| {
        let (log, search) = (station.log.read(), search.read().trim().to_lowercase());
        let found = log
            .iter()
            .rev()
            .filter(|(_, entry)| entry.sample.to_lowercase().contains(&search));
        // One more than is shown tells that there are more.
        Vec::from_iter(found.take(shown.get() + 1).map(|(key, _)| key.clone()))
    });
    let export = move |_| {
        let name = format!("checker log {}.csv", &field::now()[..10]);
        download_csv(&name, |csv| write_log(csv, station.log.read().values()));
    };
    let drifts = move || {
        station
            .kit
            .get()
            .gauges
            .into_iter()
            .map(|gauge| view! { <Drift gauge /> })
            .collect_view()
    };
    view! {
        {drifts}
        <div class="log-tools">
            <input
                type="search"
                aria-label="Find a sample"
                placeholder="Find a sample"
                on:input:target=move |event| search.set(event.target().value())
            />
            <button on:click=export><Icon glyph=Glyph::DOWNLOAD /> "Export log"</button>
        </div>
        <p class="muted">"Type in lab values as they come back, and a chart will show whether a model is drifting."</p>
        <ul class="log" aria-label="Log">
            <For each=move || found.get().into_iter().take(shown.get()) key=String::clone children=row />
        </ul>
        <ShowMore shown total=Signal::derive(move || found.read().len()) />
    }
}

fn row(key: String) -> impl IntoView {
    let station = Station::get();
    let entry = station.log.read_untracked().get(&key).cloned()?;
    let own = key.clone();
    let lab = Binding::new(
        move || station.log.read().get(&own)?.lab,
        move |lab| station.enter_lab_value(key.clone(), lab),
    );
    let about = format!("{} · {}", field::to_the_minute(&entry.time), entry.property);
    let label = format!("Lab value of {} for {}", entry.property, entry.sample);
    Some(view! {
        <li>
            <div>
                <strong>{entry.sample.clone()}</strong>
                <small title=format!("Model {}", entry.model)>{about}</small>
                <span class="row" title=entry.finding.reason.clone()>
                    {amount(&entry)} <Verdict action=entry.finding.action /> {conformity(&entry)}
                </span>
            </div>
            <NumberInput value=lab attr:aria-label=label attr:placeholder="Lab value" />
        </li>
    })
}
