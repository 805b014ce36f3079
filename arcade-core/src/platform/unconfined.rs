//! A system that cannot confine runs a plugin only once its user has agreed, and then with all the user's rights.

use super::policy::{Confinement, Denial};
use anyhow::{Result, bail};

pub fn can_confine() -> bool {
    false
}

/// The core never asks for this. If it did, the plugin must not run free in place of confined.
pub fn confine<S>(_confinement: &Confinement, _core: &S) -> Result<()> {
    bail!("this system cannot confine plugins")
}

/// No call is denied here, so there is no report of any.
#[derive(Clone, Default)]
pub struct Denials(());

impl Denials {
    pub fn watch<S>(&self, _worker: &S, _confinement: &Confinement) {}

    pub fn list(&self) -> Option<Vec<Denial>> {
        None
    }
}
