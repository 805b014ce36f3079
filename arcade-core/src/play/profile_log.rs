//! The changes that have come to a run's profile from outside, which are as much its input as the pads.

use crate::store::ProfileChanges;
use anyhow::{Context, Result};
use serde_bytes::ByteBuf;
use std::sync::Arc;

/// It holds the encoded changes after their ticks, in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ProfileLog(pub Vec<(u64, Arc<ByteBuf>)>);

impl ProfileLog {
    /// `tick` must be later than any so far.
    pub fn record(&mut self, tick: u64, arrived: &ProfileChanges) -> Result<()> {
        if !arrived.is_empty() {
            self.0.push((tick, Arc::new(postcard::to_stdvec(arrived)?.into())));
        }
        Ok(())
    }

    pub fn at(&self, tick: u64) -> Result<ProfileChanges> {
        match self.0.binary_search_by_key(&tick, |(at, _)| *at) {
            Ok(index) => {
                postcard::from_bytes(&self.0[index].1).ok().context("the replay's profile is damaged")
            }
            Err(_) => Ok(ProfileChanges::default()),
        }
    }

    /// Forgets all that came after `tick` ticks.
    pub fn cut_at(&mut self, tick: u64) {
        while self.0.pop_if(|(at, _)| *at >= tick).is_some() {}
    }
}
