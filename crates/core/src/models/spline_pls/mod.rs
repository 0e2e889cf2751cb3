//! Penalised PLS (Krämer, Boulesteix and Tutz, 2008) on a spline transform Z of the spectra.
//!
//! Each weight vector is M·Zᵀy, with M = (I + λ·D₂ᵀD₂)⁻¹. For any R with Rᵀ·R = M, that is plain
//! PLS on the rows of Z multiplied by R, which is how every form here is computed.

mod additive;
mod insight;
mod smooth;

pub use insight::{Rebuilding, Smoothing};

use super::complexity::{COMPONENTS, MAX};
use super::{Entrant, Lineup, Regression, Rule};
use crate::data::sort_by_value;
use crate::method::{Kind, Method, Param, Settings, typeset};
use crate::spline::BASIS_SIZES;
use crate::{Result, Spec};
use additive::Additive;
use smooth::{Smooth, Terms};

pub const METHOD: Method = Method {
    name: "spline-pls",
    title: "Spline penalised PLS",
    about: "PLS with a penalty on roughness, which can follow a curved relation or give smooth coefficients.",
    formula: Some(typeset!(
        r"$$w \propto (I + \lambda\,D^\top D)^{-1}\,Z^\top y$$
        The weights of PLS on the spline terms $Z$, where $D$ takes second differences and
        $\lambda$ is the penalty."
    )),
    params: &[
        Param {
            name: "form",
            label: "Form",
            kind: Kind::Choice(&["additive", "curve", "channels"]),
            default: Some("additive"),
            about: "Additive bends each wavelength’s effect. Curve draws the spectrum with splines, and channels uses none: both stay linear.",
        },
        Param {
            name: "basis",
            label: "Splines",
            kind: BASIS_SIZES,
            default: None,
            about: "More splines follow finer detail; unset, the count is chosen for you.",
        },
        Param {
            name: "penalty",
            label: "Penalty",
            kind: Kind::Magnitude { min: 0.0, max: 1e8 },
            default: None,
            about: "A larger penalty gives smoother curves; unset, it is chosen for you.",
        },
        COMPONENTS,
        MAX,
    ],
};

const PENALTIES: [f64; 8] = [1e6, 1e5, 1e4, 1e3, 100.0, 10.0, 1.0, 0.0];

/// The penalty does most of the smoothing, so a few sizes are enough.
const ADDITIVE_BASES: [usize; 3] = [5, 8, 12];

pub fn build(settings: &Settings) -> Result<Box<dyn Regression>> {
    let grid = Grid::new(settings)?;
    let basis: Option<usize> = settings.optional("basis");
    let smooth = |terms| {
        Box::new(Smooth {
            grid: grid.clone(),
            terms,
        })
    };
    Ok(match basis {
        _ if settings.is("form", "channels") => smooth(Terms::Channels),
        _ if settings.is("form", "curve") => smooth(Terms::Splines(basis)),
        Some(count) => Box::new(Additive { grid, count }),
        None => {
            let entrant = |&count: &usize| {
                Entrant::new(Vec::new(), settings.spec().clone().with("basis", count))
            };
            Box::new(Lineup::new(
                ADDITIVE_BASES.iter().map(entrant).collect::<Result<_>>()?,
                Rule::Lowest,
            ))
        }
    })
}

/// Every penalty with every count of components.
///
/// The whole grid is tried even where the user has fixed a setting, so that they see what the
/// other values would give. Only the candidates that agree with them can be chosen.
#[derive(Clone)]
struct Grid {
    /// The form and the basis.
    model: Spec,
    /// Descending.
    penalties: Vec<f64>,
    max: usize,
    penalty: Option<f64>,
    components: Option<usize>,
}

impl Grid {
    fn new(settings: &Settings) -> Result<Self> {
        let (penalty, components) = (
            settings.optional("penalty"),
            settings.optional("components"),
        );
        let mut penalties: Vec<f64> = PENALTIES.into_iter().chain(penalty).collect();
        sort_by_value(&mut penalties, |penalty| -penalty);
        penalties.dedup();
        let mut model =
            Spec::named(METHOD.name).with("form", settings.get::<String>("form")?.to_lowercase());
        if let Some(count) = settings.optional::<usize>("basis") {
            model = model.with("basis", count);
        }
        let max = settings.get::<usize>("max")?.max(components.unwrap_or(0));
        Ok(Self {
            model,
            penalties,
            max,
            penalty,
            components,
        })
    }

    fn size(&self) -> usize {
        self.penalties.len() * self.max
    }

    /// A candidate's penalty and components.
    fn at(&self, candidate: usize) -> (f64, usize) {
        (
            self.penalties[candidate / self.max],
            candidate % self.max + 1,
        )
    }

    fn candidates(&self) -> Vec<Spec> {
        let spec = |(penalty, components)| {
            self.model
                .clone()
                .with("penalty", penalty)
                .with("components", components)
        };
        (0..self.size())
            .map(|candidate| spec(self.at(candidate)))
            .collect()
    }

    fn is_eligible(&self, candidate: usize) -> bool {
        let (penalty, components) = self.at(candidate);
        self.penalty.is_none_or(|fixed| fixed == penalty)
            && self.components.is_none_or(|fixed| fixed == components)
    }

    fn rule(&self) -> Rule {
        match Vec::from_iter((0..self.size()).filter(|&candidate| self.is_eligible(candidate)))[..]
        {
            [only] => Rule::Fixed(only),
            _ => Rule::Lowest,
        }
    }
}
