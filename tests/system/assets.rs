//! `arcade assets`, and resource files in play: `--watch`, fonts and mazes.

use crate::resources::{MODS, play, quarry};
use arcade_tests::{Home, keys, workspace};
use serde_json::json;

fn copy_sample(home: &Home, name: &str, folder: &str) {
    home.write(
        &format!("{folder}/{name}"),
        std::fs::read(workspace().join("tests/samples").join(name)).unwrap(),
    );
}

#[test]
fn a_reference_resolves_to_its_path_from_the_root() {
    let home = Home::with("");
    for (reference, path) in [
        ("balls/2.png", "images/balls/2.png"),
        ("images/balls/2.png", "images/balls/2.png"),
        ("balls\\2.PNG", "images/balls/2.PNG"),
        ("@sprites/balls/2.png", "sprites/balls/2.png"),
        (":flame.par", "maps/Map1/particles/flame.par"),
        (":@flame.par", "maps/Map1/flame.par"),
        ("Map2:flame.spr", "maps/Map2/sprites/flame.spr"),
        ("button_hover --kind sound_event", "sound_events/button_hover.sfx"),
    ] {
        assert_eq!(
            home.run(&format!("assets resolve {reference} --namespace Map1")).stdout,
            format!("{path}\n")
        );
    }
    for wrong in ["../a.png", "@/etc/a.png", ":a.png", "a"] {
        assert_eq!(home.run(&format!("assets resolve {wrong}")).status, Some(1), "{wrong}");
    }
}

#[test]
fn show_tells_each_kind_and_check_passes_them_all() {
    let home = quarry("");
    copy_sample(&home, "tone.ogg", "game/music");
    copy_sample(&home, "blocks.ttf", "game/font_files");
    image::GrayImage::from_pixel(3, 2, [9].into()).save(home.path("game/grey.png")).unwrap();
    home.write("game/fonts/big.fnt", r#"{"file": "blocks", "size": 40}"#);
    home.write("game/sprites/misfiled.json", r#"{"$schema": "color_palette.json", "image": "@grey.png"}"#);
    home.write("game/pop.sfx.json", r#"{"sounds": ["tone"]}"#);
    for (file, kind, field, value) in [
        ("grey.png", "image", "width", json!(3)),
        ("sprites/ruby.spr", "sprite", "frames", json!(1)),
        ("music/tone.ogg", "sound", "seconds", json!(0.5)),
        ("pop.sfx.json", "sound_event", "sounds", json!(["tone"])),
        ("fonts/big.fnt", "font", "height", json!(40)),
        ("font_files/blocks.ttf", "font_file", "glyphs", json!(3)),
        ("sprites/misfiled.json", "palette", "colors", json!(vec!["#090909ff"; 3])),
        ("particles/glint.par", "particle_effect", "particles", json!(8)),
        ("generators/twice.gen", "generator", "values", json!(["ruby"])),
        ("levels/2.json", "level", "name", json!("Second")),
        ("maps/Cave/main.map", "map", "scenery", json!(1)),
    ] {
        let facts = home.json(&format!("assets show game/{file}"));
        assert_eq!((&facts["kind"], &facts[field]), (&json!(kind), &value), "{file}");
    }
    home.run("assets show grey.png --root game --png out.png");
    assert_eq!(image::open(home.path("out.png")).unwrap().as_bytes(), [9, 9, 9, 255].repeat(6));
    assert_eq!(home.run("check --strict game").status, Some(0));

    home.write("game/particles/glint.par", "{\"emitters\": [\n  {\"sprite\": \"sprak\"}]}");
    let report = home.run("check game").stdout;
    let expected = "glint.par: line 2, column 14: sprak: the game has no sprites/sprak.spr; did you mean";
    assert!(report.contains(expected), "{report}");
}

#[test]
fn a_watched_file_is_reloaded_when_it_changes_breaks_or_appears() {
    let home = quarry("terminal");
    let tty = home.play("terminal --game quarry --assets game --watch --sound off");
    tty.wait_for("Start now");
    tty.send(keys::ENTER);
    tty.wait_for("cave wall");
    home.write("game/maps/Cave/sprites/wall.spr", r#"{"text": "mine wall"}"#);
    tty.wait_for("mine wall");
    home.write("game/maps/Cave/sprites/wall.spr", "{\n\"text\": 7}");
    tty.wait_for("wall.spr: line 2");
    tty.wait_for("??");
    std::fs::remove_file(home.path("game/maps/Cave/sprites/wall.spr")).unwrap();
    home.write(&format!("{MODS}/maps/Cave/sprites/wall.spr"), r#"{"text": "mod wall"}"#);
    tty.wait_for("mod wall");

    home.write("game/levels/2.json", r#"{"$schema": "level.json", "name": "Rewritten", "map": "Pit"}"#);
    let has_the_level = |entry: &serde_json::Value| entry["files"][0] == "levels/2.json";
    arcade_tests::wait_until("the level", || home.logged("resources_reloaded").iter().any(has_the_level));
    tty.send(" ");
    tty.wait_for("Rewritten on Pit");
    assert_eq!(home.logged("game_started").len(), 1);
}

#[test]
fn text_in_a_games_own_font_is_its_picture_in_a_window_and_plain_in_a_terminal() {
    let home = quarry("");
    copy_sample(&home, "blocks.ttf", "game/font_files");
    home.write("game/fonts/big.fnt", r#"{"file": "blocks", "size": 40}"#);
    let (text, complaints) = play(&home, "", "--option font=big --screenshot shot.png");
    assert_eq!((text.lines().nth(10), &*complaints), (Some(&*format!("{:39}AA", "")), ""));
    let shot = image::open(home.path("shot.png")).unwrap().into_rgb8();
    let ink: Vec<_> = (0..640).filter(|x| shot[(*x, 190)].0[0] > 200).collect();
    assert_eq!(ink, Vec::from_iter((296..316).chain(320..340)));

    let (text, complaints) = play(&home, "", "--option font=bog");
    assert!(text.contains(" AA\n") && complaints.lines().count() == 1, "{text}{complaints}");
}

#[test]
fn snake_and_muncher_take_mazes_by_name_and_place_their_faults() {
    let home = Home::with("snake muncher");
    let own = |path: &str| std::fs::read_to_string(workspace().join("games").join(path)).unwrap();
    home.write("mod/mazes.json", r#"["Mine"]"#);
    home.write("mod/mazes/mine.maze", own("snake/assets/mazes/lawn.json").replace("The Lawn", "My Own"));
    assert!(home.run("run snake --mode maze --assets mod --ticks 1 --text").stdout.contains("MY OWN"));
    home.write("mod/levels.json", own("muncher/assets/levels.json").replace(": 62", ": 900"));
    let complaint = home.run("run muncher --assets mod").stderr;
    assert!(
        complaint.contains("levels.json: line 5, column 27: levels[1].ghost_speed is 900"),
        "{complaint}"
    );
}
