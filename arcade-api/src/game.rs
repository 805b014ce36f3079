//! The trait that a game implements.

use crate::{
    Access, Adapter, Canvas, Context, Files, GameInfo, Grid, Input, Opener, Packet, Resources, Result, Saver,
    Screen, Setup, Stream,
};

/// A game: a pure function of its setup and inputs. It reads no clock or file and keeps no globals.
///
/// The core draws the controls, the countdown, the pause menu and the final ranking. A panic ends
/// the run with its message and nothing else.
pub trait Game: Sized + 'static {
    /// The game's description.
    const INFO: GameInfo;

    /// The game's resources, usually `embed!("$CARGO_MANIFEST_DIR/assets")`.
    const FILES: Files = Files::NONE;

    /// How the state is saved, usually `Saver::serde(1)`.
    const SAVE: Option<Saver<Self>> = None;

    /// With [`GameInfo::opens_content`]: what it wants to read beside the content and its own folder. The user is
    /// asked once, and [`Setup::paths`] gives what they have agreed to.
    const ACCESS: &'static [Access] = &[];

    /// Makes it an adapter, which the menu does not show. It is asked about each library that the core refuses, and
    /// those that it offers to run become games. [`Setup::adapted_library`] says which a run is for.
    const ADAPTER: Option<Adapter> = None;

    /// Begins a run.
    fn new(setup: &Setup) -> Result<Self>;

    /// Moves the game on by one tick, a sixtieth of a second unless [`Game::INFO`] says otherwise.
    fn tick(&mut self, input: &Input, cx: &mut Context);

    /// Describes the current frame. It may be called at any time after `new`, or never.
    fn draw(&self, canvas: &mut Canvas);

    /// Under `--watch`: reads again what has been edited, so that a level can change while it is played. `files`
    /// are paths from the game's root, such as `levels/1.lvl`.
    ///
    /// It comes between ticks, also in a pause, when something that the game has read or measured is different
    /// now. An error is shown and the game plays on, so keep the old data until the new is whole. Without `--watch`,
    /// it comes only after a state is loaded that was saved with other files.
    fn files_changed(&mut self, _files: &[&str], _resources: Resources) -> Result<()> {
        Ok(())
    }

    /// Returns the game as a grid, for the bots that play it through `Play()`. A game gives one always or
    /// never.
    fn grid(&self) -> Option<Grid> {
        None
    }

    /// Returns the screen and the tick rate, where they are known only once the game runs, or change.
    fn screen(&self) -> Screen {
        Screen::default()
    }

    /// Returns the sound of the last tick, for a game that makes its own samples.
    fn stream(&self) -> Stream<'_> {
        Stream::default()
    }

    /// With [`GameInfo::remembers`]: returns what is to last. It comes back as [`Setup::memory`].
    fn memory(&self) -> Result<Vec<u8>> {
        Ok(Vec::new())
    }

    /// With [`GameInfo::remembers`]: takes up saves that the user has from elsewhere, before a new run.
    /// It may give another memory to begin with, and copy files into [`Setup::saves`].
    fn adopt(_setup: &Setup) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }

    /// With [`GameInfo::opens_content`]: returns the endings of the files for the menu to offer, such as `"gb
    /// gbc"`. It is asked of the demo, and empty means any.
    fn content_endings(&self) -> &str {
        ""
    }

    /// With [`GameInfo::opens_content`]: returns the ways to open files that the player can choose among, the best
    /// first. It is asked of the demo.
    fn content_openers(&self) -> &[Opener] {
        &[]
    }

    /// With [`GameInfo::uses_network`]: takes a packet from another player, just before a tick. Each
    /// comes once and in order, and may hold anything. An error ends the match.
    fn receive(&mut self, _from: u32, _packet: &[u8]) -> Result<()> {
        Ok(())
    }

    /// With [`GameInfo::uses_network`]: hands over the packets to send, after each tick.
    fn send(&mut self) -> Vec<Packet> {
        Vec::new()
    }
}
