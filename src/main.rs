//! Starts the page.

mod bench;

fn main() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(overtone_app::shell::Shell);
    overtone_app::pool::warm_up();
}
