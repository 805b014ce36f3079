//! The part of the build script that rewrites the SDK's manifests to stand outside this workspace.

use std::path::Path;
use toml::{Table, Value};

/// Writes each manifest to `OUT_DIR`, under the name of its package.
pub fn write() {
    let root = read("../Cargo.toml");
    let out = std::env::var_os("OUT_DIR").expect("Cargo sets it");
    for folder in [".", "abi", "abi/no-layout", "formats", "rooms"] {
        let manifest = detach(read(&format!("../arcade-api/{folder}/Cargo.toml")), &root["workspace"]);
        let name = manifest["package"]["name"].as_str().expect("a package has a name");
        std::fs::write(Path::new(&out).join(format!("{name}.toml")), manifest.to_string())
            .expect("OUT_DIR is writable");
    }
}

/// Keeps what a dependency needs, with the workspace's values filled in.
fn detach(mut manifest: Table, workspace: &Value) -> Table {
    manifest.retain(|section, _| ["package", "lib", "features", "dependencies", "target"].contains(&section));
    for section in ["package", "dependencies"] {
        fill_in(&mut manifest[section], &workspace[section]);
    }
    for (_, target) in manifest.get_mut("target").and_then(Value::as_table_mut).into_iter().flatten() {
        fill_in(&mut target["dependencies"], &workspace["dependencies"]);
    }
    manifest
}

fn fill_in(section: &mut Value, shared: &Value) {
    for (name, value) in section.as_table_mut().expect("a section is a table") {
        if value.as_table_mut().and_then(|own| own.remove("workspace")).is_some() {
            *value = inherit(value, &shared[name]);
        }
    }
}

fn read(path: &str) -> Table {
    println!("cargo::rerun-if-changed={path}");
    std::fs::read_to_string(path).expect(path).parse().expect(path)
}

/// Merges the two as Cargo does, so lists of features add up.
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
