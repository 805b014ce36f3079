//! Holds the server's keyboard layouts, as its XKB extension gives them.

use super::keysyms::key_of;
use arcade_api::{Event, Key, Result};
use x11rb::connection::Connection;
use x11rb::protocol::Event as Native;
use x11rb::protocol::xkb::{self, ConnectionExt, EventType, KeySymMap, KeyType, MapPart};
use x11rb::protocol::xproto::{Keycode, ModMask};
use xkeysym::Keysym;

const KEYBOARD: xkb::DeviceSpec = 0x100;
/// Each row of a US keyboard has the code of its first key, on a server that numbers keys as Linux does.
const ROWS: [(Keycode, &str); 4] =
    [(10, "1234567890-="), (24, "qwertyuiop[]"), (38, "asdfghjkl;'`"), (51, "\\zxcvbnm,./")];
/// These keys tell such a server from others, such as XQuartz.
const LANDMARKS: [(Keycode, Key); 3] = [(23, Key::TAB), (36, Key::ENTER), (65, Key::SPACE)];

#[derive(Default)]
pub struct Keymap {
    first_code: Keycode,
    keys: Vec<KeySymMap>,
    types: Vec<KeyType>,
    /// This is the index of the layout in use.
    group: u8,
}

impl Keymap {
    /// Reads the layouts, and asks the server for the events that [`Keymap::follow`] needs and for changes of the modifiers.
    pub fn watch(connection: &impl Connection) -> Result<Self> {
        connection.xkb_use_extension(1, 0)?.reply()?;
        let (events, parts) = (EventType::NEW_KEYBOARD_NOTIFY | EventType::MAP_NOTIFY, Self::parts());
        let state = xkb::StatePart::GROUP_STATE | xkb::StatePart::MODIFIER_STATE;
        let details = xkb::SelectEventsAux::new()
            .state_notify(xkb::SelectEventsAuxStateNotify { affect_state: state, state_details: state });
        connection.xkb_select_events(KEYBOARD, 0_u16.into(), events, parts, parts, &details)?;
        // Otherwise each repeat comes with a release.
        let (flag, none) = (xkb::PerClientFlag::DETECTABLE_AUTO_REPEAT, xkb::BoolCtrl::default());
        connection.xkb_per_client_flags(KEYBOARD, flag, flag, none, none, none)?;
        Self::read(connection)
    }

    /// Takes any event of the server, and returns whether the layout has changed.
    pub fn follow(&mut self, connection: &impl Connection, native: &Native) -> Result<bool> {
        match native {
            Native::XkbStateNotify(state) if self.group != u8::from(state.group) => {
                self.group = state.group.into()
            }
            Native::XkbMapNotify(_) | Native::XkbNewKeyboardNotify(_) => *self = Self::read(connection)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Returns what the key gives while these modifiers are down. Caps Lock capitalises only where the layout says so.
    pub fn symbol(&self, code: Keycode, modifiers: ModMask) -> Option<Keysym> {
        let key = self.keys.get(usize::from(code.checked_sub(self.first_code)?))?;
        // A key such as Enter has one group, whatever the number of layouts.
        let group = usize::from(self.group.checked_rem(key.group_info & 0xf)?);
        let KeyType { mods_mask, map, .. } = self.types.get(usize::from(*key.kt_index.get(group)?))?;
        let entry = map.iter().find(|entry| entry.active && entry.mods_mask == modifiers & *mods_mask);
        let level = entry.map_or(0, |entry| usize::from(entry.level));
        key.syms.get(group * usize::from(key.width) + level).copied().map(Keysym::new)
    }

    /// Returns the key's own name. Only those of the keypad depend on the modifiers, which hold NumLock.
    pub fn key(&self, code: Keycode, modifiers: ModMask) -> Option<Key> {
        let on_keypad = self.symbol(code, modifiers).filter(|symbol| symbol.is_keypad_key());
        key_of(on_keypad.or_else(|| self.symbol(code, ModMask::default()))?)
    }

    /// Returns what a US keyboard has at the key's place.
    pub fn position(&self, code: Keycode) -> Option<char> {
        self.positions().find(|(known, _)| *known == code).map(|(_, position)| position)
    }

    /// Returns the events that describe the layout in use.
    pub fn labels(&self) -> impl Iterator<Item = Event> {
        self.positions().filter_map(|(code, position)| {
            Some(Event::key_label(position, self.key(code, ModMask::default())?))
        })
    }

    fn positions(&self) -> impl Iterator<Item = (Keycode, char)> {
        let is_known = LANDMARKS.iter().all(|(code, key)| self.key(*code, ModMask::default()) == Some(*key));
        ROWS.into_iter().filter(move |_| is_known).flat_map(|(first, row)| (first..).zip(row.chars()))
    }

    fn parts() -> MapPart {
        MapPart::KEY_TYPES | MapPart::KEY_SYMS
    }

    fn read(connection: &impl Connection) -> Result<Self> {
        let state = connection.xkb_get_state(KEYBOARD)?;
        let request = xkb::GetMapRequest { device_spec: KEYBOARD, full: Self::parts(), ..Default::default() };
        let reply = connection.send_trait_request_with_reply(request)?.reply()?;
        Ok(Self {
            first_code: reply.first_key_sym,
            keys: reply.map.syms_rtrn.unwrap_or_default(),
            types: reply.map.types_rtrn.unwrap_or_default(),
            group: state.reply()?.group.into(),
        })
    }
}
