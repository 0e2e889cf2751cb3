use super::{PerSpectrum, Step};
use crate::method::{Kind, Method, Param, Settings, typeset};
use crate::{Result, Spectra};

pub const METHOD: Method = Method {
    name: "absorbance",
    title: "Absorbance",
    about: "Turns reflectance or transmittance into log₁₀(1/R), which grows in step with concentration.",
    formula: Some(typeset!(
        r"$$A = \log_{10} \frac{1}{R}$$
        $R$ is the share of the light that is reflected or transmitted."
    )),
    params: &[Param {
        name: "from",
        label: "Values are",
        kind: Kind::Choice(&["fraction", "percent"]),
        default: Some("fraction"),
        about: "Whether a perfect reflector reads 1 or 100.",
    }],
};

pub fn build(settings: &Settings) -> Result<Step> {
    Step::per_spectrum(Absorbance {
        white: if settings.is("from", "percent") {
            100.0
        } else {
            1.0
        },
    })
}

struct Absorbance {
    white: f64,
}

impl PerSpectrum for Absorbance {
    fn apply(&self, spectra: &Spectra) -> Result<Spectra> {
        spectra.map(|spectrum, out| {
            let dark: Vec<usize> = (0..spectrum.len()).filter(|&i| spectrum[i] <= 0.0).collect();
            if !dark.is_empty() {
                return Err(format!(
                    "is zero or negative at {}, where it has no absorbance. Cut those wavelengths first, exclude the \
                     sample, or drop this step if the spectra are absorbance already.",
                    spectra.axis().describe_channels(&dark)
                ));
            }
            out.iter_mut().zip(spectrum).for_each(|(out, value)| *out = (self.white / value).log10());
            Ok(())
        })
    }

    fn is_linear(&self) -> bool {
        false
    }
}
