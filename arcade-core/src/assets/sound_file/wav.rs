//! Writes a WAV anew with only its format and its samples, since symphonia refuses any size that is wrong.

use super::mp3;
use super::part::Part;
use crate::assets::sound_tags::{without_leading_tags, without_trailing_tags};
use anyhow::{Context, Result, bail, ensure};

/// A size that is too large by no more than the header and this is a slip, and not a sign of lost sound.
const MAX_MISSING_BYTES: usize = 1024;
/// A program that writes into a pipe cannot know the length, and claims 0 or more frames than this.
const MAX_PLAUSIBLE_FRAMES: usize = 1 << 27;

const MS_ADPCM: usize = 0x02;
const IMA_ADPCM: usize = 0x11;
const MP3: usize = 0x55;
/// These are whole numbers, floats, A-law, µ-law, and the extensible form of any of them.
const PCM: [usize; 5] = [0x01, 0x03, 0x06, 0x07, 0xfffe];

#[derive(Default)]
struct Wav<'a> {
    format: &'a [u8],
    /// The `fact` chunk counts the frames of a compressed sound.
    fact: Option<usize>,
    data: Option<&'a [u8]>,
}

pub fn is_wav(bytes: &[u8]) -> bool {
    (bytes.starts_with(b"RIFF") || bytes.starts_with(b"RF64")) && bytes.get(8..12) == Some(b"WAVE")
}

pub fn split(mut rest: &[u8]) -> Result<Vec<Part>> {
    let mut parts = Vec::new();
    while is_wav(rest) {
        let wav;
        (wav, rest) = Wav::read(rest)?;
        wav.into_parts()?.into_iter().try_for_each(|part| part.add_to(&mut parts))?;
    }
    ensure!(!parts.is_empty(), "it has no samples");
    Ok(parts)
}

impl<'a> Wav<'a> {
    /// Also returns what follows the last chunk. The size of the whole is never looked at.
    fn read(file: &'a [u8]) -> Result<(Self, &'a [u8])> {
        let (mut wav, mut rest) = (Self::default(), &file[12..]);
        while rest.len() >= 8 && !is_wav(rest) {
            let (mut size, body) = (number(&rest[4..8]), &rest[8..]);
            match &rest[..4] {
                b"fmt " if wav.format.is_empty() => wav.format = body.get(..size).unwrap_or_default(),
                b"fact" => wav.fact = body.get(..4).map(number),
                b"data" if wav.data.is_none() => {
                    size = wav.data_size(size, body, file.len() - body.len())?;
                    wav.data = Some(&body[..size]);
                }
                _ => {}
            }
            rest = body.get(size..).unwrap_or_default();
            // A chunk of an odd size is padded, but not by every program.
            if size % 2 == 1 && !starts_chunk(rest) {
                rest = rest.get(1..).unwrap_or_default();
            }
            rest = without_leading_tags(rest);
        }
        Ok((wav, rest))
    }

    fn data_size(&self, claimed: usize, body: &[u8], header_bytes: usize) -> Result<usize> {
        if claimed <= body.len() && (claimed > 0 || starts_chunk(body)) {
            return Ok(claimed);
        }
        let is_unknown = claimed >= MAX_PLAUSIBLE_FRAMES * self.field(12).clamp(1, 8);
        ensure!(is_unknown || claimed <= body.len() + header_bytes + MAX_MISSING_BYTES, "it is cut short");
        Ok(without_trailing_tags(body).len())
    }

    /// Reads two bytes of the format: the encoding at 0, the channels at 2 and the bytes of a block at 12.
    fn field(&self, at: usize) -> usize {
        self.format.get(at..at + 2).map_or(0, number)
    }

    fn into_parts(self) -> Result<Vec<Part>> {
        let data = self.data.context("it is cut short")?;
        let (channels, block) = (self.field(2).max(1), self.field(12).max(1));
        // A block of ADPCM starts with whole frames, and then has two samples in each byte.
        let (header_bytes, header_frames) = match self.field(0) {
            MS_ADPCM => (7 * channels, 2),
            IMA_ADPCM => (4 * channels, 1),
            MP3 => return mp3::split(data),
            encoding if PCM.contains(&encoding) => return Ok(vec![self.rewritten(data, 0)]),
            0 => bail!("it is damaged: it does not say how its samples are encoded"),
            encoding => bail!(
                "it is a WAV that is compressed with {}; convert it to a PCM WAV",
                encoding_name(encoding)
            ),
        };
        let frames_in = |bytes: usize| {
            bytes.checked_sub(header_bytes).map_or(0, |rest| header_frames + 2 * rest / channels)
        };
        let held = data.len() / block * frames_in(block) + frames_in(data.len() % block);
        // The count tells where in the last block the sound ends. Any other count is wrong.
        let frames = self.fact.filter(|fact| (held.saturating_sub(frames_in(block))..held).contains(fact));
        // Symphonia would drop a last block that is not whole.
        let part = self.rewritten(data, data.len().next_multiple_of(block) - data.len());
        Ok(vec![Part { frames: Some(frames.filter(|frames| *frames > 0).unwrap_or(held) as u64), ..part }])
    }

    fn rewritten(&self, data: &[u8], padding: usize) -> Part {
        let size = |bytes: usize| (bytes as u32).to_le_bytes();
        let (format, samples) = (self.format.len(), data.len() + padding);
        let whole = size(20 + format.next_multiple_of(2) + samples);
        let format = [&size(format), self.format, &[0][..format % 2]].concat();
        Part::new(
            [b"RIFF", &whole[..], b"WAVEfmt ", &format, b"data", &size(samples), data, &vec![0; padding]]
                .concat(),
        )
    }
}

fn starts_chunk(bytes: &[u8]) -> bool {
    let Some((header, body)) = bytes.split_at_checked(8) else { return false };
    header[..4].iter().all(|byte| byte.is_ascii_alphanumeric() || b" _".contains(byte))
        && number(&header[4..]) <= body.len()
}

fn number(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |sum, byte| sum << 8 | usize::from(*byte))
}

fn encoding_name(encoding: usize) -> String {
    match encoding {
        0x20 => "Yamaha ADPCM".into(),
        0x31 => "GSM".into(),
        0x50 => "MP2".into(),
        0xff | 0x1610 => "AAC".into(),
        0x160..=0x163 => "WMA".into(),
        0x2000 => "AC-3".into(),
        _ => format!("encoding {encoding:#x}"),
    }
}
