use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::interpolate::interpolation;
use crate::data::ChannelOrder;
use crate::linalg::{self, Deviations, Matrix, Vector};
use crate::{Axis, Error, Result, Unit};

/// Finite values on an axis. A clone shares the values, so it is cheap.
///
/// A *row* is a spectrum, as in a file. In the matrix each spectrum is a **column**, so that its
/// values lie together in memory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spectra {
    axis: Axis,
    values: Arc<Matrix>,
}

/// Past this size, sums of squared values would overflow.
pub(crate) const LARGEST_VALUE: f64 = 1e60;

impl Spectra {
    /// `values` holds one spectrum after another.
    pub fn new(axis: Axis, values: Vec<f64>) -> Result<Self> {
        let channels = axis.channels();
        if !values.len().is_multiple_of(channels) {
            let count = values.len();
            return Err(Error::Data(format!(
                "{count} values don't make whole spectra of {channels} channels."
            )));
        }
        Self::from_matrix(
            axis,
            Matrix::from_vec(channels, values.len() / channels, values),
        )
    }

    /// As [`Spectra::new`], for channels that come in any order.
    pub fn unsorted(positions: &[f64], unit: Unit, values: Vec<f64>) -> Result<Self> {
        ChannelOrder::new(positions, unit)?.spectra(values)
    }

    pub(crate) fn from_matrix(axis: Axis, values: Matrix) -> Result<Self> {
        assert_eq!(axis.channels(), values.nrows());
        let spectra = Self {
            axis,
            values: Arc::new(values),
        };
        let usable = |value: &f64| value.abs() < LARGEST_VALUE;
        // A fold vectorises, where a search would not.
        let is_faulty =
            |spectrum: &[f64]| !spectrum.iter().fold(true, |all, value| all & usable(value));
        if let Some(row) = spectra.iter().position(is_faulty) {
            let bad: Vec<usize> = (0..spectra.channels())
                .filter(|&i| !usable(&spectra.row(row)[i]))
                .collect();
            let at = spectra.axis.describe_channels(&bad);
            return Err(Error::spectrum(
                row,
                format!("has a missing, infinite or enormous value at {at}."),
            ));
        }
        Ok(spectra)
    }

    pub fn axis(&self) -> &Axis {
        &self.axis
    }

    pub fn rows(&self) -> usize {
        self.values.ncols()
    }

    pub fn channels(&self) -> usize {
        self.axis.channels()
    }

    pub fn row(&self, row: usize) -> &[f64] {
        linalg::column(&self.values, row)
    }

    pub fn iter(&self) -> std::slice::ChunksExact<'_, f64> {
        self.values.as_slice().chunks_exact(self.channels())
    }

    /// Channels × spectra.
    pub(crate) fn matrix(&self) -> &Matrix {
        &self.values
    }

    pub(crate) fn less<'a>(&'a self, mean: &'a [f64]) -> Deviations<'a> {
        let matrix = &self.values;
        Deviations { matrix, mean }
    }

    /// The axis, and one spectrum after another.
    pub fn into_parts(self) -> (Axis, Vec<f64>) {
        (self.axis, Arc::unwrap_or_clone(self.values).data.into())
    }

    pub fn mean(&self) -> Vector {
        linalg::mean_column(&self.values)
    }

    pub fn select_rows(&self, rows: &[usize]) -> Self {
        if rows.iter().copied().eq(0..self.rows()) {
            return self.clone();
        }
        Self {
            axis: self.axis.clone(),
            values: Arc::new(linalg::select_columns(&self.values, rows)),
        }
    }

    /// `channels` must ascend.
    pub fn select_channels(&self, channels: &[usize]) -> Result<Self> {
        self.map_onto(self.axis.select(channels)?, |spectrum, out| {
            out.iter_mut()
                .zip(channels)
                .for_each(|(out, &channel)| *out = spectrum[channel]);
            Ok(())
        })
    }

    /// These spectra and then `other`'s, on this axis.
    pub fn stacked(&self, other: &Spectra) -> Result<Self> {
        let other = other.on(&self.axis)?;
        Self::new(
            self.axis.clone(),
            [self.values.as_slice(), other.values.as_slice()].concat(),
        )
    }

    /// Makes a new spectrum from each one alone. A refusal continues the words "Sample X …".
    pub fn map(&self, each: impl FnMut(&[f64], &mut [f64]) -> Result<(), String>) -> Result<Self> {
        self.map_onto(self.axis.clone(), each)
    }

    /// As [`Spectra::map`], where the new spectra have another axis. They start as zeros.
    pub fn map_onto(
        &self,
        axis: Axis,
        mut each: impl FnMut(&[f64], &mut [f64]) -> Result<(), String>,
    ) -> Result<Self> {
        let mut values = vec![0.0; axis.channels() * self.rows()];
        for (row, out) in values.chunks_exact_mut(axis.channels()).enumerate() {
            each(self.row(row), out).map_err(|problem| Error::spectrum(row, problem))?;
        }
        Self::new(axis, values)
    }

    /// The same values with their positions in another unit. Nothing is interpolated.
    pub fn in_unit(&self, unit: Unit) -> Result<Self> {
        let convert = |&position: &f64| self.axis.unit().convert(position, unit);
        let positions: Vec<f64> = self.axis.positions().iter().map(convert).collect();
        Self::unsorted(&positions, unit, self.values.as_slice().to_vec())
    }

    /// These spectra at the wavelengths of `axis`, or an error that names the range they lack.
    pub fn on(&self, axis: &Axis) -> Result<Self> {
        if self.axis == *axis {
            Ok(self.clone())
        } else if self.axis.unit() != axis.unit() {
            self.in_unit(axis.unit())?.on(axis)
        } else {
            interpolation(&self.axis, axis)?.apply(self)
        }
    }
}
