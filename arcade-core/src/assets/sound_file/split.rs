//! Tells a sound file's format by its content, and splits files that were joined.

use super::part::{CUT_SHORT, MIXED_FORMATS, Part};
use super::{mp3, wav};
use crate::assets::file_format::FileFormat;
use crate::assets::sound_tags::{leading_tag, without_leading_tags, without_trailing_tags};
use anyhow::{Result, bail, ensure};

/// The start of a sound is looked for this far into a file.
const MAX_JUNK_BYTES: usize = 1 << 20;

/// Returns at least one part.
pub fn split(file: &[u8]) -> Result<Vec<Part>> {
    let file = without_leading_tags(file);
    if let Some(parts) = split_container(file) {
        return parts;
    }
    // An MP3 has no signature, and other data can hold what looks like a few of its frames.
    let frames = mp3::split(file)?;
    if frames.iter().map(|part| part.bytes.len()).sum::<usize>() <= file.len() / 2 {
        if let Some(format) = FileFormat::of(file).filter(|format| !format.is_sound()) {
            bail!("{format}");
        }
        if let Some(parts) = (0..file.len().min(MAX_JUNK_BYTES)).find_map(|at| split_container(&file[at..])) {
            return parts;
        }
    }
    ensure!(!frames.is_empty(), "it is not a WAV, Ogg, MP3 or FLAC file that can be played");
    Ok(frames)
}

fn split_container(file: &[u8]) -> Option<Result<Vec<Part>>> {
    if wav::is_wav(file) {
        Some(wav::split(file))
    } else if starts_ogg_stream(file) {
        let with_loss = |part: Part| Part { loss: ogg_loss(&part.bytes), ..part };
        Some(split_with(file, first_ogg_link).map(|parts| parts.into_iter().map(with_loss).collect()))
    } else {
        starts_flac(file).then(|| split_with(file, first_flac))
    }
}

/// `first` gives the length of the first part of whatever is left.
fn split_with(mut rest: &[u8], first: fn(&[u8]) -> usize) -> Result<Vec<Part>> {
    let mut parts = Vec::new();
    while !rest.is_empty() {
        let part;
        (part, rest) = rest.split_at(first(rest));
        Part::new(without_trailing_tags(part)).add_to(&mut parts)?;
        rest = without_leading_tags(rest);
    }
    Ok(parts)
}

/// A stream's first page is flagged so, and has the position 0.
fn starts_ogg_stream(bytes: &[u8]) -> bool {
    bytes.starts_with(b"OggS\0\x02\0\0\0\0\0\0\0\0")
}

fn first_ogg_link(file: &[u8]) -> usize {
    // Streams that play at once, such as a film's, have their first pages side by side.
    let mut end = 0;
    while let Some(page) = file.get(end..).filter(|page| starts_ogg_stream(page)) {
        end += ogg_page_length(page);
    }
    (end.max(1)..file.len()).find(|at| starts_ogg_stream(&file[*at..])).unwrap_or(file.len())
}

fn ogg_page_length(page: &[u8]) -> usize {
    let segments = page.get(26).map_or(0, |count| usize::from(*count));
    27 + page.iter().skip(27).take(segments).map(|bytes| 1 + usize::from(*bytes)).sum::<usize>()
}

/// A stream's last page is flagged so.
fn ogg_loss(mut link: &[u8]) -> Option<&'static str> {
    let mut has_ended = false;
    while let Some((page, rest)) =
        link.split_at_checked(ogg_page_length(link)).filter(|_| link.starts_with(b"OggS"))
    {
        (has_ended, link) = (page[5] & 4 != 0, rest);
    }
    match FileFormat::of(link) {
        _ if !has_ended => Some(CUT_SHORT),
        format => format.map(|_| MIXED_FORMATS),
    }
}

/// The signature is followed by the header of a block of 34 bytes, which may be the last one.
fn starts_flac(bytes: &[u8]) -> bool {
    matches!(bytes, [b'f', b'L', b'a', b'C', 0 | 0x80, 0, 0, 34, ..])
}

fn first_flac(file: &[u8]) -> usize {
    let starts_another = |bytes: &[u8]| {
        let tag = if bytes.starts_with(b"ID3") { leading_tag(bytes) } else { None };
        starts_flac(&bytes[tag.unwrap_or(0)..])
    };
    (1..file.len()).find(|at| starts_another(&file[*at..])).unwrap_or(file.len())
}
