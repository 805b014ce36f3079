//! Finds the releases that a terminal does not report, where it runs on this machine's X server.
//!
//! A tap and a hold are the same bytes until the keyboard begins to repeat. So when a key comes that the server
//! has down too, it is watched there until it comes up. Such a key also shows which window is the
//! terminal's, whose focus tmux usually keeps to itself. While that has the focus, Shift, Ctrl and Alt are reported
//! too. No other key is reported that the terminal has not sent.

use arcade_api::keyboard::HeldModifiers;
use arcade_api::{Event, EventFlags, EventKind, Key, Result};
use arcade_x11_kit::{Keymap, Keysym, flags_of, key_of};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use x11rb::connection::Connection;
use x11rb::protocol::Event as Native;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConnectionExt, EventMask, Keycode, ModMask, NotifyDetail, NotifyMode, Window,
};
use x11rb::rust_connection::RustConnection;

/// The server is asked this often while a key is down.
const POLL_INTERVAL: Duration = Duration::from_millis(4);
/// No keyboard repeats sooner than this, so a key that comes again within it has been tapped twice.
const MIN_REPEAT_DELAY: Duration = Duration::from_millis(120);
/// A repeat may still be on its way through the terminal for this long after the release.
const LATE_REPEAT: Duration = Duration::from_millis(60);
/// These change what a key gives. The first is NumLock on all common systems.
const MODIFIERS: [ModMask; 2] = [ModMask::M2, ModMask::SHIFT];

struct WatchedKey {
    key: Key,
    code: Keycode,
    pressed: Instant,
}

pub struct X11Keyboard {
    connection: RustConnection,
    keymap: Keymap,
    has_reported_layout: bool,
    watched: Vec<WatchedKey>,
    /// This is the terminal's window, or zero.
    window: Window,
    focus_change: Option<Event>,
    /// The terminal has the keyboard, as far as the server and the terminal itself have told.
    has_focus: bool,
    /// This is `None` once the terminal has shown that it reports the modifiers itself.
    modifiers: Option<HeldModifiers>,
    modifier_changes: Vec<Event>,
    /// Ctrl was down with the last key, so the text that follows it was not typed.
    was_shortcut: bool,
    /// This key was held for long enough to repeat, and came up at this time.
    last_release: Option<(Key, Instant)>,
}

impl X11Keyboard {
    /// Connects on a thread, since a server may hang. Nothing comes unless the terminal is likely to be on it.
    pub fn connect() -> Receiver<Self> {
        let (sender, receiver) = mpsc::channel();
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let is_local = std::env::var("DISPLAY").is_ok_and(|display| display.starts_with(':'));
        if is_local && !is_set("WAYLAND_DISPLAY") && !is_set("SSH_CONNECTION") {
            std::thread::spawn(move || Self::open().map(|keyboard| _ = sender.send(keyboard)).ok());
        }
        receiver
    }

    /// Returns how long to wait before [`X11Keyboard::poll`], if any key is down.
    pub fn timeout(&self) -> Option<Duration> {
        (!self.watched.is_empty()).then_some(POLL_INTERVAL)
    }

    /// Returns the events that take the place of one from the terminal.
    pub fn refine(&mut self, event: Event, now: Instant) -> Result<Vec<Event>> {
        let key = Key(event.code);
        if event.kind == EventKind::TEXT && std::mem::take(&mut self.was_shortcut) {
            return Ok(Vec::new());
        }
        if event.is_modifier_key() {
            self.modifiers = None;
        } else if event.kind == EventKind::FOCUS {
            self.has_focus = event.code != 0 && self.window != 0;
        }
        if event.kind != EventKind::KEY_DOWN || !event.flags.has(EventFlags::NO_RELEASE) {
            return Ok(vec![event]);
        }
        let down = self.keys_down()?;
        let mut events = std::mem::take(&mut self.modifier_changes);
        events.extend(self.release_all_but(&down, now));
        // In a layout with no Latin letters, xterm sends the bare letter for Ctrl+C.
        let is_control = |code: &Keycode| {
            matches!(
                self.keymap.symbol(*code, ModMask::default()),
                Some(Keysym::Control_L | Keysym::Control_R)
            )
        };
        let is_letter =
            char::from_u32(key.0).is_some_and(|letter| letter.is_alphabetic() && !letter.is_ascii());
        self.was_shortcut =
            is_letter && down.iter().any(is_control) && down.iter().any(|code| self.gives(*code, key));
        let flags = event.flags.without(EventFlags::NO_RELEASE) | EventFlags::CONTROL.when(self.was_shortcut);
        let press = Event { flags, ..event };
        if let Some(held) = self.watched.iter().find(|held| held.key == key) {
            match now - held.pressed < MIN_REPEAT_DELAY {
                true => events.extend([Event::key(key, false, EventFlags::default()), press]),
                false => events.push(Event { flags: press.flags | EventFlags::REPEAT, ..press }),
            }
        } else if let Some(code) = down.into_iter().find(|code| self.gives(*code, key)) {
            if !std::mem::replace(&mut self.has_reported_layout, true) {
                events.extend(self.keymap.labels());
            }
            self.watch_focus()?;
            self.watched.push(WatchedKey { key, code, pressed: now });
            events.push(press);
        } else if self.last_release.is_none_or(|(last, at)| last != key || now - at > LATE_REPEAT) {
            events.push(event);
        }
        Ok(events)
    }

