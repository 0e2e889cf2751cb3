//! From a dataset and a recipe to a validated model.

mod calibration;
mod compare;
mod contest;
mod extend;
mod report;
mod sets;
mod test_file;

pub use calibration::{Calibration, Evidence, Figures, Role, Row, Trial};
pub use compare::{Compare, Compared, Comparison, Run};
pub use contest::Contest;
pub use extend::extend;
pub use sets::{Set, Sets};

use crate::data::Training;
use crate::model::{Distance, Guard, Pipeline};
use crate::models::{self, Rule};
use crate::selectors::{Selection, Selectors};
use crate::steps::{Transform, apply_all};
use crate::validate::{Findings, Learner, Part, Search};
use crate::{Dataset, Error, Recipe, Result, Spec, Work};

const GUARD_COMPONENTS: usize = 20;

/// Every fold lists the validation rows among those that it omits.
const MOST_FOLDS_BY_VALIDATION_ROWS: usize = 25_000_000;

pub struct Calibrate {
    recipe: Recipe,
    sets: Sets,
    /// The steps before the first that learns. The search's data have been through them.
    leading: Vec<Transform>,
    /// The ids of the search's rows.
    ids: Vec<String>,
    search: Search,
}

impl Calibrate {
    pub fn new(data: &Dataset, test: Option<&Dataset>, recipe: &Recipe) -> Result<Self> {
        Self::from_sets(Sets::new(data, test, recipe)?, recipe)
    }

    /// For samples that are sorted into sets already. The recipe's split and folds are not used.
    pub fn from_sets(sets: Sets, recipe: &Recipe) -> Result<Self> {
        Self::plan(sets, recipe, true)
    }

    /// The same pipeline without its figures and limits, for a fraction of the work.
    pub(crate) fn pipeline(sets: Sets, recipe: &Recipe) -> Result<Pipeline> {
        let job = Self::plan(sets, recipe, false)?;
        let fit = job
            .search
            .complete()
            .and_then(|findings| job.whole(job.fit(&findings)?));
        fit.map_err(|error| error.naming(&job.ids))
    }

    fn plan(sets: Sets, recipe: &Recipe, nests: bool) -> Result<Self> {
        let (leading, learner) = Learner::new(&recipe.steps, &recipe.model)?.split();
        let selectors = Selectors::new(&recipe.selectors)?;
        if learner.regression.rule() == Rule::Validation && sets.validation.is_empty() {
            let problem = "pick=validation needs a validation set. Give the split a share for it, such as val=0.2.";
            return Err(Error::setting(recipe.model.name(), problem));
        }
        let most = MOST_FOLDS_BY_VALIDATION_ROWS / sets.validation.rows.len().max(1);
        let what = "folds beside a validation set of this size";
        Error::unless_within(what, most, sets.folds.count(), "Use ten folds.")?;
        let ids = [&sets.calibration.ids[..], &sets.validation.ids].concat();
        let mut data = sets.calibration.data.stacked(&sets.validation.data)?;
        data.spectra = apply_all(&leading, &data.spectra).map_err(|error| error.naming(&ids))?;
        let search = Search::new(learner, selectors, data, &sets.folds, nests);
        Ok(Self {
            recipe: recipe.clone(),
            sets,
            leading,
            ids,
            search,
        })
    }

    fn learner(&self, findings: &Findings) -> Learner {
        match findings.selections.first() {
            Some(selection) => self.search.learner().on(&selection.wavelengths),
            None => self.search.learner().clone(),
        }
    }

    fn training(&self) -> Training {
        let rows = Vec::from_iter(0..self.sets.calibration.rows.len());
        self.search.data().select(&rows)
    }

    /// It takes spectra that have been through the leading steps.
    fn fit(&self, findings: &Findings) -> Result<Pipeline> {
        let pipeline = self
            .learner(findings)
            .fit(&self.training(), &findings.choice)?;
        if pipeline.fit.subspace.components() == 0 {
            let property = &self.recipe.property;
            return Err(Error::Data(format!(
                "After the steps, nothing in the spectra varies with “{property}”."
            )));
        }
        Ok(pipeline)
    }

