//! A further path that a game asks to read, and what it stands for on this machine.

use super::companions::is_sidecar;
use crate::platform::{RealPath, is_remote, is_shared_library};
use crate::read_limit::open_ordinary;
use serde::{Deserialize, Serialize};
use std::io::Read;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};
use walkdir::WalkDir;

const COMPANION_DEPTH: usize = 3;
const MAX_SETTINGS_BYTES: u64 = 1 << 20;
/// These variables have a meaning while they are not set.
const DEFAULTS: [(&str, &str); 2] = [("XDG_CONFIG_HOME", ".config"), ("XDG_DATA_HOME", ".local/share")];

/// The fields are those of [`arcade_api::abi::Access`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Access {
    pub name: String,
    pub path: String,
    pub key: String,
    pub companions_only: bool,
}

/// What a path may depend on.
pub struct RunFacts<'a> {
    pub options: &'a [(String, String)],
    pub content: Option<&'a Path>,
    /// The options are from a replay or a host, and not the user's word.
    pub is_foreign: bool,
}

enum Root<'a> {
    Absolute,
    /// This is a letter and a colon, and stands for nothing on Unix.
    Drive(&'a str),
    Home,
    Variable(&'a str),
    Option(&'a str),
}

/// The user approves this text, so it shows all that decides what is read.
impl std::fmt::Display for Access {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { path, key, companions_only, .. } = self;
        let part = if *companions_only { "the game file's companions in " } else { "" };
        if key.is_empty() {
            write!(out, "{part}{path}")
        } else {
            write!(out, "{part}the path that {key} has in {path}")
        }
    }
}

impl Access {
    pub fn is_well_formed(&self) -> bool {
        // A path that climbs would hide from the user where it ends.
        let climbs = |rest: &str| Path::new(rest).components().any(|part| part == Component::ParentDir);
        self.split().is_some_and(|(root, rest)| {
            !matches!(root, Root::Absolute | Root::Drive(_) | Root::Home) || !climbs(rest)
        })
    }

    /// Returns the paths that it stands for in one run.
    pub fn resolve(&self, run: &RunFacts) -> Vec<PathBuf> {
        let Some((root, rest)) = self.split() else { return Vec::new() };
        let mut paths: Vec<_> = root.resolve(run).into_iter().map(|root| descend(root, rest)).collect();
        if !self.key.is_empty() {
            paths = paths.iter().filter_map(|file| path_in_settings(file, &self.key)).collect();
        }
        if self.companions_only {
            let below = |folder| {
                WalkDir::new(folder).follow_links(true).max_depth(COMPANION_DEPTH).into_iter().flatten()
            };
            let files =
                paths.into_iter().filter(|_| run.content.is_some()).flat_map(below).map(|it| it.into_path());
            paths =
                files.filter(|file| run.content.is_some_and(|content| is_sidecar(file, content))).collect();
        }
        paths
    }

    fn split(&self) -> Option<(Root<'_>, &str)> {
        let (first, rest) = self.path.split_once('/').unwrap_or((&self.path, ""));
        let root = match first {
            "" if !self.path.is_empty() => Root::Absolute,
            "~" => Root::Home,
            _ if matches!(first.as_bytes(), [b'A'..=b'Z', b':']) => Root::Drive(first),
            _ if first.starts_with('{') => Root::Option(first[1..].strip_suffix('}')?),
            _ => Root::Variable(
                first.strip_prefix('$').filter(|name| !name.is_empty() && !name.contains('='))?,
            ),
        };
        Some((root, rest))
    }
}

impl Root<'_> {
    fn resolve(&self, run: &RunFacts) -> Vec<PathBuf> {
        let home = || std::env::home_dir().filter(|home| home.is_absolute());
        let absolute = |root: &str| Some(PathBuf::from(root)).filter(|root| root.is_absolute());
        match *self {
            Self::Absolute => Vec::from_iter(absolute("/")),
            Self::Drive(drive) => Vec::from_iter(absolute(&format!("{drive}{MAIN_SEPARATOR}"))),
            Self::Home => Vec::from_iter(home()),
            Self::Variable(name) => {
                match (std::env::var_os(name), DEFAULTS.iter().find(|(known, _)| *known == name)) {
                    (value, Some((_, usual))) => {
                        let chosen = value.map(PathBuf::from).filter(|path| path.is_absolute());
                        Vec::from_iter(chosen.or_else(|| Some(home()?.join(usual))))
                    }
                    (value, None) => {
                        let paths = value.iter().flat_map(std::env::split_paths);
                        paths.map(|path| std::path::absolute(path).unwrap_or_default()).collect()
                    }
                }
            }
            Self::Option(key) => {
                let value =
                    run.options.iter().rfind(|(known, _)| known == key).map(|(_, value)| Path::new(value));
                // Any game can read a shared library by linking it, so a stranger may name one.
                let allowed =
                    value.filter(|path| !run.is_foreign || !is_remote(path) && is_shared_library(path));
                Vec::from_iter(allowed.and_then(|path| path.real_path().ok()))
            }
        }
    }
}

