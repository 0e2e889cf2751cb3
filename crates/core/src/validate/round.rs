use std::ops::Range;
use std::sync::Arc;

use super::judge::{Choice, Judge};
use super::runner::pooled_errors;
use crate::data::Replicates;
use crate::folds::{Fold, Folds};
use crate::linalg::Matrix;
use crate::models::Rule;

/// The folds of a choice made within a fold.
const INNER_FOLDS: usize = 5;

/// Past this many rows, a set-up learned from two thirds of them is already like the final one.
const ENOUGH_FOR_THREE_SET_UPS: usize = 500;

/// For each of the `outer` folds, the rows that are hidden from the set-up which serves it.
pub(super) fn blinds(outer: &Folds, validation: Range<usize>) -> Vec<Arc<[usize]>> {
    let (thirds, rows) = (outer.merged(3), validation.start);
    let are_even = thirds.parts().iter().all(|part| 2 * part.len() <= rows);
    let hidden = if rows > ENOUGH_FOR_THREE_SET_UPS && are_even {
        &thirds
    } else {
        outer
    };
    let blind = |part: &Vec<usize>| part.iter().copied().chain(validation.clone()).collect();
    let blinds: Vec<Arc<[usize]>> = hidden.parts().iter().map(blind).collect();
    blinds.into_iter().cycle().take(outer.count()).collect()
}

/// One act of choosing a candidate, with all the fits that it takes.
pub(super) struct Round {
    /// The fit on all the round's training rows, then the folds that cross-validate it.
    pub folds: Vec<Fold>,
    /// The validation rows, which come after the calibration rows and are never learned from.
    validation: Range<usize>,
}

/// Each candidate's errors in a round, NaN where there is none.
pub(crate) struct Errors {
    /// On the calibration rows that the whole fit predicts.
    pub whole: Vec<f64>,
    pub cross_validated: Vec<f64>,
    pub validation: Vec<f64>,
}

impl Round {
    /// The round that makes the model. Its whole fit predicts its own training rows.
    pub fn main(folds: &Folds, blinds: &[Arc<[usize]>], validation: Range<usize>) -> Self {
        let whole = Fold {
            omitted: Vec::new(),
            predicted: (0..validation.start).collect(),
            blind: validation.clone().collect(),
        };
        // Folds are dealt into the outer ones in this same order.
        let inner = folds.each().into_iter().zip(blinds.iter().cycle().cloned());
        let inner = inner.map(|(fold, blind)| Fold { blind, ..fold });
        Self::new(whole, inner.collect(), validation)
    }

    /// The round that does all the same without one of the `outer` folds, and predicts that fold.
    pub fn nested(
        outer: &Folds,
        index: usize,
        blind: &Arc<[usize]>,
        rule: Rule,
        replicates: &Replicates,
        validation: Range<usize>,
    ) -> Self {
        let mut others = outer.parts().to_vec();
        let held = others.remove(index);
        if others.len() < 2 {
            others = replicates.gather(others.concat());
        }
        let inner = if rule.needs_folds() && others.len() >= 2 {
            Folds::dealt(&others, INNER_FOLDS).each()
        } else {
            Vec::new()
        };
        let blinded = |fold: Fold| Fold {
            blind: blind.clone(),
            ..fold
        };
        let inner = inner
            .into_iter()
            .map(|fold| blinded(fold.also_omitting(&held)));
        Self::new(blinded(Fold::of(&held)), inner.collect(), validation)
    }

    fn new(mut whole: Fold, inner: Vec<Fold>, validation: Range<usize>) -> Self {
        whole.predicted.extend(validation.clone());
        let unseen = Vec::from_iter(validation.clone());
        let folds = [whole]
            .into_iter()
            .chain(inner)
            .map(|fold| fold.also_omitting(&unseen))
            .collect();
        Self { folds, validation }
    }

    pub fn whole(&self) -> &Fold {
        &self.folds[0]
    }

    /// Scores the trials of this round's folds, and chooses. The whole fit's predictions of
    /// calibration rows have no say, since in a nested round they are what is being tested.
    pub fn choose(&self, judge: &Judge, y: &[f64], trials: &[Matrix]) -> (Choice, Errors) {
        let of_whole = |is_validation: bool| {
            pooled_errors(y, &self.folds[..1], &trials[..1], |row| {
                self.validation.contains(&row) == is_validation
            })
        };
        let errors = Errors {
            whole: of_whole(false),
            cross_validated: pooled_errors(y, &self.folds[1..], &trials[1..], |_| true),
            validation: of_whole(true),
        };
        let is_supported = |i: usize| trials.iter().all(|trial| trial[(0, i)].is_finite());
        let evidence = if judge.rule == Rule::Validation {
            &errors.validation
        } else {
            &errors.cross_validated
        };
        let scores: Vec<f64> = (0..trials[0].ncols())
            .map(|i| {
                if is_supported(i) {
                    evidence.get(i).copied().unwrap_or(0.0)
                } else {
                    f64::NAN
                }
            })
            .collect();
        let rows = self.folds[1..]
            .iter()
            .map(|fold| fold.predicted.len())
            .sum();
        (judge.choose(&scores, rows), errors)
    }
}
