//! This module starts a private Xvfb, and controls it through xdotool.

use crate::{ChildGuard, wait_for, wait_until};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use x11rb::connection::Connection;
use x11rb::protocol::screensaver;
use x11rb::protocol::xproto::{
    AtomEnum, AutoRepeatMode, Blanking, ChangeKeyboardControlAux, ClientMessageEvent, ConnectionExt,
    CreateWindowAux, EventMask, Exposures, GrabMode, GrabStatus, ImageFormat, KEY_PRESS_EVENT,
    KEY_RELEASE_EVENT, MapState, ScreenSaver, WindowClass,
};
use x11rb::rust_connection::RustConnection;

pub struct XServer {
    pub display: String,
    connection: RustConnection,
    window_manager: Option<ChildGuard>,
    pub server: ChildGuard,
}

#[derive(Clone, Copy)]
pub struct Window<'a> {
    server: &'a XServer,
    id: u32,
}

pub struct Picture {
    pub size: (usize, usize),
    /// The pixels are `0xRRGGBB`, row by row.
    pub pixels: Vec<u32>,
}

impl XServer {
    pub const SIZE: (usize, usize) = (1600, 1000);

    pub fn start() -> Self {
        Self::with(&[])
    }

    pub fn with_no_opengl() -> Self {
        Self::with(&["-extension", "GLX"])
    }

    fn with(options: &[&str]) -> Self {
        let mut command = Command::new("Xvfb");
        command.args(options);
        // Without -noreset it forgets its keyboard layout whenever its last client leaves.
        command.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0"]);
        command.arg(format!("{}x{}x24", Self::SIZE.0, Self::SIZE.1));
        let mut server = ChildGuard::start(command.stdout(Stdio::piped()).stderr(Stdio::null()));
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next();
        let display = format!(":{}", number.expect("Xvfb did not start").unwrap());
        let (connection, _) = x11rb::connect(Some(&display)).unwrap();
        Self { display, connection, window_manager: None, server }
    }

    pub fn with_a_window_manager(mut self) -> Self {
        let mut command = Command::new("openbox");
        command.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("DISPLAY", &self.display);
        let ready = tempfile::tempdir().unwrap();
        command.env("HOME", ready.path());
        command.args(["--startup", &format!("touch {}/ready", ready.path().display())]);
        self.window_manager = Some(ChildGuard::start(command.stdout(Stdio::null()).stderr(Stdio::null())));
        wait_until("openbox", || ready.path().join("ready").exists());
        self
    }

    /// Runs a command line, split at spaces, on this display.
    #[track_caller]
    pub fn run(&self, line: &str) {
        let words: Vec<&str> = line.split_whitespace().collect();
        let output = Command::new(words[0]).args(&words[1..]).env("DISPLAY", &self.display).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    }

    /// Presses and releases keys, by xdotool's names or by their codes.
    #[track_caller]
    pub fn press(&self, keys: &str) {
        self.run(&format!("xdotool key {keys}"));
    }

    /// Taps the key with this code at once, where xdotool takes milliseconds to start.
    pub fn tap(&self, code: u8) {
        [true, false].into_iter().for_each(|down| self.move_key(code, down));
    }

    /// Presses or releases the key with this code. Unlike xdotool, it leaves the layout in use alone.
    pub fn move_key(&self, code: u8, down: bool) {
        let kind = if down { KEY_PRESS_EVENT } else { KEY_RELEASE_EVENT };
        x11rb::protocol::xtest::fake_input(&self.connection, kind, code, 0, 0, 0, 0, 0).unwrap();
        self.connection.flush().unwrap();
    }

    /// Returns whether a program holds the pointer. Only a grab of our own can tell, which ends at once.
    pub fn is_pointer_grabbed(&self) -> bool {
        let (root, mode, events) =
            (self.connection.setup().roots[0].root, GrabMode::ASYNC, EventMask::NO_EVENT);
        // The server serves nobody else meanwhile, so our grab is in no program's way.
        self.connection.grab_server().unwrap();
        let grab =
            self.connection.grab_pointer(false, root, events, mode, mode, 0_u32, 0_u32, 0_u32).unwrap();
        self.connection.ungrab_pointer(0_u32).unwrap();
        self.connection.ungrab_server().unwrap();
        grab.reply().unwrap().status == GrabStatus::ALREADY_GRABBED
    }

    pub fn stop_repeating(&self) {
        let control = ChangeKeyboardControlAux::new().auto_repeat_mode(AutoRepeatMode::OFF);
        self.connection.change_keyboard_control(&control).unwrap().check().unwrap();
    }

    /// Turns the screen saver off, and has it come after a second with no input.
    pub fn hasten_screen_saver(&self) {
        self.connection.set_screen_saver(1, 0, Blanking::DEFAULT, Exposures::DEFAULT).unwrap();
        self.connection.force_screen_saver(ScreenSaver::RESET).unwrap().check().unwrap();
    }

    pub fn shows_screen_saver(&self) -> bool {
        let info = screensaver::query_info(&self.connection, self.connection.setup().roots[0].root);
        info.unwrap().reply().unwrap().state == u8::from(screensaver::State::ON)
    }

