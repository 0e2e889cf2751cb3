//! The worker that does the mathematics.

fn main() {
    overtone_worker::serve_mathematics();
}
