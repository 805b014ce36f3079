//! How a plugin describes itself, built in constants.

use crate::abi::{self, Array, Buttons, Color, GameFlags, Growable, Roles, Str};

/// One way to play a game. Scores are kept for each mode.
#[repr(transparent)]
pub struct Mode(abi::Mode);

impl Mode {
    /// Returns a mode for one player. `id` is for `--mode`, and `name` for the menu.
    pub const fn new(id: &'static str, name: &'static str) -> Self {
        Self(abi::Mode { id: Str::new(id), name: Str::new(name), players: 1 })
    }

    /// Sets how many people play.
    #[must_use]
    pub const fn players(mut self, players: u32) -> Self {
        self.0.players = players;
        self
    }
}

/// One line of the controls that the core shows before a game.
#[repr(transparent)]
pub struct Control(abi::Control);

impl Control {
    /// Says what `buttons` do, in a word or two. With [`Buttons::NONE`] it names its own keys: `"Ctrl: Fire"`.
    pub const fn new(buttons: Buttons, action: &'static str) -> Self {
        Self(abi::Control { buttons, action: Str::new(action) })
    }
}

/// A game's description.
pub struct GameInfo(pub(crate) abi::GameInfo);

impl GameInfo {
    /// `id` is for the command line (1 to 32 of `a-z`, `0-9`, `-`, `_`), and `name` for the menu.
    pub const fn new(id: &'static str, name: &'static str) -> Self {
        let (id, name) = (Str::new(id), Str::new(name));
        Self(abi::GameInfo { size: abi::GameInfo::SIZE, id, name, ..Growable::ZERO })
    }

    /// Sets a sentence for the menu, where about 90 characters fit.
    #[must_use]
    pub const fn description(mut self, description: &'static str) -> Self {
        self.0.description = Str::new(description);
        self
    }

    /// Sets the game's own version.
    #[must_use]
    pub const fn version(mut self, version: &'static str) -> Self {
        self.0.version = Str::new(version);
        self
    }

    /// Sets the modes, the default first. Without this there is one, `classic`.
    #[must_use]
    pub const fn modes(mut self, modes: &'static [Mode]) -> Self {
        self.0.modes = Array { ptr: modes.as_ptr().cast(), len: modes.len(), stride: size_of::<Mode>() };
        self
    }

    /// Sets the controls that the core shows.
    #[must_use]
    pub const fn controls(mut self, controls: &'static [Control]) -> Self {
        let stride = size_of::<Control>();
        self.0.controls = Array { ptr: controls.as_ptr().cast(), len: controls.len(), stride };
        self
    }

    /// Sets the size of the screen in pixels, in place of 640 by 384.
    #[must_use]
    pub const fn screen(mut self, width: u32, height: u32) -> Self {
        (self.0.width, self.0.height) = (width, height);
        self
    }

    /// Sets the ticks a second, in place of 60.
    #[must_use]
    pub const fn tick_rate(mut self, tick_rate: f32) -> Self {
        self.0.tick_rate = tick_rate;
        self
    }

    /// Sets the game's colour in the menu.
    #[must_use]
    pub const fn color(mut self, color: Color) -> Self {
        self.0.color = color;
        self
    }

    /// Declares that the game wraps foreign code with globals, so a process may hold only one.
    #[must_use]
    pub const fn one_instance(mut self) -> Self {
        self.0.flags = self.0.flags.with(GameFlags::ONE_INSTANCE);
        self
    }

    /// Declares that it plays a file that the user chooses. Its demo must start without one.
    #[must_use]
    pub const fn opens_content(mut self) -> Self {
        self.0.flags = self.0.flags.with(GameFlags::OPENS_CONTENT);
        self
    }

    /// Declares that it keeps something from one run to the next.
    #[must_use]
    pub const fn remembers(mut self) -> Self {
        self.0.flags = self.0.flags.with(GameFlags::REMEMBERS);
        self
    }

    /// Declares that equal states may be saved as different bytes, as foreign code may save them.
    #[must_use]
    pub const fn loose_state(mut self) -> Self {
        self.0.flags = self.0.flags.with(GameFlags::LOOSE_STATE);
        self
    }

