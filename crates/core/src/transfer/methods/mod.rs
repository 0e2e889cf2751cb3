//! The transfer methods, from those that need least to those that need most.

use super::MOST_SAMPLES;
use super::material::{Adapted, Material};
use super::standards::{Candidate, Standards};
use crate::method::{Kind, Param, Settings, registry};
use crate::{Error, Result};

registry! { "transfer method" => Box<dyn Transferrer>;
    auto,
    none,
    msc,
    ctai,
    recentre,
    project,
    di_pls,
    bias,
    sbc,
    ds,
    sst,
    pds,
    cca,
    tcr,
    recalibrate,
}

pub(crate) trait Transferrer: Send + Sync {
    /// Refuses, saying what it needs, unless the material will do.
    fn check(&self, _: &Material) -> Result<()> {
        Ok(())
    }

    /// Also runs on the checked material less one fold, and makes do with that.
    fn fit(&self, material: &Material) -> Result<Adapted>;

    /// The reference values whose range the transferred model covers.
    fn references(&self, material: &Material) -> Vec<f64> {
        material.primary.y.clone()
    }
}

pub(super) const STANDARDS: Param = Param {
    name: "standards",
    label: "Standards",
    kind: Kind::Count {
        min: 0,
        max: 10_000,
    },
    default: None,
    about: "How many standards to use, the most varied first; unset, all of them, but 500 at most to map whole spectra.",
};

const COMPONENTS: Param = Param {
    name: "components",
    label: "Components",
    kind: Kind::Count { min: 1, max: 100 },
    default: None,
    about: "Fixes the count; unset, it is chosen on held-out standards.",
};

/// A method that maps whole spectra is tuned over this many components.
const MOST_TUNED: usize = 20;

/// A map of whole spectra needs some standards to learn from and some to hold out.
const LEAST_TO_MAP: usize = 5;

/// Unless the user asks for more, it learns from this many at most, since it is tuned many times over.
const MOST_TO_MAP: usize = 500;

/// How many standards the user allows.
#[derive(Clone, Copy)]
struct Allowance(Option<usize>);

impl Allowance {
    fn new(settings: &Settings) -> Self {
        Self(settings.optional(STANDARDS.name))
    }

    fn of(self, material: &Material) -> Standards {
        material.standards.first(self.0.unwrap_or(usize::MAX))
    }

    fn to_map(self, material: &Material) -> Standards {
        material.standards.first(self.0.unwrap_or(MOST_TO_MAP))
    }

    fn check(self, material: &Material, least: usize) -> Result<()> {
        let (needed, found) = (self.0.unwrap_or(least), material.standards.count());
        if needed < least {
            return Err(Error::Data(format!(
                "Needs at least {least} standards, not standards={needed}."
            )));
        }
        if found < needed.min(MOST_SAMPLES) {
            return Err(Error::Data(format!(
                "Needs {needed} standards, and has {found}. Measure the same samples on both instruments, under the same ids."
            )));
        }
        Ok(())
    }
}

fn check_labelled(material: &Material, least: usize) -> Result<()> {
    let found = material.labelled().len();
    if found >= least.min(MOST_SAMPLES) {
        return Ok(());
    }
    Err(Error::Data(format!(
        "Needs {least} samples with a reference value on the secondary, and has {found}."
    )))
}

fn check_pls(material: &Material) -> Result<()> {
    match material.recipe.model.name() {
        "pls" => Ok(()),
        other => Err(Error::Data(format!(
            "Needs a PLS model, and this one is {other}."
        ))),
    }
}

/// A method that learns a map of whole spectra from standards, with 1, 2, … components.
struct Mapping {
    standards: Allowance,
    components: Option<usize>,
    /// Up to that many candidates, simplest first.
    candidates: fn(&Standards, usize) -> Vec<Candidate>,
}

impl Mapping {
    fn build(
        settings: &Settings,
        candidates: fn(&Standards, usize) -> Vec<Candidate>,
    ) -> Result<Box<dyn Transferrer>> {
        Ok(Box::new(Self {
            standards: Allowance::new(settings),
            components: settings.optional(COMPONENTS.name),
            candidates,
        }))
    }
}

impl Transferrer for Mapping {
    fn check(&self, material: &Material) -> Result<()> {
        self.standards
            .check(material, LEAST_TO_MAP.max(self.components.unwrap_or(0) + 1))
    }

    fn fit(&self, material: &Material) -> Result<Adapted> {
        self.standards
            .to_map(material)
            .tune(material, |standards| match self.components {
                Some(count) => Vec::from_iter((self.candidates)(standards, count).pop()),
                None => (self.candidates)(standards, MOST_TUNED),
            })
    }
}
