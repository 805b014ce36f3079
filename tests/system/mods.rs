//! Mods whose files have other formats than the game's, and what `arcade check` says of a mod.

use crate::check::{findings, with_status};
use crate::resources::{MODS, quarry};
use arcade_tests::{Home, keys, workspace};

fn tone() -> Vec<u8> {
    std::fs::read(workspace().join("tests/samples/tone.ogg")).unwrap()
}

/// Writes a white picture of 16x16 pixels, which a terminal shows as two full blocks.
fn write_png(home: &Home, path: &str) {
    std::fs::create_dir_all(home.path(path).parent().unwrap()).unwrap();
    image::RgbImage::from_pixel(16, 16, [255; 3].into()).save(home.path(path)).unwrap();
}

#[test]
fn an_ogg_and_a_png_replace_snakes_files_and_change_nothing_else() {
    let home = Home::with("snake");
    let run = |options: &str| {
        let run = home.run(&format!("run snake --demo --seed 1 --ticks 300 --text --wav out.wav {options}"));
        assert_eq!((run.status, &*run.stderr), (Some(0), ""));
        (run.stdout.lines().next().unwrap().to_owned(), std::fs::read(home.path("out.wav")).unwrap())
    };
    let plain = run("--record plain.replay");
    home.write("skin/sounds/eat.ogg", tone());
    write_png(&home, ".local/share/arcade/mods/snake/sprites/life.png");
    let skinned = run("--assets skin");
    assert!(plain.0.contains("LIVES §") && skinned.0.contains("LIVES ██"), "{}", skinned.0);
    assert!(plain.1 != skinned.1, "it sounds the same");
    assert_eq!(home.run("replay plain.replay --assets skin").status, Some(0));
}

#[test]
fn a_watched_replacement_shows_when_it_comes_and_changes_and_goes() {
    let home = quarry("terminal");
    let replacement = "top/maps/Cave/sprites/wall.png";
    std::fs::create_dir_all(home.path(MODS).parent().unwrap()).unwrap();
    std::fs::rename(home.path("game"), home.path(MODS)).unwrap();
    std::fs::create_dir(home.path("top")).unwrap();
    let tty = home.play("terminal --game quarry --assets top --watch --sound off --lib-option colors=none");
    tty.wait_for("Start now");
    tty.send(keys::ENTER);
    tty.wait_for("cave wall");
    write_png(&home, replacement);
    tty.wait_for("██");
    image::RgbImage::from_pixel(32, 16, [255; 3].into()).save(home.path(replacement)).unwrap();
    tty.wait_for("████");
    std::fs::remove_file(home.path(replacement)).unwrap();
    tty.wait_for("cave wall");
}

#[test]
fn check_names_the_files_of_a_mod_that_the_game_never_uses() {
    let home = Home::with("snake");
    home.write("skin/sounds/eat.ogg", tone());
    home.write("skin/sprites/Life.spr", r#"{"image": "heart", "states": {"life": {}, "violet-life": {}}}"#);
    write_png(&home, "skin/images/heart.png");
    home.write("skin/README.md", "A skin");
    let check = || {
        let (status, found) = findings(&home, "snake --assets skin");
        let detail = found.iter().find(|finding| finding["check"] == "mod-files").unwrap()["detail"].clone();
        (status, with_status(&found, "warning").join(" "), detail.as_str().unwrap().to_owned())
    };
    assert_eq!(check(), (Some(0), String::new(), "the game uses the mod's 3 files".into()));

    for stray in ["sounds/eat.mp3", "sounds/deth.wav", "turn.ogg", "sounds/win.opus"] {
        home.write(&format!("skin/{stray}"), tone());
    }
    let expected = [
        "sounds/deth.wav: the game never uses it; did you mean \"sounds/death.wav\"?",
        "sounds/eat.mp3: the game never uses it; it uses sounds/eat.ogg",
        "sounds/win.opus: the game never uses it: it is an Opus sound; convert it to Ogg Vorbis, WAV, MP3 or FLAC",
        "turn.ogg: the game never uses it; it uses sounds/turn.wav",
    ];
    assert_eq!(check(), (Some(0), "mod-files".into(), expected.join("\n")));
}
