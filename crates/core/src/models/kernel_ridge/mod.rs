//! Ridge regression with a Gaussian kernel, and an intercept that is not penalised.

mod distance;
mod solve;

pub(super) use self::distance::REGIONS;
use self::distance::{Distance, Distances};
use self::solve::{Solution, System};
use super::{Load, Regression, Rule, Trials, pls, set_up_by_set_up, side_by_side};
use crate::data::{Training, pick, spread};
use crate::folds::Fold;
use crate::linalg::{self, Matrix, column, dot};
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

    /// For folds that share a distance, which is learned from the `seen` rows.
    fn run(&self, data: &Training, seen: &[usize], folds: &[Fold]) -> Result<Vec<Matrix>> {
        let used = Fold::ever_learned(folds, data.rows());
        let [learned, anchors] =
            [seen, &used].map(|rows| pick(rows, &spread(rows.len(), self.most)));
        let metric = self.distance.learn(&data.select(&learned))?;
        let distances = Distances::new(&metric, &data.spectra, &anchors, &learned)?;
        let y = pick(&data.y, &anchors);
        let place = |row| anchors.binary_search(row).ok();
        let omitted = Vec::from_iter(
            folds
                .iter()
                .map(|fold| Vec::from_iter(fold.omitted.iter().filter_map(place))),
        );
        let with_width = |&width: &f64| {
            let kernel = distances.kernel(rate(width));
            let with_penalty = |penalty: &f64| {
                let among_anchors = linalg::select_columns(&kernel, &anchors);
                let system = System::new(among_anchors, penalty * rate(width), &y);
                predict_folds(system, &kernel, folds, &omitted)
            };
            side_by_side(self.penalties.iter().map(with_penalty).collect())
        };
        Ok(side_by_side(
            progress::each(self.widths.iter(), with_width).collect(),
        ))
    }
}

/// Each fold's predictions, without the anchors that it omits. NaN where there is no solution.
fn predict_folds(
    system: Option<System>,
    kernel: &Matrix,
    folds: &[Fold],
    omitted: &[Vec<usize>],
) -> Vec<Matrix> {
    let system = system.map(|system| system.expecting(omitted));
    // All the folds are solved while the system is in the cache.
    let solutions = Vec::from_iter(omitted.iter().map(|own| system.as_ref()?.without(own)));
    let trial = |(fold, solution): (&Fold, Option<Solution>)| {
        let predictions = fold.predicted.iter().map(|&row| match &solution {
            Some((weights, intercept)) => intercept + dot(weights, column(kernel, row)),
            None => f64::NAN,
        });
        Matrix::from_iterator(fold.predicted.len(), 1, predictions)
    };
    folds.iter().zip(solutions).map(trial).collect()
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

    fn has_set_up(&self) -> bool {
        true
    }

    fn cost(&self, load: Load) -> f64 {
        let [n, p, folds, _] = load.sizes();
        let (anchors, set_ups) = (n.min(self.most as f64), folds.min(10.0));
        set_ups * anchors * (4.0 * n * p + 2.0 * self.grid().len() as f64 * anchors * anchors)
    }

    fn trials(&self, data: &Training, _: &[Fold]) -> Result<Trials> {
        let (this, rows, data) = (self.clone(), data.rows(), data.clone());
        // Spectra that have no such region are refused at once, so that a lineup can go on.
        self.distance.region(&data.select(&[0]).spectra)?;
        let run = move |seen: &[usize], folds: &[Fold]| this.run(&data, seen, folds);
        Ok(set_up_by_set_up(rows, |fold| &fold.blind, run))
    }

    fn fit(&self, data: &Training, candidate: usize) -> Result<Fit> {
        let (width, penalty) = self.grid()[candidate];
        let anchors = data.select(&spread(data.rows(), self.most));
        let metric = self.distance.learn(&anchors)?;
        let all = Vec::from_iter(0..anchors.rows());
        let distances = Distances::new(&metric, &anchors.spectra, &all, &all)?;
        let system = System::new(
            distances.kernel(rate(width)),
            penalty * rate(width),
            &anchors.y,
        );
        let (weights, intercept) = system.map(|system| system.whole).ok_or_else(|| {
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
