//! A replay with someone watching it.

use super::faults;
use crate::app::effects::Effect;
use crate::app::frame_builder::FrameBuilder;
use crate::app::presence::Attention;
use crate::app::screen::{Screen, ScreenEvent, Tick, Transition, open_dialog};
use crate::app::services::Services;
use crate::input::Hotkey;
use crate::play::{Replay, Run, Timeline};
use crate::ui::dialogs::{self, PausedScreen};
use crate::ui::{Action, SeekBar, Ui, UiEvent};
use anyhow::{Context, Result};
use arcade_api::Buttons;

const SPEEDS: [f32; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const NORMAL_SPEED: usize = 2;
const SEEK_SECONDS: f32 = 5.0;
/// The controls stay over the picture for this long after a key or a move of the mouse.
const CONTROLS_SECONDS: f32 = 3.0;

pub struct ReplayScreen {
    timeline: Timeline,
    is_paused: bool,
    /// This is an index into `SPEEDS`.
    speed: usize,
    /// The replay should be at this tick by now.
    goal: f64,
    /// The game's sound plays only at the normal speed.
    is_audible: bool,
    controls_ticks: u64,
}

impl ReplayScreen {
    /// Gets a replay of the selected game ready to be watched.
    pub fn load(replay: Replay, cx: &mut Services) -> Result<Timeline> {
        let (config, game) = cx.config().zip(cx.selection.game()).context("no game is installed")?;
        let timeline = Timeline::open(replay, game, config, &cx.folders, &cx.launcher);
        timeline.and_then(Timeline::with_seeking).context("cannot show the replay")
    }

    pub fn open(timeline: Timeline, cx: &mut Services) -> Self {
        if let Some(difference) = timeline.difference() {
            cx.notices.post(format!("This may go differently: {difference}"));
        }
        cx.effects.push(Effect::MenuMusic(false));
        let (goal, controls_ticks) = (timeline.run.ticks as f64, timeline.ticks_in(CONTROLS_SECONDS));
        Self { timeline, is_paused: false, speed: NORMAL_SPEED, goal, is_audible: false, controls_ticks }
    }

    fn seek(&mut self, tick: u64, cx: &mut Services) -> Transition {
        let tick = tick.clamp(self.timeline.replay.first_tick(), self.timeline.replay.end);
        (self.goal, self.is_audible) = (tick as f64, false);
        cx.dialogs.clear();
        cx.effects.stop_game_sound();
        let jumped = self.timeline.jump_towards(tick).and_then(|()| self.timeline.run.draw());
        self.report_fault(jumped, cx)
    }

    /// Fails only if the game faults.
    fn advance(&mut self, tick: &Tick, cx: &mut Services) -> Result<()> {
        if self.timeline.run.is_loading() {
            return self.timeline.run.draw();
        }
        cx.ticks += 1;
        self.controls_ticks = self.controls_ticks.saturating_sub(1);
        let is_audible = self.speed == NORMAL_SPEED && !self.is_behind() && !self.timeline.is_at_end();
        match (std::mem::replace(&mut self.is_audible, is_audible), is_audible) {
            (false, true) => cx.effects.resync_game_sound(&mut self.timeline.run),
            (true, false) => cx.effects.stop_game_loops(),
            _ => {}
        }
        if !self.is_paused && !self.is_behind() {
            self.goal = (self.goal + f64::from(SPEEDS[self.speed])).min(self.timeline.replay.end as f64);
        }
        let (was_in_sync, mut is_drawn) = (self.timeline.desync_tick.is_none(), true);
        // A long seek is spread over frames, so that the keys keep working.
        while self.is_behind() {
            is_drawn = self.timeline.run.ticks + 1 == self.goal as u64;
            self.timeline.play_next(is_drawn)?;
            if !(tick.has_time)() {
                break;
            }
        }
        match is_audible {
            true => cx.effects.play_game_sound(&mut self.timeline.run),
            false => self.timeline.run.drop_cues(),
        }
        if was_in_sync && self.timeline.desync_tick.is_some() {
            cx.notices.post("From here on, this is not how it was played: the game has changed.");
        }
        if is_drawn { Ok(()) } else { self.timeline.run.draw() }
    }

    fn report_fault(&self, result: Result<()>, cx: &mut Services) -> Transition {
        if let Err(fault) = result {
            let message = faults::report(&self.timeline.run, &fault, cx);
            cx.notices.post(message);
        }
        Transition::Stay
    }

    fn is_behind(&self) -> bool {
        self.timeline.run.ticks < self.goal as u64 && !self.timeline.is_at_end()
    }

    fn is_stopped(&self) -> bool {
        self.is_paused || self.timeline.is_at_end()
    }
}

impl Screen for ReplayScreen {
    fn handle(&mut self, input: &UiEvent, _: &mut Services) -> Option<Action> {
        if input.bound.is_gamepad_press(Buttons::B) {
            return Some(Action::Hotkey(Hotkey::Pause));
        }
        self.controls_ticks = self.timeline.ticks_in(CONTROLS_SECONDS);
        let (now, step) = (self.goal as u64, self.timeline.ticks_in(SEEK_SECONDS));
        match input.list_button() {
            Some(Buttons::A | Buttons::START) if self.timeline.is_at_end() => {
                self.is_paused = false;
                return Some(Action::SeekTo(0));
            }
            Some(Buttons::A | Buttons::START) => self.is_paused ^= true,
            Some(Buttons::UP) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Some(Buttons::DOWN) => self.speed = self.speed.saturating_sub(1),
            Some(Buttons::LEFT) => return Some(Action::SeekTo(now.saturating_sub(step))),
            Some(Buttons::RIGHT) => return Some(Action::SeekTo(now + step)),
            _ => return input.clicked(),
        }
        None
    }

    fn act(&mut self, action: Action, cx: &mut Services) -> Option<Transition> {
        Some(match action {
            Action::Hotkey(Hotkey::Pause) if cx.dialogs.is_empty() => {
                open_dialog(self, dialogs::pause(PausedScreen::Replay, None), cx)
            }
            Action::Hotkey(Hotkey::Restart) => self.seek(0, cx),
            Action::SeekTo(tick) => self.seek(tick, cx),
            _ => return None,
        })
    }

    fn notify(&mut self, _: ScreenEvent, _: &mut Services) -> Transition {
        Transition::Stay
    }

    fn tick(&mut self, tick: &Tick, cx: &mut Services) -> Transition {
        let advanced = self.advance(tick, cx);
        self.report_fault(advanced, cx)
    }

    fn draw(&self, frame: &mut FrameBuilder, _: &Services) -> Result<()> {
        frame.draw_run(&self.timeline.run, &self.player_names())
    }

    fn draw_overlay(&self, ui: &mut Ui) {
        let Timeline { run, replay, .. } = &self.timeline;
        let speed = Some(SPEEDS[self.speed]).filter(|_| !self.is_stopped());
        if self.has_overlay() {
            SeekBar {
                ticks: replay.first_tick()..replay.end,
                now: run.ticks,
                tick_rate: run.info.tick_rate,
                speed,
            }
            .draw(ui);
        }
    }

    fn has_overlay(&self) -> bool {
        self.is_stopped() || self.controls_ticks > 0
    }

    fn overlay_rows(&self) -> i32 {
        2
    }

    fn tick_rate(&self) -> Option<f32> {
        (!self.is_paused || self.is_behind()).then_some(self.timeline.run.info.tick_rate)
    }

    fn attention(&self) -> Attention {
        if self.is_stopped() { Attention::None } else { Attention::Sight }
    }

    fn run(&self) -> Option<&Run> {
        Some(&self.timeline.run)
    }

    fn run_mut(&mut self) -> Option<&mut Run> {
        Some(&mut self.timeline.run)
    }
}
