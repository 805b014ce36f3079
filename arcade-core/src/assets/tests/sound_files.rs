//! Sounds that were joined, tagged, compressed or given wrong sizes play whole.

use super::*;

fn seconds(parts: &[&[u8]]) -> f64 {
    (Clip::decode(&parts.concat()).unwrap().seconds() * 1000.0).round() / 1000.0
}

fn decoded(file: &[u8]) -> Vec<kira::Frame> {
    let clip = Clip::decode(file).unwrap();
    let Body::Decoded(sound) = clip.body() else { panic!("it streams") };
    sound.frames.to_vec()
}

fn id3v1() -> Vec<u8> {
    [&b"TAG"[..], &[b' '; 125]].concat()
}

/// The tag holds what looks like sound, as a cover picture may.
fn id3v2() -> Vec<u8> {
    let content = silent_mp3(9, 4);
    [&b"ID3\x03\0\0\0\0"[..], &[(content.len() >> 7) as u8, content.len() as u8 & 0x7f], &content].concat()
}

fn ape_tag() -> Vec<u8> {
    let end =
        |flags: u32| [&b"APETAGEX"[..], &[2000, 42, 1, flags, 0, 0].map(u32::to_le_bytes).concat()].concat();
    [end(0xa000_0000), vec![0xff; 10], end(0x8000_0000)].concat()
}

/// Makes frames of 24 ms in stereo. The bit rate's number is 1 for 32 kbit/s, 9 for 128 and 14 for 320.
fn silent_mp3(bit_rate: u8, frames: usize) -> Vec<u8> {
    let mut frame = vec![0xff, 0xfb, bit_rate << 4 | 4, 0];
    frame.resize(3 * [32, 128, 320][usize::from(bit_rate / 7)], 0);
    frame.repeat(frames)
}

fn chunk(name: &[u8], size: usize, body: &[u8]) -> Vec<u8> {
    [name, &(size as u32).to_le_bytes(), body].concat()
}

/// The sound is mono at 8,000 Hz. `format` is the encoding, the bytes of a block, the bits and what follows.
fn wav(whole: usize, format: &[u16], chunks: &[u8]) -> Vec<u8> {
    let format = [&[format[0], 1, 8000, 0, 0, 0], &format[1..]].concat();
    let format: Vec<_> = format.into_iter().flat_map(u16::to_le_bytes).collect();
    chunk(b"RIFF", whole, &[b"WAVE", &chunk(b"fmt ", format.len(), &format)[..], chunks].concat())
}

const PCM: &[u16] = &[1, 1, 8];

#[test]
fn a_wav_with_wrong_sizes_has_all_its_samples_and_no_more() {
    let samples = [192; 4000];
    let unknown = u32::MAX as usize;
    for (whole, data) in
        [(4028, 4000), (4044, 4044), (4036, 4001), (0, 0), (36, 0), (unknown, unknown), (0, 4000)]
    {
        let file = wav(whole, PCM, &chunk(b"data", data, &samples));
        assert_eq!(decoded(&file).len(), 4000, "{whole} and {data}");
    }
    assert_eq!(decoded(&[id3v2(), wav(0, PCM, &chunk(b"data", 0, &samples)), id3v1()].concat()).len(), 4000);
    for odd in [chunk(b"note", 3, b"odd\0"), chunk(b"note", 3, b"odd")] {
        let chunks = [odd, chunk(b"data", 4000, &samples), chunk(b"LIST", 4, b"INFO")].concat();
        assert_eq!(decoded(&wav(0, PCM, &chunks)).len(), 4000);
    }
    let empty = [chunk(b"data", 0, b""), chunk(b"LIST", 4, b"INFO")].concat();
    assert_eq!(fault_of(&[("a.wav", &wav(48, PCM, &empty))]), "a.wav: it has no samples");
}

