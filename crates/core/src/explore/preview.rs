use serde::{Deserialize, Serialize};

use crate::data::{Training, sort_by_value};
use crate::steps::Chain;
use crate::{Dataset, Error, Recipe, Result, stats};

/// More lines than this only darken a chart.
const MOST_LINES: usize = 300;
const MOST_VALUES: usize = 400_000;

/// The same few spectra before and after the recipe's steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    pub before: Dataset,
    pub after: Dataset,
}

/// As many of `rows` as a chart can show: the tenth of that number farthest from the mean, which
/// a user most needs to see, and an even spread of the others.
fn spread(data: &Dataset, rows: &[usize]) -> Dataset {
    let spectra = data.spectra();
    let count = MOST_LINES.min((MOST_VALUES / spectra.channels()).max(10));
    if rows.len() <= count {
        return data.select(rows);
    }
    let mean = spectra.mean();
    let distances: Vec<f64> = spectra
        .iter()
        .map(|spectrum| stats::rmse(spectrum, mean.as_slice()))
        .collect();
    let mut farthest_first = rows.to_vec();
    sort_by_value(&mut farthest_first, |&row| -distances[row]);
    let (outermost, others) = farthest_first.split_at(count / 10);
    let wanted = count - outermost.len();
    let evenly = (0..wanted).map(|i| others[i * others.len() / wanted]);
    let mut shown: Vec<usize> = outermost.iter().copied().chain(evenly).collect();
    shown.sort_unstable();
    data.select(&shown)
}

/// The dataset, or as many of its rows as a chart can show.
pub fn thinned(data: &Dataset) -> Dataset {
    spread(data, &Vec::from_iter(0..data.rows()))
}

/// For looking only: a learned step learns here from the spectra shown, with no split.
pub fn preview(data: &Dataset, recipe: &Recipe) -> Result<Preview> {
    let chain = Chain::new(&recipe.steps)?;
    let included = recipe.included(data);
    Error::unless_enough("spectra that are not excluded", 1, included.len())?;
    let before = spread(data, &included);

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
