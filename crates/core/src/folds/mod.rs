//! Plans for cross-validation. Replicates always share a fold.

mod partition;

pub use partition::{Fold, Folds};

use crate::data::Replicates;
use crate::method::{Kind, Param, Settings, registry};
use crate::{Result, Samples};

registry! { "fold plan" => Box<dyn Plan>;
    random,
    blocks,
    venetian,
    loo,
    group,
}

pub(crate) trait Plan {
    fn folds(&self, replicates: &Replicates, samples: &Samples) -> Result<Folds>;

    /// The number of folds that was asked for, if one was.
    fn wanted(&self) -> Option<usize> {
        None
    }
}

const FOLDS: Param = Param {
    name: "folds",
    label: "Folds",
    kind: Kind::Count { min: 2, max: 1000 },
    default: Some("10"),
    about: "How many parts the calibration samples are cut into, each left out in turn.",
};

/// A plan that makes as many folds as its `folds` setting says.
fn counted(
    settings: &Settings,
    make: impl Fn(&Replicates, usize) -> Folds + 'static,
) -> Result<Box<dyn Plan>> {
    Ok(Box::new(Counted {
        count: settings.get("folds")?,
        make,
    }))
}

struct Counted<F> {
    count: usize,
    make: F,
}

impl<F: Fn(&Replicates, usize) -> Folds> Plan for Counted<F> {
    fn folds(&self, replicates: &Replicates, _: &Samples) -> Result<Folds> {
        Ok((self.make)(replicates, self.count))
    }

    fn wanted(&self) -> Option<usize> {
        Some(self.count)
    }
}
