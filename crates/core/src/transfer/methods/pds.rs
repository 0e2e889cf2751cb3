//! Wang, Veltkamp and Kowalski, Analytical Chemistry 63(23):2750, 1991, on centred spectra.

use super::{
    Adapted, Allowance, COMPONENTS, Candidate, LEAST_TO_MAP, Material, STANDARDS, Standards,
    Transferrer,
};
use crate::Result;
use crate::data::filter::{Filter, Window};
use crate::linalg::{Matrix, column, dot};
use crate::method::{Kind, Method, Param, Settings, typeset};
use crate::transfer::Correction;
use crate::transfer::correction::Direct;

pub const METHOD: Method = Method {
    name: "pds",
    title: "Piecewise direct standardisation",
    about: "Predicts each of the primary's channels from a few of the secondary's around it, by PLS.",
    formula: Some(typeset!(
        r"$$a_j + \sum_k f_{jk}\,x_k$$
        Wavelength $j$ on the primary, from the secondary’s values $x_k$ in a window around it."
    )),
    params: &[
        STANDARDS,
        Param {
            name: "window",
            label: "Window",
            kind: Kind::Odd {
                min: 3,
                max: WIDEST,
            },
            default: None,
            about: "How many channels each one is predicted from; unset, it is chosen on held-out standards.",
        },
        Param {
            kind: Kind::Count {
                min: 1,
                max: WIDEST,
            },
            ..COMPONENTS
        },
    ],
};

const WIDEST: usize = 15;

/// Offset, gain, shift and width of a band are all that a window can tell apart.
const MOST_TUNED: usize = 3;

/// What is left to explain, as a share of what there was, once it is rounding error.
const EXHAUSTED: f64 = 1e-20;

pub fn build(settings: &Settings) -> Result<Box<dyn Transferrer>> {
    Ok(Box::new(Pds {
        standards: Allowance::new(settings),
        window: settings.optional("window"),
        components: settings.optional(COMPONENTS.name),
    }))
}

struct Pds {
    standards: Allowance,
    window: Option<usize>,
    components: Option<usize>,
}

/// The products over the standards that all the windows share.
struct Products {
    /// For each secondary channel, its product with those up to `WIDEST - 1` to either side.
    own: Vec<[f64; 2 * WIDEST - 1]>,
    /// For each primary channel, its product with the secondary's in the widest window.
    across: Vec<[f64; WIDEST]>,
}

impl Products {
    fn new(standards: &Standards) -> Self {
        let [primary, secondary] = standards.centred().map(|spectra| spectra.transpose());
        let product = |spectra: &Matrix, channel: usize, offset: usize, reach: usize| {
            let other = (channel + offset)
                .checked_sub(reach)
                .filter(|&other| other < secondary.ncols());
            other.map_or(0.0, |other| {
                dot(column(spectra, channel), column(&secondary, other))
            })
        };
        let channels = 0..primary.ncols();
        Self {
            own: channels
                .clone()
                .map(|channel| std::array::from_fn(|i| product(&secondary, channel, i, WIDEST - 1)))
                .collect(),
            across: channels
                .map(|channel| std::array::from_fn(|i| product(&primary, channel, i, WIDEST / 2)))
                .collect(),
        }
    }

    /// The coefficients of PLS with 1, 2, … components, which are the steps of conjugate gradients.
    fn regress(
        &self,
        channel: usize,
        start: usize,
        width: usize,
    ) -> impl Iterator<Item = Vec<f64>> {
        let (mut coefficients, mut left) = ([0.0; WIDEST], [0.0; WIDEST]);
        left[..width]
            .copy_from_slice(&self.across[channel][start + WIDEST / 2 - channel..][..width]);
        let (mut direction, mut size) = (left, dot(&left, &left));
        let floor = EXHAUSTED * size;
        std::iter::repeat_with(move || {
            let mut product = [0.0; WIDEST];
            for (i, product) in product[..width].iter_mut().enumerate() {
                *product = dot(
                    &self.own[start + i][WIDEST - 1 - i..][..width],
                    &direction[..width],
                );
            }
            let variance = dot(&direction, &product);
            if size > floor && variance > 0.0 {
                let step = size / variance;
                coefficients = std::array::from_fn(|i| coefficients[i] + step * direction[i]);
                left = std::array::from_fn(|i| left[i] - step * product[i]);
                let before = std::mem::replace(&mut size, dot(&left, &left));
                direction = std::array::from_fn(|i| left[i] + size / before * direction[i]);
            }
            coefficients[..width].to_vec()
        })
    }
}

impl Pds {
    fn candidates(&self, standards: &Standards) -> Vec<Candidate> {
        let (axis, products) = (standards.primary.axis(), Products::new(standards));
        let counts = self
            .components
            .map_or(1..=MOST_TUNED, |count| count..=count);
        let (means, mut candidates) = (standards.between_means(), Vec::new());
        for width in self
            .window
            .map_or(3..=WIDEST, |width| width..=width)
            .step_by(2)
        {
            let mut filters: Vec<Vec<Window>> = counts
                .clone()
                .map(|_| Vec::with_capacity(axis.channels()))
                .collect();
            for segment in axis.segments() {
                for channel in segment.clone() {
                    let start = channel.saturating_sub(width / 2).max(segment.start);
                    let fits = products.regress(
                        channel,
                        start,
                        segment.end.min(channel + width / 2 + 1) - start,
                    );
                    for (windows, weights) in filters.iter_mut().zip(fits.skip(counts.start() - 1))
                    {
                        windows.push(Window { start, weights });
                    }
                }
            }
            candidates.extend(
                counts
                    .clone()
                    .zip(filters)
                    .map(|(count, windows)| Candidate {
                        settings: vec![("window", width), (COMPONENTS.name, count)],
                        correction: Correction {
                            direct: Direct::Windows(Filter::new(axis.clone(), windows)),
                            ..means.clone()
                        },
                    }),
            );
        }
        candidates
    }
}

impl Transferrer for Pds {
    fn check(&self, material: &Material) -> Result<()> {
        self.standards.check(material, LEAST_TO_MAP)
    }

    fn fit(&self, material: &Material) -> Result<Adapted> {
        self.standards
            .to_map(material)
            .tune(material, |standards| self.candidates(standards))
    }
}
