//! The page. It asks and draws; the workers in `pool` do all the computing.
//!
//! Two programs are made of this library: the page itself, and the [`checker`]. Only what they call
//! is public, so that the compiler finds any code that neither uses.

mod chart;
pub mod checker;
mod device;
mod examples;
mod field;
mod pool;
mod routes;
mod shell;
mod state;
mod turns;
mod views;
mod widgets;

/// What the benchmark needs to run the page's jobs without its views.
pub mod headless {
    pub use crate::pool::{limit_workers, run};
    pub use crate::state::Data;
    pub use crate::widgets::Upload;
}

pub fn start() {
    // The browser has just spent a task on starting this program.
    turns::later(|| leptos::mount::mount_to_body(shell::App));
    pool::warm_up();
}
