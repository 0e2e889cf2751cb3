//! The primary's calibration, and the secondary's spectra sorted into their roles.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::material::Material;
use super::overlap;
use super::pairing::Twins;
use super::standards::means;
use crate::calibrate::{Set, Sets};
use crate::data::{LARGEST_VALUE, match_ids, pick};
use crate::folds::Folds;
use crate::model::Pipeline;
use crate::{Calibrate, Calibration, Dataset, Error, Recipe, Result, Spectra, Work, stats};

/// From this many samples up, a transfer fitted to two thirds of them is already like the final one.
const ENOUGH_FOR_THREE_FOLDS: usize = 45;

/// What the user says about the secondary's file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// Ids that both files have are different samples.
    pub unpaired: bool,
    /// The samples are of the same kind and range as the calibration's.
    pub typical: bool,
    /// The most standards that a method uses, unless its spec says how many.
    pub standards: Option<usize>,
    /// Reference values that the file lacks, by id.
    pub references: BTreeMap<String, f64>,
}

/// One sample, as the secondary measured it.
#[derive(Clone)]
pub(super) struct Sample {
    pub rows: Vec<usize>,
    /// Its rows in the primary's spectra, if it was measured there too.
    pub twin: Vec<usize>,
}

/// Some samples that are held out, and the material without them.
type Fold = (Vec<Sample>, Material);

pub struct Study {
    pub(super) recipe: Recipe,
    pub(super) options: Options,
    pub(super) sets: Sets,
    pub(super) calibration: Calibration,
    /// The primary's rows and then any test file's, on the wavelengths that both instruments share.
    pub(super) primary: Spectra,
    pub(super) secondary: Dataset,
    /// For each secondary row: its own, or else that of the same sample on the primary.
    pub(super) references: Vec<Option<f64>>,
    /// What a transfer may learn from: standards in Kennard–Stone order, then the other samples
    /// with a reference value, then the rest.
    pub(super) samples: Vec<Sample>,
    pub(super) tested: Vec<Sample>,
    pub(super) notes: Vec<String>,
    whole: OnceLock<Result<Material>>,
    folds: OnceLock<Result<Vec<Fold>>>,
}

impl Study {
    /// Calibrates the primary. Secondary rows with the id of one of its test samples are the test set.
    pub fn new(
        primary: &Dataset,
        test: Option<&Dataset>,
        secondary: &Dataset,
        recipe: &Recipe,
        options: &Options,
    ) -> Result<Self> {
        let (own_axis, other_axis) = (primary.spectra().axis(), secondary.spectra().axis());
        let axis = overlap::overlap(own_axis, other_axis)?;
        let mut sets = Sets::new(primary, test, recipe)?;
        for set in [&mut sets.calibration, &mut sets.validation, &mut sets.test] {
            set.data.spectra = set.data.spectra.on(&axis)?;
        }
        let mut spectra = primary.spectra().on(&axis)?;
        let mut test_rows = sets.test.rows.clone();
        if test.is_some() {
            test_rows = (spectra.rows()..).take(test_rows.len()).collect();
            spectra = spectra.stacked(&sets.test.data.spectra)?;
        }
        // The primary's own test figure plays no part here.
        let untested = Sets {
            test: sets.test.select(&[]),
            ..sets.clone()
        };
        let calibration = Calibrate::from_sets(untested.clone(), recipe)?.complete()?;

        let known = [primary.ids(), &sets.test.ids].concat();
        let on_primary = match options.unpaired {
            true => vec![None; secondary.rows()],
            false => match_ids(secondary.ids(), &known),
        };
        let on_primary = Vec::from_iter(on_primary.iter().map(|&row| Some(known[row?].as_str())));
        let mut kept = recipe.beside(primary.ids()).included(secondary);
        kept.retain(|&row| on_primary[row].is_none_or(|id| !recipe.excluded.contains(id)));
        Error::unless_enough("secondary spectra that are not excluded", 1, kept.len())?;
        let secondary = Dataset::new(
            secondary.samples().select(&kept),
            secondary.spectra().select_rows(&kept).on(&axis)?,
        )?;

        let mut study = Self {
            notes: [
                overlap::notes(own_axis, other_axis, &axis),
                calibration.notes.clone(),
            ]
            .concat(),
            references: own_references(&secondary, recipe, options)?,
            recipe: recipe.clone(),
            options: options.clone(),
            sets: untested,
            calibration,
            primary: spectra,
            secondary,
            samples: Vec::new(),
            tested: Vec::new(),
            whole: OnceLock::new(),
            folds: OnceLock::new(),
        };
        let values = primary.samples().property(&recipe.property)?;
        let learned = Twins::new(
            recipe
                .included(primary)
                .into_iter()
                .map(|row| (&primary.ids()[row], row, values[row])),
        );
        let tested = Twins::of_set(&sets.test, &test_rows);
        study.sort(&pick(&on_primary, &kept), &learned, &tested)?;
        if !sets.test.is_empty() && study.tested.is_empty() {
            let note = "No secondary spectrum is of one of the primary's test samples, so there is no test set.";
            study.notes.push(note.into());
        }
        Ok(study)
    }

    pub(super) fn model(&self) -> &Pipeline {
        &self.calibration.model.pipeline
    }

