//! The checks that every plugin takes: can the arcade load it, and what does it say of itself?

use super::report::{Report, Verdict, not_needed, passed, warning};
use super::rules::{self, Rule};
use crate::plugin::{CheckHarness, Info, Inspection, Subject, is_portable};
use anyhow::Result;
use serde::de::DeserializeOwned;
use std::path::PathBuf;

pub struct LoadedPlugin {
    pub library: PathBuf,
    pub info: Info,
    /// This is `None` if the check of extensions has failed.
    extensions: Option<Vec<String>>,
}

impl LoadedPlugin {
    /// Starts a worker in which a lib can open.
    pub fn start_lib(&self) -> Result<CheckHarness> {
        CheckHarness::unconfined(&self.library, &[])
    }

    /// Returns `None` if the check of extensions has failed.
    pub fn has(&self, extension: &str) -> Option<bool> {
        self.extensions.as_ref().map(|names| names.iter().any(|name| name == extension))
    }
}

/// Returns `None` if the arcade would refuse the plugin, in which case nothing more can be tried.
pub fn check(subject: &Subject, report: &mut Report) -> Option<LoadedPlugin> {
    let mut checks = LoadChecks { subject, report };
    let Some(info) = checks.load() else {
        let rest = Rule { name: "the rest", rule: "", mend: "" };
        report.skip([&rest], "the arcade refuses this file, so nothing in it can be called");
        return None;
    };
    let extensions = checks.check_step(&rules::EXTENSIONS, Inspection::EXTENSIONS, |names| {
        passed(if names.is_empty() { "none".to_owned() } else { names.join(", ") })
    });
    Some(LoadedPlugin { library: subject.library.to_owned(), info, extensions })
}

struct LoadChecks<'a, 'r> {
    subject: &'a Subject<'a>,
    report: &'a mut Report<'r>,
}

impl LoadChecks<'_, '_> {
    fn load(&mut self) -> Option<Info> {
        if is_portable(self.subject.library) {
            self.check_step(&rules::MODULE, Inspection::LIBRARY, |()| passed("is valid WebAssembly"))?;
            self.check_step(&rules::GAME_TABLE, Inspection::VERSION, version)?;
            return self.check_step(&rules::METADATA, Inspection::INFO, metadata);
        }
        self.check_step(&rules::LIBRARY, Inspection::LIBRARY, |()| passed("loads"))?;
        self.check_step(&rules::ENTRY_POINTS, Inspection::ENTRY_POINTS, |&(is_game, has_play)| {
            match (is_game, has_play) {
                (true, true) => passed("getGame and Play"),
                (true, false) => {
                    warning("it has getGame and no Play, which the arcade never calls and other hosts may")
                }
                (false, _) => passed("getLib"),
            }
        })?;
        self.check_step(&rules::VERSION, Inspection::VERSION, version)?;
        self.check_step(&rules::LAYOUT, Inspection::LAYOUT, |exported| match exported {
            true => passed("the same as the arcade's"),
            false => not_needed("it exports none; only the Rust SDK does"),
        })?;
        self.check_step(&rules::NULL_ENTRIES, Inspection::ENTRIES, |()| {
            passed("every required entry is there")
        })?;
        self.check_step(&rules::METADATA, Inspection::INFO, metadata)
    }

    fn check_step<T: DeserializeOwned>(
        &mut self,
        rule: &Rule,
        step: Inspection<T>,
        judge: impl FnOnce(&T) -> Result<Verdict>,
    ) -> Option<T> {
        let mut seen = None;
        let verdict = CheckHarness::inspect(self.subject, step).and_then(|answer| judge(seen.insert(answer)));
        self.report.judge(rule, verdict);
        seen
    }
}

fn version((major, minor): &(u16, u16)) -> Result<Verdict> {
    passed(format!("ABI {major}.{minor}"))
}

/// Warns of flaws that the arcade tolerates. Those that it refuses have failed the check by now.
fn metadata(info: &Info) -> Result<Verdict> {
    let (kind, id, version, mut texts) = match info {
        Info::Game(game) | Info::Adapted { game, .. } => {
            ("game", &game.id, &game.version, vec![&game.name, &game.description])
        }
        Info::Adapter(own) => ("adapter", &own.id, &own.version, vec![&own.name, &own.description]),
        Info::Lib(lib) => ("graphics lib", &lib.id, &lib.version, vec![&lib.name, &lib.description]),
    };
    texts.push(version);
    if let Info::Game(game) | Info::Adapter(game) = info {
        texts.extend(game.modes.iter().map(|mode| &mode.name));
        texts.extend(game.controls.iter().map(|(_, action)| action));
        let mut ids = std::collections::HashSet::new();
        if let Some(duplicate) = game.modes.iter().find(|mode| !ids.insert(&mode.id)) {
            return warning(format!(
                "two modes have the id \"{}\", so the game cannot tell them apart",
                duplicate.id
            ));
        }
    }
    match texts.iter().find(|text| text.contains(char::REPLACEMENT_CHARACTER)) {
        Some(text) => warning(format!("\"{text}\" is not printable UTF-8; is its length right?")),
        None => passed(format!("the {kind} \"{id}\" {version}").trim_end()),
    }
}
