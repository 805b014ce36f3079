//! Editing a game in Lua while it is played.

use super::script::{AT_ONCE, TAP, home, quit};
use crate::project::Project;
use arcade_tests::{Home, Tty, keys};

const HERO: &str = "local Hero = {} Hero.__index = Hero
    function Hero:greet() return 'hello' end
    return Hero";

fn watch(main: &str) -> (Home, Tty) {
    let home = home();
    home.write("game/hero.lua", HERO);
    home.write("game/main.lua", format!("{AT_ONCE}{main}"));
    let tty = home.play("terminal game --watch --sound off --record run.replay");
    (home, tty)
}

fn edit(home: &Home, file: &str, old: &str, new: &str) {
    let before = home.read(file);
    assert!(before.contains(old));
    home.write(file, before.replace(old, new));
}

#[test]
fn state_keeps_its_data_and_gets_the_new_code_and_constants() {
    let (home, tty) = watch("
        local Hero, WEAPONS = require 'hero', { sword = { name = 'sword' } }
        local hero = setmetatable({ steps = 0 }, Hero)
        local function cheer() return 'hurrah' end
        state = { hero = hero, weapon = WEAPONS.sword, boss = 'alive', --[[more]] }
        function tick()
            if arcade.was_pressed('a') then
                hero.steps, state.boss, state.cheer, state.itself = hero.steps + 1, nil, cheer, state
                state.weapon = WEAPONS.sword
                arcade.set_score(hero.steps)
            end
        end
        function draw()
            local words = { state.hero:greet(), hero.steps, tostring(state.boss), state.cheer and state.cheer() or '-',
                state.gold or '-', tostring(state.itself == state) }
            arcade.text(table.concat(words, ' ') .. '.', 0, 0)
        end");
    tty.wait_for("hello 0 alive - - false.");
    tty.send(TAP);
    tty.wait_for("hello 1 nil hurrah - true.");
    edit(&home, "game/hero.lua", "hello", "howdy");
    tty.wait_for("howdy 1 nil hurrah - true.");
    edit(&home, "game/main.lua", "--[[more]]", "gold = 7");
    tty.wait_for("howdy 1 nil hurrah 7 true.");
    edit(&home, "game/main.lua", "hurrah", "yippee");
    tty.wait_for("howdy 1 nil yippee 7 true.");
    tty.send(TAP);
    tty.wait_for("howdy 2 nil yippee 7 true.");
    quit(tty);
    assert_eq!(
        (home.logged("game_started").len(), home.json("replay run.replay --game game")["score"].clone()),
        (1, 2.into())
    );
}

#[test]
fn a_broken_edit_leaves_the_game_running_and_a_mended_fault_goes_on_with_its_state() {
    let (home, tty) = watch(
        "state = { taps = 0 }
        function tick()
            if arcade.was_pressed('a') then state.taps, state.since = state.taps + 1, arcade.ticks() end
            if state.since and arcade.ticks() > state.since + 40 then mistake() end
        end
        function draw() arcade.text('taps ' .. state.taps, 0, 0) end",
    );
    tty.wait_for("taps 0");
    edit(&home, "game/main.lua", "function draw()", "function draw(");
    tty.wait_for("main.lua:6:");
    tty.send(TAP);
    tty.wait_for("attempt to call a nil value");
    home.write(
        "game/main.lua",
        home.read("game/main.lua")
            .replace("draw(", "draw()")
            .replace("mistake()", "")
            .replace("'taps '", "'mended '"),
    );
    tty.wait_for("mended 1");
    tty.wait_until_gone("OUT OF ORDER");
    tty.send(TAP);
    tty.wait_for("mended 2");
}

#[test]
fn a_game_with_no_state_table_begins_anew() {
    let (home, tty) = watch(
        "local taps = 0
        function tick() taps = taps + (arcade.was_pressed('a') and 1 or 0) end
        function draw() arcade.text('taps ' .. taps, 0, 0) end",
    );
    tty.wait_for("taps 0");
    tty.send(TAP);
    tty.wait_for("taps 1");
    edit(&home, "game/main.lua", "'taps '", "'again '");
    tty.wait_for("again 0");
    assert!(home.logged_text("notice", "text").iter().any(|text| text.contains("global table `state`")));
}

#[test]
fn an_edited_map_takes_effect_in_the_running_platformer() {
    let home = home();
    let project = Project::from_template(&home, "platformer", "fox", "lua");
    let tty = home.play("terminal fox --watch --sound off");
    tty.wait_for("< Meadow >");
    tty.send(TAP);
    tty.wait_for("Meadow   SCORE 0");
    // The flag comes to where the fox stands.
    project.edit("assets/maps/meadow.tmx", |map| map.replace("x=\"1472\"", "x=\"48\""));
    home.wait_for_entry("game_reloaded", 1);
    tty.send(keys::ENTER);
    tty.wait_for("Ridge   SCORE 100");
    assert_eq!(home.logged("game_started").len(), 1);
}

#[test]
fn an_edit_to_a_first_value_counts_at_any_depth_unless_play_has_changed_it() {
    let (home, tty) = watch("local KINDS = { bat = { speed = 'slow' } }
        state = { player = { x = 0, hat = 'cap' }, luck = math.random(1000000), foes = {} }
        function start() state.foes = { { kind = KINDS.bat }, { kind = KINDS.bat } } end
        local count_up = coroutine.wrap(function() local own = state
            while true do own.count = (own.count or 0) + 1 coroutine.yield() end end)
        function tick()
            if arcade.was_pressed('a') then
                state.player.x, state.counter = state.player.x + 1, state.counter or count_up
                state.counter()
                state.foes[2] = nil
            end
        end
        function draw()
            local player = state.player
            local words = { player.x, player.hat, player.speed or '-', KINDS.bat.speed, #state.foes, state.count or 0 }
            arcade.text(table.concat(words, ' ') .. '. ' .. state.luck, 0, 0)
        end");
    tty.wait_for("0 cap - slow 2 0.");
    tty.send(TAP);
    tty.wait_for("1 cap - slow 1 1.");
    let luck = || tty.first_row().split_once('.').unwrap().1.trim().to_owned();
    let first_luck = luck();
    let source = home.read("game/main.lua").replace("x = 0, hat = 'cap'", "x = 50, hat = 'crown', speed = 2");
    home.write("game/main.lua", source.replace("'slow'", "'fast'"));
    tty.wait_for("1 crown 2 fast 1 1.");
    tty.send(TAP);
    tty.wait_for("2 crown 2 fast 1 2.");
    assert_eq!(luck(), first_luck);
}

#[test]
fn edited_data_is_read_again_by_a_game_with_state() {
    let home = home();
    home.write("game/assets/words.json", r#"["first"]"#);
    home.write(
        "game/main.lua",
        format!(
            "{AT_ONCE}local words = arcade.load('words.json') state = {{}}
        function draw() arcade.text(words[1], 0, 0) end"
        ),
    );
    let tty = home.play("terminal game --watch --sound off");
    tty.wait_for("first");
    edit(&home, "game/assets/words.json", "first", "second");
    tty.wait_for("second");
    assert_eq!(home.logged("game_started").len(), 1);
}

#[test]
fn a_game_that_gets_other_modes_or_another_id_starts_again() {
    let (home, tty) = watch("state = {} function draw() arcade.text('in ' .. arcade.mode(), 0, 0) end");
    tty.wait_for("in classic");
    edit(&home, "game/main.lua", "own_opening", "modes = { { id = 'solo' } }, own_opening");
    tty.wait_for("in solo");
    edit(&home, "game/main.lua", "own_opening", "id = 'other', own_opening");
    assert_eq!(home.wait_for_entry("game_started", 3)["game"], "other");
}

#[test]
fn a_project_is_ranked_beside_its_own_installed_copy() {
    let home = home();
    let tick = "function tick() arcade.set_score(5) if arcade.ticks() > 9 then arcade.win() end end";
    home.write("game/main.lua", format!("{AT_ONCE}{tick}"));
    assert_eq!(home.run("install game").status, Some(0));
    let tty = home.play("terminal game --sound off");
    home.wait_for_entry("game_ended", 1);
    quit(tty);
    assert_eq!(home.json("scores")[0]["ranked"], true);
}
