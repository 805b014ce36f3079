//! These tests run games' own shaders on Mesa's software driver, and check them with no display.

use crate::project::{add_example, compile, compile_plugin};
use arcade_tests::{Home, Window, XServer, wait_for, wait_until, workspace};
use std::cell::RefCell;

/// This swaps red and green, and paints the lower left quarter at half strength.
const CARD: &str = "uniform vec3 paint; out vec4 color;
void main() { color = uv.x < 0.5 && uv.y > 0.5 ? vec4(paint, 0.5) : texture(source, uv).grba; }";
/// This moves the picture down, and leaves nothing where it was. It needs `&&`, `||` and `continue` to be right.
const REST: &str = "uniform ivec2 shift;
void main() { if (gl_FragCoord.y < shift.y) discard;
int n = 0; do { if (n > 5 && n-- > 0 || ++n > 0 || ++n > 0) continue; } while (n < 1);
gl_FragColor = texelFetch(source, ivec2(gl_FragCoord.xy) - n * shift, 0); }";
const NIGHT: u32 = u32::from_be_bytes([0, NIGHT_PARTS.r, NIGHT_PARTS.g, NIGHT_PARTS.b]);
const NIGHT_PARTS: arcade_api::Color = arcade_api::Color::NIGHT;
/// These are the quarters of the first card and then of the second, each row by row.
const SHADED: [u32; 8] = [0x00_ff00, 0x80_0000, 0x00_0080, 0, NIGHT, NIGHT, 0xff_0000, 0x00_8000];
const STAND_INS: [u32; 8] = [0xff_ffff, 0x80_8080, 0, 0, 0xff_0000, 0x00_8000, 0, 0];

fn lens(plugins: &str) -> Home {
    let home = Home::with(plugins);
    compile_plugin(&home, "tests/fixtures/lens.cpp", "");
    home.write("art/shaders/card.frag", CARD);
    home.write("art/shaders/rest.frag", REST);
    home
}

fn is_near(a: u32, b: u32) -> bool {
    a.to_be_bytes().iter().zip(b.to_be_bytes()).all(|(a, b)| a.abs_diff(b) <= 2)
}

/// The window is twice as large as the game's screen.
#[track_caller]
fn wait_for_cards(window: Window, expected: [u32; 8]) {
    let seen = RefCell::new([0; 8]);
    let are_shown = || {
        let pixels = window.corner((256, 448)).pixels;
        let quarter = |n: usize| (352 + n / 2 % 2 * 64) * 256 + 32 + n % 2 * 64 + n / 4 * 128;
        seen.replace(std::array::from_fn(|n| pixels.get(quarter(n)).copied().unwrap_or(1 << 31)));
        seen.borrow().iter().zip(expected).all(|(a, b)| is_near(*a, b)).then_some(())
    };
    wait_for(|| format!("{expected:06x?}, not {:06x?}", seen.borrow()), are_shown);
}

fn faults(home: &Home) -> Vec<String> {
    home.logged_text("notice", "text").into_iter().filter(|text| text.starts_with("shaders/")).collect()
}

#[test]
fn the_example_is_the_same_in_every_language_and_blurs_the_hero() {
    let examples = workspace().join("arcade-api/examples");
    let manual = std::fs::read_to_string(workspace().join("docs/shaders.md")).unwrap();
    for file in ["haze.rs", "assets/shaders/blur.frag"] {
        let code = std::fs::read_to_string(examples.join(file)).unwrap();
        assert!(code.lines().count() <= 25 && manual.contains(&code), "{file}");
    }
    let server = XServer::start();
    let home = Home::with("sdl2").on(&server);
    std::os::unix::fs::symlink(examples.join("assets"), home.path("assets")).unwrap();
    let run = || {
        assert_eq!(home.run("run haze --ticks 1 --screenshot still.png").stderr, "");
        image::open(home.path("still.png")).unwrap().to_rgb8()
    };
    let others = ["c", "cpp"].map(|language| {
        compile_plugin(&home, &format!("arcade-api/examples/haze.{language}"), "");
        run()
    });
    std::fs::remove_file(home.path("lib/compiled.so")).unwrap();
    add_example(&home, "haze");
    let stand_in = run();
    assert!(others.iter().all(|other| *other == stand_in));

    let _tty = home.play("sdl2 --game haze --scale 1 --sound off");
    home.wait_for_entry("lib_opened", 1);
    let window = server.window();
    server.press("Return");
    let stand_in: Vec<u8> = (0..640).map(|x| stand_in[(x, 180)].0[1]).collect();
    wait_until("a soft hero, who is a little sharper than his stand-in", || {
        let row = window.picture().pixels.into_iter().skip(180 * 640).take(640);
        let greens: Vec<u8> = row.map(|pixel| pixel.to_be_bytes()[2]).collect();
        let difference = greens.iter().zip(&stand_in).map(|(a, b)| a.abs_diff(*b)).max();
        greens.windows(2).all(|pair| pair[0].abs_diff(pair[1]) < 30)
            && difference.is_some_and(|most| (5..40).contains(&most))
    });
    assert_eq!(faults(&home), [""; 0]);
}

