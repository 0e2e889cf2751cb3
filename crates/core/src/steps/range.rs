use super::{PerSpectrum, Step};
use crate::method::{Kind, Method, Param, Settings};
use crate::{Error, Result, Spectra};

pub const METHOD: Method = Method {
    name: "range",
    title: "Range",
    about: "Keeps a range of wavelengths, or cuts one out.",
    formula: None,
    params: &[
        FROM,
        TO,
        Param {
            name: "mode",
            label: "Action",
            kind: Kind::Choice(&["keep", "cut"]),
            default: Some("keep"),
            about: "Whether the range is all that stays, or all that goes.",
        },
    ],
};

pub(super) const FROM: Param = Param {
    name: "from",
    label: "From",
    kind: Kind::Wavelength,
    default: None,
    about: "The low end, which is included; unset, the start of the spectrum.",
};

pub(super) const TO: Param = Param {
    name: "to",
    label: "To",
    kind: Kind::Wavelength,
    default: None,
    about: "The high end, which is included; unset, the end of the spectrum.",
};

/// The low and the high end, whichever way round they were given.
pub(super) fn bounds(settings: &Settings) -> (f64, f64) {
    let from: f64 = settings.optional("from").unwrap_or(f64::NEG_INFINITY);
    let to: f64 = settings.optional("to").unwrap_or(f64::INFINITY);
    (from.min(to), from.max(to))
}

pub fn build(settings: &Settings) -> Result<Step> {
    Step::per_spectrum(Range {
        bounds: bounds(settings),
        keep: settings.is("mode", "keep"),
    })
}

struct Range {
    bounds: (f64, f64),
    keep: bool,
}

impl PerSpectrum for Range {
    fn apply(&self, spectra: &Spectra) -> Result<Spectra> {
        let axis = spectra.axis();
        let stays = |&i: &usize| {
            (self.bounds.0..=self.bounds.1).contains(&axis.positions()[i]) == self.keep
        };
        let channels: Vec<usize> = (0..axis.channels()).filter(stays).collect();
        if channels.is_empty() {
            return Err(Error::setting(
                METHOD.name,
                format!("no wavelength is left. The spectra cover {axis}."),
            ));
        }
        spectra.select_channels(&channels)
    }

    fn is_linear(&self) -> bool {
        true
    }
}
