//! A line of keys and what they do.

use super::Action;
use super::sheet::{Sheet, width_of};
use crate::compose::Area;
use crate::input::{Hotkey, keys_of};
use arcade_api::{Buttons, Color};

const GAP: i32 = 2;

pub(super) struct Hint {
    pub keys: String,
    pub label: &'static str,
    /// What a click on it does.
    pub action: Option<Action>,
}

impl Hint {
    pub fn buttons(buttons: Buttons, label: &'static str) -> Self {
        Self { keys: keys_of(0, buttons).replace(' ', ""), label, action: None }
    }

    pub fn hotkey(hotkey: Hotkey, label: &'static str) -> Self {
        Self { keys: hotkey.key_name(), label, action: Some(Action::Hotkey(hotkey)) }
    }

    fn width(&self) -> i32 {
        width_of(&self.keys) + 1 + width_of(self.label)
    }
}

/// On the last row.
pub(super) fn draw_hints(sheet: &mut Sheet, hints: &[Hint]) {
    let row = sheet.area.bottom() - 1;
    let mut column = (sheet.area.width + GAP - hints.iter().map(|hint| hint.width() + GAP).sum::<i32>()) / 2;
    for hint in hints {
        if let Some(action) = hint.action {
            sheet.target(Area::new(column, row, hint.width(), 1), action);
        }
        column = sheet.text(column, row, &hint.keys, Color::CYAN);
        column = sheet.text(column + 1, row, hint.label, Color::SILVER) + GAP;
    }
}
