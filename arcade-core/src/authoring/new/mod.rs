//! Makes the folder of a new game or graphics lib, with all that it needs to be built.

mod file;
mod first_steps;
mod options;
mod sdk;
mod template;

pub use first_steps::first_steps;
pub use options::{Kind, Language, Template};

use crate::platform::plain_name;
use crate::plugin::{ID_RULE, is_id, nearest_id};
use anyhow::{Context, Result, bail, ensure};
use std::io::ErrorKind;
use std::path::Path;

/// Makes the folder `id` in the working folder, whole or not at all.
pub fn create(kind: Kind, language: Language, template: Template, id: &str) -> Result<()> {
    ensure!(
        is_id(id),
        "the name \"{id}\" becomes the plugin's id, so it must be {ID_RULE}{}",
        nearest_id(id).map(|id| format!("; try \"{id}\"")).unwrap_or_default()
    );
    ensure!(id.starts_with(char::is_alphanumeric), "start the name \"{id}\" with a letter or a digit");
    ensure!(plain_name(id) == id, "this system keeps the name \"{id}\" for a device; try \"my-{id}\"");
    match std::fs::create_dir(id) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{id} exists already; choose another name, or move it away")
        }
        made => made.with_context(|| format!("cannot make the folder {id}"))?,
    }
    let mut files = template::files(kind, language, template, id).into_iter().chain(sdk::files(language));
    let written = files.try_for_each(|file| {
        file.write_in(Path::new(id)).with_context(|| format!("cannot write {id}/{}", file.path))
    });
    // The folder is ours alone, and half a project would stand in the way of the next try.
    written.inspect_err(|_| _ = std::fs::remove_dir_all(id))
}
