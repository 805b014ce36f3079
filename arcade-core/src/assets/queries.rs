//! Carries out a game's calls to the resource table.

use super::asset::Content;
use super::cache::AssetCache;
use super::digests::ReadLog;
use super::error::FileError;
use super::protocol::{DataFault, ResourceCommand, ResourceQuery, ResourceReply};
use super::{EmbeddedFile, Tree, data, learning};
use arcade_formats::{
    JsonError, Kind, MAX_REFERENCE_BYTES, ResourceRef, addable_path, reference_to, schema_name,
};
use std::sync::Arc;

pub(super) fn answer(
    cache: &Arc<AssetCache>,
    reads: &ReadLog,
    query: ResourceQuery,
) -> Result<ResourceReply, String> {
    match query {
        ResourceQuery::Resolve(reference) => resolve(&cache.tree(), &reference),
        ResourceQuery::Get(reference) => {
            let reply = get(cache, &reference);
            // A failure is recorded too, since the game can tell that a file is missing.
            if !reply.as_ref().is_ok_and(|reply| reply.json.is_empty())
                && let Some(path) =
                    cache.tree().find(&reference).or_else(|| reference.paths().ok()?.into_iter().next())
            {
                reads.record_file(cache, path);
            }
            reply
        }
        ResourceQuery::List(reference) => {
            let folder = reference.folder_path().map_err(|fault| format!("{}: {fault}", reference.name))?;
            let kind = reference.kind().map_or("", |kind| kind.name);
            reads.record_listing(cache, &folder, kind);
            Ok(ResourceReply {
                names: data::references_of_kind(&cache.tree(), &folder, kind),
                ..ResourceReply::default()
            })
        }
        ResourceQuery::Blame(fault) => Err(locate(&cache.tree(), fault).to_string()),
        ResourceQuery::Add(EmbeddedFile { path, data }) => {
            let tree = cache.tree();
            let added = tree.added.add(addable_path(&path)?, data, &tree.budget);
            added.map(|()| ResourceReply::default()).map_err(|error| format!("{error:#}"))
        }
        ResourceQuery::Learn { fact, is_for_draw } => {
            let (reply, tree) = (learning::look_up(cache, fact.borrowed()), cache.tree());
            // An added file is not there yet when a replay's digests are compared.
            if learning::path_of(&tree, fact.borrowed()).is_none_or(|path| tree.added.find(&path).is_none()) {
                reads.record_fact(fact.borrowed(), &reply, is_for_draw);
            }
            reply
        }
    }
}

/// Returns the unknown fields that have been met since the last call, each with its line.
pub(super) fn take_unknown_fields(cache: &AssetCache) -> Vec<String> {
    let tree = cache.tree();
    let fields = cache.lock().unknown_fields.take();
    let in_words = |fault: DataFault| match fault.field.is_empty() {
        true => format!("{}: {}", fault.path, fault.message),
        false => locate(&tree, fault).to_string(),
    };
    fields.into_iter().map(in_words).collect()
}

pub(super) fn apply(cache: &Arc<AssetCache>, command: ResourceCommand) {
    match command {
        ResourceCommand::Queue(reference) => cache.queue(reference),
        ResourceCommand::Release(batch) => cache.release(&batch),
        ResourceCommand::Count(_, name) if name.len() > MAX_REFERENCE_BYTES => {
            cache.warn(format!("a counter's name is over the limit of {MAX_REFERENCE_BYTES} bytes"));
        }
        ResourceCommand::Count(action, name) => cache.lock().counters.apply(action, &name),
        ResourceCommand::Warn(fault) if JsonError::new(&fault.message).is_unknown_field() => {
            cache.lock().unknown_fields.add(fault);
        }
        ResourceCommand::Warn(_) if cache.lock().warnings.is_full() => {}
        ResourceCommand::Warn(fault) => cache.warn(locate(&cache.tree(), fault).to_string()),
    }
}

fn get(cache: &Arc<AssetCache>, reference: &ResourceRef) -> Result<ResourceReply, String> {
    let (path, asset) = cache.get(reference)?;
    let json = if let Content::Data(json) = &asset.content { json.clone() } else { String::new() };
    let custom_kind = reference.kind().filter(|_| asset.kind == Kind::JSON);
    // An image may have replaced a sprite, which is no concern of the game's.
    let kind = Kind::of_file(&path).or(custom_kind).unwrap_or(asset.kind);
    Ok(ResourceReply { path, kind: kind.name.into(), json, ..ResourceReply::default() })
}

fn resolve(tree: &Tree, reference: &ResourceRef) -> Result<ResourceReply, String> {
    let path = tree.resolve(reference).map_err(|error| format!("{error:#}"))?;
    let by_name = Kind::of_file(&path).or(reference.kind().filter(|kind| kind.is_named_in(&path)));
    let kind = by_name.map(|kind| kind.name.to_owned()).or_else(|| {
        let content = data::parse(&tree.read(&path).ok()?).ok()?;
        Kind::of_json(&content).map(|kind| kind.name.to_owned()).or_else(|| schema_name(&content))
    });
    Ok(ResourceReply { path, kind: kind.unwrap_or(Kind::JSON.name.into()), ..ResourceReply::default() })
}

fn locate(tree: &Tree, DataFault { path, field, message }: DataFault) -> FileError {
    // The path comes from the game, so it is resolved like any other reference.
    match tree
        .find(&ResourceRef::new(Kind::JSON, &reference_to(path.trim_start_matches('@'))))
        .map(|path| tree.file_for(&path))
    {
        Some(path) => FileError::new(&path, data::locate_error(tree, &path, JsonError::at(field, message))),
        None => FileError { path, message },
    }
}
