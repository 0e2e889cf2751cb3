//! A model in daily use: a plain answer for each sample, and a watch on its drift.

mod control;
mod finding;
mod scale;
mod scan;

pub use control::{Alarm, Comparison, Control, LEAST_FOR_A_CORRECTION, RECENT};
pub use finding::{Action, Conformity, Finding, Interval, Specification};
pub use scale::{Conversion, Outline};
pub use scan::Scan;
