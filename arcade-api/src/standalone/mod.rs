//! Running a game with no core.

mod host;
mod maps;
mod measurer;
mod resources;

use crate::abi::{self, Array, Growable, SetupFlags, Str};
use crate::profile::write_json;
use crate::{Buttons, Canvas, Context, Game, Grid, Input, Outcome, Result, Setup};
use host::{ProfileValues, StandaloneHost};
use serde::{Serialize, de::DeserializeOwned};

/// After this minute of ticks, a round gives up on a game that waits for something other than time.
const MAX_PAUSE_TICKS: u32 = 3600;

/// A game with a stand-in for the core, for its own tests and bots. Data resources come from
/// [`Game::FILES`] and must be strict JSON.
pub struct Standalone<G> {
    /// The game, to look at or to arrange.
    pub game: G,
    /// The input that the next tick will get.
    pub input: Input,
    progress: abi::Progress,
    host: StandaloneHost,
}

impl<G: Game> Standalone<G> {
    /// Begins a run in the mode with this id.
    pub fn new(seed: u64, mode: &str) -> Result<Self> {
        Self::begin(seed, mode, SetupFlags::default(), 0, ProfileValues::new())
    }

    /// Begins a run as the menu's preview does.
    pub fn demo(seed: u64, mode: &str) -> Result<Self> {
        Self::begin(seed, mode, SetupFlags::DEMO, 0, ProfileValues::new())
    }

    /// Begins one player's run of a game that uses the network. The test carries the packets.
    pub fn connected(seed: u64, mode: &str, player: u32) -> Result<Self> {
        Self::begin(seed, mode, SetupFlags::CONNECTED, player, ProfileValues::new())
    }

    /// Begins another run, with the profile as this one leaves it.
    pub fn restart(&mut self, seed: u64, mode: &str) -> Result<()> {
        *self = Self::begin(seed, mode, SetupFlags::default(), 0, self.host.profile.clone())?;
        Ok(())
    }

    fn begin(seed: u64, mode: &str, flags: SetupFlags, player: u32, profile: ProfileValues) -> Result<Self> {
        let mut host = StandaloneHost::new(&G::FILES, profile);
        let setup = abi::Setup { flags, seed, mode: Str::new(mode), player, ..Growable::ZERO };
        // SAFETY: `mode` and the host outlive the call.
        let game = host.serve(|host| G::new(&unsafe { Setup::from_raw(&setup, host) }))?;
        Ok(Self { game, input: Input::default(), progress: Growable::ZERO, host })
    }

    /// Runs one tick with [`Standalone::input`].
    ///
    /// # Panics
    /// If the game calls [`Context::fail`].
    pub fn tick(&mut self) {
        self.progress.mouse = abi::MouseMode::POINTER;
        self.host.serve(|host| {
            // SAFETY: the host outlives the call.
            let mut cx = unsafe { Context::from_raw(host, &mut self.progress) };
            self.game.tick(&self.input, &mut cx);
            if let Some(reason) = cx.failure {
                panic!("{reason}");
            }
        });
        self.input.advance();
    }

    /// Runs `ticks` ticks, or fewer if the run ends.
    pub fn run(&mut self, ticks: u64) {
        for _ in 0..ticks {
            if self.outcome() != Outcome::PLAYING {
                return;
            }
            self.tick();
        }
    }

    /// Has player one press and release a button before the next tick.
    pub fn tap(&mut self, button: Buttons) {
        self.input.pads[0].press(button);
        self.input.pads[0].release(button);
    }

