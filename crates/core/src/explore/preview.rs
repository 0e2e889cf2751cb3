use serde::{Deserialize, Serialize};

use crate::data::Training;
use crate::steps::Chain;
use crate::{Dataset, Error, Recipe, Result};

/// More lines than this only darken a chart.
const MOST_LINES: usize = 300;
const MOST_VALUES: usize = 400_000;

/// The same few spectra before and after the recipe's steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    pub before: Dataset,
    pub after: Dataset,
}

/// As many of `rows`, evenly spread, as a chart can show.
fn spread(rows: &[usize], channels: usize) -> Vec<usize> {
    let count = rows
        .len()
        .min(MOST_LINES)
        .min((MOST_VALUES / channels).max(10));
    (0..count).map(|i| rows[i * rows.len() / count]).collect()
}

/// The dataset, or an even spread of its rows if it has more than a chart can show.
pub fn thinned(data: &Dataset) -> Dataset {
    data.select(&spread(
        &Vec::from_iter(0..data.rows()),
        data.spectra().channels(),
    ))
}

/// For looking only: a learned step learns here from the spectra shown, with no split.
pub fn preview(data: &Dataset, recipe: &Recipe) -> Result<Preview> {
    let chain = Chain::new(&recipe.steps)?;
    let included = super::included(data, recipe);
    Error::unless_enough("spectra that are not excluded", 1, included.len())?;
    let before = data.select(&spread(&included, data.spectra().channels()));

    // Only a supervised step needs reference values, and it says so itself.
    let references = before
        .samples()
        .property(&recipe.property)
        .unwrap_or_default();
    let mut training: Vec<usize> = (0..references.len())
        .filter(|&row| references[row].is_some())
        .collect();
    if training.len() < 2 {
        training = (0..before.rows()).collect();
    }
    let y = (0..before.rows())
        .map(|row| references.get(row).copied().flatten().unwrap_or(0.0))
        .collect();
    let (_, after) = chain
        .fit(&Training::new(before.spectra().clone(), y), &training)
        .map_err(|error| error.naming(before.ids()))?;
    Ok(Preview {
        after: Dataset::new(before.samples().clone(), after.spectra)?,
        before,
    })
}
