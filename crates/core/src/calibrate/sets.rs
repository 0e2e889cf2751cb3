use std::collections::{HashMap, HashSet};

use crate::data::{Identical, LARGEST_VALUE, Training, pick};
use crate::folds::{self, Folds};
use crate::{Dataset, Error, Recipe, Result, splits, stats};

const LEAST_SAMPLES: usize = 3;

/// Rows that have a reference value, and who they are.
#[derive(Clone, Debug)]
pub struct Set {
    pub ids: Vec<String>,
    /// Their places in the dataset that they came from.
    pub rows: Vec<usize>,
    pub data: Training,
}

/// The samples sorted into their roles, with the calibration set's folds.
#[derive(Clone, Debug)]
pub struct Sets {
    /// In the order in which the split picked them.
    pub calibration: Set,
    pub validation: Set,
    pub test: Set,
    pub folds: Folds,
    /// Whatever was left out or changed to fit the data.
    pub notes: Vec<String>,
}

impl Set {
    /// The rows that have the recipe's property and are not excluded.
    pub fn usable(data: &Dataset, recipe: &Recipe) -> Result<Self> {
        let values = data.samples().property(&recipe.property)?;
        let usable = (0..data.rows()).filter(|&row| !recipe.excluded.contains(&data.ids()[row]));
        let (rows, y): (Vec<usize>, Vec<f64>) =
            usable.filter_map(|row| Some((row, values[row]?))).unzip();
        let ids = pick(data.ids(), &rows);
        if let Some(row) = y.iter().position(|y| y.abs() >= LARGEST_VALUE) {
            return Err(Error::spectrum(
                row,
                format!("has the reference value {:e}, which is too large.", y[row]),
            )
            .naming(&ids));
        }
        let (spectra, replicates) = (
            data.spectra().select_rows(&rows),
            data.replicates().select(&rows),
        );
        Ok(Self {
            ids,
            rows,
            data: Training {
                spectra,
                y,
                replicates,
            },
        })
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn select(&self, positions: &[usize]) -> Self {
        Self {
            ids: pick(&self.ids, positions),
            rows: pick(&self.rows, positions),
            data: self.data.select(positions),
        }
    }

    /// Without the samples that are in `other` too, by spectrum or by id.
    fn apart_from(&self, other: &Set) -> Self {
        let spectra: HashSet<Identical> = other.data.spectra.iter().map(Identical).collect();
        let values: HashMap<&String, f64> =
            other.ids.iter().zip(other.data.y.iter().copied()).collect();
        let agreement = |row: usize| {
            values
                .get(&self.ids[row])
                .map(|y| (y - self.data.y[row]).abs() <= 1e-6 * y.abs())
        };
        // Unrelated files may both count 1, 2, 3. Then most matching ids have other reference values.
        let matches: Vec<bool> = (0..self.rows.len()).filter_map(agreement).collect();
        let ids_are_shared = 2 * matches.iter().filter(|&&agrees| agrees).count() >= matches.len();
        let is_shared = |&row: &usize| {
            (ids_are_shared && agreement(row).is_some())
                || spectra.contains(&Identical(self.data.spectra.row(row)))
        };
        let mut kept: Vec<usize> = self
            .data
            .replicates
            .samples()
            .into_iter()
            .filter(|sample| !sample.iter().any(is_shared))
            .flatten()
            .collect();
        kept.sort_unstable();
        self.select(&kept)
    }
}

impl Sets {
    /// A `test` file is the whole test set: rows that the split would have tested then validate.
    pub fn new(data: &Dataset, test: Option<&Dataset>, recipe: &Recipe) -> Result<Self> {
        let (splitter, plan) = (splits::build(&recipe.split)?, folds::build(&recipe.cv)?);
        let property = &recipe.property;
        let mut notes = Vec::new();
        let mut usable = Set::usable(data, recipe)?;
        let included = data
            .ids()
            .iter()
            .filter(|id| !recipe.excluded.contains(*id))
            .count();
        if included > usable.rows.len() {
            let lacking = included - usable.rows.len();
            notes.push(format!(
                "Left out for having no value of “{property}”: {lacking} of {included} spectra."
            ));
        }
        check_learnable(&usable.data, property)?;
        let test = test
            .map(|test| test_set(test, recipe, &mut usable, &mut notes))
            .transpose()?;

        let mut split = splitter
            .split(&usable.data, &data.samples().select(&usable.rows))
            .map_err(|error| error.naming(&usable.ids))?;
        if test.is_some() {
            split.validation.append(&mut split.test);
        }
        let calibration = usable.select(&split.calibration);
        check_learnable(&calibration.data, property)?;

        let folds = plan
            .folds(
                &calibration.data.replicates,
                &data.samples().select(&calibration.rows),
            )
            .map_err(|error| error.naming(&calibration.ids))?;
        if let Some(wanted) = plan.wanted().filter(|&wanted| wanted > folds.count()) {
            let count = folds.count();
            notes.push(format!(
                "There are {count} folds, not {wanted}, since only {count} samples calibrate."
            ));
        }
        let test = test.unwrap_or_else(|| usable.select(&split.test));
        Ok(Self {
            calibration,
            validation: usable.select(&split.validation),
            test,
            folds,
            notes,
        })
    }
}

/// The test file's usable rows. Any of its samples that are among the `others` are taken from those.
fn test_set(
    file: &Dataset,
    recipe: &Recipe,
    others: &mut Set,
    notes: &mut Vec<String>,
) -> Result<Set> {
    let in_test_file = |error: Error| Error::Data(format!("In the test file: {error}"));
    let mut test = Set::usable(file, recipe).map_err(in_test_file)?;
    Error::unless_enough(
        &format!("spectra with a value of “{}”", recipe.property),
        1,
        test.rows.len(),
    )
    .map_err(in_test_file)?;
    // One that lacks a range may still cover all that the model ends up using.
    if let Ok(spectra) = test.data.spectra.on(others.data.spectra.axis()) {
        test.data.spectra = spectra;
    }
    let apart = others.apart_from(&test);
    let shared = others.rows.len() - apart.rows.len();
    if shared > 0 && apart.rows.len() < LEAST_SAMPLES {
        return Err(Error::Data(
            "The test file holds the same samples as the calibration, so it would flatter the model. Test on other \
             samples, or split this file."
                .into(),
        ));
    }
    if shared > 0 {
        notes.push(format!(
            "Left out of the calibration for being in the test file too: {shared} of {} spectra.",
            others.rows.len()
        ));
    }
    *others = apart;
    Ok(test)
}

fn check_learnable(calibration: &Training, property: &str) -> Result<()> {
    let what = format!(
        "different calibration samples with a value of “{property}” (rows with the same id or spectrum count as one)"
    );
    Error::unless_enough(&what, LEAST_SAMPLES, calibration.replicates.samples().len())?;
    let (low, high) = stats::extent(&calibration.y);
    if high - low < 1.0 / LARGEST_VALUE {
        return Err(Error::Data(format!(
            "“{property}” is {low} in every calibration sample, so there is nothing to learn. Choose another property."
        )));
    }
    Ok(())
}
