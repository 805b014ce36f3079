//! The object that a library's `getGame` returns.

use super::data::{Component, Event, Frame, Map, SoundFile, SoundOrder, State, Tile};
use super::raw::{self, Sink, Thrown};
use crate::platform::{LoadedLibrary, in_game, path_from_bytes};
use arcade_api::Result;
use std::ffi::CStr;

/// The layers of a map have at most this many tiles together, and a frame holds a command for each.
const MAX_TILES: usize = 65_536;
/// Every other list has at most this many items.
const MAX_ITEMS: usize = 4096;
const MAX_TEXT_BYTES: usize = 4096;

pub struct GameObject(raw::Object);

impl GameObject {
    /// `vtables` are the places in the library of the tables that have been recognised as a game's.
    pub fn create(library: &LoadedLibrary, vtables: &[u64]) -> Result<Self> {
        let mut object = std::ptr::null_mut();
        // SAFETY: the library has been recognised, so its entry point has this type.
        call("getGame", || unsafe { raw::epitech_create(library.entry, &mut object) })?;
        // SAFETY: a C++ object with virtual methods starts with the address of their table.
        let vtable = unsafe { object.cast::<usize>().as_ref() }.ok_or("`getGame` returned null")?;
        match vtables.iter().any(|known| library.address_of(*known) == *vtable) {
            true => Ok(Self(object)),
            false => Err("`getGame` returned an object of another class than arcade::IGame".into()),
        }
    }

    pub fn state(&self) -> Result<State> {
        let mut state = 0;
        // SAFETY: the object is alive.
        call("getGameState", || unsafe { raw::epitech_state(self.0, &mut state) }).map(|()| State(state))
    }

    pub fn uses_network(&self) -> Result<bool> {
        let mut answer = 0;
        // SAFETY: the object is alive.
        call("hasNetwork", || unsafe { raw::epitech_uses_network(self.0, &mut answer) }).map(|()| answer != 0)
    }

    /// Hands over the events, and has the game take one step.
    pub fn step(&mut self, events: &[Event]) -> Result<()> {
        // SAFETY: the object is alive, and the events are copied.
        call("process", || unsafe { raw::epitech_step(self.0, events.as_ptr(), events.len()) })
    }

    /// Returns the frames of all the sprites, in order.
    pub fn frames(&self) -> Result<Vec<Frame>> {
        let copy = |frame: &raw::Frame| Frame {
            sprite: frame.sprite,
            path: path_from_bytes(frame.path.bytes()),
            glyph: frame.glyph,
        };
        // SAFETY: the object is alive, and this function gives frames.
        list("getSpritesToLoad", MAX_ITEMS, copy, |sink| unsafe { raw::epitech_frames(self.0, sink) })
    }

    pub fn sounds(&self) -> Result<Vec<SoundFile>> {
        let copy = |sound: &raw::Sound| SoundFile {
            path: path_from_bytes(sound.path.bytes()),
            is_music: sound.is_music != 0,
        };
        // SAFETY: the object is alive, and this function gives sounds.
        list("getSoundsToLoad", MAX_ITEMS, copy, |sink| unsafe { raw::epitech_sounds(self.0, sink) })
    }

    pub fn sound_orders(&mut self) -> Result<Vec<SoundOrder>> {
        // SAFETY: the object is alive, and this function gives orders.
        list("getSoundsToPlay", MAX_ITEMS, Clone::clone, |sink| unsafe {
            raw::epitech_sound_orders(self.0, sink)
        })
    }

    pub fn map(&self) -> Result<Map> {
        let copy = |tile: &raw::Tile| Tile {
            color: tile.color,
            sprite: (tile.has_sprite != 0).then_some((tile.sprite, tile.frame)),
            shift: tile.shift,
        };
        let mut size = [0; 3];
        // SAFETY: the object is alive, and this function gives tiles.
        let tiles = list("getCurrentMap", MAX_TILES, copy, |sink| unsafe {
            raw::epitech_map(self.0, &mut size, sink)
        });
        let [layers, columns, rows] = size;
        if layers.saturating_mul(columns).saturating_mul(rows) > MAX_TILES {
            let map = format!("its map has {columns} by {rows} tiles in each of {layers} layers");
            return Err(format!("{map}, which is over the limit of {MAX_TILES} in all").into());
        }
        let tiles = tiles?;
        Ok(if tiles.is_empty() { Map::default() } else { Map { columns, rows, tiles } })
    }

    pub fn components(&mut self) -> Result<Vec<Component>> {
        let copy = |part: &raw::Component| Component {
            area: part.area,
            sprite: (part.has_sprite != 0).then_some(part.sprite),
            background: part.background,
            text_color: part.text_color,
            text: String::from_utf8_lossy(&part.text.bytes()[..part.text.bytes().len().min(MAX_TEXT_BYTES)])
                .into(),
        };
        // SAFETY: the object is alive, and this function gives components.
        list("getGUI", MAX_ITEMS, copy, |sink| unsafe { raw::epitech_components(self.0, sink) })
    }

    pub fn click(&mut self, component: usize) -> Result<()> {
        // SAFETY: the object is alive, and the bridge checks the index.
        call("setClicked", || unsafe { raw::epitech_click(self.0, component) })
    }
}

impl Drop for GameObject {
    fn drop(&mut self) {
        // SAFETY: the object is alive, and this is its last call.
        in_game(|| unsafe { raw::epitech_destroy(self.0) });
    }
}

/// `method` is the game's own name for what is called.
fn call(method: &str, bridge: impl FnOnce() -> Thrown) -> Result<()> {
    let thrown = in_game(bridge);
    if thrown.is_null() {
        return Ok(());
    }
    // SAFETY: the bridge keeps the message until its next failure.
    Err(format!("`{method}` threw: {}", unsafe { CStr::from_ptr(thrown) }.to_string_lossy()).into())
}

fn list<Raw, T>(
    method: &str,
    limit: usize,
    copy: impl Fn(&Raw) -> T,
    bridge: impl FnOnce(Sink) -> Thrown,
) -> Result<Vec<T>> {
    let mut items = Vec::new();
    let mut take = |item: &Raw| {
        items.push(copy(item));
        items.len() <= limit
    };
    call(method, || bridge(Sink::of(&mut take)))?;
    if items.len() <= limit {
        Ok(items)
    } else {
        Err(format!("`{method}` gives over {limit} items, which is the limit").into())
    }
}
