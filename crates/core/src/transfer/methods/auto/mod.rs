//! One rule for all data: line the secondary's bands up with the primary's, fit six ridge
//! regressions that are blind to what still differs, and average them.

mod align;
mod anchor;
mod ridge;

use super::project::projection;
use super::{Adapted, Allowance, Material, STANDARDS, Transferrer};
use crate::linalg::{self, add_scaled, dot};
use crate::method::{Method, Settings};
use crate::model::{self, Predictor};
use crate::steps::{Transform, apply_all};
use crate::transfer::correction::adjusted;
use crate::transfer::{Correction, LEAST_KNOWN};
use crate::{Result, Spec, Spectra, stats};
use anchor::{Anchor, Seen};
use ridge::Ridge;

pub const METHOD: Method = Method {
    name: "auto",
    title: "Automatic",
    about: "Uses whatever there is, to average several models that are blind to how the instruments differ.",
    formula: None,
    params: &[STANDARDS],
};

pub fn build(settings: &Settings) -> Result<Box<dyn Transferrer>> {
    Ok(Box::new(Auto(Allowance::new(settings))))
}

struct Auto(Allowance);

/// An odd window that spans this share of the channels.
fn window(channels: usize, parts: usize) -> usize {
    ((channels / parts) | 1).clamp(5, 201)
}

fn derivative(channels: usize, order: usize) -> Transform {
    Transform::Fixed(
        Spec::named("savgol")
            .with("window", window(channels, 50))
            .with("deriv", order),
    )
}

/// The spectra as they are or after SNV, each with no, a first and a second derivative.
fn views(channels: usize) -> impl Iterator<Item = Vec<Transform>> {
    (0..6).map(move |i| {
        let snv = (i >= 3).then(|| Transform::Fixed(Spec::named("snv")));
        snv.into_iter()
            .chain((i % 3 > 0).then(|| derivative(channels, i % 3)))
            .collect()
    })
}

/// One view's model.
struct Member {
    model: model::Member,
    /// Its mean squared error, by generalised cross-validation.
    error: f64,
    /// Its predictions for the primary's spectra, and for the secondary's.
    predictions: [Vec<f64>; 2],
}

impl Member {
    fn fit(
        material: &Material,
        anchor: &Anchor,
        aligned: &Seen,
        transforms: Vec<Transform>,
    ) -> Result<Self> {
        let seen = aligned.map(|spectra| apply_all(&transforms, spectra))?;
        let (primary_centre, centre) = (seen.primary.mean(), anchor.centre(material, &seen));
        let (mut rows, targets) = anchor.rows(material, &seen, &centre);
        for factor in projection(primary_centre.as_slice(), &centre).factors {
            for row in rows.as_mut_slice().chunks_exact_mut(centre.len()) {
                add_scaled(row, dot(&factor.reads, row), &factor.adds);
            }
        }
        let Ridge {
            coefficients,
            error,
        } = Ridge::fit(&rows, &targets, anchor.centrings(), anchor.caution());
        let y_mean = stats::mean(&material.primary.y);
        let predict = |spectra: &Spectra, centre: &[f64]| {
            let intercept = y_mean - dot(&coefficients, centre);
            Vec::from_iter(
                spectra
                    .iter()
                    .map(|spectrum| intercept + dot(&coefficients, spectrum)),
            )
        };
        let predictions = [
            predict(&seen.primary, primary_centre.as_slice()),
            predict(&seen.secondary, &centre),
        ];
        let predictor = Predictor::Linear {
            intercept: y_mean - dot(&coefficients, &centre),
            coefficients,
        };
        Ok(Self {
            model: model::Member {
                weight: 1.0,
                transforms,
                predictor,
            },
            error,
            predictions,
        })
    }
}

/// The views that these spectra allow, weighted to a sum of 1.
///
/// A member's error on the secondary is its own and what the transfer adds. The members' extra
/// disagreement there shows the latter, and the larger it is, the more alike their weights are.
fn members(material: &Material, anchor: &Anchor, aligned: &Seen) -> Result<Vec<Member>> {
    let mut fits = views(material.secondary.channels())
        .map(|view| Member::fit(material, anchor, aligned, view));
    let plain = fits.next().expect("there are six views")?;
    let mut members: Vec<Member> = [plain].into_iter().chain(fits.flatten()).collect();
    let disagreement = |instrument: usize| {
        let mean = mean_prediction(&members, instrument);
        members
            .iter()
            .map(|member| stats::rmse(&member.predictions[instrument], &mean).powi(2))
            .sum::<f64>()
            / members.len() as f64
    };
    let floor = 1e-12 * stats::sd(&material.primary.y).powi(2);
    let added = (disagreement(1) - disagreement(0)).max(floor);
    let total: f64 = members
        .iter()
        .map(|member| 1.0 / (member.error + added))
        .sum();
    members
        .iter_mut()
        .for_each(|member| member.model.weight = 1.0 / (member.error + added) / total);
    Ok(members)
}

