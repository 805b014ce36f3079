//! The list of all that is saved for a game.

use super::action::Action;
use super::dialog::{Dialog, DialogContext, DialogKind, Form};
use super::drawing::{LABEL_INDENT, Ui, fit};
use super::event::UiEvent;
use super::hints::{Hint, draw_hints_in};
use super::seek_bar::clock_time;
use crate::compose::Area;
use crate::input::Hotkey;
use crate::plugin::GameInfo;
use crate::store::{SaveEntry, SaveKind};
use arcade_api::{Buttons, Color, EventKind};

const PAGE: usize = 12;
const DATE: &str = "%b %e %H:%M";

/// Returns words such as "1:20 with 300 points".
pub(super) fn progress(game: &GameInfo, save: &SaveEntry) -> String {
    let time = clock_time(save.ticks, game.tick_rate);
    match save.score.unwrap_or(0) {
        0 => time,
        points => format!("{time} with {points} points"),
    }
}

/// A run with no points has no rank to lose.
pub(super) fn is_unranked(run: &SaveEntry) -> bool {
    !run.marks.is_empty() && run.score.unwrap_or(0) != 0
}

/// Adds the star that the score table gives to what is not ranked.
pub(super) fn starred_progress(game: &GameInfo, run: &SaveEntry) -> String {
    progress(game, run) + if is_unranked(run) { "*" } else { "" }
}

struct SaveRow {
    id: i64,
    /// These are the date, the kind, the file or mode, and how far it had got or why it is kept.
    columns: [String; 4],
    /// This says what choosing it does.
    verb: &'static str,
    color: Color,
}

impl SaveRow {
    fn of(game: &GameInfo, save: &SaveEntry) -> Self {
        let (kind, verb, color, about) = match save.kind {
            SaveKind::State => ("Saved state", "load", Color::SKY, progress(game, save)),
            SaveKind::Unfinished => ("Unfinished", "continue", Color::LIME, starred_progress(game, save)),
            SaveKind::Memory => ("In-game save", "restore", Color::ORANGE, save.note().to_owned()),
            SaveKind::Profile => ("Profile", "restore", Color::YELLOW, save.note().to_owned()),
        };
        let mode = game
            .modes
            .iter()
            .find(|mode| mode.id == save.score_key.mode)
            .filter(|_| save.score_key.name.is_empty());
        let place = mode.map_or(save.score_key.name.clone(), |mode| mode.name.clone());
        Self { id: save.id, columns: [save.local_date(DATE), kind.to_owned(), place, about], verb, color }
    }
}

pub struct SaveList {
    rows: Vec<SaveRow>,
    cursor: usize,
}

impl SaveList {
    pub fn dialog(game: &GameInfo, saves: &[SaveEntry]) -> Dialog {
        let rows = saves.iter().map(|save| SaveRow::of(game, save)).collect();
        Dialog::new(DialogKind::Saves, &format!("{} · SAVES", game.name.to_uppercase()), game.color, 76)
            .with_form(Self { rows, cursor: 0 })
    }
}

impl Form for SaveList {
    fn rows(&self) -> Option<i32> {
        Some(self.rows.len().clamp(1, PAGE) as i32 + 2)
    }

    fn handle(&mut self, input: &UiEvent) -> Option<Action> {
        let (before, Some(last)) = (self.cursor, self.rows.len().checked_sub(1)) else {
            let confirms = matches!(input.list_button(), Some(Buttons::A | Buttons::START));
            return confirms.then_some(Action::Hotkey(Hotkey::Pause)).or(input.clicked());
        };
        match (input.list_button(), input.hovered()) {
            (Some(Buttons::UP), _) => self.cursor = self.cursor.checked_sub(1).unwrap_or(last),
            (Some(Buttons::DOWN | Buttons::SELECT), _) => self.cursor = (self.cursor + 1) % (last + 1),
            (Some(Buttons::L), _) => self.cursor = self.cursor.saturating_sub(PAGE),
            (Some(Buttons::R), _) => self.cursor = (self.cursor + PAGE).min(last),
            (Some(Buttons::A | Buttons::START), _) => {
                return Some(Action::LoadSave(self.rows[self.cursor].id));
            }
            // In a list that scrolls, following the pointer would move the rows from under it.
            (_, Some(Action::LoadSave(id)))
                if input.bound.event.kind == EventKind::MOUSE_MOVE && last < PAGE =>
            {
                self.cursor = self.rows.iter().position(|row| row.id == id)?;
            }
            _ => return input.clicked(),
        }
        (self.cursor != before).then_some(Action::CursorMoved)
    }

    fn draw(&self, ui: &mut Ui, area: Area, _: &DialogContext) {
        let panel = Area::new(area.x - 1, area.y - 1, area.width + 2, area.height);
        for (index, line) in ui.list(panel, self.rows.len(), self.cursor) {
            let (row, is_chosen, mut x) = (&self.rows[index], index == self.cursor, line.x + LABEL_INDENT);
            ui.choice(line, is_chosen, Action::LoadSave(row.id));
            let colors = [Color::SILVER, row.color, Color::WHITE, Color::WHITE];
            for ((text, width), color) in row.columns.iter().zip([12, 12, 17, 24]).zip(colors) {
                ui.text(x, line.y, &fit(text, width), if is_chosen { Color::YELLOW } else { color });
                x += width + 2;
            }
        }
        let Some(chosen) = self.rows.get(self.cursor) else {
            ui.centered(area, area.y, "Nothing is saved for this game yet.", Color::SILVER);
            return draw_hints_in(ui, area, &[Hint::back("back")]);
        };
        let hints = [
            Hint::buttons(Buttons::UP | Buttons::DOWN, "choose"),
            Hint::confirm(chosen.verb),
            Hint::back("back"),
        ];
        draw_hints_in(ui, area, &hints);
    }
}
