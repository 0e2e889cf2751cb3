use serde::{Deserialize, Serialize};

use super::{Findings, Outcome, Setup, by_correlation, values_at};
use crate::linalg::least_squares;
use crate::method::{Kind, Method, Param, Settings};
use crate::selectors::Select;
use crate::{Axis, Result, Spec, stats};

pub const METHOD: Method = Method {
    name: "collinearity",
    title: "Collinearity",
    about: "Why the best wavelengths make a bad team, and what MCC picks.",
    formula: None,
    params: &[
        Param {
            name: "count",
            label: "Wavelengths",
            kind: Kind::Count { min: 2, max: 6 },
            default: Some("2"),
            about: "The most wavelengths that the least-squares model may use.",
        },
        Param {
            name: "choice",
            label: "Chosen by",
            kind: Kind::Choice(&["correlation", "MCC"]),
            default: Some("correlation"),
            about: "Those that each go most closely with protein, or the best team among those that go least with one another.",
        },
    ],
};

const SAMPLES: usize = 40;
const REPEATS: usize = 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Collinearity {
    pub axis: Axis,
    /// Each channel's absolute correlation with protein.
    pub with_protein: Vec<f64>,
    /// Each channel's mean absolute correlation with the other channels.
    pub with_others: Vec<f64>,
    pub chosen: Vec<f64>,
    /// The mean absolute correlation between the chosen channels.
    pub among_chosen: f64,
    /// For each chosen channel, its coefficient in each repeat of the calibration on fresh samples.
    pub coefficients: Vec<Vec<f64>>,
    /// The first calibration's error on new samples.
    pub rmsep: f64,
}

pub fn build(settings: &Settings) -> Result<Outcome> {
    let count: usize = settings.get("count")?;
    let grain = |samples: usize| {
        Setup::grain(&[
            ("samples", samples as f64),
            ("minor", 0.0),
            ("scatter", 0.0),
        ])
    };
    let mut setup = grain(2 * SAMPLES);
    setup.recipe.model = Spec::named("mlr");
    setup.recipe.split = Spec::named("first").with("rows", SAMPLES);
    setup.recipe.selectors = vec![Spec::named("mcc").with("max", count)];
    // The first batch calibrates, and the second tests.
    let batches = grain(REPEATS * SAMPLES).measure()?.data;
    let batch =
        |first: usize, count: usize| Vec::from_iter(first * SAMPLES..(first + count) * SAMPLES);
    let (data, all) = (batches.select(&batch(0, 2)), setup.training(&batches)?);
    let (training, axis) = (all.select(&batch(0, 1)), data.spectra().axis());

    let mcc = Select::new(&data, None, &setup.recipe)?
        .selection()?
        .stages
        .remove(0);
    let mut channels = if settings.is("choice", "MCC") {
        mcc.kept
    } else {
        by_correlation(&training)[..count].to_vec()
    };
    channels.sort_unstable();
    let chosen = crate::data::pick(axis.positions(), &channels);
    let mut listed = setup.clone();
    let list = Vec::from_iter(chosen.iter().map(f64::to_string)).join("/");
    listed.recipe.selectors = vec![Spec::named("list").with("at", list)];

    let narrow = all.with_spectra(all.spectra.select_channels(&channels)?);
    let mut coefficients = vec![Vec::new(); channels.len()];
    for repeat in 0..REPEATS {
        let centred = narrow.select(&batch(repeat, 1)).centred();
        for (found, coefficient) in coefficients
            .iter_mut()
            .zip(least_squares(&centred.x, &centred.y))
        {
            found.push(coefficient);
        }
    }

    let strength = |channel: usize, other: &[f64]| {
        stats::correlation(&values_at(&training, channel), other).abs()
    };
    let pairs = channels.iter().flat_map(|&a| {
        channels
            .iter()
            .filter(move |&&b| a < b)
            .map(move |&b| (a, b))
    });
    let spreads = mcc
        .trace
        .correlations
        .expect("MCC reports its correlations")
        .offered;
    let findings = Collinearity {
        with_protein: (0..axis.channels())
            .map(|channel| strength(channel, &training.y))
            .collect(),
        with_others: spreads
            .iter()
            .map(|spread| spread.map_or(f64::NAN, |spread| spread.mean))
            .collect(),
        among_chosen: stats::mean(&Vec::from_iter(
            pairs.map(|(a, b)| strength(a, &values_at(&training, b))),
        )),
        rmsep: listed.calibrate(&data)?.model.headline.merit.rmse,
        axis: axis.clone(),
        chosen,
        coefficients,
    };
    let setup = if settings.is("choice", "MCC") {
        setup
    } else {
        listed
    };
    setup.found(Findings::Collinearity(findings.into()))
}
