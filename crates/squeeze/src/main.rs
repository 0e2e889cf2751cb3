//! Browsers unpack only gzip, and LZMA makes the checker a fifth smaller: enough to bring it under
//! 1 MB with every reader. The build runs this natively to pack, and the page as Wasm to unpack.

#[cfg(not(target_family = "wasm"))]
fn main() -> std::io::Result<()> {
    use std::io::{Write, copy, stdin, stdout};

    use lzma_rust2::{LzipOptions, LzipWriter};

    let mut packed = LzipWriter::new(stdout(), LzipOptions::with_preset(6));
    copy(&mut stdin(), &mut packed)?;
    packed.finish()?.flush()
}

#[cfg(target_family = "wasm")]
fn main() {}

/// Gives nothing if the bytes fail their checksum.
#[cfg(target_family = "wasm")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn expand(packed: &[u8]) -> Option<Vec<u8>> {
    let mut plain = Vec::new();
    std::io::copy(&mut lzma_rust2::LzipReader::new(packed), &mut plain).ok()?;
    Some(plain)
}
