use super::{PerSpectrum, Step, range};
use crate::method::{Kind, Method, Param, Settings};
use crate::{Axis, Error, Result, Spectra, Unit, stats};

pub const METHOD: Method = Method {
    name: "resample",
    title: "Resample",
    about: "Interpolates each spectrum onto evenly spaced wavelengths.",
    formula: None,
    params: &[
        Param {
            name: "step",
            label: "Step",
            kind: Kind::Magnitude {
                min: 1e-4,
                max: 1e3,
            },
            default: None,
            about: "The new spacing, in the axis's unit; unset, the median of the present steps.",
        },
        range::FROM,
        range::TO,
        Param {
            name: "unit",
            label: "Unit",
            kind: Kind::Choice(&["same", "nm", "cm-1"]),
            default: Some("same"),
            about: "The unit of the new axis, and of the step and the ends.",
        },
    ],
};

/// Interpolation adds no information, so a far finer grid is a typing error that would fill the memory.
const MOST_GROWTH: usize = 20;

pub fn build(settings: &Settings) -> Result<Step> {
    let units = [("nm", Unit::Nanometre), ("cm-1", Unit::Wavenumber)];
    let unit = units
        .into_iter()
        .find(|(name, _)| settings.is("unit", name))
        .map(|(_, unit)| unit);
    Step::per_spectrum(Resample {
        step: settings.optional("step"),
        bounds: range::bounds(settings),
        unit,
    })
}

struct Resample {
    step: Option<f64>,
    bounds: (f64, f64),
    unit: Option<Unit>,
}

impl Resample {
    fn grid(&self, axis: &Axis) -> Result<Axis> {
        Error::unless_enough("wavelengths to resample", 2, axis.channels())?;
        let positions = axis.positions();
        let steps: Vec<f64> = positions.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let step = self.step.unwrap_or_else(|| stats::median(&steps));
        let from = if self.bounds.0.is_finite() {
            self.bounds.0
        } else {
            axis.first()
        };
        let to = self.bounds.1.min(axis.last());
        let slack = 1e-9 * step;
        let count = (((to - from + slack) / step).floor() + 1.0) as usize;
        Error::unless_within(
            "resampled wavelengths",
            MOST_GROWTH * axis.channels(),
            count,
            "Use a longer step.",
        )?;

        let grid: Vec<f64> = (0..count).map(|i| from + i as f64 * step).collect();
        let is_measured = |at: f64| {
            axis.segments().any(|run| {
                positions[run.start] - slack <= at && at <= positions[run.end - 1] + slack
            })
        };
        let measured: Vec<usize> = (0..count).filter(|&i| is_measured(grid[i])).collect();
        if measured.is_empty() {
            return Err(Error::setting(
                METHOD.name,
                format!("no wavelength is left. The spectra cover {axis}."),
            ));
        }
        Axis::new(grid, axis.unit())?.select(&measured)
    }
}

impl PerSpectrum for Resample {
    fn apply(&self, spectra: &Spectra) -> Result<Spectra> {
        let spectra = match self.unit {
            Some(unit) if unit != spectra.axis().unit() => spectra.in_unit(unit)?,
            _ => spectra.clone(),
        };
        spectra.on(&self.grid(spectra.axis())?)
    }

    fn is_linear(&self) -> bool {
        true
    }
}
