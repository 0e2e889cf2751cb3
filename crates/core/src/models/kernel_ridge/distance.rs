//! How unlike two spectra are. No reference value has a say in it.

use std::ops::Range;

use crate::data::{Training, pick};
use crate::linalg::{self, Matrix, dot};
use crate::method::{Kind, Param, Settings};
use crate::model::Metric;
use crate::steps::Scaling;
use crate::{Result, Spectra, stats};

pub const DISTANCE: Param = Param {
    name: "distance",
    label: "Distance",
    kind: Kind::Choice(&["balanced", "plain"]),
    default: Some("balanced"),
    about: "Balanced keeps scatter and other large variations from drowning the small ones; plain is Euclidean.",
};

pub const REGION: Param = Param {
    name: "region",
    label: "Region",
    kind: Kind::Choice(&REGIONS),
    default: Some("whole"),
    about: "Compares spectra on all their channels, or on one third of them.",
};

pub const REGIONS: [&str; 4] = ["whole", "first", "middle", "last"];

/// The principal components that a balanced distance damps.
const DAMPED: usize = 20;

/// So many are placed at a time, so that all the spectra are never copied.
const POINTS_AT_ONCE: usize = 512;

#[derive(Clone, Copy)]
pub(super) struct Distance {
    is_balanced: bool,
    third: Option<usize>,
}

impl Distance {
    pub fn new(settings: &Settings) -> Self {
        Self {
            is_balanced: settings.is(DISTANCE.name, "balanced"),
            third: REGIONS[1..]
                .iter()
                .position(|region| settings.is(REGION.name, region)),
        }
    }

    /// The channels that count, and the spectra on those.
    pub fn region(self, spectra: &Spectra) -> Result<(Range<usize>, Spectra)> {
        let count = spectra.channels();
        let channels = self
            .third
            .map_or(0..count, |third| third * count / 3..(third + 1) * count / 3);
        Ok((
            channels.clone(),
            spectra.select_channels(&Vec::from_iter(channels))?,
        ))
    }

    /// Balancing scales each channel to unit variance. It then damps the leading principal
    /// components, until their spreads are in the ratio of the square roots of what they were.
    pub fn learn(self, data: &Training) -> Result<Metric> {
        let (channels, kept) = self.region(&data.spectra)?;
        let mut scaling = Scaling::to_unit_variance(&kept);
        if !self.is_balanced {
            scaling.factor.fill(1.0);
            return Ok(Metric {
                channels,
                scaling,
                damping: Vec::new(),
            });
        }
        let scaled = scaling.apply(&kept)?;
        let centre = vec![0.0; scaled.channels()];
        let axes = linalg::principal_axes(scaled.less(&centre), DAMPED.min(data.rows() / 2));
        let spreads = Vec::from_iter(
            linalg::columns(&linalg::tr_mul(scaled.matrix(), &axes)).map(linalg::norm),
        );
        let damp = |(axis, spread): (&[f64], &f64)| {
            (
                axis.iter().map(|&value| value as f32).collect(),
                1.0 - (spreads[spreads.len() - 1] / spread).sqrt(),
            )
        };
        Ok(Metric {
            channels,
            scaling,
            damping: linalg::columns(&axes).zip(&spreads).map(damp).collect(),
        })
    }
}

/// The squared distances from some points, the anchors, to all of them.
pub(super) struct Distances {
    /// Anchors × points.
    squares: Matrix,
    /// Between the points that the metric was learned from.
    pub mean_square: f64,
}

impl Distances {
    /// The metric must be that which was `learned` from those rows.
    pub fn new(
        metric: &Metric,
        spectra: &Spectra,
        anchors: &[usize],
        learned: &[usize],
    ) -> Result<Self> {
        let length = |point: &[f64]| dot(point, point);
        let anchors = metric.points(spectra, anchors)?;
        let of_anchors = Vec::from_iter(linalg::columns(&anchors).map(length));
        let (mut own, mut squares) = (
            Vec::new(),
            Vec::with_capacity(anchors.ncols() * spectra.rows()),
        );
        let mut add = |points: &Matrix, products: Matrix| {
            for (point, products) in linalg::columns(points).zip(linalg::columns(&products)) {
                let (square, pairs) = (length(point), of_anchors.iter().zip(products));
                squares.extend(pairs.map(|(anchor, product)| anchor + square - 2.0 * product));
                own.push(square);
            }
        };
        if anchors.ncols() == spectra.rows() {
            add(&anchors, linalg::gram(&anchors));
        } else {
            for rows in Vec::from_iter(0..spectra.rows()).chunks(POINTS_AT_ONCE) {
                let points = metric.points(spectra, rows)?;
                add(&points, linalg::tr_mul(&anchors, &points));
            }
        }
        Ok(Self {
            squares: Matrix::from_vec(anchors.ncols(), own.len(), squares),
            // Where the points are all alike, a rate divided by this must stay finite.
            mean_square: (2.0 * stats::mean(&pick(&own, learned))).max(f64::MIN_POSITIVE.sqrt()),
        })
    }

    pub fn kernel(&self, rate: f64) -> Matrix {
        self.squares
            .map(|square| (-rate * (square / self.mean_square)).exp())
    }
}
