//! The linear forms, whose penalty runs along the wavelength axis.

use std::sync::Arc;

use super::Grid;
use crate::data::Training;
use crate::folds::Fold;
use crate::linalg::{Smoother, dot};
use crate::model::{Fit, Predictor, Subspace};
use crate::models::pls::{self, Factors, Pls};
use crate::models::{Load, Regression, Rule, Shifted, Trials, set_up_by_set_up, side_by_side};
use crate::spline::{Rebuilder, enough_splines, rebuilding_errors};
use crate::{Axis, Result, Spec, Spectra, Unit, progress};

/// About as many splines as most spectra turn out to need.
const USUAL_BASIS: usize = 60;

pub(super) struct Smooth {
    pub grid: Grid,
    pub terms: Terms,
}

/// What the property is regressed on.
#[derive(Clone, Copy)]
pub(super) enum Terms {
    Channels,
    /// The weights of this many splines, or else of as many as the spectra need.
    Splines(Option<usize>),
}

impl Terms {
    /// Z, and the basis behind it, whose size only the `seen` rows have a say in.
    fn of(self, data: &Training, seen: &[usize]) -> Result<(Training, Option<Rebuilder>)> {
        let count = match self {
            Self::Channels => return Ok((data.clone(), None)),
            Self::Splines(Some(count)) => count,
            Self::Splines(None) => enough_splines(&rebuilding_errors(&data.spectra, seen, None)?),
        };
        let rebuilder = Rebuilder::new(data.spectra.axis(), count)?;
        let numbered = Axis::new(
            (0..count).map(|spline| spline as f64).collect(),
            Unit::Other,
        )?;
        let weights = data
            .spectra
            .iter()
            .flat_map(|spectrum| rebuilder.weights(spectrum));
        Ok((
            data.with_spectra(Spectra::new(numbered, weights.collect())?),
            Some(rebuilder),
        ))
    }
}

/// The terms multiplied by R, and the smoother that holds R.
fn penalised(terms: &Training, penalty: f64) -> Result<(Training, Smoother)> {
    let smoother = Smoother::new(&vec![1.0; terms.spectra.channels()], penalty);
    let rows = terms.spectra.map(|row, out| {
        out.copy_from_slice(row);
        smoother.root(out);
        Ok(())
    })?;
    Ok((terms.with_spectra(rows), smoother))
}

impl Regression for Smooth {
    fn candidates(&self) -> Vec<Spec> {
        self.grid.candidates()
    }

    fn is_eligible(&self, candidate: usize) -> bool {
        self.grid.is_eligible(candidate)
    }

    fn rule(&self) -> Rule {
        self.grid.rule()
    }

    fn cost(&self, load: Load) -> f64 {
        let channels = match self.terms {
            Terms::Channels => load.channels,
            Terms::Splines(count) => count.unwrap_or(USUAL_BASIS),
        };
        self.grid.penalties.len() as f64 * Pls::up_to(self.grid.max).cost(Load { channels, ..load })
    }

    fn has_set_up(&self) -> bool {
        matches!(self.terms, Terms::Splines(None))
    }

    fn trials(&self, data: &Training, _: &[Fold]) -> Result<Trials> {
        let (terms, grid, data) = (self.terms, self.grid.clone(), data.clone());
        let rows = data.rows();
        let run = move |seen: &[usize], folds: &[Fold]| {
            let (terms, _) = terms.of(&data, seen)?;
            let with_penalty = |&penalty: &f64| {
                let (terms, _) = penalised(&terms, penalty)?;
                Pls::up_to(grid.max).trials(&terms, folds)?(folds)
            };
            let runs = progress::each(grid.penalties.iter(), with_penalty);
            Ok(side_by_side(runs.collect::<Result<_>>()?))
        };
        Ok(match self.has_set_up() {
            true => set_up_by_set_up(rows, |fold| &fold.blind, run),
            false => Box::new(move |folds| run(&[], folds)),
        })
    }

    fn fit(&self, data: &Training, candidate: usize) -> Result<Fit> {
        let (penalty, components) = self.grid.at(candidate);
        let (terms, rebuilder) = self.terms.of(data, &Vec::from_iter(0..data.rows()))?;
        let (terms, smoother) = penalised(&terms, penalty)?;
        let terms = Shifted::new(&terms);
        let mut coefficients = Factors::of(&terms, components).coefficients();
        let intercept = terms.y_mean - dot(&coefficients, &terms.x_mean);
        smoother.root_transposed(&mut coefficients);
        if let Some(rebuilder) = rebuilder {
            coefficients = rebuilder.on_channels(&coefficients);
        }
        let predictor = Predictor::Linear {
            coefficients,
            intercept,
        };
        Ok(pls::watching(data, predictor))
    }

    fn strands(&self) -> Vec<Arc<dyn Regression>> {
        let strand = |&penalty: &f64| {
            let grid = Grid {
                penalties: vec![penalty],
                ..self.grid.clone()
            };
            Arc::new(Self { grid, ..*self }) as _
        };
        // Splines are too few to repay working out their weights again for each penalty.
        match self.terms {
            Terms::Channels => self.grid.penalties.iter().map(strand).collect(),
            Terms::Splines(_) => Vec::new(),
        }
    }

    fn subspace(&self, data: &Training, _: usize) -> Result<Subspace> {
        Ok(pls::watched(data))
    }
}
