//! Why a lib cannot open here.

use crate::platform::Screens;
use crate::plugin::{LibInfo, Plugin};
use std::collections::HashMap;

pub struct LibObstacles {
    screens: Screens,
    /// Each lib that has been tried has the reason why it would not open at its last try, or `None` if it did.
    tried: HashMap<String, Option<String>>,
}

impl LibObstacles {
    pub fn new(screens: Screens) -> Self {
        Self { screens, tried: HashMap::new() }
    }

    pub fn note_try(&mut self, id: &str, refusal: Option<&str>) {
        self.tried.insert(id.to_owned(), refusal.map(String::from));
    }

    /// Call this when the libs' files have changed.
    pub fn forget_refusals(&mut self) {
        self.tried.retain(|_, refusal| refusal.is_none());
    }

    /// Only the needs of the built-in libs are known before a try, since another may show its frames anywhere.
    pub fn of(&self, lib: &Plugin<LibInfo>) -> Option<&str> {
        let Screens { lacks_display, lacks_terminal } = self.screens;
        match self.tried.get(&lib.info.id) {
            Some(refusal) => refusal.as_deref(),
            None if !lib.trust.is_built_in || lib.info.is_remote => None,
            None if lib.info.may_use_terminal => {
                lacks_terminal.then_some("the arcade was not started in a terminal")
            }
            None => {
                lacks_display.then_some("there is no display for a window; over SSH, connect with ssh -X")
            }
        }
    }
}
