//! The first screen.

use leptos::prelude::*;

use super::learn::simulator_href;
use super::work::SavedWork;
use crate::examples::{self, EXAMPLES, Example, Source};
use crate::state::{Errands, Location, Workbench};
use crate::widgets::{Glyph, Icon, OpenData};

#[component]
pub fn Home() -> impl IntoView {
    let workbench = Workbench::get();
    let on_data = move |data| {
        workbench.load(data);
        Location::go("data");
    };
    view! {
        <div class="home">
            <section class="hero">
                <div>
                    <h1>"Turn " <span>"near-infrared"</span> " spectra into a calibration you can trust."</h1>
                    <p>
                        "Explore, model, validate and predict. It all runs in your browser, with \
                         nothing to install and nothing uploaded."
                    </p>
                </div>
                <OpenData
                    label="Open your spectra"
                    hint="Drop files here, or click to choose. Tables, workbooks, instrument \
                          files, zip archives and saved models all open as they are."
                    large=true
                    on_data
                />
            </section>
            <SavedWork />
            <section class="stack" aria-label="Examples">
                <h2>"Or start from an example"</h2>
                <Examples />
            </section>
        </div>
    }
}

#[component]
pub fn Examples() -> impl IntoView {
    let card = |example| view! { <ExampleCard example /> };
    view! {
        <ul class="examples">{EXAMPLES.iter().map(card).collect_view()}</ul>
        <p class="muted">
            "New to calibration? " <a href=Location::href("learn")>"Take the lessons"</a>
            ", or " <a href=simulator_href(None)>"simulate some spectra"</a> "."
        </p>
    }
}

#[component]
fn ExampleCard(example: &'static Example) -> impl IntoView {
    let (workbench, errands) = (Workbench::get(), Errands::get());
    let open = move |_| {
        errands.load("Opening the example…", async move {
            workbench.project.set(example.load().await?);
            Location::go(example.view);
            Ok(())
        });
    };
    view! {
        <li class="example">
            <img src=examples::address(example.picture) alt="" />
            <h3>
                <button on:click=open>{example.title} <Icon glyph=Glyph::ARROW /></button>
            </h3>
            <p>{example.about}</p>
            {example.sources.first().map(|source| view! { <Credit source /> })}
        </li>
    }
}

#[component]
pub fn Credit(source: &'static Source) -> impl IntoView {
    view! {
        <small class="credit">
            {source.credit} ". "
            <a href=examples::address(source.notice) target="_blank">"Terms"</a>
        </small>
    }
}
