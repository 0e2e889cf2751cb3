use serde::{Deserialize, Serialize};

use crate::models::{Entrant, Regression};
use crate::{Recipe, Spec, stats};

/// How one entrant in an automatic calibration did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// Its own steps, which follow the recipe's.
    pub steps: Vec<Spec>,
    /// With its tuning left open.
    pub model: Spec,
    /// Its best candidate.
    pub chosen: Spec,
    /// That candidate's, so a little flattered by the choice.
    pub rmsecv: f64,
    /// Its share in the final model, once that is known.
    pub weight: f64,
}

impl Standing {
    /// From the RMSECV of each of its candidates. `None` if the data support none of them.
    pub(crate) fn of(entrant: &Entrant, errors: &[f64], weight: f64) -> Option<Self> {
        let best = stats::lowest(errors)?;
        Some(Self {
            steps: entrant.steps.clone(),
            model: entrant.model.clone(),
            chosen: entrant.candidates().swap_remove(best),
            rmsecv: errors[best],
            weight,
        })
    }

    /// The ordinary recipe for this entrant alone. It tunes itself again, so its error is nested.
    pub fn recipe(&self, automatic: &Recipe) -> Recipe {
        Recipe {
            steps: [&automatic.steps[..], &self.steps].concat(),
            model: self.model.clone(),
            ..automatic.clone()
        }
    }
}
