//! The Norris gap–segment derivative, as a divided difference, so per axis unit.

use super::savgol::check_room;
use super::{PerSpectrum, Step};
use crate::data::filter::Filter;
use crate::method::{Kind, Method, Param, Settings, typeset};
use crate::{Result, Spectra, stats};

pub const METHOD: Method = Method {
    name: "gap",
    title: "Norris gap derivative",
    about: "Differentiates each spectrum by comparing the means of short segments on either side of a gap.",
    formula: Some(typeset!(
        r"$$\frac{\bar{x}_2 - \bar{x}_1}{\bar{\lambda}_2 - \bar{\lambda}_1}$$
        The slope between the means of two segments. The second derivative compares three."
    )),
    params: &[
        Param {
            name: "deriv",
            label: "Derivative",
            kind: Kind::Count { min: 1, max: 2 },
            default: Some("1"),
            about: "1 removes offsets, and 2 removes slopes too.",
        },
        Param {
            name: "gap",
            label: "Gap",
            kind: Kind::Odd { min: 1, max: 51 },
            default: Some("5"),
            about: "How many channels lie between one segment and the next.",
        },
        Param {
            name: "segment",
            label: "Segment",
            kind: Kind::Odd { min: 1, max: 51 },
            default: Some("5"),
            about: "How many channels each mean takes in.",
        },
    ],
};

pub fn build(settings: &Settings) -> Result<Step> {
    Step::per_spectrum(Gap {
        deriv: settings.get("deriv")?,
        gap: settings.get("gap")?,
        segment: settings.get("segment")?,
        may_shrink: !settings.is_given("gap") && !settings.is_given("segment"),
    })
}

#[derive(Clone, Copy)]
struct Gap {
    deriv: usize,
    gap: usize,
    segment: usize,
    may_shrink: bool,
}

impl Gap {
    fn width(self) -> usize {
        self.segment + self.deriv * (self.gap + self.segment)
    }

    fn within(mut self, channels: usize) -> Self {
        while self.may_shrink && self.width() > channels && self.gap > 1 {
            (self.gap, self.segment) = (self.gap - 2, self.segment - 2);
        }
        self
    }

    fn weights(self, offsets: &[f64]) -> Vec<f64> {
        let segments = (0..=self.deriv)
            .map(|i| i * (self.gap + self.segment))
            .map(|start| start..start + self.segment);
        let centres: Vec<f64> = segments
            .clone()
            .map(|segment| stats::mean(&offsets[segment]))
            .collect();
        let mut weights = vec![0.0; offsets.len()];
        for (segment, centre) in segments.zip(&centres) {
            let spacing: f64 = centres
                .iter()
                .filter(|&other| other != centre)
                .map(|other| centre - other)
                .product();
            // The factorial of the derivative's order, which is 1 or 2, is that order.
            weights[segment].fill(self.deriv as f64 / spacing / self.segment as f64);
        }
        weights
    }
}

impl PerSpectrum for Gap {
    fn apply(&self, spectra: &Spectra) -> Result<Spectra> {
        let axis = spectra.axis();
        let gap = self.within(
            axis.segments()
                .map(|segment| segment.len())
                .min()
                .unwrap_or(0),
        );
        let width = |segment: &[f64]| {
            check_room(METHOD.name, axis, segment, gap.width()).map(|()| gap.width())
        };
        Filter::sliding(axis, width, |offsets| gap.weights(offsets))?.apply(spectra)
    }

    fn is_linear(&self) -> bool {
        true
    }
}
