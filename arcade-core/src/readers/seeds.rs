//! Sound inputs for each reader, from the project's own files.

use crate::assets::{EmbeddedFile, Picture, ResourceHost};
use crate::audio::Samples;
use crate::compose::Scene;
use crate::plugin::{FromDisplay, GameStatus, Loaded, NamedCue, Packet, Response, Ticked, record};
use crate::store::format::{Envelope, StoredSave, read_replay};
use arcade_api::abi::{CounterAction, CueAction};
use arcade_api::prelude::*;
use arcade_formats::{Kind, Measurer, ResourceProvider, ResourceRef};
use serde::Serialize;
use std::sync::LazyLock;

const FORMATS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/formats");

fn encoded(first: &[u8], value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, first.to_vec()).expect("a seed can be encoded")
}

/// Returns a stored file in each form that its reader takes.
fn forms(envelope: Envelope, file: &[u8]) -> [Vec<u8>; 3] {
    let (format, packed) = envelope.check(file).expect("a fixture is whole");
    let plain = miniz_oxide::inflate::decompress_to_vec(packed).expect("a fixture unpacks");
    [(0, file), (format as u8, &plain), (3, packed)].map(|(form, bytes)| [&[form], bytes].concat())
}

fn replay_files() -> impl Iterator<Item = Vec<u8>> {
    let files = walkdir::WalkDir::new(FORMATS).sort_by_file_name().into_iter().flatten();
    files.filter_map(|file| std::fs::read(file.path()).ok()).filter(|bytes| read_replay(bytes).is_ok())
}

pub fn replays() -> Vec<Vec<u8>> {
    let seeds = |file: Vec<u8>| {
        let current = read_replay(&file).map(|replay| encoded(&[2], &replay));
        forms(Envelope::REPLAY, &file).into_iter().chain(current)
    };
    replay_files().flat_map(seeds).collect()
}

pub fn saves() -> Vec<Vec<u8>> {
    let in_database = |format: u32| -> rusqlite::Result<Vec<Vec<u8>>> {
        let folder = tempfile::tempdir().expect("there is a temporary folder");
        // Opening a database may change it.
        let copy = folder.path().join("arcade.db");
        std::fs::copy(format!("{FORMATS}/{format}/arcade.db"), &copy).expect("the fixture is there");
        rusqlite::Connection::open(copy)?
            .prepare("SELECT data FROM saves")?
            .query_map([], |row| row.get(0))?
            .collect()
    };
    let stored = (1..=3).flat_map(|format| in_database(format).expect("the fixture has saves"));
    let stored =
        stored.filter(|file| Envelope::SAVE.begins(file)).flat_map(|file| forms(Envelope::SAVE, &file));
    let replays = replay_files().flat_map(|file| read_replay(&file));
    stored
        .chain(replays.map(|replay| encoded(&[2], &StoredSave { replay, ..StoredSave::default() })))
        .collect()
}

