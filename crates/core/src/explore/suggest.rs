use crate::splits::{kennard_stone, kennard_stone_lazily};
use crate::{Dataset, Recipe, Result};

/// A table of all the distances repays its making once one row in this many is needed.
const ROWS_WORTH_A_TABLE: usize = 16;

/// The ids of up to `count` samples most worth sending to the lab, best first.
///
/// By Kennard–Stone: among those with no value of the recipe's property, each is the farthest from
/// all that are measured or suggested already.
pub fn suggest(data: &Dataset, recipe: &Recipe, count: usize) -> Result<Vec<String>> {
    let data = data.select(&recipe.included(data));
    if data.rows() == 0 {
        return Ok(Vec::new());
    }
    let references = data
        .samples()
        .property(&recipe.property)
        .unwrap_or_default();
    let replicates = data.replicates();
    let samples = replicates.samples();
    let is_measured = |sample: &&Vec<usize>| {
        sample
            .iter()
            .any(|&row| references.get(row).is_some_and(Option::is_some))
    };
    let measured = Vec::from_iter(samples.iter().filter(is_measured).flatten().copied());
    // A sample's replicates may all come before the next sample does.
    let most_replicates = samples.iter().map(Vec::len).max();
    let needed = count
        .saturating_mul(most_replicates.unwrap_or(1))
        .min(data.rows());
    let order = if (measured.len() + needed) * ROWS_WORTH_A_TABLE < data.rows() {
        let order = kennard_stone_lazily(data.spectra(), &measured)?;
        order.take(needed).collect()
    } else {
        kennard_stone(data.spectra(), None, &measured)?
    };
    Ok(replicates
        .gather(order)
        .iter()
        .take(count)
        .map(|sample| data.ids()[sample[0]].clone())
        .collect())
}
