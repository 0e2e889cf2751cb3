//! What the checker keeps and hands out: its models, its answers and its log.

mod check;
mod kit;
mod log;

pub use check::{Checked, Corrections, Order, Sample, check};
pub use kit::{Gauge, Kit, Label};
pub use log::{Entry, comparisons, write_log};
