//! One folder's files, to choose one for a game.

use super::action::Action;
use super::dialog::{Dialog, DialogContext, DialogKind, Form};
use super::drawing::{LABEL_INDENT, Ui, fit, width_of};
use super::event::UiEvent;
use super::hints::{Hint, draw_hints};
use crate::compose::Area;
use arcade_api::{Buttons, Color, EventKind, Key};
use std::path::PathBuf;
use std::time::{Duration, Instant};

const PANEL: Area = Area::new(8, 2, 64, 20);
/// The list has room for the marks of more above and below.
const LIST: Area = Area::new(PANEL.x, PANEL.y + 2, PANEL.width, PANEL.height - 3);
const PAGE: usize = LIST.height as usize - 2;
/// Letters that are typed further apart begin a new name.
const TYPING_PAUSE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileEntryKind {
    /// This entry plays with no file.
    NoFile,
    Parent,
    /// The top of a drive on Windows lists the others.
    Drive,
    Folder,
    File,
}

pub struct FileEntry {
    pub kind: FileEntryKind,
    pub label: String,
    pub path: PathBuf,
    /// An entry with no file may stand for the opener that sets this option.
    pub option: Option<(String, String)>,
}

impl FileEntry {
    pub fn new(kind: FileEntryKind, label: String, path: PathBuf) -> Self {
        Self { kind, label, path, option: None }
    }
}

pub struct FileBrowser {
    pub title: String,
    pub color: Color,
    pub folder: PathBuf,
    pub entries: Vec<FileEntry>,
    pub cursor: usize,
    /// This shows where there is no file.
    pub help_text: String,
    /// The game has several openers to choose among.
    pub offers_openers: bool,
    /// This is the start of a name, with the time of its last letter.
    pub typed: Option<(String, Instant)>,
}

impl FileBrowser {
    pub fn into_dialog(self) -> Dialog {
        Dialog::new(DialogKind::FileBrowser, "", Color::NONE, 0).with_form(self)
    }

    fn find(&mut self, character: char, now: Instant) {
        let mut start = self.typed.take().map(|(start, _)| start).unwrap_or_default();
        start.extend(character.to_lowercase());
        let matching = self.entries.iter().enumerate().filter(|(_, entry)| {
            entry.kind != FileEntryKind::Parent && entry.label.to_lowercase().starts_with(&start)
        });
        let best = matching.min_by_key(|(_, entry)| entry.kind == FileEntryKind::NoFile);
        self.cursor = best.map_or(self.cursor, |(index, _)| index);
        self.typed = Some((start, now));
    }
}

impl Form for FileBrowser {
    fn rows(&self) -> Option<i32> {
        None
    }

    fn handle(&mut self, input: &UiEvent) -> Option<Action> {
        let event = input.bound.event;
        let (before, last) = (self.cursor, self.entries.len().checked_sub(1)?);
        let character = char::from_u32(event.code).filter(|typed| !typed.is_control());
        let is_typing =
            self.typed.take_if(|(_, at)| input.time > *at + TYPING_PAUSE).is_none() && self.typed.is_some();
        let character = character.filter(|typed| *typed != ' ' || is_typing);
        match (event.kind, Key(event.code), input.list_button()) {
            (EventKind::TEXT, ..) => self.find(character?, input.time),
            (EventKind::KEY_DOWN, ..) if character.is_some() => {}
            (EventKind::KEY_DOWN, Key::BACKSPACE, _) | (.., Some(Buttons::LEFT | Buttons::B)) => {
                return self
                    .entries
                    .iter()
                    .position(|entry| entry.kind == FileEntryKind::Parent)
                    .map(Action::OpenEntry);
            }
            (EventKind::KEY_DOWN, Key::HOME, _) => self.cursor = 0,
            (EventKind::KEY_DOWN, Key::END, _) => self.cursor = last,
            (.., Some(Buttons::UP)) => self.cursor = self.cursor.checked_sub(1).unwrap_or(last),
            (.., Some(Buttons::DOWN)) => self.cursor = (self.cursor + 1) % (last + 1),
            (.., Some(Buttons::L)) => self.cursor = self.cursor.saturating_sub(PAGE),
            (.., Some(Buttons::R)) => self.cursor = (self.cursor + PAGE).min(last),
            (.., Some(Buttons::SELECT)) if self.offers_openers => {
                return Some(Action::OpenEntryWith(self.cursor));
            }
            (.., Some(Buttons::RIGHT)) if self.entries[self.cursor].kind != FileEntryKind::Folder => {
                return Some(Action::LookInside(self.cursor));
            }
            (.., Some(Buttons::A | Buttons::START | Buttons::RIGHT)) => {
                return Some(Action::OpenEntry(self.cursor));
            }
            _ => return input.clicked(),
        }
        (self.cursor != before).then_some(Action::CursorMoved)
    }

    fn draw(&self, ui: &mut Ui, _: Area, _: &DialogContext) {
        ui.fill(ui.area, Color::NIGHT.alpha(150));
        ui.panel(PANEL, &self.title, self.color, self.color);
        let folder = truncate_start(&self.folder.to_string_lossy(), PANEL.width - 6);
        ui.text(PANEL.x + 3, PANEL.y + 1, &folder, Color::SILVER);
        for (index, row) in ui.list(LIST, self.entries.len(), self.cursor) {
            let FileEntry { kind, label, .. } = &self.entries[index];
            ui.choice(row, index == self.cursor, Action::OpenEntry(index));
            let color = match kind {
                _ if index == self.cursor => Color::YELLOW,
                FileEntryKind::File | FileEntryKind::NoFile => Color::WHITE,
                FileEntryKind::Parent | FileEntryKind::Drive | FileEntryKind::Folder => Color::SKY,
            };
            ui.text(row.x + LABEL_INDENT, row.y, &fit(label, row.width - LABEL_INDENT - 1), color);
        }
        if self.entries.iter().all(|entry| entry.kind != FileEntryKind::File) {
            ui.centered(PANEL.inset(6), PANEL.bottom() - 2, &self.help_text, Color::SILVER);
        }
        ui.fill(Area::new(0, ui.area.bottom() - 1, ui.area.width, 1), Color::NIGHT);
        let mut hints = vec![
            Hint::buttons(Buttons::UP | Buttons::DOWN, "choose"),
            Hint::confirm("open"),
            Hint::buttons(Buttons::LEFT, "folder above"),
            match ui.legend.shows_gamepad() {
                true => Hint::buttons(Buttons::L | Buttons::R, "page"),
                false => Hint::text("Type", "to find"),
            },
            Hint::back("back"),
        ];
        if self.offers_openers {
            hints.insert(2, Hint::buttons(Buttons::SELECT, "open with"));
        }
        draw_hints(ui, &hints);
    }
}

/// Cuts the start off, since the end of a path says the most.
fn truncate_start(text: &str, width: i32) -> String {
    match width_of(text) <= width {
        true => text.to_owned(),
        false => fit(&text.chars().rev().collect::<String>(), width).chars().rev().collect(),
    }
}
