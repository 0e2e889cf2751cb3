//! What ties the secondary to the primary: standards, or else reference values, or else the
//! assumption that both saw the same kind of samples.

use crate::linalg::{self, Deviations, Matrix, add_scaled, dot, scale};
use crate::transfer::material::Material;
use crate::transfer::standards::Standards;
use crate::{Result, Spectra, stats};

/// A known sample that misses by this many robust standard deviations counts half.
const HALF_WEIGHT_AT: f64 = 2.0;

const LEAST_FOR_A_SLOPE: usize = 10;

/// A slope within this many standard errors of 1 is taken for the luck of the draw.
const SIGNIFICANT: f64 = 2.0;

/// The spectra that the members learn from, in one view.
pub(super) struct Seen {
    pub primary: Spectra,
    pub secondary: Spectra,
    pub standards: Standards,
}

impl Seen {
    pub fn new(material: &Material, standards: usize) -> Self {
        Self {
            primary: material.primary.spectra.clone(),
            secondary: material.secondary.clone(),
            standards: material.standards.first(standards),
        }
    }

    pub fn map(&self, step: impl Fn(&Spectra) -> Result<Spectra>) -> Result<Self> {
        Ok(Self {
            primary: step(&self.primary)?,
            secondary: step(&self.secondary)?,
            standards: Standards {
                primary: step(&self.standards.primary)?,
                secondary: step(&self.standards.secondary)?,
            },
        })
    }

    pub fn comparable_means(&self) -> [Vec<f64>; 2] {
        match self.standards.count() {
            0 => [&self.primary, &self.secondary].map(|spectra| spectra.mean().data.into()),
            _ => self.standards.means(),
        }
    }
}

#[derive(Default)]
pub(super) struct Anchor {
    /// How far each standard is trusted, up to 1. One that was mixed up or badly packed is hardly.
    standards: Vec<f64>,
    /// The other secondary rows with a reference value: each row, its value and the trust in it.
    labelled: Vec<(usize, f64, f64)>,
    /// How much higher the property lies in the secondary's samples than in the primary's.
    excess: f64,
}

/// Shrinks an estimate with that variance to nothing, unless it is significant.
fn beyond_chance(estimate: f64, variance: f64) -> f64 {
    let kept = (1.0 - SIGNIFICANT * SIGNIFICANT * variance / (estimate * estimate)).max(0.0);
    stats::defined(kept * estimate).unwrap_or(0.0)
}

/// Weights for misses that follow Student's t rather than a bell curve.
fn trust(misses: &[f64]) -> Vec<f64> {
    if misses.is_empty() {
        return Vec::new();
    }
    let median = stats::median(misses);
    let sizes: Vec<f64> = misses.iter().map(|miss| (miss - median).abs()).collect();
    let reach = HALF_WEIGHT_AT * 1.4826 * stats::median(&sizes);
    sizes
        .iter()
        .map(|size| {
            if reach > 0.0 {
                1.0 / (size / reach).hypot(1.0)
            } else {
                1.0
            }
        })
        .collect()
}

impl Anchor {
    pub fn new(material: &Material, seen: &Seen, labelled: &[usize]) -> Result<Self> {
        let mut misses = material.predict(&seen.standards.primary)?;
        add_scaled(
            &mut misses,
            -1.0,
            &material.predict(&seen.standards.secondary)?,
        );
        let standards = trust(&misses);

        let (set, predicted) = (material.set(labelled), material.predict(&seen.secondary)?);
        let misses: Vec<f64> = set
            .rows
            .iter()
            .zip(&set.data.y)
            .map(|(&row, y)| y - predicted[row])
            .collect();
        let labelled = trust(&misses)
            .into_iter()
            .enumerate()
            .map(|(i, trust)| (set.rows[i], set.data.y[i], trust))
            .collect();
        let mut anchor = Self {
            standards,
            labelled,
            excess: 0.0,
        };
        if let Some(miss) = anchor.mean_miss(&predicted) {
            anchor.excess = stats::mean(&predicted) + miss - stats::mean(&material.primary.y);
        }
        Ok(anchor)
    }

    /// By how much the labelled rows' values exceed their predictions.
    fn mean_miss(&self, predicted: &[f64]) -> Option<f64> {
        let total: f64 = self.labelled.iter().map(|(.., trust)| trust * trust).sum();
        stats::defined(
            self.labelled
                .iter()
                .map(|&(row, y, trust)| trust * trust * (y - predicted[row]))
                .sum::<f64>()
                / total,
        )
    }

    /// The primary's rows are centred, and so are the standards' differences.
    pub fn centrings(&self) -> usize {
        if self.standards.is_empty() { 1 } else { 2 }
    }

    /// Unless standards show what noise the secondary adds, it is taken to add as much again.
    pub fn caution(&self) -> f64 {
        if self.standards.is_empty() { 2.0 } else { 1.0 }
    }