    /// Declares that its pad has A on the right and B at the bottom, and X and Y likewise. A gamepad's face
    /// buttons then give those in the same places.
    #[must_use]
    pub const fn a_on_the_right(mut self) -> Self {
        self.0.flags = self.0.flags.with(GameFlags::A_ON_THE_RIGHT);
        self
    }

    /// Declares that it asks which keys are down, Shift, Ctrl and Alt among them. See
    /// [`Input::is_key_down`](crate::Input::is_key_down).
    #[must_use]
    pub const fn reads_keys(mut self) -> Self {
        self.0.flags = self.0.flags.with(GameFlags::READS_KEYS);
        self
    }

    /// Declares that it [reads keys](Self::reads_keys), and those of the hotkeys too, such as Esc and F1. The player
    /// holds Esc for the pause menu.
    #[must_use]
    pub const fn claims_keyboard(mut self) -> Self {
        self.0.flags = self.0.flags.with(GameFlags::READS_KEYS).with(GameFlags::CLAIMS_KEYBOARD);
        self
    }

    /// Declares that it asks how far the sticks and triggers are moved. See
    /// [`Input::left_stick`](crate::Input::left_stick).
    #[must_use]
    pub const fn reads_sticks(mut self) -> Self {
        self.0.flags = self.0.flags.with(GameFlags::READS_STICKS);
        self
    }

    /// Declares that it has a title screen of its own, and wants no countdown before it.
    #[must_use]
    pub const fn own_opening(mut self) -> Self {
        self.0.flags = self.0.flags.with(GameFlags::OWN_OPENING);
        self
    }

    /// Declares that it keeps lasting progress with [`Context::set_profile`](crate::Context::set_profile).
    #[must_use]
    pub const fn with_profile(mut self) -> Self {
        self.0.flags = self.0.flags.with(GameFlags::HAS_PROFILE);
        self
    }

    /// Declares that it has no score, so that none is kept, ranked or shown.
    #[must_use]
    pub const fn no_score(mut self) -> Self {
        self.0.flags = self.0.flags.with(GameFlags::NO_SCORE);
        self
    }

    /// Declares that play goes on at once after a pause, a swap, a load or a rewind.
    #[must_use]
    pub const fn no_countdown(mut self) -> Self {
        self.0.flags = self.0.flags.with(GameFlags::NO_COUNTDOWN);
        self
    }

    /// Declares that it plays over the network by packets of its own, and so has no rewind. Most games
    /// need not: one for several players that saves its state can be played online as it is.
    #[must_use]
    pub const fn uses_network(mut self) -> Self {
        self.0.flags = self.0.flags.with(GameFlags::USES_NETWORK);
        self
    }
}

/// A graphics lib's description.
pub struct LibInfo(pub(crate) abi::LibInfo);

impl LibInfo {
    /// `id` is for the command line (1 to 32 of `a-z`, `0-9`, `-`, `_`), and `name` for the menu.
    pub const fn new(id: &'static str, name: &'static str) -> Self {
        let (id, name) = (Str::new(id), Str::new(name));
        Self(abi::LibInfo { size: abi::LibInfo::SIZE, id, name, ..Growable::ZERO })
    }

    /// Sets a few words for the menu.
    #[must_use]
    pub const fn description(mut self, description: &'static str) -> Self {
        self.0.description = Str::new(description);
        self
    }

    /// Sets the lib's own version.
    #[must_use]
    pub const fn version(mut self, version: &'static str) -> Self {
        self.0.version = Str::new(version);
        self
    }

    /// Sets the jobs that it can do, in place of the display alone.
    #[must_use]
    pub const fn roles(mut self, roles: Roles) -> Self {
        self.0.roles = roles;
        self
    }

    /// When the user names no lib, the core tries the highest rank first. The terminal's is 10.
    #[must_use]
    pub const fn rank(mut self, rank: i32) -> Self {
        self.0.rank = rank;
        self
    }
}
