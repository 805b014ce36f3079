//! These tests cover `make` and `make run` in a checkout. The debug build stands in for the release build.

use crate::{ids_in, ids_listed, output_of};
use arcade_tests::{Artifacts, Home, keys, workspace};
use std::os::unix::fs::symlink;

/// Returns a checkout in which Cargo is `echo`, and what it would have built is there already.
fn checkout() -> Home {
    let (home, built) = (Home::with(""), Artifacts::debug());
    std::fs::create_dir_all(home.path("target/quick")).unwrap();
    std::fs::rename(home.path("arcade"), home.path("target/quick/arcade")).unwrap();
    std::fs::remove_dir(home.path("lib")).unwrap();
    for (id, library) in &built.plugins {
        symlink(library, home.path(&format!("target/quick/libarcade_{id}.so"))).unwrap();
    }
    for name in ["Makefile", "games", "gfx-libs", "scripts"] {
        symlink(workspace().join(name), home.path(name)).unwrap();
    }
    home.set("CARGO", "echo").set("NO_INSTALL", "1")
}

fn listed(home: &Home, kind: &str) -> Vec<String> {
    ids_listed(&home.json("list"), kind)
}

#[test]
fn make_run_puts_everything_in_place_and_opens_the_menu_in_the_terminal() {
    let home = checkout();
    let mut tty = home.on_a_terminal("make run", (80, 24));
    tty.wait_for("Muncher");
    tty.send(keys::CTRL_C);
    assert_eq!(tty.wait_for_exit(), Some(0));
    assert_eq!((listed(&home, "games"), listed(&home, "libs")), (ids_in("games"), ids_in("gfx-libs")));
}

#[test]
fn without_sdl2_make_builds_the_rest_and_says_what_is_left_out() {
    let home = checkout().set("PKG_CONFIG_LIBDIR", "nowhere");
    let made = home.command("make --silent").output().unwrap();
    let [packages, notes] = [made.stdout, made.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(made.status.success() && notes.contains("left out: gl3d sdl2"), "{notes}");
    assert!(packages.contains("-p arcade-minifb") && !packages.contains("sdl2"), "{packages}");
    assert_eq!(listed(&home, "libs"), ["minifb", "terminal", "terminal-pixels", "web"]);
}

#[test]
fn without_a_cpp_compiler_make_leaves_the_adapter_out_and_says_so() {
    let home = checkout();
    for (variables, adapters) in [("CXX=missing++", 0), ("", 1)] {
        let made = home.command(&format!("make --silent {variables}")).output().unwrap();
        let notes = String::from_utf8(made.stderr).unwrap();
        assert!(made.status.success(), "{notes}");
        assert_eq!(notes.contains("C++ games is left out"), adapters == 0, "{notes}");
        assert_eq!((listed(&home, "games"), listed(&home, "adapters").len()), (ids_in("games"), adapters));
    }
}

#[test]
fn the_core_the_games_and_the_libs_can_be_made_apart_and_fclean_removes_them() {
    let home = checkout();
    output_of(&mut home.command("make core games"));
    assert_eq!((listed(&home, "games"), listed(&home, "libs")), (ids_in("games"), vec![]));
    output_of(&mut home.command("make graphicals"));
    assert_eq!(listed(&home, "libs"), ids_in("gfx-libs"));
    output_of(&mut home.command("make fclean"));
    assert!(!home.path("arcade").exists() && !home.path("lib").exists());
}
