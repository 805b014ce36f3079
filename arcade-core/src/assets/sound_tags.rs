//! Finds the tags that programs put before, behind and between sound files.

const ID3V1_BYTES: usize = 128;
/// An ID3v2 tag's header has this length, and so has its footer if it has one.
const ID3V2_HEADER_BYTES: usize = 10;
/// An APE tag's footer has this length, and so has its header if it has one.
const APE_FOOTER_BYTES: usize = 32;

/// Returns the length of the tag that `bytes` start with.
pub fn leading_tag(bytes: &[u8]) -> Option<usize> {
    let length = match bytes {
        [b'T', b'A', b'G', ..] => ID3V1_BYTES,
        _ => id3v2(bytes, b"ID3").or_else(|| {
            let (length, flags) = ape(bytes)?;
            let is_header = flags & 1 << 29 != 0;
            Some(APE_FOOTER_BYTES + if is_header { length } else { 0 })
        })?,
    };
    (length <= bytes.len()).then_some(length)
}

pub fn without_leading_tags(mut bytes: &[u8]) -> &[u8] {
    while let Some(length) = leading_tag(bytes) {
        bytes = &bytes[length..];
    }
    bytes
}

pub fn without_trailing_tags(mut bytes: &[u8]) -> &[u8] {
    while let Some(length) = trailing_tag(bytes) {
        bytes = &bytes[..bytes.len() - length];
    }
    bytes
}

fn trailing_tag(bytes: &[u8]) -> Option<usize> {
    let last = |count: usize| &bytes[bytes.len().saturating_sub(count)..];
    let has_header = |flags: u32| flags & 1 << 31 != 0;
    let length = ape(last(APE_FOOTER_BYTES))
        .map(|(length, flags)| length + if has_header(flags) { APE_FOOTER_BYTES } else { 0 })
        .or_else(|| id3v2(last(ID3V2_HEADER_BYTES), b"3DI"))
        .or_else(|| last(ID3V1_BYTES).starts_with(b"TAG").then_some(ID3V1_BYTES))?;
    (1..=bytes.len()).contains(&length).then_some(length)
}

/// Reads the whole tag's length from a header or a footer, which differ only in their `mark`.
fn id3v2(bytes: &[u8], mark: &[u8]) -> Option<usize> {
    let [2..=4, _, flags, size @ ..] = bytes.strip_prefix(mark)?.first_chunk::<7>()? else { return None };
    let size = size.iter().try_fold(0, |sum, byte| (*byte < 0x80).then(|| sum << 7 | usize::from(*byte)))?;
    Some(size + ID3V2_HEADER_BYTES * if flags & 0x10 == 0 { 1 } else { 2 })
}

/// Reads the length of the tag without its header, and its flags.
fn ape(bytes: &[u8]) -> Option<(usize, u32)> {
    let fields = bytes.strip_prefix(b"APETAGEX")?.first_chunk::<16>()?.as_chunks().0;
    Some((u32::from_le_bytes(fields[1]) as usize, u32::from_le_bytes(fields[3])))
}
