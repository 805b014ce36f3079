//! Whatever a module does wrong is an ordinary fault with a readable message.

use crate::project::{Project, compile_module};
use arcade_tests::Home;

fn hoarder() -> Home {
    let home = Home::with("");
    compile_module(&home, "tests/fixtures/hoarder.c", "");
    home
}

#[track_caller]
fn assert_fails(home: &Home, arguments: &str, expected: &str) {
    let run = home.run(arguments);
    assert!(run.status == Some(1) && run.stderr.contains(expected), "{arguments}: {}", run.stderr);
}

#[test]
fn a_loop_a_trap_and_runaway_memory_name_their_function() {
    let home = hoarder();
    for (wish, expected) in [
        ("spin", "in `spin`, it ran for more than 1.5 s"),
        ("divide", "in `divide`, it divided by zero"),
        ("descend", "in `descend`, its calls are nested too deeply"),
        ("leak", "in `leak`, it wants more than the limit of 256 MiB"),
        ("insist", "in `insist`, it aborted, after printing \"Assertion failed: zero"),
        ("stray", "in `stray`, it reached outside its memory"),
        ("exit", "in `leave`, it exited with status 7"),
    ] {
        // In the core's own process, a fault that got through would end it.
        assert_fails(&home, &format!("run hoarder --option do={wish} --in-process"), expected);
    }
}

#[test]
fn every_pointer_and_length_is_checked() {
    let home = hoarder();
    for (wish, expected) in [
        ("text", "in `hand_over`, it gave the pointer 0x7ffffff0 with a length of 8"),
        ("count", "an array of 4294967295 items"),
        ("stride", "a length of 8589934590"),
        ("length", "a length of 4294967295"),
        ("null", "a null pointer with a length of 8"),
        ("out", "the pointer 0x7ffffff0 with a length of 8"),
        ("status", "the pointer 0x7ffffff0 with a length of 8"),
        ("flood", "it handed over more than 512 MiB"),
    ] {
        assert_fails(&home, &format!("run hoarder --option do={wish}"), expected);
    }
}

#[test]
fn it_reaches_no_file_variable_or_clock_even_unconfined_and_its_text_stays_text() {
    let home = hoarder();
    let run = home.run("run hoarder --option do=reach --in-process");
    assert_eq!((run.status, &*run.stderr), (Some(0), "file 0, home 0, time 0, \u{fffd}[2J\n"));
    assert!(!home.path("new").exists());
}

#[test]
fn a_throw_in_cpp_fails_the_call_with_its_message() {
    let home = Home::with("");
    compile_module(&home, "tests/fixtures/thrower.cpp", "");
    assert_eq!(home.json("run thrower")["ticks"], 600);
    for place in ["start", "tick", "draw", "save"] {
        assert_fails(&home, &format!("run thrower --option at={place}"), &format!("thrown in {place}"));
    }
    assert_fails(&home, "run thrower --option at=number", "no std::exception");
}

#[test]
fn a_panic_in_rust_gives_its_place_and_a_loop_its_function() {
    let home = Home::with("");
    let project = Project::new(&home, "game", "rusty", "rust");
    project.edit("src/lib.rs", |source| {
        let faults =
            "assert!(!input.is_down(Buttons::A), \"no A\");\nif input.is_down(Buttons::B) { spin() }\n";
        source.replace("self.glow = (self", &format!("{faults}self.glow = (self"))
            + "#[inline(never)]\nfn spin() { while std::hint::black_box(true) {} }\n"
    });
    project.make("wasm");
    for (button, expected) in
        [("a", "panicked at src/lib.rs:"), ("a", "no A"), ("b", "in `arcade_game_rusty::spin`")]
    {
        home.write("script", format!("3 {button}\n"));
        assert_fails(&home, "run rusty/arcade_rusty.wasm --input script", expected);
    }
}

#[test]
fn a_malformed_module_is_refused_with_the_reason() {
    let home = hoarder();
    let whole = std::fs::read(home.path("lib/compiled.wasm")).unwrap();
    let text = |body: &str| wat::parse_str(format!("(module {body})")).unwrap();
    let game = |body: &str| {
        text(&format!(
            "{body} (memory 1) (table 2 funcref) (func (export \"getGame\") (result i32) i32.const 8) \
             (func (export \"arcade_allocate\") (param i32) (result i32) i32.const 0)"
        ))
    };
    for (bytes, expected) in [
        (Vec::new(), "it is no WebAssembly module"),
        (std::fs::read(home.path("arcade")).unwrap()[..4096].to_vec(), "it is no WebAssembly module"),
        (whole[..whole.len() / 2].to_vec(), "it is cut short"),
        (text(""), "it has no memory or no table"),
        (text("(memory 1) (table 1 funcref) (func (export \"main\"))"), "it exports no getGame"),
        (
            text("(memory 5000) (table 1 funcref) (func (export \"main\"))"),
            "starts with more than the limit of 256 MiB",
        ),
        (game("(import \"env\" \"system\" (func))"), "it imports `system` from `env`"),
        (game("(import \"arcade.wasm/1\" \"fail\" (func))"), "`fail` with other parameters"),
        (game("(func (table.set (i32.const 0) (ref.null func)))"), "a saved state cannot hold"),
        (game("(func $first unreachable) (start $first)"), "in `first`, it aborted"),
        (game("(@custom \"arcade.files\" \"\\ff\\ff\\ff\\ff\")"), "cut short"),
        (
            game(
                "(elem (i32.const 0) 0 0) (data (i32.const 8) \"ARCG\\01\\00\\00\\00\\24\\00\\00\\00\\01\") \
                 (func (param i64))",
            ),
            "its `info` takes [I64] and returns [], where the contract has [] and [I32]",
        ),
        (game(""), "wrong magic number"),
        (game("(data (i32.const 8) \"ARCG\\02\\00\\00\\00\\24\")"), "built for ABI version 2.0"),
        (game("(data (i32.const 8) \"ARCG\\01\\00\\00\\00\\24\")"), "its table has no `info`"),
    ] {
        home.write("bad.wasm", bytes);
        assert_fails(&home, "run bad.wasm", expected);
    }
    assert!(home.run("check bad.wasm").stdout.contains("FAILED  game-table"));
}
