//! Undoes a shift and a blur of the secondary's bands.
//!
//! To first order, a shift adds a multiple of the spectrum's slope and a blur one of its curvature.
//! Both multiples may drift along the axis, and the two mean spectra give them.

use super::anchor::Seen;
use super::{derivative, window};
use crate::data::filter::{Filter, Window};
use crate::linalg::{self, Matrix, add_scaled, dot, polynomials};
use crate::steps::savgol;
use crate::transfer::Correction;
use crate::transfer::correction::Direct;
use crate::{Spectra, stats};

/// The order of the polynomials along the axis that the shift and the blur follow.
const DRIFT_ORDER: usize = 3;

/// That of the baseline by which the means may differ besides.
const BASELINE_ORDER: usize = 5;

/// With fewer, the fit's 14 terms would follow the noise.
const LEAST_CHANNELS: usize = 50;

/// The spectra are to come closer to this many of the primary's principal components.
const COMPONENTS: usize = 8;

/// Two mean spectra differ for other reasons too, so the correction goes at most this far.
const MOST_SHARE: f64 = 0.5;

/// `None` where the axis is too short, or the correction does not help.
pub(super) fn alignment(seen: &Seen) -> Option<Correction> {
    let axis = seen.primary.axis();
    if axis.channels() < LEAST_CHANNELS {
        return None;
    }
    let change = change(seen)?;
    let share = helpful_share(seen, &change.apply(&seen.secondary).ok()?)?.min(MOST_SHARE);
    let window = |(channel, change): (usize, &Window)| {
        let mut weights: Vec<f64> = change.weights.iter().map(|weight| share * weight).collect();
        weights[channel - change.start] += 1.0;
        Window {
            start: change.start,
            weights,
        }
    };
    let filter = Filter::new(
        axis.clone(),
        change.windows().iter().enumerate().map(window).collect(),
    );
    let zeros = vec![0.0; axis.channels()];
    Some(Correction {
        direct: Direct::Windows(filter),
        ..Correction::shift(zeros.clone(), zeros)
    })
}

/// The filter that gives what to add to a secondary spectrum.
fn change(seen: &Seen) -> Option<Filter> {
    let axis = seen.primary.axis();
    let [mut wanted, secondary] = seen.comparable_means();
    add_scaled(&mut wanted, -1.0, &secondary);
    let [slope, curvature] =
        [1, 2].map(|order| savgol::filter(axis, window(axis.channels(), 100), order).ok());
    let filters = [slope?, curvature?];
    let drifts = polynomials(axis.positions(), DRIFT_ORDER).matrix(axis.channels());

    let mut terms: Vec<Vec<f64>> = Vec::new();
    for filter in &filters {
        let mut derivative = secondary.clone();
        filter.write(&secondary, &mut derivative);
        terms.extend(
            linalg::columns(&drifts)
                .map(|drift| drift.iter().zip(&derivative).map(|(a, b)| a * b).collect()),
        );
    }
    terms.extend(
        polynomials(axis.positions(), BASELINE_ORDER)
            .vectors()
            .iter()
            .skip(1)
            .cloned(),
    );
    // The fit is to the steps from channel to channel, in which bands count for more than baselines.
    let steps = |values: &[f64]| {
        Vec::from_iter(
            axis.segments()
                .flat_map(|run| values[run].windows(2).map(|pair| pair[1] - pair[0])),
        )
    };
    let (terms, wanted) = (
        Vec::from_iter(terms.iter().map(|term| steps(term))),
        steps(&wanted),
    );
    let sizes: Vec<f64> = terms
        .iter()
        .map(|term| linalg::norm(term).max(f64::MIN_POSITIVE))
        .collect();
    let design = Matrix::from_fn(terms.len(), wanted.len(), |term, i| {
        terms[term][i] / sizes[term]
    });
    let amounts: Vec<f64> = linalg::least_squares(&design, &wanted)
        .iter()
        .zip(&sizes)
        .map(|(amount, size)| amount / size)
        .collect();

    let [shift, blur] = [0, 1].map(|i| linalg::combine(&drifts, &amounts[i * drifts.ncols()..]));
    let window = |channel: usize| {
        let [slope, curvature] = filters.each_ref().map(|filter| &filter.windows()[channel]);
        let weights = slope
            .weights
            .iter()
            .zip(&curvature.weights)
            .map(|(a, b)| shift[channel] * a + blur[channel] * b);
        Window {
            start: slope.start,
            weights: weights.collect(),
        }
    };
    Some(Filter::new(
        axis.clone(),
        (0..axis.channels()).map(window).collect(),
    ))
}

/// The share of the changes that brings the secondary's spectra closest to the primary's components.
/// This looks only at how spectra vary about their mean, which the fit to the means never saw.
fn helpful_share(seen: &Seen, changes: &Spectra) -> Option<f64> {
    let slope = derivative(changes.channels(), 1);
    let variation = |spectra: &Spectra| {
        let slopes = slope.apply(spectra).ok()?;
        Some(linalg::centred(slopes.matrix(), slopes.mean().as_slice()))
    };
    let slopes = slope.apply(&seen.primary).ok()?;
    let axes = linalg::principal_axes(slopes.less(slopes.mean().as_slice()), COMPONENTS);
    let outside = |spectra: Matrix| &spectra - linalg::mul(&axes, &linalg::tr_mul(&axes, &spectra));
    let (left, changes) = (
        outside(variation(&seen.secondary)?),
        outside(variation(changes)?),
    );
    stats::defined(-dot(left.as_slice(), changes.as_slice()) / linalg::sum_of_squares(&changes))
        .filter(|&share| share > 0.0)
}
