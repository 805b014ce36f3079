//! Feeds each reader with damaged seeds, and keeps the fuzz targets in step with the readers.

use super::*;
use proptest::prelude::{ProptestConfig, any};
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};

const READERS: &[Reader] = &[REPLAY, SAVE, SCRIPT, WORKER_MESSAGE, SCENE, NETWORK_MESSAGE, GUEST, MODULE];

/// Feeds the reader with copies of its seeds that have bytes changed, put in and cut off.
fn survives_damage(reader: Reader, cases: u32) {
    let config = ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    };
    let seeds = (reader.seeds)();
    let edits = proptest::collection::vec((0..8, any::<Index>(), any::<u8>()), 0..5);
    let test = |(seed, edits): (Index, Vec<(i32, Index, u8)>)| {
        let mut bytes = seed.get(&seeds).clone();
        for (kind, place, byte) in edits {
            let at = place.index(bytes.len());
            match kind {
                0 => bytes.truncate(at + 1),
                1 => drop(bytes.splice(at..at, [0xff; 9])),
                2 => bytes.insert(at, byte),
                _ => bytes[at] = byte,
            }
        }
        (reader.read)(&bytes);
        Ok(())
    };
    TestRunner::new(config).run(&(any::<Index>(), edits), test).unwrap();
}

#[test]
fn damaged_replays() {
    survives_damage(REPLAY, 3000);
}

#[test]
fn damaged_saves() {
    survives_damage(SAVE, 3000);
}

#[test]
fn damaged_scripts() {
    survives_damage(SCRIPT, 3000);
}

#[test]
fn damaged_worker_messages() {
    survives_damage(WORKER_MESSAGE, 2000);
}

#[test]
fn damaged_scenes() {
    survives_damage(SCENE, 500);
}

#[test]
fn damaged_network_messages() {
    survives_damage(NETWORK_MESSAGE, 1500);
}

#[test]
fn damaged_calls_of_a_guest() {
    survives_damage(GUEST, 1500);
}

#[test]
fn damaged_modules() {
    survives_damage(MODULE, 1500);
}

/// CI does not build `fuzz/`, so a target may hold nothing but the name of its reader.
#[test]
fn each_reader_has_a_fuzz_target_that_only_calls_it() {
    let fuzz = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fuzz");
    let manifest = std::fs::read_to_string(fuzz.join("Cargo.toml")).unwrap();
    assert_eq!(manifest.matches("[[bin]]").count(), READERS.len());
    for Reader { name, .. } in READERS {
        let (path, constant) = (format!("fuzz_targets/{name}.rs"), name.to_uppercase());
        assert!(manifest.contains(&format!("name = \"{name}\"\npath = \"{path}\"")), "{name}");
        let source = format!(
            "#![no_main]\n\nuse arcade_core::readers::{constant} as READER;\n\n\
             libfuzzer_sys::fuzz_target!(init: READER.write_seeds().unwrap(), |bytes: &[u8]| (READER.read)(bytes));\n"
        );
        assert_eq!(std::fs::read_to_string(fuzz.join(path)).unwrap(), source);
    }
}
