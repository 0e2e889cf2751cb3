//! Ridge regression with a Gaussian kernel, and an intercept that is not penalised.

mod distance;
mod solve;

pub(super) use self::distance::REGIONS;
use self::distance::{Distance, Distances};
use self::solve::System;
use super::{Load, Regression, Rule, Trials, VECTOR_SLOWDOWN, pls};
use crate::data::{Training, pick, spread};
use crate::linalg::{self, Matrix};
use crate::method::{Kind, Method, Param, Settings, typeset};
use crate::model::{Fit, Gaussians, Predictor, Subspace};
use crate::{Result, Spec, progress};

pub const METHOD: Method = Method {
    name: "kernel-ridge",
    title: "Kernel ridge regression",
    about: "Predicts from how near a spectrum lies to each calibration spectrum, so it can follow any smooth relation.",
    formula: Some(typeset!(
        r"$$\hat{y} = b + \sum_i \alpha_i\,e^{-\gamma\,d_i^2}$$
        $d_i$ is the distance to calibration spectrum $i$. A ridge penalty keeps the weights
        $\alpha$ small."
    )),
    params: &[
        Param {
            name: "width",
            label: "Width",
            kind: Kind::Magnitude {
                min: 0.1,
                max: 100.0,
            },
            default: None,
            about: "In typical distances between spectra: narrow is local, wide is nearly linear; unset, it is chosen for you.",
        },
        Param {
            name: "penalty",
            label: "Penalty",
            kind: Kind::Magnitude {
                min: 1e-7,
                max: 100.0,
            },
            default: None,
            about: "A larger penalty gives a smoother fit; unset, it is chosen for you.",
        },
        distance::DISTANCE,
        distance::REGION,
        Param {
            name: "samples",
            label: "Most spectra",
            kind: Kind::Count { min: 50, max: 3000 },
            default: Some("1000"),
            about: "From a larger set it learns from this many, evenly spread, since its time grows with their cube.",
        },
    ],
};

const WIDTHS: [f64; 4] = [16.0, 4.0, 2.0, 1.0];
const PENALTIES: [f64; 5] = [0.1, 1e-2, 1e-3, 1e-4, 1e-5];

pub fn build(settings: &Settings) -> Result<Box<dyn Regression>> {
    let tried = |key: &str, grid: &[f64]| {
        settings
            .optional(key)
            .map_or(grid.to_vec(), |fixed| vec![fixed])
    };
    Ok(Box::new(KernelRidge {
        spec: settings.spec().clone(),
        widths: tried("width", &WIDTHS),
        penalties: tried("penalty", &PENALTIES),
        distance: Distance::new(settings),
        most: settings.get("samples")?,
    }))
}

#[derive(Clone)]
struct KernelRidge {
    spec: Spec,
    widths: Vec<f64>,
    penalties: Vec<f64>,
    distance: Distance,
    /// The most rows that it learns from.
    most: usize,
}

impl KernelRidge {
    /// Each candidate's width and penalty.
    fn grid(&self) -> Vec<(f64, f64)> {
        let with_width = |&width: &f64| self.penalties.iter().map(move |&penalty| (width, penalty));
        self.widths.iter().flat_map(with_width).collect()
    }
}

/// How fast the kernel falls with the squared distance, in units of its mean. The kernel's values
/// vary by about this much, so the penalty is scaled by it too, and means the same at any width.
fn rate(width: f64) -> f64 {
    0.5 / (width * width)
}

impl Regression for KernelRidge {
    fn candidates(&self) -> Vec<Spec> {
        let spec = |(width, penalty)| {
            self.spec
                .clone()
                .with("width", width)
                .with("penalty", penalty)
        };
        self.grid().into_iter().map(spec).collect()
    }

    fn rule(&self) -> Rule {
        if self.grid().len() > 1 {
            Rule::Lowest
        } else {
            Rule::Fixed(0)
        }
    }

    /// Only what grows with the folds: the rest is shared, so more tasks would each repeat it.
    fn cost(&self, load: Load) -> f64 {
        let [n, _, _, omitted] = load.sizes();
        let anchors = n.min(self.most as f64);
        VECTOR_SLOWDOWN * self.grid().len() as f64 * omitted * anchors
    }

    fn trials(&self, data: &Training, _: Load) -> Result<Trials> {
        let (this, anchors) = (self.clone(), spread(data.rows(), self.most));
        let metric = self.distance.learn(&data.select(&anchors))?;
        let distances = Distances::new(&metric.points(&data.spectra)?, &anchors);
        let y = pick(&data.y, &anchors);
        Ok(Box::new(move |folds| {
            let with_width = |&width: &f64| {
                let kernel = distances.kernel(rate(width));
                let among_anchors = linalg::select_columns(&kernel, &anchors);
                let with_penalty = |penalty: &f64| {
                    let system = System {
                        kernel: &among_anchors,
                        y: &y,
                        ridge: penalty * rate(width),
                    };
                    system.trials(&kernel, &anchors, folds)
                };
                super::side_by_side(progress::each(this.penalties.iter(), with_penalty).collect())
            };
            Ok(super::side_by_side(
                progress::each(this.widths.iter(), with_width).collect(),
            ))
        }))
    }

    fn fit(&self, data: &Training, candidate: usize) -> Result<Fit> {
        let (width, penalty) = self.grid()[candidate];
        let anchors = data.select(&spread(data.rows(), self.most));
        let metric = self.distance.learn(&anchors)?;
        let all = Vec::from_iter(0..anchors.rows());
        let distances = Distances::new(&metric.points(&anchors.spectra)?, &all);
        let kernel: Matrix = distances.kernel(rate(width));
        let system = System {
            kernel: &kernel,
            y: &anchors.y,
            ridge: penalty * rate(width),
        };
        let (weights, intercept) = system.solve(&all).ok_or_else(|| {
            crate::Error::setting(
                METHOD.name,
                "the penalty is too small for these spectra. Raise it.",
            )
        })?;
        Ok(Fit {
            predictor: Predictor::Kernel(Gaussians {
                metric,
                rate: rate(width) / distances.mean_square,
                weights,
                intercept,
            }),
            anchors: Some(anchors.spectra),
            subspace: pls::watched(data),
        })
    }

    fn subspace(&self, data: &Training, _: usize) -> Result<Subspace> {
        Ok(pls::watched(data))
    }

    fn note(&self, rows: usize) -> Option<String> {
        let most = self.most;
        (rows > most).then(|| format!("Kernel ridge regression learned from {most} of the {rows} calibration spectra, evenly spread, since its time grows with their cube."))
    }
}
