//! Starts the page.

mod bench;

fn main() {
    console_error_panic_hook::set_once();
    overtone_app::start();
}
