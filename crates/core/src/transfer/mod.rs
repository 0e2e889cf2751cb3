//! Calibration transfer: making a model from the primary instrument serve the secondary one.
//!
//! A `Study` sorts the secondary's spectra into a test set and the rest. A method sees only a
//! `Material`, which is made from the rest, so no test row can reach a fit, a setting or a limit.

mod check;
mod compare;
mod correction;
mod material;
mod methods;
mod outcome;
mod overlap;
mod pairing;
mod roles;
mod standards;
mod study;
mod survey;
mod sweep;

pub use compare::{Compare, Comparison, Entry, Part};
pub use correction::Correction;
pub use methods::FAMILY;
pub use methods::ctai::{Line, Rotation};
pub use outcome::{Against, Contrast, Judged, Outcome, Scores};
pub use study::{Options, Study};
pub use survey::Survey;
pub use sweep::{Sweep, Trend};

/// With fewer standards or reference values than this, one of them can't be checked by the others.
pub const LEAST_KNOWN: usize = 3;

/// A transfer learns from this many of the secondary's samples at most. Each method is fitted
/// several times over, and more would hardly change it.
const MOST_SAMPLES: usize = 2000;
