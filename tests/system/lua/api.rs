//! The table `arcade` does what the SDK does.

use super::script::{home, printed};
use crate::project::compile_plugin;
use arcade_api::Color;
use arcade_tests::{Home, files_in, workspace};
use std::collections::BTreeSet;

/// Returns a home with a project that has the assets of one of the workspace's folders.
fn project(main: &str, assets: &str) -> Home {
    let (home, assets) = (home(), workspace().join(assets));
    home.write("game/main.lua", main);
    for file in files_in(&assets) {
        let name = file.strip_prefix(&assets).unwrap().display();
        home.write(&format!("game/assets/{name}"), std::fs::read(&file).unwrap());
    }
    home
}

#[test]
fn the_annotations_and_the_manual_name_every_function_and_no_other() {
    let home = project("function tick()
        local map = arcade.map('meadow')
        local types = { ['arcade.'] = arcade, ['Body:'] = arcade.body(0, 0, 1, 1), ['Camera:'] = arcade.camera(),
            ['Map:'] = map, ['Layer:'] = map.layers[1], ['Particles:'] = arcade.particles() }
        for prefix, value in pairs(types) do
            for name, member in pairs(getmetatable(value) or value) do
                if type(member) == 'function' then print(prefix .. name) end
            end
        end end", "arcade-core/templates/platformer/assets");
    let real = BTreeSet::from_iter(printed(&home, "game --ticks 1"));
    let read = |path: &str| std::fs::read_to_string(workspace().join(path)).unwrap();
    let annotations = read("arcade-api/lua/arcade.lua");
    let declared = annotations
        .lines()
        .filter_map(|line| Some(line.strip_prefix("function ")?.split('(').next()?.to_owned()));
    assert_eq!(real, declared.collect());
    let manual = read("docs/lua.md");
    let mut own = real.iter().filter_map(|name| name.strip_prefix("arcade."));
    assert_eq!(own.find(|name| !manual.contains(&format!("`{name}`"))), None);
}

#[test]
fn it_has_the_whole_palette() {
    let home = home();
    home.write(
        "game.lua",
        "function tick() for name, rgb in pairs(arcade.colors) do print(name, rgb) end end",
    );
    let expected = Color::PALETTE
        .iter()
        .map(|(name, it)| format!("{name} {}", u32::from_be_bytes([0, it.r, it.g, it.b])));
    assert_eq!(BTreeSet::from_iter(printed(&home, "game.lua --ticks 1")), expected.collect());
}

#[test]
fn it_draws_and_sounds_as_the_same_calls_do_in_c() {
    let home = home();
    compile_plugin(&home, "tests/fixtures/sampler.c", "");
    home.write("game.lua", std::fs::read(workspace().join("tests/fixtures/sampler.lua")).unwrap());
    let [in_c, in_lua] = ["sampler", "game.lua"].map(|game| {
        let run = home.run(&format!("run {game} --ticks 20 --text --screenshot last.png --wav last.wav"));
        assert_eq!((run.status, &*run.stderr), (Some(0), ""));
        (run.stdout, ["last.png", "last.wav"].map(|name| std::fs::read(home.path(name)).unwrap()))
    });
    assert_eq!(in_c.0, in_lua.0);
    assert!(in_c.0.contains("wrapped") && in_c.1 == in_lua.1);
}

#[test]
fn it_reads_each_players_pad_the_keys_and_the_setup() {
    let home = home();
    home.write(
        "game.lua",
        "
        arcade.game { reads_keys = true, reads_sticks = true, width = 320, height = 160,
            modes = { { id = 'one' }, { id = 'two', players = 2 } } }
        print(arcade.mode(), arcade.players(), arcade.seed(),
            arcade.option('size'), arcade.option('none'), arcade.is_demo())
        function tick()
            local now = arcade.ticks() - 1
            if now == 2 then print(arcade.axis_x(), arcade.axis_x(2),
                arcade.was_pressed('b a', 2), arcade.presses(2)[1], arcade.left_stick()) end
            if now == 5 then print(arcade.is_key_down('Q'), arcade.was_key_pressed('q'),
                arcade.is_key_down('shift')) end
            if now == 7 then arcade.set_score(2.9) arcade.end_match(2) end
        end",
    );
    home.write("script", "1-3 left\np2 2 a\n5 key q\n");
    let options = "game.lua --mode two --seed 5 --option size=9 --input script";
    assert_eq!(printed(&home, options), ["two 2 5 9 nil false", "-1 0 true a -1 0", "true true false"]);
    let end = home.json(&format!("run {options} --screenshot last.png"));
    assert_eq!((&end["ticks"], &end["score"]), (&8.into(), &2.into()));
    assert_eq!(image::image_dimensions(home.path("last.png")).unwrap(), (320, 160));
}

#[test]
fn it_reads_data_and_keeps_a_profile() {
    let home = home();
    home.write(
        "game/assets/levels/1.json",
        r#"{"name": "caf\u00e9 \ud83d\ude00\n", "rows": [1, 2.5, -3e2, null, true], /* A comment. */}"#,
    );
    home.write("game/assets/levels/2.json", "[]");
    home.write("game/assets/levels/notes.txt", "");
    home.write("game/assets/raw.bin", [0, 255, 7]);
    home.write("game/main.lua", "arcade.game { profile = true }
        local level = arcade.load('levels/1.json')
        print(level.name == 'café 😀\\n', table.unpack(level.rows, 1, 5))
        print(table.concat(arcade.list('levels'), ' '), arcade.bytes('raw.bin'):byte(1, -1))
        arcade.add('sprites/made.spr', '{\"text\": \"abcd\"}')
        print(arcade.sprite_size('made'), arcade.text_size('abc'), #arcade.wrap('one two three', 60))
        function tick()
            local bag = arcade.profile('bag', { runs = 0 })
            print(bag.runs, bag.note == 'a\"\\0\\\\é', bag.list and bag.list[2], math.type(bag.whole))
            arcade.set_profile('bag', { runs = bag.runs + 1, note = 'a\"\\0\\\\é', list = { 1, 0.1 }, whole = 2.0 })
            print((pcall(arcade.set_profile, 'bad', { print })), (pcall(arcade.set_profile, 'bad', { 1, x = 2 })))
        end");
    let first = printed(&home, "game --ticks 1 --keep");
    assert_eq!(
        first[..3],
        ["true 1 2.5 -300.0 nil true", "@levels/1.json @levels/2.json 0 255 7", "32 24 2"]
    );
    assert!(first[3].starts_with("0 false nil") && first[4] == "false false", "{first:?}");
    assert_eq!(printed(&home, "game --ticks 1")[3], "1 true 0.1 float");
}

#[test]
fn it_reads_changes_and_collides_with_a_map() {
    let home = project("local map = arcade.map('meadow')
        local ground, fox = map:layer('Ground'), arcade.body(map:object('fox'))
        print(map.columns, map.tile_width, #map:objects('beetle'), select(2, pcall(map.layer, map, 'Sea')))
        fox.speed_y = 500
        local function solid(column, row)
            local tile = ground:tile(column, row) return tile and tile.class == 'solid' end
        print(fox:move_and_slide(16, 16, solid).bottom, fox.speed_y, ground:tile_at(fox.x, fox.y + fox.height).class)
        local column, _, _, row = fox:tile_range(16, 16)
        function tick()
            if arcade.ticks() == 2 then ground:set_tile(column, row + 1, 0)
                map:remove_object(map:objects('beetle')[1]) end
            print(ground:tile(column, row + 1) ~= nil, #map:objects('beetle'))
        end
        function draw() arcade.offset(0, 300 - fox.y) map:draw(nil, 0) end", "arcade-core/templates/platformer/assets");
    let lines = printed(&home, "game --ticks 2");
    assert!(lines[0].starts_with("96 16 2 the map meadow has no layer \"Sea\"; it has "), "{}", lines[0]);
    assert_eq!(lines[1..], ["true 0 solid", "true 2", "false 1"]);
    let picture = |ticks: u32| {
        printed(&home, &format!("game --ticks {ticks} --screenshot last.png"));
        image::open(home.path("last.png")).unwrap().to_rgb8()
    };
    assert!(picture(0) == picture(1) && picture(1) != picture(2));
}

#[test]
fn particles_come_from_their_file_and_die() {
    let home = home();
    home.write("game/assets/color_palettes/fire.pal", r#"{"colors": ["red", "red"]}"#);
    home.write(
        "game/assets/particles/puff.par",
        r#"{"emitters": [
        {"count": 5, "life": 4, "speed": 0, "size": 8, "palette": "fire"},
        {"count": 1, "life": 9, "sprite": "arcade:star", "speed": 20, "angle": 0,
         "palette": {"colors": ["white"]}}]}"#,
    );
    home.write(
        "game/main.lua",
        "local sparks = arcade.particles()
        sparks:spawn('puff', 100, 100)
        function tick() sparks:tick() print(sparks:count()) end
        function draw() sparks:draw() end",
    );
    assert_eq!(printed(&home, "game --ticks 11").join(""), "66661111100");
    printed(&home, "game --ticks 3 --screenshot last.png");
    let picture = image::open(home.path("last.png")).unwrap().to_rgb8();
    assert_eq!(picture[(100, 100)].0, [Color::RED.r, Color::RED.g, Color::RED.b]);
    assert_ne!(picture[(140, 100)], picture[(300, 300)]);
}
