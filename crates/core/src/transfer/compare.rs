//! Several methods on one study, each a task of its own.

use serde::{Deserialize, Serialize};

use super::{FAMILY, Outcome, Study, Survey, methods};
use crate::{Error, Result, Spec, Work};

pub struct Compare {
    study: Study,
    methods: Vec<Spec>,
}

/// A method as it was asked for, and what it achieved or else what it would need.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub method: Spec,
    pub outcome: Result<Outcome>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub survey: Survey,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Part {
    Survey(Box<Survey>),
    Entry(Box<Entry>),
}

impl Comparison {
    /// What the parts so far add up to, once the survey is among them.
    pub fn of(parts: impl IntoIterator<Item = Part>) -> Option<Self> {
        let (mut survey, mut entries) = (None, Vec::new());
        for part in parts {
            match part {
                Part::Survey(found) => survey = Some(*found),
                Part::Entry(entry) => entries.push(*entry),
            }
        }
        Some(Self {
            survey: survey?,
            entries,
        })
    }

    /// The methods that ran, by name.
    pub fn outcomes(&self) -> impl Iterator<Item = (&str, &Outcome)> + Clone {
        self.entries
            .iter()
            .filter_map(|entry| Some((entry.method.name(), entry.outcome.as_ref().ok()?)))
    }

    pub fn outcome(&self, name: &str) -> Option<&Outcome> {
        self.outcomes()
            .find(|(found, _)| *found == name)
            .map(|(_, outcome)| outcome)
    }
}

impl Compare {
    pub fn new(study: Study, methods: &[Spec]) -> Result<Self> {
        methods
            .iter()
            .try_for_each(|method| methods::build(method).map(drop))?;
        Ok(Self {
            study,
            methods: methods.to_vec(),
        })
    }

    pub fn all(study: Study) -> Self {
        Self {
            study,
            methods: FAMILY
                .methods
                .iter()
                .map(|method| Spec::named(method.name))
                .collect(),
        }
    }

    fn outcome(&self, spec: &Spec) -> Result<Outcome> {
        let available = self.study.material()?.standards.count();
        let params = FAMILY.find(spec.name())?.params;
        let is_open = params.contains(&methods::STANDARDS) && spec.get("standards").is_none();
        let spec = match self.study.options.standards {
            Some(most) if is_open && most < available => spec.clone().with("standards", most),
            _ => spec.clone(),
        };
        self.study.outcome(&spec, &*methods::build(&spec)?)
    }
}

impl Work for Compare {
    type Part = Part;
    type Output = Comparison;

    fn tasks(&self) -> usize {
        1 + self.methods.len()
    }

    fn run(&self, task: usize) -> Result<Part> {
        let Some(method) = task.checked_sub(1).map(|i| self.methods[i].clone()) else {
            return Ok(Part::Survey(Box::new(self.study.survey()?)));
        };
        Ok(Part::Entry(Box::new(Entry {
            outcome: self.outcome(&method),
            method,
        })))
    }

    fn finish(&self, parts: Vec<Part>) -> Result<Comparison> {
        Comparison::of(parts).ok_or_else(|| Error::Data("The comparison did not finish.".into()))
    }
}
