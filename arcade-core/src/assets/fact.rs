//! What a game can learn of a file that is no data: a sprite's size, a font's measures, a map's content, or its bytes.

use serde::{Deserialize, Serialize};
use std::fmt;

/// No name of a file holds this, so it sets the key of a fact apart from a path.
const SEPARATOR: char = '\n';

#[derive(Clone, Copy, Debug, Hash, PartialEq, Serialize, Deserialize)]
pub enum Fact<S = String> {
    /// This holds a sprite's name and one of its states.
    Size(S, S),
    Font(S),
    Bytes(S),
    /// All that a game can read of a map from Tiled.
    Map(S),
}

impl<S> Fact<S> {
    pub fn map<T>(self, change: impl Fn(S) -> T) -> Fact<T> {
        match self {
            Self::Size(name, state) => Fact::Size(change(name), change(state)),
            Self::Font(name) => Fact::Font(change(name)),
            Self::Bytes(name) => Fact::Bytes(change(name)),
            Self::Map(name) => Fact::Map(change(name)),
        }
    }
}

impl Fact {
    pub fn borrowed(&self) -> Fact<&str> {
        match self {
            Self::Size(name, state) => Fact::Size(name, state),
            Self::Font(name) => Fact::Font(name),
            Self::Bytes(name) => Fact::Bytes(name),
            Self::Map(name) => Fact::Map(name),
        }
    }
}

impl<'a> Fact<&'a str> {
    /// Returns the name of its digest. Replays store it.
    pub fn key(self) -> String {
        match self {
            Self::Size(name, state) => format!("size{SEPARATOR}{name}{SEPARATOR}{state}"),
            Self::Font(name) => format!("font{SEPARATOR}{name}"),
            Self::Bytes(name) => format!("bytes{SEPARATOR}{name}"),
            Self::Map(name) => format!("map{SEPARATOR}{name}"),
        }
    }

    pub fn of_key(key: &'a str) -> Option<Self> {
        match key.split_once(SEPARATOR)? {
            ("size", rest) => rest.split_once(SEPARATOR).map(|(name, state)| Self::Size(name, state)),
            ("font", name) => Some(Self::Font(name)),
            ("bytes", name) => Some(Self::Bytes(name)),
            ("map", name) => Some(Self::Map(name)),
            _ => None,
        }
    }
}

impl fmt::Display for Fact<&str> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Size(name, _) => write!(out, "size of {name}"),
            Self::Font(name) => write!(out, "font {name}"),
            Self::Bytes(name) => write!(out, "file {name}"),
            Self::Map(name) => write!(out, "map {name}, or another tileset or template in it"),
        }
    }
}
