//! The menu: the games, the libs, the player's name and the high scores.

use super::preview::Preview;
use super::replay::ReplayScreen;
use super::{connect, file_picker};
use crate::app::effects::Effect;
use crate::app::frame_builder::FrameBuilder;
use crate::app::screen::{Screen, ScreenEvent, Tick, Transition, new_game, open_dialog};
use crate::app::services::{PickingFor, Services};
use crate::app::{consent, openers, saves};
use crate::input::Hotkey;
use crate::store::Score;
use crate::ui::dialogs::{self, PausedScreen};
use crate::ui::{
    Action, MenuModel, NetRole, OnScreenKeyboard, PREVIEW, Row, UiEvent, draw_menu, edit_name, scroll_games,
};
use anyhow::Result;
use arcade_api::Buttons;

/// A menu with no preview has this many ticks a second.
const IDLE_RATE: f32 = 60.0;
const SCORES_RETRY_TICKS: u64 = 120;

pub struct MenuScreen {
    cursor: Row,
    /// The list of games is scrolled to this one.
    first_game: usize,
    preview: Preview,
    /// The scores are `None` if they could not be read.
    scores: Option<Vec<Score>>,
}

impl MenuScreen {
    /// Returns a menu that runs no game, to stand in between two screens.
    pub fn empty() -> Self {
        Self { cursor: Row::Player, first_game: 0, preview: Preview::default(), scores: None }
    }

    pub fn open(cx: &mut Services) -> Self {
        let mut menu = Self { cursor: home_row(cx), ..Self::empty() };
        menu.show_selection(cx);
        menu
    }

    pub fn pick_file(&self, purpose: PickingFor, cx: &mut Services) {
        cx.picking_for = purpose;
        file_picker::open(self.preview.file_types(), cx);
    }

    /// Goes on with what the file was picked for.
    fn use_file(&self, cx: &mut Services) -> Transition {
        cx.dialogs.clear();
        match cx.picking_for {
            PickingFor::Playing => return play_or_offer_to_continue(cx),
            PickingFor::Hosting => connect::open_form(NetRole::Host, cx),
            PickingFor::Joining(_) => return connect::join_with_selected_file(cx),
        }
        Transition::Stay
    }

    /// Reads the selected game's scores, and starts its preview afresh.
    fn show_selection(&mut self, cx: &mut Services) {
        self.scores = match cx.selection.game() {
            Some(game) if !game.info.has_score() => Some(Vec::new()),
            _ => cx.selection.score_key().and_then(|key| cx.notices.ok_or_post(cx.records.high_scores(&key))),
        };
        self.preview = Preview::start(cx);
        cx.effects.push(Effect::MenuMusic(true));
    }

    fn move_cursor(&mut self, row: Row, cx: &mut Services) {
        let previewed = cx.selection.index();
        let first_game = scroll_games(&self.model(cx));
        self.first_game = first_game;
        self.cursor = match row {
            Row::Game(game) => {
                cx.selection.select(game);
                home_row(cx)
            }
            Row::Unprobed(_) | Row::Lib(_) | Row::Player | Row::Score(_) => row,
        };
        cx.effects.play_sound("move");
        if cx.selection.index() != previewed {
            cx.dialogs.clear();
            self.show_selection(cx);
        }
    }

    fn step_game(&mut self, step: isize, cx: &mut Services) {
        let next = cx.selection.neighbours(step).next();
        next.into_iter().for_each(|game| self.move_cursor(Row::Game(game), cx));
    }

    fn watch_high_score(&self, index: usize, cx: &mut Services) -> Transition {
        let Some(score) = self.scores.as_ref().and_then(|scores| scores.get(index)) else {
            return Transition::Stay;
        };
        let timeline = cx.records.replay_of(score).and_then(|replay| ReplayScreen::load(replay, cx));
        cx.notices
            .ok_or_post(timeline)
            .map_or(Transition::Stay, |timeline| Transition::Watch(timeline.into()))
    }

    fn model<'a>(&'a self, cx: &'a Services) -> MenuModel<'a> {
        MenuModel {
            cursor: self.cursor,
            games: cx.selection.games(),
            game: cx.selection.index(),
            first_game: self.first_game,
            selected: cx.selection.game_and_mode(),
            is_confined: cx.selection.game().is_some_and(|game| cx.launcher.confines(game)),
            unprobed: &cx.unprobed,
            libs: cx.libs.libs(),
            lib: cx.libs.current(),
            obstacle_of: Box::new(|lib| cx.libs.obstacle_of(lib)),
            name: &cx.preferences.name,
            guests: cx.invitation.link().map(|_| cx.roster.len()),
            has_request: cx.roster.request().is_some(),
            scores: self.scores.as_deref(),
            preview_error: self.preview.error.as_deref(),
        }
    }
}

impl Screen for MenuScreen {
    fn handle(&mut self, input: &UiEvent, cx: &mut Services) -> Option<Action> {
        if input.bound.is_gamepad_press(Buttons::B) {
            return Some(Action::Hotkey(Hotkey::Pause));
        }
        match edit_name(&cx.preferences.name, input.bound.event).filter(|_| self.takes_text()) {
            Some(name) => cx.preferences.rename(name),
            None => return self.model(cx).action_for(input),
        }
        None
    }

