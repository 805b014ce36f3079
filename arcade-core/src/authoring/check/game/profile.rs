//! The check that a game does not write an old copy of its profile back over a newer one.

use super::instance::Instance;
use super::recording::Recording;
use super::tested_game::TestedGame;
use crate::authoring::check::report::{Verdict, passed, warning};
use crate::plugin::showable;
use crate::text::counted;
use anyhow::{Context, Result};

/// A run is given its next progress a tick early, as if the player had gone back to that tick after making it.
pub fn keeps_newer_values(tested: &TestedGame, recordings: &[Recording]) -> Result<Verdict> {
    let mut tried = 0;
    for run in recordings {
        // The first tick is left out, since many a game writes all its defaults there.
        let Some((tick, progress)) = (1..run.ticks.len() - 1).find_map(|tick| {
            let [before, after, later] = [0, 1, 2].map(|step| run.profile_before(tick + step));
            let mut progress = after.changes_to(&later);
            progress.0.retain(|name, _| before.get(name) == after.get(name));
            (!progress.is_empty()).then_some((tick, progress))
        }) else {
            continue;
        };
        let game = Instance::in_new_process(tested, &run.setup)?;
        game.replay(run, 0..tick)?;
        let ticked = game.tick_after(progress.clone(), &run.ticks[tick].input);
        let (now, old) = (ticked.with_context(|| run.at(tick))?.0.profile, run.profile_before(tick));
        if let Some(name) = progress.0.keys().find(|name| now.get(name) == old.get(name)) {
            return warning(format!(
                "{}: it writes an older \"{}\" over a newer one",
                run.at(tick),
                showable(name)
            ));
        }
        tried += 1;
    }
    match tried {
        0 => passed("random play made no progress that could be taken back"),
        tried => passed(format!("newer values stay, in {}", counted(tried, "run"))),
    }
}
