//! What simulated grain is made of. The bands lie where the real ones do; their shapes are idealised.

use super::{Draws, RANGE};
use crate::{Axis, random};

/// A Gaussian band: its centre and standard deviation in nm, and its absorbance for one per cent.
#[derive(Clone, Copy)]
pub(super) struct Band(pub f64, pub f64, pub f64);

pub(super) struct Constituent {
    pub name: String,
    /// The mean amount and its standard deviation, in per cent.
    pub amount: (f64, f64),
    pub bands: Vec<Band>,
}

/// The constituents that have reference values.
pub(super) const MAJOR: [&str; 4] = ["protein", "moisture", "starch", "oil"];

/// A plastic. One of its bands lies on protein's strongest.
pub(super) const CONTAMINANT: [Band; 2] = [Band(1680.0, 14.0, 0.04), Band(2165.0, 18.0, 0.04)];

/// The major constituents, then ever fainter minor ones, which are the same for every seed.
pub(super) fn constituents(minor: usize) -> Vec<Constituent> {
    let protein = [
        Band(1190.0, 30.0, 0.002),
        Band(1510.0, 40.0, 0.006),
        Band(1700.0, 30.0, 0.003),
        Band(2055.0, 32.0, 0.009),
        Band(2180.0, 34.0, 0.011),
        Band(2295.0, 35.0, 0.005),
    ];
    let moisture = [
        Band(1180.0, 35.0, 0.002),
        Band(1450.0, 48.0, 0.012),
        Band(1940.0, 48.0, 0.026),
        Band(2520.0, 160.0, 0.010),
    ];
    let starch = [
        Band(1200.0, 40.0, 0.0012),
        Band(1480.0, 55.0, 0.0024),
        Band(1580.0, 70.0, 0.0022),
        Band(1780.0, 60.0, 0.0018),
        Band(2110.0, 75.0, 0.0060),
        Band(2290.0, 55.0, 0.0044),
        Band(2490.0, 70.0, 0.0052),
    ];
    let oil = [
        Band(1210.0, 22.0, 0.005),
        Band(1725.0, 16.0, 0.013),
        Band(1762.0, 16.0, 0.009),
        Band(2145.0, 24.0, 0.005),
        Band(2308.0, 14.0, 0.020),
        Band(2348.0, 15.0, 0.015),
    ];
    let major: [((f64, f64), &[Band]); 4] = [
        ((12.0, 1.5), &protein),
        ((12.0, 1.5), &moisture),
        ((62.0, 4.0), &starch),
        ((4.0, 0.8), &oil),
    ];
    let named = |(name, (amount, bands)): (&str, (_, &[Band]))| Constituent {
        name: name.into(),
        amount,
        bands: bands.to_vec(),
    };
    let major = MAJOR.into_iter().zip(major).map(named);
    major.chain((1..=minor).map(minor_constituent)).collect()
}

fn minor_constituent(number: usize) -> Constituent {
    let mut draws = Draws(random::stream(0, number as u64));
    let mut band = |_| {
        Band(
            draws.between(RANGE.0, RANGE.1),
            draws.between(18.0, 60.0),
            draws.between(0.004, 0.012),
        )
    };
    let spread = 0.4 / number as f64;
    Constituent {
        name: format!("minor {number}"),
        amount: (4.0 * spread, spread),
        bands: (0..5).map(&mut band).collect(),
    }
}

/// How an instrument draws a band.
#[derive(Clone, Copy)]
pub(super) struct Optics {
    pub shift: f64,
    pub broadening: f64,
    pub gain: f64,
}

impl Optics {
    pub const TRUE: Self = Self {
        shift: 0.0,
        broadening: 0.0,
        gain: 1.0,
    };

    pub fn spectrum(self, bands: &[Band], axis: &Axis) -> Vec<f64> {
        let absorbance = |position: f64, &Band(centre, width, height): &Band| {
            // A Gaussian blurred by a Gaussian is a wider one of the same area.
            let seen = width.hypot(self.broadening);
            let z = (position - centre - self.shift) / seen;
            self.gain * height * width / seen * (-z * z / 2.0).exp()
        };
        let total = |&position: &f64| bands.iter().map(|band| absorbance(position, band)).sum();
        axis.positions().iter().map(total).collect()
    }
}
