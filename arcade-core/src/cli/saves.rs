//! `arcade saves`.

use super::database::open_database;
use super::named_file::{game_for, game_name};
use super::print::{json_line, table};
use crate::output::{is_stream, old_file, write_whole};
use crate::play::{Opening, RunConfig, Saved, find_options, open_content};
use crate::plugin::{Catalog, Content, GameInfo, is_archive};
use crate::read_limit::{open_ordinary, read_rest};
use crate::store::format::{Envelope, StoredSave, read_save};
use crate::store::{Database, Folders, Marks, Memory, MemoryTable, Reason, SaveEntry, SaveKind, SaveTable};
use crate::store::{ProfileTable, StoredProfile};
use crate::text::{excerpt, printable};
use anyhow::{Context, Result, ensure};
use serde_json::json;
use std::fs::File;
use std::path::{Path, PathBuf};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List all that is kept, earlier versions too, newest first
    List {
        /// Only this game's
        #[arg(value_parser = game_name)]
        game: Option<String>,
        /// Only this file's
        #[arg(long, value_name = "FILE")]
        content: Option<PathBuf>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Make that version the current one; the one that it replaces is kept
    Restore {
        /// As the list shows it
        id: i64,
    },
    /// Write a save to a file; a cartridge's memory is a plain .srm
    Export {
        /// As the list shows it
        id: i64,
        /// It replaces only an earlier export
        file: PathBuf,
    },
    /// Take in a file that export wrote, or an .srm; the save that it replaces is kept
    Import {
        /// The game's id, or the path of its library
        #[arg(value_parser = game_name)]
        game: String,
        /// The save
        file: PathBuf,
        /// The file that the save belongs to, for a game that opens one
        #[arg(long, value_name = "FILE")]
        content: Option<PathBuf>,
    },
    /// Delete one save for good
    Remove {
        /// As the list shows it
        id: i64,
    },
}

/// Returns what to print. `discover` is given the name of a game that may be a path.
pub fn run(
    command: Command,
    folders: &Folders,
    discover: impl Fn(&[&str]) -> Result<Catalog>,
) -> Result<String> {
    let database = open_database(folders);
    let find = |name: &str| {
        discover(&[name]).and_then(|catalog| Ok(catalog.games[catalog.game(name)?].info.clone()))
    };
    // The saves of an archive are those of the game in it, so the game that opens it has a say.
    let open = |path: PathBuf, game: Option<&str>| -> Result<Option<Content>> {
        let mut config = RunConfig::default();
        config.run_inputs.content = Some(open_content(&path, folders)?);
        if is_archive(&path) {
            let catalog = discover(&Vec::from_iter(game))?;
            let game = match game {
                Some(name) => &catalog.games[catalog.game(name)?],
                None => game_for(&catalog, &config, folders)?,
            };
            Opening::new(game, &config, folders).look_into_archive(&mut config)?;
        }
        Ok(config.run_inputs.content)
    };
    let sentence = match command {
        Command::List { game, content, json } => {
            let content = content.map(|path| open(path, game.as_deref())).transpose()?.flatten();
            let (key, mut saves) =
                (content.map(|content| content.key()), SaveTable(&database).all(game.as_deref())?);
            // A game that has been removed keeps its saves, so the plugins are asked only now.
            if let Some(name) = game.filter(|_| saves.is_empty()) {
                saves = SaveTable(&database).all(Some(&find(&name)?.id))?;
            }
            saves.retain(|save| key.as_ref().is_none_or(|key| save.score_key.content == *key));
            return if json {
                Ok(json_line(&Vec::from_iter(saves.iter().map(to_json)))?)
            } else {
                Ok(to_text(&saves))
            };
        }
        Command::Restore { id } => {
            let entry = SaveTable(&database).restore(id)?;
            format!("Save {id} is now the current {} of {}.", noun(entry.kind), entry.score_key.title())
        }
        Command::Export { id, file } => {
            export(&database, id, &file)?;
            if is_stream(&file) {
                // It may be the standard output, where a sentence would become part of the save.
                return Ok(String::new());
            }
            format!("Wrote save {id} to {}.", file.display())
        }
        Command::Import { game, file, content } => {
            let (name, game, mut config) = (&*game, find(&game)?, RunConfig::default());
            ensure!(
                content.is_none() || game.opens_content(),
                "{} opens no files; leave --content out",
                game.id
            );
            config.run_inputs.content = content.map(|path| open(path, Some(name))).transpose()?.flatten();
            let (id, caveat) = import(&database, &game, &config, &file, folders)
                .with_context(|| format!("cannot import {}", file.display()))?;
            format!("Imported {} as save {id}.{caveat}", file.display())
        }
        Command::Remove { id } => {
            SaveTable(&database).remove(id)?;
            format!("Removed save {id}.")
        }
    };
    Ok(printable(&sentence) + "\n")
}

