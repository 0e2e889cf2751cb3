//! Savitzky–Golay, with the polynomial fitted to the true positions: right on uneven axes, and
//! with derivatives per axis unit.

use super::{PerSpectrum, Step};
use crate::data::filter::Filter;
use crate::linalg::{Basis, Matrix, Vector, combine};
use crate::method::{Kind, Method, Param, Settings, typeset};
use crate::{Axis, Error, Result, Spectra};

pub const METHOD: Method = Method {
    name: "savgol",
    title: "Savitzky–Golay",
    about: "Smooths or differentiates each spectrum with a polynomial fitted in a moving window.",
    formula: Some(typeset!(
        r"$$p_j^{(d)}(\lambda_j)$$
        The $d$-th derivative, at the wavelength $\lambda_j$, of the polynomial $p_j$ that best
        fits the window around it."
    )),
    params: &[
        Param {
            name: "window",
            label: "Window",
            kind: Kind::Odd { min: 3, max: 201 },
            default: Some("11"),
            about: "How many channels each fit spans: wider removes more noise, and more detail.",
        },
        Param {
            name: "order",
            label: "Polynomial order",
            kind: Kind::Count { min: 0, max: 6 },
            default: Some("2"),
            about: "A higher order follows sharp peaks more closely.",
        },
        Param {
            name: "deriv",
            label: "Derivative",
            kind: Kind::Count { min: 0, max: 4 },
            default: Some("0"),
            about: "0 only smooths, 1 also removes offsets, and 2 removes slopes too.",
        },
    ],
};

pub fn build(settings: &Settings) -> Result<Step> {
    let (window, order, deriv) = (
        settings.get("window")?,
        settings.get("order")?,
        settings.get("deriv")?,
    );
    if deriv > order {
        return Err(settings.refuse(format!(
            "deriv={deriv} needs an order of at least {deriv}, not {order}."
        )));
    }
    if window <= order {
        return Err(settings.refuse(format!(
            "order={order} needs a window wider than {order}, not {window}."
        )));
    }
    let narrowest = if settings.is_given("window") {
        window
    } else {
        order + 1
    };
    Step::per_spectrum(Savgol {
        window,
        narrowest,
        order,
        deriv,
    })
}

struct Savgol {
    window: usize,
    /// The default window shrinks this far to fit a short range.
    narrowest: usize,
    order: usize,
    deriv: usize,
}

/// The filter that takes a derivative from parabolas in a window.
pub(crate) fn filter(axis: &Axis, window: usize, deriv: usize) -> Result<Filter> {
    Savgol {
        window,
        narrowest: window,
        order: 2,
        deriv,
    }
    .filter(axis)
}

impl Savgol {
    fn filter(&self, axis: &Axis) -> Result<Filter> {
        let width = |segment: &[f64]| {
            check_room(METHOD.name, axis, segment, self.narrowest)
                .map(|()| self.window.min(segment.len()))
        };
        Filter::sliding(axis, width, |offsets| self.weights(offsets))
    }

    /// The weights that give the fitted polynomial's derivative at offset zero.
    fn weights(&self, offsets: &[f64]) -> Vec<f64> {
        let span = (offsets[offsets.len() - 1] - offsets[0]).max(f64::MIN_POSITIVE);
        let powers = Matrix::from_fn(offsets.len(), self.order + 1, |i, power| {
            (offsets[i] / span).powi(power as i32)
        });
        let (q, r) = Basis::factor(&powers, 0.0);
        let mut wanted = Vector::zeros(self.order + 1);
        wanted[self.deriv] =
            (1..=self.deriv).product::<usize>() as f64 / span.powi(self.deriv as i32);
        let coordinates = r
            .is_square()
            .then(|| r.tr_solve_upper_triangular(&wanted))
            .flatten();
        coordinates.map_or_else(
            || vec![f64::NAN; offsets.len()],
            |c| combine(&q.matrix(offsets.len()), c.as_slice()),
        )
    }
}

impl PerSpectrum for Savgol {
    fn apply(&self, spectra: &Spectra) -> Result<Spectra> {
        self.filter(spectra.axis())?.apply(spectra)
    }

    fn is_linear(&self) -> bool {
        true
    }
}

/// Refuses a segment of the axis that is too short for a window.
pub(super) fn check_room(method: &str, axis: &Axis, segment: &[f64], width: usize) -> Result<()> {
    let channels = segment.len();
    if channels >= width {
        return Ok(());
    }
    let range = axis.describe(segment[0], segment[channels - 1]);
    let problem = format!(
        "the window spans {width} channels, but {range} has only {channels}. Narrow the window, or keep a wider range."
    );
    Err(Error::setting(method, problem))
}
