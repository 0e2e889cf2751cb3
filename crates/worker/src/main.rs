//! The worker that does the mathematics.

fn main() {
    overtone_worker::serve(|name, turn| overtone_worker::jobs::dispatch(name, turn));
}
