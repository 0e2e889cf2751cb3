use super::{PerSpectrum, Step};
use crate::method::{Method, Param, Settings, typeset};
use crate::spline::{BASIS_SIZES, FEWEST, Rebuilder};
use crate::{Result, Spectra};

pub const METHOD: Method = Method {
    name: "rebuild",
    title: "Rebuild from splines",
    about: "Replaces each spectrum by the nearest smooth curve that a set of cubic B-splines can draw.",
    formula: Some(typeset!(
        r"$$\sum_k c_k\,B_k(\lambda)$$
        The weights $c$ of the splines $B$ are fitted to each spectrum by least squares."
    )),
    params: &[Param {
        name: "basis",
        label: "Splines",
        kind: BASIS_SIZES,
        default: Some("60"),
        about: "Fewer splines remove more noise, and more detail.",
    }],
};

pub fn build(settings: &Settings) -> Result<Step> {
    Step::per_spectrum(Rebuild {
        count: settings.get("basis")?,
        shrinks: !settings.is_given("basis"),
    })
}

struct Rebuild {
    count: usize,
    /// The default count shrinks to fit a short spectrum.
    shrinks: bool,
}

impl PerSpectrum for Rebuild {
    fn apply(&self, spectra: &Spectra) -> Result<Spectra> {
        let count = if self.shrinks {
            (spectra.channels() / 2).clamp(FEWEST, self.count)
        } else {
            self.count
        };
        let rebuilder = Rebuilder::new(spectra.axis(), count)?;
        spectra.map(|spectrum, out| {
            out.copy_from_slice(&rebuilder.rebuilt(spectrum));
            Ok(())
        })
    }

    fn is_linear(&self) -> bool {
        true
    }
}
