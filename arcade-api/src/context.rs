//! What a game can ask of the core when it begins and while it ticks.

use crate::abi::{self, CueAction, Outcome, SetupFlags};
use crate::host::Host;
use crate::platform::path_from_bytes;
use crate::profile::Profile;
use crate::{Error, Measure, Resources, Result, Rng, Sound};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::path::Path;
use std::ptr::NonNull;

/// How a run begins.
#[non_exhaustive]
pub struct Setup<'a> {
    /// The only source of chance.
    pub seed: u64,
    /// The id of one of the game's modes.
    pub mode: String,
    /// Whether this is the menu's preview, in which the game should play itself.
    pub demo: bool,
    /// Whether the options and the memory are from a replay file, which anyone may have written.
    pub foreign: bool,
    /// For a game that opens content: the file to play.
    pub content: Option<&'a Path>,
    /// For a game that opens content: a folder of its own among the user's data. It may not exist yet.
    pub folder: Option<&'a Path>,
    /// For a game that remembers: what it last left to be kept for this content.
    pub memory: &'a [u8],
    /// For a game that opens content and remembers: this run's own folder, for saves that it writes as
    /// files. The core keeps them with the memory.
    pub saves: Option<&'a Path>,
    /// For a game that uses the network, in a match: which player this instance is for. The host is 0.
    /// That player has the first pad, and the other pads rest.
    pub connected_as: Option<u32>,
    /// For a replay: the version of the game that recorded it, so that a game whose rules have changed can play
    /// it by the old ones.
    pub recorded_version: Option<String>,
    options: Vec<(String, String)>,
    paths: Vec<(String, &'a Path)>,
    host: Host<'a>,
}

impl<'a> Setup<'a> {
    /// # Safety
    /// Both must be as the contract describes them, and work for `'a`.
    pub(crate) unsafe fn from_raw(setup: &'a abi::Setup, host: &'a abi::Host) -> Self {
        // SAFETY: the caller vouches for the strings and the array.
        let (mode, options) = unsafe {
            let options = setup.options.read().map(|o| (o.key.read().into(), o.value.read().into()));
            (setup.mode.read().into(), options.collect())
        };
        // SAFETY: the caller vouches for the bytes.
        let [content, folder, saves, memory] =
            [setup.content, setup.folder, setup.saves, setup.memory].map(|bytes| unsafe { bytes.read() });
        let [content, folder, saves] =
            [content, folder, saves].map(|path| path_from_bytes(path).filter(|_| !path.is_empty()));
        // SAFETY: the caller vouches for the array, its strings and its bytes.
        let paths = unsafe {
            setup
                .paths
                .read()
                .filter_map(|it| Some((it.name.read().into(), path_from_bytes(it.path.read())?)))
                .collect()
        };
        let [demo, foreign] = [SetupFlags::DEMO, SetupFlags::FOREIGN].map(|flag| setup.flags.has(flag));
        let connected_as = setup.flags.has(SetupFlags::CONNECTED).then_some(setup.player);
        // SAFETY: the caller vouches for the string.
        let recorded_version = String::from(unsafe { setup.recorded_version.read() });
        Self {
            seed: setup.seed,
            mode,
            demo,
            foreign,
            content,
            folder,
            memory,
            saves,
            connected_as,
            recorded_version: Some(recorded_version).filter(|version| !version.is_empty()),
            options,
            paths,
            // SAFETY: the caller vouches for the host too.
            host: unsafe { Host::from_raw(host) },
        }
    }

    /// Returns random numbers from the seed.
    pub fn rng(&self) -> Rng {
        Rng::new(self.seed)
    }

    /// Returns the value of the user's last `--option KEY=VALUE` with this key.
    pub fn option(&self, key: &str) -> Option<&str> {
        self.options.iter().rfind(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    /// Returns every `--option KEY=VALUE`, in order.
    pub fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        self.options.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// Returns a value of the profile as the run begins. See [`Context::profile`].
    pub fn profile<T: DeserializeOwned + Default>(&self, name: &str) -> T {
        Profile::of(self.host).get(name)
    }

    /// Returns the paths that the core has found for the [`Access`](crate::Access) entries of this name, in their
    /// order. They need not exist.
    pub fn paths(&self, name: &str) -> impl Iterator<Item = &'a Path> {
        self.paths.iter().filter(move |(known, _)| known == name).map(|(_, path)| *path)
    }

    /// For an adapter: returns the library to run.
    pub fn adapted_library(&self) -> Option<&'a Path> {
        self.paths(abi::ADAPTED_LIBRARY).next()
    }

    /// For an adapter: returns the folder of the library's project. It may read that, unless the user has said no.
    pub fn adapted_project(&self) -> Option<&'a Path> {
        self.paths(abi::ADAPTED_PROJECT).next()
    }

    /// Reads a JSON resource by its path from the game's root, such as `levels/1.json`.
    pub fn load<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        self.resources().load(name)
    }

    /// Returns the resource manager: typed data, listings, batches and loading ahead.
    pub fn resources(&self) -> Resources<'a> {
        self.host.resources()
    }

    /// Returns what measures sprites and text.
    pub fn measure(&self) -> Measure<'a> {
        self.host.measure()
    }

    /// Looks up a table of the host's by its name, such as [`abi::RESOURCES_EXTENSION`]. Returns `None` if
    /// this host has no such extension. The table expires when the current call returns.
    pub fn host_extension(&self, name: &str) -> Option<NonNull<()>> {
        self.host.extension(name)
    }
}

