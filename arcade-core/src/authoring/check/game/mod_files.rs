//! Finds the files of a mod that its game never uses.

use crate::assets::{FileFormat, Source, Tree, bare_name, load};
use crate::authoring::check::report::{Verdict, not_needed, passed, warning};
use crate::text::{counted, suggestion};
use anyhow::Result;
use std::collections::BTreeSet;
use std::sync::Arc;

const FILES_SHOWN: usize = 20;
/// Files with these extensions or bare names are for people, or for the asset server.
const NOTES: [&str; 8] = ["txt", "md", "html", "pdf", "readme", "license", "licence", "copying"];

/// `played` holds the files that were loaded or listed while the game was played.
pub fn verdict(source: &Source, played: Vec<String>) -> Result<Verdict> {
    if source.embedded.is_empty() {
        return not_needed("it carries no files, so the folder is its own and no mod");
    }
    let own: Vec<_> = source.embedded.iter().map(|file| file.path.clone()).collect();
    let used = with_all_they_name(source, own.iter().cloned().chain(played).collect());
    let mut files = Tree::new(Source { folders: source.folders.clone(), ..Source::default() }).list("");
    files.retain(|path| used.contains(path) || !is_a_note(path));
    let unused: Vec<_> = files.iter().filter(|path| !used.contains(*path)).collect();
    if unused.is_empty() {
        return passed(format!("the game uses the mod's {}", counted(files.len(), "file")));
    }
    let line = |path: &&String| format!("{path}: the game never uses it{}", hint(path, &own, &used));
    let mut lines: Vec<_> = unused.iter().take(FILES_SHOWN).map(line).collect();
    lines.extend((unused.len() > FILES_SHOWN).then(|| format!("and {} more", unused.len() - FILES_SHOWN)));
    warning(lines.join("\n"))
}

/// Returns the files that are read in order to load `paths`, and all that those refer to.
fn with_all_they_name(source: &Source, mut paths: Vec<String>) -> BTreeSet<String> {
    let (tree, mut loaded) = (Arc::new(Tree::new(source.clone()).noting_reads()), BTreeSet::new());
    while let Some(path) = paths.pop() {
        // A mod may spell a path in another case.
        let path = tree.spelling_of(&path).unwrap_or(path);
        if loaded.insert(path.clone())
            && let Ok(asset) = load(&tree, &path).0
        {
            paths.extend(asset.references.iter().filter_map(|reference| tree.find(reference)));
        }
    }
    tree.files_read()
}

fn is_a_note(path: &str) -> bool {
    let extension = path.rsplit('.').next().unwrap_or_default().to_lowercase();
    NOTES.contains(&&*extension) || NOTES.contains(&&*bare_name(path))
}

fn hint(path: &str, own: &[String], used: &BTreeSet<String>) -> String {
    if let Some(format) = FileFormat::of_foreign_name(path) {
        return format!(": {format}");
    }
    match used.iter().find(|other| bare_name(other) == bare_name(path)) {
        Some(namesake) => format!("; it uses {namesake}"),
        None => suggestion(path, own.iter().map(String::as_str)),
    }
}
