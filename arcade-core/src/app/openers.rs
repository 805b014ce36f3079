//! Choosing which of the selected game's openers plays the selected file.

use super::screen::Transition;
use super::services::Services;
use crate::play::Opening;
use crate::plugin::FileTypes;
use crate::ui::{Dialog, OpenerList};

/// Selects the opener that the player has chosen for such a file. Returns the question if that is still open.
pub fn settle(cx: &mut Services) -> Option<Dialog> {
    let (game, config) = cx.selection.game().zip(cx.selection.config_without_opener())?;
    if cx.selection.has_opener() {
        return None;
    }
    let content = config.run_inputs.content.as_ref()?;
    let opening = Opening::new(game, &config, &cx.folders);
    let chosen = cx.notices.ok_or_post(opening.chosen_opener(&config)).flatten();
    // A script cannot answer, and gets the opener that the game prefers.
    let is_live =
        cx.selection.options.rights(&game.info.id).states && !config.demo && cx.tick_limit.is_none();
    let asks = is_live && chosen.is_none() && opening.file_types().is_ambiguous(&content.ending());
    let question = asks.then(|| question(opening.file_types(), cx)).flatten();
    cx.selection.select_opener(chosen);
    question
}

/// Returns `None` if there is nothing to choose among.
pub fn question(types: &FileTypes, cx: &Services) -> Option<Dialog> {
    let (game, config) = cx.selection.game().zip(cx.selection.config_without_opener())?;
    let content = config.run_inputs.content.as_ref()?;
    let mut openers = types.openers_of(&content.ending());
    openers.retain(|(_, opener)| !config.has_option(&opener.option.0));
    let chosen =
        Opening::new(game, &config, &cx.folders).knowing(types).chosen_opener(&config).ok().flatten();
    let cursor = openers.iter().position(|(_, opener)| Some(&opener.option) == chosen.as_ref()).unwrap_or(0);
    let named: Vec<_> = openers.iter().map(|(index, opener)| (*index, opener.name())).collect();
    (named.len() > 1).then(|| OpenerList::dialog(&game.info, content, named, cursor))
}

pub fn answer(index: usize, types: &FileTypes, cx: &mut Services) -> Transition {
    let (Some(game), Some(opener)) = (cx.selection.game(), types.openers.get(index)) else {
        return Transition::Stay;
    };
    let Some(content) = cx.selection.content() else { return Transition::Stay };
    let choices = cx.folders.opener_choices();
    cx.notices.ok_or_post(choices.set(
        &game.info.id,
        &content.ending(),
        content.folder(),
        opener.option.clone(),
    ));
    cx.selection.select_opener(Some(opener.option.clone()));
    Transition::Play { was_asked: false }
}
