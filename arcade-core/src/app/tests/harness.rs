use super::games::{Counter, Reader};
use crate::app::{App, Effect, LaunchOptions, LibEvent, OutputInfo, RunOptions, ShareEvent, Start};
use crate::compose::CellPainter;
use crate::plugin::{Catalog, Launcher, LibInfo, Plugin, Trust, linked_game};
use crate::store::{Folders, Store};
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH};
use arcade_api::{Event, EventFlags, EventKind, Game, Key, Roles};
use std::time::{Duration, Instant};
use tempfile::TempDir;

pub const LIBS: [&str; 4] = ["first", "fourth", "second", "third"];

/// Stands in for the shell. Its clock moves only when a test lets time pass.
pub struct Harness {
    pub app: App,
    pub output: OutputInfo,
    pub home: TempDir,
    now: Instant,
    store: Store,
    /// These are the app's effects in words, but for those on the game's sound.
    effects: Vec<String>,
}

fn lib(id: &str) -> Plugin<LibInfo> {
    let info = LibInfo {
        id: id.into(),
        name: id.to_uppercase(),
        description: String::new(),
        version: String::new(),
        roles: Roles::DISPLAY,
        rank: if id == "first" { 2 } else { i32::from(id == "third") },
        may_use_terminal: false,
        is_remote: false,
    };
    Plugin { path: id.into(), info, trust: Trust { is_built_in: true, ..Trust::default() } }
}

pub fn catalog() -> Catalog {
    let mut catalog = Catalog::default();
    (catalog.games, catalog.libs) =
        (vec![linked_game::<Counter>(), linked_game::<Reader>()], LIBS.map(lib).into());
    catalog
}

impl Harness {
    /// Returns an arcade that has asked for its first lib.
    pub fn launching(home: TempDir, game: Option<&str>) -> Self {
        Self::launching_with(catalog(), home, game)
    }

    /// Returns an arcade that has only this game, and is in its menu.
    pub fn with_game<G: Game>(home: TempDir) -> Self {
        let mut catalog = catalog();
        catalog.games = vec![linked_game::<G>()];
        Self::with_catalog(catalog, home)
    }

    pub fn with_catalog(catalog: Catalog, home: TempDir) -> Self {
        Self::launching_with(catalog, home, None).with_lib_open()
    }

    /// Returns an arcade with only this game, which has just had its first tick.
    pub fn playing<G: Game>(home: TempDir) -> Self {
        let (game, mut catalog) = (linked_game::<G>(), catalog());
        let id = game.info.id.clone();
        catalog.games = vec![game];
        let mut arcade = Self::launching_with(catalog, home, Some(&id)).with_lib_open();
        arcade.skip_countdown();
        arcade.tick(1);
        arcade
    }

    fn launching_with(catalog: Catalog, home: TempDir, game: Option<&str>) -> Self {
        let folders = Folders::under(home.path());
        let store = Store::new(&folders);
        let options = LaunchOptions {
            lib: None,
            lib_options: Vec::new(),
            share: None,
            screens: Default::default(),
            player: Some("Ann".into()),
            scale: None,
            fullscreen: false,
            tick_limit: None,
            run: RunOptions { game: game.map(String::from), ..RunOptions::default() },
            store: store.clone(),
            record: None,
        };
        let games_in_process = catalog.games.iter().map(|game| game.path.clone()).collect();
        let mut app =
            App::new(catalog, options, folders, Launcher { games_in_process, ..Launcher::default() });
        app.warm_up(&Start::Play);
        app.start(Start::Play).unwrap();
        let output = OutputInfo { shows_cells: true, ..OutputInfo::default() };
        Self { app, output, home, now: Instant::now(), store, effects: Vec::new() }
    }

    pub fn in_menu() -> Self {
        Self::launching(tempfile::tempdir().unwrap(), None).with_lib_open()
    }

    /// Returns an arcade whose counter has just had its first tick.
    pub fn in_game() -> Self {
        let mut arcade = Self::launching(tempfile::tempdir().unwrap(), Some("counter")).with_lib_open();
        arcade.skip_countdown();
        arcade.tick(1);
        arcade
    }

    /// Quits, and starts another arcade on the same files.
    pub fn relaunched(self) -> Self {
        assert_eq!(self.app.close().losses, [""; 0]);
        Self::launching(self.home, None).with_lib_open()
    }

    fn with_lib_open(mut self) -> Self {
        self.open_lib();
        self.effects();
        self
    }

