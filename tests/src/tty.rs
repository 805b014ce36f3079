//! This module runs a program on a pty with a terminal emulator.

use crate::{ChildGuard, Graphics, Process, wait_for};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags, open};
use rustix::pty::{ptsname, unlockpt};
use rustix::termios::{Winsize, tcgetattr, tcsetwinsize};
use std::fs::File;
use std::io::{Read, Write};
use std::num::NonZero;
use std::process::Command;
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::time::{Duration, Instant};

/// These are the sequences that xterm sends for each key.
pub mod keys {
    /// A terminal sends these when it gains and loses the focus.
    pub const FOCUS_IN: &str = "\x1b[I";
    pub const FOCUS_OUT: &str = "\x1b[O";
    pub const UP: &str = "\x1b[A";
    pub const DOWN: &str = "\x1b[B";
    pub const RIGHT: &str = "\x1b[C";
    pub const LEFT: &str = "\x1b[D";
    pub const ENTER: &str = "\r";
    pub const ESCAPE: &str = "\x1b";
    pub const CTRL_C: &str = "\x03";
    pub const CTRL_Z: &str = "\x1a";
    pub const F1: &str = "\x1bOP";
    pub const F2: &str = "\x1bOQ";
    pub const F3: &str = "\x1bOR";
    pub const F4: &str = "\x1bOS";
    pub const F5: &str = "\x1b[15~";
    pub const F6: &str = "\x1b[17~";
    pub const F7: &str = "\x1b[18~";
    pub const BACKSPACE: &str = "\x7f";
    pub const F8: &str = "\x1b[19~";
    pub const F9: &str = "\x1b[20~";
    pub const F10: &str = "\x1b[21~";
    pub const F12: &str = "\x1b[24~";
}

pub struct Tty {
    pub program: ChildGuard,
    emulator: Arc<Mutex<Emulator>>,
    first_modes: String,
}

struct Emulator {
    /// This is `None` once the terminal has hung up.
    master: Option<Arc<File>>,
    /// This end keeps the pty alive after the program has ended.
    slave: File,
    parser: vt100::Parser,
    graphics: Graphics,
    received: Vec<u8>,
    last_output: Instant,
    stalled: bool,
}

fn side(cells: u16) -> NonZero<u16> {
    NonZero::new(cells).unwrap_or(NonZero::new(80).unwrap())
}

impl Tty {
    /// `size` is columns and rows.
    pub fn start(command: Command, size: (u16, u16)) -> Self {
        Self::with_graphics(command, size, Graphics::default())
    }

    pub fn with_graphics(mut command: Command, size: (u16, u16), graphics: Graphics) -> Self {
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let master = File::from(open("/dev/ptmx", flags, Mode::empty()).unwrap());
        unlockpt(&master).unwrap();
        let slave = File::from(open(ptsname(&master, Vec::new()).unwrap(), flags, Mode::empty()).unwrap());
        let end = || slave.try_clone().unwrap();
        command.stdin(end()).stdout(end()).stderr(end());
        let mut emulator = Emulator {
            master: Some(Arc::new(master)),
            slave,
            parser: vt100::Parser::default(),
            graphics,
            received: Vec::new(),
            last_output: Instant::now(),
            stalled: false,
        };
        emulator.resize(size);
        let (first_modes, emulator) = (emulator.modes(), Arc::new(Mutex::new(emulator)));
        let weak = Arc::downgrade(&emulator);
        std::thread::spawn(move || while read_once(&weak).is_some() {});
        Self { program: ChildGuard::start(&mut command), emulator, first_modes }
    }

    pub fn process(&self) -> Process {
        self.program.process()
    }

    pub fn send(&self, keys: &str) {
        let master = self.emulator().master.clone().unwrap();
        (&*master).write_all(keys.as_bytes()).unwrap();
    }

