//! What follows when plugins come, go or are rebuilt, and when resource files change.

use super::effects::Effect;
use super::screen::{Screen, ScreenEvent, Transition};
use super::services::Services;
use crate::log::Entry;
use crate::platform::FileIdentity;
use crate::plugin::{Catalog, GameInfo, Plugin};
use crate::ui::Notices;
use std::path::Path;

pub fn catalog_changed(
    old: &Catalog,
    new: &Catalog,
    screen: &mut dyn Screen,
    cx: &mut Services,
) -> Transition {
    post_plugin_problems(old, new, &mut cx.notices);
    if cx.selection.options.config.watch {
        let complain =
            |file: &Plugin<String>| Effect::Complain(format!("{}: {}", file.path.display(), file.info));
        newly_rejected(old, new).into_iter().for_each(|file| cx.effects.push(complain(file)));
    }
    cx.libs.refresh(&new.libs);
    cx.invitation.refresh(new);
    cx.unprobed.clone_from(&new.unprobed);
    let old_path = cx.selection.game().map(|game| game.path.clone());
    let is_running = screen.run().is_some();
    let (mut games, is_watched) = (new.games.clone(), is_running && cx.selection.options.config.watch);
    let is_broken = |game: &&Plugin<GameInfo>| new.rejected.iter().any(|file| file.path == game.path);
    if let Some(broken) = cx.selection.game().filter(|_| is_watched).filter(is_broken) {
        // An installed copy must not take over the run while the watched file is half written.
        games.retain(|game| game.info.id != broken.info.id);
    }
    let old_id = cx.selection.game().map(|game| game.info.id.clone());
    // A dialog may be about the selected game, and its answer must not go to another.
    cx.selection.replace_games(games, is_running || !cx.dialogs.is_empty());
    let at_old_path = new.games.iter().find(|game| Some(&game.path) == old_path.as_ref());
    if let Some(renamed) = at_old_path.filter(|game| Some(&game.info.id) != old_id.as_ref())
        && is_watched
        && screen.local_recorder().is_some()
    {
        cx.selection.select_id(&renamed.info.id);
    }
    let is_rebuilt = cx.selection.game().is_some_and(|game| {
        // A game whose file is broken or gone is still being played, but is not in the catalog.
        new.games.iter().any(|found| found.info.id == game.info.id && found.path == game.path)
            && (Some(&game.path) != old_path.as_ref()
                || identity(new, &game.path) != identity(old, &game.path))
    });
    let reloads = is_watched && is_rebuilt;
    screen.notify(if reloads { ScreenEvent::GameRebuilt } else { ScreenEvent::GamesChanged }, cx)
}

/// Posts the clashes and the rejected files that are new since `old`.
pub fn post_plugin_problems(old: &Catalog, new: &Catalog, notices: &mut Notices) {
    new.overrides.iter().filter(|clash| !old.overrides.contains(clash)).for_each(|clash| notices.post(clash));
    match newly_rejected(old, new).as_slice() {
        [] => {}
        [file] => {
            let name = file.path.file_name().unwrap_or_default().display();
            notices.post(format!("{name} was rejected: {}", file.info));
        }
        files => notices.post(format!("{} plugins were rejected; `arcade list` says why.", files.len())),
    }
}

fn newly_rejected<'a>(old: &Catalog, new: &'a Catalog) -> Vec<&'a Plugin<String>> {
    let is_new = |path: &Path| identity(new, path).is_some_and(|now| Some(now) != identity(old, path));
    new.rejected.iter().filter(|file| is_new(&file.path)).collect()
}

/// Returns whether any resource had changed.
pub fn reload_resources(screen: &mut dyn Screen, cx: &mut Services) -> bool {
    // The other players of a match would not follow.
    let may_reload = !screen.is_online();
    let run = screen.run_mut().filter(|_| may_reload);
    let Some(reloaded) = run.and_then(|run| run.assets.reload_changes()) else { return false };
    if reloaded.has_sound {
        _ = screen.notify(ScreenEvent::SoundsReloaded, cx);
    }
    cx.launcher.log.write(Entry::ResourcesReloaded { files: &reloaded.paths });
    reloaded.paths.iter().for_each(|path| cx.notices.withdraw(&format!("{path}: ")));
    let query_count = |screen: &dyn Screen| screen.run().map(|run| run.assets.query_count());
    let before = query_count(screen);
    if !screen.follow_files(&reloaded.paths, cx) {
        return true;
    }
    // A game that has failed is told once it goes on.
    let has_failed = screen.run().is_some_and(|run| run.has_failed());
    let is_put_off = reloaded.has_data && !has_failed && query_count(screen) == before;
    let what = match reloaded.paths.as_slice() {
        [only] => only.clone(),
        paths => format!("{} files", paths.len()),
    };
    let when = if is_put_off { "; it counts from the next level or restart" } else { "" };
    cx.notices.post(format!("Reloaded {what}{when}."));
    true
}

fn identity<'a>(catalog: &'a Catalog, path: &Path) -> Option<&'a FileIdentity> {
    catalog.files.iter().find(|file| file.path == path)?.identity.as_ref()
}
