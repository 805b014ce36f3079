//! Holds `arcade-api/schemas` to the structs that read each format. `make schemas` rewrites it.

use crate::input::{Device, Keymap};
use crate::store::Settings;
use arcade_api::rooms::{FloorPlan, Interior};
use arcade_formats::{
    FontFile, Generator, Kind, Level, Look, Map, Palette, ParticleEffect, SoundEvent, read_json,
};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

fn schemas() -> BTreeMap<&'static str, Value> {
    BTreeMap::from([
        ("floor", schema::<FloorPlan>("An arcade floor")),
        ("interior", schema::<Interior>("An arcade interior")),
        ("font", schema::<FontFile>("An arcade font (.fnt)")),
        ("generator", schema::<Generator<Value>>("An arcade generator (.gen)")),
        ("level", schema::<Level<Value, Value>>("An arcade level (.lvl)")),
        ("map", schema::<Map<Value>>("An arcade map (.map)")),
        ("palette", schema::<Palette>("An arcade colour palette (.pal)")),
        ("particle_effect", schema::<ParticleEffect>("An arcade particle effect (.par)")),
        ("sound_event", schema::<SoundEvent>("An arcade sound event (.sfx)")),
        ("settings", settings()),
        ("sprite", schema::<Look>("An arcade sprite (.spr)")),
    ])
}

fn schema<T: JsonSchema>(title: &str) -> Value {
    // Draft 7 is the one that every editor knows.
    let mut schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<T>();
    schema.insert("title".into(), title.into());
    // Visual Studio Code reads these two.
    schema.insert("allowComments".into(), true.into());
    schema.insert("allowTrailingCommas".into(), true.into());
    let mut schema = Value::from(schema);
    allow_the_schema_field(&mut schema);
    schema
}

/// The field is taken away before a struct sees the file.
fn allow_the_schema_field(schema: &mut Value) {
    if let Some(fields) = schema.get_mut("properties").and_then(Value::as_object_mut) {
        fields
            .entry("$schema")
            .or_insert(json!({"description": "Where an editor finds the schema.", "type": "string"}));
    }
    let forms = schema.get_mut("oneOf").and_then(Value::as_array_mut);
    forms.into_iter().flatten().for_each(allow_the_schema_field);
}

fn settings() -> Value {
    let mut schema = schema::<Settings>("The arcade's settings");
    schema["additionalProperties"] = false.into();
    schema["properties"]["$schema"] = json!({"type": "string"});
    schema["definitions"]["Binding"] =
        json!({"type": ["string", "array", "null"], "items": {"type": "string"}, "maxItems": 8});
    for (device, description) in [
        (Device::Keyboard, "Each action's keys, such as \"Z\", \"Ctrl+Q\" or [\"Up\", \"I\"]."),
        (Device::Gamepad, "Each action's buttons, such as \"RT\", \"Back+Y\" or [\"Up\", \"RightStickUp\"]."),
    ] {
        let action = |(name, usual): (&str, Vec<String>)| {
            (name.to_owned(), json!({"allOf": [{"$ref": "#/definitions/Binding"}], "default": usual}))
        };
        let actions: serde_json::Map<_, _> =
            Keymap::default().listing(device).into_iter().map(action).collect();
        schema["properties"][device.table()] = json!({"description": description, "type": "object", "properties": actions, "additionalProperties": false});
    }
    schema
}

fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn files_in(path: PathBuf) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files_in(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

fn validator(format: &str) -> impl Fn(&Value) -> Result<(), String> {
    let (mut compiler, mut compiled) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("urn:arcade:schema", schemas().remove(format).unwrap()).unwrap();
    let index = compiler.compile("urn:arcade:schema", &mut compiled).unwrap();
    move |file| compiled.validate(file, index).map_err(|fault| format!("{fault:#}"))
}

#[test]
fn the_files_are_up_to_date() {
    let folder = project().join("arcade-api/schemas");
    for (format, schema) in schemas() {
        let (path, text) = (folder.join(format!("{format}.schema.json")), format!("{schema:#}\n"));
        if std::env::var_os("WRITE_SCHEMAS").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        let is_fresh = std::fs::read_to_string(&path).is_ok_and(|saved| saved == text);
        assert!(is_fresh, "{} is stale; run `make schemas`", path.display());
    }
    assert_eq!(files_in(folder).len(), schemas().len(), "remove the schema that no format has");
}

#[test]
fn every_kind_that_is_json_has_a_schema_and_the_projects_files_hold_to_it() {
    let files = ["sprites", "games"].map(|folder| files_in(project().join(folder))).concat();
    let mut valid = 0;
    // Tiled writes and checks its own files.
    for kind in Kind::BUILT_IN.iter().filter(|kind| kind.is_json() && !kind.is_tiled()) {
        let validate = validator(kind.name);
        for file in files.iter().filter(|file| file.extension() == Some(kind.extensions()[0].as_ref())) {
            let content = read_json(&std::fs::read(file).unwrap()).unwrap();
            assert_eq!(validate(&content), Ok(()), "{}", file.display());
            valid += 1;
        }
    }
    assert!(valid > 50);
}

#[track_caller]
fn assert_both_judge<T: serde::de::DeserializeOwned>(format: &str, good: Value, bad: &[Value]) {
    let validate = validator(format);
    let verdicts =
        |file: &Value| (validate(file).is_ok(), read_json::<T>(file.to_string().as_bytes()).is_ok());
    assert_eq!(verdicts(&good), (true, true), "{good}");
    bad.iter().for_each(|file| assert_eq!(verdicts(file), (false, false), "{file}"));
}

#[test]
fn a_schema_of_data_takes_a_good_file_and_refuses_a_slip() {
    for (format, mut good, field) in [
        ("generator", json!({"combine": ["other", {"random": [{"value": 1, "weight": 2}]}]}), "combine"),
        ("level", json!({"map": "Cave", "rules": {"any": "thing"}}), "map"),
        ("map", json!({"scenery": [{"sprite": ":wall"}], "paths": [[[0, 0], [1, 1]]]}), "paths"),
        ("palette", json!({"colors": ["red", "#001122"]}), "colors"),
        ("particle_effect", json!({"emitters": [{"life": [1, 2], "palette": "fire"}]}), "emitters"),
        ("sound_event", json!({"sounds": ["pop", {"sound": "bang", "pitch": 2}]}), "sounds"),
    ] {
        let validate = validator(format);
        good["$schema"] = json!("s");
        assert_eq!(validate(&good), Ok(()), "{format}");
        for key in [field, "stranger"] {
            let mut bad = good.clone();
            bad[key] = json!(7);
            assert!(validate(&bad).is_err(), "{bad}");
        }
    }
}

#[test]
fn a_schema_refuses_the_mistakes_that_its_reader_refuses() {
    assert_both_judge::<Look>(
        "sprite",
        json!({"$schema": "s", "text": "a", "ascii": ["a"], "color": "#ff000080", "palette": {"é": "red"}}),
        &[
            json!({"txet": "a"}),
            json!({"text": 1}),
            json!({"color": "rouge"}),
            json!({"palette": {"r": "#f00"}}),
            json!({"palette": {"rr": "red"}}),
            json!({"region": [0, 0, 1]}),
            json!({"states": {"up": {"frames": [{"ms": -1}]}}}),
            json!({"model": {"form": "cube"}}),
        ],
    );
    assert_both_judge::<FontFile>(
        "font",
        json!({"$schema": "s", "width": 1, "height": 1, "strips": [{"chars": "a", "rows": ["#"]}]}),
        &[json!({"file": "a.ttf", "size": -1}), json!({"width": 1, "height": 1, "strips": [{"chars": "a"}]})],
    );
}

#[test]
fn the_settings_schema_refuses_what_their_reader_finds_fault_with() {
    let (validate, file) = (validator("settings"), tempfile::NamedTempFile::new().unwrap());
    let verdicts = |content: Value| {
        std::fs::write(&file, content.to_string()).unwrap();
        (validate(&content).is_ok(), Settings::read(file.path()).unwrap().faults.is_empty())
    };
    let good =
        json!({"$schema": "s", "player": "Zoé", "volume": 0, "keys": {"p2_x": "H"}, "gamepad": {"a": []}});
    assert_eq!(verdicts(good), (true, true));
    for bad in [
        json!({"lib": 3}),
        json!({"volme": 3}),
        json!({"dead_zone": 81}),
        json!({"keys": {"jump": "J"}}),
        json!({"keys": {"a": [1]}}),
        json!({"gamepad": {"p2_a": "A"}}),
    ] {
        assert_eq!(verdicts(bad.clone()), (false, false), "{bad}");
    }
}
