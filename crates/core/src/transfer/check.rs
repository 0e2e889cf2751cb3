//! Fits a method, checks it on secondary samples that it never saw, and sets its limits from those.

use std::sync::Arc;

use super::material::Material;
use super::methods::{Transferrer, auto};
use super::study::{Sample, Study, rows_of};
use super::{Against, Judged, LEAST_KNOWN, Outcome};
use crate::calibrate::{Evidence, Figures};
use crate::field::Outline;
use crate::model::{Distance, Guard, Limits, Pipeline};
use crate::stats::{self, Merit, Summary};
use crate::{Error, Model, Result, Spec};

/// Fewer distances than this say too little of their own tail, so the primary's lends its shape.
const ENOUGH_FOR_A_TAIL: usize = 30;

/// Secondary rows as a transferred model sees them.
#[derive(Default)]
pub(super) struct Assessed {
    pub rows: Vec<Judged>,
    distances: Vec<Distance>,
}

impl Study {
    pub(super) fn outcome(&self, spec: &Spec, method: &dyn Transferrer) -> Result<Outcome> {
        let material = self.material()?;
        method.check(material)?;
        let adapted = method.fit(material)?;
        let fitted = self.assess(&adapted.pipeline, material, &self.samples)?;
        let tested = self.assess(&adapted.pipeline, material, &self.tested)?;
        let held_out = self.cross_validate(method);

        // One or two test samples may pass by luck.
        let test = Against::Reference.merit(&tested.rows);
        let headline = test.clone().filter(|_| self.tested.len() >= LEAST_KNOWN);

        let checked = held_out
            .as_ref()
            .filter(|_| material.labelled().len() >= LEAST_KNOWN);
        let limits = self.outlier_limits(&held_out.as_ref().unwrap_or(&fitted).distances);
        let (limits, figures) = match checked
            .and_then(|checked| Some((checked, Against::Reference.merit(&checked.rows)?)))
        {
            Some((checked, merit)) => {
                let residual = |(row, &distance): (&Judged, &Distance)| {
                    Some((row.reference? - row.predicted, distance))
                };
                let (residuals, distances): (Vec<f64>, Vec<Distance>) = checked
                    .rows
                    .iter()
                    .zip(&checked.distances)
                    .filter_map(residual)
                    .unzip();
                let folds = Some(self.folds()?.len());
                (
                    limits.with_residuals(&residuals, &distances),
                    Figures {
                        evidence: Evidence::CrossValidated,
                        folds,
                        merit,
                    },
                )
            }
            None => {
                let error = self.estimated_error(material, &fitted, held_out.as_ref())?;
                let merit = Merit {
                    rmse: error,
                    ..Merit::default()
                };
                (
                    limits.with_error(error.max(headline.as_ref().map_or(0.0, |test| test.rmse))),
                    Figures {
                        evidence: Evidence::Unchecked,
                        folds: None,
                        merit,
                    },
                )
            }
        };
        let headline = headline.map(|merit| Figures {
            evidence: Evidence::Tested,
            folds: None,
            merit,
        });

        let mut judged = if test.is_some() {
            tested.rows
        } else {
            held_out.unwrap_or_default().rows
        };
        judged.retain(|row| row.reference.or(row.primary).is_some());
        let chosen = adapted
            .chosen
            .iter()
            .fold(spec.clone(), |spec, (key, value)| spec.with(key, value));
        let seen = (fitted.rows.iter())
            .filter_map(|row| Some((row.id.as_str(), row.reference?, row.predicted)));
        let merits = |against: Against| [&fitted.rows, &judged].map(|rows| against.merit(rows));
        Ok(Outcome {
            model: Arc::new(Model {
                headline: headline.unwrap_or(figures),
                references: Summary::of(&method.references(material)),
                limits,
                outline: material
                    .measured
                    .as_ref()
                    .filter(|_| self.samples.len() >= LEAST_KNOWN)
                    .map(|measured| Outline::of(measured.spectra(), &adapted.pipeline.axis))
                    .transpose()?,
                pipeline: adapted.pipeline,
                guard: self.guard(material)?,
                seen: self.calibration.model.seen.and(seen),
                transfer: Some(chosen.clone()),
                recipe: self.recipe.clone(),
            }),
            against_reference: merits(Against::Reference),
            against_primary: merits(Against::Primary),
            scores: adapted.scores.map(|scores| scores()).transpose()?,
            chosen,
            judged,
        })
    }

