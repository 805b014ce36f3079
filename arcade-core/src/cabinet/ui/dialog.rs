//! A box over the dimmed screen, with something to read and a list to choose from.

use super::action::button_of;
use super::sheet::{LABEL_INDENT, Sheet};
use super::{Action, Browser, Targets};
use crate::compose::Area;
use crate::input::Hotkey;
use arcade_api::{Buttons, Color, Event, EventKind};
use std::time::{Duration, Instant};

/// A player who is still hammering the fire button must not dismiss the ranking unseen.
const DEAF_AFTER_AN_ENDING: Duration = Duration::from_millis(600);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Pause,
    Help,
    /// The menu goes on behind it.
    Offer,
    /// There is no game to go back to.
    Ending,
    Browser,
}

/// Draws into the rows that it asked for.
type Body = Box<dyn Fn(&mut Sheet, Area)>;

pub struct Dialog {
    kind: Kind,
    title: String,
    color: Color,
    /// Of the inside.
    width: i32,
    body: Option<(i32, Body)>,
    choices: Vec<(&'static str, Action)>,
    cursor: usize,
    opened: Instant,
    /// It takes the place of all the rest.
    browser: Option<Browser>,
}

impl Dialog {
    pub(super) fn new(kind: Kind, title: &str, color: Color, width: i32) -> Self {
        Self {
            kind,
            title: title.to_owned(),
            color,
            width,
            body: None,
            choices: Vec::new(),
            cursor: 0,
            opened: Instant::now(),
            browser: None,
        }
    }

    pub fn browsing(browser: Browser) -> Self {
        Self { browser: Some(browser), ..Self::new(Kind::Browser, "", Color::NONE, 0) }
    }

    pub fn browser(&self) -> Option<&Browser> {
        self.browser.as_ref()
    }

    pub(super) fn with_body(self, rows: i32, draw: impl Fn(&mut Sheet, Area) + 'static) -> Self {
        Self { body: Some((rows, Box::new(draw))), ..self }
    }

    pub(super) fn with_choice(mut self, label: &'static str, action: Action) -> Self {
        self.choices.push((label, action));
        self
    }

    pub(super) fn with_hotkeys(self, hotkeys: &[Hotkey]) -> Self {
        hotkeys
            .iter()
            .fold(self, |dialog, hotkey| dialog.with_choice(hotkey.label(), Action::Hotkey(*hotkey)))
    }

    pub fn is_ending(&self) -> bool {
        self.kind == Kind::Ending
    }

    pub fn pauses(&self) -> bool {
        [Kind::Pause, Kind::Help, Kind::Browser].contains(&self.kind)
    }

    pub fn is_an_offer(&self) -> bool {
        self.kind == Kind::Offer
    }

    pub fn is_help(&self) -> bool {
        self.kind == Kind::Help
    }

    pub fn handle(&mut self, event: Event, targets: &Targets) -> Option<Action> {
        if let Some(browser) = &mut self.browser {
            return browser.handle(event, targets);
        }
        if self.is_ending() && self.opened.elapsed() < DEAF_AFTER_AN_ENDING {
            return None;
        }
        let (count, before) = (self.choices.len(), self.cursor);
        match button_of(event) {
            Some(Buttons::UP) => self.cursor = (self.cursor + count - 1) % count,
            Some(Buttons::DOWN | Buttons::SELECT) => self.cursor = (self.cursor + 1) % count,
            Some(Buttons::A | Buttons::START) => return Some(self.choices[self.cursor].1),
            _ if event.kind == EventKind::MOUSE_MOVE => {
                let pointed = |(_, action): &(_, Action)| targets.under(event) == Some(*action);
                self.cursor = self.choices.iter().position(pointed).unwrap_or(self.cursor);
            }
            _ => return targets.clicked(event),
        }
        (self.cursor != before).then_some(Action::Moved)
    }

    pub fn draw(&self, sheet: &mut Sheet) {
        if let Some(browser) = &self.browser {
            return browser.draw(sheet);
        }
        let body_rows = self.body.as_ref().map_or(0, |(rows, _)| rows + 1);
        let (screen, width, height) = (sheet.area, self.width + 2, body_rows + self.choices.len() as i32 + 4);
        let area = Area::new((screen.width - width) / 2, (screen.height - height) / 2, width, height);
        sheet.fill(screen, Color::NIGHT.alpha(150));
        sheet.panel(area, &self.title, self.color, self.color);
        if let Some((rows, draw)) = &self.body {
            draw(sheet, Area::new(area.x + 3, area.y + 2, width - 6, *rows));
        }
        for (index, (label, action)) in self.choices.iter().enumerate() {
            let row = Area::new(area.x + 1, area.y + 2 + body_rows + index as i32, self.width, 1);
            let chosen = index == self.cursor;
            sheet.choice(row, chosen, *action);
            sheet.text(row.x + LABEL_INDENT, row.y, label, if chosen { Color::YELLOW } else { Color::WHITE });
            if let Action::Hotkey(hotkey) = action {
                sheet.right(row.right() - 2, row.y, &hotkey.key_name(), Color::CYAN);
            }
        }
    }
}
