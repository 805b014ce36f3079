//! An error names its file and its line.

use super::script::{AT_ONCE, TAP, home};
use arcade_tests::{Home, keys, wait_until};

#[test]
fn each_mistake_is_named_with_its_line() {
    let home = home();
    for (source, expected) in [
        ("function tick(\n", "game.lua:2: <name> or '...' expected"),
        (
            "local function f(a)\nreturn a.b.c end\nfunction tick()\nf({})\nend",
            "game.lua:2: attempt to index a nil value (field 'b')\n  \
             game.lua:2: in function 'f'\n  game.lua:4: in function 'tick'\n",
        ),
        (
            "function tick() pcall(function()\n\nwhile true do end end) end",
            "game.lua:3: it has run for too long",
        ),
        (
            "function tick() coroutine.resume(coroutine.create(function()\nrepeat until false end)) end",
            "game.lua:2: it has run for too long",
        ),
        (
            "function draw()\n('a'):rep(99):find(('a*'):rep(20) .. 'b') end",
            "game.lua:2: it has run for too long",
        ),
        (
            "function tick() local s = 'x' pcall(function()\nwhile true do s = s .. s end end) end",
            "game.lua:2: its values are over the limit of 48 MiB",
        ),
        ("local function r()\nreturn 1 + r() end function tick() r() end", "game.lua:2: stack overflow"),
        ("function tick()\nerror({}) end", "game.lua:2: table: 0x"),
        ("function tick()\nerror('\\27[2J\\narcade: forged') end", "game.lua:2: \u{fffd}[2J arcade: forged"),
        (
            "function draw()\narcade.sprite('x', 1) end",
            "game.lua:2: bad argument #3 to 'sprite' (number expected",
        ),
        (
            "function draw()\narcade.rect(0 / 0, 1, 1, 1) end",
            "game.lua:2: bad argument #1 to 'rect' (it is infinite or not a number)",
        ),
        (
            "function draw()\narcade.text('x', 1, 1, { colour = 'red' }) end",
            "game.lua:2: there is no field \"colour\"; there are color,",
        ),
        (
            "function tick()\narcade.is_down('jump') end",
            "game.lua:2: there is no button \"jump\"; there are left,",
        ),
        ("function tick()\narcade.sprite('x', 1, 1) end", "game.lua:2: 'sprite' works only in draw"),
        ("function draw()\narcade.play('x') end", "game.lua:2: 'play' does not work in draw"),
        ("function tick()\narcade.profile('x') end", "game.lua:2: this needs `profile = true`"),
        ("function tick()\narcade.load('none.json') end", "game.lua:2: none.json: the game has no"),
        ("math.randomseed(os.time())", "game.lua:1: a game has no `os`"),
        ("io.open('/etc/passwd')", "game.lua:1: a game has no `io`"),
        ("arcade.mode()\narcade.game {}", "game.lua:2: call arcade.game once, at the top"),
        ("require 'other'", "game.lua:1: module 'other' not found: a game of several files is a folder"),
        ("function update() end function draw() end", "it defines update() and no tick()"),
        ("function draw()\narcade:sprite('x', 1, 1) end", "write a dot after `arcade`"),
        (
            "function tick()\narcade.particles().tick() end",
            "game.lua:2: call it with a colon, as in particles:tick()",
        ),
        ("function tick()\narcade.map('none') end", "failed: game.lua:2: none: the game has no"),
        (
            "function tick()\narcade.body { x = 1, y = 1, w = 2, h = 2 } end",
            "game.lua:2: a box has x, y, width and height, and this has no width",
        ),
        ("local function tick() end", "it defines neither tick() nor draw()"),
        ("arcade.game { id = 'No Good' }", "its id \"No Good\" is not"),
    ] {
        home.write("game.lua", source);
        let run = home.run("run game.lua --ticks 3");
        assert!(run.status == Some(1) && run.stderr.contains(expected), "{source}\n{}", run.stderr);
    }
}

#[test]
fn an_error_shows_on_the_screen_and_then_on_stderr_and_play_goes_on_from_before_it() {
    let home = home();
    home.write(
        "game/main.lua",
        format!(
            "{AT_ONCE}local foe = require 'foe'\nfunction tick()\nfoe.move() end\n\
        function draw() arcade.text(arcade.ticks() > 9 and 'playing', 0, 0) end"
        ),
    );
    home.write(
        "game/foe.lua",
        "return { move = function()\nif arcade.is_down('a') then return nil + 1 end end }",
    );
    let mut tty = home.play("terminal game --sound off");
    tty.wait_for("playing");
    tty.send(TAP);
    tty.wait_for("foe.lua:2: attempt to perform arithmetic");
    tty.wait_for("main.lua:3: in function 'tick'");
    // The dialog ignores keys at first, since the player was still playing.
    wait_until("play to go on", || {
        tty.send(keys::ENTER);
        !tty.text().contains("foe.lua")
    });
    tty.wait_for("playing");
    tty.send(keys::CTRL_C);
    assert_eq!(tty.wait_for_exit(), Some(0));
    tty.wait_for("arcade: game failed: foe.lua:2:");
    tty.wait_for("  main.lua:3: in function 'tick'");
}

#[test]
fn without_the_interpreter_the_message_has_the_command_and_the_game_plays_once_it_is_there() {
    let home = Home::with("");
    home.write("game.lua", "function tick() end");
    let stderr = home.run("run game.lua").stderr;
    assert!(stderr.contains("Lua needs its interpreter") && stderr.contains("run `make lua`"), "{stderr}");
    assert_eq!(home.with_lua().json("run game.lua")["ticks"], 600);
}
