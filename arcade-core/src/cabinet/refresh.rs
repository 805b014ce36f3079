//! What follows when plugins come, go or are rebuilt, and when resource files change.

use super::{Cabinet, Stage};
use crate::log::Entry;
use crate::plugin::{Catalog, Files};
use std::path::Path;
use std::time::Duration;

/// Between two looks at the plugin files. One is loaded when two looks in a row find it the same.
pub(super) const LOOKING_INTERVAL: Duration = Duration::from_millis(500);
pub(super) const WATCHING_INTERVAL: Duration = Duration::from_millis(60);

impl Cabinet {
    pub(super) fn refresh(&mut self, catalog: Catalog) {
        let old = std::mem::replace(&mut self.catalog, catalog);
        self.tell_of_plugins(&old);
        self.displays.refresh(&self.catalog.libs);
        let Some(run) = self.stage.run() else {
            self.menu.refresh(&old.games, &self.catalog.games);
            return self.show_menu();
        };
        let playing = &old.games[self.menu.game];
        let is_rebuilt = match self.catalog.games.binary_search_by_key(&&run.info.id, |game| &game.info.id) {
            Ok(index) => {
                let path = &self.catalog.games[index].path;
                *path != playing.path || identity(&self.catalog.files, path) != identity(&old.files, path)
            }
            // Its file is broken or gone, but it is still being played.
            Err(place) => {
                self.catalog.games.insert(place, playing.clone());
                false
            }
        };
        self.menu.refresh(&old.games, &self.catalog.games);
        if is_rebuilt && self.wishes.watch {
            self.reload();
        }
    }

    /// Posts what is new since `old`.
    pub(super) fn tell_of_plugins(&mut self, old: &Catalog) {
        for sentence in self.catalog.overrides.iter().filter(|sentence| !old.overrides.contains(sentence)) {
            self.notices.post(sentence);
        }
        let is_new = |path: &Path| {
            identity(&self.catalog.files, path).is_some_and(|now| Some(now) != identity(&old.files, path))
        };
        let rejected: Vec<_> = self.catalog.rejected.iter().filter(|file| is_new(&file.path)).collect();
        match rejected.as_slice() {
            [] => {}
            [file] => self.notices.post(format!(
                "{} was rejected: {}",
                file.path.file_name().unwrap_or_default().display(),
                file.info
            )),
            files => {
                self.notices.post(format!("{} plugins were rejected; `arcade list` says why.", files.len()))
            }
        }
    }

    /// Returns whether any had changed.
    pub(super) fn reload_resources(&mut self) -> bool {
        let is_played = matches!(self.stage, Stage::Game(_));
        let Some(run) = self.stage.run_mut() else { return false };
        let Some(reloaded) = run.assets.reload_changes() else { return false };
        if reloaded.has_sound && is_played && !run.is_over() {
            self.speaker.replace_game_sound(run.cues_from_silence());
        }
        self.launcher.log.write(Entry::ResourcesReloaded { files: &reloaded.paths });
        let what = match reloaded.paths.as_slice() {
            [only] => only.clone(),
            paths => format!("{} files", paths.len()),
        };
        let when = if reloaded.has_data { "; it counts from the next level or restart" } else { "" };
        self.notices.post(format!("Reloaded {what}{when}."));
        true
    }

    fn reload(&mut self) {
        let Stage::Game(session) = &mut self.stage else { return };
        let game = &self.catalog.games[self.menu.game];
        let name = &game.info.name;
        let carried = match session.timeline.carried_over_to(game) {
            Ok(carried) => carried,
            Err(fault) => {
                return self
                    .notices
                    .post(format!("The new {name} cannot start, so the old one goes on: {fault:#}"));
            }
        };
        let tick = carried.as_ref().map_or(0, |timeline| timeline.run.ticks);
        self.launcher.log.write(Entry::GameReloaded { game: &game.info.id, tick });
        match carried {
            Ok(timeline) => {
                self.notices.post(format!("Reloaded {name}."));
                session.timeline = timeline;
                session.recorder.carry_over(&session.timeline);
                self.go_on();
            }
            Err(reason) => {
                self.notices.post(format!("Reloaded {name} and restarted it: {reason:#}"));
                self.restart(true);
            }
        }
    }
}

fn identity<'a>(files: &'a Files, path: &Path) -> Option<&'a String> {
    files.iter().find(|(known, _)| known == path)?.1.as_ref()
}
