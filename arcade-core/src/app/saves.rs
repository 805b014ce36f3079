//! Offering and loading the saves of the selected game, from any screen.

use super::screen::{LoadedRun, Screen, Transition, open_dialog};
use super::services::Services;
use crate::input::Hotkey;
use crate::play::{Origin, RunConfig, Saved, Timeline};
use crate::store::{
    Marks, Memory, MemoryTable, Reason, SaveEntry, SaveKind, SaveTable, ScoreKey, SessionLock,
};
use crate::text::cut;
use crate::ui::{Dialog, SaveList, dialogs};
use anyhow::{Context, Result};

pub const NOTHING_SAVED: &str = "Nothing is saved in this game and mode.";

/// Returns the question whether to continue, if there is an unfinished run.
pub fn continue_prompt(cx: &mut Services) -> Option<Dialog> {
    let runs = cx.records.unfinished(&cx.selection.score_key()?, &mut cx.notices);
    let (latest, others) = runs.split_first()?;
    Some(dialogs::continue_prompt(&cx.selection.game()?.info, latest, others))
}

/// Returns the question whether to use the in-game save of a file that had the same name as the selected one.
pub fn changed_file_prompt(cx: &mut Services) -> Option<Dialog> {
    let key = cx.selection.score_key().filter(|key| !key.name.is_empty())?;
    let options = &cx.selection.options;
    let is_live = options.rights(&key.game).states && !options.config.demo;
    if !is_live || cx.selection.answered_contents.contains(&key.content) {
        return None;
    }
    let memory = cx.records.query(&mut cx.notices, |database| MemoryTable(database).of_same_name(&key))?;
    Some(dialogs::changed_file(&cx.selection.game()?.info, &memory))
}

/// Starts the changed file, with a copy of this memory or with none.
pub fn play_changed_file(memory: Option<i64>, cx: &mut Services) -> Transition {
    let Some(key) = cx.selection.score_key() else { return Transition::Stay };
    let copy = |id| {
        cx.records.store.with(|database| {
            MemoryTable(database).choose(
                &key,
                Memory::from_bytes(&SaveTable(database).get(id)?.1)?,
                Reason::Import,
            )
        })
    };
    if cx.notices.ok_or_post(memory.map(copy).transpose()).is_none() {
        return Transition::Stay;
    }
    cx.selection.answered_contents.push(key.content);
    Transition::Play { was_asked: true }
}

/// Returns the id of the memory that an older one has lately taken the place of.
pub fn displaced_memory(cx: &mut Services) -> Option<i64> {
    cx.selection.game().filter(|game| game.info.remembers())?;
    let key = cx.selection.score_key()?;
    cx.records.query(&mut cx.notices, |database| MemoryTable(database).displaced(&key))
}

/// A game that writes its saves as it closes may have been left for another by now, so `key` says whose it is.
pub fn report_displaced_memory(key: &ScoreKey, cx: &mut Services) {
    let (title, pause) = (cut(key.title(), 20), cx.devices.legend().hotkey(Hotkey::Pause));
    cx.notices.post(match cx.selection.score_key().is_some_and(|selected| selected.is_same_as(key)) {
        true => format!("An older in-game save has replaced a newer one. To get that back, press {pause}."),
        false => format!(
            "An older in-game save of {title} has replaced a newer one, which is kept among its saves."
        ),
    });
}

pub fn show_all(screen: &mut dyn Screen, cx: &mut Services) -> Transition {
    let Some(game) = cx.selection.game().map(|game| &game.info) else { return Transition::Stay };
    let saves = cx.records.store.with(|database| SaveTable(database).all(Some(&game.id)));
    let Some(mut saves) = cx.notices.ok_or_post(saves) else { return Transition::Stay };
    let playing = screen.local_recorder().map(|recorder| recorder.session());
    saves.retain(|save| save.kind != SaveKind::Unfinished || Some(save.session) != playing);
    open_dialog(screen, SaveList::dialog(game, &saves), cx)
}

/// Loads the latest saved state, or returns `None` if there is none.
pub fn quick_load(cx: &mut Services) -> Option<Transition> {
    let Some(key) = cx.selection.score_key() else { return Some(Transition::Stay) };
    let loaded = match cx.records.store.waiting_state(&key) {
        Some(waiting) => Saved::from_stored((*waiting.save).clone())
            .and_then(|saved| resume(saved, waiting.memory_base, None, cx)),
        None => {
            let latest = cx.records.store.with(|database| {
                SaveTable(database)
                    .of_kind(&key, SaveKind::State)?
                    .first()
                    .map(|state| SaveTable(database).get(state.id))
                    .transpose()
            });
            latest.transpose()?.and_then(|(entry, bytes)| resume_stored(entry, &bytes, cx))
        }
    };
    Some(cx.notices.ok_or_post(loaded).unwrap_or(Transition::Stay))
}

