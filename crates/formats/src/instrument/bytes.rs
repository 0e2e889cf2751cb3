//! Little-endian fields. Every read is checked against the bytes that are really there, so no
//! header can size an allocation.

use crate::{Problem, Result, text};

#[derive(Clone, Copy)]
pub(super) struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    pub fn len(self) -> usize {
        self.0.len()
    }

    pub fn part(self, at: usize, length: usize) -> Result<Self> {
        let part = self.0.get(at..).and_then(|rest| rest.get(..length));
        part.map(Self)
            .ok_or_else(|| damaged("it ends before the data that its header announces"))
    }

    pub fn from(self, at: usize) -> Result<Self> {
        self.part(at, self.len().saturating_sub(at))
    }

    /// `count` records of `size` bytes each.
    pub fn records(
        self,
        at: usize,
        count: usize,
        size: usize,
    ) -> Result<impl Iterator<Item = Self> + use<'a>> {
        Ok(self
            .part(at, count.saturating_mul(size))?
            .0
            .chunks_exact(size)
            .map(Self))
    }

    pub fn array<const N: usize>(self, at: usize) -> Result<[u8; N]> {
        Ok(self.part(at, N)?.0.as_chunks().0[0])
    }

    pub fn u8(self, at: usize) -> Result<u8> {
        self.array(at).map(u8::from_le_bytes)
    }

    pub fn u16(self, at: usize) -> Result<usize> {
        self.array(at).map(u16::from_le_bytes).map(usize::from)
    }

    pub fn u32(self, at: usize) -> Result<usize> {
        Ok(u32::from_le_bytes(self.array(at)?) as usize)
    }

    /// As the decimal number that was typed: 83.1772, and not 83.17720031738281.
    pub fn f32(self, at: usize) -> Result<f64> {
        let digits = f32::from_le_bytes(self.array(at)?).to_string();
        Ok(digits.parse().unwrap_or(f64::NAN))
    }

    pub fn f64(self, at: usize) -> Result<f64> {
        self.array(at).map(f64::from_le_bytes)
    }

    pub fn numbers<const N: usize, T: Into<f64>>(
        self,
        at: usize,
        count: usize,
        number: impl Fn([u8; N]) -> T,
    ) -> Result<Vec<f64>> {
        let chunks = self.part(at, count.saturating_mul(N))?.0.as_chunks().0;
        Ok(chunks.iter().map(|&chunk| number(chunk).into()).collect())
    }

    pub fn f32s(self, at: usize, count: usize) -> Result<Vec<f64>> {
        self.numbers(at, count, f32::from_le_bytes)
    }

    /// The text up to the first NUL.
    pub fn text(self) -> String {
        let end = self.0.iter().position(|&byte| byte == 0);
        text::trim(&text::decode(&self.0[..end.unwrap_or(self.len())])).into()
    }
}

pub(super) fn damaged(cause: &str) -> Problem {
    Problem::new(format!(
        "The file is damaged: {cause}. Copy or export it again."
    ))
}