/// A game's access to the core during a tick.
pub struct Context<'a> {
    host: Host<'a>,
    progress: &'a mut abi::Progress,
    pub(crate) failure: Option<Error>,
}

impl<'a> Context<'a> {
    /// # Safety
    /// `host` must be as the contract describes it, and work for `'a`.
    pub(crate) unsafe fn from_raw(host: &'a abi::Host, progress: &'a mut abi::Progress) -> Self {
        // SAFETY: the caller vouches for the host.
        Self { host: unsafe { Host::from_raw(host) }, progress, failure: None }
    }

    /// Reports the score so far. The core records it however the run ends.
    pub fn set_score(&mut self, score: impl Into<i64>) {
        self.progress.score = score.into();
    }

    /// Ends the run as lost. No more ticks come.
    pub fn game_over(&mut self) {
        self.progress.outcome = Outcome::LOST;
    }

    /// Ends the run as won. No more ticks come.
    pub fn win(&mut self) {
        self.progress.outcome = Outcome::WON;
    }

    /// Ends a match between players, with the winner's pad (from 0) or else as a draw. No more ticks come.
    pub fn end_match(&mut self, winner: Option<usize>) {
        self.progress.outcome = winner.map_or(Outcome::DRAWN, Outcome::won_by);
    }

    /// Ends the run and goes straight back to the menu. The score is kept, and no more ticks come.
    pub fn quit_to_menu(&mut self) {
        self.progress.outcome = Outcome::QUIT;
    }

    /// Ends the run as a fault with this message, once the tick returns. The score so far is kept.
    pub fn fail(&mut self, reason: impl Into<Error>) {
        self.failure.get_or_insert(reason.into());
    }

    /// With [`GameInfo::with_profile`](crate::GameInfo::with_profile): returns a lasting value, or the default if
    /// there is none. No load or rewind takes it back, so it may be newer than the game's state.
    ///
    /// A value that no longer fits `T` gives the default too. The player is told, and it stays among the saves.
    pub fn profile<T: DeserializeOwned + Default>(&self, name: &str) -> T {
        Profile::of(self.host).get(name)
    }

    /// Sets a lasting value, which is kept as JSON. To add to what is there, use [`Context::update_profile`].
    ///
    /// # Panics
    /// If the value has no form in JSON, as a map has none whose keys are tuples.
    pub fn set_profile(&mut self, name: &str, value: &(impl Serialize + ?Sized)) {
        Profile::of(self.host).set(name, value);
    }

    /// Changes a lasting value, starting from the latest: `cx.update_profile("wins", |wins: &mut u32| *wins += 1)`.
    pub fn update_profile<T>(&mut self, name: &str, change: impl FnOnce(&mut T))
    where
        T: Serialize + DeserializeOwned + Default,
    {
        let mut value = self.profile(name);
        change(&mut value);
        self.set_profile(name, &value);
    }

    /// Hides the pointer until the next tick, which gets [`Input::mouse_delta`](crate::Input::mouse_delta) in its
    /// place. Call it in each tick of play, and leave it out in the game's own menus.
    pub fn capture_mouse(&mut self) {
        self.progress.mouse = abi::MouseMode::CAPTURED;
    }

    /// Plays a sound once.
    pub fn play(&mut self, sound: Sound) {
        self.host.cue(&sound, CueAction::PLAY);
    }

    /// Plays a sound until it is stopped. If it is looping already, only its volume, pitch and pan change.
    pub fn play_loop(&mut self, sound: Sound) {
        self.host.cue(&sound, CueAction::LOOP);
    }

    /// Holds a sound where it is.
    pub fn pause(&mut self, sound: Sound) {
        self.host.cue(&sound, CueAction::PAUSE);
    }

    /// Lets a held sound go on.
    pub fn resume(&mut self, sound: Sound) {
        self.host.cue(&sound, CueAction::RESUME);
    }

    /// Ends a sound.
    pub fn stop(&mut self, sound: Sound) {
        self.host.cue(&sound, CueAction::STOP);
    }

    /// Reads a JSON resource by its path from the game's root, such as `levels/1.json`.
    pub fn load<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        self.resources().load(name)
    }

    /// Returns the resource manager: typed data, listings, batches and loading ahead.
    pub fn resources(&self) -> Resources<'a> {
        self.host.resources()
    }

    /// Returns what measures sprites and text.
    pub fn measure(&self) -> Measure<'a> {
        self.host.measure()
    }

    /// Looks up a table of the host's by its name, such as [`abi::RESOURCES_EXTENSION`]. Returns `None` if
    /// this host has no such extension. The table expires when the current call returns.
    pub fn host_extension(&self, name: &str) -> Option<NonNull<()>> {
        self.host.extension(name)
    }
}
