//! Made-up data, to calibrate on or to hand out.

use std::sync::Arc;

use leptos::prelude::*;
use overtone_core::simulate::{FAMILY, Instrument, Sketch};
use overtone_core::{Dataset, Spec};
use overtone_worker::jobs;

use crate::chart::{Chart, Plot, Series};
use crate::pool::{self, Computed};
use crate::state::{Errands, Link, Location, Query};
use crate::widgets::{
    Answered, Binding, Card, Glyph, Grid, Icon, Section, SpecForm, View, download,
};

pub(super) const NAME: &str = "simulator";

/// The address of the simulator, with these settings or its own.
pub fn simulator_href(spec: Option<&Spec>) -> String {
    Location::href_with(
        &format!("learn/{NAME}"),
        &spec.map(query).unwrap_or_default(),
    )
}

fn query(spec: &Spec) -> Query {
    vec![("simulate".into(), spec.to_string())]
}

#[component]
pub fn Simulator() -> impl IntoView {
    let location = Location::get();
    let asked = move || match location.query().pop() {
        // Text that is no spec stands as a name, which the job refuses with a message.
        Some((_, text)) => text.parse().unwrap_or_else(|_| Spec::named(&text)),
        None => Spec::named(FAMILY.methods[0].name),
    };
    let spec = Binding::new(asked, move |spec| location.set_query(&query(&spec)));
    let sketch = Computed::new(move || Some(jobs::Sketch { spec: spec.get() }));

    let controls = move || {
        view! { <Section title="Simulation"><SpecForm label="Kind" family=&FAMILY spec /></Section> }
    };
    let workbench = move || {
        let link = Link::of_simulation(spec.get());
        Location::href_with("data", &link.query())
    };
    let actions = move || {
        view! { <a class="button primary" href=workbench>"Open in the workbench" <Icon glyph=Glyph::ARROW /></a> }
    };
    let lead =
        "Spectra whose truth is known. The same settings and seed give everyone the same data.";
    view! {
        <View title="Simulator" lead controls actions>
            <Answered of=sketch let:sketch>
                <Card><Chart plot=move || spectra(&sketch.read().primary) /></Card>
                <Grid>
                    <Card><Chart plot=move || constituents(&sketch.read()) /></Card>
                    <Card><Chart plot=move || instruments(&sketch.read()) /></Card>
                </Grid>
            </Answered>
            <Card
                title="Homework"
                caption="CSV files. The answer sheet has the exact amounts, and names the planted outliers."
            >
                <div class="row">
                    {file("Primary instrument", spec, Instrument::Primary, false)}
                    {file("Secondary instrument", spec, Instrument::Secondary, false)}
                    {file("Answer sheet", spec, Instrument::Primary, true)}
                </div>
            </Card>
        </View>
    }
}

fn file(
    label: &'static str,
    spec: Binding<Spec>,
    instrument: Instrument,
    answers: bool,
) -> impl IntoView {
    let errands = Errands::get();
    let save = move |_| {
        let spec = untrack(|| spec.get());
        let name = format!("{} {label}.csv", spec.name())
            .to_lowercase()
            .replace(' ', "-");
        errands.run("Writing the file…", async move {
            let text = pool::run(&jobs::WriteSimulation {
                spec,
                instrument,
                answers,
            })
            .await?;
            download(&name, "text/csv", text.as_bytes());
            Ok(())
        });
    };
    view! { <button on:click=save><Icon glyph=Glyph::DOWNLOAD /> {label}</button> }
}

fn spectra(data: &Dataset) -> Plot {
    Plot::new("Spectra")
        .caption(format!("The first {}", data.rows()))
        .x(data.spectra().axis())
        .y("Absorbance")
        .with(Series::spectra(Arc::new(data.clone())).colour_by(data.samples().columns.first()))
}

fn constituents(sketch: &Sketch) -> Plot {
    let axis = sketch.primary.spectra().axis();
    let plot = Plot::new("What the spectra are made of")
        .x(axis)
        .y("Absorbance of 1 %");
    let Some(pure) = &sketch.pure else {
        return plot.caption("Nothing: they are noise");
    };
    let has_references = |(name, _): &(&String, _)| sketch.primary.samples().column(name).is_ok();
    let major = pure
        .ids()
        .iter()
        .zip(pure.spectra().iter())
        .filter(has_references);
    plot.caption("The constituents that have reference values")
        .with_all(major.map(|(name, bands)| Series::spectrum(axis, bands).name(name)))
}

fn instruments(sketch: &Sketch) -> Plot {
    let axis = sketch.primary.spectra().axis();
    let mean = |data: &Dataset| Series::spectrum(axis, data.spectra().mean().iter());
    Plot::new("The two instruments")
        .caption("The mean spectrum of the same samples")
        .x(axis)
        .y("Absorbance")
        .with(mean(&sketch.primary).name("Primary"))
        .with(mean(&sketch.secondary).name("Secondary"))
}