    pub fn open_lib(&mut self) {
        self.lib_event(LibEvent::Opened(self.output));
        self.lib_event(LibEvent::Shown);
    }

    pub fn share_event(&mut self, event: ShareEvent) {
        self.app.handle_share_event(event, self.now);
        self.update();
    }

    pub fn lib_event(&mut self, event: LibEvent) {
        self.update();
        self.app.handle_lib_event(event);
        self.update();
    }

    /// Returns those since the last call.
    pub fn effects(&mut self) -> Vec<String> {
        self.update();
        std::mem::take(&mut self.effects)
    }

    pub fn send(&mut self, event: Event) {
        let targets = self.app.draw(&self.output).unwrap().targets;
        self.app.handle_event(event, &self.output, &targets, self.now);
        self.update();
    }

    pub fn press(&mut self, key: Key) {
        [true, false].into_iter().for_each(|down| self.send(Event::key(key, down, EventFlags::default())));
    }

    pub fn send_gamepad(&mut self, event: Event) {
        self.app.handle_gamepad(event, "", self.now);
        self.update();
    }

    pub fn function_key(&mut self, number: u8) {
        self.press(Key::function(number));
    }

    /// Presses a key, and lets the game see it.
    pub fn play(&mut self, key: Key) {
        self.press(key);
        self.tick(1);
    }

    pub fn type_text(&mut self, text: &str) {
        for letter in text.chars() {
            self.send(Event::key(Key::typing(letter), true, EventFlags::default()));
            self.send(Event::new(EventKind::TEXT, letter.into()));
            self.send(Event::key(Key::typing(letter), false, EventFlags::default()));
        }
    }

    /// Returns a click on the first place where `text` shows.
    pub fn click_at(&self, text: &str) -> Event {
        let shown = self.text();
        let place = |(row, line): (usize, &str)| Some((line[..line.find(text)?].chars().count(), row));
        let (column, row) =
            shown.lines().enumerate().find_map(place).unwrap_or_else(|| panic!("no {text} in\n{shown}"));
        Event::new(EventKind::MOUSE_DOWN, 0).at(column as i32 * CELL_WIDTH, row as i32 * CELL_HEIGHT)
    }

    pub fn click(&mut self, text: &str) {
        self.send(self.click_at(text));
    }

    pub fn skip_countdown(&mut self) {
        self.play(Key::ENTER);
    }

    /// Lets so many sixtieths of a second pass.
    pub fn tick(&mut self, count: u32) {
        for _ in 0..count {
            self.now += Duration::from_secs(1) / 60;
            self.app.tick(1, &|| true);
            self.update();
        }
    }

    /// Lets time pass with no tick.
    pub fn wait(&mut self, seconds: u64) {
        self.now += Duration::from_secs(seconds);
        self.update();
    }

    pub fn text(&self) -> String {
        self.text_of(&self.output)
    }

    pub fn text_of(&self, output: &OutputInfo) -> String {
        let (drawn, mut cells) = (self.app.draw(output).unwrap(), CellPainter::new(false));
        cells.paint(&drawn.frame, &drawn.cels);
        cells.to_text()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.text().contains(text)
    }

    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        assert!(self.shows(text), "no {text:?} in\n{}", self.text());
    }

    fn update(&mut self) {
        self.store.flush();
        self.app.update(self.now);
        let in_words = |effect| match effect {
            Effect::PlaySound(name) => Some(format!("sound {name}")),
            Effect::MenuMusic(is_on) => Some(format!("music {is_on}")),
            Effect::Mix(_) | Effect::Complain(_) | Effect::Print(_) => None,
            Effect::OpenLib(lib) => Some(format!("open {}", lib.info.id)),
            Effect::PrepareLibs(libs) => {
                Some(libs.iter().fold("prepare".to_owned(), |text, lib| text + " " + &lib.info.id))
            }
            Effect::Share(lib, address) => Some(format!("share {} on {}", lib.info.id, address.listen)),
            Effect::Browse(link) => Some(format!("browse {link}")),
            Effect::StopSharing => Some("stop sharing".to_owned()),
            Effect::TellGuest(guest, status) => {
                Some(format!("guest {guest}: player {}, flags {}", status.player, status.flags.0))
            }
            Effect::Suspend => Some("suspend".to_owned()),
            Effect::Quit => Some("quit".to_owned()),
            Effect::Fail(error) => Some(format!("fail: {error}")),
        };
        self.effects.extend(self.app.take_effects().into_iter().filter_map(in_words));
    }
}
