//! The page. It asks and draws; the workers in [`pool`] do all the computing.
//!
//! Two programs are made of this library: the page itself, and the checker in `checker/`.

pub mod chart;
pub mod device;
pub mod examples;
pub mod field;
pub mod pool;
pub mod routes;
pub mod shell;
pub mod state;
pub mod views;
pub mod widgets;
