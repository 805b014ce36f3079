//! The question with which of a game's openers to play a file.

use super::action::Action;
use super::dialog::{Dialog, DialogContext, DialogKind, Form};
use super::drawing::{LABEL_INDENT, Ui, fit};
use super::event::UiEvent;
use crate::compose::Area;
use crate::plugin::{Content, GameInfo};
use arcade_api::{Buttons, Color};

const WIDTH: i32 = 62;
const MAX_ROWS: usize = 10;

pub struct OpenerList {
    /// Each opener has its index among the game's, and its name.
    openers: Vec<(usize, String)>,
    cursor: usize,
}

impl OpenerList {
    /// `openers` must not be empty.
    pub fn dialog(game: &GameInfo, file: &Content, openers: Vec<(usize, String)>, cursor: usize) -> Dialog {
        let question = format!("What should play your .{} files?", file.ending());
        Dialog::new(DialogKind::Prompt, &file.name(), game.color, WIDTH)
            .with_body(2, move |ui, area| {
                let key = ui.legend.buttons(Buttons::SELECT).concat();
                ui.centered(area, area.y, &question, Color::WHITE);
                let advice = format!("{key} in the file browser changes it for a folder.");
                ui.centered(area, area.y + 1, &advice, Color::SILVER);
            })
            .with_form(Self { openers, cursor })
    }
}

impl Form for OpenerList {
    fn rows(&self) -> Option<i32> {
        Some(self.openers.len().min(MAX_ROWS) as i32)
    }

    fn handle(&mut self, input: &UiEvent) -> Option<Action> {
        let count = self.openers.len();
        self.cursor = match input.list_button() {
            Some(Buttons::UP) => (self.cursor + count - 1) % count,
            Some(Buttons::DOWN) => (self.cursor + 1) % count,
            Some(Buttons::A | Buttons::START) => {
                return Some(Action::ChooseOpener(self.openers[self.cursor].0));
            }
            _ => return input.clicked(),
        };
        Some(Action::CursorMoved)
    }

    fn draw(&self, ui: &mut Ui, area: Area, _: &DialogContext) {
        // The marks of more go into the blank rows above and below.
        let list = Area::new(area.x - 1, area.y - 1, area.width + 2, area.height + 2);
        for (index, row) in ui.list(list, self.openers.len(), self.cursor) {
            let ((opener, name), is_chosen) = (&self.openers[index], index == self.cursor);
            ui.choice(row, is_chosen, Action::ChooseOpener(*opener));
            let color = if is_chosen { Color::YELLOW } else { Color::WHITE };
            ui.text(row.x + LABEL_INDENT, row.y, &fit(name, row.width - LABEL_INDENT - 1), color);
        }
    }
}
