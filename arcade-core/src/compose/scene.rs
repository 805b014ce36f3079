//! What a game has drawn, as owned data that can cross between processes.

use super::checksum::checksum;
use super::commands::CommandList;
use super::cost;
use super::placement::Placement;
use super::validation::validate;
use crate::assets::Assets;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// Decoding refuses a scene that the builder could not have made.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "(CommandList, Option<(i32, i32)>)")]
pub struct Scene {
    pub(super) list: CommandList,
    /// The point where the action is, for views that cannot show everything.
    pub focus: Option<(i32, i32)>,
}

impl TryFrom<(CommandList, Option<(i32, i32)>)> for Scene {
    type Error = anyhow::Error;

    fn try_from((list, focus): (CommandList, Option<(i32, i32)>)) -> Result<Self> {
        validate(&list, focus).map(|()| Self { list, focus })
    }
}

impl Scene {
    /// Returns the work of painting a game's scene, in pixels. Fails if that is over the limit.
    ///
    /// The placement's area is the game's whole screen, which has an `aspect` if it is a picture.
    pub fn check_cost(&self, placement: Placement, aspect: Option<f32>, assets: &Assets) -> Result<u64> {
        cost::check(&self.list, placement, aspect, assets)
    }

    /// Returns the hash that replays store.
    pub fn checksum(&self, score: i64) -> u64 {
        checksum(&self.list, self.focus, score)
    }

    /// Returns a hash of every bit, which holds only within one build of the arcade.
    pub fn exact_hash(&self) -> Result<u64> {
        Ok(xxh3_64(&postcard::to_stdvec(self)?))
    }
}
