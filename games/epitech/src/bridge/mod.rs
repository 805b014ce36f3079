//! Calls a game's methods through a little C++, which knows their types and catches their exceptions.

mod data;
mod object;
mod raw;

pub use data::{
    Action, Component, Device, Event, Frame, Map, SoundAction, SoundFile, SoundOrder, State, Tile,
};
pub use object::GameObject;