#[test]
fn adpcm_plays_to_its_last_frame() {
    // Each block holds its first level, a quarter of full scale, for 57 or 52 frames.
    let ima = (vec![0x11, 32, 4, 2, 57], vec![0, 0x20, 0, 0], 57);
    let coefficients = [256, 0, 512, -256, 0, 0, 192, 64, 240, 0, 460, -208, 392, -232_i16].map(|c| c as u16);
    let ms = ([&[2, 32, 4, 32, 52, 7], &coefficients[..]].concat(), vec![0, 16, 0, 0, 0x20, 0, 0x20], 52);
    for (format, mut block, frames) in [ima, ms] {
        block.resize(32, 0);
        let load = |fact: u32, bytes: usize| {
            let data = chunk(b"data", bytes, &block.repeat(3)[..bytes]);
            decoded(&wav(0, &format, &[chunk(b"fact", 4, &fact.to_le_bytes()), data].concat()))
        };
        assert_eq!(load(130, 96), vec![kira::Frame::from_mono(0.25); 130]);
        assert_eq!(load(1, 96).len(), 3 * frames, "a count that is wrong");
        assert_eq!(load(0, 86).len(), 3 * frames - 20, "a last block that is not whole");
    }
}

#[test]
fn a_wav_may_hold_an_mp3_and_any_other_encoding_is_named() {
    let data = chunk(b"data", 3840, &silent_mp3(9, 10));
    assert_eq!(seconds(&[&wav(0, &[0x55, 1, 0], &data)]), 0.24);
    assert!(fault_of(&[("a.wav", &wav(0, &[0x31, 65, 0], &data))]).ends_with("GSM; convert it to a PCM WAV"));
}

#[test]
fn tags_change_nothing() {
    for name in ["tone.flac", "tone.ogg", "tone.mp3"] {
        let tagged = [id3v2(), sample(name), ape_tag(), id3v1()].concat();
        assert!(decoded(&tagged) == decoded(&sample(name)), "{name}");
    }
}

#[test]
fn joined_files_play_one_after_the_other() {
    let wav = wav(4036, PCM, &chunk(b"data", 4000, &[192; 4000]));
    for file in [sample("tone.ogg"), sample("tone.flac"), wav] {
        assert!(decoded(&file.repeat(3)) == decoded(&file).repeat(3));
        assert_eq!(seconds(&[&file, &id3v1(), &id3v2(), &file]), 1.0);
    }
    assert_eq!(seconds(&[&sample("tone.ogg"), &sample("right.ogg")]), 1.5);
    assert!(fault_of(&[("a.ogg", &sample("tone.ogg").repeat(1001))]).contains("limit of 1000 joined sounds"));
}

#[test]
fn joined_mp3s_play_whole_whatever_lies_between() {
    let tone = sample("tone.mp3");
    let joined = decoded(&tone.repeat(2));
    let loud = joined.chunks(50).filter(|cycle| cycle.iter().any(|frame| frame.left > 0.4)).count();
    assert!(loud.abs_diff(441) <= 4, "{loud} cycles");
    for between in [[ape_tag(), id3v1(), id3v2()].concat(), b"\xff\xfb\x94junk".to_vec()] {
        assert!(decoded(&[&tone[..], &between, &tone].concat()) == joined);
    }
    let other_rate = seconds(&[&tone, &silent_mp3(9, 100)]) - seconds(&[&tone]);
    assert!((other_rate - 2.4).abs() < 0.001, "{other_rate} s");
}

#[test]
fn an_mp3_goes_on_past_the_count_in_its_header() {
    let xing = b"Xing\0\0\0\x01\0\0\0\x0a".as_slice();
    for header in [xing, b"VBRI\0\x01\0\0\0\0\0\0\0\0\0\0\0\x0a"] {
        let mut file = silent_mp3(9, 11);
        file[36..][..header.len()].copy_from_slice(header);
        assert_eq!(seconds(&[&file]), 0.24);
        assert_eq!(seconds(&[&file, &id3v1(), &file]), 0.48);
        assert_eq!(seconds(&[&file, &silent_mp3(1, 490)]), 12.0);
    }
}

#[test]
fn an_mp3_with_no_header_is_as_long_as_its_frames() {
    assert_eq!(seconds(&[&silent_mp3(14, 20), &silent_mp3(1, 80)]), 2.4);
    assert_eq!(seconds(&[&silent_mp3(14, 20), &silent_mp3(1, 980)]), 24.0);
}
