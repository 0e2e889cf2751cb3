use super::{PerSpectrum, Step};
use crate::linalg::polynomials;
use crate::method::{Kind, Method, Param, Settings, typeset};
use crate::{Error, Result, Spectra};

pub const METHOD: Method = Method {
    name: "detrend",
    title: "Detrend",
    about: "Subtracts from each spectrum the polynomial that fits it best.",
    formula: Some(typeset!(
        r"$$x - p(\lambda)$$
        $p$ is the polynomial in the wavelength $\lambda$ that lies closest to the spectrum $x$."
    )),
    params: &[Param {
        name: "order",
        label: "Polynomial order",
        kind: Kind::Count { min: 0, max: 6 },
        default: Some("2"),
        about: "The trend's shape: 0 is an offset, 1 a slope, 2 a parabola.",
    }],
};

pub fn build(settings: &Settings) -> Result<Step> {
    Step::per_spectrum(Detrend {
        order: settings.get("order")?,
    })
}

struct Detrend {
    order: usize,
}

impl PerSpectrum for Detrend {
    fn apply(&self, spectra: &Spectra) -> Result<Spectra> {
        // With fewer, the polynomial passes through every point and leaves only rounding error.
        Error::unless_enough(
            "wavelengths for detrend at this order",
            self.order + 2,
            spectra.channels(),
        )?;
        let trends = polynomials(spectra.axis().positions(), self.order);
        spectra.map(|spectrum, out| {
            out.copy_from_slice(spectrum);
            trends.remove_from(out);
            Ok(())
        })
    }

    fn is_linear(&self) -> bool {
        true
    }
}
