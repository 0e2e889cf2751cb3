//! The wavelengths that both instruments measure.

use crate::data::interpolate::SAME_POSITION;
use crate::{Axis, Error, Result, Spectra};

/// The primary's channels that lie within the secondary's range.
pub(super) fn overlap(primary: &Axis, secondary: &Axis) -> Result<Axis> {
    let converted = Spectra::new(secondary.clone(), Vec::new())?.in_unit(primary.unit())?;
    let (axis, positions) = (converted.axis(), converted.axis().positions());
    let is_covered = |&channel: &usize| {
        let at = primary.positions()[channel];
        let slack = SAME_POSITION * at.abs();
        axis.segments()
            .any(|run| positions[run.start] - slack <= at && at <= positions[run.end - 1] + slack)
    };
    let channels: Vec<usize> = (0..primary.channels()).filter(is_covered).collect();
    if channels.len() < primary.channels().min(2) {
        return Err(Error::Data(format!(
            "The instruments share no range: the primary covers {primary}, and the secondary {secondary}. \
             Check the unit of each file's wavelengths."
        )));
    }
    primary.select(&channels)
}

/// Tells what was done to bring the two instruments onto one axis.
pub(super) fn notes(primary: &Axis, secondary: &Axis, overlap: &Axis) -> Vec<String> {
    let is_measured = |&at: &f64| {
        let at = overlap.unit().convert(at, secondary.unit());
        (secondary.positions()[secondary.nearest(at)] - at).abs() <= SAME_POSITION * at.abs()
    };
    let resampled = (!overlap.positions().iter().all(is_measured)).then(|| {
        format!("The secondary's spectra ({secondary}) are resampled to the primary's wavelengths.")
    });
    let refitted = (overlap.channels() < primary.channels())
        .then(|| format!("The primary model is refitted on {overlap}, the part of {primary} that the secondary covers."));
    resampled.into_iter().chain(refitted).collect()
}
