//! A game with a player at it.

use super::faults;
use super::rewind::Rewind;
use crate::app::effects::Effect;
use crate::app::frame_builder::FrameBuilder;
use crate::app::guests::Seating;
use crate::app::presence::Attention;
use crate::app::saves;
use crate::app::screen::{
    LoadedRun, Screen, ScreenEvent, Tick, Transition, awaits_player, for_game, is_pause_button, open_dialog,
};
use crate::app::services::Services;
use crate::compose::PlayerNames;
use crate::input::{BoundEvent, Hotkey, Pads, Script};
use crate::log::Entry;
use crate::play::{BEFORE_FAULT_SECONDS, Origin, Recorder, Run, Timeline};
use crate::store::Ranking;
use crate::ui::dialogs::{self, PausedScreen};
use crate::ui::{self, Action, COUNTDOWN_RATE, Countdown, DialogKind, Ui, UiEvent};
use anyhow::{Context, Error, Result, anyhow};
use arcade_api::abi::GameFlags;
use arcade_api::{Buttons, Event, EventKind, Outcome};
use std::time::Duration;

/// The ranking mostly comes within this time. If it does not, it is filled in when it comes.
const RANKING_TIMEOUT: Duration = Duration::from_millis(100);
/// The pause menu's Rewind takes back this much play.
const REWIND_STEP_SECONDS: f32 = 5.0;
const CONTINUE_HINT: &str = "To continue your last run instead";

pub struct PlayScreen {
    timeline: Timeline,
    recorder: Recorder,
    /// Game time stands still while there is one.
    countdown: Option<Countdown>,
    rewind: Rewind,
    /// This is the id of the unfinished run that the player went past to start this one.
    last_run: Option<i64>,
    pads: Pads,
    seating: Seating,
    /// The pads have missed events since the last tick, or that tick is no longer the one before the next.
    was_interrupted: bool,
    /// A script takes the keyboard's place.
    script: Option<Script>,
}

impl PlayScreen {
    /// Starts the selected game. Unless the player `was_asked` what to do next, a notice says if there is a run to continue.
    pub fn start(was_asked: bool, cx: &mut Services) -> Result<Self> {
        let (key, config) = cx.selection.score_key().zip(cx.config()).context("no game is installed")?;
        let last_run = cx.records.unfinished(&key, &mut cx.notices).into_iter().next();
        let start = |cx: &mut Services| {
            let game = &cx.selection.games()[cx.selection.index()];
            let config = config.remembering(&game.info, &cx.records.store)?;
            Self::new(
                Timeline::begin(Run::start(game, &config, &cx.folders, &cx.launcher)?).with_rewind()?,
                None,
                cx,
            )
        };
        let screen = start(cx).map_err(|fault| {
            cx.launcher.log.write(Entry::GameFailed { game: &key.game, reason: &format!("{fault:#}") });
            anyhow!("{} cannot start: {fault:#}", key.game)
        })?;
        if screen.timeline.run.has_adopted {
            cx.notices.post(format!("Found an earlier save of {}, and took a copy.", key.title()));
        }
        if last_run.as_ref().is_some_and(|run| !run.is_idle) && !was_asked && screen.recorder.rights.states {
            let keys = cx.devices.legend().hotkey_in_play(Hotkey::Pause, screen.timeline.run.info.flags);
            let how = keys.strip_prefix("Hold ").map_or(format!("press {keys}"), |key| format!("hold {key}"));
            cx.notices.post(format!("{CONTINUE_HINT}, {how}."));
        }
        Ok(Self { last_run: last_run.map(|run| run.id), ..screen })
    }

    pub fn resume(LoadedRun { timeline, origin, notice }: LoadedRun, cx: &mut Services) -> Result<Self> {
        let Run { info, mode, setup, .. } = &timeline.run;
        cx.selection.select_mode(&mode.id);
        cx.selection.follow(info, setup);
        let mut screen = Self::new(timeline, Some(origin), cx)?;
        screen.continue_after_jump(cx);
        screen.interrupt(Countdown::after_swap());
        let is_not_current = |base| {
            let current = cx.records.store.memory(screen.recorder.score_key());
            current.is_ok_and(|current| !current.is_empty() && current.digest() != base)
        };
        let is_behind =
            !screen.recorder.shares_memory() && screen.recorder.memory_base().is_some_and(is_not_current);
        cx.notices.post(
            notice + if is_behind { " Your latest in-game save is not in it, and is kept." } else { "" },
        );
        Ok(screen)
    }

