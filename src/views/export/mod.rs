//! Everything that leaves the page as a file: the checker, the report, the model and the project.

mod checker;
mod report;

use std::sync::Arc;

use leptos::prelude::*;
use overtone_core::{Error, Model};
use overtone_formats::export::Cell;
use overtone_worker::jobs::RawEquation;

use self::checker::CheckerCard;
use self::report::ReportCard;
use super::model::SaveModel;
use super::transfer;
use super::work::SaveProject;
use crate::field::Erase;
use crate::pool;
use crate::state::{Errands, Keeper, Location, Opener, Workbench};
use crate::widgets::{Card, DropZone, Grid, Results, Select, Upload, View, download_csv};

const SECONDARY: &str = "Secondary";

#[component]
pub fn ExportView() -> impl IntoView {
    let (workbench, keeper) = (Workbench::get(), Keeper::get());
    let calibration = workbench.calibration();
    let has_model = Memo::new(move |_| !workbench.recipe.get().property.is_empty());
    let (project, transferred) = (workbench.project, transfer::computed());
    let has_secondary = Memo::new(move |_| project.read().transfer.secondary.is_some());
    let instrument = RwSignal::new(SECONDARY.to_string());
    let model = Memo::new(
        move |_| match has_secondary.get() && instrument.get() == SECONDARY {
            true => transfer::model(transferred, &project.read().transfer.method),
            false => Some(Arc::new(calibration.current()?.model.clone())),
        },
    );
    let actions = move || {
        let options =
            Vec::from(["Primary", SECONDARY].map(|name| (name.to_string(), name.to_string())));
        let about = "Which instrument the checker, the model file and the coefficients are for. The secondary \
                     gets the model that is chosen under Transfer.";
        has_secondary
            .get()
            .then(|| view! { <Select label="Instrument" about options value=instrument /> })
    };
    let on_erased = move || {
        keeper.forget();
        Location::go("");
    };
    view! {
        <View title="Export" lead="Put the model to work, show how it was made, or take the project elsewhere." actions=move || actions>
            <Show when=move || has_model.get()>
                <Results of=calibration>
                    <Grid>
                        <CheckerCard model=model.into() />
                        <ReportCard />
                    </Grid>
                </Results>
            </Show>
            <Grid>
                <ProjectCard />
                <div class="stack">
                    <Show when=move || has_model.get()><ModelCard model=model.into() /></Show>
                    <Erase on_erased />
                </div>
            </Grid>
        </View>
    }
}

#[component]
fn ProjectCard() -> impl IntoView {
    let opener = Opener::get();
    let on_files = move |mut files: Vec<Upload>| opener.project(files.remove(0));
    view! {
        <Card title="Project" caption="The data and every choice in one file, to archive or to open on another device.">
            <div class="stack">
                <div class="row"><SaveProject /></div>
                <DropZone label="Open a project" hint="Your present work stays saved on this device" on_files />
            </div>
        </Card>
    }
}

#[component]
fn ModelCard(model: Signal<Option<Arc<Model>>>) -> impl IntoView {
    let errands = Errands::get();
    let save = move |_| {
        let Some(model) = model.get() else { return };
        errands.run("Working out the coefficients…", async move {
            let name = format!("{} coefficients.csv", model.property());
            let equation = pool::run(&RawEquation { model }).await?.ok_or_else(|| {
                Error::Data(
                    "This model has no coefficients for raw spectra, since its method or one of its steps, such as \
                     SNV, is not linear. Save the model instead."
                        .into(),
                )
            })?;
            download_csv(&name, |csv| {
                csv.row([equation.axis.unit().title(), "Coefficient"]);
                csv.row([Cell::from("Intercept"), equation.intercept.into()]);
                for (&position, &coefficient) in equation.axis.positions().iter().zip(&equation.coefficients) {
                    csv.row([position, coefficient]);
                }
            });
            Ok(())
        });
    };
    view! {
        <Card title="Model" caption="A file for Predict and the command line, or coefficients in raw units for other software.">
            <div class="row">
                <SaveModel model />
                <button disabled=move || model.read().is_none() on:click=save>"Export coefficients"</button>
            </div>
        </Card>
    }
}
