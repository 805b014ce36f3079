//! The checks of a game. One of them records runs of random input; most of the others replay those
//! with one thing changed, and expect the same game.

mod instance;
mod mod_files;
mod play;
mod profile;
mod purity;
mod random_player;
mod recording;
mod resources;
mod state;
mod tested_game;
mod timing;

use super::loading::LoadedPlugin;
use super::options::CheckOptions;
use super::report::{Report, Status, not_checked, not_needed, warning};
use super::rules::{self, Rule};
use crate::plugin::{GameInfo, Plugin, RunSetup, SNAPSHOTS, Subject, confinement, granted_paths};
use arcade_api::abi::{GameFlags, STATE_EXTENSION};
use recording::Recording;
use resources::ResourceCheck;
use tested_game::TestedGame;

/// These checks replay the recordings, so they mean something only for a deterministic game.
const REPLAY_CHECKS: [&Rule; 5] = [
    &rules::DRAW_PURITY,
    &rules::TWO_INSTANCES,
    &rules::SAVE_LOAD,
    &rules::DAMAGED_STATE,
    &rules::UNKNOWN_EVENTS,
];
const NOT_DETERMINISTIC: &str = "these compare runs, so mend determinism first";

/// `subject` and `plugin` are the game's entry library.
pub fn check(
    subject: &Subject,
    plugin: &LoadedPlugin,
    game: &Plugin<GameInfo>,
    options: &CheckOptions,
    report: &mut Report,
) {
    let (mut resources, assets) = ResourceCheck::load(subject, options.assets.as_deref());
    let (info, mut setup) =
        (&game.info, RunSetup { options: options.options.clone(), ..RunSetup::default() });
    setup.run_inputs.profile = info.has_profile().then(Default::default);
    let scratch = info.has_save_folder().then(tempfile::tempdir).and_then(Result::ok);
    let scratch = scratch.as_ref().map(|folder| folder.path());
    if info.opens_content() {
        match options.content_for(game) {
            Ok(content) => setup.run_inputs.content = content,
            Err(error) => {
                report.judge(&rules::CREATE, Err(error));
                return;
            }
        }
        setup.run_inputs.folder = options.folders.of_game(&info.id).into();
    }
    setup.run_inputs.paths = granted_paths(game, &setup);
    let mut subject = Subject { confinement: confinement(game, subject.library, &setup), ..subject.clone() };
    if let Some(rights) = &mut subject.confinement {
        rights.writable.extend(scratch.map(Into::into));
    }
    let tested = &TestedGame {
        subject,
        info,
        options: &options.options,
        run_inputs: setup.run_inputs,
        scratch,
        assets,
    };

    let (mut playable, mut recordings) = (Vec::new(), Vec::new());
    report.judge(&rules::CREATE, play::create(tested, &mut playable));
    report
        .judge(&rules::RANDOM_INPUT, play::random_input(tested, &playable, &mut resources, &mut recordings));
    let complaints = if info.adapted.is_some() { tested.assets.take_warnings() } else { Vec::new() };
    report.judge(&rules::RESOURCES, resources.verdict(&tested.assets, complaints));
    if options.assets.is_some() {
        report.judge(&rules::MOD_FILES, resources.verdict_on_mod(&tested.assets));
    }

    recordings.retain(|recording| !recording.ticks.is_empty());
    if recordings.is_empty() {
        let rules = [&rules::DETERMINISM].into_iter().chain(REPLAY_CHECKS).chain([&rules::TICK_TIME]);
        return report.skip(rules, "it did not get through one tick");
    }
    let (saves, is_adapted) =
        (plugin.has(STATE_EXTENSION).max(plugin.has(SNAPSHOTS)), info.adapted.is_some());
    // An adapted game was never written to the rule, and still plays.
    let excuse = |error| warning(format!("{error:#}\nIt plays, but its replays may not verify."));
    let determinism = purity::determinism(tested, &recordings);
    match report
        .judge(&rules::DETERMINISM, if is_adapted { determinism.or_else(excuse) } else { determinism })
    {
        Status::Passed => replay(tested, saves, &recordings, report),
        _ if is_adapted && saves == Some(false) => {
            report.skip([&rules::DRAW_PURITY, &rules::TWO_INSTANCES], NOT_DETERMINISTIC);
            no_state(report);
            report.skip([&rules::UNKNOWN_EVENTS], NOT_DETERMINISTIC);
        }
        _ => report.skip(REPLAY_CHECKS, NOT_DETERMINISTIC),
    }
    report.judge(&rules::TICK_TIME, timing::tick_time(info.tick_rate, &recordings));
}

fn no_state(report: &mut Report) {
    report.judge(&rules::SAVE_LOAD, not_needed("it saves no state, so it has no save states or rewind"));
    report.judge(&rules::DAMAGED_STATE, not_needed("it loads no state"));
}

fn replay(tested: &TestedGame, saves: Option<bool>, recordings: &[Recording], report: &mut Report) {
    let purity = report.judge(&rules::DRAW_PURITY, purity::draw(tested, recordings, saves == Some(true)));
    let side_by_side = match tested.info.flags.has(GameFlags::ONE_INSTANCE) {
        true => not_needed("it declares ONE_INSTANCE"),
        false => purity::two_instances(tested, recordings),
    };
    report.judge(&rules::TWO_INSTANCES, side_by_side);
    let (save_load, damaged) = (&rules::SAVE_LOAD, &rules::DAMAGED_STATE);
    match saves {
        None => report.skip([save_load, damaged], "its extensions are broken"),
        Some(false) => no_state(report),
        Some(true) => {
            let damage = match report
                .judge(save_load, state::save_load(tested, recordings, purity == Status::Passed))
            {
                Status::Passed => state::damaged(tested, &recordings[0]),
                _ => not_checked("it needs a state that loads, so mend save-load first"),
            };
            report.judge(damaged, damage);
        }
    }
    report.judge(&rules::UNKNOWN_EVENTS, purity::unknown_events(tested, recordings));
    if tested.info.has_profile() {
        report.judge(&rules::PROFILE, profile::keeps_newer_values(tested, recordings));
    }
}
