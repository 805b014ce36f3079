//! What fills the frame beneath any dialog: the menu, a game, a replay, a lobby or a network match.

use super::frame_builder::FrameBuilder;
use super::presence::Attention;
use super::services::Services;
use crate::compose::PlayerNames;
use crate::input::BoundEvent;
use crate::net::{Lobby, Match};
use crate::play::{Origin, Recorder, Run, Timeline};
use crate::store::Ranking;
use crate::ui::{Action, Countdown, Dialog, DialogKind, Ui, UiEvent};
use anyhow::Result;

/// The screen that is to follow. The present one is left first.
#[must_use]
pub enum Transition {
    Stay,
    Menu,
    /// Shows the menu with this dialog over it.
    MenuWith(Box<Dialog>),
    /// Starts the selected game. Unless the player `was_asked` what to do next, a notice says if there is a run to continue.
    Play {
        was_asked: bool,
    },
    Resume(Box<LoadedRun>),
    Watch(Box<Timeline>),
    Lobby(Box<Lobby>),
    Online(Box<(Match, Lobby)>),
}

/// A save that has loaded, and is ready to be played on.
pub struct LoadedRun {
    pub timeline: Timeline,
    pub origin: Origin,
    pub notice: String,
}

/// Something that has happened beside the player's input. It reaches a screen even from behind a dialog.
pub enum ScreenEvent {
    /// The player's attention or the keyboard has been elsewhere, so play should go on only after this countdown.
    Interrupted(Countdown),
    /// Time has stopped, maybe for long.
    Paused,
    /// Another lib is opening, so the keys that are held will never come up.
    LibChanging,
    RewindReleased,
    GamepadPlugged {
        player: usize,
    },
    GamepadUnplugged {
        player: usize,
        was_in_use: bool,
    },
    /// A guest has worked the pad that they were given.
    GuestInput(BoundEvent),
    /// A guest has got this pad, or no longer has it.
    PadChangedHands(usize),
    /// The store has ranked the score of this session.
    Ranked {
        session: u64,
        ranking: Ranking,
    },
    /// A plugin has come, gone or changed.
    GamesChanged,
    /// The selected game's library is another file now, and `--watch` is on.
    GameRebuilt,
    SoundsReloaded,
}

pub struct Tick<'a> {
    /// A frame follows this tick, so the game should draw.
    pub is_last: bool,
    /// Work that can be spread over frames goes on only while this returns true.
    pub has_time: &'a dyn Fn() -> bool,
}

pub trait Screen {
    /// Takes an event that neither a hotkey nor a dialog has claimed.
    fn handle(&mut self, input: &UiEvent, cx: &mut Services) -> Option<Action>;

    /// Returns `None` to leave the action its usual meaning.
    fn act(&mut self, action: Action, cx: &mut Services) -> Option<Transition>;

    fn notify(&mut self, event: ScreenEvent, cx: &mut Services) -> Transition;

    fn tick(&mut self, tick: &Tick, cx: &mut Services) -> Transition;

    /// Stores all that should outlast the screen. A second call does nothing.
    fn leave(&mut self, _cx: &mut Services) {}

    fn draw(&self, frame: &mut FrameBuilder, cx: &Services) -> Result<()>;

    /// Draws what lies over the game while no dialog does.
    fn draw_overlay(&self, _ui: &mut Ui) {}

    fn has_overlay(&self) -> bool {
        false
    }

    fn countdown(&self) -> Option<Countdown> {
        None
    }

    fn is_rewinding(&self) -> bool {
        false
    }

    fn player_names(&self) -> PlayerNames {
        PlayerNames::default()
    }

    /// Returns how many rows at the foot of the frame the notices must leave to the overlay.
    fn overlay_rows(&self) -> i32 {
        0
    }

    /// Returns the ticks a second, or `None` if the screen has paused itself.
    fn tick_rate(&self) -> Option<f32>;

    /// Tells its game of the watched files that have `changed`. Returns false if the author was shown an error.
    fn follow_files(&mut self, _changed: &[String], _cx: &mut Services) -> bool {
        true
    }

    /// Returns the run that is played or watched.
    fn run(&self) -> Option<&Run> {
        None
    }

    fn run_mut(&mut self) -> Option<&mut Run> {
        None
    }

    /// Returns the recorder of a run that is played here alone, and so can be saved and rewound.
    fn local_recorder(&self) -> Option<&Recorder> {
        None
    }

    /// Returns whether the player's pads steer a game.
    fn is_played(&self) -> bool {
        false
    }

    /// Returns whether the game gets the player's own events, and so may claim the keyboard and the mouse.
    fn gives_events(&self) -> bool {
        false
    }

    /// Time stands still while the player does not give the screen this.
    fn attention(&self) -> Attention {
        Attention::None
    }

    /// Time never stands still while other players are connected.
    fn is_online(&self) -> bool {
        false
    }

    /// Returns whether a match is yet to begin or to end. All its players keep to `--ticks` together.
    fn awaits_match(&self) -> bool {
        false
    }

    /// Returns whether letters are letters now, even those that are bound to a hotkey.
    fn takes_text(&self) -> bool {
        false
    }
}

/// Returns whether the screen waits for the player to come back. With `--ticks`, nobody may be there at all.
pub fn awaits_player(screen: &dyn Screen, cx: &Services) -> bool {
    cx.tick_limit.is_none() && cx.presence.lacks(screen.attention())
}

pub fn interrupt(screen: &mut dyn Screen, countdown: Countdown, cx: &mut Services) {
    // No screen is left for being interrupted.
    let _ = screen.notify(ScreenEvent::Interrupted(countdown), cx);
}

pub fn open_dialog(screen: &mut dyn Screen, dialog: Dialog, cx: &mut Services) -> Transition {
    interrupt(screen, Countdown::after_pause(), cx);
    cx.effects.play_sound("pause");
    cx.dialogs.push(dialog);
    Transition::Stay
}

/// Returns whether this is a gamepad's Start in a game that has no use for that button, where it pauses.
pub fn is_pause_button(input: &BoundEvent, run: &Run) -> bool {
    input.is_gamepad_press(arcade_api::Buttons::START) && run.info.leaves_start_unused()
}

/// Returns the event as the game's pad has it. Menus and countdowns keep A at the bottom.
pub fn for_game(input: BoundEvent, run: &Run, cx: &Services) -> BoundEvent {
    cx.devices.legend().with_a_on_the_right(run.info.has_a_on_the_right()).rebound(input)
}

/// Starts the selected game. A player who comes from a prompt or a game's end knows of any run to continue.
pub fn new_game(cx: &Services) -> Transition {
    Transition::Play {
        was_asked: cx.dialogs.top_is(DialogKind::Prompt) || cx.dialogs.top_is(DialogKind::GameOver),
    }
}
