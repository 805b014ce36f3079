//! A mod's file overrides the game's of the same kind and name, whatever their formats.

use super::*;
use crate::assets::protocol::ResourceQuery;
use arcade_formats::{Kind, ResourceRef};
use tempfile::TempDir;

const LEVEL: &[u8] = br#"{"name": "Own", "map": "Cave"}"#;
const OTHER_LEVEL: &[u8] = br#"{"$schema": "level.json", "name": "Modded", "map": "Cave"}"#;

type Files<'a> = &'a [(&'a str, &'a [u8])];

fn folder(files: Files) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, content) in files {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    folder
}

fn modded(own: Files, folder: &TempDir, recorded: Digests) -> Assets {
    let overrides = Overrides { folders: vec![folder.path().into()], recorded, ..Overrides::default() };
    Assets::overridden(source(own).embedded, &overrides)
}

fn ask(assets: &Assets, query: ResourceQuery) -> ResourceReply {
    assets.serve(ResourceRequest(Vec::new(), query)).unwrap()
}

/// Returns the file that is loaded for the game's first. Each mod is a list of paths.
fn chosen(own: &[&str], mods: &[&[&str]]) -> String {
    fn empty<'a>(paths: &[&'a str]) -> Vec<(&'a str, &'static [u8])> {
        paths.iter().map(|path| (*path, &b"{}"[..])).collect()
    }
    let folders: Vec<_> = mods.iter().map(|paths| folder(&empty(paths))).collect();
    let paths = folders.iter().map(|folder| folder.path().into()).collect();
    Tree::new(Source { folders: paths, ..source(&empty(own)) }).file_for(own[0])
}

#[test]
fn any_format_of_the_kind_or_of_its_stand_in_replaces_a_file() {
    for (own, replacement) in [
        ("sounds/eat.wav", "sounds/Eat.OGG"),
        ("sounds/tune.wav", "music/tune.mp3"),
        ("sound_events/pop.sfx", "sounds/pop.flac"),
        ("sprites/life.spr", "sprites/life.png"),
        ("sprites/life.spr.json", "sprites/life.aseprite"),
        ("maps/Cave/sprites/a/life.2.spr", "maps/Cave/images/a/life.2.png"),
        ("font_files/title.ttf", "font_files/title.otf"),
        ("levels/1.lvl", "levels/1.lvl.json"),
        ("gems/ruby.gem", "gems/ruby.json"),
        ("gems/ruby.gem.json", "gems/ruby.gem"),
    ] {
        assert_eq!(chosen(&[own], &[&[replacement]]), replacement);
    }
    for (own, other) in [
        ("sounds/eat.wav", "sounds/eat.png"),
        ("sounds/eat.wav", "sounds/more/eat.ogg"),
        ("images/life.png", "images/life.spr"),
        ("levels/1.lvl", "levels/1.json"),
        ("mazes/lawn.hard.json", "mazes/lawn.json"),
    ] {
        assert_eq!(chosen(&[own], &[&[other]]), own);
    }
}

#[test]
fn the_first_folder_wins_and_within_one_the_very_name() {
    let (wav, ogg) = ("sounds/eat.wav", "sounds/eat.ogg");
    assert_eq!(chosen(&[wav], &[&[ogg], &[wav]]), ogg);
    assert_eq!(chosen(&[wav], &[&[wav], &[ogg]]), wav);
    assert_eq!(chosen(&[wav], &[&[ogg, wav]]), wav);
    assert_eq!(chosen(&[wav, ogg], &[&[ogg]]), wav);
    assert_eq!(chosen(&["sound_events/eat.sfx", wav], &[&[ogg]]), "sound_events/eat.sfx");
}

#[test]
fn a_picture_stands_for_every_state_but_a_sheet_replaces_only_the_sheet() {
    let (png, sheet) = (numbered_png(2, 1), br#"{"image": "ball", "region": [1, 0, 1, 1]}"#);
    let folder = folder(&[("images/life.png", &png), ("images/ball.png", &png)]);
    let own: Files =
        &[("sprites/life.spr", br#"{"states": {"up": {"text": "x"}}}"#), ("sprites/ball.spr", sheet)];
    let assets = modded(own, &folder, Digests::new());
    assert_eq!(reds(&assets.cel("life.spr", "up", 0).picture), [1, 2]);
    assert_eq!(reds(&assets.cel("ball.spr", "", 0).picture), [2]);
    assert_eq!(assets.take_warnings(), [""; 0]);
}

#[test]
fn a_game_sees_nothing_of_a_skin() {
    let folder = folder(&[("sprites/life.png", &numbered_png(1, 1)), ("sprites/dot.ase", &aseprite_file())]);
    let own: Files = &[("sprites/life.spr", br#"{"text": "x"}"#), ("sprites/dot.spr", br#"{"text": "."}"#)];
    let seen = |assets: Assets| {
        let sprite = |name| ResourceRef::new(Kind::SPRITE, name);
        let queries = [
            ResourceQuery::List(sprite("")),
            ResourceQuery::Resolve(sprite("dot")),
            ResourceQuery::Get(sprite("life")),
        ];
        let replies = queries.map(|query| format!("{:?}", ask(&assets, query)));
        (replies, assets.digests(), assets.digests_of_all_data(), assets.is_modded())
    };
    assert_eq!(seen(modded(own, &folder, Digests::new())), seen(Assets::new(source(own))));
}

#[test]
fn replaced_data_shows_in_the_digests_and_a_replay_keeps_the_data_that_it_had() {
    let (own, folder): (Files, _) = (&[("levels/1.lvl", LEVEL)], folder(&[("levels/1.json", OTHER_LEVEL)]));
    let played = |assets: &Assets| {
        let level = |name| ResourceRef::new(Kind::LEVEL, name);
        let names = ask(assets, ResourceQuery::List(level(""))).names;
        (names.join(" "), ask(assets, ResourceQuery::Get(level("1"))).json.contains("Modded"))
    };
    let assets = modded(own, &folder, Digests::new());
    assert_eq!(played(&assets), ("@levels/1.lvl".into(), true));
    assert!(assets.is_modded());
    assert_ne!(assets.digests_of_all_data(), Assets::new(source(own)).digests_of_all_data());
    assert_eq!(played(&modded(own, &folder, assets.digests())), played(&assets));

    // In 1.0 the two files lay side by side, as they do here.
    let earlier = Assets::new(source(&[own[0], ("levels/1.json", OTHER_LEVEL)]));
    assert_eq!(played(&earlier), ("@levels/1.json @levels/1.lvl".into(), false));
    assert_eq!(played(&modded(own, &folder, earlier.digests())), played(&earlier));
}

#[test]
fn a_mods_file_in_a_format_that_does_not_load_is_named_unless_another_has_replaced_it() {
    let own: Files = &[("sounds/eat.wav", b"?"), ("sounds/win.wav", b"?")];
    let folder = folder(&[("sounds/eat.opus", b"?"), ("sounds/win.opus", b"?"), ("sounds/win.ogg", b"?")]);
    let [warning] = modded(own, &folder, Digests::new()).take_warnings().try_into().unwrap();
    assert!(warning.starts_with("sounds/eat.opus cannot replace sounds/eat.wav: it is an Opus"), "{warning}");
}
