use crate::method::{Kind, Param, Settings};
use crate::{Result, Spec, stats};

/// How one of a model's candidates is chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    Fixed(usize),
    /// The lowest RMSECV.
    Lowest,
    /// The first whose RMSECV is not significantly above the lowest (Haaland and Thomas, 1988).
    Fewest,
    /// The lowest RMSEV.
    Validation,
    /// The entrants of a lineup that have the lowest RMSECV, averaged.
    Average,
}

impl Rule {
    pub(crate) fn needs_folds(self) -> bool {
        matches!(self, Self::Lowest | Self::Fewest | Self::Average)
    }

    /// Picks by each candidate's error over `rows` predictions, which is NaN if it is unsupported.
    /// A fixed candidate that is unsupported gives way to the nearest simpler one.
    pub(crate) fn choose(self, errors: &[f64], rows: usize) -> usize {
        let best = stats::lowest(errors).unwrap_or(0);
        let is_as_good = |&i: &usize| {
            stats::f_cdf((errors[i] / errors[best]).powi(2), rows, rows).is_some_and(|p| p < 0.75)
        };
        match self {
            Self::Fixed(wanted) => (0..=wanted).rfind(|&i| errors[i].is_finite()).unwrap_or(0),
            Self::Lowest | Self::Validation | Self::Average => best,
            Self::Fewest => (0..best).find(is_as_good).unwrap_or(best),
        }
    }
}

const MOST_COMPONENTS: usize = 100;

pub(super) const MAX: Param = Param {
    name: "max",
    label: "Most components",
    kind: Kind::Count {
        min: 1,
        max: MOST_COMPONENTS,
    },
    default: Some("20"),
    about: "Every count of components from 1 to this is tried.",
};

pub(super) const PICK: Param = Param {
    name: "pick",
    label: "Choose by",
    kind: Kind::Choice(&["lowest", "fewest", "validation"]),
    default: Some("lowest"),
    about: "The lowest RMSECV, the fewest components that do nearly as well, or the lowest error on the validation set.",
};

pub(super) const COMPONENTS: Param = Param {
    name: "components",
    label: "Components",
    kind: Kind::Count {
        min: 1,
        max: MOST_COMPONENTS,
    },
    default: None,
    about: "Fixes the count; unset, it is chosen for you.",
};

/// The settings of a model that grows by one component at a time.
#[derive(Clone, Copy)]
pub(super) struct Components {
    pub max: usize,
    pub rule: Rule,
}

impl Components {
    pub fn new(settings: &Settings) -> Result<Self> {
        let max: usize = settings.get("max")?;
        Ok(match settings.optional::<usize>("components") {
            Some(count) => Self {
                max: max.max(count),
                rule: Rule::Fixed(count - 1),
            },
            None if settings.is("pick", "fewest") => Self {
                max,
                rule: Rule::Fewest,
            },
            None if settings.is("pick", "validation") => Self {
                max,
                rule: Rule::Validation,
            },
            None => Self {
                max,
                rule: Rule::Lowest,
            },
        })
    }

    pub fn candidates(self, model: &Spec) -> Vec<Spec> {
        (1..=self.max)
            .map(|count| model.clone().with(COMPONENTS.name, count))
            .collect()
    }
}
