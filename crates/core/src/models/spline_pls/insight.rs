//! What the linear forms did to the spectra and to the coefficients, for their charts.

use serde::{Deserialize, Serialize};

use super::METHOD;
use crate::data::Training;
use crate::linalg::add_scaled;
use crate::models::Shifted;
use crate::models::pls::Factors;
use crate::spline::{Rebuilder, enough_splines, rebuilding_errors};
use crate::{Result, Spec, Spectra, stats};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Smoothing {
    /// The coefficients of plain PLS with as many components.
    pub plain: Vec<f64>,
    /// For the curve form.
    pub rebuilding: Option<Rebuilding>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rebuilding {
    /// Basis sizes, each with its leave-one-channel-out RMSE on the calibration spectra.
    pub errors: Vec<(usize, f64)>,
    /// The RMSE between the test spectra and their rebuilt curves.
    pub test_error: Option<f64>,
    /// The first test spectrum, or else the first calibration spectrum.
    pub spectrum: Vec<f64>,
    /// The size of the basis that is used.
    pub count: usize,
    /// Each spline times its weight in that spectrum, end to end in lines that add up to the rebuilt curve.
    pub splines: Vec<Vec<f64>>,
}

impl Smoothing {
    /// `None` for any other model. The spectra are preprocessed.
    pub(crate) fn of(
        chosen: &Spec,
        training: &Training,
        test: Option<&Spectra>,
    ) -> Result<Option<Self>> {
        let count = |key: &str| chosen.get(key)?.parse::<usize>().ok();
        let rebuilding = match (chosen.name() == METHOD.name, chosen.get("form")) {
            (true, Some("curve")) => Some(Rebuilding::of(&training.spectra, test, count("basis"))?),
            (true, Some("channels")) => None,
            _ => return Ok(None),
        };
        let plain = Factors::of(&Shifted::new(training), count("components").unwrap_or(1));
        Ok(Some(Self {
            plain: plain.coefficients(),
            rebuilding,
        }))
    }
}

impl Rebuilding {
    fn of(training: &Spectra, test: Option<&Spectra>, fixed: Option<usize>) -> Result<Self> {
        let mut errors = rebuilding_errors(training, &Vec::from_iter(0..training.rows()), fixed)?;
        let count = fixed.unwrap_or_else(|| enough_splines(&errors));
        errors.retain(|(_, error)| error.is_finite());
        let rebuilder = Rebuilder::new(training.axis(), count)?;
        let error = |spectra: &Spectra| {
            let rebuilt: Vec<f64> = spectra
                .iter()
                .flat_map(|spectrum| rebuilder.rebuilt(spectrum))
                .collect();
            stats::rmse(spectra.matrix().as_slice(), &rebuilt)
        };
        let spectrum = test.unwrap_or(training).row(0);
        // Every fourth spline begins where another ends, so four lines show them all.
        let mut splines = vec![vec![0.0; spectrum.len()]; 4];
        for (index, term) in rebuilder.terms(spectrum).iter().enumerate() {
            add_scaled(&mut splines[index % 4], 1.0, term);
        }

        Ok(Self {
            errors,
            test_error: test.map(error),
            spectrum: spectrum.to_vec(),
            count,
            splines,
        })
    }
}
