//! `arcade new`.

use crate::authoring::new::{self, Kind, Language};
use anyhow::Result;
use clap::Args;

#[derive(Args)]
pub struct New {
    /// What to make
    kind: Kind,
    /// The folder to make, and the plugin's id
    name: String,
    /// The language to write it in
    #[arg(long, default_value = "rust")]
    lang: Language,
}

pub fn run(New { kind, name, lang }: New) -> Result<String> {
    new::create(kind, lang, &name)?;
    Ok(format!(
        "Made the {} {name}; its code is in {name}/{}. To try it:\n\n  {}\n",
        kind.word(),
        lang.source(kind),
        new::first_steps(kind, lang, &name).join("\n  ")
    ))
}