/// Continues a run, loads a state or restores a memory or a profile.
pub fn load(id: i64, screen: &mut dyn Screen, cx: &mut Services) -> Transition {
    let loaded =
        cx.records.store.with(|database| SaveTable(database).get(id)).and_then(|(entry, bytes)| match entry
            .kind
        {
            SaveKind::Memory | SaveKind::Profile => Ok(restore_memory(&entry, screen, cx)),
            SaveKind::State | SaveKind::Unfinished => resume_stored(entry, &bytes, cx),
        });
    cx.notices.ok_or_post(loaded).unwrap_or(Transition::Stay)
}

/// A game reads its memory or profile when it starts, so one that is running with this one starts again.
fn restore_memory(entry: &SaveEntry, screen: &mut dyn Screen, cx: &mut Services) -> Transition {
    let restarts = screen
        .local_recorder()
        .is_some_and(|recorder| recorder.score_key().of_memory().is_same_as(&entry.score_key));
    if restarts {
        // The game may write its saves as it closes, and those must not supersede the restored one.
        screen.leave(cx);
    }
    if cx
        .notices
        .ok_or_post(cx.records.store.with(|database| SaveTable(database).restore(entry.id)))
        .is_none()
    {
        return if restarts { Transition::Menu } else { Transition::Stay };
    }
    cx.dialogs.clear();
    let sequel = if restarts { ", and the game has started again with it" } else { "" };
    let noun = if entry.kind == SaveKind::Profile { "profile" } else { "in-game save" };
    cx.notices.post(format!("The {noun} of {} is back{sequel}.", entry.local_date("%b %-d, %H:%M")));
    if restarts { Transition::Play { was_asked: true } } else { Transition::Stay }
}

fn resume_stored(entry: SaveEntry, bytes: &[u8], cx: &mut Services) -> Result<Transition> {
    let unreadable = || format!("cannot read save {} in {}", entry.id, cx.folders.database().display());
    let (saved, memory_base) = (Saved::from_bytes(bytes).with_context(unreadable)?, entry.memory_base);
    resume(saved, memory_base, Some(entry).filter(|entry| entry.kind == SaveKind::Unfinished), cx)
}

/// The run that is being played is left only once the save has loaded.
fn resume(
    mut saved: Saved,
    memory_base: Option<u64>,
    run: Option<SaveEntry>,
    cx: &mut Services,
) -> Result<Transition> {
    let (config, game) = cx.config().zip(cx.selection.game()).context("no game is installed")?;
    let is_state = run.is_none();
    // A run that goes on in another arcade stays that arcade's, and this is a second try at it.
    let is_in_use = run.as_ref().is_some_and(|run| SessionLock::is_held(&cx.folders, run.session));
    saved.replay.marks = saved.replay.marks.with_if(is_state || is_in_use, Marks::ASSISTED);
    let (marks, memory) = (saved.replay.marks, saved.memory.clone());
    let own = RunConfig::default()
        .with_setup(&saved.replay.setup)
        .with_stored_profile(&game.info, &cx.records.store)?;
    let profile = own.run_inputs.profile.filter(|_| game.info.has_profile());
    let timeline =
        Timeline::resume(saved, game, config, &cx.folders, &cx.launcher).context("cannot load the save")?;
    // A mod or another plugin goes on with a copy, and the plain run stays as it was left.
    let continues = run.filter(|_| timeline.marks() == marks && !is_in_use);
    let notice = match &continues {
        _ if is_state => "Loaded.".to_owned(),
        Some(_) => "Continuing.".to_owned(),
        None if !game.info.has_score() => "Continuing with a copy of the run.".to_owned(),
        None if is_in_use => {
            "Continuing. Another arcade is playing this run, so this copy is not ranked.".to_owned()
        }
        None => {
            format!("Continuing. This copy of the run is not ranked: {}.", timeline.marks().description())
        }
    };
    Ok(Transition::Resume(Box::new(LoadedRun {
        timeline,
        origin: Origin { memory, memory_base, profile, continues },
        notice,
    })))
}
