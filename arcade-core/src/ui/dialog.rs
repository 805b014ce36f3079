//! A box over the dimmed screen, with something to read and a list to choose from.

use super::action::Action;
use super::drawing::{LABEL_INDENT, Ui, centered_in, fit, width_of};
use super::event::UiEvent;
use crate::compose::Area;
use crate::input::Hotkey;
use crate::store::Settings;
use arcade_api::{Buttons, Color, EventKind};
use std::any::Any;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DialogKind {
    Pause,
    Help,
    Settings,
    /// It takes text, and the menu goes on behind it.
    TextEntry,
    /// It asks how to start a game, and the menu goes on behind it.
    Prompt,
    /// There is no game to go back to.
    GameOver,
    FileBrowser,
    Saves,
    /// It asks whether a plugin may have more rights.
    Consent,
    /// The menu goes on behind it, until all players are there.
    Lobby,
    /// It asks who may join as a guest.
    Audience,
    /// It shows the guests' link.
    Invitation,
}

impl DialogKind {
    pub fn pauses(self) -> bool {
        !matches!(self, Self::TextEntry | Self::Prompt | Self::GameOver | Self::Lobby)
    }

    pub fn takes_text(self) -> bool {
        matches!(self, Self::TextEntry | Self::FileBrowser)
    }
}

/// A body draws into the rows that it asked for.
type Body = Box<dyn Fn(&mut Ui, Area)>;

/// A background takes the place of the dimmed screen, and returns the area in which the box is centred.
type Background = Box<dyn Fn(&mut Ui) -> Area>;

/// A dialog shows these, and they may change while it is open.
pub struct DialogContext<'a> {
    pub settings: &'a Settings,
    pub name: &'a str,
    /// Each gamepad has its player and its name.
    pub gamepads: Vec<(usize, &'a str)>,
}

/// The controls of a dialog that has more than a list of choices.
pub trait Form: Any {
    /// Returns its height in the dialog's box, or `None` if it lays out the whole screen itself.
    fn rows(&self) -> Option<i32>;
    fn handle(&mut self, input: &UiEvent) -> Option<Action>;
    fn draw(&self, ui: &mut Ui, area: Area, context: &DialogContext);
}

pub struct Dialog {
    pub kind: DialogKind,
    title: String,
    color: Color,
    inner_width: i32,
    body: Option<(i32, Body)>,
    background: Option<Background>,
    choices: Vec<(String, Action)>,
    form: Option<Box<dyn Form>>,
    cursor: usize,
}

impl Dialog {
    pub(super) fn new(kind: DialogKind, title: &str, color: Color, inner_width: i32) -> Self {
        let (title, (body, background, choices, form, cursor)) = (title.to_owned(), Default::default());
        Self { kind, title, color, inner_width, body, background, choices, form, cursor }
    }

    /// Returns its form, if that is an `F`.
    pub fn form<F: Form>(&self) -> Option<&F> {
        (self.form.as_deref()? as &dyn Any).downcast_ref()
    }

    /// Takes the contents of `newer`, with the cursor on the same choice if that is still there.
    pub(super) fn update(&mut self, newer: Self) {
        let cursor = newer.choices.iter().position(|choice| Some(choice) == self.choices.get(self.cursor));
        *self = Self { cursor: cursor.unwrap_or(0), ..newer };
    }

    pub(super) fn with_body(self, rows: i32, draw: impl Fn(&mut Ui, Area) + 'static) -> Self {
        Self { body: Some((rows, Box::new(draw))), ..self }
    }

    pub(super) fn with_background(self, draw: impl Fn(&mut Ui) -> Area + 'static) -> Self {
        Self { background: Some(Box::new(draw)), ..self }
    }

    pub(super) fn with_form(self, form: impl Form) -> Self {
        Self { form: Some(Box::new(form)), ..self }
    }

    pub(super) fn with_choice(mut self, label: &str, action: Action) -> Self {
        self.choices.push((label.to_owned(), action));
        self
    }

    pub(super) fn with_hotkeys(self, hotkeys: &[Hotkey]) -> Self {
        hotkeys
            .iter()
            .fold(self, |dialog, hotkey| dialog.with_choice(hotkey.label(), Action::Hotkey(*hotkey)))
    }

    pub(super) fn handle(&mut self, input: &UiEvent) -> Option<Action> {
        if input.bound.is_gamepad_press(Buttons::B) {
            return Some(Action::Hotkey(Hotkey::Pause));
        }
        if let Some(form) = &mut self.form {
            return form.handle(input);
        }
        let (event, count, before) = (input.bound.event, self.choices.len(), self.cursor);
        match input.list_button() {
            Some(Buttons::UP) => self.cursor = (self.cursor + count - 1) % count,
            Some(Buttons::DOWN | Buttons::SELECT) => self.cursor = (self.cursor + 1) % count,
            Some(Buttons::A | Buttons::START) => return Some(self.choices[self.cursor].1),
            _ if event.kind == EventKind::MOUSE_MOVE => {
                let pointed = |(_, action): &(_, Action)| input.hovered() == Some(*action);
                self.cursor = self.choices.iter().position(pointed).unwrap_or(self.cursor);
            }
            _ => return input.clicked(),
        }
        (self.cursor != before).then_some(Action::CursorMoved)
    }

    pub fn draw(&self, ui: &mut Ui, context: &DialogContext) {
        let list_rows = match self.form.as_ref().map(|form| (form, form.rows())) {
            Some((form, None)) => return form.draw(ui, ui.area, context),
            Some((_, Some(rows))) => rows,
            None => self.choices.len() as i32,
        };
        let body_rows = self.body.as_ref().map_or(0, |(rows, _)| rows + 1);
        let room = match &self.background {
            Some(draw) => draw(ui),
            None => {
                ui.fill(ui.area, Color::NIGHT.alpha(150));
                ui.area
            }
        };
        let area = centered_in(room, self.inner_width + 2, body_rows + list_rows + 4);
        ui.panel(area, &self.title, self.color, self.color);
        if let Some((rows, draw)) = &self.body {
            draw(ui, Area::new(area.x + 3, area.y + 2, area.width - 6, *rows));
        }
        if let Some(form) = &self.form {
            form.draw(
                ui,
                Area::new(area.x + 1, area.y + 2 + body_rows, self.inner_width, list_rows),
                context,
            );
        }
        for (index, (label, action)) in self.choices.iter().enumerate() {
            let row = Area::new(area.x + 1, area.y + 2 + body_rows + index as i32, self.inner_width, 1);
            let chosen = index == self.cursor;
            ui.choice(row, chosen, *action);
            ui.text(row.x + LABEL_INDENT, row.y, label, if chosen { Color::YELLOW } else { Color::WHITE });
            if let Action::Hotkey(hotkey) = action {
                let keys =
                    if *hotkey == Hotkey::Pause { ui.legend.back() } else { ui.legend.hotkey(*hotkey) };
                let room = row.width - LABEL_INDENT - width_of(label) - 3;
                ui.right(row.right() - 2, row.y, &fit(&keys, room), Color::CYAN);
            }
        }
    }
}
