//! The page. It asks and draws; the workers in [`pool`] do all the computing.

pub mod bench;
pub mod chart;
pub mod examples;
pub mod pool;
pub mod routes;
pub mod shell;
pub mod state;
pub mod views;
pub mod widgets;

fn main() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(shell::Shell);
    pool::warm_up();
}
