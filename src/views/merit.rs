//! Figures of merit, and the charts that judge predictions.

use overtone_core::calibrate::{Evidence, Figures};
use overtone_core::method::typeset;
use overtone_core::model::{Distance, Limits};
use overtone_core::stats::Merit;

use crate::chart::{Dimension, Plot, Series};
use crate::widgets::{Figure, Sheet, words};

/// How figures were obtained, such as "Tested on 16 spectra".
pub fn origin(figures: &Figures) -> String {
    let spectra = words::count(figures.merit.count, "spectrum");
    let folds = words::count(figures.folds.unwrap_or_default(), "fold");
    match figures.evidence {
        Evidence::Fitted => format!("Fitted to {spectra}"),
        Evidence::Validation => format!("Validated on {spectra}"),
        Evidence::CrossValidated => format!("Cross-validated, {folds}"),
        Evidence::Nested => format!("Nested, {folds}"),
        Evidence::Tested => format!("Tested on {spectra}"),
        Evidence::Unchecked => "An unchecked estimate".into(),
    }
}

/// What a figure means: one plain sentence, and its formula where it has one.
#[derive(Clone, Copy)]
pub struct Meaning {
    pub about: &'static str,
    pub formula: Option<&'static str>,
}

impl Meaning {
    pub fn explain(self, figure: Figure) -> Figure {
        figure.about(self.about).formula(self.formula)
    }
}

pub fn meaning_of_error(evidence: Evidence) -> Meaning {
    let about = match evidence {
        Evidence::Fitted => {
            "The typical error on the samples that the model learned from. It always flatters."
        }
        Evidence::Validation => {
            "The typical error on the samples that were kept for making choices."
        }
        Evidence::CrossValidated => {
            "The typical error when each fold is predicted by a model that never saw it."
        }
        Evidence::Nested => {
            "The typical error when every choice is made again without each fold, so that choosing \
             can't flatter it."
        }
        Evidence::Unchecked => {
            "An estimate of the typical error, which holds only if the transfer's samples were \
             typical. No reference values on this instrument have checked it."
        }
        Evidence::Tested => {
            "The typical error on samples that played no part in making the model, in the \
             property's own unit."
        }
    };
    let formula = Some(typeset!(
        r"$$\sqrt{\frac{1}{n} \sum (y - \hat{y})^2}$$ over $n$ reference values $y$ and their predictions $\hat{y}$."
    ));
    Meaning { about, formula }
}

/// A root mean square error, named for how it was obtained.
pub fn error(figures: &Figures, headline: bool) -> Figure {
    let (label, value) = (figures.evidence.symbol(), words::number(figures.merit.rmse));
    let meaning = meaning_of_error(figures.evidence);
    meaning.explain(Figure::new(label, value, origin(figures)).headline(headline))
}

/// A figure of merit besides the error.
pub struct Measure {
    label: &'static str,
    pub meaning: Meaning,
    of: fn(&Merit) -> Option<f64>,
}

pub const R2: Measure = Measure {
    label: "R²",
    meaning: Meaning {
        about: "The share of the property's variance that the predictions account for.",
        formula: Some(typeset!(
            r"$$R^2 = 1 - \frac{\sum (y - \hat{y})^2}{\sum (y - \bar{y})^2}$$ $y$ is a reference value, $\hat{y}$ its prediction, and $\bar{y}$ the references’ mean."
        )),
    },
    of: |merit| merit.r2,
};

pub const BIAS: Measure = Measure {
    label: "Bias",
    meaning: Meaning {
        about: "The mean of reference minus predicted. Above zero, the model reads low.",
        formula: Some(typeset!(
            r"$$\frac{1}{n} \sum (y - \hat{y})$$ over $n$ reference values $y$ and their predictions $\hat{y}$."
        )),
    },
    of: |merit| Some(merit.bias),
};

