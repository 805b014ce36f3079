//! The manager as a whole, on files of every kind.

mod aseprite;
mod batches;
mod file_formats;
mod fonts;
mod images;
mod limits;
mod measures;
mod mesh_files;
mod mesh_forms;
mod mesh_samples;
mod mods;
mod names;
mod readers;
mod sheets;
mod sound_files;
mod sounds;
mod sprites;

use super::*;
use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;
use std::sync::Arc;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

fn source(files: &[(&str, &[u8])]) -> Source {
    let file = |(path, data): &(&str, &[u8])| EmbeddedFile { path: (*path).into(), data: data.to_vec() };
    Source { embedded: files.iter().map(file).collect(), ..Source::default() }
}

/// Loads the first file, with the others around it.
fn first_of(files: &[(&str, &[u8])]) -> Result<Arc<Asset>, String> {
    load(&Tree::new(source(files)).into(), files[0].0).0.map_err(|error| error.to_string())
}

#[track_caller]
fn fault_of(files: &[(&str, &[u8])]) -> String {
    first_of(files).err().expect("it loads")
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../tests/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The red of each pixel is its number, row by row from 1.
fn numbered_png(width: usize, height: usize) -> Vec<u8> {
    let pixel = |x, y| arcade_api::Color { r: (y * width + x + 1) as u8, g: 0, b: 0, a: 255 };
    Picture::from_fn(width, height, pixel).encode_png().unwrap()
}

fn reds(picture: &Picture) -> Vec<u8> {
    picture.pixels.iter().map(|pixel| pixel.r).collect()
}

/// Makes three frames of one pixel, whose reds are 1, 2 and 3, as Aseprite saves them on a Mac: with a colour
/// profile. The tag `back` is a reversed ping-pong.
fn aseprite_file() -> Vec<u8> {
    let words = |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let sized = |body: Vec<u8>| [(body.len() as u32 + 4).to_le_bytes().to_vec(), body].concat();
    let profile = sized(words(&[0x2007, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0]));
    let layer = sized(words(&[0x2004, 1, 0, 0, 0, 0, 0, 255, 0, 0]));
    let tag = [words(&[0, 2]), vec![3], vec![0; 12], words(&[4]), b"back".to_vec()].concat();
    let tags = sized([words(&[0x2018, 1, 0, 0, 0, 0]), tag].concat());
    let frame = |red: u8| {
        let pixel = miniz_oxide::deflate::compress_to_vec_zlib(&[red, 0, 0, 255], 6);
        let cel =
            sized([words(&[0x2005, 0, 0, 0]), vec![255, 2], vec![0; 8], words(&[1, 1]), pixel].concat());
        let chunks =
            if red == 1 { vec![profile.clone(), layer.clone(), tags.clone(), cel] } else { vec![cel] };
        sized([words(&[0xf1fa, chunks.len() as u16, 10 * u16::from(red), 0, 0, 0]), chunks.concat()].concat())
    };
    let mut header = words(&[0xa5e0, 3, 1, 1, 32, 1]);
    header.resize(124, 0);
    sized([header, frame(1), frame(2), frame(3)].concat())
}