    /// Fails only if the game faults.
    fn new(mut timeline: Timeline, origin: Option<Origin>, cx: &mut Services) -> Result<Self> {
        let rights = cx.selection.options.rights(&timeline.run.info.id);
        let recorder =
            Recorder::new(&mut timeline, &cx.records.store, rights, cx.preferences.player(), origin)?;
        let Run { info, setup, mode, .. } = &timeline.run;
        cx.launcher.log.write(Entry::GameStarted { game: &info.id, seed: setup.seed, mode: &setup.mode });
        cx.preferences.set_last_game(&info.id, setup);
        cx.effects.push(Effect::MenuMusic(false));
        let mut screen = Self {
            countdown: (!info.flags.has(GameFlags::OWN_OPENING)).then(Countdown::opening),
            pads: Pads::new(mode.players, info.tick_rate),
            seating: Seating::default(),
            script: cx.selection.options.script_for(&info.id),
            was_interrupted: true,
            rewind: Rewind::default(),
            last_run: None,
            timeline,
            recorder,
        };
        screen.seat_guests(cx);
        screen.pads.needs = screen.timeline.run.needs;
        if screen.timeline.run.info.claims_keyboard() && screen.gives_events() {
            let legend = cx.devices.legend().for_keyboard();
            let keys = legend.hotkey_in_play(Hotkey::Pause, screen.timeline.run.info.flags);
            cx.notices.post(format!("{keys} for the arcade's pause menu."));
        }
        cx.devices.gamepads.plugged().for_each(|(player, _)| screen.feed_gamepad_plug(player, true));
        Ok(screen)
    }

    fn feed(&mut self, input: BoundEvent) {
        let Event { kind, code, .. } = input.event;
        if (kind, code) == (EventKind::FOCUS, 0) {
            self.rewind.release();
        }
        if self.countdown.is_none() && !self.rewind.is_active() {
            return self.pads.feed(input);
        }
        let is_state = [EventKind::FOCUS, EventKind::GAMEPAD_PLUG, EventKind::GAMEPAD_AXIS].contains(&kind);
        match input.button.map(|(_, button)| button) {
            Some(Buttons::A | Buttons::START) if !input.is_repeat() => {
                self.countdown.iter_mut().for_each(Countdown::skip)
            }
            // The player gets ready by holding a direction; all but the last would be a queue of turns.
            Some(button) if button.has(Buttons::DIRECTIONS) => self.pads.feed_as_only_press(input),
            _ if input.is_release() || is_state => self.pads.feed(input),
            _ => {}
        }
    }

    /// A guest who leaves stays in the score's name.
    fn seat_guests(&mut self, cx: &Services) {
        self.seating = Seating::new(&cx.roster, self.timeline.run.mode.players, cx.preferences.player());
        self.seating.team().into_iter().for_each(|team| self.recorder.player = team);
    }

    /// A guest can neither skip the countdown nor act behind a dialog. What they still hold then counts afterwards.
    fn feed_guest(&mut self, input: BoundEvent, cx: &Services) {
        let is_running = !self.has_overlay() && cx.dialogs.is_empty() && !awaits_player(self, cx);
        if self.seating.is_for_lent_pad(&input) && (is_running && !self.was_interrupted || input.is_release())
        {
            self.pads.feed(input);
        }
    }

    fn feed_gamepad_plug(&mut self, player: usize, plugged: bool) {
        self.feed(BoundEvent {
            event: Event::gamepad_plug(player as u32 + 1, plugged),
            button: None,
            hotkey: None,
        });
    }

    fn interrupt(&mut self, countdown: Countdown) {
        self.pads.release_all();
        self.was_interrupted = true;
        self.rewind.release();
        let run = &self.timeline.run;
        let is_opening = run.ticks == 0 && run.info.flags.has(GameFlags::OWN_OPENING);
        let goes_on_at_once = is_opening || run.info.flags.has(GameFlags::NO_COUNTDOWN);
        match &mut self.countdown {
            Some(running) => running.extend_to(countdown),
            None if self.recorder.has_ended() || goes_on_at_once => {}
            None => self.countdown = Some(countdown),
        }
    }

    fn open_pause_menu(&mut self, cx: &mut Services) -> Transition {
        let paused = PausedScreen::Game { last_run: self.last_run };
        open_dialog(self, dialogs::pause(paused, saves::displaced_memory(cx)), cx)
    }

