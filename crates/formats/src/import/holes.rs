//! Values that a spectrum lacks.

use overtone_core::data::pick;
use overtone_core::words::count;
use overtone_core::{Dataset, Samples};

use crate::problem::{quoted, refuse};
use crate::{Answer, Missing, Problem, Result, listed};

/// Fills each missing value in from its neighbours, and lists its row and wavelength. That lets
/// the spectra be put together before [`settle`] decides what becomes of these values.
pub(super) fn fill(positions: &[f64], values: &mut [f64]) -> Vec<(usize, f64)> {
    let mut order = Vec::from_iter(0..positions.len());
    order.sort_by(|&a, &b| positions[a].total_cmp(&positions[b]));
    let mut holes = Vec::new();
    for (row, spectrum) in values.chunks_exact_mut(positions.len()).enumerate() {
        // A fold vectorises, where a search would not.
        if spectrum
            .iter()
            .fold(true, |all, value| all & value.is_finite())
        {
            continue;
        }
        let (known, missing): (Vec<usize>, Vec<usize>) =
            order.iter().partition(|&&i| spectrum[i].is_finite());
        if known.is_empty() {
            spectrum.fill(0.0);
            holes.extend(missing.into_iter().map(|i| (row, positions[i])));
            continue;
        }
        for i in missing {
            let above = known.partition_point(|&k| positions[k] < positions[i]);
            let (a, b) = (
                known[above.saturating_sub(1)],
                known[above.min(known.len() - 1)],
            );
            let share = if a == b {
                0.0
            } else {
                (positions[i] - positions[a]) / (positions[b] - positions[a])
            };
            spectrum[i] = spectrum[a] + share * (spectrum[b] - spectrum[a]);
            holes.push((row, positions[i]));
        }
    }
    holes
}

/// Takes out the spectra that have no value at all, since nothing could fill those in.
pub(super) fn drop_empty(samples: &mut Samples, values: &mut Vec<f64>, notes: &mut Vec<String>) {
    let channels = values.len() / samples.ids.len();
    let has_values = |&row: &usize| {
        values[row * channels..][..channels]
            .iter()
            .any(|value| value.is_finite())
    };
    let (kept, empty): (Vec<usize>, Vec<usize>) = (0..samples.ids.len()).partition(has_values);
    if !empty.is_empty() {
        notes.push(format!(
            "Left out for having no values: {}.",
            listed(&pick(&samples.ids, &empty))
        ));
        *values = kept
            .iter()
            .flat_map(|row| &values[row * channels..][..channels])
            .copied()
            .collect();
        *samples = samples.select(&kept);
    }
}

/// Deals with the `holes`, which are rows and channels in ascending order.
pub(super) fn settle(
    dataset: Dataset,
    holes: &[(usize, usize)],
    first_file: &str,
    missing: Option<Missing>,
    notes: &mut Vec<String>,
) -> Result<Dataset> {
    let Some(&(first_row, _)) = holes.first() else {
        return Ok(dataset);
    };
    let axis = dataset.spectra().axis();
    let (mut in_row, mut in_channel) = (vec![0; dataset.rows()], vec![0; axis.channels()]);
    for &(row, channel) in holes {
        in_row[row] += 1;
        in_channel[channel] += 1;
    }
    let having = |counts: &[usize], holes: bool| {
        Vec::from_iter((0..counts.len()).filter(|&i| (counts[i] > 0) == holes))
    };
    let wavelengths = axis.describe_channels(&having(&in_channel, true));
    let (values, spectra) = (
        count(holes.len(), "value"),
        count(having(&in_row, true).len(), "spectrum"),
    );
    // Nothing is lost with a wavelength that no spectrum has.
    let is_unmeasured = in_channel
        .iter()
        .all(|&count| count == 0 || count == dataset.rows());
    let (outcome, dataset) = match missing.or(is_unmeasured.then_some(Missing::DropWavelengths)) {
        None => {
            let own = holes
                .iter()
                .take_while(|hole| hole.0 == first_row)
                .map(|hole| hole.1);
            let message = format!(
                "Sample {} has no value at {}. Missing in all: {values} in {spectra}. Say what to do with missing values.",
                quoted(&dataset.ids()[first_row]),
                axis.describe_channels(&Vec::from_iter(own)),
            );
            let answers = [
                Missing::Fill,
                Missing::DropWavelengths,
                Missing::DropSpectra,
            ];
            return Err(
                Problem::question(message, answers.map(Answer::Missing)).in_file(first_file)
            );
        }
        Some(Missing::Keep) => ("Their cells stay empty", dataset),
        Some(Missing::Fill) => ("They are filled in from their neighbours", dataset),
        Some(Missing::DropWavelengths) if in_channel.contains(&0) => {
            let (samples, spectra) = dataset.into_parts();
            let spectra = spectra.select_channels(&having(&in_channel, false))?;
            (
                "Those wavelengths are left out",
                Dataset::new(samples, spectra)?,
            )
        }
        Some(Missing::DropSpectra) if in_row.contains(&0) => (
            "Those spectra are left out",
            dataset.select(&having(&in_row, false)),
        ),
        Some(_) => {
            refuse!("Nothing would be left without the missing values. Fill them in instead.")
        }
    };
    notes.push(format!(
        "Missing at {wavelengths}: {values} in {spectra}. {outcome}."
    ));
    Ok(dataset)
}
