//! The reasons why a score is not ranked.

use serde::{Deserialize, Serialize};

/// A set of reasons. The bits are stored, so each keeps its meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks(pub(super) u32);

/// Each mark has its name in JSON, and one in the player's words.
const NAMES: [(Marks, &str, &str); 8] = [
    (Marks::ASSISTED, "assisted", "rewound or loaded"),
    (Marks::INPUT, "input", "played by a script"),
    (Marks::SEED, "seed", "chosen seed"),
    (Marks::OPTIONS, "options", "options set"),
    (Marks::RESOURCES, "resources", "changed game data"),
    (Marks::PLUGIN, "plugin", "another plugin with this id"),
    (Marks::BROKEN_OFF, "broken_off", "match broken off"),
    (Marks::EDITED, "edited", "edited during play"),
];

impl Marks {
    pub const ASSISTED: Self = Self(1);
    pub const INPUT: Self = Self(2);
    pub const SEED: Self = Self(4);
    pub const OPTIONS: Self = Self(8);
    pub const RESOURCES: Self = Self(16);
    pub const PLUGIN: Self = Self(32);
    pub const BROKEN_OFF: Self = Self(64);
    pub const EDITED: Self = Self(128);

    #[must_use]
    pub fn with_if(self, condition: bool, other: Self) -> Self {
        if condition { Self(self.0 | other.0) } else { self }
    }

    pub fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }

    pub fn remove(&mut self, other: Self) {
        self.0 &= !other.0;
    }

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn names(self) -> Vec<&'static str> {
        NAMES.iter().filter(|(mark, ..)| self.has(*mark)).map(|(_, name, _)| *name).collect()
    }

    pub fn description(self) -> String {
        let words: Vec<_> =
            NAMES.iter().filter(|(mark, ..)| self.has(*mark)).map(|(.., words)| *words).collect();
        words.join(", ")
    }
}
