//! A resource by its name, as a field of a struct.

use crate::reading::current_file;
use crate::reference::map_of;
use crate::{Kind, Resource, ResourceRef, Sound, Sprite, reference_to};
use serde::de::{self, Deserialize, Deserializer, Visitor};
use serde::{Serialize, Serializer};
use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::fmt;
use std::marker::PhantomData;
use std::sync::{Mutex, PoisonError};

/// The name of a `T`: a plain value, safe to keep in saved state.
///
/// A name that is read from a file means the same from anywhere, and what it names joins that file's batches.
/// Names of data are equal if they were read from files or listed, and lead to one file.
pub struct Name<T>(&'static str, PhantomData<fn() -> T>);

/// A PNG, a GIF, a JPEG or a BMP, for [`Name`].
pub enum Image {}

/// Recorded sound and never a sound event, for [`Name`].
pub enum Recording {}

/// A font, for [`Name`] and `Text::font`.
pub enum Font {}

/// A TrueType or OpenType file, for [`Name`].
pub enum Typeface {}

impl Resource for Font {
    const KIND: Kind<'static> = Kind::FONT;
}

impl Resource for Typeface {
    const KIND: Kind<'static> = Kind::FONT_FILE;
}

impl Resource for Image {
    const KIND: Kind<'static> = Kind::IMAGE;
}

impl Resource for Recording {
    const KIND: Kind<'static> = Kind::SOUND;
}

impl Resource for Sprite {
    const KIND: Kind<'static> = Kind::SPRITE;
}

impl Resource for Sound {
    const KIND: Kind<'static> = Kind::SOUND_EVENT;
}

impl<T> Name<T> {
    /// Makes a name as code writes it.
    pub const fn new(name: &'static str) -> Self {
        Self(name, PhantomData)
    }

    /// Returns the name as a reference.
    pub const fn as_str(self) -> &'static str {
        self.0
    }

    /// Returns the file's name without its folders and extensions: `red` for `@spheres/red.sphere.json`.
    pub fn stem(self) -> &'static str {
        self.0
            .rsplit(['/', '\\', ':', '@'])
            .next()
            .and_then(|file| file.split('.').next())
            .unwrap_or_default()
    }

    /// Returns the map in whose folder the resource lies, for a name of data that was read from a file or
    /// listed.
    pub fn map(self) -> Option<&'static str> {
        map_of(self.0.strip_prefix('@')?)
    }
}

impl Name<Sprite> {
    /// Returns the sprite to draw. It allocates nothing.
    pub const fn sprite(self) -> Sprite {
        Sprite::new(self.0)
    }
}

impl Name<Sound> {
    /// Returns the sound or sound event to play.
    pub const fn sound(self) -> Sound {
        Sound::new(self.0)
    }
}

/// Keeps each distinct text for good, so that a name can be copied and drawn with no allocation.
pub fn intern(text: &str) -> &'static str {
    static INTERNED: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut interned = INTERNED.lock().unwrap_or_else(PoisonError::into_inner);
    interned.get(text).copied().unwrap_or_else(|| {
        let text = String::from(text).leak();
        interned.insert(text);
        text
    })
}

impl<T> From<&str> for Name<T> {
    fn from(name: &str) -> Self {
        Self::new(intern(name))
    }
}

impl<T> From<&String> for Name<T> {
    fn from(name: &String) -> Self {
        name.as_str().into()
    }
}

impl<T> From<String> for Name<T> {
    fn from(name: String) -> Self {
        name.as_str().into()
    }
}

impl<'de, T: Resource> Deserialize<'de> for Name<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(NameVisitor(T::KIND)).map(Self::new)
    }
}

struct NameVisitor(Kind<'static>);

impl Visitor<'_> for NameVisitor {
    type Value = &'static str;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "the name of {}", self.0.in_words())
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<&'static str, E> {
        absolute_name(self.0, name).map_err(E::custom)
    }
}

/// Rewrites a name in the current file so that it means the same from anywhere, and queues what it names.
fn absolute_name(kind: Kind, name: &str) -> Result<&'static str, String> {
    let Some((files, from)) = current_file() else { return Ok(intern(name)) };
    let reference = ResourceRef::in_file(kind, name, &from);
    let full = reference.full_name().map_err(|fault| format!("{name}: {fault}"))?;
    // A game's state must not show which file a sprite or a sound is, or a new skin would change the state.
    let found = kind.is_data().then(|| files.find(&reference)).flatten();
    files.queue(reference);
    Ok(intern(&found.map_or(full, |path| reference_to(&path))))
}

impl<T> Serialize for Name<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0)
    }
}

#[cfg(feature = "schemas")]
impl<T: Resource> schemars::JsonSchema for Name<T> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        format!("{}_name", T::KIND.name).into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let description = format!("The name of {}, in {}/.", T::KIND.in_words(), T::KIND.folder);
        schemars::json_schema!({"type": "string", "description": description})
    }
}

// These are written by hand, since deriving them would require them of `T` too.
impl<T> Copy for Name<T> {}

impl<T> Clone for Name<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> PartialEq for Name<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Name<T> {}

impl<T> PartialOrd for Name<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Name<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(other.0)
    }
}

impl<T> fmt::Debug for Name<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self.0, out)
    }
}

impl<T> fmt::Display for Name<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.0.strip_prefix('@').unwrap_or(self.0))
    }
}