    fn act(&mut self, action: Action, cx: &mut Services) -> Option<Transition> {
        match action {
            Action::Hotkey(Hotkey::Pause) if cx.dialogs.is_empty() => {
                return Some(open_dialog(
                    self,
                    dialogs::pause(PausedScreen::Menu, saves::displaced_memory(cx)),
                    cx,
                ));
            }
            Action::Hotkey(Hotkey::PreviousGame) => self.step_game(-1, cx),
            Action::Hotkey(Hotkey::NextGame) => self.step_game(1, cx),
            Action::MoveCursor(row) => self.move_cursor(row, cx),
            Action::ChangeMode(step) => {
                cx.selection.step_mode(step);
                cx.effects.play_sound("move");
                self.show_selection(cx);
            }
            Action::OpenLib(lib) if lib == cx.libs.current() => self.move_cursor(home_row(cx), cx),
            Action::OpenLib(lib) => {
                self.cursor = Row::Lib(lib);
                return Some(consent::open_lib(lib, self, cx));
            }
            Action::AskAboutFile(file) => return Some(consent::ask_about_file(file, self, cx)),
            Action::OpenKeyboard => return Some(open_dialog(self, OnScreenKeyboard::dialog(), cx)),
            Action::Play if cx.selection.game().is_some_and(|game| game.info.opens_content()) => {
                match consent::paths_prompt(cx) {
                    Some(prompt) => cx.dialogs.push(prompt),
                    None => self.pick_file(PickingFor::Playing, cx),
                }
            }
            Action::Play => return Some(play_or_offer_to_continue(cx)),
            Action::OpenEntry(index) => {
                if file_picker::open_entry(index, self.preview.file_types(), cx) {
                    return Some(self.use_file(cx));
                }
            }
            Action::LookInside(index) => file_picker::look_inside(index, self.preview.file_types(), cx),
            Action::OpenEntryWith(index) => {
                file_picker::open_entry_with(index, self.preview.file_types(), cx)
            }
            Action::ChooseOpener(index) => {
                return Some(openers::answer(index, self.preview.file_types(), cx));
            }
            Action::FindHostsFile => file_picker::open(self.preview.file_types(), cx),
            Action::PlayChangedFile(memory) => return Some(saves::play_changed_file(memory, cx)),
            Action::WatchHighScore(index) => return Some(self.watch_high_score(index, cx)),
            Action::OpenConnectForm(NetRole::Host) if connect::needs_file_to_host(cx) => {
                self.pick_file(PickingFor::Hosting, cx)
            }
            Action::OpenConnectForm(role) => connect::open_form(role, cx),
            Action::Connect => return Some(connect::submit_form(cx)),
            _ => return None,
        }
        Some(Transition::Stay)
    }

    fn notify(&mut self, event: ScreenEvent, cx: &mut Services) -> Transition {
        if let ScreenEvent::GamesChanged = event {
            // With no games the cursor had nowhere else to be, and the first to come should get it.
            if self.cursor != Row::Player || self.preview.is_of_no_game() {
                self.cursor = home_row(cx);
            }
            self.show_selection(cx);
        }
        Transition::Stay
    }

    fn tick(&mut self, tick: &Tick, cx: &mut Services) -> Transition {
        cx.ticks += 1;
        if self.preview.wants_restart() {
            self.show_selection(cx);
        } else if self.scores.is_none() && cx.ticks.is_multiple_of(SCORES_RETRY_TICKS) {
            self.scores = cx.selection.score_key().and_then(|key| cx.records.high_scores(&key).ok());
        } else {
            self.preview.tick(tick.is_last, PREVIEW.to_pixels());
        }
        Transition::Stay
    }

    fn draw(&self, frame: &mut FrameBuilder, cx: &Services) -> Result<()> {
        let output = frame.output;
        frame.draw_ui(cx, |ui| {
            ui.is_covered = !cx.dialogs.is_empty();
            // The plain marquee leaves an empty row to a terminal that is one short.
            let is_short = output.room.is_some_and(|room| room.1 < ui.area.to_pixels().height);
            draw_menu(ui, &self.model(cx), output.is_coarse || is_short);
        })?;
        if !matches!(self.cursor, Row::Unprobed(_)) && self.model(cx).pointed_obstacle().is_none() {
            self.preview.add_to(&mut frame.frame, PREVIEW.to_pixels(), output.shows_cells, &mut frame.cels);
        }
        Ok(())
    }

    fn tick_rate(&self) -> Option<f32> {
        self.preview.tick_rate().or(Some(IDLE_RATE))
    }

    fn takes_text(&self) -> bool {
        self.cursor == Row::Player
    }
}

/// Returns the selected game's row, if there is any game.
fn home_row(cx: &Services) -> Row {
    cx.selection.game().map_or(Row::Player, |_| Row::Game(cx.selection.index()))
}

fn play_or_offer_to_continue(cx: &mut Services) -> Transition {
    let Some(prompt) = saves::continue_prompt(cx) else { return new_game(cx) };
    cx.dialogs.push(prompt);
    Transition::Stay
}
