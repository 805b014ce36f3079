//! The dialogs that are open. Only the top one shows and takes events.

use super::action::Action;
use super::dialog::{Dialog, DialogKind};
use super::event::UiEvent;
use std::time::{Duration, Instant};

/// A player who is still hammering the fire button must not dismiss the ranking unseen, nor agree to anything.
const INPUT_DELAY: Duration = Duration::from_millis(600);

#[derive(Default)]
pub struct DialogStack {
    /// Each dialog has the time of the first update after it opened.
    dialogs: Vec<(Dialog, Option<Instant>)>,
}

impl DialogStack {
    pub fn top(&self) -> Option<&Dialog> {
        self.dialogs.last().map(|(dialog, _)| dialog)
    }

    pub fn top_is(&self, kind: DialogKind) -> bool {
        self.top().is_some_and(|dialog| dialog.kind == kind)
    }

    pub fn kinds(&self) -> impl Iterator<Item = DialogKind> {
        self.dialogs.iter().map(|(dialog, _)| dialog.kind)
    }

    pub fn is_empty(&self) -> bool {
        self.dialogs.is_empty()
    }

    pub fn push(&mut self, dialog: Dialog) {
        self.dialogs.push((dialog, None));
    }

    pub fn pop(&mut self) {
        self.dialogs.pop();
    }

    pub fn clear(&mut self) {
        self.dialogs.clear();
    }

    /// Makes `dialog` the only one.
    pub fn show_only(&mut self, dialog: Dialog) {
        self.dialogs = vec![(dialog, None)];
    }

    pub fn remove(&mut self, kind: DialogKind) {
        self.dialogs.retain(|(dialog, _)| dialog.kind != kind);
    }

    /// Gives the open dialog of the same kind the contents of `newer`, and returns whether there is one.
    pub fn refresh(&mut self, newer: Dialog) -> bool {
        let open = self.dialogs.iter_mut().find(|(dialog, _)| dialog.kind == newer.kind);
        open.map(|(dialog, _)| dialog.update(newer)).is_some()
    }

    /// Notes when new dialogs have opened. That may be long after the event that led to them, if a game has hung.
    pub fn update(&mut self, now: Instant) {
        self.dialogs.iter_mut().for_each(|(_, opened)| _ = opened.get_or_insert(now));
    }

    pub fn handle(&mut self, input: &UiEvent) -> Option<Action> {
        let (dialog, opened) = self.dialogs.last_mut()?;
        let is_new = opened.is_none_or(|opened| input.time < opened + INPUT_DELAY);
        let waits = matches!(dialog.kind, DialogKind::GameOver | DialogKind::Consent);
        if waits && is_new { None } else { dialog.handle(input) }
    }
}
