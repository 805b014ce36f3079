//! Finds what there is to check at a path, and checks the resource files among it.

use super::kinds::{KINDS, Kind, kind_of};
use super::report::{Report, passed};
use super::rules;
use crate::assets::Source;
use crate::text::counted;
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::env::consts::DLL_EXTENSION;
use std::io::Read;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Found {
    pub plugins: Vec<PathBuf>,
    pub resources: Vec<(PathBuf, &'static Kind)>,
    /// What could not be looked at.
    pub faults: Vec<String>,
}

impl Found {
    pub fn at(path: &Path) -> Self {
        let mut found = Self::default();
        if let Err(error) = found.add_named(path) {
            found.faults.push(format!("{error:#}"));
        }
        found
    }

    /// A line for each file that fails, and one for all those of a kind that pass.
    pub fn check_resources(&self, named: &Path, report: &mut Report) {
        for fault in &self.faults {
            report.judge(&rules::PATH, Err(anyhow!("{fault}")));
        }
        for kind in &KINDS {
            let mut good = 0;
            for (path, _) in self.resources.iter().filter(|(_, its)| std::ptr::eq(*its, kind)) {
                match load(path, kind) {
                    only if path == named => _ = report.judge(&kind.rule, only.and_then(passed)),
                    Ok(_) => good += 1,
                    Err(error) => {
                        let name = path.strip_prefix(named).unwrap_or(path).display().to_string();
                        report.judge(&kind.rule, Err(error.context(name)));
                    }
                }
            }
            if good > 0 {
                report.judge(&kind.rule, passed(counted(good, "file")));
            }
        }
    }

    fn add_named(&mut self, path: &Path) -> Result<()> {
        let endings = KINDS.iter().map(|kind| format!(" .{}", kind.extension)).collect::<String>();
        let about = path.metadata().context("cannot open it")?;
        if about.is_dir() {
            self.add_folder(path);
            let is_empty = self.plugins.is_empty() && self.resources.is_empty() && self.faults.is_empty();
            ensure!(!is_empty, "nothing in this folder ends in .{DLL_EXTENSION}{endings}");
        } else if !about.is_file() {
            bail!("it is neither a file nor a folder");
        } else if !self.add_file(path) {
            let mut start = [0; 4];
            let _ = std::fs::File::open(path).context("cannot open it")?.read_exact(&mut start);
            ensure!(&start == b"\x7fELF", "it is no library, and its name ends in none of{endings}");
            self.plugins.push(path.to_owned());
        }
        Ok(())
    }

    /// Links to folders are not followed, since they may lead in a circle.
    fn add_folder(&mut self, folder: &Path) {
        let mut entries = match folder.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>) {
            Ok(entries) => entries,
            Err(error) => return self.faults.push(format!("cannot read {}: {error}", folder.display())),
        };
        entries.sort_by_key(|entry| entry.file_name());
        for entry in entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
            let path = entry.path();
            if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                self.add_file(&path);
            // Cargo tags its `target`, which is full of libraries that are no plugins.
            } else if !path.join("CACHEDIR.TAG").exists() {
                self.add_folder(&path);
            }
        }
    }

    /// False if its name is not that of anything to check.
    fn add_file(&mut self, path: &Path) -> bool {
        let kind = kind_of(path);
        if kind.is_none() && path.extension().is_none_or(|end| end != DLL_EXTENSION) {
            return false;
        }
        match kind {
            // Reading a pipe would never end.
            _ if !path.is_file() => self.faults.push(format!("{} does not lead to a file", path.display())),
            Some(kind) => self.resources.push((path.to_owned(), kind)),
            None => self.plugins.push(path.to_owned()),
        }
        true
    }
}

fn load(path: &Path, kind: &Kind) -> Result<String> {
    let limit = kind.max_bytes;
    ensure!(path.metadata()?.len() <= limit as u64, "it is over the limit of {} MiB", limit >> 20);
    let source = Source { folders: vec![root_of(&std::path::absolute(path)?)], embedded: Vec::new() };
    (kind.load)(&std::fs::read(path).context("cannot read it")?, &source)
}

/// The game's folder: the one that holds `sprites`, or else the file's own.
fn root_of(file: &Path) -> PathBuf {
    let inside = file.ancestors().find(|folder| folder.ends_with("sprites")).unwrap_or(file);
    inside.parent().unwrap_or(inside).to_owned()
}
