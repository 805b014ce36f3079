//! A game in Lua is deterministic, and all of it is saved.

use super::script::{AT_ONCE, TAP, home, printed, quit};
use arcade_tests::keys;

#[test]
fn pairs_and_chance_follow_the_seed_and_not_the_process_or_the_frames() {
    let home = home();
    home.write(
        "game.lua",
        "
        local set = {}
        function tick()
            set[{}], set[function() end], set[coroutine.create(print)] = arcade.ticks(), -arcade.ticks(), 0.5
            set['k' .. math.random(1000)] = math.random()
            if arcade.ticks() == 40 then
                local order = {}
                for _, value in pairs(set) do order[#order + 1] = value end
                print(table.concat(order, ' '))
            end
        end
        function draw() for _ = 1, 50 do set[{}] = math.random() end end",
    );
    let order = |options: &str| printed(&home, &format!("game.lua --ticks 40 {options}"));
    let first = order("--seed 1");
    assert!(first[0].split(' ').count() > 150 && first != order("--seed 2"));
    assert_eq!(first, order("--seed 1 --option moves=every-address"));
    home.play("terminal game.lua --seed 1 --ticks 40 --demo --sound off").wait_for_exit();
    assert_eq!(home.logged_text("plugin_output", "text"), first);
}

/// A change to these would keep old replays from verifying, whichever compiler has built the interpreter.
#[test]
fn the_order_of_pairs_and_the_first_numbers_stay_as_they_are() {
    let home = home();
    home.write(
        "game.lua",
        "function tick()
        local set, order = { north = 'n', east = 'e', south = 's', west = 'w' }, ''
        for index = 1, 6 do set[{}] = index end
        for _, value in pairs(set) do order = order .. value end
        print(order, math.random(1000), math.random(1000), math.sin(1)) end",
    );
    assert_eq!(printed(&home, "game.lua --ticks 1 --seed 7"), ["w2n45es631 832 216 0.8414709848079"]);
}

#[test]
fn closures_and_a_suspended_coroutine_are_saved_and_go_on_in_another_process() {
    let home = home();
    home.write(
        "game.lua",
        format!(
            "{AT_ONCE}
        local function counter() local count = 0 return function() count = count + 1 return count end end
        local next_count, shown = counter(), 'nothing'
        local story = coroutine.wrap(function()
            for _, word in ipairs {{ 'one', 'two', 'three' }} do pcall(coroutine.yield, word) end
        end)
        function tick() if arcade.was_pressed('a') then shown = story() .. ' ' .. next_count() end end
        function draw() arcade.text(shown, 0, 0) end"
        ),
    );
    let tty = home.play("terminal game.lua --sound off");
    for (before, after) in [("nothing", "one 1"), ("one 1", "two 2")] {
        tty.wait_for(before);
        tty.send(keys::F6);
        tty.send(TAP);
        tty.wait_for(after);
    }
    quit(tty);

    let tty = home.play("terminal game.lua --sound off --record run.replay");
    tty.wait_for("nothing");
    tty.send(keys::F7);
    for shown in ["one 1", "two 2"] {
        tty.wait_for(shown);
        tty.send(TAP);
    }
    tty.wait_for("three 3");
    quit(tty);
    assert_eq!(
        home.json("replay run.replay --game game.lua")["checksum"],
        home.logged("quit")[0]["checksum"]
    );

    home.write("game.lua", home.read("game.lua") + "\n-- An edit.");
    let tty = home.play("terminal game.lua --sound off");
    tty.wait_for("nothing");
    tty.send(keys::F7);
    tty.wait_for("another build");
    assert!(home.json("saves list game.lua").as_array().unwrap().iter().any(|save| save["kind"] == "state"));
}
