//! Spheres, `.sphere`, and what they set off, `.effect`.

use super::{ScoreEvent, Within};
use arcade_api::config::{Kind, NamedColor, ParticleEffect};
use arcade_api::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Sphere {
    /// With the states `across` and `down`.
    pub sprite: Name<Sprite>,
    /// Of its sparks and of the line of aim.
    pub color: NamedColor,
    pub effect: Link<SphereEffect>,
    /// What is left where it pops.
    pub particles: Option<Link<ParticleEffect>>,
    /// Whether it matches every sphere.
    #[serde(default)]
    pub wild: bool,
    /// Whether it flies on after a hit.
    #[serde(default)]
    pub pierces: bool,
}

impl Sphere {
    /// Whether a shot of it takes a place in the chain, rather than going off.
    pub fn joins(&self) -> bool {
        matches!(self.effect.takes, Reach::Run(_))
    }

    /// Whether it is of use only while its like is on the track.
    pub fn is_plain(&self) -> bool {
        self.joins() && !self.wild
    }
}

impl Resource for Sphere {
    const KIND: Kind<'static> = Kind::new("sphere", "spheres");

    fn check(&self) -> Result<(), String> {
        match self.pierces && self.joins() {
            true => Err("a sphere whose effect takes a `run` stays in the chain, so it cannot pierce".into()),
            false => Ok(()),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SphereEffect {
    pub takes: Reach,
    pub score: Option<Link<ScoreEvent>>,
    /// In place of `score`, when a closing gap set it off.
    pub combo_score: Option<Link<ScoreEvent>>,
    pub sound: Option<Name<Sound>>,
    pub particles: Option<Link<ParticleEffect>>,
}

impl Resource for SphereEffect {
    const KIND: Kind<'static> = Kind::new("effect", "sphere_effects");
}

/// Which spheres an effect pops.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reach {
    /// Those that match and touch, if there are at least so many.
    Run(Within<2, 20>),
    /// All within so many pixels of the one that was hit.
    Radius(Within<0, 800>),
    /// All that are like the one that was hit.
    Color,
}
