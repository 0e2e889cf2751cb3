//! A separate file of test samples, which may repeat some of the calibration's, or only its ids.

use std::collections::{HashMap, HashSet};

use super::sets::{LEAST_SAMPLES, Set};
use crate::data::{Identical, repeats};
use crate::{Dataset, Error, Recipe, Result, stats};

/// Reference values this close, in median deviations of the property, differ by rounding or retesting.
const SAME_VALUE: f64 = 0.25;

/// The test `file`'s usable rows. Any of its samples that are among the `others`, the usable rows
/// of `data`, are taken from those.
pub(super) fn test_set(
    file: &Dataset,
    data: &Dataset,
    recipe: &Recipe,
    others: &mut Set,
    notes: &mut Vec<String>,
) -> Result<Set> {
    let in_test_file = |error: Error| Error::Data(format!("In the test file: {error}"));
    let values = file.samples().property(&recipe.property);
    let own = data.samples().property(&recipe.property)?;
    let shares_ids = shares_ids(
        [
            (data.ids(), own),
            (file.ids(), values.map_err(in_test_file)?),
        ],
        &others.data.y,
    );
    let recipe = match shares_ids {
        true => recipe.clone(),
        false => recipe.beside(data.ids()),
    };
    let mut test = Set::usable(file, &recipe).map_err(in_test_file)?;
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
    let apart = apart_from(others, &test, shares_ids);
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

/// Unrelated files may both count 1, 2, 3. Then most matching ids have other reference values.
fn shares_ids([own, other]: [(&[String], &[Option<f64>]); 2], y: &[f64]) -> bool {
    let median = stats::median(y);
    let deviations = Vec::from_iter(y.iter().map(|y| (y - median).abs()));
    let tolerance = SAME_VALUE * stats::median(&deviations);
    let value_of: HashMap<&String, Option<f64>> =
        other.0.iter().zip(other.1.iter().copied()).collect();
    let agrees = |(id, value): (&String, &Option<f64>)| {
        let (a, b) = value.zip(*value_of.get(id)?)?;
        Some((a - b).abs() <= tolerance.max(1e-6 * a.abs()))
    };
    let matches = Vec::from_iter(own.0.iter().zip(own.1).filter_map(agrees));
    2 * matches.iter().filter(|&&agrees| agrees).count() >= matches.len()
}

/// Without the samples that are in `test` too: by spectrum, by id, or as a further scan.
fn apart_from(set: &Set, test: &Set, shares_ids: bool) -> Set {
    let spectra: HashSet<Identical> = test.data.spectra.iter().map(Identical).collect();
    let ids: HashSet<&String> = test.ids.iter().collect();
    let names = repeats::shared_names([(&set.ids, &set.data.y), (&test.ids, &test.data.y)]);
    let is_shared = |&row: &usize| {
        let id = &set.ids[row];
        spectra.contains(&Identical(set.data.spectra.row(row)))
            || if ids.contains(id) {
                shares_ids
            } else {
                names.contains(&repeats::name(id))
            }
    };
    let mut samples = set.data.replicates.samples();
    samples.retain(|sample| !sample.iter().any(is_shared));
    let mut kept = samples.concat();
    kept.sort_unstable();
    set.select(&kept)
}