fn mean_prediction(members: &[Member], instrument: usize) -> Vec<f64> {
    let total: f64 = members.iter().map(|member| member.model.weight).sum();
    let mut mean = vec![0.0; members[0].predictions[instrument].len()];
    members.iter().for_each(|member| {
        add_scaled(
            &mut mean,
            member.model.weight / total,
            &member.predictions[instrument],
        )
    });
    mean
}

/// How far some predictions of the secondary's spectra lie from those of the members, had there
/// been no standards or reference values.
pub(in crate::transfer) fn disagreement(material: &Material, predicted: &[f64]) -> Result<f64> {
    let seen = Seen::new(material, 0);
    let members = members(material, &Anchor::default(), &seen)?;
    let squares = members
        .iter()
        .map(|member| stats::rmse(&member.predictions[1], predicted).powi(2));
    Ok((squares.sum::<f64>() / members.len() as f64).sqrt())
}

/// The weight of the primary model itself, which may have found curvature that ridge would lose.
/// It is a half where the two do equally well on the primary, and soon all or nothing.
fn weight_of_primary(material: &Material) -> f64 {
    if material.model.fit.predictor.coefficients().is_some() {
        return 0.0;
    }
    let y = material.primary.centred().y;
    let ridge_error = |view: Vec<Transform>| {
        let spectra = apply_all(&view, &material.primary.spectra).ok()?;
        let centred = linalg::centred(spectra.matrix(), spectra.mean().as_slice());
        Some(Ridge::fit(&centred, &y, 1, 1.0).error)
    };
    let least = views(material.secondary.channels())
        .filter_map(ridge_error)
        .fold(f64::INFINITY, f64::min);
    stats::defined(1.0 / (1.0 + (material.error.powi(2) / least).powi(2))).unwrap_or(0.0)
}

impl Auto {
    /// How many standards it goes by, and which other samples' reference values.
    fn known(&self, material: &Material) -> (usize, Vec<usize>) {
        let standards = Some(self.0.of(material).count())
            .filter(|&count| count >= LEAST_KNOWN)
            .unwrap_or(0);
        let mut labelled = material.labelled();
        labelled.retain(|&sample| sample >= standards && self.0.0.is_none());
        if standards + labelled.len() < LEAST_KNOWN {
            labelled.clear();
        }
        (standards, labelled)
    }
}

impl Transferrer for Auto {
    fn check(&self, material: &Material) -> Result<()> {
        self.0.check(material, 0)?;
        match self.known(material) {
            (0, labelled) if labelled.is_empty() => material.check_typical(),
            _ => Ok(()),
        }
    }

    fn fit(&self, material: &Material) -> Result<Adapted> {
        let (standards, labelled) = self.known(material);
        let mut seen = Seen::new(material, standards);
        let alignment = align::alignment(&seen);
        if let Some(alignment) = &alignment {
            seen.secondary = alignment.apply(&seen.secondary)?;
            seen.standards.secondary = alignment.apply(&seen.standards.secondary)?;
        }
        let anchor = Anchor::new(material, &seen, &labelled)?;
        let shift = Correction::shift(
            anchor.centre(material, &seen),
            seen.primary.mean().data.into(),
        );
        let shifted = shift.apply(&seen.secondary)?;

        let mut members = members(material, &anchor, &seen)?;
        let weight = weight_of_primary(material);
        if weight > 0.0 {
            members
                .iter_mut()
                .for_each(|member| member.model.weight *= 1.0 - weight);
            let predictor = shift.then(material.model.fit.predictor.clone());
            members.push(Member {
                model: model::Member {
                    weight,
                    transforms: Vec::new(),
                    predictor,
                },
                error: material.error.powi(2),
                predictions: [
                    material.predict(&seen.primary)?,
                    material.predict(&shifted)?,
                ],
            });
        }
        let predictions = [0, 1].map(|instrument| mean_prediction(&members, instrument));
        let predictor =
            Predictor::Average(members.into_iter().map(|member| member.model).collect());
        let (slope, offset) = anchor.line(material, &predictions);
        let adapted = material
            .predicting(adjusted(alignment, predictor, slope, offset))
            .showing_spectra(&seen.primary, shifted);
        Ok(if standards > 0 && labelled.is_empty() {
            adapted.having(STANDARDS.name, standards)
        } else {
            adapted
        })
    }
}
