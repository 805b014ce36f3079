//! Reads the fields of an Aseprite file in turn. The numbers are little-endian.

use anyhow::{Context, Result};

const CUT_SHORT: &str = "it is cut short";

#[derive(Clone, Copy)]
pub struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).context(CUT_SHORT)
    }

    pub fn skip(&mut self, count: usize) -> Result<&mut Self> {
        self.take(count).map(|_| self)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.take(N)?.try_into()?)
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn word(&mut self) -> Result<usize> {
        self.array().map(u16::from_le_bytes).map(usize::from)
    }

    pub fn short(&mut self) -> Result<i64> {
        self.array().map(i16::from_le_bytes).map(i64::from)
    }

    pub fn dword(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn string(&mut self) -> Result<&'a [u8]> {
        let length = self.word()?;
        self.take(length)
    }

    /// Reads a frame or a chunk, which starts with its size and counts those four bytes too.
    pub fn block(&mut self) -> Result<Self> {
        let size = (self.dword()? as usize).checked_sub(4).context(CUT_SHORT)?;
        self.take(size).map(Self)
    }
}
