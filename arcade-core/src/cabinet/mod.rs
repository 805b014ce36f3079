use crate::{input::Script, play::Plan, plugin::*, store::Folders};
pub enum SoundChoice {
    Any,
    Off,
    Lib(usize),
}
pub struct Wishes {
    pub lib: Option<usize>,
    pub game: Option<usize>,
    pub sound: SoundChoice,
    pub player: Option<String>,
    pub scale: Option<u32>,
    pub fullscreen: bool,
    pub ticks: Option<u64>,
    pub plan: Plan,
    pub script: Option<Script>,
}
pub fn open(_: Catalog, _: Wishes, _: Folders, _: Launcher, _: impl Fn(String)) -> anyhow::Result<()> {
    Ok(())
}