    pub(super) fn assess(
        &self,
        transferred: &Pipeline,
        material: &Material,
        samples: &[Sample],
    ) -> Result<Assessed> {
        let (values, distances): (Vec<f64>, Vec<Distance>) = self
            .with_spectra(samples, |spectra| transferred.assess(spectra))?
            .into_iter()
            .unzip();
        if !values.iter().all(|value| value.is_finite()) {
            return Err(Error::Data("The secondary's spectra vary too little for this method. Measure more varied samples.".into()));
        }
        let twins: Vec<usize> = samples
            .iter()
            .flat_map(|sample| sample.twin.clone())
            .collect();
        let mut on_primary = material
            .model
            .predict(&self.primary.select_rows(&twins))?
            .into_iter();
        let primary = samples.iter().flat_map(|sample| {
            let values: Vec<f64> = on_primary.by_ref().take(sample.twin.len()).collect();
            vec![stats::defined(stats::mean(&values)); sample.rows.len()]
        });
        let judged = |((row, predicted), primary): ((usize, f64), Option<f64>)| Judged {
            id: self.secondary.ids()[row].clone(),
            reference: self.references[row],
            predicted,
            primary,
        };
        Ok(Assessed {
            rows: rows_of(samples)
                .into_iter()
                .zip(values)
                .zip(primary)
                .map(judged)
                .collect(),
            distances,
        })
    }

    /// `None` where too little is known to check by, or too little is left in a fold to fit to.
    pub(super) fn cross_validate(&self, method: &dyn Transferrer) -> Option<Assessed> {
        let known = self
            .samples
            .iter()
            .filter(|sample| !sample.twin.is_empty() || self.is_labelled(sample));
        if known.count() < LEAST_KNOWN {
            return None;
        }
        let mut all = Assessed::default();
        for (held, material) in self.folds().ok()? {
            let assessed = self
                .assess(&method.fit(material).ok()?.pipeline, material, held)
                .ok()?;
            all.rows.extend(assessed.rows);
            all.distances.extend(assessed.distances);
        }
        Some(all)
    }

    fn guard(&self, material: &Material) -> Result<Option<Guard>> {
        match (self.calibration.model.guard.clone(), &material.measured) {
            (Some(guard), Some(measured)) => guard
                .moved(measured.spectra())
                .map(Some)
                .map_err(|error| error.naming(measured.ids())),
            (guard, _) => Ok(guard),
        }
    }

    /// Never tighter than the primary's, since the components were fitted to the primary's spectra.
    fn outlier_limits(&self, distances: &[Distance]) -> Limits {
        let primary = &self.calibration.model.limits;
        if distances.is_empty() {
            return primary.clone();
        }
        let floor = |limit: f64, of: fn(&Distance) -> f64| {
            let own = stats::median(&Vec::from_iter(distances.iter().map(of)));
            let theirs = stats::median(&Vec::from_iter(
                self.calibration.rows.iter().map(|row| of(&row.distance)),
            ));
            let growth = if distances.len() < ENOUGH_FOR_A_TAIL {
                own / theirs
            } else {
                1.0
            };
            (limit * growth.max(1.0)).min(f64::MAX)
        };
        let mut limits = primary.clone().with_distances(distances);
        limits.t2 = limits.t2.max(floor(primary.t2, |distance| distance.t2));
        limits.q = limits.q.max(floor(primary.q, |distance| distance.q));
        limits
    }

    /// The error to expect where no reference values measure it: the primary's own, and what the
    /// transfer adds. Standards show that. Failing those, it is how far other sound transfers
    /// disagree with this one, and how far the mean of so few typical samples may lie off.
    fn estimated_error(
        &self,
        material: &Material,
        fitted: &Assessed,
        held_out: Option<&Assessed>,
    ) -> Result<f64> {
        let standards = held_out.and_then(|held_out| Against::Primary.merit(&held_out.rows));
        let spread = stats::sd(&material.primary.y);
        let added = match standards.filter(|merit| merit.count >= LEAST_KNOWN) {
            Some(merit) => merit.rmse,
            None if material.samples.is_empty() => spread,
            None => {
                let predicted: Vec<f64> = fitted.rows.iter().map(|row| row.predicted).collect();
                let share =
                    1.0 / material.samples.len() as f64 + 1.0 / material.primary.rows() as f64;
                auto::disagreement(material, &predicted)?.hypot(spread * share.sqrt())
            }
        };
        Ok(material.error.hypot(added))
    }
}
