//! These tests run weston in a window of Xvfb, which also stands in for XWayland.

use crate::witness::{self, BACKGROUND};
use arcade_tests::{ChildGuard, Home, Window, XServer, wait_for, wait_until};
use tempfile::TempDir;

const LETTERING: u32 = 0xf4_f1ff;

struct Weston<'a> {
    screen: Window<'a>,
    server: &'a XServer,
    _process: ChildGuard,
    folder: TempDir,
}

impl<'a> Weston<'a> {
    /// The size is in pixels, of which each unit has `scale`.
    fn start(server: &'a XServer, shell: &str, scale: usize, size: (usize, usize)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut command = std::process::Command::new("weston");
        command.env_clear().env("DISPLAY", &server.display).env("XDG_RUNTIME_DIR", folder.path());
        let options = format!(
            "--backend=x11-backend.so --shell={shell}-shell.so --use-pixman --no-config --log=/dev/null \
             --socket=wayland --scale={scale} --width={} --height={}",
            size.0 / scale,
            size.1 / scale
        );
        let process = ChildGuard::start(command.args(options.split(' ')).stderr(std::process::Stdio::null()));
        // Its window has no title of the old kind.
        let find = || server.windows("").into_iter().find(|window| window.size() == size);
        let screen = wait_for(|| "weston".to_owned(), find);
        wait_until("weston's socket", || folder.path().join("wayland").exists());
        screen.focus();
        Self { screen, server, _process: process, folder }
    }

    fn home(&self, plugins: &str) -> Home {
        Home::with(plugins)
            .on(self.server)
            .set("XDG_RUNTIME_DIR", self.folder.path())
            .set("WAYLAND_DISPLAY", "wayland")
    }
}

#[test]
fn a_scaled_wayland_desktop_gets_every_pixel_and_the_mouse_still_points_true() {
    let server = XServer::start();
    // The game has exactly as many pixels as the screen.
    let weston = Weston::start(&server, "kiosk", 2, (640, 384));
    for lib in ["sdl2", "gl3d"] {
        let home = weston.home(&format!("witness {lib}"));
        let mut tty = home.play("--game witness --sound off");
        home.wait_for_entry("lib_opened", 1);
        // Enlarged from half the size, hardly any of the lettering would keep its colour.
        wait_until(&format!("a sharp countdown in {lib}"), || {
            server.press("F8");
            weston.screen.picture().pixels.iter().filter(|pixel| **pixel == LETTERING).count() > 400
        });
        server.press("Return");
        witness::wait_for_ticks(&home, 1);
        // In a diorama the pointer is on the tilted table, right of its middle.
        let is_true = |pointer: &String| match lib {
            "sdl2" => pointer == "480 224",
            _ => pointer.split(' ').next().unwrap().parse::<i32>().unwrap() > 400,
        };
        // A pointer that jumps into Weston's window has been seen to land in its corner, so it may take two tries.
        let clicks = || witness::printed(&home, "pointer");
        wait_for(
            || format!("{lib}: a true click among {:?}", clicks()),
            || {
                let before = clicks().len();
                server.run("xdotool mousemove 1599 999");
                weston.screen.click(480, 224);
                Some(wait_for(|| "a click".to_owned(), || clicks().into_iter().nth(before))).filter(is_true)
            },
        );
        server.press("ctrl+c");
        assert_eq!(tty.wait_for_exit(), Some(0), "{lib}");
    }
}

#[test]
fn a_maximised_window_stays_so_through_swaps_on_wayland() {
    let server = XServer::start();
    let weston = Weston::start(&server, "desktop", 2, (1400, 960));
    let home = weston.home("witness gl3d sdl2");
    let _tty = home.play("sdl2 --game witness --scale 1 --sound off");
    let wait_for_width = |width| {
        let shown = || weston.screen.picture().extent_of(BACKGROUND).map(|extent| extent[2]);
        wait_for(
            || format!("a width of {width}, not {:?}", shown()),
            || (shown() == Some(width)).then_some(()),
        );
    };
    witness::wait_for_ticks(&home, 1);
    server.press("super+shift+m");
    wait_for_width(1400);
    for opened in [2, 3] {
        server.press("F3");
        home.wait_for_entry("lib_opened", opened);
        witness::wait_for_ticks(&home, 2);
    }
    wait_for_width(1400);
}

#[test]
fn a_desktop_that_is_not_scaled_keeps_to_x11_where_a_window_can_be_placed() {
    let server = XServer::start();
    let weston = Weston::start(&server, "kiosk", 1, (320, 200));
    let home = weston.home("witness sdl2");
    let _tty = home.play("--scale 1 --sound off");
    assert_eq!(server.window().size(), (640, 384));
}
