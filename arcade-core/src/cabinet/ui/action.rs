//! What the player can ask for, by key or by mouse.

use crate::compose::Area;
use crate::input::{Hotkey, button_for};
use arcade_api::{Buttons, Event, EventFlags, EventKind, Key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Hotkey(Hotkey),
    /// Starts the game that the menu has chosen.
    Play,
    /// Takes the chosen game's unfinished run up again.
    Continue,
    /// Opens an entry of the file browser.
    Browse(usize),
    ResumeBeforeTheFault,
    HoldRewind {
        release_follows: bool,
    },
    /// Shows the replay of a high score.
    Watch(usize),
    SeekTo(u64),
    OpenLib(usize),
    PointAt(Row),
    ChangeMode(isize),
    /// A dialog has moved its own cursor.
    Moved,
}

impl Action {
    pub fn leaves_the_lib(self) -> bool {
        matches!(
            self,
            Self::OpenLib(_) | Self::Hotkey(Hotkey::NextLib | Hotkey::PreviousLib | Hotkey::Suspend)
        )
    }
}

/// Where the menu's cursor can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Game(usize),
    Lib(usize),
    Player,
    Score(usize),
}

/// The parts of a frame that a click acts on. Later ones cover earlier ones.
#[derive(Default)]
pub struct Targets(pub(super) Vec<(Area, Action)>);

impl Targets {
    pub(super) fn under(&self, pointer: Event) -> Option<Action> {
        let found = self.0.iter().rfind(|(area, _)| area.to_pixels().contains(pointer.x, pointer.y));
        found.map(|(_, action)| *action)
    }

    pub fn clicked(&self, event: Event) -> Option<Action> {
        self.under(event).filter(|_| (event.kind, event.code) == (EventKind::MOUSE_DOWN, 0))
    }
}

/// The button that an event stands for in a list. Only moves repeat.
pub fn button_of(event: Event) -> Option<Buttons> {
    match event.kind {
        EventKind::WHEEL if event.y < 0 => Some(Buttons::UP),
        EventKind::WHEEL if event.y > 0 => Some(Buttons::DOWN),
        EventKind::KEY_DOWN => {
            let (_, button) = button_for(Key(event.code))?;
            (button.has(Buttons::DIRECTIONS) || !event.flags.has(EventFlags::REPEAT)).then_some(button)
        }
        _ => None,
    }
}