    /// Fails only if the game faults.
    fn advance(&mut self, draw: bool, cx: &mut Services) -> Result<()> {
        if self.countdown.is_some() || self.timeline.run.is_loading() {
            self.recorder.keep_profile(&mut self.timeline)?;
        }
        if self.rewind.is_active() {
            self.rewind.step(&mut self.timeline, &mut self.recorder)?;
            if !self.rewind.is_active() {
                self.continue_after_jump(cx);
            }
        } else if self.timeline.run.is_loading() {
            self.timeline.run.draw()?;
        } else if let Some(countdown) = &mut self.countdown {
            countdown.advance().into_iter().for_each(|sound| cx.effects.play_sound(sound));
            self.countdown.take_if(|countdown| countdown.is_over());
        } else {
            cx.ticks += 1;
            if !self.recorder.has_ended() {
                self.play_tick(draw, cx)?;
            }
        }
        Ok(())
    }

    fn play_tick(&mut self, draw: bool, cx: &mut Services) -> Result<()> {
        self.recorder.follow(&mut self.timeline)?;
        if std::mem::take(&mut self.was_interrupted) {
            self.catch_up_pads(cx);
        }
        let input = match &mut self.script {
            Some(script) => script.input_for(self.timeline.run.ticks, self.timeline.run.needs),
            None => self.pads.input(),
        };
        let ticked = self.timeline.record(input, draw);
        // The pads advance after a fault too, or the press that caused it would come again on resuming.
        self.pads.advance();
        self.pads.needs = self.timeline.run.needs;
        ticked?;
        cx.effects.play_game_sound(&mut self.timeline.run);
        if self.timeline.run.is_over() && !self.has_quit() {
            self.end_run(cx);
            let verdict = dialogs::match_over(&self.timeline.run, &self.seating.names);
            cx.dialogs
                .push(verdict.unwrap_or_else(|| dialogs::game_over(&self.timeline, Ranking::default())));
            cx.records.store.flush_within(RANKING_TIMEOUT);
        }
        Ok(())
    }

    /// Returns whether the game has asked to go back to the menu.
    fn has_quit(&self) -> bool {
        self.timeline.run.outcome == Outcome::QUIT && !self.recorder.has_ended()
    }

    /// Ends what the game last saw held, and gives it what the player holds now.
    fn catch_up_pads(&mut self, cx: &Services) {
        self.pads.needs = self.timeline.run.needs;
        self.pads.release_held_in(&self.timeline.last_input());
        let own =
            cx.devices.held_silently(self.pads.needs.sticks).filter_map(|bound| self.seating.for_host(bound));
        let guests = cx.roster.held(self.timeline.run.info.has_a_on_the_right());
        own.chain(guests.filter(|bound| self.seating.is_for_lent_pad(bound)))
            .for_each(|bound| self.pads.feed(bound));
    }

    fn end_run(&mut self, cx: &mut Services) {
        (self.countdown, self.rewind) = (None, Rewind::default());
        cx.notices.withdraw(CONTINUE_HINT);
        if let Some(replay) = self.recorder.end(&mut self.timeline) {
            cx.records.run_ended(&replay, false, self.timeline.run.ticks, &cx.launcher.log, &mut cx.notices);
            cx.effects.stop_game_loops();
        }
    }

    /// Fills in the ranking, if the player is still looking at the game's end.
    fn show_ranking(&self, ranking: Ranking, cx: &mut Services) {
        let (run, is_record) = (&self.timeline.run, ranking.rank == Some(1));
        let has_ranking = run.is_over() && dialogs::match_verdict(run, &self.seating.names).is_none();
        if has_ranking && cx.dialogs.refresh(dialogs::game_over(&self.timeline, ranking)) && is_record {
            cx.effects.play_sound("record");
        }
    }

    fn fail(&mut self, fault: &Error, cx: &mut Services) {
        let message = faults::report_with_replay(&mut self.timeline, fault, cx);
        self.end_run(cx);
        cx.records.store.flush();
        cx.dialogs.show_only(dialogs::game_failed(&message));
    }

    /// Tells the player if the game cannot save. Fails only if the game faults.
    fn can_save(&mut self, cx: &mut Services) -> Result<bool> {
        let (can_save, game) = (self.timeline.can_save()?, &self.timeline.run.info);
        if !can_save {
            let why = if game.uses_network() { "uses the network" } else { "cannot save its state" };
            cx.notices.post(format!("{} {why}, so save, load and rewind do nothing for it.", game.name));
        }
        Ok(can_save)
    }