    /// Clicks on the first cell of `text`.
    #[track_caller]
    pub fn click_on(&self, text: &str) {
        let (column, row) = self.wait_for(text);
        self.send(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", column + 1, row + 1));
    }

    pub fn resize(&self, size: (u16, u16)) {
        self.emulator().resize(size);
    }

    /// Stops reading, as a link does that has stalled.
    pub fn stall(&self, stalled: bool) {
        self.emulator().stalled = stalled;
    }

    pub fn hang_up(&self) {
        self.emulator().master = None;
    }

    pub fn screen(&self) -> vt100::Screen {
        self.emulator().parser.screen().clone()
    }

    pub fn graphics<T>(&self, look: impl FnOnce(&mut Graphics) -> T) -> T {
        let mut emulator = self.emulator();
        let seen = look(&mut emulator.graphics);
        emulator.answer();
        seen
    }

    pub fn text(&self) -> String {
        let emulator = self.emulator();
        let screen = emulator.parser.screen();
        screen.rows(0, screen.size().1.get()).map(|row| format!("{}\n", row.trim_end())).collect()
    }

    /// Returns the first row, which is much quicker than [`Tty::text`].
    pub fn first_row(&self) -> String {
        let emulator = self.emulator();
        let screen = emulator.parser.screen();
        screen.rows(0, screen.size().1.get()).next().unwrap_or_default()
    }

    pub fn last_output(&self) -> Instant {
        self.emulator().last_output
    }

    /// Returns all that the program has written.
    pub fn received(&self) -> Vec<u8> {
        self.emulator().received.clone()
    }

    pub fn bytes_received(&self) -> usize {
        self.emulator().received.len()
    }

    /// Waits for `text` to show, and returns its column and row.
    #[track_caller]
    pub fn wait_for(&self, text: &str) -> (usize, usize) {
        let find = |(row, line): (usize, &str)| Some((line[..line.find(text)?].chars().count(), row));
        wait_for(
            || format!("{text:?} on:\n{}", self.text()),
            || self.text().lines().enumerate().find_map(find),
        )
    }

    #[track_caller]
    pub fn wait_until_gone(&self, text: &str) {
        wait_for(
            || format!("{text:?} to leave:\n{}", self.text()),
            || (!self.text().contains(text)).then_some(()),
        );
    }

    /// Waits until the terminal's modes are as they were at first.
    #[track_caller]
    pub fn wait_until_restored(&self) {
        wait_for(
            || format!("the terminal to lose: {:?}", self.unrestored_modes()),
            || self.unrestored_modes().is_empty().then_some(()),
        );
    }

    /// Waits for the program's end, and for the terminal to be as it was. Returns the exit status.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> Option<i32> {
        let status = self.program.wait().code();
        self.wait_until_restored();
        status
    }

    /// Lists the terminal's modes that the program has changed and not restored.
    pub fn unrestored_modes(&self) -> Vec<&'static str> {
        let (screen, received) = (self.screen(), String::from_utf8_lossy(&self.received()).into_owned());
        let is_on = |on: &str, off: &str| received.rfind(on) > received.rfind(off);
        let has_images = self.graphics(|graphics| graphics.has_images());
        let changes = [
            ("images", has_images),
            ("the mouse in pixels", is_on("\x1b[?1016h", "\x1b[?1016l")),
            ("raw mode", self.emulator().modes() != self.first_modes),
            ("the alternate screen", screen.alternate_screen()),
            ("a hidden cursor", screen.hide_cursor()),
            ("mouse reports", screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None),
            ("colours", [screen.fgcolor(), screen.bgcolor()] != [vt100::Color::Default; 2]),
            ("focus reports", is_on("\x1b[?1004h", "\x1b[?1004l")),
            ("no wrapping", is_on("\x1b[?7l", "\x1b[?7h")),
            ("kitty's keyboard", is_on("\x1b[>31u", "\x1b[<u")),
            ("an open update", is_on("\x1b[?2026h", "\x1b[?2026l")),
        ];
        changes.into_iter().filter(|(_, changed)| *changed).map(|(name, _)| name).collect()
    }

    fn emulator(&self) -> MutexGuard<'_, Emulator> {
        self.emulator.lock().unwrap()
    }
}

impl Emulator {
    fn resize(&mut self, (columns, rows): (u16, u16)) {
        self.parser.screen_mut().set_size(side(rows), side(columns));
        self.graphics.resize((columns, rows));
        let (ws_xpixel, ws_ypixel) =
            (columns * self.graphics.cell.0 as u16, rows * self.graphics.cell.1 as u16);
        tcsetwinsize(&self.slave, Winsize { ws_row: rows, ws_col: columns, ws_xpixel, ws_ypixel }).unwrap();
    }

    fn answer(&mut self) {
        let answers = self.graphics.take_answers();
        if let Some(mut master) = self.master.as_deref() {
            let _ = master.write_all(answers.as_bytes());
        }
    }

    fn modes(&self) -> String {
        let modes = tcgetattr(&self.slave).unwrap();
        format!("{:?}", (modes.input_modes, modes.output_modes, modes.local_modes))
    }
}

/// Passes any output to the emulator. Returns `None` once the terminal has gone.
fn read_once(emulator: &Weak<Mutex<Emulator>>) -> Option<()> {
    const POLL_INTERVAL: Duration = Duration::from_millis(20);
    let master = emulator.upgrade()?.lock().ok()?.master.clone()?;
    if emulator.upgrade()?.lock().ok()?.stalled {
        std::thread::sleep(POLL_INTERVAL);
    } else if poll(
        &mut [PollFd::new(&*master, PollFlags::IN)],
        Timespec::try_from(POLL_INTERVAL).ok().as_ref(),
    ) == Ok(1)
    {
        let mut bytes = [0; 16 << 10];
        let count = (&*master).read(&mut bytes).ok()?;
        let emulator = emulator.upgrade()?;
        let mut emulator = emulator.lock().ok()?;
        emulator.parser.process(&bytes[..count]);
        emulator.graphics.process(&bytes[..count]);
        emulator.answer();
        emulator.last_output = Instant::now();
        emulator.received.extend(&bytes[..count]);
    }
    Some(())
}
