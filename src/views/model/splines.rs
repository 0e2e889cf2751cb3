//! The charts of the spline and kernel models.

use leptos::prelude::*;
use overtone_core::calibrate::Trial;
use overtone_core::model::{Effect, Predictor};
use overtone_core::models::Rebuilding;
use overtone_core::{Calibration, Spec, stats};
use overtone_worker::jobs::Calibrate;

use super::names;
use crate::chart::{Chart, Colour, Dimension, Plot, Series};
use crate::state::Workbench;
use crate::widgets::{Card, Shown, bind, optional_chart, when_some, words};

const PENALTY: &str = "penalty";
const BASIS: &str = "basis";

/// A cell this many times worse than the best is left blank, so that the colours can tell the rest apart.
const WORST_SHOWN: f64 = 2.5;

const CURVE_POINTS: u32 = 80;

#[component]
pub fn SplineCharts(calibration: Shown<Calibrate>) -> impl IntoView {
    let spec = bind!(Workbench::get().recipe, model);
    let follow = move |plot: fn(&Calibration) -> Option<Plot>| {
        Memo::new_owning(move |_| (plot(&calibration.read()), true))
    };
    let free = move |keys: &'static [&'static str]| {
        let unset = move |_| spec.set(keys.iter().fold(spec.get(), |spec, key| spec.without(key)));
        view! {
            <Show when=move || spec.get().get(keys[0]).is_some()>
                <button on:click=unset>"Choose for me"</button>
            </Show>
        }
    };
    let fix_cell = move |(column, row): (usize, usize)| {
        let Some(grid) = untrack(|| Grid::of(&calibration.read())) else {
            return;
        };
        spec.set(
            untrack(|| spec.get())
                .with(grid.across, grid.columns[column])
                .with(PENALTY, grid.penalties[row]),
        );
    };
    let fix_basis = move |count: f64| spec.set(untrack(|| spec.get()).with(BASIS, count.round()));

    let clicked = RwSignal::new(None::<f64>);
    let sizes = Memo::new_owning(move |_| (effect_sizes(&calibration.read(), clicked.get()), true));
    let curve = Memo::new_owning(move |_| (effect(&calibration.read(), clicked.get()), true));
    let (search, errors, basis) = (follow(search), follow(rebuilding_errors), follow(basis));
    (
        when_some(
            move || search.get(),
            move |plot| {
                view! {
                    <Card><Chart plot on_cell=fix_cell>{free(&[PENALTY, "components", "width"])}</Chart></Card>
                }
            },
        ),
        when_some(
            move || sizes.get(),
            move |plot| {
                view! {
                    <Card><Chart plot on_x=move |at: f64| clicked.set(Some(at)) /></Card>
                }
            },
        ),
        optional_chart(curve),
        when_some(
            move || errors.get(),
            move |plot| {
                view! {
                    <Card><Chart plot on_x=fix_basis>{free(&[BASIS])}</Chart></Card>
                }
            },
        ),
        optional_chart(basis),
    )
}

/// The trials that differ from the chosen one only in the penalty and in one other setting.
struct Grid {
    across: &'static str,
    columns: Vec<f64>,
    penalties: Vec<f64>,
    trials: Vec<Trial>,
}

fn setting(spec: &Spec, key: &str) -> Option<f64> {
    spec.get(key)?.parse().ok()
}

impl Grid {
    fn of(Calibration { chosen, curve, .. }: &Calibration) -> Option<Self> {
        chosen.get(PENALTY)?;
        let across = ["components", "width"]
            .into_iter()
            .find(|key| chosen.get(key).is_some())?;
        let trials = Vec::from_iter(
            curve
                .iter()
                .filter(|trial| trial.candidate.get(BASIS) == chosen.get(BASIS))
                .cloned(),
        );
        let values = |key: &str| {
            let mut values = stats::sorted(
                trials
                    .iter()
                    .filter_map(|trial| setting(&trial.candidate, key))
                    .collect(),
            );
            values.dedup();
            values
        };
        Some(Self {
            across,
            columns: values(across),
            penalties: values(PENALTY),
            trials,
        })
    }

    fn cell(&self, candidate: &Spec) -> Option<(usize, usize)> {
        let place = |values: &[f64], key| {
            values
                .iter()
                .position(|&value| Some(value) == setting(candidate, key))
        };
        place(&self.columns, self.across).zip(place(&self.penalties, PENALTY))
    }
}

pub fn search(calibration: &Calibration) -> Option<Plot> {
    let grid = Grid::of(calibration)?;
    let (column, row) = grid.cell(&calibration.chosen)?;
    let (best, _) = stats::extent(&Vec::from_iter(
        grid.trials.iter().map(|trial| trial.rmsecv),
    ));
    let mut cells = vec![vec![f64::NAN; grid.columns.len()]; grid.penalties.len()];
    for trial in grid
        .trials
        .iter()
        .filter(|trial| trial.rmsecv <= WORST_SHOWN * best)
    {
        let (column, row) = grid.cell(&trial.candidate)?;
        cells[row][column] = trial.rmsecv;
    }
    let plot = Plot::new(format!("Error against penalty and {}", grid.across))
        .caption(format!(
            "Click to fix both. Blank cells are over {WORST_SHOWN} times the best"
        ))
        .x(Dimension::new(words::capitalised(grid.across)).steps(&grid.columns))
        .y(Dimension::new("Penalty").steps(&grid.penalties))
        .with(Series::heat("RMSECV", cells))
        .chosen(
            column as f64,
            row as f64,
            names::tuning(&calibration.chosen),
        );
    Some(plot)
}

