//! The checks that play a game as the arcade does.

use super::instance::Instance;
use super::random_player::RandomPlayer;
use super::recording::{RecordedTick, Recording, describe_setup, total_ticks};
use super::resources::ResourceCheck;
use super::tested_game::TestedGame;
use crate::authoring::check::report::{Verdict, not_checked, passed};
use crate::plugin::{Mode, RunSetup};
use crate::text::counted;
use anyhow::{Context, Result};
use arcade_api::{Input, Outcome};
use std::time::{Duration, Instant};

/// The modes share this many ticks.
const TICK_BUDGET: usize = 4000;
const MIN_TICKS_PER_MODE: usize = 300;
const DEMO_TICKS: usize = 300;
/// This bounds the work for a game that is over almost at once.
const MAX_RUNS_PER_MODE: usize = 12;
/// The ticks are replayed several times, so a slow game gets fewer. Waiting for a busy machine does
/// not count.
const TIME_BUDGET: Duration = Duration::from_secs(3);

/// One way to start a game.
#[derive(Clone, Copy)]
pub struct Scenario<'a> {
    mode: &'a Mode,
    demo: bool,
}

fn setup(tested: &TestedGame, Scenario { mode, demo }: Scenario, seed: u64) -> RunSetup {
    let (options, run_inputs) = (tested.options.to_vec(), tested.run_inputs.clone());
    RunSetup { seed, mode: mode.id.clone(), options, demo, run_inputs }
}

/// Adds to `playable` each scenario in which the game can be created and drawn, even if others fail.
pub fn create<'a>(tested: &TestedGame<'a>, playable: &mut Vec<Scenario<'a>>) -> Result<Verdict> {
    let modes = &tested.info.modes;
    let mut outcome = Ok(());
    let played = modes.iter().filter(|_| !tested.lacks_content()).map(|mode| Scenario { mode, demo: false });
    for scenario in played.chain([Scenario { mode: &modes[0], demo: true }]) {
        let setup = setup(tested, scenario, 1);
        outcome = outcome.and(Instance::in_new_process(tested, &setup).and_then(|game| {
            game.draw(0).with_context(|| format!("{}, before any tick", describe_setup(&setup)))?;
            playable.push(scenario);
            game.destroy().with_context(|| describe_setup(&setup))
        }));
    }
    outcome?;
    match tested.lacks_content() {
        true => passed("only the demo; with --content FILE its modes are played too"),
        false => passed(format!("{} and the demo", counted(modes.len(), "mode"))),
    }
}

/// Adds every run to `recordings`, even one in which the game fails.
pub fn random_input(
    tested: &TestedGame,
    playable: &[Scenario],
    resources: &mut ResourceCheck,
    recordings: &mut Vec<Recording>,
) -> Result<Verdict> {
    if playable.is_empty() {
        return not_checked("it did not get through one tick");
    }
    let ticks_per_mode = (TICK_BUDGET / tested.info.modes.len()).max(MIN_TICKS_PER_MODE);
    let mut outcome = Ok(());
    for &scenario in playable {
        let ticks = if scenario.demo { DEMO_TICKS } else { ticks_per_mode };
        let mut budget = Budget { ticks, time: TIME_BUDGET / playable.len() as u32 };
        for _ in 0..MAX_RUNS_PER_MODE {
            let setup = setup(tested, scenario, recordings.len() as u64 + 1);
            let mut recording =
                Recording { setup, began: Instant::now(), frames: Vec::new(), ticks: Vec::new() };
            let played = record(tested, scenario.mode, &mut budget, resources, &mut recording);
            recordings.push(recording);
            let goes_on = played.is_ok() && !budget.is_spent();
            outcome = outcome.and(played);
            if !goes_on {
                break;
            }
        }
    }
    outcome?;
    passed(format!("{} in {}", counted(total_ticks(recordings), "tick"), counted(recordings.len(), "run")))
}

struct Budget {
    ticks: usize,
    time: Duration,
}

impl Budget {
    fn is_spent(&self) -> bool {
        self.ticks == 0 || self.time.is_zero()
    }

    fn spend(&mut self, RecordedTick { tick_cost, draw_cost, .. }: &RecordedTick) {
        self.ticks -= 1;
        self.time =
            self.time.saturating_sub(tick_cost.cpu + tick_cost.asleep + draw_cost.cpu + draw_cost.asleep);
    }
}

fn record(
    tested: &TestedGame,
    mode: &Mode,
    budget: &mut Budget,
    resources: &mut ResourceCheck,
    recording: &mut Recording,
) -> Result<()> {
    let game = Instance::in_new_process(tested, &recording.setup)?;
    let mut player = RandomPlayer::new(tested.info, mode.players, recording.setup.seed);
    let mut draw = |frames: &mut Vec<u64>| {
        let (scene, cost) = game.draw(0)?;
        resources.look_up(&scene, game.take_sounds());
        frames.push(scene.exact_hash()?);
        anyhow::Ok(cost)
    };
    draw(&mut recording.frames)
        .with_context(|| format!("{}, before any tick", describe_setup(&recording.setup)))?;
    let mut outcome = Outcome::PLAYING;
    while outcome == Outcome::PLAYING && !budget.is_spent() {
        let number = recording.ticks.len();
        let input = if recording.setup.demo { Input::default() } else { player.next_tick() };
        let input = Input { tick: number as u64, ..input };
        let (result, tick_cost) = game.tick(&input).with_context(|| recording.at(number))?;
        let draw_cost = draw(&mut recording.frames).with_context(|| recording.at(number))?;
        outcome = result.outcome;
        player.follow(result.mouse);
        let tick = RecordedTick { input, result, tick_cost, draw_cost };
        budget.spend(&tick);
        recording.ticks.push(tick);
    }
    game.destroy().with_context(|| format!("{}, at the end", describe_setup(&recording.setup)))
}
