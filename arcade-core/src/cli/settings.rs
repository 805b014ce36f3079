//! `arcade settings`.

use super::console::write_out;
use super::print::json_line;
use crate::input::Device;
use crate::stderr::complain;
use crate::store::Settings;
use crate::text::{counted, printable};
use anyhow::{Result, ensure};
use serde_json::{Value, json};
use std::path::Path;

/// What it prints is itself a settings file.
pub fn run(path: &Path) -> Result<()> {
    let settings = Settings::read(path)?;
    let mut output = format!("// From {}\n{{\n", printable(&path.display().to_string()));
    for (name, value) in settings.fields() {
        output += &entry("  ", &name, &value)?;
    }
    for device in [Device::Keyboard, Device::Gamepad] {
        output += &format!("  \"{}\": {{\n", device.table());
        for (action, chords) in settings.keymap.listing(device) {
            output +=
                &entry("    ", action, &if let [only] = &*chords { json!(only) } else { json!(chords) })?;
        }
        output += "  },\n";
    }
    write_out(&(output + "}\n"))?;
    settings.faults.iter().for_each(|fault| complain(&format!("{}, {fault}", path.display())));
    ensure!(settings.faults.is_empty(), "the settings have {}", counted(settings.faults.len(), "fault"));
    Ok(())
}

fn entry(indent: &str, name: &str, value: &Value) -> Result<String> {
    Ok(format!("{indent}\"{name}\": {},\n", json_line(value)?.trim_end()))
}
