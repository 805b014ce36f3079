//! Finds out whether a file is a plugin or a library that an adapter runs, and reports how it loads.

use super::loading::{self, LoadedPlugin};
use super::options::CheckOptions;
use super::report::{Finding, Report, Status, passed};
use super::rules;
use crate::plugin::{
    Discovery, GameInfo, Info, Launcher, Plugin, Subject, Trust, Wait, consult, rights_to_load,
};
use std::path::Path;

pub enum Identity {
    Plugin(LoadedPlugin),
    /// The game, and its adapter as it has loaded.
    Adapted(Box<Plugin<GameInfo>>, LoadedPlugin),
    Refused,
}

pub fn subject<'a>(library: &'a Path, trust: &Trust) -> Subject<'a> {
    let confinement = trust.is_confined().then(|| rights_to_load([library]));
    Subject { library, confinement, denials: Default::default() }
}

pub fn identify(file: &Subject, trust: &Trust, options: &CheckOptions, report: &mut Report) -> Identity {
    // These are held back, since they are no faults of a library that an adapter runs.
    let mut findings = Vec::new();
    if let Some(plugin) = loading::check(file, &mut Report(&mut findings)) {
        report.add(findings);
        return Identity::Plugin(plugin);
    }
    if trust.is_portable {
        report.add(findings);
        return Identity::Refused;
    }
    let found =
        Discovery::start(&options.folders, &options.plugins, &[], &Launcher::default(), Wait::Briefly);
    let adapters = found.map(|found| found.catalog().adapters).unwrap_or_default();
    match consult(&adapters, file.library, &Launcher::default()) {
        Some(Ok(Info::Adapted { game: info, adapter })) => {
            let library = Plugin { path: file.library.to_owned(), info, trust: trust.clone() };
            if let Some(adapter) = adapters.iter().find(|known| known.info.id == adapter) {
                return through(adapter, adapter.adapt(library, &options.folders), report);
            }
        }
        Some(Err(reason)) => {
            let is_failed = |finding: &&mut Finding| finding.status == Status::Failed;
            findings.iter_mut().filter(is_failed).for_each(|finding| finding.detail.clone_from(&reason));
        }
        _ => {}
    }
    report.add(findings);
    Identity::Refused
}

fn through(adapter: &Plugin<GameInfo>, game: Plugin<GameInfo>, report: &mut Report) -> Identity {
    let mut findings = Vec::new();
    let Some(loaded) = loading::check(&subject(&adapter.path, &adapter.trust), &mut Report(&mut findings))
    else {
        report.add(findings);
        return Identity::Refused;
    };
    let score = if game.info.has_score() { "" } else { ", which has no score" };
    let detail =
        format!("the adapter \"{}\" runs it as the game \"{}\"{score}", adapter.info.id, game.info.id);
    report.judge(&rules::LIBRARY, passed(detail));
    Identity::Adapted(game.into(), loaded)
}
