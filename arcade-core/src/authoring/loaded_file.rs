//! A resource file that has loaded, as the describers of each kind are given it.

use crate::assets::{Asset, Content, Tree};
use anyhow::{Result, bail};
use serde::de::DeserializeOwned;
use std::sync::Arc;

pub struct LoadedFile {
    /// The game's files, in which this one's references are followed.
    pub tree: Arc<Tree>,
    /// The path from the game's root.
    pub path: String,
    pub asset: Arc<Asset>,
    /// The seed for a description that involves chance, such as a floor's.
    pub seed: u64,
    /// The picture is to be saved, so it is made even if that takes long.
    pub needs_picture: bool,
}

impl LoadedFile {
    /// Returns the content of a data resource, as a game would read it.
    pub fn data<T: DeserializeOwned>(&self) -> Result<T> {
        let Content::Data(json) = &self.asset.content else { bail!("it is no data") };
        Ok(serde_json::from_str(json)?)
    }
}
