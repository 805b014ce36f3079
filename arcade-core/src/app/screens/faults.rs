//! Telling the player and the log that a game has failed.

use crate::app::effects::Effect;
use crate::app::services::Services;
use crate::log::Entry;
use crate::play::{Run, Timeline};
use anyhow::{Context, Error};

/// Logs the fault, and returns the message for the player.
pub fn report(run: &Run, fault: &Error, cx: &mut Services) -> String {
    let (id, reason) = (&run.info.id, format!("{fault:#}"));
    cx.launcher.log.write(Entry::GameFailed { game: id, reason: &reason });
    let fault = cx.last_fault.insert(format!("{id} failed: {reason}"));
    // With `--ticks` it becomes the arcade's own error.
    if cx.tick_limit.is_none() {
        cx.effects.push(Effect::Complain(fault.clone()));
    }
    format!("{} has stopped: {reason}", run.info.name)
}

/// Also writes a replay of the fault for the game's author, and names that in the message.
pub fn report_with_replay(timeline: &mut Timeline, fault: &Error, cx: &mut Services) -> String {
    let (message, replay) = (report(&timeline.run, fault, cx), timeline.finished_replay());
    let kept = cx
        .folders
        .new_fault_replay(&timeline.run.info.id)
        .and_then(|path| replay.write(&path).map(|()| path));
    match cx.notices.ok_or_post(kept.context("cannot keep a replay of the fault")) {
        Some(path) => {
            format!("{message}\nIts author can see it happen with this replay:\n{}", path.display())
        }
        None => message,
    }
}
