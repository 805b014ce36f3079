//! The wrapping of all that is stored as bytes: what it is, its format, a checksum, and the deflated content.

use crate::read_limit::read_rest;
use anyhow::{Context, Result, anyhow, ensure};
use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::inflate::{TINFLStatus, decompress_slice_iter_to_slice, decompress_to_vec_with_limit};
use miniz_oxide::{DataFormat, MZFlush, MZStatus};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fs::File;
use std::io::Read;
use xxhash_rust::xxh3::xxh3_64;

const FORMAT: u16 = 2;
/// Past this size, packing well would take too long for a save.
const PACKED_WELL_UP_TO: usize = 256 << 10;
/// Content that is larger than this is measured before any of it is kept.
const UNPACKED_AT_ONCE: usize = 16 << 20;
const CANNOT_UNPACK: &str = "it is damaged: it cannot be unpacked";

#[derive(Clone, Copy)]
pub struct Envelope {
    magic: &'static [u8; 8],
    noun: &'static str,
}

impl Envelope {
    /// There is room for two states and two memories of the largest size, and the inputs.
    pub const MAX_BYTES: usize = 320 << 20;
    pub const REPLAY: Self = Self { magic: b"ARCREPLY", noun: "replay" };
    pub const SAVE: Self = Self { magic: b"ARCSAVED", noun: "save" };
    pub const MEMORY: Self = Self { magic: b"ARCMEMRY", noun: "memory" };
    pub const PROFILE: Self = Self { magic: b"ARCPROFL", noun: "profile" };
    pub const CHANGE: Self = Self { magic: b"ARCCHANG", noun: "change" };

    /// Returns whether `bytes` claim to be of this kind.
    pub fn begins(self, bytes: &[u8]) -> bool {
        bytes.starts_with(self.magic)
    }

    pub fn close(self, content: &impl Serialize) -> Result<Vec<u8>> {
        let plain = postcard::to_stdvec(content)?;
        self.check_size(plain.len())?;
        Ok(self.wrap(FORMAT, &plain))
    }

    pub fn wrap(self, format: u16, plain: &[u8]) -> Vec<u8> {
        let packed = miniz_oxide::deflate::compress_to_vec(
            plain,
            if plain.len() <= PACKED_WELL_UP_TO { 6 } else { 1 },
        );
        self.with_header(format, &packed)
    }

    pub fn with_header(self, format: u16, packed: &[u8]) -> Vec<u8> {
        [self.magic, &format.to_le_bytes()[..], &xxh3_64(packed).to_le_bytes(), packed].concat()
    }

    pub fn open(self, bytes: &[u8]) -> Result<Opened> {
        let (format, packed) = self.check(bytes)?;
        let plain = match decompress_to_vec_with_limit(packed, UNPACKED_AT_ONCE).map_err(|error| error.status)
        {
            Err(TINFLStatus::HasMoreOutput) => self.unpack_large(packed)?,
            unpacked => unpacked.ok().context(CANNOT_UNPACK)?,
        };
        Ok(Opened { format, plain })
    }

    fn unpack_large(self, packed: &[u8]) -> Result<Vec<u8>> {
        let (mut state, mut scratch) = (InflateState::new_boxed(DataFormat::Raw), vec![0; 64 << 10]);
        let (mut rest, mut size) = (packed, 0);
        loop {
            let step = inflate(&mut state, rest, &mut scratch, MZFlush::None);
            (rest, size) = (&rest[step.bytes_consumed..], size + step.bytes_written);
            self.check_size(size)?;
            if step.status.ok().context(CANNOT_UNPACK)? == MZStatus::StreamEnd {
                break;
            }
        }
        let mut plain = vec![0; size];
        decompress_slice_iter_to_slice(&mut plain, [packed].into_iter(), false, true)
            .ok()
            .context(CANNOT_UNPACK)?;
        Ok(plain)
    }

    /// Returns the format and the packed content, if the bytes are whole and of a format that this arcade knows.
    pub fn check(self, bytes: &[u8]) -> Result<(u16, &[u8])> {
        let rest = bytes
            .strip_prefix(self.magic)
            .with_context(|| format!("it is not a {} of this arcade", self.noun))?;
        let (format, rest) = rest.split_first_chunk().context("it is damaged: it is cut short")?;
        let format = u16::from_le_bytes(*format);
        ensure!(format <= FORMAT, "it is from a newer arcade (format {format}); upgrade this one");
        let (checksum, packed) = rest.split_first_chunk().context("it is damaged: it is cut short")?;
        ensure!(
            format > 0 && *checksum == xxh3_64(packed).to_le_bytes(),
            "it is damaged or cut short: its checksum is wrong"
        );
        Ok((format, packed))
    }

    /// Reads no further than it takes to see that `file` is something else, or too large.
    pub fn read(self, file: &File) -> Result<Vec<u8>> {
        let start = Self::read_magic(file)?;
        if !self.begins(&start) {
            return Ok(start);
        }
        read_rest(file, start, Self::MAX_BYTES)?.ok_or_else(|| self.too_large())
    }

    /// Reads as much of a file as [`Envelope::begins`] needs.
    pub fn read_magic(file: &File) -> Result<Vec<u8>> {
        let mut start = Vec::new();
        file.take(Self::SAVE.magic.len() as u64).read_to_end(&mut start)?;
        Ok(start)
    }

    fn check_size(self, size: usize) -> Result<()> {
        if size <= Self::MAX_BYTES { Ok(()) } else { Err(self.too_large()) }
    }

    fn too_large(self) -> anyhow::Error {
        anyhow!("it is over the limit of {} MiB for a {}", Self::MAX_BYTES >> 20, self.noun)
    }
}

/// The unpacked content of an envelope.
pub struct Opened {
    pub format: u16,
    plain: Vec<u8>,
}

impl Opened {
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        self.read_with_rest().map(|(content, ())| content)
    }

    /// Returns the content, and what follows it or else the default.
    pub fn read_with_rest<T: DeserializeOwned, R: DeserializeOwned + Default>(&self) -> Result<(T, R)> {
        let both = postcard::take_from_bytes(&self.plain).and_then(|(content, rest)| {
            Ok((content, if rest.is_empty() { R::default() } else { postcard::from_bytes(rest)? }))
        });
        both.map_err(|_| anyhow!("it is damaged: its content is garbled"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn content_that_is_measured_first_opens_whole_unless_it_is_cut_short() {
        let plain = b"12345".repeat(UNPACKED_AT_ONCE / 4);
        let file = Envelope::SAVE.wrap(FORMAT, &plain);
        assert!(Envelope::SAVE.open(&file).unwrap().plain == plain);

        let (_, packed) = Envelope::SAVE.check(&file).unwrap();
        let short = Envelope::SAVE.with_header(FORMAT, &packed[..packed.len() - 9]);
        assert_eq!(Envelope::SAVE.open(&short).err().unwrap().to_string(), CANNOT_UNPACK);
    }
}
