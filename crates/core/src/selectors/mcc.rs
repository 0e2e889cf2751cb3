//! Selection by the minimum correlation coefficient between channels.

use std::collections::HashSet;

use super::holdout::Holdout;
use super::{Correlations, Curve, Input, Selector, Spread, Trace};
use crate::method::{Kind, Method, Param, Settings, typeset};
use crate::{Result, progress, stats};

pub const METHOD: Method = Method {
    name: "mcc",
    title: "Minimum correlation (MCC)",
    about: "Looks among the wavelengths that are least correlated with the others for the best least-squares fit.",
    formula: Some(typeset!(
        r"$$\bar{r}_j = \frac{1}{p - 1} \sum_{k \neq j} |r_{jk}|$$
        The mean correlation of wavelength $j$ with the other $p - 1$. A candidate has a low mean,
        and a low spread about it."
    )),
    params: &[
        THR1,
        THR2,
        Param {
            name: "grid",
            label: "Lattice size",
            kind: Kind::Count { min: 2, max: 50 },
            default: Some("10"),
            about: "How many limits are tried on the correlations' mean, and on their spread.",
        },
        Param {
            name: "max",
            label: "Most wavelengths",
            kind: Kind::Count { min: 1, max: 1000 },
            default: Some("200"),
            about: "No set is larger.",
        },
    ],
};

pub(super) const THR1: Param = Param {
    name: "thr1",
    label: "Lower factor",
    kind: Kind::Number { min: 0.5, max: 5.0 },
    default: Some("1.45"),
    about: "The lattice starts at this many times the least mean and the least spread.",
};

pub(super) const THR2: Param = Param {
    name: "thr2",
    label: "Upper factor",
    kind: Kind::Number { min: 0.1, max: 1.5 },
    default: Some("0.85"),
    about: "The lattice ends at this many times the greatest mean and the greatest spread.",
};

pub fn build(settings: &Settings) -> Result<Box<dyn Selector>> {
    Ok(Box::new(Mcc {
        factors: (settings.get(THR1.name)?, settings.get(THR2.name)?),
        grid: settings.get("grid")?,
        max: settings.get("max")?,
    }))
}

struct Mcc {
    factors: (f64, f64),
    grid: usize,
    max: usize,
}

impl Mcc {
    fn limits(&self, values: Vec<f64>) -> impl Iterator<Item = f64> + Clone {
        let (least, greatest) = stats::extent(&values);
        let narrowed = (self.factors.0 * least, self.factors.1 * greatest);
        let (from, to) = if narrowed.0 <= narrowed.1 {
            narrowed
        } else {
            (least, greatest)
        };
        // Written so that both ends are exact, since a channel on a limit is not below it.
        let last = (self.grid - 1) as f64;
        (0..self.grid)
            .map(move |i| i as f64 / last)
            .map(move |share| (1.0 - share) * from + share * to)
    }

    /// Each different set of candidates, with the first point of the lattice that gives it.
    fn candidates(&self, spreads: &[Option<Spread>]) -> Vec<(Option<Spread>, Vec<usize>)> {
        let (means, sds) = spreads
            .iter()
            .flatten()
            .map(|spread| (spread.mean, spread.sd))
            .unzip();
        let (mut seen, mut sets, sds) = (HashSet::new(), Vec::new(), self.limits(sds));
        for mean in self.limits(means) {
            for sd in sds.clone() {
                let is_below =
                    |&i: &usize| spreads[i].is_some_and(|own| own.mean < mean && own.sd < sd);
                let channels: Vec<usize> = (0..spreads.len()).filter(is_below).collect();
                if !channels.is_empty() && seen.insert(channels.clone()) {
                    sets.push((Some(Spread { mean, sd }), channels));
                }
            }
        }
        if sets.is_empty() {
            sets.push((None, (0..spreads.len()).collect()));
        }
        sets
    }
}

impl Selector for Mcc {
    fn select(&self, input: &Input) -> Result<(Vec<usize>, Trace)> {
        let holdout = Holdout::new(input)?;
        let offered = spreads(&holdout, &Vec::from_iter(0..holdout.channels()));
        let tried = progress::each(
            self.candidates(&offered).into_iter(),
            |(limits, channels)| {
                let mut ranked = holdout.ranked(&channels);
                ranked.truncate(self.max.min(holdout.capacity()));
                (
                    Curve::new("Wavelengths", "RMSEV", holdout.growing(&ranked)),
                    ranked,
                    limits,
                )
            },
        );
        let (curve, mut kept, limits) = tried
            .min_by(|a, b| a.0.error().total_cmp(&b.0.error()))
            .expect("there is a set of candidates");
        kept.truncate(curve.chosen + 1);
        let correlations = Some(Correlations {
            offered,
            kept: spreads(&holdout, &kept),
            limits,
        });
        Ok((
            kept,
            Trace {
                correlations,
                ..curve.into()
            },
        ))
    }
}

/// Of each channel's absolute correlations with the others.
fn spreads(holdout: &Holdout, channels: &[usize]) -> Vec<Option<Spread>> {
    let lengths: Vec<(usize, f64)> = channels.iter().map(|&i| (i, holdout.length(i))).collect();
    let spread = |&(channel, length): &(usize, f64)| {
        let products = holdout.products_with(channel);
        let sizes: Vec<f64> = (lengths.iter())
            .filter(|&&(other, length)| other != channel && length > 0.0)
            .map(|&(other, other_length)| products[other].abs() / (length * other_length))
            .collect();
        Some(Spread {
            mean: stats::defined(stats::mean(&sizes))?,
            sd: stats::defined(stats::sd(&sizes))?,
        })
    };
    lengths.iter().map(spread).collect()
}
