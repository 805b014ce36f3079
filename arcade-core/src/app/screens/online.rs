//! A network match with a player at it. Nothing that the player does here holds it up.

use crate::app::effects::Effect;
use crate::app::frame_builder::FrameBuilder;
use crate::app::screen::{Screen, ScreenEvent, Tick, Transition, for_game, is_pause_button, open_dialog};
use crate::app::services::Services;
use crate::compose::PlayerNames;
use crate::input::{Hotkey, Pads, Script};
use crate::net::{End, Lobby, Match, Pace, Seat, scripted_pad};
use crate::play::Run;
use crate::plugin::Mode;
use crate::ui::dialogs::{self, RematchState};
use crate::ui::{self, Action, COUNTDOWN_RATE, Countdown, Dialog, DialogKind, Ui, UiEvent};
use anyhow::Result;
use arcade_api::{Buttons, Outcome};

pub struct OnlineScreen {
    game: Match,
    /// The lobby is `None` once no rematch can follow, and `disconnect_reason` then says why.
    lobby: Option<Lobby>,
    disconnect_reason: String,
    seat: Seat,
    /// The names are in the order of the seats.
    names: Vec<String>,
    /// It comes before the first tick, and cannot be skipped as the others would have to wait.
    countdown: Option<Countdown>,
    /// Either set of keys and any gamepad is this player's, as in a game alone.
    pads: Pads,
    /// A script takes the keyboard's place.
    script: Option<Script>,
}

impl OnlineScreen {
    pub fn open(mut game: Match, lobby: Lobby, cx: &mut Services) -> Self {
        game.timeline.run.best_score = cx.records.best_score(game.recorder.score_key(), &mut cx.notices);
        let info = &game.timeline.run.info;
        cx.selection.select_id(&info.id);
        cx.effects.push(Effect::MenuMusic(false));
        Self {
            pads: Pads::new(1, info.tick_rate),
            script: cx.selection.options.script_for(&info.id),
            seat: lobby.seat,
            names: (0..lobby.seats()).map(|seat| lobby.name(seat)).collect(),
            countdown: Some(Countdown::opening()),
            disconnect_reason: String::new(),
            lobby: Some(lobby),
            game,
        }
    }

    /// Returns whether the match has ended, and its score and replay are on record.
    fn is_recorded(&self) -> bool {
        self.game.recorder.has_ended()
    }

    fn play(&mut self, draw: bool, cx: &mut Services) {
        let Some(lobby) = self.lobby.as_mut().filter(|_| self.game.end.is_none()) else { return };
        if let Some(sound) = self.countdown.as_mut().and_then(Countdown::advance) {
            cx.effects.play_sound(sound);
        }
        let pace = if self.countdown.is_some() { Pace::Held } else { Pace::Clocked };
        self.game.step(lobby, pace, &mut |tick| {
            let pad = self.pads.input().pads[0];
            self.pads.advance();
            self.script.as_mut().map_or(pad, |script| scripted_pad(script, self.seat, tick))
        });
        let has_ended = self.game.end.is_some();
        self.countdown.take_if(|countdown| countdown.is_over() || has_ended);
        cx.effects.play_game_sound(&mut self.game.timeline.run);
        if (draw || has_ended)
            && let Err(fault) = self.game.timeline.run.draw()
            && !has_ended
        {
            self.game.fail(lobby, &fault);
        }
    }

    fn show_result(&mut self, cx: &mut Services) {
        self.record(cx);
        self.lobby.take_if(|_| self.game.end != Some(End::Finished));
        let run = &self.game.timeline.run;
        if run.outcome.winner() == Some(self.seat) {
            cx.effects.play_sound("record");
        }
        cx.ticks = run.ticks;
        cx.dialogs.show_only(self.result_dialog());
    }

    fn record(&mut self, cx: &mut Services) {
        if self.is_recorded() {
            return;
        }
        let Match { timeline, recorder, end, .. } = &mut self.game;
        if let (Some(End::BrokenOff(reason)), true) = (&end, timeline.run.has_failed()) {
            cx.last_fault = Some(reason.clone());
        }
        // All players share one score, and it may be that of another.
        recorder.rights.score &= timeline.run.outcome.winner().is_none_or(|winner| winner == self.seat);
        let replay = recorder.end(timeline);
        cx.records.report_loss(recorder.close(timeline), &mut cx.notices);
        if let Some(replay) = replay {
            cx.records.run_ended(&replay, true, timeline.run.ticks, &cx.launcher.log, &mut cx.notices);
            cx.effects.stop_game_loops();
        }
    }

    fn result_dialog(&self) -> Dialog {
        if let Some(End::BrokenOff(reason)) = &self.game.end {
            return dialogs::broken_off(reason);
        }
        let rematch = match &self.lobby {
            Some(lobby) => RematchState::Wanted(lobby.readiness()),
            None => RematchState::Impossible(self.disconnect_reason.clone()),
        };
        dialogs::online_match_over(&self.game.timeline.run, self.seat, &self.names, rematch)
    }
}

