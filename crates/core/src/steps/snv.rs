use super::{FLAT, PerSpectrum, Step};
use crate::linalg::{norm, scale};
use crate::method::{Method, Settings, typeset};
use crate::{Error, Result, Spectra};

pub const METHOD: Method = Method {
    name: "snv",
    title: "Standard normal variate",
    about: "Gives each spectrum mean 0 and standard deviation 1, which removes the offset and gain that scatter causes.",
    formula: Some(typeset!(
        r"$$\frac{x - \bar{x}}{s}$$
        $\bar{x}$ and $s$ are the mean and the standard deviation of the spectrum $x$."
    )),
    params: &[],
};

pub fn build(_: &Settings) -> Result<Step> {
    Step::per_spectrum(Snv)
}

struct Snv;

impl PerSpectrum for Snv {
    fn apply(&self, spectra: &Spectra) -> Result<Spectra> {
        Error::unless_enough("wavelengths for snv", 2, spectra.channels())?;
        let channels = spectra.channels() as f64;
        spectra.map(|spectrum, out| {
            let mean = spectrum.iter().sum::<f64>() / channels;
            out.iter_mut()
                .zip(spectrum)
                .for_each(|(out, value)| *out = value - mean);
            let sd = norm(out) / (channels - 1.0).sqrt();
            if sd <= FLAT * mean.abs() {
                return Err("is flat, so snv can't scale it. Exclude the sample.".into());
            }
            scale(out, 1.0 / sd);
            Ok(())
        })
    }

    fn is_linear(&self) -> bool {
        false
    }
}
