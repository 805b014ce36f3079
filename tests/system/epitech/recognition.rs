//! Which libraries the adapter takes, and what the user is told of the rest.

use super::{GAME, add_assets, build, home, library, run};
use arcade_tests::{Home, keys};

const PLUGINS: &str = ".local/share/arcade/plugins";

#[test]
fn a_file_in_a_plugin_folder_is_in_the_menu_under_its_own_name_beside_the_arcades_snake() {
    let home = Home::with("epitech snake terminal");
    home.write(&format!("{PLUGINS}/lib_arcade_snake.so"), library());
    add_assets(&home, PLUGINS, "");
    let list = home.json("list");
    assert_eq!([&list["games"][0]["id"], &list["games"][1]["id"]], ["epitech-snake", "snake"]);

    let tty = home.play("terminal");
    // The menu may have opened on the other snake, before this one was probed.
    tty.wait_for("Snake (Epit");
    if tty.text().contains("Snake (Epitech)") {
        tty.send(keys::UP);
    }
    tty.wait_for("SNAKE (EPITECH)");
    tty.wait_for("keeps no score");
    tty.wait_for("be saved");
    assert!(!tty.text().contains("Epitech C++"), "the adapter is no game");
    tty.send(keys::ENTER);
    assert_eq!(home.wait_for_entry("game_started", 1)["game"], "epitech-snake");
}

#[test]
fn odd_file_names_give_plain_ids_of_their_own() {
    let home = Home::with("epitech");
    let long = ["a", "b"].map(|last| "long".repeat(9) + last);
    for name in ["libpong", "lib_arcade_Snake (1)", "蛇", "龍", &long[0], &long[1]] {
        home.write(&format!("{PLUGINS}/{name}.so"), library());
    }
    let list = home.json("list");
    let ids: Vec<_> =
        list["games"].as_array().unwrap().iter().map(|game| game["id"].as_str().unwrap()).collect();
    assert!(ids.len() == 6 && ids.contains(&"epitech-pong") && ids.contains(&"epitech-snake-1"), "{ids:?}");
}

#[test]
fn it_plays_however_it_was_optimised_and_linked() {
    let home = home("", "");
    let expected = run(&home, "5 right, 9 a", "--ticks 30 --seed 1").stdout;
    assert!(expected.contains("@@") && expected.contains("ms 483."), "{expected}");
    for options in
        ["-O0", "-O2 -s -fno-plt -Wl,-z,now", "-Os -flto -fvisibility=hidden", "-O0 -static-libstdc++"]
    {
        build(&home, "lantern.cpp", GAME, options);
        assert_eq!(run(&home, "5 right, 9 a", "--ticks 30 --seed 1").stdout, expected, "{options}");
    }
}

#[test]
fn whatever_only_has_the_same_names_is_refused_with_the_reason_and_no_method_is_called() {
    let home = Home::with("epitech");
    for (source, options, reason) in [
        ("stranger.cpp", "", "its arcade::IGame is not that of Ludonope's ArcadeInterfaces 1.0.3"),
        ("stranger.cpp", "-DCRASHES", "its arcade::IGame is not that of"),
        ("stranger.cpp", "-Darcade=other", "it holds no game class of"),
        ("stranger.cpp", "-DGRAPHICS", "it is a graphics lib for Epitech's arcades"),
        ("lantern.cpp", "-O0 -DSWAPPED_TILE", "its arcade::ITile is not that of"),
        ("lantern.cpp", "-O0 -D_GLIBCXX_USE_CXX11_ABI=0", "the strings of GCC 4"),
        ("lantern.cpp", "-O0 -s -fvisibility=hidden", "build it without stripping"),
        ("lantern.cpp", "-O0 -DRETURNS_ANOTHER_CLASS", "an object of another class"),
    ] {
        build(&home, source, GAME, options);
        for command in ["run {} --log log", "check {}"] {
            home.reset_log();
            let refused = home.run(&command.replace("{}", GAME));
            let said = refused.stdout + &refused.stderr;
            assert!(refused.status == Some(1) && said.contains(reason), "{options}: {said}");
            assert!(!said.contains("crashed") && !home.read("log").contains("called"), "{options}: {said}");
        }
    }
}

#[test]
fn a_damaged_game_and_a_broken_plugin_keep_the_cores_reason() {
    let home = Home::with("epitech misfit");
    home.write("lib/half.so", &library()[..library().len() / 8]);
    let rejected = &home.json("list")["rejected"];
    let reasons = [0, 1].map(|index| rejected[index]["reason"].as_str().unwrap());
    assert!(reasons.iter().all(|reason| !reason.contains("Epitech")), "{reasons:?}");
}

#[test]
fn without_the_adapter_the_refusal_names_it() {
    let home = Home::with("");
    home.write(GAME, library());
    assert!(home.run(&format!("run {GAME}")).stderr.contains("the adapter \"epitech\""));
}

#[test]
fn check_passes_and_marks_what_is_not_needed() {
    let report = home("", "").json(&format!("check {GAME}"));
    let checks = report[0]["checks"].as_array().unwrap();
    let found = |name: &str| checks.iter().find(|finding| finding["check"] == name).unwrap();
    assert_eq!(
        ["determinism", "save-load", "damaged-state"].map(|name| found(name)["status"].as_str().unwrap()),
        ["passed", "not_needed", "not_needed"]
    );
    assert!(found("library")["detail"].as_str().unwrap().ends_with("which has no score"));
}

#[test]
fn install_links_the_game_so_that_it_keeps_its_assets() {
    let home = home("", "clockless");
    assert!(home.run(&format!("install {GAME}")).stdout.contains("It is a link to"));
    let played = home.run("run epitech-lantern --ticks 1 --text");
    assert!(played.stdout.contains("steps 2 nets 2.") && played.stderr.is_empty(), "{}", played.stderr);

    let other = "other/lib_arcade_lantern.so";
    home.write(other, library());
    assert!(home.run(&format!("install {other}")).stdout.contains(&format!("/{GAME}. To have both")));
    std::fs::remove_file(home.path(other)).unwrap();
    assert!(home.run("list").stdout.contains(&format!("/{other}, which is gone")));
    assert_eq!(home.run("uninstall epitech-lantern").status, Some(0));
    assert!(home.path(GAME).exists() && home.json("list")["games"][0].is_null());
}
