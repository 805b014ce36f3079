//! `arcade new`.

use crate::authoring::new::{self, Kind, Language, Template};
use anyhow::{Result, ensure};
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
    /// The game to start from [default: catch]
    #[arg(long)]
    template: Option<Template>,
}

pub fn run(New { kind, name, lang, template }: New) -> Result<String> {
    ensure!(kind == Kind::Game || template.is_none(), "only a game has templates; leave out --template");
    ensure!(
        kind == Kind::Game || lang != Language::Lua,
        "a graphics lib needs the system, so it cannot be in Lua"
    );
    new::create(kind, lang, template.unwrap_or_default(), &name)?;
    Ok(format!(
        "Made the {} {name}; its code is in {name}/{}. To try it:\n\n  {}\n",
        kind.word(),
        lang.source(kind),
        new::first_steps(kind, lang, &name).join("\n  ")
    ))
}
