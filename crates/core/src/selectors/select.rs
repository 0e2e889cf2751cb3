//! Selections on their own, with no model and so no error that can be believed.

use serde::{Deserialize, Serialize};

use super::mcc::{self, THR1, THR2};
use super::{Curve, Input, Selection, Selectors};
use crate::calibrate::Sets;
use crate::method::{Param, Settings};
use crate::steps::Chain;
use crate::{Dataset, Error, Recipe, Result, Spec, Work};

/// Makes once the selection that a calibration with the same recipe would end with.
pub struct Select {
    input: Input,
    specs: Vec<Spec>,
}

impl Select {
    pub fn new(data: &Dataset, test: Option<&Dataset>, recipe: &Recipe) -> Result<Self> {
        let Sets {
            calibration,
            validation,
            ..
        } = Sets::new(data, test, recipe)?;
        let all = calibration.data.stacked(&validation.data)?;
        let training = Vec::from_iter(0..calibration.rows.len());
        let input = Input::prepare(
            &Chain::new(&recipe.steps)?,
            &all,
            &training,
            training.len()..all.rows(),
        )
        .map_err(|error| error.naming(&[calibration.ids, validation.ids].concat()))?;
        Ok(Self {
            input,
            specs: recipe.selectors.clone(),
        })
    }

    pub fn selection(&self) -> Result<Selection> {
        Selectors::new(&self.specs)?.select(self.input.clone())
    }

    /// Runs the chain's first MCC again with factors around its own.
    pub fn sweep(mut self) -> Result<Sweep> {
        let place = self
            .specs
            .iter()
            .position(|spec| spec.name() == mcc::METHOD.name);
        let place = place
            .ok_or_else(|| Error::setting(mcc::METHOD.name, "it is not among the selectors."))?;
        let spec = self.specs[place].clone();
        let settings = super::FAMILY.check(&spec)?;
        self.specs.truncate(place);
        let before = self.selection()?.wavelengths;
        self.input.keep(&before)?;
        Ok(Sweep {
            thr1: around(&settings, &THR1, 0.15)?,
            thr2: around(&settings, &THR2, 0.05)?,
            input: self.input,
            spec,
        })
    }
}

/// A setting's value, and the two steps either side of it that are allowed.
fn around(settings: &Settings, param: &Param, step: f64) -> Result<Vec<f64>> {
    let value: f64 = settings.get(param.name)?;
    let values = (-2..=2).map(|steps| ((value + f64::from(steps) * step) * 1e9).round() / 1e9);
    Ok(values
        .filter(|value| param.kind.accepts(&value.to_string()))
        .collect())
}

/// MCC for each pair of its two factors.
pub struct Sweep {
    input: Input,
    spec: Spec,
    thr1: Vec<f64>,
    thr2: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thresholds {
    pub thr1: Vec<f64>,
    pub thr2: Vec<f64>,
    /// The lowest RMSEV: a row for each `thr2`, with a value for each `thr1`.
    pub errors: Vec<Vec<f64>>,
    /// The column and the row of the recipe's own factors.
    pub current: (usize, usize),
}

impl Work for Sweep {
    type Part = f64;
    type Output = Thresholds;

    fn tasks(&self) -> usize {
        self.thr1.len() * self.thr2.len()
    }

    fn run(&self, task: usize) -> Result<f64> {
        let (thr1, thr2) = (
            self.thr1[task % self.thr1.len()],
            self.thr2[task / self.thr1.len()],
        );
        let spec = self
            .spec
            .clone()
            .with(THR1.name, thr1)
            .with(THR2.name, thr2);
        let selection = Selectors::new(&[spec])?.select(self.input.clone())?;
        Ok(selection.stages[0]
            .trace
            .curve
            .as_ref()
            .map_or(f64::NAN, Curve::error))
    }

    fn finish(&self, errors: Vec<f64>) -> Result<Thresholds> {
        let settings = super::FAMILY.check(&self.spec)?;
        let place = |values: &[f64], param: &Param| {
            let own: f64 = settings.get(param.name)?;
            Ok(values.partition_point(|&value| value < own - 1e-6))
        };
        Ok(Thresholds {
            current: (place(&self.thr1, &THR1)?, place(&self.thr2, &THR2)?),
            errors: errors
                .chunks(self.thr1.len())
                .map(<[f64]>::to_vec)
                .collect(),
            thr1: self.thr1.clone(),
            thr2: self.thr2.clone(),
        })
    }
}
