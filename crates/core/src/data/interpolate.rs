//! Reading spectra at other wavelengths, by the cubic through the four nearest channels.

use std::ops::Range;

use super::filter::{Filter, Window};
use crate::{Axis, Error, Result};

/// Positions that agree this closely are the same channel, written with other rounding.
pub(crate) const SAME_POSITION: f64 = 1e-7;

/// A coarser grid may stop short of the last wavelength, but by less than one of its steps.
const REACH_IN_STEPS: f64 = 0.9;

pub(crate) fn interpolation(from: &Axis, to: &Axis) -> Result<Filter> {
    let segments: Vec<Range<usize>> = from.segments().collect();
    let windows: Vec<Option<Window>> = to
        .positions()
        .iter()
        .map(|&at| window(from, &segments, at))
        .collect();
    let missing: Vec<usize> = (0..windows.len())
        .filter(|&i| windows[i].is_none())
        .collect();
    if !missing.is_empty() {
        return Err(Error::MissingRange {
            missing: to.describe_channels(&missing),
            covered: from.to_string(),
            needed: to.to_string(),
        });
    }
    Ok(Filter::new(
        to.clone(),
        windows.into_iter().flatten().collect(),
    ))
}

fn window(from: &Axis, segments: &[Range<usize>], at: f64) -> Option<Window> {
    let nearest = from.nearest(at);
    if (from.positions()[nearest] - at).abs() <= SAME_POSITION * at.abs() {
        return Some(Window {
            start: nearest,
            weights: vec![1.0],
        });
    }
    let segment = &segments[segments.partition_point(|segment| segment.end <= nearest)];
    let known = &from.positions()[segment.clone()];
    let n = known.len();
    if n < 2
        || at < known[0] - REACH_IN_STEPS * (known[1] - known[0])
        || at > known[n - 1] + REACH_IN_STEPS * (known[n - 1] - known[n - 2])
    {
        return None;
    }
    let above = known.partition_point(|&position| position < at);
    // Past either end a cubic would magnify the noise, so a line serves.
    let width = if above == 0 || above == n {
        2
    } else {
        n.min(4)
    };
    let start = above.saturating_sub(width / 2).min(n - width);
    let nodes = &known[start..start + width];
    let lagrange = |&node: &f64| -> f64 {
        let others = nodes.iter().filter(|&&other| other != node);
        others.map(|other| (at - other) / (node - other)).product()
    };
    Some(Window {
        start: segment.start + start,
        weights: nodes.iter().map(lagrange).collect(),
    })
}