fn noun(kind: SaveKind) -> &'static str {
    ["saved state", "unfinished run", "in-game save", "profile"][kind as usize]
}

fn to_json(save: &SaveEntry) -> serde_json::Value {
    let text = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
    json!({
        "id": save.id,
        "game": save.score_key.game,
        "mode": text(&save.score_key.mode),
        "content": text(&save.score_key.name),
        "kind": save.kind.name(),
        "date": save.date,
        "score": save.score,
        "ticks": Some(save.ticks).filter(|ticks| *ticks > 0 || save.score.is_some()),
        "current": save.is_current,
        "reason": save.reason.filter(|_| !save.is_current).map(Reason::name),
    })
}

fn to_text(saves: &[SaveEntry]) -> String {
    if saves.is_empty() {
        return "Nothing is saved.\n".to_owned();
    }
    let row = |save: &SaveEntry| {
        [
            save.id.to_string(),
            format!("{} {}", save.score_key.game, save.score_key.name).trim_end().to_owned(),
            save.score_key.mode.clone(),
            save.kind.name().to_owned(),
            save.local_date("%F %R"),
            save.score.map(|score| score.to_string()).unwrap_or_default(),
            save.note().to_owned(),
        ]
    };
    table(["ID", "GAME", "MODE", "KIND", "DATE", "SCORE", ""], saves.iter().map(row))
}

fn export(database: &Database, id: i64, file: &Path) -> Result<()> {
    let (entry, stored) = SaveTable(database).get(id)?;
    let bytes = match entry.kind {
        SaveKind::Memory => exported_memory(&entry, &stored),
        SaveKind::Profile => StoredProfile::from_bytes(&stored).map(|_| stored),
        // It goes by way of today's format, since an older one holds paths.
        kind => Saved::from_bytes(&stored).and_then(|saved| {
            StoredSave { is_unfinished: kind == SaveKind::Unfinished, ..saved.to_stored() }.to_bytes()
        }),
    };
    let bytes = bytes.with_context(|| format!("cannot read save {id} in {}", database.path.display()))?;
    check_destination(database, &entry, file)
        .with_context(|| format!("will not write over {}", file.display()))?;
    write_whole(file, &bytes).with_context(|| format!("cannot write {}", file.display()))
}

/// Files that belong to no game file are kept in the arcade's own form, which says where each goes.
fn exported_memory(entry: &SaveEntry, stored: &[u8]) -> Result<Vec<u8>> {
    let memory = Memory::from_bytes(stored)?;
    if entry.score_key.name.is_empty() && !memory.files.is_empty() {
        memory.to_bytes()
    } else {
        memory.export()
    }
}

/// A plain battery has no mark to tell it by, so only a copy of one that is kept may be replaced.
fn check_destination(database: &Database, entry: &SaveEntry, file: &Path) -> Result<()> {
    let Some(old) = old_file(file)?.map(read_save_file).transpose()? else { return Ok(()) };
    if entry.kind != SaveKind::Memory {
        return entry.kind.envelope().check(&old).map(drop);
    }
    let is_exported = |save: &SaveEntry| {
        Some(&old)
            == SaveTable(database)
                .get(save.id)
                .and_then(|(_, bytes)| exported_memory(save, &bytes))
                .ok()
                .as_ref()
    };
    let is_kept =
        SaveTable(database).all(None)?.iter().filter(|save| save.kind == SaveKind::Memory).any(is_exported);
    ensure!(is_kept, "it is no save that the arcade has a copy of; import it first, or move it away");
    Ok(())
}

