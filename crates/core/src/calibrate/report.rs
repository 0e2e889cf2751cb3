//! Gathers a search's findings and the fitted pipeline into a [`Calibration`].

use super::calibration::component_count;
use super::{Calibration, Contest, Evidence, Figures, Role, Row, Set, Sets, Trial};
use crate::explore::Components;
use crate::field::Outline;
use crate::model::{Distance, Limits, Pipeline, Seen};
use crate::models::Smoothing;
use crate::stats::{self, Merit, Summary};
use crate::validate::Findings;
use crate::{Model, Recipe, Result, Spec, Spectra};

/// The pipeline comes with the calibration spectra after its steps, which spares a copy of them.
pub(super) fn report(
    recipe: &Recipe,
    sets: &Sets,
    candidates: Vec<Spec>,
    findings: Findings,
    contest: Option<Contest>,
    (pipeline, preprocessed): (Pipeline, Spectra),
    held_out_distances: &[Distance],
) -> Result<Calibration> {
    let roles = [
        (Role::Calibration, &sets.calibration),
        (Role::Validation, &sets.validation),
        (Role::Test, &sets.test),
    ];
    let roles: Vec<(Role, &Set)> = roles
        .into_iter()
        .filter(|(_, set)| !set.is_empty())
        .collect();
    let ready = |(role, set): &(Role, &Set)| match role {
        Role::Calibration => Ok(preprocessed.clone()),
        _ => (pipeline.preprocess(&set.data.spectra)).map_err(|error| error.naming(&set.ids)),
    };
    let ready: Vec<Spectra> = roles.iter().map(ready).collect::<Result<_>>()?;

    let (mut rows, mut scores) = (Vec::new(), Vec::new());
    for (&(role, set), spectra) in roles.iter().zip(&ready) {
        let assessed = pipeline
            .fit
            .predict(spectra)
            .map_err(|error| error.naming(&set.ids))?
            .into_iter()
            .zip(pipeline.fit.subspace.locate(spectra));
        for ((id, &reference), (predicted, (score, distance))) in
            set.ids.iter().zip(&set.data.y).zip(assessed)
        {
            rows.push(Row {
                id: id.clone(),
                role,
                reference,
                predicted,
                held_out: None,
                distance,
            });
            scores.push(score);
        }
    }
    let y = &sets.calibration.data.y;
    let held_out = findings
        .nested
        .as_ref()
        .map_or(&findings.cross_validated, |(nested, _)| nested);
    for ((row, &value), &distance) in rows.iter_mut().zip(held_out).zip(held_out_distances) {
        (row.held_out, row.distance) = (Some(value), distance);
    }
    let residuals: Vec<f64> = y
        .iter()
        .zip(held_out)
        .map(|(y, predicted)| y - predicted)
        .collect();

    let figures = figures(&rows, y, &findings, sets.folds.count());
    let (chosen, curve) = match contest {
        Some(_) => (recipe.model.clone(), Vec::new()),
        None => (
            candidates[findings.choice[0].0].clone(),
            curve(&candidates, &findings),
        ),
    };
    let test = ready.last().filter(|_| !sets.test.is_empty());
    let smoothing = Smoothing::of(
        &chosen,
        &sets.calibration.data.with_spectra(ready[0].clone()),
        test,
    )?;
    let components = Components::new(&pipeline.fit.subspace, &ready[0], &scores);
    let explained_y: Vec<f64> = components
        .scores
        .iter()
        .map(|scores| stats::correlation(&scores[..y.len()], y).powi(2))
        .collect();
    let used = rows.iter().filter(|row| row.role != Role::Test);
    let seen = Seen::default().and(used.map(|row| (row.id.as_str(), row.reference, row.predicted)));
    Ok(Calibration {
        vip: pipeline.fit.subspace.vip(&explained_y),
        notes: sets
            .notes
            .iter()
            .cloned()
            .chain(shortfall(&candidates, &curve))
            .collect(),
        model: Model {
            recipe: recipe.clone(),
            headline: figures.last().expect("the fit always has figures").clone(),
            references: Summary::of(y),
            limits: Limits::new(&residuals, held_out_distances, y.len()),
            outline: Some(Outline::of(&sets.calibration.data.spectra, &pipeline.axis)?),
            pipeline,
            transfer: None,
            guard: None,
            seen,
        },
        chosen,
        smoothing,
        contest,
        sets: roles
            .iter()
            .map(|&(role, set)| (role, Summary::of(&set.data.y)))
            .collect(),
        selections: findings.selections,
        figures,
        curve,
        rows,
        components,
        explained_y,
    })
}

fn figures(rows: &[Row], y: &[f64], findings: &Findings, folds: usize) -> Vec<Figures> {
    let of_set = |role: Role, evidence: Evidence| {
        let in_set = rows.iter().filter(|row| row.role == role);
        let (reference, predicted): (Vec<f64>, Vec<f64>) =
            in_set.map(|row| (row.reference, row.predicted)).unzip();
        (!reference.is_empty()).then(|| Figures {
            evidence,
            folds: None,
            merit: Merit::of(&reference, &predicted),
        })
    };
    let of_folds = |evidence: Evidence, predicted: &[f64], folds: usize| Figures {
        evidence,
        folds: Some(folds),
        merit: Merit::of(y, predicted),
    };
    let all = [
        of_set(Role::Calibration, Evidence::Fitted),
        of_set(Role::Validation, Evidence::Validation),
        Some(of_folds(
            Evidence::CrossValidated,
            &findings.cross_validated,
            folds,
        )),
        findings
            .nested
            .as_ref()
            .map(|(predicted, folds)| of_folds(Evidence::Nested, predicted, *folds)),
        of_set(Role::Test, Evidence::Tested),
    ];
    all.into_iter().flatten().collect()
}

fn curve(candidates: &[Spec], Findings { errors, .. }: &Findings) -> Vec<Trial> {
    let trial = |(i, candidate): (usize, &Spec)| {
        Some(Trial {
            candidate: candidate.clone(),
            rmsec: stats::defined(errors.whole[i])?,
            rmsecv: stats::defined(errors.cross_validated[i])?,
            rmsev: stats::defined(errors.validation[i]),
        })
    };
    candidates.iter().enumerate().filter_map(trial).collect()
}

/// Says why fewer components were tried than the settings allow.
fn shortfall(candidates: &[Spec], curve: &[Trial]) -> Option<String> {
    let allowed = candidates.iter().filter_map(component_count).max()?;
    let reached = curve.iter().filter_map(Trial::component_count).max()?;
    let noun = if reached == 1 {
        "component"
    } else {
        "components"
    };
    (reached < allowed).then(|| {
        format!("Stopped at {reached} {noun}, not {allowed}: in at least one fold, the spectra have no further variation to use.")
    })
}
