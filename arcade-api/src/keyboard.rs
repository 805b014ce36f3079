//! These help a graphics lib to report keys as the built-in ones do.

use crate::abi::{Event, EventFlags, EventKind, Key};

/// A paste is cut after this many characters, which is more than any text field holds.
pub const MAX_PASTE: usize = 1024;

/// Pairs each release with its press, since the layout or NumLock may change while a key is down.
///
/// An `id` is the lib's own number for a physical key, such as its scancode.
#[derive(Debug, Default)]
pub struct HeldKeys(Vec<(u32, Key)>);

impl HeldKeys {
    /// Returns the event of a press. That of a key which is down already is a repeat of the first.
    pub fn press(&mut self, id: u32, key: Key, flags: EventFlags) -> Event {
        if let Some((_, first)) = self.0.iter().find(|(held, _)| *held == id) {
            return Event::key(*first, true, flags | EventFlags::REPEAT);
        }
        self.0.push((id, key));
        Event::key(key, true, flags)
    }

    /// Returns the event of a release, unless the key went down elsewhere.
    pub fn release(&mut self, id: u32, flags: EventFlags) -> Option<Event> {
        let (_, key) = self.0.extract_if(.., |(held, _)| *held == id).next()?;
        Some(Event::key(key, false, flags))
    }

    /// Forgets all keys. Call it when the focus goes, since the releases then go to another window.
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

/// Each modifier's flag, with its key.
pub const MODIFIERS: [(EventFlags, Key); 3] =
    [(EventFlags::SHIFT, Key::SHIFT), (EventFlags::CONTROL, Key::CONTROL), (EventFlags::ALT, Key::ALT)];

/// Reports Shift, Ctrl and Alt as keys, from the state that the system gives. So the left and the right one count
/// as one, and a release that has gone astray is made up for.
#[derive(Debug, Default)]
pub struct HeldModifiers(EventFlags);

impl HeldModifiers {
    /// Takes the modifiers that are down now, and returns the events of those that have changed.
    pub fn follow(&mut self, now: EventFlags) -> impl Iterator<Item = Event> + use<> {
        let now = EventFlags(now.0 & (EventFlags::SHIFT | EventFlags::CONTROL | EventFlags::ALT).0);
        let before = std::mem::replace(&mut self.0, now);
        let changed = MODIFIERS.into_iter().filter(move |(flag, _)| before.has(*flag) != now.has(*flag));
        changed.map(move |(flag, key)| Event::key(key, now.has(flag), now))
    }

    /// Does the same, but only for those that have come up.
    pub fn follow_releases(&mut self, now: EventFlags) -> impl Iterator<Item = Event> + use<> {
        self.follow(EventFlags(self.0.0 & now.0))
    }

    /// Forgets them. Call it when the focus goes.
    pub fn clear(&mut self) {
        self.0 = EventFlags::default();
    }
}

/// Returns whether `event` is a press of Ctrl+V or Shift+Insert. `position` is what a US keyboard has at the
/// key's place, which counts where the key has no Latin letter.
pub fn asks_to_paste(event: Event, position: Option<char>) -> bool {
    let (key, flags) = (Key(event.code), event.flags);
    let is_v = key == Key::typing('v') || (key.0 > 0x7f && position == Some('v'));
    let is_shortcut =
        (is_v && flags.has(EventFlags::CONTROL)) || (key == Key::INSERT && flags.has(EventFlags::SHIFT));
    event.kind == EventKind::KEY_DOWN && is_shortcut && !flags.has(EventFlags::REPEAT | EventFlags::ALT)
}

/// Returns the events that paste `text`.
pub fn paste(text: &str) -> impl Iterator<Item = Event> {
    text.chars().take(MAX_PASTE).map(|character| Event::new(EventKind::PASTE, character.into()))
}
