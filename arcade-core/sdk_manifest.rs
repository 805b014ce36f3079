//! Part of the build script: `arcade-api`'s manifest, made to stand outside this workspace.

use std::path::Path;
use toml::{Table, Value};

pub fn write() {
    let (root, mut api) = (read("../Cargo.toml"), read("../arcade-api/Cargo.toml"));
    api.retain(|section, _| ["package", "features", "dependencies"].contains(&section));
    for section in ["package", "dependencies"] {
        for (name, value) in api[section].as_table_mut().expect("a section is a table") {
            if value.as_table_mut().and_then(|own| own.remove("workspace")).is_some() {
                *value = inherit(value, &root["workspace"][section][name]);
            }
        }
    }
    let folder = std::env::var_os("OUT_DIR").expect("Cargo sets it");
    std::fs::write(Path::new(&folder).join("sdk.toml"), api.to_string()).expect("OUT_DIR is writable");
}

fn read(path: &str) -> Table {
    println!("cargo::rerun-if-changed={path}");
    std::fs::read_to_string(path).expect(path).parse().expect(path)
}

/// As Cargo does it: lists of features add up.
fn inherit(own: &Value, shared: &Value) -> Value {
    let Some(own) = own.as_table().filter(|own| !own.is_empty()) else { return shared.clone() };
    let only_version = || Table::from_iter([("version".to_owned(), shared.clone())]);
    let mut merged = shared.as_table().cloned().unwrap_or_else(only_version);
    for (key, value) in own {
        match (merged.get_mut(key), value) {
            (Some(Value::Array(all)), Value::Array(more)) => all.extend(more.clone()),
            _ => _ = merged.insert(key.clone(), value.clone()),
        }
    }
    merged.into()
}
