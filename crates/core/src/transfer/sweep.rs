//! How each method's error falls as it gets more standards.

use serde::{Deserialize, Serialize};

use super::{Against, FAMILY, Study, methods};
use crate::{Result, Spec, Work};

const COUNTS: [usize; 6] = [5, 10, 15, 20, 25, 30];

pub struct Sweep {
    study: Study,
    against: Against,
    methods: Vec<&'static str>,
    counts: Vec<usize>,
}

/// One method's held-out error at each number of standards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trend {
    pub method: String,
    pub standards: Vec<usize>,
    pub errors: Vec<Option<f64>>,
}

impl Sweep {
    pub fn new(study: Study, against: Against) -> Result<Self> {
        // Without a test set, only as many as each fold of the check leaves can be tried.
        let mut available = study.material()?.standards.count();
        if study.tested.is_empty() {
            let left = study
                .folds()
                .into_iter()
                .flatten()
                .map(|(_, material)| material.standards.count());
            available = left.min().unwrap_or(0);
        }
        let methods = FAMILY
            .methods
            .iter()
            .filter(|method| method.params.contains(&methods::STANDARDS));
        Ok(Self {
            methods: methods.map(|method| method.name).collect(),
            counts: COUNTS
                .into_iter()
                .filter(|&count| count <= available)
                .collect(),
            study,
            against,
        })
    }

    fn error(&self, spec: &Spec) -> Option<f64> {
        let (study, method) = (&self.study, methods::build(spec).ok()?);
        let material = study.material().ok()?;
        let assessed = match &study.tested[..] {
            [] => study.cross_validate(&*method)?,
            tested => study
                .assess(&method.fit(material).ok()?.pipeline, material, tested)
                .ok()?,
        };
        Some(self.against.merit(&assessed.rows)?.rmse)
    }
}

impl Work for Sweep {
    type Part = Option<f64>;
    type Output = Vec<Trend>;

    fn tasks(&self) -> usize {
        self.methods.len() * self.counts.len()
    }

    fn run(&self, task: usize) -> Result<Option<f64>> {
        let (method, count) = (
            self.methods[task / self.counts.len()],
            self.counts[task % self.counts.len()],
        );
        Ok(self.error(&Spec::named(method).with("standards", count)))
    }

    fn finish(&self, parts: Vec<Option<f64>>) -> Result<Vec<Trend>> {
        let trend = |(&method, errors): (&&str, &[Option<f64>])| Trend {
            method: method.into(),
            standards: self.counts.clone(),
            errors: errors.into(),
        };
        Ok(self
            .methods
            .iter()
            .zip(parts.chunks(self.counts.len().max(1)))
            .map(trend)
            .collect())
    }
}
