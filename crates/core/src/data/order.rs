use super::sort_by_value;
use crate::{Axis, Result, Spectra, Unit};

/// How channels that come in any order lie on an ascending axis.
pub struct ChannelOrder {
    axis: Axis,
    /// For each of the axis's channels, its place among those that came.
    places: Vec<usize>,
}

impl ChannelOrder {
    pub fn new(positions: &[f64], unit: Unit) -> Result<Self> {
        let mut places = Vec::from_iter(0..positions.len());
        sort_by_value(&mut places, |&i| positions[i]);
        let axis = Axis::new(super::pick(positions, &places), unit)?;
        Ok(Self { axis, places })
    }

    /// `values` holds one spectrum after another, each in the order that came.
    pub fn spectra(&self, mut values: Vec<f64>) -> Result<Spectra> {
        if !self.places.is_sorted() {
            let mut stored = vec![0.0; self.places.len()];
            for spectrum in values.chunks_exact_mut(stored.len()) {
                stored.copy_from_slice(spectrum);
                for (value, &place) in spectrum.iter_mut().zip(&self.places) {
                    *value = stored[place];
                }
            }
        }
        Spectra::new(self.axis.clone(), values)
    }
}