impl Screen for OnlineScreen {
    fn handle(&mut self, input: &UiEvent, cx: &mut Services) -> Option<Action> {
        let bound = for_game(input.bound, &self.game.timeline.run, cx);
        match bound.button.filter(|_| bound.is_press()) {
            _ if is_pause_button(&bound, &self.game.timeline.run) => {
                return Some(Action::Hotkey(Hotkey::Pause));
            }
            _ if self.countdown.is_none() => self.pads.feed(bound),
            Some((_, button)) if button.has(Buttons::DIRECTIONS) => self.pads.feed_as_only_press(bound),
            _ if bound.is_release() => self.pads.feed(bound),
            _ => {}
        }
        None
    }

    fn act(&mut self, action: Action, cx: &mut Services) -> Option<Transition> {
        match action {
            Action::Hotkey(Hotkey::Pause) if cx.dialogs.is_empty() => {
                Some(open_dialog(self, dialogs::match_options(), cx))
            }
            Action::Hotkey(Hotkey::Help) if !cx.dialogs.top_is(DialogKind::Help) => {
                let run = &self.game.timeline.run;
                let alone = Mode { players: 1, ..run.mode.clone() };
                let help = dialogs::help(Some((&run.info.with_pads_only(), &alone)), cx.devices.legend());
                Some(open_dialog(self, help, cx))
            }
            Action::Hotkey(Hotkey::Restart) if self.is_recorded() && self.lobby.is_some() => {
                self.lobby.iter_mut().for_each(Lobby::request_rematch);
                cx.effects.play_sound("select");
                Some(Transition::Stay)
            }
            _ => refuse_offline_hotkey(action, cx),
        }
    }

    fn notify(&mut self, event: ScreenEvent, _: &mut Services) -> Transition {
        if let ScreenEvent::Interrupted(_) | ScreenEvent::LibChanging = event {
            self.pads.release_all();
        }
        Transition::Stay
    }

    fn tick(&mut self, tick: &Tick, cx: &mut Services) -> Transition {
        cx.ticks += 1;
        self.play(tick.is_last, cx);
        if self.game.end.is_none() {
            return Transition::Stay;
        } else if self.game.end == Some(End::Finished) && self.game.timeline.run.outcome == Outcome::QUIT {
            return Transition::Menu;
        } else if !self.is_recorded() {
            self.show_result(cx);
        }
        let transition = poll_lobby(&mut self.lobby, cx).unwrap_or_else(|error| {
            self.disconnect_reason = format!("{error:#}");
            Transition::Stay
        });
        cx.dialogs.refresh(self.result_dialog());
        transition
    }

    /// Dropping the lobby says goodbye to the others.
    fn leave(&mut self, cx: &mut Services) {
        self.lobby.take().iter().for_each(|lobby| self.game.leave(lobby));
        self.record(cx);
    }

    fn draw(&self, frame: &mut FrameBuilder, _: &Services) -> Result<()> {
        frame.draw_run(&self.game.timeline.run, &self.player_names())
    }

    fn draw_overlay(&self, ui: &mut Ui) {
        let Some(lobby) = &self.lobby else { return };
        if let Some(countdown) = &self.countdown {
            countdown.draw_online(ui, &self.game.timeline.run, self.seat, &self.names);
        }
        if let Some(absence) = lobby.absence() {
            ui::draw_waiting_for_player(ui, &lobby.name(absence.seat), absence.seconds_left());
        }
        ui::draw_round_trip(ui, self.seat, lobby.round_trip());
    }

    fn has_overlay(&self) -> bool {
        true
    }

    fn countdown(&self) -> Option<Countdown> {
        self.countdown
    }

    fn player_names(&self) -> PlayerNames {
        PlayerNames(std::array::from_fn(|seat| self.names.get(seat).cloned()))
    }

    fn tick_rate(&self) -> Option<f32> {
        Some(if self.countdown.is_some() { COUNTDOWN_RATE } else { self.game.timeline.run.info.tick_rate })
    }

    fn run(&self) -> Option<&Run> {
        Some(&self.game.timeline.run)
    }

    fn run_mut(&mut self) -> Option<&mut Run> {
        Some(&mut self.game.timeline.run)
    }

    fn is_played(&self) -> bool {
        true
    }

    fn is_online(&self) -> bool {
        true
    }

    fn awaits_match(&self) -> bool {
        !self.is_recorded()
    }
}

/// Posts who has come or gone, and hands the lobby on if a match begins. After an error there is no lobby.
pub(super) fn poll_lobby(slot: &mut Option<Lobby>, cx: &mut Services) -> Result<Transition> {
    let Some(mut lobby) = slot.take() else { return Ok(Transition::Stay) };
    let (begun, notices) = (Match::next(&mut lobby), lobby.take_notices());
    // The countdown names whoever has joined last, and a notice would cover the round trip.
    if let Ok(Some(game)) = begun {
        return Ok(Transition::Online(Box::new((game, lobby))));
    }
    notices.into_iter().for_each(|notice| cx.notices.post(notice));
    begun?;
    *slot = Some(lobby);
    Ok(Transition::Stay)
}

/// Says so if `action` is a hotkey that would take one player away from the others.
pub(super) fn refuse_offline_hotkey(action: Action, cx: &mut Services) -> Option<Transition> {
    use Hotkey::{Load, NextGame, PreviousGame, Restart, Rewind, Save};
    let Action::Hotkey(hotkey @ (Restart | PreviousGame | NextGame | Save | Load | Rewind)) = action else {
        return None;
    };
    cx.notices.post(format!("{} does nothing in a network match.", hotkey.label()));
    Some(Transition::Stay)
}
