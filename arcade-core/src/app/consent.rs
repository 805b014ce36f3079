//! Asking the player before a plugin gets more rights, and acting on the answer.

use super::screen::{Screen, Transition, open_dialog};
use super::services::{Question, Services};
use crate::plugin::unapproved;
use crate::store::Grant;
use crate::ui::{Dialog, DialogKind, dialogs};
use std::path::Path;

/// Goes to the next lib or the previous one, and first asks about one that the player has not allowed.
pub fn step_lib(forwards: bool, screen: &mut dyn Screen, cx: &mut Services) -> Transition {
    // A match runs on under a dialog, so the keys that play it would answer the question.
    if let Some(lib) = cx.libs.next_to_ask_about(forwards).filter(|_| !screen.is_online()) {
        return ask_about_lib(lib, Some(forwards), screen, cx);
    }
    match cx.libs.others(forwards) {
        others if others.is_empty() => cx.notices.post("There is no other graphics lib."),
        others => cx.libs.swap(others, &mut cx.effects),
    }
    Transition::Stay
}

pub fn open_lib(index: usize, screen: &mut dyn Screen, cx: &mut Services) -> Transition {
    if cx.libs.libs().get(index).is_some_and(|lib| !lib.trust.may_run_unconfined()) {
        return ask_about_lib(index, None, screen, cx);
    }
    cx.libs.swap([index], &mut cx.effects);
    Transition::Stay
}

pub fn ask_about_file(index: usize, screen: &mut dyn Screen, cx: &mut Services) -> Transition {
    let Some(file) = cx.unprobed.get(index).cloned() else { return Transition::Stay };
    ask(dialogs::allow_loading(&file), Question::Load(file), screen, cx)
}

/// Returns the question about the selected game's further paths, unless it has been answered.
pub fn paths_prompt(cx: &mut Services) -> Option<Dialog> {
    let game = cx.selection.game().filter(|game| !cx.declined_paths.contains(&game.path))?;
    let paths = unapproved(game);
    let question = if game.info.adapted.is_some() { dialogs::allow_project } else { dialogs::allow_paths };
    let dialog = (!paths.is_empty()).then(|| question(&game.info.name, &game.info.id, &paths))?;
    cx.question = Some(Question::Paths { game: game.path.clone(), paths });
    Some(dialog)
}

pub fn answer(agrees: bool, screen: &mut dyn Screen, cx: &mut Services) -> Transition {
    let Some(question) = cx.question.take().filter(|_| cx.dialogs.top_is(DialogKind::Consent)) else {
        return Transition::Stay;
    };
    cx.dialogs.pop();
    cx.effects.play_sound(if agrees { "select" } else { "back" });
    let unconfined = Grant { unconfined: true, ..Grant::default() };
    match question {
        Question::Lib { file, .. } if agrees => {
            remember(&file, unconfined, cx);
            let lib = cx.libs.allow(&file);
            cx.libs.swap(lib, &mut cx.effects);
        }
        Question::Lib { file, forwards } => {
            cx.libs.decline(file);
            return forwards.map_or(Transition::Stay, |forwards| step_lib(forwards, screen, cx));
        }
        // The watcher of the plugin folders then loads it.
        Question::Load(file) if agrees => remember(&file, unconfined, cx),
        Question::Load(_) => {}
        Question::Paths { game, paths } => {
            if agrees {
                cx.selection.approve_paths(&game, &paths);
                remember(&game, Grant { paths: paths.into_iter().collect(), ..Grant::default() }, cx);
            } else {
                cx.declined_paths.push(game);
            }
            return Transition::Play { was_asked: false };
        }
    }
    Transition::Stay
}

fn ask_about_lib(
    index: usize,
    forwards: Option<bool>,
    screen: &mut dyn Screen,
    cx: &mut Services,
) -> Transition {
    let lib = &cx.libs.libs()[index];
    let dialog = dialogs::allow_lib(&lib.info.name, &lib.path);
    ask(dialog, Question::Lib { file: lib.path.clone(), forwards }, screen, cx)
}

fn ask(dialog: Dialog, question: Question, screen: &mut dyn Screen, cx: &mut Services) -> Transition {
    cx.dialogs.remove(DialogKind::Consent);
    // A second press of the hotkey goes on past the lib, as it would if there had been no question.
    if let Some(Question::Lib { file, forwards: Some(forwards) }) =
        cx.question.take_if(|open| *open == question)
    {
        cx.libs.decline(file);
        return step_lib(forwards, screen, cx);
    }
    cx.question = Some(question);
    open_dialog(screen, dialog, cx)
}

fn remember(plugin: &Path, grant: Grant, cx: &mut Services) {
    cx.notices.ok_or_post(cx.folders.grants().add(plugin, grant));
}
