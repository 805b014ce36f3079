//! Reading structs that the other side may know as shorter or longer than we do.

use crate::access::{Access, AccessExtension, GrantedPath};
use crate::adapter::{AdapterExtension, Offer};
use crate::base::{Array, Str};
use crate::draw::{Canvas, Command};
use crate::event::Event;
use crate::extension::{File, FilesExtension, SoundExtension, StateExtension, WakeExtension};
use crate::game::{Control, GameInfo, GameTable, Host, Mode, Progress, Setting, Setup};
use crate::gamepad::GamepadsExtension;
use crate::gfx::{Cell, EventSink, Frame, LibInfo, LibTable, Request, Surface};
use crate::lib_host::{LibHost, NoticesExtension, OptionsExtension};
use crate::machine::{
    ContentExtension, MemoryExtension, Opener, Screen, ScreenExtension, Stream, StreamExtension,
};
use crate::measure::MeasureTable;
use crate::mesh::{SceneMesh, Triangle};
use crate::packet::{Packet, PacketsExtension};
use crate::pad::Input;
use crate::prepare::PrepareExtension;
use crate::profile::ProfileExtension;
use crate::remote::{GuestStatus, RemoteExtension};
use crate::resource::{Counter, Reference, Resolved, ResourceTable};
use crate::scene::{Pass, Piece, Release, Scene, SceneImage};
use crate::shader::{ShaderCall, ShaderValue, ShadersExtension};
use crate::sound::Cue;
use crate::style::{Style, Swap};
use crate::terminal::TerminalExtension;
use crate::tile_map::{
    MapChunk, MapLayer, MapObject, MapPoint, MapProperty, MapTile, MapTileset, TileMap, TileMapsExtension,
};
use crate::wasm::InterpreterExtension;
use crate::watch::WatchExtension;
use crate::window::{PlaceExtension, WindowPlace};

/// A struct that only grows at the end.
///
/// # Safety
/// Every bit pattern, all zeroes included, must be a value of the type.
pub unsafe trait Growable: Copy {
    /// The size of this version of the struct, for its `size` field.
    const SIZE: u32 = size_of::<Self>() as u32;

    /// Every field at its default.
    // SAFETY: the trait's own condition.
    const ZERO: Self = unsafe { std::mem::zeroed() };

    /// Copies the fields that both sides know from a struct of `size` bytes; the rest are zero.
    ///
    /// # Safety
    /// `size` bytes must be readable at `source`.
    unsafe fn read_prefix(source: *const Self, size: usize) -> Self {
        let mut value = Self::ZERO;
        let shared = size.min(size_of::<Self>());
        // SAFETY: both hold `shared` bytes, and any bytes make a value.
        unsafe { source.cast::<u8>().copy_to_nonoverlapping((&raw mut value).cast(), shared) };
        value
    }

    /// Copies a struct whose first field is its size as a `u32`. Null gives all defaults.
    ///
    /// # Safety
    /// `source` must be null or point to such a struct.
    unsafe fn read_sized(source: *const Self) -> Self {
        if source.is_null() {
            return Self::ZERO;
        }
        // SAFETY: the struct starts with its own size.
        unsafe { Self::read_prefix(source, source.cast::<u32>().read() as usize) }
    }
}

macro_rules! growable {
    ($($name:ty),+ $(,)?) => {$(
        // SAFETY: only numbers, raw pointers and nullable function pointers.
        unsafe impl Growable for $name {}
    )+};
}

growable!(
    Str,
    GameTable,
    GameInfo,
    Mode,
    Control,
    Setup,
    Setting,
    Host,
    ResourceTable,
    Reference,
    Resolved,
    MeasureTable,
    WatchExtension,
    Counter,
    TileMapsExtension,
    TileMap,
    MapLayer,
    MapChunk,
    MapObject,
    MapPoint,
    MapProperty,
    MapTile,
    MapTileset,
    Input,
    Progress,
    Canvas,
    Command,
    Style,
    Swap,
    ShaderValue,
    ShaderCall,
    ShadersExtension,
    Cue,
    Event,
    LibTable,
    LibInfo,
    Request,
    Surface,
    EventSink,
    Frame,
    Cell,
    Scene,
    Pass,
    Piece,
    SceneImage,
    SceneMesh,
    Triangle,
    Release,
    StateExtension,
    FilesExtension,
    File,
    SoundExtension,
    WakeExtension,
    ContentExtension,
    Screen,
    ScreenExtension,
    Stream,
    StreamExtension,
    MemoryExtension,
    ProfileExtension,
    Packet,
    PacketsExtension,
    GamepadsExtension,
    LibHost,
    OptionsExtension,
    NoticesExtension,
    PrepareExtension,
    TerminalExtension,
    Access,
    GrantedPath,
    AccessExtension,
    WindowPlace,
    PlaceExtension,
    RemoteExtension,
    GuestStatus,
    Opener,
    Offer,
    AdapterExtension,
    InterpreterExtension,
);

impl<T: Growable> Array<T> {
    /// Returns copies of the elements, whatever stride the writer used.
    ///
    /// # Safety
    /// The array must stay readable and unchanged while the iterator is used.
    pub unsafe fn read(self) -> impl ExactSizeIterator<Item = T> + Clone {
        let len = if self.ptr.is_null() { 0 } else { self.len };
        (0..len).map(move |index| {
            // SAFETY: the caller vouches for `len` elements of `stride` bytes.
            unsafe { T::read_prefix(self.ptr.byte_add(index * self.stride), self.stride) }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::EventKind;

    fn events(words: &[u32], words_each: usize) -> Vec<Event> {
        let len = words.len() / words_each;
        let array = Array::<Event> { ptr: words.as_ptr().cast(), len, stride: words_each * 4 };
        // SAFETY: `words` holds `len` elements of that stride.
        unsafe { array.read() }.collect()
    }

    #[test]
    fn fields_that_an_older_writer_lacks_read_as_zero() {
        let read = events(&[1, 97, 2, 98], 2);
        assert_eq!(read[1], Event { kind: EventKind(2), code: 98, ..Event::ZERO });
    }

    #[test]
    fn fields_that_a_newer_writer_added_are_stepped_over() {
        let read = events(&[1, 97, 0, 0, 5, 6, 77, 77, 2, 98, 0, 0, 7, 8, 77, 77], 8);
        assert_eq!(read[1], Event { kind: EventKind(2), code: 98, x: 7, y: 8, ..Event::ZERO });
    }
}
