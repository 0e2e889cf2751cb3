use serde::{Deserialize, Serialize};

/// Knows again the samples that a model was made from, so that they can't flatter its score.
///
/// It holds two checksums for each: of its reference value with its id, and with its prediction.
/// The second finds the same spectrum under another id.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Seen(Vec<u32>);

/// An id, a reference value and the model's prediction.
type Sample<'a> = (&'a str, f64, f64);

impl Seen {
    pub(crate) fn and<'a>(&self, samples: impl Iterator<Item = Sample<'a>>) -> Self {
        let mut sums = self.0.clone();
        sums.extend(samples.flat_map(checksums));
        sums.sort_unstable();
        sums.dedup();
        Self(sums)
    }

    pub(super) fn has(&self, sample: Sample) -> bool {
        (checksums(sample).iter()).any(|sum| self.0.binary_search(sum).is_ok())
    }
}

/// FNV-1a, which unlike the standard library's hash will never change. Single precision hides the
/// last bits, in which machines differ.
fn checksums((id, reference, predicted): Sample) -> [u32; 2] {
    let [reference, predicted] = [reference, predicted].map(|value| (value as f32).to_le_bytes());
    let mix = |sum: u32, &byte: &u8| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    [id.as_bytes(), &predicted].map(|bytes| reference.iter().chain(bytes).fold(0x811c_9dc5, mix))
}
