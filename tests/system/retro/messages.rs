//! Each way of not starting says what is wrong and how to mend it.

use super::{OWN, odd_home};

#[test]
fn each_refusal_names_its_cause() {
    let home = odd_home("snake");
    home.write("a.xyz", "what");
    home.write("a.zip", "PK");
    home.write("empty.gb", "");
    home.write("text.so", "no library");
    home.write("a.fds", [&b"FDS\x1a\x01"[..], &[0; 11], b"\x01", &[0; 65_499]].concat());
    ["bad.gb", "bad.nes", "bad.gba"].iter().for_each(|name| home.write(name, "this is no program"));
    let odd = "retro --option core=./odd_libretro.so --option";
    for (arguments, expected) in [
        ("retro", "needs a file to play; give one with --content FILE"),
        ("retro --option core=mgba", "the core mgba needs a file"),
        ("retro --content gone.gb", "cannot open gone.gb: No such file"),
        ("retro --content lib", "it is a folder"),
        ("retro --content /dev/zero", "no ordinary file"),
        ("retro --content empty.gb", "it is empty"),
        ("retro --content a.xyz", "no core for .xyz files"),
        ("retro --content a.zip", "a.zip: it is cut short, damaged, or no archive"),
        ("retro --content bad.gb", "gambatte cannot load bad.gb: the file is damaged"),
        ("retro --content bad.nes", "nestopia cannot load bad.nes: the file is damaged"),
        ("retro --content bad.gba", "mgba cannot load bad.gba: the file is damaged"),
        ("retro --content a.fds", &format!("{OWN}/system")),
        ("retro --content a.fds", "nestopia is missing a BIOS"),
        ("retro --content a.fds", "disksys.rom"),
        ("retro --content a.gb --option core=gambate", "only gambatte, mgba, nestopia"),
        ("retro --content a.gb --option core=./gone.so", "cannot open the core ./gone.so"),
        ("retro --content a.gb --option core=text.so", "cannot be loaded"),
        ("retro --content a.gb --option core=lib/arcade_snake.so", "it is no libretro core"),
        (&format!("{odd} odd_habit=hardware"), "needs hardware rendering"),
        (&format!("{odd} odd_format=444"), "takes no \"444\" for odd_format, only 1555, 8888, 565"),
        (&format!("{odd} odd_fromat=565"), "did you mean \"odd_format\"?"),
        ("snake --content a.gb", "it opens no files"),
    ] {
        let run = home.run(&format!("run {arguments}"));
        assert_eq!((run.status, run.stderr.lines().count()), (Some(1), 1), "{arguments}: {}", run.stderr);
        assert!(run.stderr.contains(expected), "{arguments}: {}", run.stderr);
    }
}
