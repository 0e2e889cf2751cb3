//! Writes the tests' small files into a folder, by reader, for the fuzzer to start from.

#[allow(dead_code)]
#[path = "../tests/formats/built/mod.rs"]
mod built;

fn main() -> std::io::Result<()> {
    let root = std::env::args().nth(1).expect("the folder to write to");
    for (index, (reader, bytes)) in built::all().into_iter().enumerate() {
        std::fs::create_dir_all(format!("{root}/{reader}"))?;
        std::fs::write(format!("{root}/{reader}/seed-{index}"), bytes)?;
    }
    Ok(())
}
