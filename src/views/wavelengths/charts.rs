use overtone_core::selectors::{Correlations, Curve, Scores, Selection, Spread, Stage, Thresholds};
use overtone_core::{Axis, Spectra, selectors, stats};

use super::comparison::Entry;
use crate::chart::{Colour, Dimension, Plot, Series};
use crate::views::recipe::titles;
use crate::widgets::words;

/// The mean spectrum with the wavelengths of `marked` on it, over a strip for each selection.
pub fn overview(spectra: &Spectra, entries: &[Entry], marked: Option<&Entry>) -> Plot {
    let (axis, mean) = (spectra.axis(), spectra.mean());
    let marks = marked.and_then(|entry| {
        let chosen = entry.selection()?.wavelengths.positions();
        let heights = chosen.iter().map(|&at| mean[axis.nearest(at)]);
        Some(
            Series::points(chosen, heights)
                .name(entry.tag())
                .colour(Colour::Accent),
        )
    });
    let plot = Plot::new("Chosen wavelengths")
        .x(axis)
        .y("Signal")
        .with(
            Series::spectrum(axis, mean.as_slice())
                .name("Mean spectrum")
                .colour(Colour::Muted),
        )
        .with_all(marks);
    entries
        .iter()
        .fold(plot, |plot, entry| match entry.selection() {
            Some(selection) => plot.strip(entry.tag(), axis, selection.wavelengths.positions()),
            None => plot,
        })
}

/// For each channel, the percentage of the folds that chose it, if the choice was made in each.
pub(super) fn percentages(entry: &Entry) -> Option<Vec<f64>> {
    let (own, folds) = entry.answer.selections.split_first()?;
    let varies = own.searched().is_some();
    let shares = Selection::frequencies(folds, &own.stages[0].offered);
    varies.then(|| shares.iter().map(|share| 100.0 * share).collect())
}

/// A chart, and whether it runs along the wavelengths.
pub type Detail = (Plot, bool);

/// How steady an entry's selection is, then the evidence of each of its selectors.
pub fn details(entry: &Entry) -> Vec<Detail> {
    let stages = entry
        .selection()
        .into_iter()
        .flat_map(|selection| &selection.stages);
    let steadiness = steadiness(entry).map(|plot| (plot, true));
    steadiness
        .into_iter()
        .chain(stages.flat_map(evidence))
        .collect()
}

fn steadiness(entry: &Entry) -> Option<Plot> {
    let (shares, axis) = (percentages(entry)?, &entry.selection()?.stages[0].offered);
    let folds = words::count(entry.answer.selections.len() - 1, "fold");
    let plot = Plot::new("How often each was chosen")
        .caption(format!("The selection made again without each of {folds}"))
        .x(Dimension::from(axis)
            .including(axis.first())
            .including(axis.last()))
        .y(Dimension::new("Folds (%)").including(100.0))
        .with(Series::bars(axis.positions(), shares));
    Some(plot)
}

fn evidence(stage: &Stage) -> Vec<Detail> {
    let method = titles(&selectors::FAMILY, std::slice::from_ref(&stage.method));
    let trace = &stage.trace;
    let search = trace
        .curve
        .iter()
        .map(|curve| (search(curve, &method), false));
    let scores = trace
        .scores
        .iter()
        .map(|own| (scores(own, stage, &method), true));
    let correlations = trace
        .correlations
        .iter()
        .flat_map(|own| correlations(own, stage));
    search
        .chain(scores)
        .chain(correlations.map(|plot| (plot, false)))
        .collect()
}

fn search(curve: &Curve, method: &str) -> Plot {
    let (least, greatest) = stats::extent(&curve.errors);
    let y = Dimension::new(&curve.measure);
    Plot::new(format!("The search: {method}"))
        .caption("These errors steered the choice, so they flatter it")
        .x(Dimension::new(&curve.along).integer())
        .y(if least > 0.0 && greatest > 10.0 * least {
            y.log()
        } else {
            y
        })
        .with(Series::counted(&curve.errors))
        .chosen(curve.chosen as f64 + 1.0, curve.error(), "Kept")
}

fn scores(scores: &Scores, stage: &Stage, method: &str) -> Plot {
    let axis: &Axis = &stage.offered;
    let kept = |values: &[f64]| Vec::from_iter(stage.kept.iter().map(|&i| values[i]));
    let plot = Plot::new(&scores.measure)
        .caption(method)
        .x(axis)
        .y(&*scores.measure)
        .with(
            Series::spectrum(axis, &scores.values)
                .name("Offered")
                .colour(Colour::Muted),
        )
        .with(
            Series::points(kept(axis.positions()), kept(&scores.values))
                .name("Kept")
                .colour(Colour::Accent),
        );
    match &scores.level {
        Some((level, name)) => plot.horizontal(*level, name),
        None => plot,
    }
}

fn correlations(correlations: &Correlations, stage: &Stage) -> [Plot; 2] {
    let points = |spreads: &[Option<Spread>]| {
        let spreads = || spreads.iter().flatten();
        Series::points(
            spreads().map(|spread| spread.mean),
            spreads().map(|spread| spread.sd),
        )
    };
    let plot = |title: &str, caption: &str| {
        Plot::new(title)
            .caption(caption)
            .x("Mean of |r|")
            .y("Standard deviation of |r|")
    };
    let kept = Vec::from_iter(stage.kept.iter().map(|&i| correlations.offered[i]));
    let mut all = plot(
        "Correlations of each wavelength",
        "With all the others; the candidates lie below both limits",
    )
    .with(
        points(&correlations.offered)
            .name("Offered")
            .colour(Colour::Muted),
    )
    .with(points(&kept).name("Kept").colour(Colour::Accent));
    if let Some(limits) = correlations.limits {
        all = all
            .vertical(limits.mean, "Mean limit")
            .horizontal(limits.sd, "Spread limit");
    }
    let among = plot(
        "Correlations among those kept",
        "Each with the others that were kept",
    )
    .with(points(&correlations.kept).colour(Colour::Accent));
    [all, among]
}

/// MCC's RMSEV over its two factors.
pub fn thresholds(thresholds: &Thresholds) -> Plot {
    let (column, row) = thresholds.current;
    Plot::new("RMSEV over MCC’s two factors")
        .x(Dimension::new("Lower factor (thr1)").steps(&thresholds.thr1))
        .y(Dimension::new("Upper factor (thr2)").steps(&thresholds.thr2))
        .with(Series::heat("RMSEV", &thresholds.errors))
        .chosen(column as f64, row as f64, "")
}
