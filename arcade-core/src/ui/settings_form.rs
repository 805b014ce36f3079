//! The settings screen.

use super::action::Action;
use super::dialog::{Dialog, DialogContext, DialogKind, Form};
use super::drawing::{LABEL_INDENT, Ui};
use super::event::UiEvent;
use super::hints::{Hint, draw_hints_in};
use super::setting::Setting;
use crate::compose::Area;
use arcade_api::{Buttons, Color, EventKind};

const SETTING_COUNT: i32 = Setting::ALL.len() as i32;
const BAR_CELLS: i32 = 10;

pub struct SettingsForm {
    cursor: usize,
}

impl SettingsForm {
    pub fn dialog() -> Dialog {
        Dialog::new(DialogKind::Settings, "SETTINGS", Color::SKY, 46).with_form(Self { cursor: 0 })
    }
}

impl Form for SettingsForm {
    fn rows(&self) -> Option<i32> {
        Some(SETTING_COUNT + 7)
    }

    fn handle(&mut self, input: &UiEvent) -> Option<Action> {
        let (count, before, setting) = (Setting::ALL.len(), self.cursor, Setting::ALL[self.cursor]);
        match (input.list_button(), input.hovered()) {
            (Some(Buttons::UP), _) => self.cursor = (self.cursor + count - 1) % count,
            (Some(Buttons::DOWN | Buttons::SELECT), _) => self.cursor = (self.cursor + 1) % count,
            (Some(Buttons::LEFT), _) => return Some(Action::Adjust(setting, -1)),
            (Some(Buttons::RIGHT), _) => return Some(Action::Adjust(setting, 1)),
            (Some(Buttons::A | Buttons::START), _) => return Some(Action::Adjust(setting, 0)),
            (_, Some(Action::Adjust(pointed, _))) if input.bound.event.kind == EventKind::MOUSE_MOVE => {
                self.cursor = Setting::ALL.iter().position(|setting| *setting == pointed)?;
            }
            _ => return input.clicked(),
        }
        (self.cursor != before).then_some(Action::CursorMoved)
    }

    fn draw(&self, ui: &mut Ui, area: Area, context: &DialogContext) {
        for (index, setting) in Setting::ALL.into_iter().enumerate() {
            let (row, chosen) = (Area { y: area.y + index as i32, height: 1, ..area }, index == self.cursor);
            ui.choice(row, chosen, Action::Adjust(setting, 0));
            ui.text(
                row.x + LABEL_INDENT,
                row.y,
                setting.label_and_help().0,
                if chosen { Color::YELLOW } else { Color::WHITE },
            );
            draw_value(
                ui,
                Area::new(row.x + 24, row.y, BAR_CELLS, 1),
                setting,
                setting.value(context.settings),
            );
        }
        let (inside, below) = (Area { x: area.x + 1, width: area.width - 2, ..area }, area.y + SETTING_COUNT);
        ui.centered(inside, below + 1, Setting::ALL[self.cursor].label_and_help().1, Color::CREAM);
        let players: Vec<_> = context.gamepads.iter().map(|(player, _)| format!("P{}", player + 1)).collect();
        let gamepads = match context.gamepads.as_slice() {
            [] => "No gamepad is plugged in.".to_owned(),
            [(_, name)] => format!("{}: {name}", players[0]),
            _ => format!("Gamepads: {}", players.join(", ")),
        };
        ui.centered(inside, below + 3, &gamepads, Color::SILVER);
        ui.centered(inside, below + 4, "To rebind, run `arcade settings`.", Color::SILVER);
        let hints = [
            Hint::buttons(Buttons::UP | Buttons::DOWN, "choose"),
            Hint::buttons(Buttons::LEFT | Buttons::RIGHT, "change"),
            Hint::back("back"),
        ];
        draw_hints_in(ui, area, &hints);
    }
}

fn draw_value(ui: &mut Ui, field: Area, setting: Setting, value: u32) {
    for (column, arrow, steps) in [(field.x - 2, "◀", -1), (field.right() + 1, "▶", 1)] {
        ui.text(column, field.y, arrow, Color::CYAN);
        ui.target(Area::new(column - 1, field.y, 3, 1), Action::Adjust(setting, steps));
    }
    match (setting, value) {
        (Setting::Scale, 0) => ui.centered(field, field.y, "Auto", Color::WHITE),
        (Setting::Scale, _) => ui.centered(field, field.y, &format!("{value}x"), Color::WHITE),
        (Setting::Fullscreen | Setting::Crt | Setting::WholeScale, 0) => {
            ui.centered(field, field.y, "Off", Color::SILVER)
        }
        (Setting::Fullscreen | Setting::Crt | Setting::WholeScale, _) => {
            ui.centered(field, field.y, "On", Color::LIME)
        }
        _ => {
            let filled = (value / setting.range().0) as i32;
            for cell in 0..BAR_CELLS {
                let (glyph, color) = if cell < filled { ("■", Color::LIME) } else { ("·", Color::SILVER) };
                ui.text(field.x + cell, field.y, glyph, color);
                ui.target(
                    Area::new(field.x + cell, field.y, 1, 1),
                    Action::Adjust(setting, cell + 1 - filled),
                );
            }
            ui.right(field.right() + 8, field.y, &format!("{value}%"), Color::WHITE);
        }
    }
}
