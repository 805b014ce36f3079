//! The arcade as a player meets it: the loop, the menu, the hotkeys and what lies over a game.

mod actions;
mod clock;
mod displays;
mod events;
mod main_loop;
mod picture;
mod preview;
mod records;
mod session;
mod speaker;
mod ui;
mod wishes;

pub use wishes::{SoundChoice, Wishes};

use crate::assets::Assets;
use crate::log::Entry;
use crate::platform::Signals;
use crate::plugin::{Catalog, Found, GameInfo, Launcher};
use crate::store::Folders;
use anyhow::Result;
use displays::Displays;
use preview::Preview;
use records::Records;
use session::Session;
use speaker::Speaker;
use ui::{Dialog, Menu, Notices, Targets};

/// The state of the whole arcade. `main_loop`, `events`, `actions` and `picture` are its behaviour.
struct Cabinet {
    games: Vec<Found<GameInfo>>,
    wishes: Wishes,
    folders: Folders,
    launcher: Launcher,
    signals: Signals,
    // Dropped before the rest, so that the terminal comes back at once.
    displays: Displays,
    speaker: Speaker,
    records: Records,
    notices: Notices,
    /// The cabinet's own sprites.
    assets: Assets,
    menu: Menu,
    stage: Stage,
    /// The last is the one that shows.
    dialogs: Vec<Dialog>,
    /// What a click does, in the frame that shows.
    targets: Targets,
    /// What `--ticks` counts: a game's ticks, and those spent in the menu or after a game's end.
    ticks: u64,
    quitting: bool,
}

enum Stage {
    Menu(Box<Preview>),
    Game(Box<Session>),
}

/// Runs until the player quits. `warn` is told what could not be saved, once the terminal is free.
pub fn open(
    catalog: Catalog,
    wishes: Wishes,
    folders: Folders,
    launcher: Launcher,
    warn: impl Fn(String),
) -> Result<()> {
    wishes.check(&catalog)?;
    let signals = Signals::catch()?;
    let mut notices = Notices::new(launcher.log.clone());
    let records = Records::read(&folders, wishes.player.clone(), &mut notices);
    match catalog.rejected.as_slice() {
        [] => {}
        [_] => notices.post("A plugin was rejected; `arcade list` says why."),
        files => notices.post(format!("{} plugins were rejected; `arcade list` says why.", files.len())),
    }
    let last_game =
        catalog.games.iter().position(|game| Some(&game.info.id) == records.settings.game.as_ref());
    let mut cabinet = Cabinet {
        menu: Menu::new(&catalog.games, wishes.game.or(last_game).unwrap_or(0), &wishes.plan),
        displays: Displays::new(&catalog.libs, &wishes, launcher.clone()),
        speaker: Speaker::start(wishes.sound_libs(&catalog.libs), &launcher),
        games: catalog.games,
        wishes,
        folders,
        launcher,
        signals,
        records,
        notices,
        assets: Assets::default(),
        stage: Stage::Menu(Box::default()),
        dialogs: Vec::new(),
        targets: Targets::default(),
        ticks: 0,
        quitting: false,
    };
    let outcome = cabinet.begin().and_then(|()| cabinet.run());
    cabinet.end().into_iter().for_each(warn);
    outcome
}

impl Cabinet {
    fn begin(&mut self) -> Result<()> {
        match self.wishes.game {
            Some(_) => self.start_game()?,
            None => self.show_menu(),
        }
        let (wanted, last) = (self.wishes.lib.as_ref(), self.records.settings.lib.as_deref());
        self.displays.open_first(wanted, last, self.stage_size())?;
        self.after_opening();
        Ok(())
    }

    /// Returns what could not be saved.
    fn end(mut self) -> Vec<String> {
        self.displays.close();
        self.keep_score();
        let (tick, checksum) = match &mut self.stage {
            Stage::Game(session) => (session.run.ticks, session.run.checksum().ok()),
            Stage::Menu(_) => (self.ticks, None),
        };
        self.launcher.log.write(Entry::Quit { tick, checksum: checksum.as_deref() });
        self.records.close()
    }
}
