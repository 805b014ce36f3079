//! Version 1 of the interface for WebAssembly is a promise.

use arcade_tests::{Home, keys, workspace};

fn home() -> Home {
    let home = Home::with("terminal");
    home.write("lib/game.wasm", wat::parse_file(workspace().join("tests/frozen/wasm-1/game.wat")).unwrap());
    home
}

#[test]
fn the_game_plays_as_it_did() {
    let home = home();
    home.write("script", "3 a\n5 a\n");
    let run = home.run("run frozen --seed 100 --ticks 32 --input script --text --json --wav sound.wav");
    assert!(
        run.stdout.starts_with("hello\n    <>\n") && run.stderr.is_empty(),
        "{}{}",
        run.stdout,
        run.stderr
    );
    assert!(
        run.stdout.contains("\"score\":121") && run.stdout.contains("5aa9864f5891051d"),
        "{}",
        run.stdout
    );
    let mut sound = hound::WavReader::open(home.path("sound.wav")).unwrap();
    assert!(sound.samples::<i16>().any(|sample| sample.unwrap() != 0));

    for (button, expected) in
        [("b", "B ends it"), ("x", "`of_a_later_arcade`, which only a later arcade has")]
    {
        home.write("script", format!("3 {button}\n"));
        assert!(home.run("run frozen --input script").stderr.contains(expected));
    }
    let check = home.run("check frozen").stdout;
    assert!(check.contains("ok  game-table") && check.contains("snapshots of its memory"), "{check}");
}

#[test]
fn its_global_is_saved_with_its_memory() {
    let home = home();
    let play = |presses: &str, run: usize| {
        let mut tty = home.play("terminal --game frozen --seed 100 --sound off");
        tty.wait_for("Start now");
        if run > 0 {
            tty.send(keys::F7);
            tty.wait_for("Loaded.");
        }
        tty.send(keys::ENTER);
        let (column, _) = tty.wait_for("<>");
        arcade_tests::wait_until("play", || tty.wait_for("<>").0 > column);
        tty.send(presses);
        let (column, _) = tty.wait_for("<>");
        arcade_tests::wait_until("the press", || tty.wait_for("<>").0 > column + 1);
        tty.send(keys::F6);
        tty.wait_for("Saved");
        tty.send(keys::CTRL_C);
        tty.wait_for_exit();
        home.logged("game_ended").pop().unwrap()["score"].clone()
    };
    assert_eq!([play(" ", 0), play("", 1)], [111, 111]);
}
