//! Short messages at the foot of the screen.

use super::sheet::{Sheet, wrap};
use crate::compose::Area;
use crate::log::{Entry, Log};
use anyhow::Result;
use arcade_api::Color;
use std::time::{Duration, Instant};

const SHOWN_FOR: Duration = Duration::from_secs(5);
const MAX_SHOWN: usize = 3;
const MAX_LINES_EACH: usize = 3;

pub struct Notices {
    /// With the time at which each goes.
    shown: Vec<(String, Instant)>,
    log: Log,
}

impl Notices {
    pub fn new(log: Log) -> Self {
        Self { shown: Vec::new(), log }
    }

    pub fn post(&mut self, text: impl Into<String>) {
        let text = text.into();
        self.log.write(Entry::Notice { text: &text });
        self.shown.retain(|(shown, _)| *shown != text);
        self.shown.drain(..(self.shown.len() + 1).saturating_sub(MAX_SHOWN));
        self.shown.push((text, Instant::now() + SHOWN_FOR));
    }

    /// Takes down those that begin so.
    pub fn withdraw(&mut self, start: &str) {
        self.shown.retain(|(text, _)| !text.starts_with(start));
    }

    /// The value; or none, and a notice of the error.
    pub fn unless_failed<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.post(format!("{error:#}"))).ok()
    }

    /// No timer calls this, so a paused screen stays as it is.
    pub fn expire(&mut self) {
        self.shown.retain(|(_, end)| Instant::now() < *end);
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    pub fn draw(&self, sheet: &mut Sheet, area: Area) {
        let lines: Vec<_> =
            self.shown.iter().flat_map(|(text, _)| wrap(text, area.width - 2, MAX_LINES_EACH)).collect();
        for (row, line) in (area.bottom() - lines.len() as i32..).zip(lines) {
            sheet.fill(Area::new(0, row, area.width, 1), Color::PLUM);
            sheet.centered(area, row, &line, Color::WHITE);
        }
    }
}
