//! No built-in game may call the C library's maths, whose last bits differ from one system to the next.

use arcade_tests::Artifacts;
use std::process::Command;

/// Each also has a form for `float`. `sqrt`, `fmod` and the roundings are exact everywhere, so they are not here.
const INEXACT: &str = "acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc exp exp2 exp10 expm1 fma hypot \
    lgamma log log10 log1p log2 pow sin sincos sinh tan tanh tgamma __powidf2 __powisf2";

#[test]
fn no_game_and_nothing_that_it_takes_from_the_sdk_calls_an_inexact_function() {
    let inexact_in = |id: &str| -> Vec<String> {
        let listing = Command::new("nm").arg(&Artifacts::debug().plugins[id]).output().unwrap();
        let symbols = String::from_utf8(listing.stdout).unwrap();
        let names = symbols.lines().filter_map(|line| line.rsplit(' ').next()?.split('@').next());
        let is_inexact = |name: &&str| {
            INEXACT.split(' ').any(|known| name.strip_suffix('f').unwrap_or(name) == known || *name == known)
        };
        names.filter(is_inexact).map(str::to_owned).collect()
    };
    let folders = arcade_tests::workspace().join("games").read_dir().unwrap();
    let games = folders.map(|folder| folder.unwrap().file_name().into_string().unwrap());
    // The gallery draws in every way that the SDK has.
    for id in games.filter(|id| id != "kit").chain(["gallery".into()]) {
        assert_eq!(
            inexact_in(&id),
            [""; 0],
            "{id}: see \"The same on every system\" in docs/saves-and-replays.md"
        );
    }
    assert!(!inexact_in("gl3d").is_empty(), "a lib may call them, and this one does");
}
