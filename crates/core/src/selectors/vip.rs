//! Variable importance in projection (Wold, Johansson and Cocchi, 1993).

use super::subsets::{COMPONENTS, Effort, FOLDS, Subsets};
use super::{Input, Scores, Selector, Trace, ranking};
use crate::method::{Kind, Method, Param, Settings, typeset};
use crate::models::pls;
use crate::{Result, stats};

pub const METHOD: Method = Method {
    name: "vip",
    title: "Importance in projection (VIP)",
    about: "Keeps the wavelengths that weigh most in a full-spectrum PLS model.",
    formula: Some(typeset!(
        r"$$\sqrt{p\,\frac{\sum_a s_a\,w_{ja}^2}{\sum_a s_a}}$$
        $w_{ja}$ is the weight of wavelength $j$, out of $p$, in component $a$, which explains the
        share $s_a$ of the property."
    )),
    params: &[
        Param {
            name: "threshold",
            label: "Threshold",
            kind: Kind::Number {
                min: 0.0,
                max: 10.0,
            },
            default: Some("1"),
            about: "The least importance that is kept; 1 is that of an average wavelength.",
        },
        COMPONENTS,
        FOLDS,
    ],
};

pub fn build(settings: &Settings) -> Result<Box<dyn Selector>> {
    Ok(Box::new(Vip {
        threshold: settings.get("threshold")?,
        effort: Effort::new(settings)?,
    }))
}

struct Vip {
    threshold: f64,
    effort: Effort,
}

impl Selector for Vip {
    fn select(&self, input: &Input) -> Result<(Vec<usize>, Trace)> {
        let data = &input.training;
        let components =
            Subsets::new(input, self.effort)?.best_count(&Vec::from_iter(0..input.channels()))?;
        let subspace = pls::fit(data, components).subspace;
        let located = subspace.locate(&data.spectra);
        let explained = |component: usize| {
            let scores: Vec<f64> = located
                .iter()
                .map(|(scores, _)| scores[component])
                .collect();
            stats::correlation(&scores, &data.y).powi(2)
        };
        let values = subspace.vip(&Vec::from_iter((0..subspace.components()).map(explained)));

        let mut kept = ranking(&values);
        kept.truncate(
            values
                .iter()
                .filter(|&&value| value >= self.threshold)
                .count()
                .max(1),
        );
        let scores = Some(Scores {
            measure: "VIP".into(),
            values,
            level: Some((self.threshold, "Threshold".into())),
        });
        Ok((
            kept,
            Trace {
                scores,
                ..Trace::default()
            },
        ))
    }
}
