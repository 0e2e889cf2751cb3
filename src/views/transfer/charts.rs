//! How the instruments differ, and what the methods make of it.

use leptos::prelude::*;
use overtone_core::transfer::{Against, Comparison, Line, Rotation, Scores, Survey, Trend};
use overtone_worker::jobs::SweepStandards;

use super::tables::error_symbol;
use super::{Shown, title};
use crate::chart::{Chart, Colour, Dimension, Plot, Series};
use crate::pool::Computed;
use crate::views::merit;
use crate::widgets::{Answered, Card, Grid, Late, Select, bind};

/// A line needs two counts of standards: 5 and 10.
pub(super) const LEAST_FOR_A_SWEEP: usize = 10;

/// A sweep fits the methods many times over. On more of the primary's values it waits to be asked for.
const MOST_VALUES_UNASKED: usize = 500_000;

const SWEEP: &str = "How many standards are enough";

const PRIMARY: Colour = Colour::Series(0);
const SECONDARY: Colour = Colour::Series(1);

pub(super) fn is_quick_to_sweep(survey: &Survey) -> bool {
    survey.ids[0].len() * survey.axis.channels() <= MOST_VALUES_UNASKED
}

pub fn means(survey: &Survey) -> Plot {
    let line = |(mean, (name, colour)): (&Vec<f64>, (&str, Colour))| {
        Series::spectrum(&survey.axis, mean)
            .name(name)
            .colour(colour)
    };
    let lines = survey
        .means
        .iter()
        .flatten()
        .zip([("Primary", PRIMARY), ("Secondary", SECONDARY)]);
    let caption = if survey.standards > 0 {
        "Of the standards, as measured"
    } else {
        "Of each instrument's own samples, as measured"
    };
    Plot::new("Mean spectra")
        .caption(caption)
        .x(&survey.axis)
        .y("Signal")
        .with_all(lines.map(line))
}

pub fn difference(survey: &Survey) -> Plot {
    let line = survey.means.as_ref().map(|[primary, secondary]| {
        let differences = secondary
            .iter()
            .zip(primary)
            .map(|(secondary, primary)| secondary - primary);
        Series::spectrum(&survey.axis, differences).colour(Colour::Ink)
    });
    Plot::new("Their difference")
        .caption("Wiggles at the bands mean a shift or a change of width")
        .x(&survey.axis)
        .y("Secondary − primary")
        .with_all(line)
}

fn scores(heading: &str, survey: &Survey, scores: &Scores) -> Plot {
    let points = |[x, y]: &[Vec<f64>; 2], ids: &Vec<String>, name: &str, colour| {
        Series::points(x, y).samples(ids).name(name).colour(colour)
    };
    Plot::new(heading)
        .x(format!("{} 1", scores.component))
        .y(format!("{} 2", scores.component))
        .with(points(&scores.primary, &survey.ids[0], "Primary", PRIMARY))
        .with(points(
            &scores.secondary,
            &survey.ids[1],
            "Secondary",
            SECONDARY,
        ))
}

pub fn scores_before(survey: &Survey) -> Plot {
    scores("Scores before", survey, &survey.scores)
        .caption("Both instruments on the primary's components")
}

pub fn scores_after(comparison: &Comparison, method: &str) -> Plot {
    let moved = comparison
        .outcome(method)
        .map(|outcome| outcome.scores.as_ref());
    let caption = match moved {
        None => format!("{} has not run", title(method)),
        Some(None) => format!("{} leaves the spectra where they are", title(method)),
        Some(Some(_)) => title(method).into(),
    };
    scores(
        "Scores after",
        &comparison.survey,
        moved.flatten().unwrap_or(&comparison.survey.scores),
    )
    .caption(caption)
}

/// Held-out predictions by some methods, the first on top.
pub fn agreement(
    comparison: &Comparison,
    property: &str,
    against: Against,
    methods: [&str; 2],
) -> Plot {
    let points = |(method, colour): (&str, Colour)| {
        let rows = against.values(&comparison.outcome(method)?.judged);
        let points = Series::points(
            rows.clone().map(|(row, _)| row.predicted),
            rows.clone().map(|(_, value)| value),
        );
        Some(
            points
                .samples(rows.map(|(row, _)| &row.id))
                .name(title(method))
                .colour(colour),
        )
    };
    let baseline = (methods[1] != methods[0]).then_some((methods[1], Colour::Muted));
    let plot = match against {
        Against::Reference => merit::agreement(property),
        Against::Primary => Plot::new("Primary against secondary")
            .x(format!("Predicted {property} on the secondary"))
            .y(format!("Predicted {property} on the primary"))
            .diagonal(),
    };
    let caption = if comparison.survey.tested > 0 {
        "Test set"
    } else {
        "Cross-validated"
    };
    plot.caption(caption).with_all(
        baseline
            .into_iter()
            .chain([(methods[0], Colour::Accent)])
            .filter_map(points),
    )
}

