//! The worker that reads and writes files. It is a program of its own, so that the page fetches
//! it only when someone opens a file.

fn main() {
    overtone_worker::serve_files();
}