    /// The notice that it is saved follows once that is true.
    fn quick_save(&mut self, cx: &mut Services) -> Result<()> {
        if self.recorder.has_ended() {
            cx.notices.post("This run is over, so there is nothing to save.");
        } else if !self.recorder.rights.states {
            cx.notices.post("A demo or a script is not saved. Your own saves stay as they are.");
        } else if !self.recorder.save_state(&mut self.timeline)? {
            cx.notices.post("The game cannot be saved just now. Try again in a moment.");
        }
        Ok(())
    }

    fn go_back(&mut self, seconds: f32, cx: &mut Services) -> Result<()> {
        let ticks = self.timeline.ticks_in(seconds);
        self.recorder.rewind(&mut self.timeline, ticks)?;
        cx.dialogs.clear();
        self.continue_after_jump(cx);
        Ok(())
    }

    /// Lets play go on after a jump in time, with the sound as it should be there.
    fn continue_after_jump(&mut self, cx: &mut Services) {
        self.countdown = None;
        self.interrupt(Countdown::after_pause());
        cx.effects.resync_game_sound(&mut self.timeline.run);
        cx.dialogs.remove(DialogKind::GameOver);
        // The state may hold what the files were before an edit.
        self.follow_files(&[], cx);
    }

    /// Carries the run over to the selected game's new build, or else restarts it there.
    fn reload(&mut self, cx: &mut Services) -> Transition {
        let Some(game) = cx.selection.game() else { return Transition::Stay };
        let name = &game.info.name;
        // If the old build faults now, the new one goes on from an earlier state.
        let _ = self.recorder.keep_profile(&mut self.timeline);
        let carried = self.timeline.migrate_to(game);
        let carried = carried.with_context(|| format!("The new {name} cannot start, so the old one goes on"));
        let carried = carried.inspect_err(|error| cx.effects.push(Effect::Complain(format!("{error:#}"))));
        let Some(carried) = cx.notices.ok_or_post(carried) else { return Transition::Stay };
        let tick = carried.as_ref().map_or(0, |timeline| timeline.run.ticks);
        cx.launcher.log.write(Entry::GameReloaded { game: &game.info.id, tick });
        match carried {
            Ok(timeline) => {
                cx.notices.post(format!("Reloaded {name}."));
                self.timeline = timeline;
                cx.notices.ok_or_post(self.recorder.carry_over(&self.timeline));
                self.continue_after_jump(cx);
                Transition::Stay
            }
            Err(reason) => {
                cx.notices.post(format!("Reloaded {name} and restarted it: {reason:#}"));
                Transition::Play { was_asked: true }
            }
        }
    }

    /// Fails only if the game faults.
    fn try_act(&mut self, action: Action, cx: &mut Services) -> Result<Option<Transition>> {
        // A save that is loaded next goes on with the stored profile.
        self.recorder.keep_profile(&mut self.timeline)?;
        match action {
            Action::Hotkey(Hotkey::Pause) if cx.dialogs.is_empty() => {
                return Ok(Some(self.open_pause_menu(cx)));
            }
            Action::Hotkey(Hotkey::Load) => match saves::quick_load(cx) {
                None if self.can_save(cx)? => cx.notices.post(saves::NOTHING_SAVED),
                transition => return Ok(transition.or(Some(Transition::Stay))),
            },
            Action::Hotkey(Hotkey::Save | Hotkey::Rewind) | Action::HoldRewind { .. }
                if !self.can_save(cx)? => {}
            Action::Hotkey(Hotkey::Save) => self.quick_save(cx)?,
            Action::Hotkey(Hotkey::Rewind) => self.go_back(REWIND_STEP_SECONDS, cx)?,
            Action::HoldRewind { release_follows } => {
                if !self.rewind.is_active() {
                    self.interrupt(Countdown::after_pause());
                    cx.dialogs.clear();
                    cx.effects.stop_game_sound();
                }
                self.rewind.hold(release_follows);
            }
            // A game that saves nothing is played again from its start, unseen.
            Action::ResumeBeforeFault => {
                self.go_back(BEFORE_FAULT_SECONDS, cx)?;
                self.interrupt(Countdown::after_swap());
            }
            _ => return Ok(None),
        }
        Ok(Some(Transition::Stay))
    }
}

impl Screen for PlayScreen {
    fn handle(&mut self, input: &UiEvent, cx: &mut Services) -> Option<Action> {
        if is_pause_button(&input.bound, &self.timeline.run) {
            return Some(Action::Hotkey(Hotkey::Pause));
        }
        let confirms = matches!(input.bound.button, Some((_, Buttons::A | Buttons::START)));
        let bound = match self.countdown {
            Some(_) if confirms => input.bound,
            Some(_) => self.seating.for_host(input.bound)?,
            None => self.seating.for_host(for_game(input.bound, &self.timeline.run, cx))?,
        };
        self.feed(bound);
        None
    }