    /// The primary model's error on samples that it had not seen.
    pub(super) fn primary_error(&self) -> f64 {
        let held_out = self
            .calibration
            .rows
            .iter()
            .filter_map(|row| Some((row.reference, row.held_out?)));
        let (reference, predicted): (Vec<f64>, Vec<f64>) = held_out.unzip();
        stats::rmse(&reference, &predicted)
    }

    pub(super) fn is_labelled(&self, sample: &Sample) -> bool {
        sample
            .rows
            .iter()
            .any(|&row| self.references[row].is_some())
    }

    /// Does something with the secondary spectra of some samples. An error names its sample.
    pub(super) fn with_spectra<T>(
        &self,
        samples: &[Sample],
        work: impl FnOnce(&Spectra) -> Result<T>,
    ) -> Result<T> {
        let rows = rows_of(samples);
        work(&self.secondary.spectra().select_rows(&rows))
            .map_err(|error| error.among(&rows).naming(self.secondary.ids()))
    }

    /// Each sample's mean preprocessed spectrum on the primary, and on the secondary, whose
    /// preprocessed spectra start with these samples'.
    pub(super) fn pairs(
        &self,
        model: &Pipeline,
        samples: &[Sample],
        secondary: &Spectra,
    ) -> Result<[Spectra; 2]> {
        let twins: Vec<usize> = samples
            .iter()
            .flat_map(|sample| sample.twin.clone())
            .collect();
        let primary = model.preprocess(&self.primary.select_rows(&twins))?;
        Ok([
            means(&primary, samples.iter().map(|sample| sample.twin.len()))?,
            means(secondary, samples.iter().map(|sample| sample.rows.len()))?,
        ])
    }

    /// All that a transfer may learn from.
    pub(super) fn material(&self) -> Result<&Material> {
        let make = || Material::new(self, self.sets.clone(), self.model().clone(), &self.samples);
        self.whole.get_or_init(make).as_ref().map_err(Clone::clone)
    }

    /// Some samples at a time, and the material without them. They leave the primary's calibration
    /// too, or else the model would know their values already.
    pub(super) fn folds(&self) -> Result<&[Fold]> {
        let count = self.samples.len();
        let fold = |first: usize, folds: usize| {
            let part = |is_held: bool| {
                Vec::from_iter(
                    (0..count)
                        .filter(|i| (i % folds == first) == is_held)
                        .map(|i| self.samples[i].clone()),
                )
            };
            let held = part(true);
            let twins: Vec<usize> = held.iter().flat_map(|sample| sample.twin.clone()).collect();
            let (sets, model) = match &twins[..] {
                [] => (self.sets.clone(), self.model().clone()),
                _ => {
                    let sets = without(&self.sets, &twins)?;
                    (sets.clone(), Calibrate::pipeline(sets, &self.recipe)?)
                }
            };
            Ok((held, Material::new(self, sets, model, &part(false))?))
        };
        let folds = if count >= ENOUGH_FOR_THREE_FOLDS {
            3
        } else {
            count.min(5)
        };
        let make = || (0..folds).map(|first| fold(first, folds)).collect();
        self.folds
            .get_or_init(make)
            .as_deref()
            .map_err(Clone::clone)
    }
}

pub(super) fn rows_of(samples: &[Sample]) -> Vec<usize> {
    samples
        .iter()
        .flat_map(|sample| sample.rows.clone())
        .collect()
}

fn own_references(
    secondary: &Dataset,
    recipe: &Recipe,
    options: &Options,
) -> Result<Vec<Option<f64>>> {
    let samples = secondary.samples();
    let column = samples
        .column(&recipe.property)
        .ok()
        .map(|_| samples.property(&recipe.property));
    let column = column
        .transpose()
        .map_err(|error| Error::Data(format!("In the secondary's file: {error}")))?;
    let value = |(row, id): (usize, &String)| match column
        .and_then(|values| values[row])
        .or(options.references.get(id).copied())
    {
        Some(value) if value.is_nan() || value.abs() >= LARGEST_VALUE => {
            let problem =
                format!("has the reference value {value:e} on the secondary, which is too large.");
            Err(Error::Sample {
                id: id.clone(),
                problem,
            })
        }
        value => Ok(value),
    };
    samples.ids.iter().enumerate().map(value).collect()
}

/// The sets without some of the primary's rows, and their replicates.
fn without(sets: &Sets, rows: &[usize]) -> Result<Sets> {
    let staying = |set: &Set| {
        let mut samples = set.data.replicates.samples();
        samples.retain(|sample| !sample.iter().any(|&i| rows.contains(&set.rows[i])));
        let mut staying = samples.concat();
        staying.sort_unstable();
        staying
    };
    let kept = staying(&sets.calibration);
    let renumbered =
        |part: &Vec<usize>| Vec::from_iter(part.iter().filter_map(|i| kept.binary_search(i).ok()));
    let parts: Vec<Vec<usize>> = sets
        .folds
        .parts()
        .iter()
        .map(renumbered)
        .filter(|part| !part.is_empty())
        .collect();
    Error::unless_enough(
        "folds of the primary that are left to check a transfer with",
        2,
        parts.len(),
    )?;
    Ok(Sets {
        calibration: sets.calibration.select(&kept),
        validation: sets.validation.select(&staying(&sets.validation)),
        folds: Folds::dealt(&parts, parts.len()),
        ..sets.clone()
    })
}