    /// The spectrum that the secondary would give for the primary's mean sample.
    pub fn centre(&self, material: &Material, seen: &Seen) -> Vec<f64> {
        if self.standards.is_empty() {
            let y_mean = stats::mean(&material.primary.y);
            let y: Vec<f64> = material.primary.y.iter().map(|y| y - y_mean).collect();
            let mut centre: Vec<f64> = seen.secondary.mean().data.into();
            add_scaled(
                &mut centre,
                -self.excess / dot(&y, &y),
                &linalg::combine(seen.primary.matrix(), &y),
            );
            return centre;
        }
        let (mut centre, total): (Vec<f64>, _) = (
            seen.primary.mean().data.into(),
            dot(&self.standards, &self.standards),
        );
        for (i, trust) in self.standards.iter().enumerate() {
            add_scaled(
                &mut centre,
                trust * trust / total,
                seen.standards.secondary.row(i),
            );
            add_scaled(
                &mut centre,
                -trust * trust / total,
                seen.standards.primary.row(i),
            );
        }
        centre
    }

    /// What a member is fitted to: centred spectra as columns, and their centred values.
    ///
    /// A standard's difference between the instruments moves its primary spectrum over to the
    /// secondary, and is also a row of its own with no signal, which the model learns to ignore.
    pub fn rows(&self, material: &Material, seen: &Seen, centre: &[f64]) -> (Matrix, Vec<f64>) {
        let (primary_centre, y_mean) = (seen.primary.mean(), stats::mean(&material.primary.y));
        let mut targets: Vec<f64> = material.primary.y.iter().map(|y| y - y_mean).collect();
        let mut further = Vec::new();
        let mut add = |mut row: Vec<f64>, target: f64, trust: f64| {
            add_scaled(&mut row, -1.0, centre);
            scale(&mut row, trust);
            targets.push(trust * target);
            further.extend(row);
        };
        for (i, &trust) in self.standards.iter().enumerate() {
            let mut row = seen.standards.secondary.row(i).to_vec();
            add_scaled(&mut row, -1.0, seen.standards.primary.row(i));
            add_scaled(&mut row, 1.0, primary_centre.as_slice());
            add(row, 0.0, trust);
        }
        for &(row, y, trust) in &self.labelled {
            add(seen.secondary.row(row).to_vec(), y - y_mean, trust);
        }
        let matrix = &Matrix::from_vec(centre.len(), further.len() / centre.len(), further);
        let mean = &vec![0.0; centre.len()];
        let primary = seen.primary.less(primary_centre.as_slice());
        let mut rows = linalg::beside(&[primary, Deviations { matrix, mean }]);
        let differences = linalg::columns(matrix).take(self.standards.len());
        for (difference, places) in differences.zip(&material.places) {
            for &place in places
                .iter()
                .filter(|&&place| place < material.primary.rows())
            {
                add_scaled(linalg::column_mut(&mut rows, place), 1.0, difference);
            }
        }
        (rows, targets)
    }

    /// Most rows are the primary's, so the members keep some of a difference in sensitivity.
    fn slope_of_standards(&self, material: &Material, predicted: &[f64]) -> f64 {
        let mean = stats::mean(&material.primary.y);
        let point = |(i, trust): (usize, &f64)| {
            let predicted = stats::mean(&predicted[material.samples[i].clone()]);
            Some((
                trust * (predicted - mean),
                trust * (material.reference(i)? - predicted),
            ))
        };
        let (x, mut misses): (Vec<f64>, Vec<f64>) =
            self.standards.iter().enumerate().filter_map(point).unzip();
        if x.len() < LEAST_FOR_A_SLOPE {
            return 1.0;
        }
        let excess = dot(&x, &misses) / dot(&x, &x);
        add_scaled(&mut misses, -excess, &x);
        1.0 + beyond_chance(
            excess,
            dot(&misses, &misses) / dot(&x, &x) / (x.len() - 1) as f64,
        )
    }

    /// The last slope and offset, from the predictions for the primary's and the secondary's spectra.
    pub fn line(&self, material: &Material, [primary, secondary]: &[Vec<f64>; 2]) -> (f64, f64) {
        if !self.standards.is_empty() {
            let (slope, mean) = (
                self.slope_of_standards(material, secondary),
                stats::mean(&material.primary.y),
            );
            return (slope, (1.0 - slope) * mean);
        }
        if let Some(miss) = self.mean_miss(secondary) {
            return (1.0, miss);
        }
        let log_ratio = (stats::sd(primary) / stats::sd(secondary)).ln();
        let variance = 0.5 / primary.len() as f64 + 0.5 / material.samples.len() as f64;
        let slope = beyond_chance(log_ratio, variance).exp();
        (slope, stats::mean(primary) - slope * stats::mean(secondary))
    }
}
