//! What the cabinet itself draws, and what the player can choose there. It acts on nothing.

mod action;
mod browser;
mod countdown;
mod dialog;
mod dialogs;
mod hints;
mod knob;
mod letters;
mod meeting;
mod menu;
mod menu_view;
mod notices;
mod online;
mod progress;
mod saves;
mod settings;
mod sheet;
mod tables;
mod too_small;

pub use action::{Action, Row, Targets, button_of};
pub use browser::{Browser, Entry, EntryKind};
pub use countdown::Countdown;
pub use dialog::{Dialog, Live};
pub use dialogs::Paused;
pub use knob::Knob;
pub use meeting::{Meeting, Role};
pub use menu::{Menu, Shelf, edited};
pub use menu_view::PREVIEW;
pub use notices::Notices;
pub use online::{Rematch, draw_absence, draw_round_trip};
pub use progress::{Progress, draw_rewinding};
pub use sheet::Sheet;
pub use too_small::{draw_too_small, too_small_size};

use crate::compose::Area;

/// The standard screen. Areas in this module are in cells.
pub const SCREEN: Area = Area::new(0, 0, 80, 24);
/// Ticks a second of the countdown, and of a menu with no preview.
pub const MENU_RATE: f32 = 60.0;
