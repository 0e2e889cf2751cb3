//! Adding new samples to a calibration's data.

use std::collections::{BTreeSet, HashSet};

use crate::data::Conflict;
use crate::{Dataset, Result};

/// The data and then `more`, with the ids that have gained a value of `property` by it. An id that
/// already has other reference values is another sample's, and so gets a number.
pub fn extend(
    data: &Dataset,
    more: &[&Dataset],
    property: &str,
) -> Result<(Dataset, BTreeSet<String>)> {
    let (mut known, mut parts) = (data.samples().clone(), vec![data.clone()]);
    for &file in more {
        let (mut samples, spectra) = file.clone().into_parts();
        let taken: HashSet<String> = known.ids.iter().chain(file.ids()).cloned().collect();
        let clashing: HashSet<String> = (Conflict::all(&[&known, &samples]).into_iter())
            .map(|conflict| conflict.id)
            .collect();
        for id in samples.ids.iter_mut().filter(|id| clashing.contains(*id)) {
            let mut numbered = (2..).map(|number| format!("{id} ({number})"));
            *id = (numbered.find(|id| !taken.contains(id))).expect("numbers never run out");
        }
        known.append(samples.clone());
        parts.push(Dataset::new(samples, spectra)?);
    }
    let extended = Dataset::stack(parts)?;
    let added = &labelled(&extended, property)? - &labelled(data, property)?;
    Ok((extended, added))
}

fn labelled(data: &Dataset, property: &str) -> Result<BTreeSet<String>> {
    let rows = data.ids().iter().zip(data.samples().property(property)?);
    Ok(rows
        .filter_map(|(id, value)| value.map(|_| id.clone()))
        .collect())
}