    /// The same for spectra as measured.
    fn whole(&self, pipeline: Pipeline) -> Result<Pipeline> {
        pipeline.behind(self.sets.calibration.data.spectra.axis(), &self.leading)
    }

    fn conclude(&self, findings: Findings) -> Result<Calibration> {
        let regression = &self.search.learner().regression;
        let candidate = findings.choice[0].0;
        if !regression.is_eligible(candidate)
            || matches!(regression.rule(), Rule::Fixed(wanted) if wanted != candidate)
        {
            return Err(self.unsupported(&findings));
        }
        let pipeline = self.fit(&findings)?;
        let (learner, training) = (self.learner(&findings), self.training());
        let distances = self.held_out_distances(&learner, &training, candidate)?;
        let guard = self.guard(&findings, &training)?;
        let contest = regression.lineup().zip(findings.plain.as_deref());
        let contest = contest
            .map(|(lineup, plain)| {
                Contest::new(lineup, &self.sets, &findings, plain, || {
                    self.whole(learner.fit(&training, &plain.choice)?)
                })
            })
            .transpose()?;
        let ready = pipeline.preprocess(&training.spectra)?;
        let mut calibration = report::report(
            &self.recipe,
            &self.sets,
            regression.candidates(),
            findings,
            contest,
            (self.whole(pipeline)?, ready),
            &distances,
        )?;
        calibration.notes.extend(self.search.notes());
        calibration.model.guard = guard;
        Ok(calibration)
    }

    /// Watches what the selectors were offered, unless the user named the wavelengths.
    fn guard(&self, findings: &Findings, training: &Training) -> Result<Option<Guard>> {
        let Some(offered) = findings.selections.first().and_then(Selection::searched) else {
            return Ok(None);
        };
        let learner = Learner {
            regression: models::build(&Spec::named("pls"))?.into(),
            ..self.search.learner().on(offered)
        };
        let candidate = GUARD_COMPONENTS.min(training.rows().div_ceil(3)) - 1;
        let pipeline = learner.fit(training, &[(candidate, 1.0)])?;
        let pipeline = self.whole(pipeline)?;
        let distances = self.held_out_distances(&learner, training, candidate)?;
        Ok(Some(Guard::new(pipeline, &distances)))
    }

    /// The error for a fixed setting that some fold can't support.
    fn unsupported(&self, findings: &Findings) -> Error {
        let (model, regression) = (&self.recipe.model, &self.search.learner().regression);
        let most = match regression.rule() {
            Rule::Fixed(_) => format!(
                "The most that they do is {}.",
                regression.candidates()[findings.choice[0].0]
            ),
            _ => "Use fewer components.".into(),
        };
        Error::setting(
            model.name(),
            format!("the data don't support {model} in every fold. {most}"),
        )
    }

    /// Each calibration spectrum's distance from a model like the final one that never saw it.
    fn held_out_distances(
        &self,
        learner: &Learner,
        training: &Training,
        candidate: usize,
    ) -> Result<Vec<Distance>> {
        // With many rows, a model of two thirds of them is already like the final one.
        let folds = self
            .sets
            .folds
            .merged(if training.rows() > 500 { 3 } else { 10 });
        let mut distances = vec![Distance { t2: 0.0, q: 0.0 }; training.rows()];
        for fold in folds.each() {
            for (&row, distance) in fold
                .predicted
                .iter()
                .zip(learner.distances(training, &fold, candidate)?)
            {
                distances[row] = distance;
            }
        }
        Ok(distances)
    }
}

impl Work for Calibrate {
    type Part = Part;
    type Output = Calibration;

    fn tasks(&self) -> usize {
        self.search.tasks()
    }

    fn run(&self, task: usize) -> Result<Part> {
        self.search
            .run(task)
            .map_err(|error| error.naming(&self.ids))
    }

    fn finish(&self, parts: Vec<Part>) -> Result<Calibration> {
        self.conclude(self.search.finish(parts)?)
            .map_err(|error| error.naming(&self.ids))
    }
}