fn each_failure_costs_only_its_effect(lib: &str) {
    let server = XServer::start();
    let home = lens(lib).on(&server);
    let _tty = home.play(&format!("{lib} --game lens --assets art --watch --scale 2 --sound off"));
    home.wait_for_entry("lib_opened", 1);
    let window = server.window();
    wait_for_cards(window, SHADED);
    let with = |first: [u32; 8], second: [u32; 8]| std::array::from_fn(|n| [first, second][n / 4][n]);
    let work = |condition: &str| {
        format!(
            "uniform vec3 paint, shift; out vec4 color;
             void main() {{ for (int n = 0; {condition}; n++) color = sin(texture(source, uv + color.xy) + color); }}"
        )
    };
    let failures = [
        ("card", CARD.replace("uv.x", "vu.x"), ": line 2, column 23: `vu` is not declared"),
        ("card", work("true"), " is off: it loops for too long"),
        // OpenGL 3.3 lacks this function, and only the driver knows that.
        ("card", CARD.replace("0.5)", "bitCount(int(uv.x)))"), " is off: the driver refuses it ("),
        ("rest", work("n < 4000"), " is off: it is too slow here"),
    ];
    for (count, (name, code, fault)) in (1..).zip(failures) {
        let (path, is_card) = (format!("shaders/{name}.frag"), name == "card");
        home.write(&format!("art/{path}"), code);
        wait_until(fault, || faults(&home).len() >= count);
        assert!(faults(&home)[count - 1].starts_with(&format!("{path}{fault}")), "{:?}", faults(&home));
        wait_for_cards(window, if is_card { with(STAND_INS, SHADED) } else { with(SHADED, STAND_INS) });
        home.write(&format!("art/{path}"), if is_card { CARD } else { REST });
        wait_for_cards(window, SHADED);
    }
    assert_eq!((faults(&home).len(), home.logged("lib_opened").len()), (4, 1));
}

#[test]
fn in_sdl2_each_failure_costs_only_its_effect() {
    each_failure_costs_only_its_effect("sdl2");
}

#[test]
fn in_gl3d_each_failure_costs_only_its_effect() {
    each_failure_costs_only_its_effect("gl3d");
}

#[test]
fn with_no_opengl_the_stand_ins_are_used_without_a_word() {
    let server = XServer::with_no_opengl();
    let home = lens("sdl2").on(&server);
    let _tty = home.play("sdl2 --game lens --assets art --scale 2 --sound off");
    home.wait_for_entry("lib_opened", 1);
    wait_for_cards(server.window(), STAND_INS);
    assert_eq!(faults(&home), [""; 0]);
}

#[test]
fn a_lib_that_hangs_or_dies_in_a_shader_opens_again_without_it() {
    let home = lens("terminal");
    compile(&home, "tests/fixtures/stalling_lib.cpp", "-shared -fPIC -o lib/stalling.so");
    for (option, reason) in [("hang", "it did not answer within"), ("die", "it crashed")] {
        let _tty =
            home.play(&format!("stalling --game lens --assets art --sound off --lib-option {option}=1"));
        wait_until("the other shader", || {
            home.logged_text("notice", "text").iter().any(|it| it.contains("has run"))
        });
        home.wait_for_entry("lib_opened", 1);
        let [fault] = &faults(&home)[..] else { panic!("{:?}", faults(&home)) };
        assert!(
            fault.starts_with(&format!("shaders/card.frag is off: it has stopped stalling ({reason}")),
            "{fault}"
        );
        assert!(home.logged_text("lib_opened", "lib").iter().all(|lib| lib == "stalling"));
    }
}

#[test]
fn shaders_are_checked_and_described_with_no_display() {
    let home = lens("");
    home.write("art/shaders/card.frag", format!("\u{feff}// Caf\u{e9}\n{CARD}").replace('\n', "\r\n"));
    assert_eq!(home.json("assets show art/shaders/card.frag")["uniforms"], serde_json::json!(["paint"]));
    assert_eq!(home.run("check art").status, Some(0));
    home.write("art/shaders/card.frag", CARD.replace("paint", "pain"));
    home.write("art/shaders/rest.frag", REST.replace("discard;", "discard"));
    let fault = "line 2, column 45: a `;` must follow `discard`";
    for (subject, expected) in [
        ("art/shaders/rest.frag", fault),
        ("art", &format!("shaders/rest.frag: {fault}")),
        ("lib/compiled.so --assets art", &format!("shaders/rest.frag: {fault}")),
        (
            "lib/compiled.so --assets art",
            "shaders/card.frag: it has no uniform \"paint\"; did you mean \"pain\"?",
        ),
        ("lib/compiled.so", "the game has no shaders/rest.frag"),
    ] {
        let run = home.run(&format!("check {subject}"));
        let words = run.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(run.status == Some(1) && words.contains(expected), "{subject}:\n{}", run.stdout);
    }
}
