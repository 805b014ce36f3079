//! How far the user trusts a plugin, and so how it runs.

use crate::platform::{can_confine, quoted, why_foreign};
use crate::store::Grant;
use std::path::Path;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trust {
    /// It lies in the program's own folder of plugins.
    pub is_built_in: bool,
    /// It runs in the interpreter, where it reaches nothing but the arcade.
    pub is_portable: bool,
    pub grant: Grant,
}

impl Trust {
    /// Returns whether it may have all the user's rights where it needs them, as every lib does.
    pub fn may_run_unconfined(&self) -> bool {
        self.is_built_in || self.grant.unconfined
    }

    /// Returns whether any of its code may run.
    pub fn may_load(&self) -> bool {
        self.is_portable || can_confine() || self.may_run_unconfined()
    }

    /// Returns whether it is confined as a game, and while it is probed.
    pub fn is_confined(&self) -> bool {
        can_confine() && (self.is_portable || !self.grant.unconfined)
    }
}

/// Says why a file is not loaded on a system that cannot confine.
pub fn needs_trust(library: &Path) -> String {
    let path = library.display();
    if let Some(reason) = why_foreign(library).or(library.is_dir().then(|| "it is a folder".to_owned())) {
        return format!("cannot load {path}: {reason}");
    }
    let word = quoted(&library.to_string_lossy());
    format!(
        "this system cannot confine plugins, so {path} would have all your rights; to allow that: arcade trust {word}"
    )
}
