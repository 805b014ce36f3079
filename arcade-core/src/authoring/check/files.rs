//! Finds what there is to check at a path, and checks the resource files among it.

use super::report::{Report, passed, warning};
use super::rules;
use crate::assets::FileFormat;
use crate::authoring::inspect::{GameRoots, Inspection, Located};
use crate::authoring::kinds::{FORMATS, Format, format_of, is_a_resource};
use crate::platform::is_binary;
use crate::plugin::{MAIN_SCRIPT, WASM_ENDING, is_portable};
use crate::text::counted;
use anyhow::{Context, Result, anyhow, bail, ensure};
use arcade_formats::Kind;
use std::env::consts::DLL_EXTENSION;
use std::io::Read;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Found {
    pub plugins: Vec<PathBuf>,
    pub resources: Vec<PathBuf>,
    /// The errors for paths that could not be read.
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

    /// Reports a line for each file that fails or has warnings, and one for all those of a kind that pass.
    pub fn check_resources(&self, named: &Path, report: &mut Report) {
        for fault in &self.faults {
            report.judge(&rules::PATH, Err(anyhow!("{fault}")));
        }
        let mut roots = GameRoots::default();
        let mut locate = |path| {
            let file = roots.locate(path, None);
            (path, file.as_ref().map_or(format_of(Kind::JSON), Located::format), file)
        };
        let mut files: Vec<_> = self.resources.iter().map(|path| locate(path)).collect();
        for Format { kind, rule, .. } in FORMATS {
            let mut good = 0;
            for (path, _, file) in files.extract_if(.., |(_, format, _)| format.kind == *kind) {
                let name = path.strip_prefix(named).unwrap_or(path).display().to_string();
                let with_name = |words| if name.is_empty() { words } else { format!("{name}: {words}") };
                match file.and_then(|file| file.inspect()) {
                    Err(error) => _ = report.judge(rule, Err(anyhow!(with_name(format!("{error:#}"))))),
                    Ok(Inspection { faults, warnings, .. }) if !faults.is_empty() => {
                        let lines: Vec<_> = faults.into_iter().chain(warnings).map(with_name).collect();
                        report.judge(rule, Err(anyhow!(lines.join("\n"))));
                    }
                    Ok(Inspection { warnings, unresolved_guesses, .. })
                        if warnings.len() + unresolved_guesses.len() > 0 =>
                    {
                        let lines: Vec<_> =
                            warnings.into_iter().chain(unresolved_guesses).map(with_name).collect();
                        report.judge(rule, warning(lines.join("\n")));
                    }
                    Ok(only) if path == named => {
                        report.judge(rule, only.describe().and_then(|described| passed(described.summary)));
                    }
                    Ok(_) => good += 1,
                }
            }
            if good > 0 {
                report.judge(rule, passed(counted(good, "file")));
            }
        }
    }

    fn add_named(&mut self, path: &Path) -> Result<()> {
        let endings = FORMATS.iter().flat_map(|format| format.kind.extensions());
        let endings: String = endings.map(|extension| format!(" .{extension}")).collect();
        let about = path.metadata().context("cannot open it")?;
        if about.is_dir() {
            self.add_folder(path);
            let is_empty = self.plugins.is_empty() && self.resources.is_empty() && self.faults.is_empty();
            ensure!(!is_empty, "nothing in this folder ends in .{DLL_EXTENSION}{endings}");
        } else if !about.is_file() {
            bail!("it is neither a file nor a folder");
        } else if !self.add_file(path) {
            let mut start = Vec::new();
            let _ = std::fs::File::open(path).context("cannot open it")?.take(2048).read_to_end(&mut start);
            if !is_binary(path) && !is_portable(path) {
                match FileFormat::of(&start).or_else(|| FileFormat::of_foreign_name(&path.to_string_lossy()))
                {
                    Some(format) => bail!("{format}"),
                    None => bail!("it is no library, and its name ends in none of{endings}"),
                }
            }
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
        let is_project = folder.join(MAIN_SCRIPT).is_file();
        self.plugins.extend(is_project.then(|| folder.to_owned()));
        for entry in entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
            let path = entry.path();
            if is_project && entry.file_name() != "assets" {
                // The rest is its scripts, its editor's files and what has been packed.
            } else if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                self.add_file(&path);
            // Cargo tags its `target`, which is full of libraries that are no plugins.
            } else if !path.join("CACHEDIR.TAG").exists() {
                self.add_folder(&path);
            }
        }
    }

    /// Returns false if the file's name is not that of anything to check.
    fn add_file(&mut self, path: &Path) -> bool {
        let is_resource = is_a_resource(&path.to_string_lossy());
        if !is_resource && path.extension().is_none_or(|end| end != DLL_EXTENSION && end != WASM_ENDING) {
            return false;
        }
        match is_resource {
            // Reading a pipe would never end.
            _ if !path.is_file() => self.faults.push(format!("{} does not lead to a file", path.display())),
            true => self.resources.push(path.to_owned()),
            false => self.plugins.push(path.to_owned()),
        }
        true
    }
}
