//! The one place where older forms of a file, and OpenSMCE's, are brought up to date.

use super::Kind;
use serde_json::{Map, Value, json};

/// Rewrites `file` as it would be written today, and takes its `$schema` away.
pub fn upgrade(kind: Kind, file: &mut Value) {
    let Some(file) = file.as_object_mut() else { return };
    file.remove("$schema");
    if kind == Kind::SPRITE {
        rename(file, "path", "image");
    } else if kind == Kind::SOUND_EVENT {
        sound_event(file);
    }
}

/// Today's name for the kind that a schema is called after.
pub(super) fn kind_name(name: &str) -> &str {
    match name {
        "color_palette" | "colour_palette" => Kind::PALETTE.name,
        "particle" => Kind::PARTICLE_EFFECT.name,
        name => name,
    }
}

fn rename(object: &mut Map<String, Value>, old: &str, new: &str) {
    if !object.contains_key(new)
        && let Some(value) = object.remove(old)
    {
        object.insert(new.to_owned(), value);
    }
}

/// OpenSMCE names a lone sound at the top, and has on each sound what here holds for the whole event.
fn sound_event(event: &mut Map<String, Value>) {
    rename(event, "path", "sound");
    rename(event, "sound", "sounds");
    if let Some(only) = event.get_mut("sounds").filter(|sounds| sounds.is_string()) {
        *only = json!([only]);
    }
    let mut shared = Map::new();
    for sound in event.get_mut("sounds").and_then(Value::as_array_mut).into_iter().flatten() {
        if sound.is_string() {
            *sound = json!({"sound": sound});
        }
        if let Some(sound) = sound.as_object_mut() {
            rename(sound, "path", "sound");
            let keys = ["loop", "instances", "flat", "playsPerFrame"];
            shared.extend(keys.into_iter().filter_map(|key| sound.remove_entry(key)));
        }
    }
    shared.into_iter().for_each(|(key, value)| _ = event.entry(key).or_insert(value));
    event.retain(|key, _| !["flat", "playsPerFrame"].contains(&key.as_str()));
}
