//! This part measures what resources cost: in a frame, in bulk, in the background, and over many maps.

use crate::table::{Row, median};
use arcade_tests::{Artifacts, Home, Tty, compile_fixture};
use std::time::{Duration, Instant};

const GAME: &str = "./sprite_loader.so --assets game";
const MAPS: usize = 110;
const SPRITES_OF_A_MAP: usize = 40;

fn sprite(side: usize, number: usize) -> String {
    let rows = vec!["a.".repeat(side / 2); side];
    format!(r##"{{"text": "o", "palette": {{"a": "#{number:06x}"}}, "pixels": {rows:?}}}"##)
}

fn play(home: &Home, how: &str, count: usize) -> Tty {
    home.play(&format!("terminal --game {GAME} --sound off --option how={how} --option count={count}"))
}

/// Counts the core's allocations in a frame that draws 1,000 sprites, `count` of them different.
fn allocations_a_frame(home: &Home, count: usize) -> f64 {
    let line = format!(
        "env LD_PRELOAD=./allocations.so ./arcade terminal --game {GAME} --sound off --option how=draw \
         --option count={count}"
    );
    let tty = home.on_a_terminal(&line, (80, 24));
    tty.wait_for("dropped");
    let file = home.path(&format!("allocations-{}", tty.process().0));
    let so_far = || u64::from_ne_bytes(std::fs::read(&file).unwrap().try_into().unwrap());
    let before = so_far();
    std::thread::sleep(Duration::from_secs(3));
    (so_far() - before) as f64 / 180.0
}

/// Counts how often the sprites' files are opened or read while they load, and in the second after. Only Linux
/// tells of that.
#[cfg(target_os = "linux")]
fn print_file_accesses(home: &Home) {
    use rustix::fs::inotify;
    let watch = inotify::init(inotify::CreateFlags::NONBLOCK | inotify::CreateFlags::CLOEXEC).unwrap();
    let accesses = inotify::WatchFlags::OPEN | inotify::WatchFlags::ACCESS;
    inotify::add_watch(&watch, home.path("game/sprites"), accesses).unwrap();
    let mut buffer = [std::mem::MaybeUninit::uninit(); 4096];
    let mut events = inotify::Reader::new(&watch, &mut buffer);
    let tty = play(home, "draw", 1000);
    let [loading, loaded] = ["visit 0 .", "dropped"].map(|mark| {
        tty.wait_for(mark);
        std::iter::from_fn(|| events.next().ok().map(drop)).count() as f64
    });
    let (measure, peer) = ("File accesses in a second of drawing 1,000 sprites", ("loading them", loading));
    Row { measure, unit: "accesses", ours: loaded, peer, target: Some(0.0) }.print();
}

/// Returns the loading times, less the time of a run that loads nothing.
fn loading_ms(home: &Home) -> [f64; 2] {
    let time = |count: usize| {
        let start = Instant::now();
        let run = home.run(&format!("run {GAME} --ticks 1 --option how=wait --option count={count}"));
        assert_eq!((run.status, &*run.stderr), (Some(0), ""));
        start.elapsed().as_secs_f64() * 1000.0
    };
    let rounds: Vec<_> = (0..9).map(|_| [0, 1000, 10_000].map(time)).collect();
    let [none, few, many] = [0, 1, 2].map(|size| median(rounds.iter().map(|round| round[size]).collect()));
    [few - none, many - none]
}

fn dropped_frames(home: &Home, how: &str) -> f64 {
    let tty = play(home, how, 10_000);
    let number = || tty.text().split_once("dropped ")?.1.split_once(" of")?.0.parse().ok();
    arcade_tests::wait_for(|| "the end of loading".to_owned(), number)
}

/// Returns the memory of the core and its workers after 10 map changes, and after 100 more.
fn megabytes_over_maps(home: &Home) -> [f64; 2] {
    let (tty, mut visit) = (play(home, "maps", SPRITES_OF_A_MAP), 0);
    tty.wait_for("visit 0 .");
    [10, MAPS].map(|last| {
        while visit < last {
            visit += 1;
            tty.send("\x1b[32;1:1u\x1b[32;1:3u");
            tty.wait_for(&format!("visit {visit} ."));
        }
        let family = tty.process().family().into_iter();
        family.map(|process| process.kilobytes("Anonymous")).sum::<u64>() as f64 / 1024.0
    })
}

pub fn measure(built: &Artifacts) {
    let home = Home::of(built, "terminal");
    compile_fixture(&home, "sprite_loader.c", "sprite_loader.so", "");
    compile_fixture(&home, "allocations.c", "allocations.so", "");
    (0..10_000).for_each(|number| home.write(&format!("game/sprites/{number}.spr"), sprite(16, number)));
    for (map, number) in (0..=MAPS).flat_map(|map| (0..SPRITES_OF_A_MAP).map(move |number| (map, number))) {
        home.write(&format!("game/maps/{map}/sprites/{number}.spr"), sprite(64, map));
    }

    #[cfg(target_os = "linux")]
    print_file_accesses(&home);

    let [one, all] = [1, 1000].map(|count| allocations_a_frame(&home, count));
    let (measure, peer) =
        ("The core's allocations in a frame of 1,000 sprites", ("one sprite 1,000 times", one));
    Row { measure, unit: "calls", ours: all, peer, target: Some(one + 1.0) }.print();

    let [few, many] = loading_ms(&home);
    let (measure, peer) = ("Loading 10,000 sprites", ("1,000", few));
    Row { measure, unit: "ms", ours: many, peer, target: Some(few * 12.0) }.print();

    let (measure, peer) =
        ("Frames dropped while 10,000 sprites are queued", ("`get`", dropped_frames(&home, "get")));
    Row { measure, unit: "frames", ours: dropped_frames(&home, "queue"), peer, target: Some(0.0) }.print();

    let [before, after] = megabytes_over_maps(&home);
    let (measure, peer) = ("Memory after 100 map changes", ("before", before));
    Row { measure, unit: "MiB", ours: after, peer, target: Some(before * 1.1) }.print();
}
