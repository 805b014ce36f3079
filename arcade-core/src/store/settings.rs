//! The settings file, which both the user and the arcade write.

use super::write_whole;
use anyhow::{Context, Result};
use arcade_api::config::{decode_text, read_json};
use jsonc_parser::cst::CstRootNode;
use serde::Deserialize;
use std::io::ErrorKind;
use std::path::Path;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, expecting = "an object of settings")]
pub struct Settings {
    /// The graphics lib last used.
    pub lib: Option<String>,
    /// The game last played.
    pub game: Option<String>,
    /// Its mode.
    pub mode: Option<String>,
    /// The file last played by a game that opens one.
    pub content: Option<String>,
    pub player: Option<String>,
}

impl Settings {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || anyhow::Ok(read_json::<Option<Self>>(&read_or_empty(path)?)?.unwrap_or_default());
        read().with_context(|| format!("cannot read the settings in {}", path.display()))
    }

    /// Writes what differs from `before`, and keeps the rest of the file as it is, comments and all.
    pub fn write_changes(&self, before: &Self, path: &Path) -> Result<()> {
        let write = || {
            let file = CstRootNode::parse(&decode_text(&read_or_empty(path)?)?, &Default::default())?;
            let object = file.object_value_or_create().context("it holds no object of settings")?;
            for ((name, value), (_, old)) in self.fields().into_iter().zip(before.fields()) {
                match (value.filter(|_| value != old), object.get(name)) {
                    (Some(value), Some(property)) => property.set_value(value.into()),
                    (Some(value), None) => drop(object.append(name, value.into())),
                    (None, _) => {}
                }
            }
            anyhow::Ok(write_whole(path, file.to_string().as_bytes())?)
        };
        if self == before {
            return Ok(());
        }
        write().with_context(|| format!("cannot save the settings in {}", path.display()))
    }

    fn fields(&self) -> [(&'static str, Option<&str>); 5] {
        [
            ("lib", self.lib.as_deref()),
            ("game", self.game.as_deref()),
            ("mode", self.mode.as_deref()),
            ("content", self.content.as_deref()),
            ("player", self.player.as_deref()),
        ]
    }
}

fn read_or_empty(path: &Path) -> std::io::Result<Vec<u8>> {
    match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        read => read,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_lib(before: &Settings) -> Settings {
        Settings { lib: Some("sdl2".into()), ..before.clone() }
    }

    #[test]
    fn saving_keeps_the_users_comments_and_unknown_fields() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("settings.json");
        std::fs::write(&path, "\u{feff}{\n  // mine\n  \"player\": \"Zoé\",\n  \"later\": 1\n}\n").unwrap();
        let before = Settings::read(&path).unwrap();
        with_lib(&before).write_changes(&before, &path).unwrap();
        let saved = std::fs::read_to_string(&path).unwrap();
        assert_eq!(saved, "{\n  // mine\n  \"player\": \"Zoé\",\n  \"later\": 1,\n  \"lib\": \"sdl2\"\n}\n");
    }

    #[test]
    fn any_name_survives_the_round_trip() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("new/settings.json");
        let settings = Settings { player: Some("a\"b\\n\\".into()), ..Settings::default() };
        settings.write_changes(&Settings::default(), &path).unwrap();
        assert_eq!(Settings::read(&path).unwrap(), settings);
    }

    #[test]
    fn a_damaged_file_is_never_overwritten() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("settings.json");
        std::fs::write(&path, "{\"player\": ").unwrap();
        assert!(format!("{:#}", Settings::read(&path).unwrap_err()).contains("line 1"));
        assert!(with_lib(&Settings::default()).write_changes(&Settings::default(), &path).is_err());
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "{\"player\": ");
    }
}
