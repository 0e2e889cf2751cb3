use std::collections::BTreeSet;

use itertools::Itertools;

use super::test_file::test_set;
use crate::data::{LARGEST_VALUE, Replicates, Training, pick};
use crate::folds::{self, Folds};
use crate::splits::{self, Split, Splitter};
use crate::{Dataset, Error, Recipe, Result, Samples, stats};

pub(super) const LEAST_SAMPLES: usize = 3;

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
        let usable = recipe.included(data).into_iter();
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
        let mut replicates = data.replicates();
        replicates.join_repeats(data.ids(), values);
        let (spectra, replicates) = (data.spectra().select_rows(&rows), replicates.select(&rows));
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

    /// Tells of replicates that only their reference values gave away.
    fn repeats_note(&self) -> Option<String> {
        let count = self.data.replicates.samples().len();
        let by_id = self.ids.iter().unique().count();
        // Identical spectra are looked for again only where the ids fall short.
        (count < by_id && count < Replicates::find(&self.ids, &self.data.spectra).samples().len()).then(|| {
            format!(
                "The {} spectra are taken for {count} samples: those that share a reference value, and a \
                 name or a run of rows, are kept together as repeated scans.",
                self.rows.len()
            )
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
}

impl Sets {
    /// A `test` file is the whole test set: rows that the split would have tested then validate.
    pub fn new(data: &Dataset, test: Option<&Dataset>, recipe: &Recipe) -> Result<Self> {
        let (splitter, plan) = (splits::build(&recipe.split)?, folds::build(&recipe.cv)?);
        let property = &recipe.property;
        let mut notes = Vec::new();
        let mut usable = Set::usable(data, recipe)?;
        let included = recipe.included(data).len();
        if included > usable.rows.len() {
            let lacking = included - usable.rows.len();
            notes.push(format!(
                "Left out for having no value of “{property}”: {lacking} of {included} spectra."
            ));
        }
        notes.extend(usable.repeats_note());
        check_learnable(&usable.data, property)?;
        let test = test
            .map(|test| test_set(test, data, recipe, &mut usable, &mut notes))
            .transpose()?;

        let mut split = split(&*splitter, &usable, data.samples(), &recipe.pinned)?;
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

/// Splits the rows that are not pinned, just as it would without those, and adds the pinned ones.
fn split(
    splitter: &dyn Splitter,
    usable: &Set,
    samples: &Samples,
    pinned: &BTreeSet<String>,
) -> Result<Split> {
    let is_pinned = |sample: &Vec<usize>| sample.iter().all(|&i| pinned.contains(&usable.ids[i]));
    let (pinned, free): (Vec<_>, Vec<_>) =
        (usable.data.replicates.samples().into_iter()).partition(is_pinned);
    let (pinned, mut free) = (pinned.concat(), free.concat());
    free.sort_unstable();
    let rest = usable.select(&free);
    let mut split = match rest.is_empty() {
        true => Split::default(),
        false => splitter
            .split(&rest.data, &samples.select(&rest.rows))
            .map_err(|error| error.naming(&rest.ids))?,
    };
    for set in [
        &mut split.calibration,
        &mut split.validation,
        &mut split.test,
    ] {
        *set = pick(&free, set);
    }
    split.calibration.extend(pinned);
    Ok(split)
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
