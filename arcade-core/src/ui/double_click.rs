//! Drops the second half of a double click, where the first has put something else under the pointer.

use super::action::Action;
use arcade_api::abi::CELL_WIDTH;
use arcade_api::{Event, EventKind};
use std::time::{Duration, Instant};

const INTERVAL: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct DoubleClickFilter {
    /// This click has opened or closed something, at this time.
    first: Option<(Event, Instant)>,
}

impl DoubleClickFilter {
    pub fn swallows(&mut self, event: Event, now: Instant) -> bool {
        let is_near =
            |first: Event| first.x.abs_diff(event.x).max(first.y.abs_diff(event.y)) <= CELL_WIDTH as u32;
        event.kind == EventKind::MOUSE_DOWN
            && self.first.take().is_some_and(|(first, at)| is_near(first) && now < at + INTERVAL)
    }

    /// Call this with what each event has led to.
    pub fn note(&mut self, event: Event, now: Instant, action: Option<Action>) {
        let keeps_its_place = |action| {
            use Action::*;
            matches!(
                action,
                MoveCursor(_) | CursorMoved | ChangeMode(_) | Adjust(..) | EditName(_) | SeekTo(_)
            )
        };
        if event.kind == EventKind::MOUSE_DOWN {
            self.first = action.filter(|action| !keeps_its_place(*action)).map(|_| (event, now));
        } else if event.kind == EventKind::KEY_DOWN {
            self.first = None;
        }
    }
}
