use leptos::prelude::*;
use overtone_core::Calibration;
use overtone_core::calibrate::{Evidence, Figures, Row};
use overtone_core::stats::Summary;
use overtone_worker::jobs::Calibrate;

use crate::views::merit;
use crate::widgets::{Badge, Card, Late, Sheet, Shown, Table, Tone, words};

#[component]
pub fn Tables(calibration: Shown<Calibrate>) -> impl IntoView {
    let card = move |title: &'static str,
                     caption: &'static str,
                     sheet: fn(&Calibration) -> Sheet| {
        view! {
            <Late>
                <Card title caption>
                    <Table label=title sheet=Signal::derive(move || sheet(&calibration.read())) />
                </Card>
            </Late>
        }
    };
    (
        card(
            "Figures of merit",
            "From the most flattering to the most searching",
            figures,
        ),
        card("Sets", "The reference values in each", sets),
        card(
            "Samples",
            "Each predicted by a model that never saw it",
            rows,
        ),
    )
}

pub fn figures(calibration: &Calibration) -> Sheet {
    let was_choosing = calibration.merit(Evidence::Nested).is_some();
    let name = |figures: &Figures| {
        let label = match figures.evidence {
            Evidence::CrossValidated if was_choosing => "used to choose",
            Evidence::Nested => "nested",
            evidence => evidence.label(),
        };
        format!("{}, {label}", figures.evidence.symbol())
    };
    let merits = Vec::from_iter(calibration.figures.iter().map(|figures| &figures.merit));
    let sheet = Sheet::default().text("Obtained as", calibration.figures.iter().map(name));
    merit::columns(sheet, &merits)
}

pub fn sets(calibration: &Calibration) -> Sheet {
    let sets = &calibration.sets;
    let each = |of: fn(&Summary) -> Option<f64>| sets.iter().map(move |(_, set)| of(set));
    Sheet::default()
        .text("Set", sets.iter().map(|(role, _)| role.label()))
        .counts("Count", sets.iter().map(|(_, set)| set.count))
        .numbers("Lowest", each(|set| Some(set.min)))
        .numbers("Highest", each(|set| Some(set.max)))
        .numbers("Mean", each(|set| Some(set.mean)))
        .numbers("Standard deviation", each(|set| set.sd))
        .numbers("Coefficient of variation (%)", each(|set| set.cv))
}

pub fn rows(calibration: &Calibration) -> Sheet {
    let (rows, limits) = (&calibration.rows, &calibration.model.limits);
    let each = |of: fn(&Row) -> f64| rows.iter().map(of);
    let is_typical = Vec::from_iter(rows.iter().map(|row| limits.admit(row.distance)));
    let keys = Vec::from_iter(is_typical.iter().map(bool::to_string));
    Sheet::of_samples(rows.iter().map(|row| &row.id))
        .text("Set", rows.iter().map(|row| row.role.label()))
        .exact("Reference", each(|row| row.reference))
        .numbers("Predicted", each(Row::unseen))
        .numbers("Residual", each(|row| row.reference - row.unseen()))
        .numbers("T²", each(|row| row.distance.t2))
        .numbers("Q", each(|row| row.distance.q))
        .views("Spectrum", keys, move |row| match is_typical[row] {
            true => words::NONE.into_any(),
            false => view! { <Badge tone=Tone::Warning text="Outlier" /> }.into_any(),
        })
}
