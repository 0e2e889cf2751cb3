use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::judge::{Choice, Judge};
use super::round::{Errors, Round, blinds};
use super::runner::{Runner, pooled_errors};
use super::{Learner, Standing};
use crate::data::Training;
use crate::folds::{Fold, Folds};
use crate::linalg::Matrix;
use crate::selectors::{Input, Selection, Selectors};
use crate::{Result, Work};

/// A plan with more folds than this, such as leave-one-out, is merged into ten for nesting.
const MOST_OUTER_FOLDS: usize = 20;

/// Selects wavelengths and chooses a candidate. If either depends on the data, it does both again
/// without each fold, and predicts that fold: nested cross-validation.
pub(crate) struct Search {
    learner: Learner,
    selectors: Selectors,
    /// The calibration rows, then the validation rows.
    data: Training,
    validation: Range<usize>,
    /// The main round, then any nested ones.
    rounds: Vec<Round>,
    /// Without selectors, all the rounds' folds see the same channels, and so can run together.
    together: Option<Runner>,
}

/// What one task of a search found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Part {
    /// How an entrant did, for a leaderboard that fills as the tasks end.
    pub standing: Option<Standing>,
    selection: Option<Selection>,
    trials: Vec<Matrix>,
}

pub(crate) struct Findings {
    pub choice: Choice,
    pub errors: Errors,
    /// Each round's, if there are selectors.
    pub selections: Vec<Selection>,
    /// The choice's held-out prediction of each calibration row.
    pub cross_validated: Vec<f64>,
    /// The same with every choice made again in each fold, and the number of those folds.
    pub nested: Option<(Vec<f64>, usize)>,
    /// Beside an average, what a search for the best plain PLS alone would have found.
    pub plain: Option<Box<Findings>>,
}

impl Search {
    /// `folds` cover the first rows of `data`. Any others are the validation set.
    /// Unless it `nests`, it only chooses, and its errors flatter.
    pub fn new(
        learner: Learner,
        selectors: Selectors,
        data: Training,
        folds: &Folds,
        nests: bool,
    ) -> Self {
        let validation = folds.parts().iter().map(Vec::len).sum()..data.rows();
        let rule = learner.regression.rule();
        let outer = if folds.count() > MOST_OUTER_FOLDS {
            folds.merged(10)
        } else {
            folds.clone()
        };
        let blinds = blinds(&outer, validation.clone());
        let mut rounds = vec![Round::main(folds, &blinds, validation.clone())];
        let chooses = rule.needs_folds() && learner.regression.candidates().len() > 1;
        if nests && (selectors.learn() || chooses) {
            rounds.extend(blinds.iter().enumerate().map(|(i, blind)| {
                Round::nested(&outer, i, blind, rule, &data.replicates, validation.clone())
            }));
        }
        let all_folds = || {
            rounds
                .iter()
                .flat_map(|round| round.folds.clone())
                .collect()
        };
        let together = selectors
            .is_empty()
            .then(|| Runner::new(learner.clone(), data.clone(), all_folds()));
        Self {
            learner,
            selectors,
            data,
            validation,
            rounds,
            together,
        }
    }

    pub fn learner(&self) -> &Learner {
        &self.learner
    }

    pub fn data(&self) -> &Training {
        &self.data
    }

    /// What the user should know of how the calibration rows were used.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let rows = self.validation.start;
        let notes = [
            self.selectors.note(rows),
            self.learner.regression.note(rows),
        ];
        notes.into_iter().flatten()
    }

    /// Lets the judge choose in each round. `trials` has all the rounds' folds, in order.
    fn decide(&self, judge: &Judge, mut trials: &[Matrix]) -> Findings {
        let mut judged = |round: &Round| {
            let own = trials
                .split_off(..round.folds.len())
                .expect("every fold has a trial");
            (round.choose(judge, &self.data.y, own), own)
        };
        let (main, nested_rounds) = (&self.rounds[0], &self.rounds[1..]);
        let ((choice, errors), main_trials) = judged(main);
        let mut cross_validated = vec![f64::NAN; self.validation.start];
        for (fold, trial) in main.folds.iter().zip(main_trials).skip(1) {
            record(&mut cross_validated, fold, trial, &choice);
        }
        let mut nested = cross_validated.clone();
        for round in nested_rounds {
            let ((choice, _), trials) = judged(round);
            record(&mut nested, round.whole(), &trials[0], &choice);
        }
        Findings {
            choice,
            errors,
            selections: Vec::new(),
            cross_validated,
            nested: (!nested_rounds.is_empty()).then_some((nested, nested_rounds.len())),
            plain: None,
        }
    }

    fn select_and_try(&self, round: &Round) -> Result<Part> {
        let training = round.whole().training(self.data.rows());
        let input = Input::prepare(
            &self.learner.chain,
            &self.data,
            &training,
            self.validation.clone(),
        )?;
        let selection = self.selectors.select(input)?;
        let trials = self
            .learner
            .on(&selection.wavelengths)
            .trials(&self.data, &round.folds)?(&round.folds)?;
        Ok(Part {
            standing: None,
            selection: Some(selection),
            trials,
        })
    }
}

impl Work for Search {
    type Part = Part;
    type Output = Findings;

    fn tasks(&self) -> usize {
        self.together
            .as_ref()
            .map_or(self.rounds.len(), Runner::tasks)
    }

    fn run(&self, task: usize) -> Result<Part> {
        match &self.together {
            Some(runner) => {
                let (trials, main) = (runner.run(task)?, &self.rounds[0].folds);
                let standing = runner.entrant(task).and_then(|entrant| {
                    let errors = pooled_errors(&self.data.y, &main[1..], &trials[1..], |_| true);
                    Standing::of(entrant, &errors, 0.0)
                });
                Ok(Part {
                    standing,
                    selection: None,
                    trials,
                })
            }
            None => self.select_and_try(&self.rounds[task]),
        }
    }

    fn finish(&self, parts: Vec<Part>) -> Result<Findings> {
        let (selections, trials): (Vec<_>, Vec<_>) = parts
            .into_iter()
            .map(|part| (part.selection, part.trials))
            .unzip();
        let trials = match &self.together {
            Some(runner) => runner.join(trials),
            None => trials.into_iter().flatten().collect(),
        };
        let regression = &*self.learner.regression;
        Ok(Findings {
            selections: selections.into_iter().flatten().collect(),
            plain: Judge::of_plain_pls(regression).map(|judge| self.decide(&judge, &trials).into()),
            ..self.decide(&Judge::of(regression), &trials)
        })
    }
}

/// Writes down a fold's predictions of calibration rows.
fn record(predictions: &mut [f64], fold: &Fold, trial: &Matrix, choice: &Choice) {
    for (i, &row) in fold.predicted.iter().enumerate() {
        if let Some(prediction) = predictions.get_mut(row) {
            *prediction = choice
                .iter()
                .map(|&(candidate, weight)| weight * trial[(i, candidate)])
                .sum();
        }
    }
}