    /// Returns the releases and the changes of focus that have happened.
    pub fn poll(&mut self, now: Instant) -> Result<Vec<Event>> {
        let down = if self.watched.is_empty() { Vec::new() } else { self.keys_down()? };
        self.read_events()?;
        let mut events = self.release_all_but(&down, now);
        events.append(&mut self.modifier_changes);
        events.extend(self.focus_change.take());
        Ok(events)
    }

    pub fn socket(&self) -> BorrowedFd<'_> {
        self.connection.stream().as_fd()
    }

    /// Returns a release for each key that is down.
    pub fn close(mut self) -> Vec<Event> {
        self.follow_modifiers(EventFlags::default());
        [self.release_all_but(&[], Instant::now()), self.modifier_changes].concat()
    }

    fn follow_modifiers(&mut self, now: EventFlags) {
        if let Some(modifiers) = &mut self.modifiers {
            self.modifier_changes.extend(modifiers.follow(now.when(self.has_focus)));
        }
    }

    fn release_all_but(&mut self, down: &[Keycode], now: Instant) -> Vec<Event> {
        let released = self.watched.extract_if(.., |held| !down.contains(&held.code));
        let release = |held: WatchedKey| {
            if now - held.pressed >= MIN_REPEAT_DELAY {
                self.last_release = Some((held.key, now));
            }
            Event::key(held.key, false, EventFlags::default())
        };
        released.map(release).collect()
    }

    fn open() -> Result<Self> {
        let (connection, _) = x11rb::connect(None)?;
        let keymap = Keymap::watch(&connection)?;
        Ok(Self {
            connection,
            keymap,
            has_reported_layout: false,
            watched: Vec::new(),
            window: 0,
            focus_change: None,
            has_focus: false,
            modifiers: Some(HeldModifiers::default()),
            modifier_changes: Vec::new(),
            was_shortcut: false,
            last_release: None,
        })
    }

    fn keys_down(&mut self) -> Result<Vec<Keycode>> {
        let bits = self.connection.query_keymap()?.reply()?.keys;
        self.read_events()?;
        Ok((0..=Keycode::MAX).filter(|code| bits[usize::from(code / 8)] & 1 << (code % 8) != 0).collect())
    }

    fn read_events(&mut self) -> Result<()> {
        while let Some(native) = self.connection.poll_for_event()? {
            self.has_reported_layout &= !self.keymap.follow(&self.connection, &native)?;
            let (focus, has_come) = match native {
                Native::FocusIn(focus) => (focus, true),
                Native::FocusOut(focus) => (focus, false),
                Native::XkbStateNotify(state) => {
                    self.follow_modifiers(flags_of(state.mods));
                    continue;
                }
                _ => continue,
            };
            // A grab by the window manager, or a move within the window, leaves the focus where it is.
            let has_moved = matches!(focus.mode, NotifyMode::NORMAL | NotifyMode::WHILE_GRABBED)
                && !matches!(focus.detail, NotifyDetail::INFERIOR | NotifyDetail::POINTER);
            if has_moved && focus.event == self.window {
                self.focus_change = Some(Event::new(EventKind::FOCUS, has_come.into()));
                self.has_focus = has_come;
            }
        }
        Ok(())
    }

    /// Call this when a key has come from the window that has the focus.
    fn watch_focus(&mut self) -> Result<()> {
        let window = self.connection.get_input_focus()?.reply()?.focus;
        // The two lowest numbers stand for no window, and for whichever is under the pointer.
        self.has_focus = window > 1;
        if window > 1 && std::mem::replace(&mut self.window, window) != window {
            let events = ChangeWindowAttributesAux::new().event_mask(EventMask::FOCUS_CHANGE);
            self.connection.change_window_attributes(window, &events)?;
            self.connection.flush()?;
        }
        Ok(())
    }

    fn gives(&self, code: Keycode, key: Key) -> bool {
        let mut states = MODIFIERS.into_iter().chain([ModMask::default()]);
        states.any(|state| self.keymap.symbol(code, state).and_then(key_of) == Some(key))
    }
}