/// `..` goes by the names, since the root may be a file. An empty root stays empty.
fn descend(mut path: PathBuf, rest: &str) -> PathBuf {
    for part in Path::new(rest).components() {
        match part {
            Component::ParentDir => _ = path.pop(),
            Component::Normal(name) if path.is_absolute() => path.push(name),
            _ => {}
        }
    }
    path
}

fn path_in_settings(file: &Path, key: &str) -> Option<PathBuf> {
    let mut bytes = Vec::new();
    open_ordinary(file).ok()?.take(MAX_SETTINGS_BYTES).read_to_end(&mut bytes).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    let mut pairs = text.trim_start_matches('\u{feff}').lines().filter_map(|line| line.split_once('='));
    let path = Path::new(pairs.rfind(|(known, _)| known.trim() == key)?.1.trim().trim_matches('"'));
    let in_the_home = path.strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_the_home.or(Some(path.to_owned())).filter(|path| path.is_absolute())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn access(path: &str) -> Access {
        Access { path: path.into(), ..Access::default() }
    }

    #[test]
    fn a_path_has_a_known_start_and_does_not_hide_where_it_ends() {
        for good in ["/usr/share/x", "~", "~/x", "$ROMS", "$ROMS/../info", "{core}", "{core}/../../info"] {
            assert!(access(good).is_well_formed(), "{good}");
        }
        for bad in ["", "roms", "~ann/x", "$", "$A=B", "{core", "/usr/share/../../home", "~/roms/../.ssh"] {
            assert!(!access(bad).is_well_formed(), "{bad}");
        }
    }

    #[test]
    fn an_option_from_a_stranger_names_no_ordinary_file() {
        let dir = tempfile::tempdir().unwrap();
        let file = dir.path().real_path().unwrap().join("diary.txt");
        std::fs::write(&file, "dear diary").unwrap();
        let options = [("level".to_owned(), file.display().to_string())];
        let resolve = |is_foreign| {
            access("{level}").resolve(&RunFacts { options: &options, content: None, is_foreign })
        };
        assert_eq!((resolve(false), resolve(true)), (vec![file], vec![]));
    }

    #[test]
    fn a_setting_gives_only_the_companions_in_the_folder_that_it_names() {
        let dir = tempfile::tempdir().unwrap();
        let path = |name| dir.path().join(name);
        std::fs::create_dir_all(path("saves/gb")).unwrap();
        for name in ["saves/gb/Tetris.srm", "saves/gb/Other.srm", "saves/Tetris.txt"] {
            std::fs::write(path(name), "x").unwrap();
        }
        let settings = format!("\u{feff}password = \"x\"\r\nsaves = \"{}\"\r\n", path("saves").display());
        std::fs::write(path("their.cfg"), settings).unwrap();
        let wanted = Access {
            key: "saves".into(),
            companions_only: true,
            ..access(path("their.cfg").to_str().unwrap())
        };
        let run = RunFacts { options: &[], content: Some(Path::new("/roms/Tetris.gb")), is_foreign: false };
        assert_eq!(wanted.resolve(&run), [path("saves/gb/Tetris.srm")]);
    }
}
