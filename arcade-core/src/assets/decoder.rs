//! Decodes a sound a packet at a time, from one part of its file into the next.

use super::file_format::FileFormat;
use super::sound_file::Part;
use anyhow::{Context, Result, bail, ensure};
use kira::Frame;
use std::io::{Cursor, ErrorKind};
use std::sync::Arc;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};
use symphonia::core::packet::Packet;
use symphonia::default::{get_codecs, get_probe};

const MAX_SAMPLE_RATE: u32 = 768_000;
/// A program that writes into a pipe cannot know the length, and claims more frames than this.
const MAX_PLAUSIBLE_FRAMES: u64 = 1 << 27;

pub struct Decoder {
    parts: Arc<[Part]>,
    /// The number of the part that is being read.
    index: usize,
    current: PartDecoder,
}

struct PartDecoder {
    sample_rate: u32,
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    has_known_length: bool,
    is_mp3: bool,
    /// What is decoded after so many more frames is padding.
    frames_left: u64,
    samples: Vec<f32>,
}

impl Decoder {
    pub fn open(parts: &Arc<[Part]>) -> Result<Self> {
        Ok(Self { parts: parts.clone(), index: 0, current: PartDecoder::open(&parts[0])? })
    }

    /// Returns the rate of the last packet, which may differ from that of the next.
    pub fn sample_rate(&self) -> u32 {
        self.current.sample_rate
    }

    /// Passes over one packet without decoding it. Returns its frames, or `None` at the end of the file.
    pub fn skip_packet(&mut self) -> Result<Option<u64>> {
        let Some(packet) = self.packet()? else { return Ok(None) };
        // Symphonia counts an encoder's padding into the length of an MP3's packet, but not of any other.
        let padding = if self.current.is_mp3 { packet.trim_start.get() + packet.trim_end.get() } else { 0 };
        Ok(Some(self.current.take_frames(packet.dur.get().saturating_sub(padding))))
    }

    /// Decodes one packet. Returns false at the end of the file.
    pub fn append_to(&mut self, frames: &mut Vec<Frame>) -> Result<bool> {
        let Some(packet) = self.packet()? else { return Ok(false) };
        self.current.decode(&packet, frames).map(|()| true)
    }

    fn packet(&mut self) -> Result<Option<Packet>> {
        loop {
            match (self.current.packet()?, self.parts.get(self.index + 1)) {
                (None, Some(next)) => (self.current, self.index) = (PartDecoder::open(next)?, self.index + 1),
                (packet, _) => return Ok(packet),
            }
        }
    }
}

impl PartDecoder {
    fn open(part: &Part) -> Result<Self> {
        let bytes = Cursor::new(part.bytes.clone());
        // If it can seek, symphonia guesses an MP3's length from the first frames, and stops there.
        let source: Box<dyn MediaSource> =
            if part.is_mp3 { Box::new(ReadOnlySource::new(bytes)) } else { Box::new(bytes) };
        let source = MediaSourceStream::new(source, Default::default());
        let reader = get_probe().probe(&Default::default(), source, Default::default(), Default::default());
        let reader = reader.ok().context("it is not a WAV, Ogg, MP3 or FLAC file that can be played")?;
        let track = reader.default_track(TrackType::Audio).context("it holds no sound")?;
        let Some(CodecParameters::Audio(parameters)) = &track.codec_params else {
            bail!("it holds no sound")
        };
        let sample_rate = parameters.sample_rate.unwrap_or(0);
        ensure!((1..=MAX_SAMPLE_RATE).contains(&sample_rate), "its sample rate is {sample_rate} Hz");
        let Ok(codec) = get_codecs().make_audio_decoder(parameters, &Default::default()) else {
            match FileFormat::of(&part.bytes).filter(|format| !format.is_sound()) {
                Some(format) => bail!("{format}"),
                None => bail!("its encoding is none of PCM, ADPCM in mono or stereo, Vorbis, MP3 and FLAC"),
            }
        };
        Ok(Self {
            sample_rate,
            track: track.id,
            has_known_length: track.num_frames.is_some_and(|frames| frames < MAX_PLAUSIBLE_FRAMES),
            is_mp3: part.is_mp3,
            frames_left: part.frames.unwrap_or(u64::MAX),
            reader,
            codec,
            samples: Vec::new(),
        })
    }

    /// Returns how many of the next `frames` are not padding.
    fn take_frames(&mut self, frames: u64) -> u64 {
        let taken = frames.min(self.frames_left);
        self.frames_left -= taken;
        taken
    }

    fn decode(&mut self, packet: &Packet, frames: &mut Vec<Frame>) -> Result<()> {
        let decoded = match self.codec.decode(packet) {
            // A damaged packet is skipped, as players do. An MP3 that was cut from a longer one starts with
            // one.
            Err(Error::DecodeError(_)) => return Ok(()),
            decoded => decoded.context("it is damaged")?,
        };
        decoded.copy_to_vec_interleaved(&mut self.samples);
        let channels = decoded.num_planes().max(1);
        let count = self.take_frames((self.samples.len() / channels) as u64) as usize;
        let sound = |sample: f32| if sample.is_finite() { sample } else { 0.0 };
        frames.extend(self.samples.chunks_exact(channels).take(count).map(|channels| match channels {
            [left, right, others @ ..] => {
                let middle = others.iter().sum::<f32>() / 2.0;
                Frame::new(sound(left + middle), sound(right + middle))
            }
            _ => Frame::from_mono(sound(channels[0])),
        }));
        Ok(())
    }

    fn packet(&mut self) -> Result<Option<Packet>> {
        loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track => {}
                Ok(packet) => return Ok(packet),
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => {
                    ensure!(!self.has_known_length, "it is cut short");
                    return Ok(None);
                }
                Err(error) => bail!("it is damaged: {error}"),
            }
        }
    }
}
