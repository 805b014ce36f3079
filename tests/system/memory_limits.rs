//! Input past a limit is refused before it is read or expanded. The program runs with little memory here.

use arcade_tests::Home;
use miniz_oxide::MZFlush;
use miniz_oxide::deflate::core::CompressorOxide;
use miniz_oxide::deflate::stream::deflate;

const SETTINGS: &str = ".config/arcade/settings.json";

/// Returns all that the arcade prints when it may allocate only so many MiB.
#[track_caller]
fn run_within(home: &Home, mebibytes: u64, arguments: &str) -> String {
    let output =
        home.command(&format!("prlimit --data={} ./arcade {arguments}", mebibytes << 20)).output().unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{arguments}: {}: {printed}", output.status);
    printed
}

#[track_caller]
fn assert_refused(home: &Home, mebibytes: u64, arguments: &str, reason: &str) {
    let printed = run_within(home, mebibytes, arguments);
    let words = printed.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains(reason) && printed.len() < 10_000, "{arguments}: {printed:.2000}");
}

/// Writes a file of 1 GiB that takes no room on the disk.
fn write_sparse(home: &Home, name: &str, start: &str) {
    home.write(name, start);
    std::fs::File::options().write(true).open(home.path(name)).unwrap().set_len(1 << 30).unwrap();
}

fn make_pipe(home: &Home, name: &str) {
    assert!(home.command(&format!("mkfifo {name}")).status().unwrap().success());
}

/// Returns a replay of format 2 whose content is `start`, and then so many MiB of zeros.
fn replay_of_zeros(start: &[u8], mebibytes: usize) -> Vec<u8> {
    let flushed = |bytes: &[u8]| {
        let (mut packer, mut packed) = (CompressorOxide::default(), vec![0; 1 << 16]);
        packer.set_format_and_level(miniz_oxide::DataFormat::Raw, 6);
        let size = deflate(&mut packer, bytes, &mut packed, MZFlush::Sync).bytes_written;
        packed[..size].to_vec()
    };
    let packed = [flushed(start), flushed(&vec![0; 1 << 20]).repeat(mebibytes), vec![3, 0]].concat();
    [b"ARCREPLY\x02\0", &xxhash_rust::xxh3::xxh3_64(&packed).to_le_bytes()[..], &packed].concat()
}

/// Returns a black PNG of the largest size, which takes 256 MiB once it is decoded.
fn largest_png() -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 8192, 8192);
    encoder.set_depth(png::BitDepth::One);
    encoder.set_compression(png::Compression::Fastest);
    encoder.write_header().unwrap().write_image_data(&vec![0; 8 << 20]).unwrap();
    file
}

#[test]
fn a_file_past_its_limit_is_not_read() {
    let home = Home::with("snake");
    for (file, start, command, limit) in [
        ("script", "", "run snake --input", 64),
        ("huge.replay", "ARCREPLY", "replay", 320),
        ("huge.save", "ARCSAVED", "saves import snake", 320),
        ("huge.srm", "", "saves import snake", 64),
        ("huge.json", "", "assets show", 8),
        ("huge.spr", "", "assets show", 8),
        ("huge.png", "", "assets show", 256),
        ("huge.wav", "", "assets show", 256),
        ("huge.ttf", "", "assets show", 64),
        ("huge.ase", "", "assets show", 64),
    ] {
        write_sparse(&home, file, start);
        assert_refused(&home, 48, &format!("{command} {file}"), &format!("over the limit of {limit} MiB"));
    }
    write_sparse(&home, SETTINGS, "");
    assert_refused(&home, 48, "settings", "over the limit of 8 MiB");
}

#[test]
fn a_device_or_a_pipe_is_neither_waited_for_nor_read_for_ever() {
    let home = Home::with("snake");
    assert_refused(&home, 160, "run snake --input /dev/zero", "over the limit of 64 MiB");
    assert_refused(&home, 48, "replay /dev/zero", "not a replay");
    make_pipe(&home, "pipe");
    std::fs::create_dir_all(home.path(SETTINGS).parent().unwrap()).unwrap();
    let link_settings = |target: &str| {
        let _ = std::fs::remove_file(home.path(SETTINGS));
        std::os::unix::fs::symlink(home.path(target), home.path(SETTINGS)).unwrap();
    };
    for endless in ["pipe", "/dev/zero"] {
        assert_refused(&home, 48, &format!("saves import snake {endless}"), "no ordinary file");
        link_settings(endless);
        assert_refused(&home, 48, "settings", "no ordinary file");
    }
    link_settings("/dev/null");
    assert_eq!(home.run("settings").status, Some(0));
}

#[test]
fn settings_with_millions_of_values_are_not_parsed() {
    let home = Home::with("");
    home.write(SETTINGS, format!("{{\"later\": [{}]}}", "0,".repeat(4_000_000)));
    assert_refused(&home, 48, "settings", "over the limit of 100000 lines");
}

#[test]
fn a_script_takes_twelve_bytes_a_line_besides_its_text() {
    let home = Home::with("snake");
    home.write("short", "1 up\n");
    home.write("long", "1 up\n".repeat(2_000_000));
    let played =
        |script| run_within(&home, 72, &format!("run snake --seed 1 --ticks 60 --text --input {script}"));
    assert_eq!(played("long"), played("short"));

    home.write("wide", "1 ".repeat(8_000_000));
    assert_refused(&home, 48, "run snake --input wide", "line 1: expected a tick and a button");
}

#[test]
fn a_small_replay_cannot_unpack_to_fill_the_memory() {
    let home = Home::with("snake");
    home.write("bomb", replay_of_zeros(&[0], 321));
    assert_refused(&home, 48, "replay bomb", "over the limit of 320 MiB");

    // Four million options, packets or checksums follow, which zeros make as small as they can be.
    for fields_before in [5, 15, 16] {
        home.write(
            "list",
            replay_of_zeros(&[vec![0; fields_before], vec![0x80, 0x80, 0x80, 2]].concat(), 13),
        );
        assert_refused(&home, 72, "replay list", "it is damaged");
    }
}

#[test]
fn a_sprite_is_measured_before_its_frames_are_made() {
    let home = Home::with("");
    home.write("game/images/sheet.png", largest_png());
    let frames = "{},".repeat(4096);
    for (shared, limit) in [
        (r#""image": "sheet.png""#.to_owned(), 48),
        (format!("\"text\": {:?}", vec!["x".repeat(64); 64]), 72),
        (format!("\"pixels\": [\".\"], \"text\": {:?}", vec!["x".repeat(64); 64]), 72),
    ] {
        home.write("game/sprites/many.spr", format!("{{{shared}, \"frames\": [{frames}]}}"));
        assert_refused(
            &home,
            limit,
            "assets show game/sprites/many.spr",
            "over the limit of 67108864 pixels",
        );
    }
    let pixels = vec![".".repeat(2000); 2000];
    home.write("game/sprites/many.spr", format!("{{\"pixels\": {pixels:?}, \"frames\": [{frames}]}}"));
    assert_refused(&home, 192, "assets show game/sprites/many.spr", "inherit, are over the limit of 128 MiB");
}
