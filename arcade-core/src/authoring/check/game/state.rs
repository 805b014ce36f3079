//! The checks of saving and loading.

use super::instance::Instance;
use super::recording::Recording;
use super::tested_game::TestedGame;
use crate::authoring::check::report::{Verdict, passed, warning};
use crate::plugin::RunSetup;
use crate::text::counted;
use anyhow::{Context, Result, bail, ensure};

const SAVES_PER_RUN: usize = 4;
/// A game is followed this far after a load.
const TICKS_AFTER_LOADING: usize = 120;

/// Unless the game `draws_purely`, it is drawn no more often than in the recording.
pub fn save_load(tested: &TestedGame, recordings: &[Recording], draws_purely: bool) -> Result<Verdict> {
    let (mut trips, mut largest) = (0, 0);
    for run in recordings {
        let stride = run.ticks.len().div_ceil(SAVES_PER_RUN);
        let end_of = |start: usize| (start + stride.min(TICKS_AFTER_LOADING)).min(run.ticks.len());
        let game = Instance::in_new_process(tested, &run.setup)?;
        let mut segments = Vec::new();
        for start in (0..run.ticks.len()).step_by(stride) {
            let (end, next) = (end_of(start), (start + stride).min(run.ticks.len()));
            let first = save(&game, run, start)?;
            ensure!(
                tested.states_agree(&save(&game, run, start)?, &first),
                "{}: two saves in a row differ",
                run.at(start)
            );
            game.replay(run, start..end).context("after saving")?;
            segments.push((start..end, first, save(&game, run, end)?));
            game.replay(run, end..next).context("after saving")?;
        }
        drop(game);

        let (opening, _, after_opening) = &segments[0];
        let twin = Instance::in_new_process(tested, &run.setup)?;
        twin.replay(run, opening.clone())?;
        let is_same = tested.states_agree(&save(&twin, run, opening.end)?, after_opening);
        ensure!(is_same, "{}: another process saves other bytes for the same state", run.at(opening.end));

        // The seed differs, since a state is the whole game. The latest state comes first, as in a rewind.
        let mut game =
            Instance::in_new_process(tested, &RunSetup { seed: run.setup.seed + 1000, ..run.setup.clone() })?;
        for (ticks, first, last) in segments.into_iter().rev() {
            let (start, end) = (ticks.start, ticks.end);
            let resume = || {
                if let Some(reason) = game.load(&first, run.score_before(start), run.profile_before(start))? {
                    bail!("{}: `load` refuses it: {reason}", run.at(start));
                }
                if draws_purely {
                    game.expect_frame(run, start)?;
                }
                game.replay(run, ticks)?;
                ensure!(
                    tested.states_agree(&save(&game, run, end)?, &last),
                    "{}: the state differs from the first time",
                    run.at(end)
                );
                Ok(())
            };
            resume().with_context(|| format!("after loading the state from before tick {start}"))?;
            (trips, largest) = (trips + 1, largest.max(first.len()).max(last.len()));
        }
    }
    passed(format!("{}, with states of up to {}", counted(trips, "round trip"), counted(largest, "byte")))
}

pub fn damaged(tested: &TestedGame, run: &Recording) -> Result<Verdict> {
    let middle = run.ticks.len() / 2;
    let mut accepted = None;
    for damage in CORRUPTIONS {
        let mut game = Instance::in_new_process(tested, &run.setup)?;
        // The state is from another moment, so it shows if the game loads a part of it.
        let early = game.save()?;
        let (name, state) = damage(&early);
        if state == early {
            continue;
        }
        game.replay(run, 0..middle)?;
        let before = game.save()?;
        if game.load(&state, 0, Default::default()).with_context(|| format!("with {name}"))?.is_none() {
            accepted.get_or_insert(name);
            continue;
        }
        ensure!(tested.states_agree(&game.save()?, &before), "it refuses {name}, but has changed by then");
        let end = (middle + TICKS_AFTER_LOADING).min(run.ticks.len());
        game.replay(run, middle..end).with_context(|| format!("after refusing {name}"))?;
    }
    // Only the game knows which bytes are damaged, so this cannot be held against it.
    match accepted {
        Some(name) => warning(format!("it accepts {name}")),
        None => passed("refuses what is empty, cut short or overwritten, and plays on"),
    }
}

type Corruption = fn(&[u8]) -> (&'static str, Vec<u8>);

const CORRUPTIONS: [Corruption; 4] = [
    |_| ("an empty state", Vec::new()),
    |state| ("half of a state", state[..state.len() / 2].to_vec()),
    |state| ("a state without its last byte", state[..state.len().saturating_sub(1)].to_vec()),
    |state| ("a state overwritten with 0xff", vec![0xff; state.len()]),
];

fn save(game: &Instance, run: &Recording, tick: usize) -> Result<Vec<u8>> {
    game.save().with_context(|| run.at(tick))
}
