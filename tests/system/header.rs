//! `arcade.h` and `arcade.hpp`, beyond what the templates of `arcade new` use.

use crate::project::{compile, compile_plugin, succeed};
use arcade_api::abi;
use arcade_tests::{Home, wait_until, workspace};

#[test]
fn the_headers_compile_alone_and_twice_without_warnings() {
    let home = Home::with("");
    for (compiler, header) in [
        ("cc -xc -std=c99", "arcade.h"),
        ("cc -xc -std=c99", "arcade_standalone.h"),
        ("c++ -xc++ -std=c++17", "arcade.h"),
        ("c++ -xc++ -std=c++17", "arcade.hpp"),
        ("c++ -xc++ -std=c++17", "arcade_maps.hpp"),
    ] {
        home.write("source", format!("#include \"{header}\"\n").repeat(2));
        let warnings = "-Wall -Wextra -pedantic -Wconversion -Wshadow -Werror";
        let mut command = home.command(&format!("{compiler} {warnings} -fsyntax-only source -I"));
        succeed(command.arg(workspace().join("arcade-api/include")));
    }
}

#[test]
fn saving_clears_the_padding_of_a_state_and_nothing_else() {
    let home = Home::with("");
    home.write("padded.cpp", "#include \"fixtures/padded.c\"");
    let tests = format!("-o padded -I{}", workspace().join("tests").display());
    for source in ["tests/fixtures/padded.c", home.path("padded.cpp").to_str().unwrap()] {
        compile(&home, source, &tests);
        succeed(&mut home.command("./padded"));
    }
}

#[test]
fn every_struct_has_the_same_size_in_c_as_in_rust() {
    use abi_stable::type_layout::{TLData, TypeLayout};
    use std::collections::BTreeMap;
    fn collect(layout: &'static TypeLayout, sizes: &mut BTreeMap<&str, usize>) {
        let mut fields: Vec<_> = layout.phantom_fields().iter().collect();
        if let TLData::Struct { fields: own } = layout.data() {
            sizes.insert(layout.name(), layout.size());
            fields.extend(own.iter());
        }
        for field in fields {
            let parameters = field.function_range().iter().flat_map(|call| call.param_type_layouts.iter());
            parameters.map(|layout| layout()).chain([field.layout()]).for_each(|inner| collect(inner, sizes));
        }
    }
    let mut sizes = BTreeMap::new();
    collect(abi::layout(), &mut sizes);
    sizes.retain(|name, _| !["Contract", "Array", "()"].contains(name));
    assert!(sizes.len() > 35, "{sizes:?}");

    let home = Home::with("");
    let assertion = |(name, size)| format!("_Static_assert(sizeof(Arcade{name}) == {size}, \"{name}\");\n");
    home.write("sizes.c", sizes.into_iter().map(assertion).collect::<String>());
    succeed(
        home.command("cc -fsyntax-only sizes.c -include")
            .arg(workspace().join("arcade-api/include/arcade.h")),
    );
}

#[test]
fn the_conveniences_embed_load_draw_sound_and_save() {
    let home = Home::with("");
    home.write("assets/levels/first é.json", "[1,2]");
    home.write("assets/sprites/mark.spr", r#"{"states": {"x": {"text": "><"}, "o": {"text": "()"}}}"#);
    compile(&home, "tests/fixtures/conveniences.c", "-DSELF_TEST -o self-test");
    succeed(&mut home.command("./self-test"));

    compile_plugin(&home, "tests/fixtures/conveniences.c", "");
    home.write("script", "1 down\n3 down\n5 down\n7 up\n9 a\n");
    let run = home.run("run conveniences --input script --text --json --screenshot last.png --wav sound.wav");
    assert!(run.stdout.starts_with("><()\n  ><\n     [1,2]\naé★𝄞\n"), "{}{}", run.stdout, run.stderr);
    assert!(run.stdout.contains("\"score\":2"), "{}", run.stdout);
    let picture = image::open(home.path("last.png")).unwrap().to_rgb8();
    assert_eq!([picture[(600, 300)].0, picture[(600, 301)].0], [[1, 2, 3], [0xf0, 0x38, 0x4d]]);
    let mut sound = hound::WavReader::open(home.path("sound.wav")).unwrap();
    assert!(sound.samples::<i16>().skip(48_000 * 2 * 8).any(|sample| sample.unwrap() != 0), "it loops");
    assert!(home.run("run conveniences --option level=2").stderr.contains("the game has no second"));
}

/// It scores the length of a file that it reads through the table which it has asked for by name.
const ASKS_THE_HOST: &str = r#"
#include "arcade.h"

typedef struct { int unused; } Asker;

static void start(Asker *game, ArcadeContext *cx) {
    (void)game;
    if (arcade_host_extension(cx, "arcade.resources/2")) cx->status = arcade_failure("a later table was found");
}

static void tick(Asker *game, ArcadeContext *cx) {
    const ArcadeResourceTable *table = arcade_host_extension(cx, ARCADE_RESOURCES_EXTENSION);
    ArcadeReference reference = arcade_reference("rules.json", NULL, NULL);
    ArcadeResolved file = {.size = sizeof file};
    (void)game;
    cx->status = table->get(table->context, &reference, &file);
    cx->progress->score = (int64_t)file.json.len;
}

static void draw(const Asker *game, const ArcadeCanvas *canvas) { (void)game, (void)canvas; }

ARCADE_EXPORT_GAME(Asker, start, tick, draw, .info.id = ARCADE_STR("asker"));
"#;

#[test]
fn the_host_gives_its_resource_table_by_name_and_null_for_an_unknown_name() {
    let home = Home::with("");
    home.write("asker.c", ASKS_THE_HOST);
    home.write("files/rules.json", "[1, 2]");
    compile_plugin(&home, home.path("asker.c").to_str().unwrap(), "");
    assert_eq!(home.json("run asker --assets files --ticks 2")["score"], "[1,2]".len());
}

#[test]
fn an_exception_stops_at_the_border_of_a_game_and_its_message_is_shown() {
    let home = Home::with("");
    compile_plugin(&home, "tests/fixtures/thrower.cpp", "");
    assert_eq!(home.json("run thrower")["ticks"], 600);
    for place in ["start", "tick", "draw", "save", "number"] {
        // In the core's own process, an exception that got through would abort it.
        let run = home.run(&format!("run thrower --in-process --option at={place}"));
        let expected =
            if place == "number" { "no std::exception".into() } else { format!("thrown in {place}") };
        assert!(run.status == Some(1) && run.stderr.contains(&expected), "{place}: {}", run.stderr);
    }
}

#[test]
fn a_cpp_lib_that_throws_gives_way_to_another_and_its_sound_method_is_found() {
    let home = Home::with("witness terminal");
    compile_plugin(&home, "tests/fixtures/thrower.cpp", "-DLIB");
    let tty = home.play("thrower --game witness --sound thrower");
    assert!(home.wait_for_entry("lib_failed", 1)["reason"].as_str().unwrap().contains("thrown in present"));
    tty.wait_for("score 0");
    wait_until("sound", || home.logged_text("plugin_output", "text").contains(&"asked for sound".to_owned()));
}
