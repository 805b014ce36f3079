//! Which libs play the sound and read the gamepads.

use crate::plugin::{LibInfo, Plugin};
use anyhow::{Result, ensure};
use arcade_api::Roles;
use std::cmp::Reverse;

pub enum LibChoice {
    Any,
    Off,
    Lib(Plugin<LibInfo>),
}

pub struct DeviceLibs {
    pub sound: LibChoice,
    pub gamepads: LibChoice,
}

impl DeviceLibs {
    pub(super) fn check(&self) -> Result<()> {
        let jobs = [
            (&self.sound, Roles::SOUND, "plays no sound"),
            (&self.gamepads, Roles::GAMEPADS, "reads no gamepads"),
        ];
        for (choice, role, lack) in jobs {
            if let LibChoice::Lib(Plugin { info, .. }) = choice {
                ensure!(info.roles.has(role), "{} {lack}; `arcade list` shows the libs that do", info.id);
            }
        }
        Ok(())
    }
}

impl LibChoice {
    /// Returns the libs to try for `role` in order, or `None` if it is turned off. The `display` that was named comes first.
    pub(super) fn candidates(
        self,
        role: Roles,
        libs: &[Plugin<LibInfo>],
        display: Option<&Plugin<LibInfo>>,
    ) -> Option<Vec<Plugin<LibInfo>>> {
        match self {
            Self::Off => None,
            Self::Lib(lib) => Some(vec![lib]),
            Self::Any => {
                let is_named = |lib: &LibInfo| display.is_some_and(|named| named.info.id == lib.id);
                let is_able =
                    |lib: &&Plugin<LibInfo>| lib.info.roles.has(role) && lib.trust.may_run_unconfined();
                let mut able: Vec<_> = libs.iter().filter(is_able).cloned().collect();
                able.sort_by_key(|lib| Reverse((is_named(&lib.info), lib.info.rank)));
                Some(able)
            }
        }
    }
}