fn rebuilding(calibration: &Calibration) -> Option<&Rebuilding> {
    calibration.smoothing.as_ref()?.rebuilding.as_ref()
}

pub fn rebuilding_errors(calibration: &Calibration) -> Option<Plot> {
    let Rebuilding { errors, count, .. } = rebuilding(calibration)?;
    let &(count, error) = errors.iter().find(|(tried, _)| tried == count)?;
    let line = Series::line(
        errors.iter().map(|point| point.0 as f64),
        errors.iter().map(|point| point.1),
    );
    let plot = Plot::new("Rebuilding error against basis size")
        .caption("Each channel rebuilt from all the others. Click to fix the size")
        .x(Dimension::new("Splines").integer())
        .y(Dimension::new("Root mean square error").including(0.0))
        .with(line.dots())
        .chosen(count as f64, error, words::count(count, "spline"));
    Some(plot)
}

pub fn basis(calibration: &Calibration) -> Option<Plot> {
    let Rebuilding {
        spectrum,
        splines,
        test_error,
        ..
    } = rebuilding(calibration)?;
    let axis = &calibration.components.axis;
    let rebuilt = (0..axis.channels())
        .map(|channel| splines.iter().map(|spline| spline[channel]).sum::<f64>());
    let caption = match test_error {
        Some(error) => format!(
            "The first test spectrum. The test set is rebuilt with an RMSE of {}",
            words::number(*error)
        ),
        None => "The first calibration spectrum".into(),
    };
    let plot = Plot::new("A spectrum and its splines")
        .caption(caption)
        .x(axis)
        .y("Preprocessed value")
        .with(
            Series::lines(axis.positions(), splines)
                .name("Weighted splines")
                .colour(Colour::Muted),
        )
        .with(
            Series::spectrum(axis, spectrum)
                .name("Spectrum")
                .colour(Colour::Series(0)),
        )
        .with(
            Series::spectrum(axis, rebuilt)
                .name("Rebuilt")
                .colour(Colour::Series(1))
                .dashed(),
        );
    Some(plot)
}

/// Each channel's effect, how far that moves the prediction, and the channel on show: the one
/// nearest to the `clicked` wavelength, or else the strongest.
fn effects(
    calibration: &Calibration,
    clicked: Option<f64>,
) -> Option<(&[Effect], Vec<f64>, usize)> {
    let Predictor::Additive { effects, .. } = &calibration.model.pipeline.fit.predictor else {
        return None;
    };
    let size = |effect: &Effect| {
        let (low, high) = stats::extent(&traced(effect).1);
        high - low
    };
    let sizes = Vec::from_iter(effects.iter().map(size));
    let strongest = || (0..sizes.len()).max_by(|&a, &b| sizes[a].total_cmp(&sizes[b]));
    let shown = clicked
        .map(|at| calibration.components.axis.nearest(at))
        .or_else(strongest)?;
    Some((effects, sizes, shown))
}

/// An effect over its calibration range.
fn traced(effect: &Effect) -> (Vec<f64>, Vec<f64>) {
    let (low, high) = (effect.splines.low, effect.splines.high);
    let values = (0..=CURVE_POINTS)
        .map(|step| low + (high - low) * f64::from(step) / f64::from(CURVE_POINTS));
    values.map(|value| (value, effect.at(value))).unzip()
}

pub fn effect_sizes(calibration: &Calibration, clicked: Option<f64>) -> Option<Plot> {
    let (_, sizes, shown) = effects(calibration, clicked)?;
    let axis = &calibration.components.axis;
    let at = axis.positions()[shown];
    let plot = Plot::new("Effect of each wavelength")
        .caption("How far it can move the prediction. Click one to see its curve")
        .x(axis)
        .y(Dimension::new(format!("Range in {}", calibration.model.property())).including(0.0))
        .with(Series::spectrum(axis, &sizes))
        .chosen(at, sizes[shown], axis.describe(at, at));
    Some(plot)
}

pub fn effect(calibration: &Calibration, clicked: Option<f64>) -> Option<Plot> {
    let (effects, _, shown) = effects(calibration, clicked)?;
    let axis = &calibration.components.axis;
    let at = axis.positions()[shown];
    let (values, added) = traced(&effects[shown]);
    let plot = Plot::new(format!("Fitted curve at {}", axis.describe(at, at)))
        .caption("Plain PLS could only draw a straight line here")
        .x("Preprocessed value")
        .y(format!("Added to {}", calibration.model.property()))
        .horizontal(0.0, "")
        .with(Series::line(values, added));
    Some(plot)
}
