//! These tests cover version 1.0 of the contract: its header, and a game and a lib written against it.

use crate::project::succeed;
use arcade_api::Color;
use arcade_tests::{Home, wait_until, workspace};
use std::collections::BTreeMap;

const FROZEN: &str = "tests/frozen/1.0";
const CURRENT: &str = "arcade-api/include";
const SCRIPT: &str =
    "1-20 right\n21-40 left\n41 down\n43 down\n45-64 right\n65-84 left\n85 down\n87 down\n90-110 right\n";

/// The frozen header reproduces the old binaries, and the current header tests the old source.
fn home_with_plugins(header: &str) -> Home {
    let home = Home::with("");
    let copy = |from: &str, name: &str| {
        home.write(name, std::fs::read(workspace().join(from).join(name)).unwrap());
    };
    copy(header, "arcade.h");
    for name in ["game.c", "lib.c", "assets/rules.json", "assets/sprites/yard.spr"] {
        copy(FROZEN, name);
    }
    for name in ["game", "lib"] {
        let options = "-std=c99 -O2 -Wall -Wextra -pedantic -Werror -shared -fPIC";
        succeed(&mut home.command(&format!("cc {options} -o lib/{name}.so {name}.c")));
    }
    home
}

#[test]
fn the_game_plays_as_it_did() {
    for header in [FROZEN, CURRENT] {
        let home = home_with_plugins(header);
        home.write("script", SCRIPT);
        let run = home.json("run crates --seed 7 --option pay=double --input script");
        assert_eq!((&run["score"], &run["over"]), (&150.into(), &true.into()), "{header}: {run}");
        assert_eq!(run["checksum"], "e0d33f14433ab1e2", "{header}");
        let text = home.run("run crates --seed 7 --ticks 1 --text").stdout;
        assert!(text.starts_with("########################\n##@@") && text.contains("[]"), "{text}");
    }
}

#[test]
fn the_lib_shows_the_game_and_sends_it_keys() {
    for header in [FROZEN, CURRENT] {
        let home = home_with_plugins(header);
        let mut tty = home.play("files --game crates");
        let (lamp, green) = ((208 * 640 + 368) * 4, Color::bytes_of(&[Color::GREEN]).to_vec());
        wait_until("the lamp, with no countdown over it", || {
            std::fs::read(home.path("frame.rgba"))
                .is_ok_and(|frame| frame.get(lamp..lamp + 4) == Some(&green))
        });
        let tap = |keys| {
            home.write("keys.part", keys);
            std::fs::rename(home.path("keys.part"), home.path("keys")).unwrap();
            wait_until("the keys to be taken", || !home.path("keys").exists());
        };
        // Keys are dropped until the countdown is over, and only then do ticks see them.
        wait_until("a key to count", || {
            tap("k");
            home.logged_text("plugin_output", "text").contains(&"counted".to_owned())
        });
        tap(".");
        assert_eq!(tty.wait_for_exit(), Some(0));
        assert!(home.json("scores crates")[0]["score"].as_i64() > Some(0), "{header}");
    }
}

#[test]
fn both_pass_the_checks() {
    let run = home_with_plugins(FROZEN).run("check lib/game.so lib/lib.so");
    assert_eq!(run.status, Some(0), "{}{}", run.stdout, run.stderr);
}

/// Asks the compiler about all that a header defines, and returns two numbers for each name.
fn definitions_in(folder: &str) -> BTreeMap<String, (u64, u64)> {
    let header = std::fs::read_to_string(workspace().join(folder).join("arcade.h")).unwrap();
    let last_word = |text: &str| {
        let mut words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        words.rfind(|word| !word.is_empty()).unwrap().to_owned()
    };
    let (mut facts, mut fields) = (Vec::new(), None::<Vec<String>>);
    for line in header.lines().filter(|line| !line.trim_start().starts_with("//")) {
        match (line.split_whitespace().collect::<Vec<_>>().as_slice(), &mut fields) {
            (["typedef", "struct", "{"], _) => fields = Some(Vec::new()),
            (["}", name], Some(own)) => {
                let name = last_word(name);
                facts.push((name.clone(), format!("sizeof({name}), 0")));
                facts.extend(own.iter().map(|field| {
                    (
                        format!("{name}.{field}"),
                        format!("offsetof({name}, {field}), sizeof(({name} *)0)->{field}"),
                    )
                }));
                fields = None;
            }
            // A line with deeper indentation continues a function's parameters.
            (_, Some(own)) if !line.starts_with("     ") => own.push(match line.split_once("(*") {
                Some((_, rest)) => last_word(rest.split(')').next().unwrap()),
                None => last_word(line.split(['[', ';']).next().unwrap()),
            }),
            (["#define", name, value], _) if value.starts_with(char::is_numeric) => {
                facts.push((name.to_string(), format!("{name}, 0")));
            }
            (["#define", name, value], _) if name.ends_with("_EXTENSION") => {
                facts.push((format!("{name} {}", value.trim_matches('"')), "0, 0".to_owned()));
            }
            (["static", "inline", ..], _) => {
                facts.push((last_word(line.split('(').next().unwrap()), "0, 0".to_owned()));
            }
            _ => {}
        }
    }
    let home = Home::with("");
    let calls: String = facts.iter().map(|(_, numbers)| format!("say({numbers});\n")).collect();
    let say = r#"void say(size_t a, size_t b) { printf("%zu %zu\n", a, b); }"#;
    home.write("facts.c", format!("{header}\n{say}\nint main(void) {{\n{calls}}}\n"));
    succeed(&mut home.command("cc -o facts facts.c"));
    let answers = succeed(&mut home.command("./facts"));
    let numbers = answers.lines().map(|line| line.split_once(' ').unwrap());
    let numbers = numbers.map(|(first, second)| (first.parse().unwrap(), second.parse().unwrap()));
    facts.into_iter().map(|(name, _)| name).zip(numbers).collect()
}

#[test]
fn the_header_has_only_grown() {
    let (old, new) = (definitions_in(FROZEN), definitions_in(CURRENT));
    // A pen never leaves its plugin, so only the names of its fields must stay. The style in it grows.
    let is_of_a_pen = |name: &str| name.starts_with("ArcadePen.");
    assert_eq!((old["ArcadeGameTable.tick"], old["ARCADE_BUTTONS_A"]), ((32, 8), (16, 0)));
    for (name, numbers) in &old {
        let may_grow = name == "ARCADE_ABI_MINOR" || name.starts_with("Arcade") && !name.contains('.');
        let is_kept =
            new.get(name).is_some_and(|now| now == numbers || may_grow && now > numbers || is_of_a_pen(name));
        assert!(is_kept, "{name} was {numbers:?}, and is {:?}", new.get(name));
    }
    for (name, (offset, _)) in new.iter().filter(|(name, _)| !old.contains_key(*name) && !is_of_a_pen(name)) {
        let old_size = name.split_once('.').and_then(|(owner, _)| old.get(owner));
        assert!(old_size.is_none_or(|(size, _)| offset >= size), "{name} lies in what was padding");
    }
}
