//! Several regressions that compete as one. Each runs as a task of its own.

use std::ops::Range;
use std::sync::Arc;

use super::{Load, Regression, Rule, Trials, pls, side_by_side};
use crate::data::Training;
use crate::folds::Fold;
use crate::linalg::Matrix;
use crate::model::{Fit, Member, Predictor, Subspace};
use crate::steps::{Transform, apply_all};
use crate::{Result, Spec};

/// A regression behind steps that learn nothing.
#[derive(Clone)]
pub(crate) struct Entrant {
    pub steps: Vec<Spec>,
    pub model: Spec,
    regression: Arc<dyn Regression>,
    /// Whether data that it can't take only put it out of the running.
    may_withdraw: bool,
}

impl Entrant {
    pub(super) fn new(steps: Vec<Spec>, model: Spec) -> Result<Self> {
        Ok(Self {
            regression: super::build(&model)?.into(),
            steps,
            model,
            may_withdraw: false,
        })
    }

    fn transforms(&self) -> Vec<Transform> {
        self.steps.iter().cloned().map(Transform::Fixed).collect()
    }

    fn prepare(&self, data: &Training) -> Result<Training> {
        Ok(data.with_spectra(apply_all(&self.transforms(), &data.spectra)?))
    }
}

impl Regression for Entrant {
    fn candidates(&self) -> Vec<Spec> {
        self.regression.candidates()
    }

    fn rule(&self) -> Rule {
        self.regression.rule()
    }

    fn cost(&self, load: Load) -> f64 {
        self.regression.cost(load)
    }

    fn trials(&self, data: &Training, folds: &[Fold]) -> Result<Trials> {
        let trials = self
            .prepare(data)
            .and_then(|data| self.regression.trials(&data, folds));
        if trials.is_ok() || !self.may_withdraw {
            return trials;
        }
        let count = self.candidates().len();
        let unsupported =
            move |fold: &Fold| Ok(Matrix::from_element(fold.predicted.len(), count, f64::NAN));
        Ok(super::fold_by_fold(unsupported))
    }

    fn fit(&self, data: &Training, candidate: usize) -> Result<Fit> {
        self.regression.fit(&self.prepare(data)?, candidate)
    }
}

/// Its candidates are its entrants', one after another.
pub(crate) struct Lineup {
    entrants: Vec<Entrant>,
    /// Each entrant's candidates.
    places: Vec<Range<usize>>,
    rule: Rule,
}

impl Lineup {
    /// The first entrant must suit any data that the lineup is to serve.
    pub(super) fn new(mut entrants: Vec<Entrant>, rule: Rule) -> Self {
        entrants[1..]
            .iter_mut()
            .for_each(|entrant| entrant.may_withdraw = true);
        let place = |end: &mut usize, entrant: &Entrant| {
            Some(std::mem::replace(end, *end + entrant.candidates().len())..*end)
        };
        Self {
            places: entrants.iter().scan(0, place).collect(),
            entrants,
            rule,
        }
    }

    /// Each entrant, with the places of its candidates.
    pub fn entrants(&self) -> impl ExactSizeIterator<Item = (&Entrant, Range<usize>)> {
        self.entrants.iter().zip(self.places.iter().cloned())
    }

    /// The entrant that offers a candidate, and the candidate's place among its own.
    pub fn owner(&self, candidate: usize) -> (&Entrant, usize) {
        let index = self
            .places
            .partition_point(|places| places.end <= candidate);
        (&self.entrants[index], candidate - self.places[index].start)
    }

    /// The weighted average of some candidates. Those that need the training spectra share one copy.
    pub fn average(&self, data: &Training, choice: &[(usize, f64)]) -> Result<Fit> {
        let (mut members, mut anchors) = (Vec::new(), None);
        for &(candidate, weight) in choice {
            let (entrant, candidate) = self.owner(candidate);
            let fit = entrant.fit(data, candidate)?;
            anchors = anchors.or(fit.anchors.map(|anchors| anchors.rows()));
            members.push(Member {
                weight,
                transforms: entrant.transforms(),
                predictor: fit.predictor,
            });
        }
        Ok(Fit {
            predictor: Predictor::Average(members),
            anchors: anchors.map(|count| {
                data.spectra
                    .select_rows(&crate::data::spread(data.rows(), count))
            }),
            subspace: pls::watched(data),
        })
    }
}

impl Regression for Lineup {
    fn candidates(&self) -> Vec<Spec> {
        self.entrants.iter().flat_map(Entrant::candidates).collect()
    }

    fn is_eligible(&self, candidate: usize) -> bool {
        let (entrant, candidate) = self.owner(candidate);
        entrant.regression.is_eligible(candidate)
    }

    fn rule(&self) -> Rule {
        self.rule
    }

    fn cost(&self, load: Load) -> f64 {
        self.entrants.iter().map(|entrant| entrant.cost(load)).sum()
    }

    fn trials(&self, data: &Training, _: &[Fold]) -> Result<Trials> {
        let (entrants, data) = (self.entrants.clone(), data.clone());
        Ok(Box::new(move |folds| {
            let each = crate::progress::each(entrants.iter(), |entrant| {
                entrant.trials(&data, folds)?(folds)
            });
            Ok(side_by_side(each.collect::<Result<_>>()?))
        }))
    }

    fn fit(&self, data: &Training, candidate: usize) -> Result<Fit> {
        match self.owner(candidate) {
            (entrant, candidate) if entrant.steps.is_empty() => Ok(Fit {
                subspace: pls::watched(data),
                ..entrant.fit(data, candidate)?
            }),
            _ => self.average(data, &[(candidate, 1.0)]),
        }
    }

    fn subspace(&self, data: &Training, _: usize) -> Result<Subspace> {
        Ok(pls::watched(data))
    }

    fn note(&self, rows: usize) -> Option<String> {
        self.entrants
            .iter()
            .find_map(|entrant| entrant.regression.note(rows))
    }

    fn strands(&self) -> Vec<Arc<dyn Regression>> {
        let strand = |entrant: &Entrant| Arc::new(entrant.clone()) as _;
        self.entrants.iter().map(strand).collect()
    }

    fn lineup(&self) -> Option<&Lineup> {
        Some(self)
    }
}
