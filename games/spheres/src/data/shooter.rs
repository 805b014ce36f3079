//! Who does the shooting, `.shooter`.

use super::Within;
use arcade_api::config::{Kind, ParticleEffect};
use arcade_api::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Shooter {
    /// 48x48 and facing right, with the states `idle`, `fire` and `hide`.
    pub sprite: Name<Sprite>,
    /// Shown for each life.
    pub icon: Name<Sprite>,
    /// From its middle to that of the loaded sphere, in pixels.
    pub muzzle: Within<0, 64>,
    /// In pixels a second.
    pub shot_speed: Within<60, 6000>,
    /// Under a held key, in degrees a second.
    pub turn_speed: Within<30, 1080>,
    pub reload_ms: Within<50, 5000>,
    pub fire_sound: Option<Name<Sound>>,
    pub swap_sound: Option<Name<Sound>>,
    pub particles: Option<Link<ParticleEffect>>,
}

impl Resource for Shooter {
    const KIND: Kind<'static> = Kind::new("shooter", "shooters");
}
