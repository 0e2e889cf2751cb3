//! Asymmetric least squares (Eilers and Boelens, 2005).

use super::{PerSpectrum, Step};
use crate::linalg::Smoother;
use crate::method::{Kind, Method, Param, Settings, typeset};
use crate::{Result, Spectra};

pub const METHOD: Method = Method {
    name: "baseline",
    title: "Baseline removal",
    about: "Subtracts a smooth curve that runs under the peaks, found by asymmetric least squares.",
    formula: Some(typeset!(
        r"$$\|x - z\|_w^2 + \lambda\,\|D z\|^2$$
        is least for the baseline $z$. $D$ takes second differences, $\lambda$ is the smoothness,
        and the weights $w$ are small where the spectrum $x$ lies above $z$."
    )),
    params: &[
        Param {
            name: "smoothness",
            label: "Smoothness",
            kind: Kind::Magnitude {
                min: 1.0,
                max: 1e10,
            },
            default: Some("1e6"),
            about: "The penalty on the baseline's second differences: higher is stiffer.",
        },
        Param {
            name: "asymmetry",
            label: "Asymmetry",
            kind: Kind::Magnitude {
                min: 1e-4,
                max: 0.5,
            },
            default: Some("0.01"),
            about: "The weight of points above the baseline: lower keeps it further under the peaks.",
        },
    ],
};

/// The weights nearly always settle in under ten rounds.
const MOST_ROUNDS: usize = 30;

pub fn build(settings: &Settings) -> Result<Step> {
    Step::per_spectrum(Baseline {
        smoothness: settings.get("smoothness")?,
        asymmetry: settings.get("asymmetry")?,
    })
}

struct Baseline {
    smoothness: f64,
    asymmetry: f64,
}

impl Baseline {
    fn under(&self, values: &[f64]) -> Vec<f64> {
        let mut weights = vec![1.0; values.len()];
        let mut baseline = Vec::new();
        for _ in 0..MOST_ROUNDS {
            baseline = values
                .iter()
                .zip(&weights)
                .map(|(value, weight)| value * weight)
                .collect();
            Smoother::new(&weights, self.smoothness).solve(&mut baseline);
            let weigh = |(value, base): (&f64, &f64)| {
                if value > base {
                    self.asymmetry
                } else {
                    1.0 - self.asymmetry
                }
            };
            let next: Vec<f64> = values.iter().zip(&baseline).map(weigh).collect();
            if next == weights {
                break;
            }
            weights = next;
        }
        baseline
    }
}

impl PerSpectrum for Baseline {
    fn apply(&self, spectra: &Spectra) -> Result<Spectra> {
        spectra.map(|spectrum, out| {
            for segment in spectra.axis().segments() {
                for (channel, base) in segment.clone().zip(self.under(&spectrum[segment])) {
                    out[channel] = spectrum[channel] - base;
                }
            }
            Ok(())
        })
    }

    fn is_linear(&self) -> bool {
        false
    }
}
