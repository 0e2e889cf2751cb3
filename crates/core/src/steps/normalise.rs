use super::{PerSpectrum, Step};
use crate::linalg::norm;
use crate::method::{Kind, Method, Param, Settings, typeset};
use crate::{Result, Spectra};

pub const METHOD: Method = Method {
    name: "normalise",
    title: "Normalise",
    about: "Divides each spectrum by its own size, which removes differences in path length or brightness.",
    formula: Some(typeset!(
        r"$$\frac{x}{\|x\|}$$
        $\|x\|$ is the size of the spectrum $x$, measured as you choose."
    )),
    params: &[Param {
        name: "by",
        label: "Divide by",
        kind: Kind::Choice(&["length", "area", "max"]),
        default: Some("length"),
        about: "The Euclidean length, the sum of the absolute values, or the largest absolute value.",
    }],
};

pub fn build(settings: &Settings) -> Result<Step> {
    let size: fn(&[f64]) -> f64 = if settings.is("by", "area") {
        |spectrum| spectrum.iter().map(|value| value.abs()).sum()
    } else if settings.is("by", "max") {
        |spectrum| spectrum.iter().fold(0.0, |max, value| value.abs().max(max))
    } else {
        norm
    };
    Step::per_spectrum(Normalise { size })
}

struct Normalise {
    size: fn(&[f64]) -> f64,
}

impl PerSpectrum for Normalise {
    fn apply(&self, spectra: &Spectra) -> Result<Spectra> {
        spectra.map(|spectrum, out| {
            let size = (self.size)(spectrum);
            if size == 0.0 {
                return Err(
                    "is zero everywhere, so it can't be normalised. Exclude the sample.".into(),
                );
            }
            out.iter_mut()
                .zip(spectrum)
                .for_each(|(out, value)| *out = value / size);
            Ok(())
        })
    }

    fn is_linear(&self) -> bool {
        false
    }
}