    /// Plays one round of `Play()`. It lets any pause pass, then holds `direction` and taps A if `shoot`, until
    /// the player has moved one cell or has had the time to. It does nothing for a game with no grid.
    pub fn play_round(&mut self, direction: Option<Buttons>, shoot: bool) {
        let mut pause = 0..MAX_PAUSE_TICKS;
        while self.live_grid().is_some_and(|grid| grid.step_ticks.is_none()) && pause.next().is_some() {
            self.tick();
        }
        let Some(start) = self.live_grid() else { return };
        direction.into_iter().for_each(|direction| self.input.pads[0].press(direction));
        if shoot {
            self.tap(Buttons::A);
        }
        for _ in 0..start.step_ticks.unwrap_or(0) {
            self.tick();
            let goes_on = |now: Grid| now.step_ticks.is_some() && now.player.first() == start.player.first();
            if !self.live_grid().is_some_and(goes_on) {
                break;
            }
        }
        self.input.pads[0].release(Buttons::DIRECTIONS);
    }

    fn live_grid(&self) -> Option<Grid> {
        self.game.grid().filter(|_| self.outcome() == Outcome::PLAYING)
    }

    /// Runs the game's `draw`, and returns how many commands it queued.
    pub fn draw(&self) -> usize {
        unsafe extern "C" fn count(total: *mut (), commands: Array<abi::Command>) {
            // SAFETY: the context is the counter below.
            unsafe { *total.cast::<usize>() += commands.len };
        }
        let mut total = 0_usize;
        let mut measurer = &self.host.measurer;
        let (context, measure) = ((&raw mut total).cast(), &arcade_formats::measure_table(&raw mut measurer));
        let table = abi::Canvas { context, queue: Some(count), measure, ..Growable::ZERO };
        // SAFETY: `total` and the measurer outlive the call.
        self.game.draw(&mut unsafe { Canvas::from_raw(&table) });
        total
    }

    /// Returns the score that the game has reported.
    pub fn score(&self) -> i64 {
        self.progress.score
    }

    /// Returns whether the last tick has asked for the captured mouse.
    pub fn captures_mouse(&self) -> bool {
        self.progress.mouse == abi::MouseMode::CAPTURED
    }

    /// Returns whether the run goes on.
    pub fn outcome(&self) -> Outcome {
        self.progress.outcome
    }

    /// Returns a value of the profile, or the default if there is none. The profile starts empty.
    ///
    /// # Panics
    /// If the value does not fit `T`.
    pub fn profile<T: DeserializeOwned + Default>(&self, name: &str) -> T {
        let read = |json| serde_json::from_slice(json).unwrap_or_else(|reason| panic!("{name}: {reason}"));
        self.host
            .profile
            .get(name)
            .map(Vec::as_slice)
            .filter(|json| !json.is_empty())
            .map_or_else(T::default, read)
    }

    /// Sets a value of the profile, as an earlier run or another arcade might.
    pub fn set_profile(&mut self, name: &str, value: &(impl Serialize + ?Sized)) {
        let mut json = Vec::new();
        write_json(name, value, &mut json);
        self.host.profile.insert(name.into(), json);
    }

    /// Returns the names of the sounds started since this was last called.
    pub fn take_sounds(&mut self) -> Vec<String> {
        std::mem::take(&mut self.host.sounds)
    }

    /// Returns the unknown fields and missing files that reading and queueing have met since this was last
    /// called, the profile's values that did not fit their types, and what could not be measured here.
    pub fn take_warnings(&mut self) -> Vec<String> {
        let unreadable = std::mem::take(&mut self.host.unreadable).into_iter();
        let unreadable = unreadable.map(|(name, reason)| format!("the profile's \"{name}\": {reason}"));
        self.host
            .resources
            .warnings
            .drain(..)
            .chain(unreadable)
            .chain(self.host.measurer.warnings.take())
            .collect()
    }

    /// Returns the saved state.
    pub fn save(&self) -> Result<Vec<u8>> {
        let mut state = Vec::new();
        G::SAVE.ok_or("the game has no saver")?.save(&self.game, &mut state)?;
        Ok(state)
    }

    /// Takes on a saved state.
    pub fn load(&mut self, state: &[u8]) -> Result<()> {
        G::SAVE.ok_or("the game has no saver")?.load(&mut self.game, state)
    }
}
