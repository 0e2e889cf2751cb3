use std::sync::Arc;

use leptos::prelude::*;
use overtone_core::Calibration;
use overtone_core::calibrate::{Role, Row, Trial};
use overtone_worker::jobs::Calibrate;

use super::names;
use super::splines::SplineCharts;
use crate::chart::{Chart, Colour, Dimension, Plot, Series};
use crate::state::Workbench;
use crate::views::components::ScoresAndLoadings;
use crate::views::merit;
use crate::widgets::{Card, Grid, Late, Shown, bind, optional_chart, when_some, words};

const COMPONENTS: &str = "components";

#[component]
pub fn Charts(calibration: Shown<Calibrate>) -> impl IntoView {
    let card = move |plot: fn(&Calibration) -> Option<Plot>| {
        let plot = Memo::new_owning(move |_| (plot(&calibration.read()), true));
        optional_chart(plot)
    };
    let curve = Memo::new_owning(move |_| (curve(&calibration.read()), true));
    let components = Signal::derive(move || Arc::new(calibration.read().components.clone()));
    let scores = move |xs: &[f64], ys: &[f64]| {
        by_role(&calibration.read().rows, |place, _| (xs[place], ys[place]))
    };
    view! {
        <Grid>
            {card(agreement)}
            {when_some(move || curve.get(), |plot| view! { <Late><Curve plot /></Late> })}
            {card(residuals)}
            <SplineCharts calibration />
            {card(outliers)}
            {card(coefficients)}
            {card(importance)}
            <Late><ScoresAndLoadings noun="Component" components points=scores /></Late>
        </Grid>
    }
}

#[component]
fn Curve(plot: Signal<Plot>) -> impl IntoView {
    let spec = bind!(Workbench::get().recipe, model);
    let fix = move |count: f64| spec.set(untrack(|| spec.get()).with(COMPONENTS, count.round()));
    let free = move |_| spec.set(spec.get().without(COMPONENTS));
    view! {
        <Card>
            <Chart plot on_x=fix>
                <Show when=move || spec.get().get(COMPONENTS).is_some()>
                    <button on:click=free>"Choose for me"</button>
                </Show>
            </Chart>
        </Card>
    }
}

/// The charts that a report shows.
pub fn for_print(calibration: &Calibration) -> Vec<Plot> {
    let curve = curve(calibration).map(|plot| plot.caption(""));
    let others = [residuals, outliers, coefficients, importance].map(|plot| plot(calibration));
    let splines = [
        super::splines::search(calibration),
        super::splines::effect_sizes(calibration, None),
    ];
    [agreement(calibration), curve]
        .into_iter()
        .chain(others)
        .chain(splines)
        .flatten()
        .collect()
}

/// Each set keeps its colour and marker in every chart.
fn colour(role: Role) -> Colour {
    Colour::Series(match role {
        Role::Calibration => 0,
        Role::Test => 1,
        Role::Validation => 2,
    })
}

/// A series of points for each set. `point` gets a row's place and the row.
fn by_role(rows: &[Row], point: impl Fn(usize, &Row) -> (f64, f64)) -> Vec<Series> {
    let of_role = |role: Role| {
        let own = rows.iter().enumerate().filter(|(_, row)| row.role == role);
        let (xs, ys): (Vec<f64>, Vec<f64>) = own.clone().map(|(i, row)| point(i, row)).unzip();
        let points = Series::points(&xs, ys).samples(own.map(|(_, row)| &row.id));
        (!xs.is_empty()).then(|| points.name(role.label()).colour(colour(role)))
    };
    let roles = [Role::Calibration, Role::Validation, Role::Test];
    roles.into_iter().filter_map(of_role).collect()
}

fn agreement(calibration: &Calibration) -> Option<Plot> {
    let plot = merit::agreement(calibration.model.property())
        .caption("Calibration samples as cross-validated")
        .with_all(by_role(&calibration.rows, |_, row| {
            (row.unseen(), row.reference)
        }));
    Some(plot)
}

fn residuals(calibration: &Calibration) -> Option<Plot> {
    let point = |_, row: &Row| (row.unseen(), row.reference - row.unseen());
    let plot = Plot::new("Residuals")
        .caption("A sound model leaves no pattern here")
        .x(format!("Predicted {}", calibration.model.property()))
        .y("Reference − predicted")
        .horizontal(0.0, "")
        .with_all(by_role(&calibration.rows, point));
    Some(plot)
}

fn outliers(calibration: &Calibration) -> Option<Plot> {
    let points = by_role(&calibration.rows, |_, row| {
        (row.distance.t2, row.distance.q)
    });
    Some(merit::outliers(&calibration.model.limits).with_all(points))
}

/// Along the components, with any other setting as it was chosen.
fn curve(calibration: &Calibration) -> Option<Plot> {
    let count = calibration.component_count()?;
    let others = calibration.chosen.clone().without(COMPONENTS);
    let is_alike = |trial: &&Trial| trial.candidate.clone().without(COMPONENTS) == others;
    let trials = Vec::from_iter(calibration.curve.iter().filter(is_alike));
    let chosen = trials
        .iter()
        .find(|trial| trial.component_count() == Some(count))?;
    let line = |name: &str, colour: Colour, error: fn(&Trial) -> Option<f64>| {
        let point = |trial: &&Trial| Some((trial.component_count()? as f64, error(trial)?));
        let (xs, ys): (Vec<f64>, Vec<f64>) = trials.iter().filter_map(point).unzip();
        (!xs.is_empty()).then(|| Series::line(xs, ys).dots().name(name).colour(colour))
    };
    let plot = Plot::new("Error against components")
        .caption("Click to fix the number of components")
        .x(Dimension::new("Components").integer())
        .y(Dimension::new("Root mean square error").including(0.0))
        .with_all(line("RMSEC", Colour::Muted, |trial| Some(trial.rmsec)))
        .with_all(line("RMSEV", colour(Role::Validation), |trial| trial.rmsev))
        .with_all(line("RMSECV", colour(Role::Calibration), |trial| {
            Some(trial.rmsecv)
        }))
        .chosen(
            count as f64,
            chosen.rmsecv,
            words::count(count, "component"),
        );
    Some(plot)
}

fn coefficients(calibration: &Calibration) -> Option<Plot> {
    let axis = &calibration.components.axis;
    let coefficients = calibration.model.pipeline.fit.predictor.coefficients()?;
    let plain = calibration
        .smoothing
        .as_ref()
        .map(|smoothing| &smoothing.plain);
    let plot = Plot::new("Coefficients")
        .caption("On the preprocessed spectra")
        .x(axis)
        .y("Coefficient")
        .horizontal(0.0, "")
        .with_all(plain.map(|plain| {
            Series::spectrum(axis, plain)
                .name("Plain PLS")
                .colour(Colour::Muted)
        }))
        .with(
            Series::spectrum(axis, coefficients)
                .name(names::model(&calibration.chosen))
                .colour(Colour::Series(0)),
        );
    Some(plot)
}

fn importance(calibration: &Calibration) -> Option<Plot> {
    // The other models' components only watch for outliers.
    if !matches!(calibration.chosen.name(), "pls" | "pcr" | "mlr") {
        return None;
    }
    let axis = &calibration.components.axis;
    let plot = Plot::new("Variable importance")
        .caption("Above 1, a wavelength counts for more than the average")
        .x(axis)
        .y(Dimension::new("VIP").including(0.0))
        .horizontal(1.0, "")
        .with(Series::spectrum(axis, &calibration.vip));
    Some(plot)
}
