//! Sheets, regions, measures, raw bytes and unknown fields, as games in each language meet them.

use crate::project::compile_plugin;
use arcade_tests::{Home, Peer};

pub const WAD: &str = "game/raw/maze.wad";
const SHEET: &str = "game/sprites/sheet.spr";

/// The home has the files of `surveyor` in the folder `game`. Its level has 37 fields that the game lacks.
pub fn surveyor(plugins: &str) -> Home {
    let home = Home::with(plugins);
    let foreign: String = (0..37).map(|number| format!(",\n\"extra{number}\": 0")).collect();
    home.write("game/level.json", format!("{{\"name\": \"Cave\"{foreign}}}"));
    home.write(WAD, b"IWAD\xff\0");
    home.write(SHEET, r#"{"image": "sheet.png", "grid": [8, 16]}"#);
    home.write("game/fonts/small.fnt", r#"{"image": "sheet.png", "width": 3, "height": 5, "chars": "a"}"#);
    let sheet = image::RgbImage::from_fn(16, 16, |x, _| if x < 8 { [255, 0, 0] } else { [0, 0, 255] }.into());
    std::fs::create_dir(home.path("game/images")).unwrap();
    sheet.save(home.path("game/images/sheet.png")).unwrap();
    home.write("script", "3 a\n");
    home
}

/// Returns a home for each language and one for WebAssembly, in which the game is called `surveyor`.
pub fn in_each_language(libs: &str) -> [Home; 4] {
    let compiled = |source| {
        let home = surveyor(libs);
        compile_plugin(&home, source, "");
        home
    };
    let portable = surveyor(libs);
    crate::project::compile_module(&portable, "tests/fixtures/surveyor.c", "");
    [
        surveyor(&format!("surveyor {libs}")),
        compiled("tests/fixtures/surveyor.c"),
        compiled("tests/fixtures/surveyor.cpp"),
        portable,
    ]
}

#[test]
fn rust_c_and_cpp_measure_wrap_slice_and_read_bytes_alike() {
    let pictures = in_each_language("").map(|home| {
        let run =
            home.run("run surveyor --assets game --input script --ticks 5 --text --screenshot last.png");
        let expected = "Cave 6 8x16 score 809.\none two\nthree\n日本語で\nす\n█   ████\n";
        assert!(run.stdout.starts_with(expected) && run.stderr.is_empty(), "{}{}", run.stdout, run.stderr);
        image::open(home.path("last.png")).unwrap().to_rgb8()
    });
    assert_eq!(
        [(7, 80), (32, 80), (63, 95)].map(|at| pictures[0][at].0),
        [[0, 0, 255], [255, 0, 0], [255, 0, 0]]
    );
    assert!(pictures[0] == pictures[1] && pictures[0] == pictures[2]);
}

#[test]
fn a_raw_file_may_be_far_larger_than_data_and_has_a_limit() {
    let home = surveyor("surveyor");
    let with_size = |size: u64| {
        std::fs::File::create(home.path(WAD)).unwrap().set_len(size).unwrap();
        let run = home.run("run surveyor --assets game --ticks 0 --text");
        run.stdout + &run.stderr
    };
    assert!(with_size(9_000_000).starts_with("Cave 9000000 "));
    assert!(with_size(0).starts_with("Cave 0 "));
    assert!(with_size((128 << 20) + 1).contains("raw/maze.wad: it is over the limit of 128 MiB"));
}

#[test]
fn a_replay_and_a_match_name_what_a_tick_has_learnt_and_is_different_now() {
    let [ann, bob] = [(); 2].map(|()| surveyor("surveyor"));
    let options = "--assets game --input script --ticks 60";
    ann.json(&format!("run surveyor {options} --record run.replay"));
    // Only `draw` asks for the size of the first state, and a skin of another colour has the same sizes.
    let skin =
        r#"{"image": "sheet.png", "grid": [8, 16], "color": "lime", "states": {"wide": {"pixels": [".."]}}}"#;
    ann.write(SHEET, skin);
    assert_eq!(ann.json("replay run.replay --assets game")["score"], 809);
    let play_match = || {
        let (host, address) = Peer::host(&ann, &format!("surveyor {options}"));
        (Peer::join(&bob, address, options), host)
    };
    let (guest, host) = play_match();
    assert_eq!([&guest.summary()["score"], &host.summary()["score"]], [809, 809]);

    ann.write(SHEET, r#"{"image": "sheet.png", "grid": [4, 16]}"#);
    assert!(
        ann.run("replay run.replay --assets game").stderr.contains("recorded with another size of sheet")
    );
    let (guest, host) = play_match();
    for failure in [guest.failure(), host.failure()] {
        assert!(failure.contains("plays with another size of sheet"), "{failure}");
    }

    ann.write(WAD, b"PWAD\xff\0");
    assert!(ann.run("replay run.replay --assets game").stderr.contains("another file raw/maze.wad"));
    let (guest, _host) = play_match();
    assert!(guest.failure().contains("the file raw/maze.wad is another at the host"));
}

#[test]
fn unknown_fields_go_to_the_log_and_to_check_unless_the_reader_wants_none() {
    let home = surveyor("surveyor terminal");
    let tty = home.play("terminal --game surveyor --assets game --sound off");
    let last = home.wait_for_entry("unknown_field", 37);
    assert!(
        last["text"].as_str().unwrap().starts_with("level.json: line 11, column 1: extra9: unknown field")
    );
    tty.wait_for("Start now");
    assert!(home.logged_text("notice", "text").iter().all(|notice| !notice.contains("unknown field")));
    drop(tty);

    let check = |options| home.run(&format!("check lib/arcade_surveyor.so --assets game {options}"));
    let (loud, quiet) = (check(""), check("--option quiet=1"));
    assert!(
        loud.stdout.contains("extra0: unknown field") && loud.stdout.contains("and 30 more"),
        "{}",
        loud.stdout
    );
    assert!(
        !quiet.stdout.contains("unknown field") && !quiet.stdout.contains("never uses"),
        "{}",
        quiet.stdout
    );
    assert_eq!([loud.status, quiet.status], [Some(0); 2]);
    home.reset_log();
    home.json("run surveyor --assets game --ticks 1 --option quiet=1 --log log");
    assert!(home.logged("unknown_field").is_empty());
}
