//! A state is compressed, since rewind keeps many, and hashed, since a core trusts what it loads.

use arcade_api::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

const MAX_UNPACKED_BYTES: usize = 512 << 20;

pub fn pack(state: &impl Serialize, bytes: &mut Vec<u8>) -> Result<()> {
    let packed = lz4_flex::compress_prepend_size(&postcard::to_stdvec(state)?);
    bytes.extend(xxh3_64(&packed).to_le_bytes());
    bytes.extend(packed);
    Ok(())
}

/// Reads a pair that was packed, or the first part alone from a state that is older than the second.
pub fn unpack<T: DeserializeOwned, Added: DeserializeOwned>(bytes: &[u8]) -> Result<(T, Option<Added>)> {
    let unpacked = || {
        let (hash, packed) = bytes.split_first_chunk()?;
        let (size, block) = lz4_flex::block::uncompressed_size(packed).ok()?;
        let is_valid = *hash == xxh3_64(packed).to_le_bytes() && size <= MAX_UNPACKED_BYTES;
        let plain = is_valid.then(|| lz4_flex::decompress(block, size))?.ok()?;
        let (first, rest) = postcard::take_from_bytes(&plain).ok()?;
        Some((first, postcard::from_bytes(rest).ok()))
    };
    unpacked().ok_or_else(|| "the state is damaged".into())
}
