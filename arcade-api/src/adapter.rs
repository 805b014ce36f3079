//! What a game needs to run libraries that were written for another interface.

use crate::Result;
use std::path::Path;

/// Looks at a library that the core has refused. See [`Game::ADAPTER`](crate::Game::ADAPTER).
///
/// It returns `None` for a library that it does not know, and an error for one that it knows and cannot run.
pub type Adapter = fn(library: &Path) -> Result<Option<Offer>>;

/// The names under which an adapter offers a library as a game. The rest of the description is the adapter's own.
#[derive(Clone, Debug)]
pub struct Offer {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) description: String,
}

impl Offer {
    /// `id` is for the command line (1 to 32 of `a-z`, `0-9`, `-`, `_`), and `name` for the menu.
    pub fn new(id: impl Into<String>, name: impl Into<String>) -> Self {
        Self { id: id.into(), name: name.into(), description: String::new() }
    }

    /// Sets a sentence for the menu, in place of the adapter's own.
    #[must_use]
    pub fn description(self, description: impl Into<String>) -> Self {
        Self { description: description.into(), ..self }
    }
}
