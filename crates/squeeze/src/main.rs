//! Turns Wasm into text that a page can carry: LZMA, then Z85. That is a quarter shorter than gzip
//! and base64, which are all that a browser unpacks, and brings the checker under 1 MB.
//!
//! The build runs this natively to pack, and the page runs it as Wasm to unpack.

/// A character of Z85 that could end a script element, and one outside Z85 to stand for it.
const SWAP: (&str, &str) = ("<", "~");

#[cfg(not(target_family = "wasm"))]
fn main() -> std::io::Result<()> {
    use lzma_rust2::{LzipOptions, LzipWriter};

    let mut packed = LzipWriter::new(Vec::new(), LzipOptions::with_preset(6));
    std::io::copy(&mut std::io::stdin(), &mut packed)?;
    print!("{}", z85::encode(packed.finish()?).replace(SWAP.0, SWAP.1));
    Ok(())
}

#[cfg(target_family = "wasm")]
fn main() {}

/// Gives nothing if the text fails its checksum.
#[cfg(target_family = "wasm")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn expand(text: &str) -> Option<Vec<u8>> {
    let packed = z85::decode(text.replace(SWAP.1, SWAP.0)).ok()?;
    let mut plain = Vec::new();
    std::io::copy(
        &mut lzma_rust2::LzipReader::new(packed.as_slice()),
        &mut plain,
    )
    .ok()?;
    Some(plain)
}
