//! `arcade check`: named checks on plugins and resource files.
//!
//! Every check of a plugin has workers of its own, so a crash or a hang fails that check alone.

mod confinement;
mod files;
mod game;
mod gfx;
mod identify;
mod loading;
mod options;
mod report;
mod rules;

pub use options::CheckOptions;
pub use report::{Finding, Observer, Status};
pub(super) use rules::Rule;

use crate::platform::{RealPath, why_foreign};
use crate::plugin::{GameInfo, Info, Plugin, needs_trust};
use anyhow::{Context, anyhow};
use confinement::Role;
use identify::Identity;
use report::{AdaptedAdvice, Report, not_needed};
use std::path::Path;

/// Checks a plugin, a resource file, or all of those in a folder.
pub fn check(path: &Path, options: &CheckOptions, observer: &mut dyn Observer) {
    let report = &mut Report(observer);
    let found = files::Found::at(path);
    if found.plugins.is_empty() || !found.resources.is_empty() || !found.faults.is_empty() {
        report.begin(path);
        found.check_resources(path, report);
    }
    for plugin in &found.plugins {
        report.begin(plugin);
        // The system's loader would look for a bare name in its own folders.
        match plugin.real_path().context("cannot open it") {
            Ok(library) => check_plugin(&library, plugin == path, options, report),
            Err(error) => _ = report.judge(&rules::PATH, Err(error)),
        }
    }
}

fn check_plugin(library: &Path, is_named: bool, options: &CheckOptions, report: &mut Report) {
    let trust = options.search.trust_in(library);
    if !trust.may_load() && is_named {
        // A build that checks its plugin must not pass while nothing is checked.
        let rule = if why_foreign(library).is_some() { &rules::LIBRARY } else { &rules::TRUST };
        report.judge(rule, Err(anyhow!(needs_trust(library))));
        return;
    } else if !trust.may_load() {
        return report.skip([&rules::LIBRARY], &needs_trust(library));
    }
    let subject = identify::subject(library, &trust);
    let plugin = match identify::identify(&subject, &trust, options, report) {
        Identity::Plugin(plugin) => Some(plugin),
        Identity::Refused => None,
        Identity::Adapted(game, adapter) => {
            let subject = identify::subject(game.entry_library(), &game.trust);
            let report = &mut Report(&mut AdaptedAdvice(report.0));
            game::check(&subject, &adapter, &game, options, report);
            report.judge(&rules::CONFINEMENT, confinement::verdict(&subject, Role::AdaptedGame));
            return;
        }
    };
    match plugin.as_ref().map(|plugin| (plugin, &plugin.info)) {
        Some((plugin, Info::Game(info))) => {
            let replaces_a_built_in = !trust.is_built_in && options.search.has_built_in(&info.id);
            let info = GameInfo { replaces_a_built_in, ..info.clone() };
            game::check(&subject, plugin, &Plugin { path: library.to_owned(), info, trust }, options, report);
        }
        Some((plugin, Info::Lib(info))) if is_named || trust.may_run_unconfined() => {
            gfx::check(plugin, info, report)
        }
        Some((_, Info::Lib(_))) => {
            report.skip(
                [&rules::OPEN],
                "a lib runs with all your rights, so it opens only if you name its file",
            );
        }
        Some((_, Info::Adapter(_) | Info::Adapted { .. })) => {
            report.judge(&rules::CREATE, not_needed("an adapter is no game; check a library that it runs"));
        }
        // A denied call may be why it does not load.
        None if subject.denials.list().is_none_or(|denials| denials.is_empty()) => return,
        None => {}
    }
    let is_lib = plugin.is_some_and(|plugin| matches!(plugin.info, Info::Lib(_)));
    report.judge(
        &rules::CONFINEMENT,
        confinement::verdict(&subject, if is_lib { Role::Lib } else { Role::Game }),
    );
}
