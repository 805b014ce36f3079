//! Tells from a library's file whether it has the interface. Many groups used the same names for other classes, and a
//! call through the wrong table would crash.

use crate::binary::Binary;
use crate::platform::MACHINE;
use crate::vtables::{Method, Vtables};
use arcade_api::Result;
use arcade_api::abi::GAME_MAGIC;
use std::path::Path;

/// A larger file is not read.
const MAX_LIBRARY_BYTES: u64 = 256 << 20;
const INTERFACE: &str = "Ludonope's ArcadeInterfaces 1.0.3";
const NOTHING: &str = "v";
const INDEX: &str = "m";
const MOVED_VECTOR: &str = "OSt6vectorI";

const GAME: &[Method] = &[
    ("getGameState", NOTHING),
    ("notifyEvent", MOVED_VECTOR),
    ("notifyNetwork", MOVED_VECTOR),
    ("getNetworkToSend", NOTHING),
    ("hasNetwork", NOTHING),
    ("process", NOTHING),
    ("getSpritesToLoad", NOTHING),
    ("getSoundsToLoad", NOTHING),
    ("getSoundsToPlay", NOTHING),
    ("getCurrentMap", NOTHING),
    ("getGUI", NOTHING),
];

/// The classes that a game hands out. It need not have all of them.
#[rustfmt::skip]
const PARTS: [(&str, &[Method]); 5] = [
    ("IMap", &[("getLayerNb", NOTHING), ("getWidth", NOTHING), ("getHeight", NOTHING), ("at", "mmm")]),
    ("ITile", &[
        ("getColor", NOTHING), ("hasSprite", NOTHING), ("getSpriteId", NOTHING), ("getSpritePos", NOTHING),
        ("getShiftX", NOTHING), ("getShiftY", NOTHING),
    ]),
    ("ISprite", &[("spritesCount", NOTHING), ("getGraphicPath", INDEX), ("getAscii", INDEX)]),
    ("IGUI", &[("size", NOTHING), ("at", INDEX)]),
    ("IComponent", &[
        ("getX", NOTHING), ("getY", NOTHING), ("getWidth", NOTHING), ("getHeight", NOTHING), ("hasSprite", NOTHING),
        ("getBackgroundId", NOTHING), ("getBackgroundColor", NOTHING), ("getTextColor", NOTHING),
        ("getText", NOTHING), ("setClicked", NOTHING),
    ]),
];

/// The places in a library that has been recognised.
pub struct Recognised {
    pub entry: u64,
    /// An object of one of its game classes points to one of these.
    pub vtables: Vec<u64>,
}

/// Returns `None` for a file that has nothing to do with Epitech's arcades, and fails for one that has and cannot
/// be played.
pub fn recognise(library: &Path) -> Result<Option<Recognised>> {
    if library.metadata()?.len() > MAX_LIBRARY_BYTES {
        return Ok(None);
    }
    let bytes = std::fs::read(library)?;
    let Some(binary) = Binary::parse(&bytes).filter(|binary| binary.machine() == MACHINE) else {
        return Ok(None);
    };
    let Some(entry) = binary.export("getGame") else {
        return match binary.export("getLib").is_some() && has_class(&binary, "IGfxLib") {
            true => Err(
                "it is a graphics lib for Epitech's arcades (arcade::IGfxLib); only their games can be used"
                    .into(),
            ),
            false => Ok(None),
        };
    };
    let tables = Vtables::of(&binary);
    let vtables = tables.with(GAME);
    let is_cpp = || binary.symbols().any(|symbol| symbol.name.starts_with("_Z"));
    // The core has a better reason against a plugin of its own.
    if vtables.is_empty() && (!is_cpp() || binary.contains(&GAME_MAGIC.to_le_bytes())) {
        return Ok(None);
    }
    if let Some(library) = other_standard_library(&binary).filter(|_| has_class(&binary, "IGame")) {
        return Err(format!("it is built with {library}; build it with plain g++").into());
    }
    let differs =
        |(class, methods): &&(&str, &[Method])| has_class(&binary, class) && tables.with(methods).is_empty();
    let class =
        if vtables.is_empty() { Some("IGame") } else { PARTS.iter().find(differs).map(|(class, _)| *class) };
    match class {
        None => Ok(Some(Recognised { entry, vtables })),
        Some(class) => Err(mismatch(&binary, class).into()),
    }
}

fn mismatch(binary: &Binary, class: &str) -> String {
    let difference = match has_class(binary, class) {
        true => format!("its arcade::{class} is not that of"),
        false => "it holds no game class of".to_owned(),
    };
    let hint =
        if binary.is_stripped() { "; if it should play, build it without stripping its symbols" } else { "" };
    format!("{difference} {INTERFACE}, the only Epitech interface that plays here{hint}")
}

/// Goes by the name that a class has for `typeid`, which stripping leaves.
fn has_class(binary: &Binary, class: &str) -> bool {
    binary.contains(format!("N6arcade{}{class}E\0", class.len()).as_bytes())
}

/// Strings and vectors have another layout in each of these.
fn other_standard_library(binary: &Binary) -> Option<&'static str> {
    let has = |part: &str| binary.symbols().any(|symbol| symbol.name.contains(part));
    if has("NSt3__1") {
        Some("libc++")
    } else if has("NSt7__debug") {
        Some("_GLIBCXX_DEBUG")
    } else {
        (has("_ZNSs") && !has("__cxx11")).then_some("the strings of GCC 4 (_GLIBCXX_USE_CXX11_ABI=0)")
    }
}
