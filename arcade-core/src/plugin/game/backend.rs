//! The trait that hides what kind of code a game is.

use super::host::Host;
use super::limits::{Outbox, Unchecked, UncheckedSamples};
use super::messages::{Packet, Progress, RunSetup};
use crate::assets::{Count, EmbeddedFile};
use crate::compose::Scene;
use crate::plugin::file_types::Opener;
use anyhow::Result;
use arcade_api::{Input, Screen};
use std::borrow::Cow;

/// A loaded game with at most one instance, which is destroyed when the backend is dropped.
///
/// Each method is one entry of the contract, and only translates its arguments and results. The order
/// of calls and the limits are the `GameDriver`'s concern. A method fails if the game faults, or if it
/// needs the instance before `create`. Where the game lacks an extension, the result is empty.
pub trait GameBackend {
    /// Returns the files embedded in the game. It needs no instance.
    fn files(&mut self) -> Vec<EmbeddedFile>;

    /// Returns the memory that a run should begin with, which is that of `setup` unless the game has
    /// imported another. It needs no instance.
    fn adopt<'a>(&'a mut self, setup: &'a RunSetup, host: &mut Host) -> Result<Unchecked<'a, u8>>;

    fn create(&mut self, setup: &RunSetup, host: &mut Host) -> Result<()>;

    /// The game changes only those fields of `progress` that it has news of.
    fn tick(&mut self, input: &Input, host: &mut Host, progress: &mut Progress) -> Result<()>;

    fn draw(&mut self, best_score: i64, counts: &[Count], host: &mut Host) -> Result<Scene>;

    /// Fails if the game cannot take up the files as they are now, which does not end it.
    fn files_changed(&mut self, _files: &[String], _host: &mut Host) -> Result<()> {
        Ok(())
    }

    /// Returns `None` if the game has no state to give just now.
    fn save(&mut self) -> Result<Option<Unchecked<'_, u8>>>;

    /// Fails if the game refuses the state, which leaves the game as it was.
    fn load(&mut self, state: &[u8]) -> Result<()>;

    /// Does as `load` with a state that the build before this one has just saved, under `--watch`.
    fn carry_over(&mut self, state: &[u8], _host: &mut Host) -> Result<()> {
        self.load(state)
    }

    /// Returns the bytes that the game wants to keep between runs.
    fn memory(&mut self) -> Result<Unchecked<'_, u8>>;

    fn screen(&mut self) -> Result<Screen>;

    /// Returns the sound of the last tick, or `None` if it made none.
    fn samples(&mut self) -> Result<Option<UncheckedSamples<'_>>>;

    /// Returns the endings of the files that the game opens, separated by spaces.
    fn endings(&mut self) -> Result<Cow<'_, str>>;

    /// Returns up to `limit` of the ways in which the game opens files.
    fn openers(&mut self, _limit: usize) -> Result<Vec<Opener>> {
        Ok(Vec::new())
    }

    fn receive_packets(&mut self, packets: &[Packet]) -> Result<()>;

    /// Puts the packets of the last tick in `outbox`.
    fn send_packets(&mut self, outbox: &mut Outbox) -> Result<()>;
}
