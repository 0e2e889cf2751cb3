use serde::{Deserialize, Serialize};

use super::{Evidence, Figures, Sets};
use crate::Result;
use crate::data::sort_by_value;
use crate::model::Pipeline;
use crate::models::Lineup;
use crate::stats::Merit;
use crate::validate::{Findings, Standing};

/// What an automatic calibration tried, and what it gained.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contest {
    /// The entrants that the data support, best first.
    pub standings: Vec<Standing>,
    /// The error of the best plain PLS among them, obtained in the same way as the headline.
    pub plain: Figures,
}

impl Contest {
    /// `plain` is what the search for the best plain PLS found, and `fit` fits that model.
    pub(super) fn new(
        lineup: &Lineup,
        sets: &Sets,
        findings: &Findings,
        plain: &Findings,
        fit: impl FnOnce() -> Result<Pipeline>,
    ) -> Result<Self> {
        let standing = |(entrant, places): (_, std::ops::Range<usize>)| {
            let own = findings
                .choice
                .iter()
                .find(|(candidate, _)| places.contains(candidate));
            Standing::of(
                entrant,
                &findings.errors.cross_validated[places],
                own.map_or(0.0, |&(_, weight)| weight),
            )
        };
        let mut standings: Vec<Standing> = lineup.entrants().filter_map(standing).collect();
        sort_by_value(&mut standings, |standing| standing.rmsecv);
        let plain = match &plain.nested {
            Some((predicted, folds)) if sets.test.is_empty() => Figures {
                evidence: Evidence::Nested,
                folds: Some(*folds),
                merit: Merit::of(&sets.calibration.data.y, predicted),
            },
            _ => {
                let predicted = fit()?
                    .predict(&sets.test.data.spectra)
                    .map_err(|error| error.naming(&sets.test.ids))?;
                Figures {
                    evidence: Evidence::Tested,
                    folds: None,
                    merit: Merit::of(&sets.test.data.y, &predicted),
                }
            }
        };
        Ok(Self { standings, plain })
    }
}
