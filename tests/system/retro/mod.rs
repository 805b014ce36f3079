//! These tests play the game retro on Debian's cores and on `fixtures/odd_core.c`.

mod archives;
mod choosing;
mod controls;
mod interactive;
mod joining;
mod machines;
mod messages;
mod quirks;
mod replays;
mod rotation;
mod saves;

use arcade_tests::{Home, roms, wait_for};

const OWN: &str = ".local/share/arcade/games/retro";
const ROMS: [&str; 3] = ["a.gb", "a.nes", "a.gba"];
const WHITE: u32 = 0xff_ffff;

/// Returns a home with a ROM for each machine, and with only Debian's three cores.
fn home_with(plugins: &str) -> Home {
    let home = Home::with(&format!("retro {plugins}")).set("ARCADE_RETRO_CORES", "cores");
    ROMS.into_iter()
        .zip([roms::gb(), roms::nes(), roms::gba()])
        .for_each(|(name, rom)| home.write(name, rom));
    std::fs::create_dir(home.path("cores")).unwrap();
    for core in ["gambatte", "nestopia", "mgba"].map(|name| format!("{name}_libretro.so")) {
        std::os::unix::fs::symlink(roms::installed_core(&core), home.path(&format!("cores/{core}"))).unwrap();
    }
    home
}

/// Returns a home that also has the odd core, outside any folder of cores.
fn odd_home(plugins: &str) -> Home {
    let home = home_with(plugins);
    crate::project::compile(
        &home,
        "tests/fixtures/odd_core.c",
        "-shared -fPIC -o odd_libretro.so -Wl,--no-as-needed -lm",
    );
    home
}

/// Installs a build of the odd core under `name`.
fn install_odd(home: &Home, name: &str, options: &str) {
    let options = format!("-shared -fPIC -o cores/{name}_libretro.so {options} -Wl,--no-as-needed -lm");
    crate::project::compile(home, "tests/fixtures/odd_core.c", &options);
}

/// Runs a command such as `zip` in the home.
#[track_caller]
fn run_tool(home: &Home, line: &str) {
    let output = home.command(line).output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
}

/// Returns the one line with which the arcade refuses.
#[track_caller]
fn refusal(home: &Home, arguments: &str) -> String {
    let run = home.run(arguments);
    assert_eq!((run.status, run.stderr.lines().count()), (Some(1), 1), "{arguments}: {}", run.stderr);
    run.stderr
}

/// Waits for the `number`th start of a core, and returns that core's name.
#[track_caller]
fn core_started(home: &Home, number: usize) -> String {
    let name = |line: String| Some(line.strip_suffix("_libretro.so")?.rsplit('/').next()?.to_owned());
    let started = || home.logged_text("plugin_output", "text").into_iter().filter_map(name).nth(number - 1);
    wait_for(|| format!("start {number} of a core"), started)
}

#[derive(PartialEq, Debug)]
struct Screenshot {
    size: (usize, usize),
    pixels: Vec<u32>,
}

impl Screenshot {
    /// Returns the last frame of a headless run with this input script.
    #[track_caller]
    fn of(home: &Home, arguments: &str, script: &str) -> Self {
        home.write("script", script);
        home.json(&format!("run retro {arguments} --input script --screenshot shot.png"));
        Self::read(home, "shot.png")
    }

    fn read(home: &Home, file: &str) -> Self {
        let image = image::open(home.path(file)).unwrap().to_rgb8();
        let pixels = image.pixels().map(|rgb| u32::from_be_bytes([0, rgb[0], rgb[1], rgb[2]])).collect();
        Self { size: (image.width() as usize, image.height() as usize), pixels }
    }

    fn row(&self, y: usize) -> &[u32] {
        &self.pixels[y * self.size.0..][..self.size.0]
    }

    /// Returns the corner of the `.gb`'s square, which must be all that is dark.
    #[track_caller]
    fn square(&self) -> (usize, usize) {
        let dark = (0..self.pixels.len()).filter(|at| is_dark(self.pixels[*at]));
        let dark: Vec<_> = dark.map(|at| (at % self.size.0, at / self.size.0)).collect();
        let (x, y) = dark[0];
        assert_eq!(dark, (0..64).map(|at| (x + at % 8, y + at / 8)).collect::<Vec<_>>());
        (x, y)
    }
}

fn is_dark(color: u32) -> bool {
    color.to_be_bytes().iter().all(|part| *part < 100)
}

/// Returns the left channel's samples, from -1 to 1.
fn wav(home: &Home, file: &str) -> Vec<f32> {
    let samples = hound::WavReader::open(home.path(file)).unwrap().into_samples::<i16>();
    samples.step_by(2).map(|sample| f32::from(sample.unwrap()) / 32768.0).collect()
}

/// Returns the length of each cycle of a tone, in frames.
fn cycles(sound: &[f32]) -> Vec<usize> {
    let (least, most) = sound.iter().fold((1.0, -1.0), |(least, most), at| (at.min(least), at.max(most)));
    assert!(most - least > 0.02, "it is silent");
    let middle = (least + most) / 2.0;
    let rises: Vec<_> =
        (1..sound.len()).filter(|at| sound[at - 1] < middle && sound[*at] >= middle).collect();
    rises.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

/// No cycle may be cut short or drawn out, as a gap or a jump would leave one.
#[track_caller]
fn assert_steady_tone(sound: &[f32], pitch: f64) {
    let (cycles, expected) = (cycles(sound), 48_000.0 / pitch);
    let mean = cycles.iter().sum::<usize>() as f64 / cycles.len() as f64;
    assert!((mean / expected - 1.0).abs() < 0.003, "{} Hz, not {pitch}", 48_000.0 / mean);
    assert!(cycles.len() + 3 > (sound.len() as f64 / mean) as usize, "it does not last");
    assert_eq!(cycles.iter().find(|cycle| (**cycle as f64 - expected).abs() > 2.0), None, "at {pitch} Hz");
}