    fn act(&mut self, action: Action, cx: &mut Services) -> Option<Transition> {
        self.try_act(action, cx).unwrap_or_else(|fault| {
            self.fail(&fault, cx);
            Some(Transition::Stay)
        })
    }

    fn notify(&mut self, event: ScreenEvent, cx: &mut Services) -> Transition {
        match event {
            ScreenEvent::Interrupted(countdown) => self.interrupt(countdown),
            ScreenEvent::Paused => {
                self.recorder.pause(&mut self.timeline).unwrap_or_else(|fault| self.fail(&fault, cx))
            }
            ScreenEvent::RewindReleased => self.rewind.release(),
            ScreenEvent::GamepadPlugged { player } => self.feed_gamepad_plug(player, true),
            ScreenEvent::GamepadUnplugged { player, was_in_use } => {
                self.feed_gamepad_plug(player, false);
                if was_in_use && cx.dialogs.is_empty() {
                    return self.open_pause_menu(cx);
                }
            }
            ScreenEvent::GuestInput(input) => self.feed_guest(input, cx),
            ScreenEvent::PadChangedHands(pad) => {
                let was_lent = self.seating.is_lent(pad);
                self.seat_guests(cx);
                if was_lent || self.seating.is_lent(pad) {
                    self.pads.release_player(pad);
                }
            }
            ScreenEvent::Ranked { session, ranking } if session == self.recorder.session() => {
                self.show_ranking(ranking, cx)
            }
            ScreenEvent::GameRebuilt => return self.reload(cx),
            ScreenEvent::SoundsReloaded if !self.timeline.run.is_over() => {
                cx.effects.resync_game_sound(&mut self.timeline.run)
            }
            _ => {}
        }
        Transition::Stay
    }

    fn tick(&mut self, tick: &Tick, cx: &mut Services) -> Transition {
        self.advance(tick.is_last, cx).unwrap_or_else(|fault| self.fail(&fault, cx));
        if self.has_quit() { Transition::Menu } else { Transition::Stay }
    }

    fn follow_files(&mut self, changed: &[String], cx: &mut Services) -> bool {
        match self.timeline.follow_files(changed) {
            Ok(None) => return true,
            Ok(Some(complaint)) => cx.notices.post(complaint),
            Err(fault) => self.fail(&fault, cx),
        }
        false
    }

    fn leave(&mut self, cx: &mut Services) {
        self.end_run(cx);
        cx.records.report_loss(self.recorder.close(&mut self.timeline), &mut cx.notices);
    }

    fn draw(&self, frame: &mut FrameBuilder, _: &Services) -> Result<()> {
        frame.draw_run(&self.timeline.run, &self.seating.names)
    }

    fn draw_overlay(&self, ui: &mut Ui) {
        let run = &self.timeline.run;
        if self.rewind.is_active() {
            ui::draw_rewinding(ui, run.ticks, run.info.tick_rate);
        } else if let Some(countdown) = &self.countdown {
            countdown.draw(ui, run, &self.seating.names);
        }
    }

    fn has_overlay(&self) -> bool {
        self.countdown.is_some() || self.rewind.is_active()
    }

    fn countdown(&self) -> Option<Countdown> {
        self.countdown
    }

    fn is_rewinding(&self) -> bool {
        self.rewind.is_active()
    }

    fn player_names(&self) -> PlayerNames {
        self.seating.names.clone()
    }

    fn tick_rate(&self) -> Option<f32> {
        Some(if self.has_overlay() { COUNTDOWN_RATE } else { self.timeline.run.info.tick_rate })
    }

    fn run(&self) -> Option<&Run> {
        Some(&self.timeline.run)
    }

    fn run_mut(&mut self) -> Option<&mut Run> {
        Some(&mut self.timeline.run)
    }

    fn local_recorder(&self) -> Option<&Recorder> {
        Some(&self.recorder)
    }

    fn is_played(&self) -> bool {
        true
    }

    fn gives_events(&self) -> bool {
        self.attention() == Attention::Input && !self.rewind.is_active()
    }

    fn attention(&self) -> Attention {
        let plays_itself = self.script.is_some() || self.timeline.run.setup.demo;
        let needs_no_host = plays_itself || self.seating.has_only_guests();
        if needs_no_host || self.recorder.has_ended() { Attention::None } else { Attention::Input }
    }
}