pub const SEP: Measure = Measure {
    label: "SEP",
    meaning: Meaning {
        about: "The standard deviation of the errors: what is left once the bias is taken away.",
        formula: Some(typeset!(
            r"$$\sqrt{\frac{\sum (e - \bar{e})^2}{n - 1}}$$ over $n$ errors $e$, whose mean $\bar{e}$ is the bias."
        )),
    },
    of: |merit| merit.sep,
};

pub const SLOPE: Measure = Measure {
    label: "Slope",
    meaning: Meaning {
        about: "The slope of reference on predicted, which should be near 1.",
        formula: Some(typeset!(
            r"$$\frac{\operatorname{cov}(y, \hat{y})}{\operatorname{var}(\hat{y})}$$ $y$ is the reference value, and $\hat{y}$ its prediction."
        )),
    },
    of: |merit| merit.slope,
};

pub const RPD: Measure = Measure {
    label: "RPD",
    meaning: Meaning {
        about: "How many times larger the property's spread is than the errors'. Higher is better.",
        formula: Some(typeset!(
            r"$$\frac{s_y}{\mathrm{SEP}}$$ $s_y$ is the standard deviation of the reference values."
        )),
    },
    of: |merit| merit.rpd,
};

pub const T2: Meaning = Meaning {
    about: "How far a spectrum lies from the centre of the calibration, along the model’s components.",
    formula: Some(typeset!(
        r"$$T^2 = \sum_a \frac{t_a^2}{s_a^2}$$ $t_a$ is its score on component $a$, and $s_a$ the standard deviation of the calibration’s scores."
    )),
};

pub const Q: Meaning = Meaning {
    about: "How much of a spectrum the model’s components can’t rebuild.",
    formula: Some(typeset!(
        r"$$Q = \sum_j (x_j - \hat{x}_j)^2$$ $x_j$ is the spectrum at wavelength $j$, and $\hat{x}_j$ the nearest that the components come to it."
    )),
};

impl Measure {
    pub fn figure(&self, figures: &Figures) -> Figure {
        let (label, value) = (self.label, words::number((self.of)(&figures.merit)));
        let note = words::capitalised(figures.evidence.label());
        self.meaning.explain(Figure::new(label, value, note))
    }
}

/// Adds a column for every figure of merit.
pub fn columns(sheet: Sheet, merits: &[&Merit]) -> Sheet {
    let each = |of: fn(&Merit) -> Option<f64>| merits.iter().map(move |merit| of(merit));
    let sheet = sheet
        .counts("n", merits.iter().map(|merit| merit.count))
        .figures("RMSE", each(|merit| Some(merit.rmse)));
    let add = |sheet: Sheet, measure: &Measure| sheet.figures(measure.label, each(measure.of));
    let sheet = [R2, RPD, SEP, SLOPE].iter().fold(sheet, add);
    sheet
        .numbers_beside(
            "Bias",
            each(BIAS.of),
            merits.iter().map(|merit| merit.rmse).fold(0.0, f64::max),
        )
        .chances("Bias p", each(|merit| merit.bias_p))
        .figures("r", each(|merit| merit.r))
        .chances("r p", each(|merit| merit.r_p))
}

/// An empty chart for points at (predicted, reference).
pub fn agreement(property: &str) -> Plot {
    Plot::new("Reference against predicted")
        .x(format!("Predicted {property}"))
        .y(format!("Reference {property}"))
        .diagonal()
}

/// An empty chart for [`distances`].
pub fn outliers(limits: &Limits) -> Plot {
    Plot::new("Outliers: T² against Q")
        .caption("A spectrum beyond either limit is unlike the calibration’s")
        .x(Dimension::new("Hotelling’s T²").including(0.0))
        .y(Dimension::new("Spectral residual Q").including(0.0))
        .vertical(limits.t2, "T² limit")
        .horizontal(limits.q, "Q limit")
}

pub fn distances(distances: impl Iterator<Item = Distance> + Clone) -> Series {
    let t2 = distances.clone().map(|distance| distance.t2);
    Series::points(t2, distances.map(|distance| distance.q))
}