pub fn rotation(rotation: &Rotation, component: usize) -> Plot {
    let Rotation {
        primary,
        secondary,
        angle,
    } = rotation;
    let points = |line: &Line, name: &str, colour| {
        Series::points(&line.scores, &line.predictions)
            .name(name)
            .colour(colour)
    };
    let line = |line: &Line, colour| {
        Series::path([0.0, 1.0], [line.intercept, line.intercept + line.slope]).colour(colour)
    };
    let (xs, ys): (Vec<f64>, Vec<f64>) = (secondary.scores.iter().zip(&secondary.predictions))
        .map(|(&score, &y)| rotation.turn(score, y))
        .unzip();
    Plot::new("CTAI's lines and rotation")
        .caption(
            format!(
                "The secondary's line is turned by {:.1}° onto the primary's",
                angle.to_degrees()
            )
            .replace('-', "−"),
        )
        .x(format!("Scaled score of component {}", component + 1))
        .y("Scaled prediction")
        .with_all([
            points(primary, "Primary", PRIMARY),
            points(secondary, "Secondary", SECONDARY),
        ])
        .with(
            Series::points(xs, ys)
                .name("Turned")
                .colour(Colour::Series(2)),
        )
        .with_all([line(primary, PRIMARY), line(secondary, SECONDARY)])
}

pub fn trends(trends: &[Trend], symbol: &str) -> Plot {
    let line = |trend: &Trend| {
        let errors = trend.errors.iter().map(|error| error.unwrap_or(f64::NAN));
        Series::line(trend.standards.iter().map(|&count| count as f64), errors)
            .dots()
            .name(title(&trend.method))
    };
    Plot::new(SWEEP)
        .caption("Each method with the most varied standards first")
        .x(Dimension::new("Standards").integer())
        .y(Dimension::new(symbol).log())
        .with_all(trends.iter().map(line))
}

#[component]
pub(super) fn Charts(
    shown: Shown,
    sweep: Computed<SweepStandards>,
    asks_for_sweep: RwSignal<bool>,
) -> impl IntoView {
    let Shown { report, choices } = shown;
    let (method, baseline) = (bind!(choices, method), bind!(choices, baseline));
    // The survey arrives first and stays, so its charts are not drawn again as the methods finish.
    let survey = Memo::new(move |_| report.read().comparison.survey.clone());
    // Nor are the others, but for the two methods that they show.
    let pair = Memo::new(move |_| {
        let (names, report) = ([method.get(), baseline.get()], report.read());
        let entries = report.comparison.entries.iter();
        let entries = entries.filter(|entry| names.iter().any(|name| name == entry.method.name()));
        Comparison {
            survey: survey.get(),
            entries: entries.cloned().collect(),
        }
    });
    let property = Memo::new(move |_| report.read().property.clone());
    let against = Memo::new(move |_| shown.against());
    let agreement = move || {
        agreement(
            &pair.read(),
            &property.read(),
            against.get(),
            [&method.get(), &baseline.get()],
        )
    };
    let is_judged = Memo::new(move |_| {
        report
            .read()
            .comparison
            .outcomes()
            .any(|(_, outcome)| !outcome.judged.is_empty())
    });

    let count = Memo::new(move |_| survey.read().rotations.len());
    let component = Memo::new(move |_| choices.get().component.min(count.get().saturating_sub(1)));
    let rotation = move || {
        survey
            .read()
            .rotations
            .get(component.get())
            .map_or_else(|| Plot::new(""), |found| rotation(found, component.get()))
    };
    let components = Signal::derive(move || {
        (0..count.get())
            .map(|i| (i.to_string(), (i + 1).to_string()))
            .collect()
    });
    let chosen = choices.part(
        |choices| choices.component.to_string(),
        |choices, text: String| choices.component = text.parse().unwrap_or(0),
    );

    let has_sweep = Memo::new(move |_| survey.read().standards >= LEAST_FOR_A_SWEEP);
    let is_offered = move || !is_quick_to_sweep(&survey.read()) && !asks_for_sweep.get();
    view! {
        <Grid>
            <Show when=move || is_judged.get()>
                <Late><Card><Chart plot=agreement /></Card></Late>
            </Show>
            <Show when=move || count.get() != 0>
                <Late>
                    <Card>
                        <Chart plot=rotation><Select label="Component" options=components value=chosen /></Chart>
                    </Card>
                </Late>
            </Show>
        </Grid>
        <Grid>
            <Late><Card><Chart plot=move || means(&survey.read()) /></Card></Late>
            <Late><Card><Chart plot=move || difference(&survey.read()) /></Card></Late>
            <Late><Card><Chart plot=move || scores_before(&survey.read()) /></Card></Late>
            <Late><Card><Chart plot=move || scores_after(&pair.read(), &method.get()) /></Card></Late>
        </Grid>
        <Show when=move || has_sweep.get()>
            <Show when=is_offered>
                <Card title=SWEEP caption="This fits the methods many times over, which can take minutes on so much data.">
                    <button on:click=move |_| asks_for_sweep.set(true)>"Try fewer standards"</button>
                </Card>
            </Show>
            <Answered of=sweep let:sweep>
                <Late><Card><Chart plot=move || trends(&sweep.read(), error_symbol(&pair.read())) /></Card></Late>
            </Answered>
        </Show>
    }
}