/// Returns the new save's id, and anything that is odd about it.
fn import(
    database: &Database,
    game: &GameInfo,
    config: &RunConfig,
    file: &Path,
    folders: &Folders,
) -> Result<(i64, String)> {
    let bytes = read_save_file(open_ordinary(file)?)?;
    ensure!(!bytes.is_empty(), "it is empty");
    ensure!(!Envelope::REPLAY.begins(&bytes), "it is a replay, which `arcade replay` plays");
    if Envelope::PROFILE.begins(&bytes) {
        return import_profile(database, game, config, &bytes).map(|id| (id, String::new()));
    }
    if Envelope::SAVE.begins(&bytes) || !game.remembers() {
        return import_state(database, game, config, read_save(&bytes)?, folders)
            .map(|id| (id, String::new()));
    }
    let content = config.run_inputs.content.as_ref();
    ensure!(
        content.is_some() || !game.opens_content() || Envelope::MEMORY.begins(&bytes),
        "say with --content which file it belongs to"
    );
    ensure!(
        content.is_none_or(|content| !crate::platform::is_same_file(content.path(), file)),
        "it is the game's file, and not a save"
    );
    let score_key = config.score_key(game, "");
    // A current memory that is damaged must not stand in the way of a sound one.
    let old = MemoryTable(database).current(&score_key).unwrap_or_default();
    let (old_size, new) = (old.size(), old.with_import(bytes)?);
    let caveat = match new.size() {
        size if [0, size].contains(&old_size) => String::new(),
        size => format!(
            " It may be for another game: it has {size} bytes, and the save before it had {old_size}. That one is kept."
        ),
    };
    Ok((MemoryTable(database).choose(&score_key, new, Reason::Import)?, caveat))
}

fn import_profile(database: &Database, game: &GameInfo, config: &RunConfig, bytes: &[u8]) -> Result<i64> {
    let StoredProfile { game: owner, profile } = StoredProfile::from_bytes(bytes)?;
    ensure!(owner == game.id, "it is a profile of {}, not of {}", excerpt(&owner), game.id);
    ensure!(game.has_profile(), "this version of {} has no profile", game.id);
    ProfileTable(database).choose(&config.score_key(game, ""), profile, Reason::Import)
}

fn import_state(
    database: &Database,
    game: &GameInfo,
    config: &RunConfig,
    stored: StoredSave,
    folders: &Folders,
) -> Result<i64> {
    let (is_unfinished, mut saved) = (stored.is_unfinished, Saved::from_stored(stored)?);
    let replay = &mut saved.replay;
    ensure!(replay.game == game.id, "it is a save of {}, not of {}", replay.game, game.id);
    if let Some(given) = &config.run_inputs.content {
        let own = replay
            .setup
            .run_inputs
            .content
            .as_mut()
            .context("it was saved with no file; leave --content out")?;
        ensure!(given.has_digest(own.digest), "it was saved with another file than {}", given.name());
        *own = given.clone();
    }
    // Anyone may have written the file, and it can be imported any number of times.
    replay.setup.run_inputs.foreign = true;
    replay.marks.add(Marks::ASSISTED);
    find_options(replay, config, folders);
    let score_key = RunConfig::default().with_setup(&replay.setup).score_key(game, &replay.setup.mode);
    SaveTable(database).import(&score_key, StoredSave { is_unfinished, ..saved.to_stored() })
}

fn read_save_file(file: File) -> Result<Vec<u8>> {
    let start = Envelope::read_magic(&file)?;
    if Envelope::REPLAY.begins(&start) {
        return Ok(start);
    }
    let is_wrapped =
        [Envelope::SAVE, Envelope::MEMORY, Envelope::PROFILE].iter().any(|kind| kind.begins(&start));
    // A plain file is a battery, or a game's only save file.
    let limit = if is_wrapped { Envelope::MAX_BYTES } else { Memory::MAX_FILE_BYTES as usize };
    let noun = if is_wrapped { "save" } else { "plain save file" };
    read_rest(&file, start, limit)?
        .with_context(|| format!("it is over the limit of {} MiB for a {noun}", limit >> 20))
}
