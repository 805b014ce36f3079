//! The settings file, which both the user and the arcade write.

use super::settings_reader::{self, ParsedSettings};
use crate::input::Keymap;
use crate::output::write_whole;
use crate::platform::{NULL_DEVICE, is_same_file};
use crate::read_limit::{open_ordinary, read_up_to};
use anyhow::{Context, Result};
use arcade_formats::{MAX_JSON_BYTES, decode_text};
use jsonc_parser::cst::{CstInputValue, CstRootNode};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};
use std::io::ErrorKind;
use std::path::Path;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Settings {
    /// The graphics lib last used.
    pub lib: Option<String>,
    /// The game last played.
    pub game: Option<String>,
    /// The mode last played.
    pub mode: Option<String>,
    /// The file last played by a game that opens one.
    pub content: Option<String>,
    /// The name for the score table.
    pub player: Option<String>,
    /// The volume of all sound, in percent.
    #[serde(deserialize_with = "up_to::<100, _>")]
    #[cfg_attr(test, schemars(range(max = 100)))]
    pub volume: u32,
    /// The volume of tunes and other loops, in percent of `volume`.
    #[serde(deserialize_with = "up_to::<100, _>")]
    #[cfg_attr(test, schemars(range(max = 100)))]
    pub music_volume: u32,
    /// The volume of sounds that play once, in percent of `volume`.
    #[serde(deserialize_with = "up_to::<100, _>")]
    #[cfg_attr(test, schemars(range(max = 100)))]
    pub effects_volume: u32,
    /// How many times larger than the game a window is. With 0 it suits the monitor.
    #[serde(deserialize_with = "up_to::<16, _>")]
    #[cfg_attr(test, schemars(range(max = 16)))]
    pub scale: u32,
    /// Whether a window enlarges the game only by a whole number, and so may have wide borders.
    pub whole_scale: bool,
    /// Whether a window fills the monitor.
    pub fullscreen: bool,
    /// Whether the picture has the look of a picture tube.
    pub crt: bool,
    /// How far a stick or a trigger moves before it counts, in percent.
    #[serde(deserialize_with = "up_to::<80, _>")]
    #[cfg_attr(test, schemars(range(max = 80)))]
    pub dead_zone: u32,
    /// The bindings from the file's `keys` and `gamepad`, which only the user writes.
    #[serde(skip)]
    pub keymap: Keymap,
    /// Each fault in the file is listed with its line. The rest of the file counts.
    #[serde(skip)]
    pub faults: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            lib: None,
            game: None,
            mode: None,
            content: None,
            player: None,
            volume: 100,
            music_volume: 100,
            effects_volume: 100,
            scale: 0,
            whole_scale: false,
            fullscreen: false,
            crt: false,
            dead_zone: 25,
            keymap: Keymap::default(),
            faults: Vec::new(),
        }
    }
}

impl Settings {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || Self::parse(&read_or_empty(path)?);
        read().with_context(|| format!("cannot read the settings in {}", path.display()))
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        let ParsedSettings { fields, keymap, faults } =
            settings_reader::read(bytes, &Self::default().fields())?;
        Ok(Self { keymap, faults, ..fields })
    }

    /// Writes what differs from `before`, and keeps the rest of the file as it is, comments and all.
    pub fn write_changes(&self, before: &Self, path: &Path) -> Result<()> {
        let write = || {
            let file = CstRootNode::parse(&decode_text(&read_or_empty(path)?)?, &Default::default())?;
            let object = file.object_value_or_create().context("it holds no object of settings")?;
            let old = before.fields();
            for (name, value) in self.fields().into_iter().filter(|(name, value)| old[name] != *value) {
                // Of two properties with one name, the last counts.
                let written = object.properties().into_iter().rfind(|property| {
                    property
                        .name()
                        .is_some_and(|known| known.decoded_value().is_ok_and(|known| known == name))
                });
                match written {
                    Some(property) => property.set_value(to_input(value)),
                    None => drop(object.append(&name, to_input(value))),
                }
            }
            anyhow::Ok(write_whole(path, file.to_string().as_bytes())?)
        };
        if self == before {
            return Ok(());
        }
        write().with_context(|| format!("cannot save the settings in {}", path.display()))
    }

    /// Returns all settings but the bindings, as the file has them.
    pub fn fields(&self) -> Map<String, Value> {
        serde_json::to_value(self).ok().and_then(|all| all.as_object().cloned()).unwrap_or_default()
    }
}

fn up_to<'de, const MAX: u32, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    let number = Value::deserialize(from)?.as_f64();
    let fitting = number.filter(|number| number.fract() == 0.0 && (0.0..=MAX.into()).contains(number));
    let fault = || serde::de::Error::custom(format!("write a whole number from 0 to {MAX}"));
    fitting.map(|number| number as u32).ok_or_else(fault)
}

fn to_input(value: Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(truth) => truth.into(),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => text.into(),
        Value::Array(list) => CstInputValue::Array(list.into_iter().map(to_input).collect()),
        Value::Object(fields) => {
            CstInputValue::Object(fields.into_iter().map(|(name, value)| (name, to_input(value))).collect())
        }
    }
}

/// A link to `/dev/null` is a way to keep no settings.
fn read_or_empty(path: &Path) -> Result<Vec<u8>> {
    if path.metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound)
        || is_same_file(path, NULL_DEVICE.as_ref())
    {
        return Ok(Vec::new());
    }
    let bytes = read_up_to(&open_ordinary(path)?, MAX_JSON_BYTES)?;
    settings_reader::check_length(&decode_text(&bytes)?)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Device;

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

    #[test]
    fn a_change_lasts_even_where_the_file_has_the_setting_twice() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("settings.json");
        std::fs::write(&path, r#"{"volume": 10, "volume": 20}"#).unwrap();
        let before = Settings::read(&path).unwrap();
        Settings { volume: 70, crt: true, ..before.clone() }.write_changes(&before, &path).unwrap();
        let after = Settings::read(&path).unwrap();
        assert_eq!((before.volume, after.volume, after.crt), (20, 70, true));
    }

    #[test]
    fn each_mistake_is_named_with_its_line_and_the_rest_counts() {
        let file = r#"{
            "volume": 150, "music_volume": 40.0,
            "fulscreen": true,
            "crt": "yes",
            "keys": {"a": 1,
                "pause": "Escpae", "quit": ["q"]},
            "gamepad": ["A"],
            "lib": 3,
        }"#;
        let settings = Settings::parse(file.as_bytes()).unwrap();
        assert_eq!(
            settings.faults,
            [
                "line 2: volume: write a whole number from 0 to 100",
                "line 3: fulscreen: there is no such setting; did you mean \"fullscreen\"?",
                "line 4: crt: write true or false, without quotes",
                "line 5: keys.a: write a name in quotes, or a list of them",
                "line 6: keys.pause: there is no key \"Escpae\"; did you mean \"Escape\"?",
                "line 7: gamepad: write an object, like {\"a\": \"Y\"}",
                "line 8: lib: invalid type: 3, expected a string",
            ]
        );
        assert_eq!((settings.volume, settings.music_volume), (100, 40));
        assert!(settings.keymap.listing(Device::Keyboard).contains(&("quit", vec!["Q".to_owned()])));
    }

    #[test]
    fn a_file_past_the_limit_is_refused() {
        let file = format!("{{\"keys\": {{{}}}}}", "\"a\": \"z\",".repeat(257));
        assert!(Settings::parse(file.as_bytes()).unwrap_err().to_string().contains("256 entries"));
    }
}