    /// Returns the visible windows whose title contains `title`.
    pub fn windows(&self, title: &str) -> Vec<Window<'_>> {
        let (mut found, mut unseen) = (Vec::new(), vec![self.connection.setup().roots[0].root]);
        while let Some(id) = unseen.pop() {
            unseen.extend(
                self.connection.query_tree(id).unwrap().reply().into_iter().flat_map(|tree| tree.children),
            );
            let name = self
                .connection
                .get_property(false, id, AtomEnum::WM_NAME, AtomEnum::ANY, 0, 64)
                .unwrap()
                .reply();
            let attributes = self.connection.get_window_attributes(id).unwrap().reply();
            if name.is_ok_and(|name| String::from_utf8_lossy(&name.value).contains(title))
                && attributes.is_ok_and(|window| window.map_state == MapState::VIEWABLE)
            {
                found.push(Window { server: self, id });
            }
        }
        found
    }

    /// Waits for the arcade's only window, and gives it the keyboard focus.
    #[track_caller]
    pub fn window(&self) -> Window<'_> {
        let [window] = wait_for(|| "one window".to_owned(), || self.windows("arcade").try_into().ok());
        window.focus();
        window
    }
}

impl Window<'_> {
    pub fn size(self) -> (usize, usize) {
        let geometry = self.server.connection.get_geometry(self.id).unwrap().reply().unwrap();
        (geometry.width.into(), geometry.height.into())
    }

    pub fn focus(self) {
        self.server.run(&format!("xdotool windowfocus {}", self.id));
    }

    /// Runs one of xdotool's commands on the window, such as `windowminimize`.
    pub fn command(self, command: &str) {
        self.server.run(&format!("xdotool {command} {}", self.id));
    }

    /// Asks the window manager for it.
    pub fn set_maximized(self, is_maximized: bool) {
        let connection = &self.server.connection;
        let atom = |end: &str| {
            let name = format!("_NET_WM_STATE{end}");
            connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
        };
        let data = [is_maximized.into(), atom("_MAXIMIZED_HORZ"), atom("_MAXIMIZED_VERT"), 2, 0];
        let (root, message) =
            (connection.setup().roots[0].root, ClientMessageEvent::new(32, self.id, atom(""), data));
        connection
            .send_event(false, root, EventMask::SUBSTRUCTURE_REDIRECT, message)
            .unwrap()
            .check()
            .unwrap();
    }

    /// Hides the top left of the picture behind black for as long as the window lasts.
    pub fn cover_corner(self, (width, height): (usize, usize)) {
        let (connection, black) = (&self.server.connection, CreateWindowAux::new().background_pixel(0));
        let (cover, class) = (connection.generate_id().unwrap(), WindowClass::INPUT_OUTPUT);
        connection
            .create_window(0, cover, self.id, 0, 0, width as u16, height as u16, 0, class, 0, &black)
            .unwrap();
        connection.map_window(cover).unwrap().check().unwrap();
    }

    pub fn position(self) -> (i16, i16) {
        let connection = &self.server.connection;
        let root = connection.setup().roots[0].root;
        let corner = connection.translate_coordinates(self.id, root, 0, 0).unwrap().reply().unwrap();
        (corner.dst_x, corner.dst_y)
    }

    pub fn move_to(self, x: usize, y: usize) {
        self.server.run(&format!("xdotool windowmove {} {x} {y}", self.id));
    }

    pub fn is(self, other: Self) -> bool {
        self.id == other.id
    }

    pub fn resize(self, (width, height): (usize, usize)) {
        self.server.run(&format!("xdotool windowmove {0} 0 0 windowsize {0} {width} {height}", self.id));
    }

    pub fn click(self, x: usize, y: usize) {
        self.server.run(&format!("xdotool mousemove --window {} {x} {y} click 1", self.id));
    }

    /// Returns an empty picture if the window changed its size meanwhile.
    pub fn picture(self) -> Picture {
        self.corner(self.size())
    }

    /// Returns the top left of the picture, which is far quicker to fetch.
    pub fn corner(self, size: (usize, usize)) -> Picture {
        let image = self.server.connection.get_image(
            ImageFormat::Z_PIXMAP,
            self.id,
            0,
            0,
            size.0 as u16,
            size.1 as u16,
            !0,
        );
        let bytes = image.unwrap().reply().map(|image| image.data).unwrap_or_default();
        Picture {
            size,
            pixels: bytes.as_chunks().0.iter().map(|pixel| u32::from_le_bytes(*pixel) & 0xff_ffff).collect(),
        }
    }
}

impl Picture {
    /// Returns the left, top, width and height of the box around all pixels of one colour.
    pub fn extent_of(&self, color: u32) -> Option<[usize; 4]> {
        let places = || (0..self.pixels.len()).filter(|index| self.pixels[*index] == color);
        let (left, right) = (
            places().map(|index| index % self.size.0).min()?,
            places().map(|index| index % self.size.0).max()?,
        );
        let (top, bottom) = (places().next()? / self.size.0, places().next_back()? / self.size.0);
        Some([left, top, right + 1 - left, bottom + 1 - top])
    }
}
