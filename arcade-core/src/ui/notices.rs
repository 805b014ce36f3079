//! Short messages at the edge of the screen.
//!
//! Over a game they take one row, clear of the action, and a long one comes line by line. Over the menu or a
//! dialog they show together and whole.

use super::drawing::{Ui, wrap};
use crate::compose::Area;
use crate::log::{Entry, Log};
use crate::text::columns;
use anyhow::Result;
use arcade_api::Color;
use std::time::{Duration, Instant};

const MIN_DISPLAY_TIME: Duration = Duration::from_secs(5);
const DISPLAY_TIME_PER_COLUMN: Duration = Duration::from_millis(45);
/// A notice that has shown for this long may have been read, and so gives way to a newer one for good.
const READING_TIME_PER_COLUMN: Duration = Duration::from_millis(20);
const MAX_SHOWN: usize = 3;
const MAX_LINES_EACH: usize = 3;
const MAX_COLUMNS: usize = 78 * MAX_LINES_EACH;
/// A notice begins at the top if the action is lower than this share of the screen.
const LOW_ACTION: f32 = 2.0 / 3.0;
/// It changes sides only when the action comes within this share, or it would jump with every bounce of a ball.
const NEAR_ACTION: f32 = 1.0 / 12.0;

/// Notices lie over one of these.
#[derive(Clone, Copy)]
pub enum Backdrop {
    MenuOrDialog,
    /// The action is this far down the screen, from 0 to 1, if the game says where.
    Game {
        action: Option<f32>,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum Placement {
    Together,
    TopRow,
    BottomRow,
}

struct Notice {
    text: String,
    columns: u32,
    shown_for: Duration,
    /// This is the time of the last frame, if that showed the notice.
    last_frame: Option<Instant>,
}

impl Notice {
    fn progress(&self) -> f32 {
        self.shown_for.div_duration_f32(MIN_DISPLAY_TIME.max(DISPLAY_TIME_PER_COLUMN * self.columns))
    }
}

pub struct Notices {
    /// The newest is last.
    notices: Vec<Notice>,
    placement: Placement,
    log: Log,
}

impl Notices {
    pub fn new(log: Log) -> Self {
        Self { notices: Vec::new(), placement: Placement::Together, log }
    }

    pub fn post(&mut self, text: impl Into<String>) {
        let text = text.into();
        self.log.write(Entry::Notice { text: &text });
        let takes_turns = self.placement != Placement::Together;
        let is_read = |old: &Notice| takes_turns && old.shown_for >= READING_TIME_PER_COLUMN * old.columns;
        self.notices.retain(|old| old.text != text && !is_read(old));
        self.notices.drain(..(self.notices.len() + 1).saturating_sub(MAX_SHOWN));
        let columns = columns(&text).min(MAX_COLUMNS) as u32;
        self.notices.push(Notice { text, columns, shown_for: Duration::ZERO, last_frame: None });
    }

    /// Takes down the notices that begin with `start`.
    pub fn withdraw(&mut self, start: &str) {
        self.notices.retain(|notice| !notice.text.starts_with(start));
    }

    /// Returns the value, or posts the error.
    pub fn ok_or_post<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.post(format!("{error:#}"))).ok()
    }

    /// Call before each frame. No timer calls this, so a paused screen stays as it is.
    pub fn update(&mut self, now: Instant, backdrop: Backdrop) {
        let is_showing = self.notices.iter().any(|notice| notice.last_frame.is_some());
        self.placement = match (backdrop, self.placement) {
            (Backdrop::MenuOrDialog, _) => Placement::Together,
            (Backdrop::Game { action: None }, _) => Placement::BottomRow,
            (Backdrop::Game { action: Some(action) }, placement) => {
                let limit = match placement {
                    Placement::TopRow if is_showing => NEAR_ACTION,
                    Placement::BottomRow if is_showing => 1.0 - NEAR_ACTION,
                    _ => LOW_ACTION,
                };
                if action > limit { Placement::TopRow } else { Placement::BottomRow }
            }
        };
        self.notices.retain_mut(|notice| {
            notice.shown_for += notice.last_frame.take().map_or(Duration::ZERO, |last| now - last);
            notice.progress() < 1.0
        });
        let shown = if self.placement == Placement::Together { MAX_SHOWN } else { 1 };
        self.notices.iter_mut().rev().take(shown).for_each(|notice| notice.last_frame = Some(now));
    }

    pub fn is_empty(&self) -> bool {
        self.notices.is_empty()
    }

    pub fn draw(&self, ui: &mut Ui, area: Area) {
        let width = area.width - 2;
        let lines: Vec<_> = match self.notices.last().filter(|_| self.placement != Placement::Together) {
            Some(newest) => {
                let lines = wrap(&newest.text, width, MAX_COLUMNS.div_ceil(width.max(1) as usize));
                let due = (newest.progress() * lines.len() as f32) as usize;
                lines.into_iter().skip(due).take(1).collect()
            }
            None => {
                self.notices.iter().flat_map(|notice| wrap(&notice.text, width, MAX_LINES_EACH)).collect()
            }
        };
        let top =
            if self.placement == Placement::TopRow { area.y } else { area.bottom() - lines.len() as i32 };
        for (row, line) in (top..).zip(lines) {
            ui.fill(Area::new(0, row, area.width, 1), Color::PLUM);
            ui.centered(area, row, &line, Color::WHITE);
        }
    }
}