pub fn scripts() -> Vec<Vec<u8>> {
    let text = "\u{feff}30 up\n40-90 left # held\r\np2 45 a\rP4 45 – 60 LEFT\n\n4294967295 select\n";
    vec![text.into(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()]
}

/// Returns the files of a small game, of most kinds.
pub fn game_files() -> Vec<EmbeddedFile> {
    static DOT: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let picture = Picture::from_fn(3, 5, |x, y| Color::RED.alpha((x * y * 31) as u8));
        picture.encode_png().expect("a picture can be encoded")
    });
    let files: [(&str, &[u8]); _] = [
        ("dot.png", &DOT),
        ("font_files/blocks.ttf", include_bytes!("../../../tests/samples/blocks.ttf")),
        ("fonts/blocks.fnt", br#"{"file": "blocks"}"#),
        ("fonts/tiny.fnt", br#"{"image": "@dot.png", "width": 1, "height": 5, "chars": "ABC"}"#),
        ("sprites/wide.spr", r#"{"text": ["日本 é", "x"], "states": {"a": {"image": "@dot.png"}, "left": {"like": "a", "turn": 90}}}"#.as_bytes()),
        ("sound_events/pop.sfx", br#"{"sounds": ["arcade:coin.wav"], "pitch": [0.9, 1.1]}"#),
        ("levels/1.lvl", br#"{"name": "First", "map": "Cave", "rules": {"gem": "wide.spr"}}"#),
        ("maps/Cave/main.map", br#"{"name": "Cave", "scenery": [{"sprite": "wide", "at": [0, 16]}]}"#),
        ("generators/twice.gen", br#"{"repeat": {"times": 2, "from": "gem"}}"#),
        ("generators/gem.gen", br#"{"fixed": "ruby"}"#),
        ("color_palettes/dot.pal", br#"{"image": "@dot.png"}"#),
        ("particles/glint.par", br#"{"emitters": [{"sprite": "wide", "palette": "dot"}]}"#),
    ];
    files.map(|(path, data)| EmbeddedFile { path: path.into(), data: data.into() }).into()
}

fn scene() -> Scene {
    let scene = record(|canvas| {
        canvas.draw(Sprite::new("arcade:hero.spr").at(3, 4).time(9)).draw(Text::new("日本 é").at(8, 16));
        canvas.draw(Tiles::new(Sprite::new("arcade:wall.spr"), &[""], 2, &[1, 0, 0, 1]));
        canvas.draw(Rect::new(20, 20, Color::RED.alpha(99))).draw(Pixels::new(2, &[200; 16]));
        let (texture, pairs) = (canvas.target(24, 20), [[Color::RED, Color::SKY]]);
        let mut turned = canvas.on(texture).rotate(20).effect(Effect::palette_swap(&pairs));
        turned.draw(Circle::new(9, Color::RED).outline(2)).draw(Line::new((1, 2), (30, 9), Color::RED));
        canvas.clip(2, 2, 40, 40).effect(Effect::blur(3)).scale(2, -1).draw(texture.at(0, -20));
        canvas.on(texture).clear().filter(Effect::pixelate(9));
        canvas.hud().draw(Text::new("ABC").font("tiny")).focus(5, 5);
        canvas.draw(texture).filter(Effect::crt());
    });
    scene.expect("the scene is within the limits")
}

pub fn scenes() -> Vec<Vec<u8>> {
    let mut rng = Rng::new(1);
    let noise =
        std::iter::repeat_with(|| [1].into_iter().chain((0..120).map(|_| rng.below(256) as u8)).collect());
    let drawn = noise.filter(|bytes: &Vec<u8>| super::drawing::record(&bytes[2..]).is_ok()).take(30);
    [0, 0x7c, 0xff].map(|layout| encoded(&[0, layout], &scene())).into_iter().chain(drawn).collect()
}

pub fn worker_messages() -> Vec<Vec<u8>> {
    fn done(awaited: u8, reply: impl Serialize) -> Vec<u8> {
        encoded(&[awaited], &Response::Done(reply, Vec::new()))
    }
    let cues =
        || vec![NamedCue { action: CueAction::PLAY, name: "pop".into(), volume: 1.0, pitch: 1.0, pan: 0.0 }];
    let created = || (GameStatus::default(), cues(), ["gb"].as_slice());
    let ticked = || Ticked {
        cues: cues(),
        samples: Some(Samples { rate: 48_000.0, frames: vec![[0.5; 2]; 4] }),
        packets: vec![Packet { player: 1, data: vec![7].into() }],
        ..Ticked::default()
    };
    let files = game_files().into_iter().map(|file| encoded(&[11], &Ok::<_, String>(vec![file])));
    let seeds = [
        done(0, "memory"),
        done(1, created()),
        done(2, (created(), scene())),
        done(3, ticked()),
        done(4, (ticked(), scene())),
        done(5, scene()),
        done(6, u64::MAX),
        done(7, Some("state")),
        done(8, Some(u64::MAX)),
        done(9, Loaded::Accepted(GameStatus::default())),
        done(10, "memory"),
        encoded(&[11], &Ok::<_, String>(game_files())),
        encoded(&[12], &Err::<(), _>(("it is no plugin", true))),
        encoded(&[13], &FromDisplay::Events(vec![arcade_api::Event::new(arcade_api::EventKind::TEXT, 65)])),
        questions(),
    ];
    seeds.into_iter().chain(files).collect()
}

/// Returns what a worker sends while its game uses each entry of the resource table.
fn questions() -> Vec<u8> {
    let mut sent = vec![6];
    let mut send = |request| {
        sent.extend(encoded(&[], &Response::<u64>::Ask(request)));
        Err(String::new())
    };
    let mut answers = Default::default();
    let mut host = ResourceHost::new(&mut send, &mut answers);
    host.count(CounterAction::START, "level".into());
    host.queue(ResourceRef { batch: "level".into(), ..ResourceRef::new(Kind::LEVEL, "1") });
    host.count(CounterAction::WAIT, "level".into());
    let _ = host.get(ResourceRef::new(Kind::GENERATOR, "twice"));
    let _ = host.resolve(ResourceRef { within: "Cave".into(), ..ResourceRef::new(Kind::MAP, ":@main") });
    host.warn("levels/1.lvl".into(), "/rules/gem".into(), "it is odd".into());
    host.release("level".into());
    let _ = host.list(ResourceRef::new(Kind::LEVEL, ""));
    let _ = host.bytes("levels/1.lvl");
    host.sprite_size("arcade:hero.spr", "left");
    host.blame("levels/1.lvl".into(), "/name".into(), "it is wrong".into());
    sent
}
