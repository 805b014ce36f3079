//! The arcade as a player meets it. [`App`] takes events and ticks, and gives frames and [`Effect`]s.
//!
//! It reads no clock and touches no display, so the whole interface can be tested in memory.

mod actions;
mod claims;
mod consent;
mod effects;
mod frame_builder;
mod guest_view;
mod guests;
mod layout;
mod lib_obstacles;
mod libs;
mod navigation;
mod openers;
mod options;
mod output_info;
mod preferences;
mod presence;
mod records;
mod reloading;
mod render;
mod router;
mod saves;
mod screen;
mod screens;
mod selection;
mod services;
mod sharing;
#[cfg(test)]
mod tests;

pub use effects::Effect;
pub use frame_builder::FrameBuilder;
pub use libs::LibEvent;
pub use options::{LaunchOptions, RunOptions, Start};
pub use output_info::{OutputInfo, OutputRole};
pub use records::ExitReport;
pub use sharing::ShareEvent;

use crate::audio::{Bus, MixerCommand};
use crate::input::{BoundEvent, Hotkey};
use crate::log::Entry;
use crate::plugin::{Catalog, Launcher, WindowOptions};
use crate::store::Folders;
use crate::text::cut;
use crate::ui::{Action, ClickTargets, Countdown, UiEvent};
use anyhow::{Error, Result};
use arcade_api::abi::{MAX_PLAYERS, WindowFlags};
use arcade_api::{Event, EventKind};
use claims::KeyboardClaim;
use presence::Attention;
use router::InputRouter;
use screen::{Screen, ScreenEvent, Tick, Transition};
use services::Services;
use std::time::Instant;

const MAX_GAMEPAD_NAME: usize = 40;
const REMOTE_GAMEPAD: &str = "The page's pad";

pub struct App {
    screen: Box<dyn Screen>,
    cx: Services,
    router: InputRouter,
    keyboard_claim: KeyboardClaim,
    /// The game that is steered asks these of the owner's lib.
    game_flags: WindowFlags,
    /// A new catalog is compared with this one.
    catalog: Catalog,
    lib_options: Vec<(String, String)>,
    was_paused: bool,
    keeps_awake: bool,
    has_been_shown: bool,
    needs_redraw: bool,
}

impl App {
    /// Starts nothing yet.
    pub fn new(catalog: Catalog, mut options: LaunchOptions, folders: Folders, launcher: Launcher) -> Self {
        let lib_options = std::mem::take(&mut options.lib_options);
        let mut cx = Services::new(&catalog, options, folders, launcher);
        reloading::post_plugin_problems(&Catalog::default(), &catalog, &mut cx.notices);
        let (screen, router) = (Box::new(screens::MenuScreen::empty()), InputRouter::default());
        Self {
            screen,
            cx,
            router,
            keyboard_claim: KeyboardClaim::default(),
            game_flags: WindowFlags::default(),
            catalog,
            lib_options,
            was_paused: false,
            keeps_awake: false,
            has_been_shown: false,
            needs_redraw: true,
        }
    }

    /// Asks for the first lib. Call it before [`App::start`], so that the lib loads while the first game does.
    pub fn warm_up(&mut self, start: &Start) {
        // A game decides the window's size, and may fail to start. The menu does neither.
        match self.starts_in_menu(start) {
            true => self.cx.libs.reopen(&mut self.cx.effects),
            false => self.cx.libs.prepare_first(&mut self.cx.effects),
        }
    }

    /// Goes to the first screen, and opens the first lib if that has had to wait.
    pub fn start(&mut self, start: Start) -> Result<()> {
        let has_waited = !self.starts_in_menu(&start);
        self.screen = navigation::first_screen(start, &mut self.cx)?;
        if has_waited {
            self.cx.libs.reopen(&mut self.cx.effects);
        }
        self.cx.invitation.open_named(&mut self.cx.effects);
        Ok(())
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        let effects = self.cx.effects.take();
        if effects.iter().any(|effect| matches!(effect, Effect::OpenLib(_))) {
            // A match goes on while the lib opens, and must not do so with a key that is stuck.
            self.notify(ScreenEvent::LibChanging);
        }
        effects
    }

    /// Takes an event of `output`, whose frame has these `targets`.
    pub fn handle_event(&mut self, event: Event, output: &OutputInfo, targets: &ClickTargets, now: Instant) {
        // A captured mouse moves far more often than frames are drawn, and shows only through a tick.
        self.needs_redraw |= event.kind != EventKind::MOUSE_DELTA;
        let is_leaving = match output.role {
            OutputRole::Owner => {
                self.cx.owner = *output;
                self.cx.libs.is_opening()
            }
            OutputRole::FormerOwner if matches!(event.kind, EventKind::KEY_DOWN | EventKind::QUIT) => true,
            OutputRole::FormerOwner | OutputRole::Parked | OutputRole::Spectator => return,
        };
        if output.is_remote && event.is_gamepad() {
            return self.handle_remote_gamepad(event, now);
        }
        if !is_leaving {
            for bound in self.cx.devices.bind_modifiers(event) {
                router::route_modifier(
                    UiEvent { bound, targets, time: now },
                    self.screen.as_mut(),
                    &mut self.cx,
                );
            }
        }
        // A window that is about to go loses the focus to the next.
        if event.is_modifier_key() || !is_leaving && self.cx.presence.follow(&event, output) {
            return;
        }
        let Some(bound) = self.cx.devices.bind(event) else { return };
        let Some(bound) = self.keyboard_claim.apply(bound, self.screen.as_ref(), &self.cx, now) else {
            return;
        };
        if !is_leaving || router::works_during_swap(&bound) {
            self.dispatch(UiEvent { bound, targets, time: now });
        }
    }

    /// `name` is the gamepad's, if the event plugs it in.
    pub fn handle_gamepad(&mut self, event: Event, name: &str, now: Instant) {
        match (event.kind, event.code, self.cx.devices.gamepads.player_of(event.device)) {
            (EventKind::GAMEPAD_PLUG, 0, Some(player)) => self.unplug(player, now),
            (EventKind::GAMEPAD_PLUG, 1, None) => self.plug(event.device, name),
            _ => {
                let events = self.cx.devices.bind_gamepad(event, now);
                events.iter().for_each(|bound| self.cx.presence.follow_gamepad(&bound.event, now));
                self.dispatch_gamepad(events, now);
            }
        }
    }

    /// Takes events that came while the arcade was stopped, whose presses were meant for something else.
    pub fn skip_gamepad_presses(&mut self, events: Vec<(Event, String)>, now: Instant) {
        let was_in_background = std::mem::replace(&mut self.cx.devices.in_background, true);
        events.into_iter().for_each(|(event, name)| self.handle_gamepad(event, &name, now));
        self.cx.devices.in_background = was_in_background;
    }

    pub fn handle_gamepad_failure(&mut self, error: &Error, now: Instant) {
        let players: Vec<_> = self.cx.devices.gamepads.plugged().map(|(player, _)| player).collect();
        players.into_iter().for_each(|player| self.unplug(player, now));
        self.post_notice(format!("The gamepads cannot be read: {error:#}"));
    }

    pub fn handle_share_event(&mut self, event: ShareEvent, now: Instant) {
        self.needs_redraw |= sharing::handle(event, self.screen.as_mut(), &mut self.cx, now);
    }

    pub fn handle_lib_event(&mut self, event: LibEvent) {
        let opened = if let LibEvent::Opened(output) = event { Some(output) } else { None };
        self.has_been_shown |= matches!(event, LibEvent::Shown);
        self.needs_redraw = true;
        let (tick, cx) = (self.game_tick(), &mut self.cx);
        cx.libs.handle(event, tick, &mut cx.notices, &mut cx.effects);
        if let Some(output) = opened {
            cx.presence.output_opened(&output);
            // A remote lib brings its own gamepads, and a local one gets this machine's back.
            if std::mem::replace(&mut cx.owner, output).is_remote != output.is_remote {
                cx.devices.unplug_all();
            }
            // The next launch must not listen unasked.
            if !output.is_remote {
                cx.preferences.settings.lib = Some(cx.libs.libs()[cx.libs.current()].info.id.clone());
            }
            cx.devices.in_background = false;
            cx.devices.forget_modifiers();
            self.router.window_opened();
            screen::interrupt(self.screen.as_mut(), Countdown::after_swap(), cx);
        }
    }

    pub fn set_catalog(&mut self, catalog: Catalog) {
        let transition =
            reloading::catalog_changed(&self.catalog, &catalog, self.screen.as_mut(), &mut self.cx);
        (self.catalog, self.needs_redraw) = (catalog, true);
        self.follow(transition);
    }

    pub fn post_notice(&mut self, text: String) {
        self.cx.notices.post(text);
        self.needs_redraw = true;
    }

    /// Returns `None` while nothing moves. The shell then sleeps, and nothing is drawn.
    pub fn tick_rate(&self) -> Option<f32> {
        let runs = match self.screen.is_online() {
            true => self.has_been_shown,
            false => self.cx.libs.is_shown() && !self.is_paused(),
        };
        self.screen.tick_rate().filter(|_| runs)
    }

    /// Runs the ticks that are due for one frame. Work that can wait for the next goes on only while `has_time` allows.
    pub fn tick(&mut self, count: u32, has_time: &dyn Fn() -> bool) {
        for left in (0..count).rev() {
            if self.tick_rate().is_some() && !self.is_time_up() {
                let transition = self.screen.tick(&Tick { is_last: left == 0, has_time }, &mut self.cx);
                self.follow(transition);
                self.cx.presence.tick();
                self.needs_redraw = true;
            }
        }
    }

    /// Catches up with the store, changed files and timers. Returns whether a new frame should be drawn.
    pub fn update(&mut self, now: Instant) -> bool {
        let repeats = self.cx.devices.repeats(now);
        self.dispatch_gamepad(repeats, now);
        if self.keyboard_claim.take_pause(self.screen.as_ref(), &self.cx, now) {
            let transition = actions::act(Action::Hotkey(Hotkey::Pause), self.screen.as_mut(), &mut self.cx);
            self.follow(transition);
            self.needs_redraw = true;
        }
        if self.was_paused != self.is_paused() {
            self.was_paused ^= true;
            self.cx.effects.mix(MixerCommand::PauseGame(self.was_paused));
            if self.was_paused {
                self.notify(ScreenEvent::Paused);
            }
        }
        if screen::awaits_player(self.screen.as_ref(), &self.cx) {
            screen::interrupt(self.screen.as_mut(), Countdown::after_swap(), &mut self.cx);
        }
        let keeps_awake = self.should_keep_awake(now);
        self.needs_redraw |= std::mem::replace(&mut self.keeps_awake, keeps_awake) != keeps_awake;
        self.take_receipts();
        self.needs_redraw |= sharing::update(self.screen.as_ref(), &mut self.cx, now);
        self.needs_redraw |= reloading::reload_resources(self.screen.as_mut(), &mut self.cx);
        self.screen.run().inspect(|run| run.assets.log_unknown_fields(&self.cx.launcher.log));
        self.cx.dialogs.update(now);
        let game_flags = claims::window_flags(self.screen.as_ref(), &self.cx);
        self.needs_redraw |= std::mem::replace(&mut self.game_flags, game_flags) != game_flags;
        if self.needs_redraw && !render::is_too_small(self.screen.as_ref(), &self.cx.owner, &self.cx) {
            let warnings = self.screen.run_mut().map(|run| run.take_warnings()).unwrap_or_default();
            warnings.into_iter().for_each(|warning| self.cx.notices.post(warning));
            let backdrop = render::backdrop(self.screen.as_ref(), &self.cx);
            self.cx.notices.update(now, backdrop);
        }
        std::mem::take(&mut self.needs_redraw)
    }

    pub fn draw(&self, output: &OutputInfo) -> Result<FrameBuilder> {
        let (screen, cx) = (self.screen.as_ref(), &self.cx);
        match output.role {
            OutputRole::Owner | OutputRole::FormerOwner => {
                render::draw(screen, output, sharing::shows_answer_keys(screen, cx), cx)
            }
            OutputRole::Parked => render::draw_parked(output, cx),
            OutputRole::Spectator => guest_view::draw(screen, output, cx),
        }
    }

    /// Returns the commands that bring a new mixer to the volumes and the game's loops as they are now.
    pub fn sound_from_silence(&mut self) -> Vec<MixerCommand> {
        let run = self.screen.run_mut().filter(|run| !run.is_over());
        let cues = run.into_iter().flat_map(|run| run.cues_from_silence());
        let state = [
            MixerCommand::SetVolumes(self.cx.preferences.volumes()),
            MixerCommand::PauseGame(self.was_paused),
        ];
        state.into_iter().chain(cues.map(|cue| MixerCommand::Cue(Bus::Game, cue))).collect()
    }

    /// Returns what the shell needs to know in order to wait for neither too long nor too short a time.
    pub fn activity(&self) -> Activity {
        Activity {
            shows_game: self.screen.run().is_some(),
            is_steered: self.screen.is_played() && self.cx.dialogs.is_empty(),
            needs_even_ticks: self.screen.is_online()
                || !self.cx.roster.is_empty()
                || self.screen.run().is_some_and(|run| run.aspect.is_some()),
            is_remote: self.cx.libs.is_remote(),
            is_storing: self.cx.records.store.is_working(),
            has_been_shown: self.has_been_shown,
            next_repeat: self.cx.devices.next_repeat(),
        }
    }

    pub fn window_options(&self) -> WindowOptions {
        let (width, height) = render::window_size(self.screen.as_ref());
        WindowOptions {
            width: width as u32,
            height: height as u32,
            scale: self.cx.preferences.settings.scale,
            flags: self.window_flags(),
            place: None,
            lib_options: self.lib_options.clone(),
            share: None,
        }
    }

    pub fn window_flags(&self) -> WindowFlags {
        let settings = &self.cx.preferences.settings;
        WindowFlags::FULLSCREEN.when(settings.fullscreen)
            | WindowFlags::WHOLE_SCALE.when(settings.whole_scale)
            | WindowFlags::KEEP_AWAKE.when(self.keeps_awake)
    }

    /// Returns the flags for a frame of `output`.
    pub fn frame_flags(&self, output: &OutputInfo) -> WindowFlags {
        self.window_flags() | self.game_flags.when(output.role == OutputRole::Owner)
    }

    /// Returns whether the ticks of `--ticks` have been played and shown.
    pub fn is_time_up(&self) -> bool {
        let has_had_its_ticks = self.cx.tick_limit.is_some_and(|limit| self.cx.ticks >= limit);
        has_had_its_ticks && self.cx.libs.is_shown() && !self.screen.awaits_match()
    }

    /// Call before the process stops: in the middle of a write, it would keep every other arcade out of the database.
    pub fn suspend(&mut self) {
        self.cx.is_suspended = true;
        self.notify(ScreenEvent::Paused);
        self.cx.records.store.flush();
    }

    /// Call when the process goes on, and say whether the shell has closed the outputs meanwhile.
    pub fn resume(&mut self, were_outputs_closed: bool) {
        self.cx.is_suspended = false;
        self.notify(ScreenEvent::Interrupted(Countdown::after_swap()));
        if were_outputs_closed {
            self.cx.libs.reopen(&mut self.cx.effects);
        }
    }

    /// Keeps the run and the settings, and waits for the store.
    pub fn close(mut self) -> ExitReport {
        navigation::leave(self.screen.as_mut(), &mut self.cx);
        sharing::end(self.screen.as_mut(), &mut self.cx);
        let tick = self.game_tick();
        let checksum = self.screen.run_mut().and_then(|run| run.checksum().ok()).map(|sum| sum.to_string());
        let mut cx = self.cx;
        let warnings = Vec::from_iter(cx.preferences.save().err().map(|error| format!("{error:#}")));
        let mut report = cx.records.close(warnings, &mut cx.notices);
        cx.launcher.log.write(Entry::Quit { tick, checksum: checksum.as_deref() });
        report.losses.extend(cx.launcher.log.check().err().map(|error| error.to_string()));
        // With `--ticks` a script is running the arcade, and it cannot see the dialog.
        report.losses.extend(cx.last_fault.filter(|_| cx.tick_limit.is_some()));
        report
    }

    fn starts_in_menu(&self, start: &Start) -> bool {
        matches!(start, Start::Play) && self.cx.selection.options.game.is_none()
    }

    fn is_paused(&self) -> bool {
        render::is_paused(self.screen.as_ref(), &self.cx)
    }

    /// A replay ends by itself, so it cannot keep the screen from locking for good.
    fn should_keep_awake(&self, now: Instant) -> bool {
        let runs = !self.is_paused() && self.cx.dialogs.is_empty();
        runs && self.screen.attention() == Attention::Sight
            || self.cx.presence.has_gamepad_user(runs && self.screen.is_played(), now)
    }

    fn game_tick(&self) -> u64 {
        self.screen.run().map_or(self.cx.ticks, |run| run.ticks)
    }

    fn dispatch(&mut self, input: UiEvent) {
        let (event, was_typing) = (input.bound.event, router::is_typing(self.screen.as_ref(), &self.cx));
        let answer = sharing::answer_in(&input, self.screen.as_ref(), &mut self.cx);
        let Some(action) = answer.or_else(|| self.router.route(input, self.screen.as_mut(), &mut self.cx))
        else {
            return;
        };
        let transition = actions::act(action, self.screen.as_mut(), &mut self.cx);
        self.follow(transition);
        if !was_typing && router::is_typing(self.screen.as_ref(), &self.cx) {
            self.router.text_field_opened(event);
        }
    }

    fn dispatch_gamepad(&mut self, events: Vec<BoundEvent>, now: Instant) {
        for bound in events {
            // A stick moves far more often than frames are drawn, and shows only through a tick.
            self.needs_redraw |= bound.is_press();
            let bound = claims::apply_to_gamepad(bound, self.screen.as_ref(), &self.cx);
            self.dispatch(UiEvent { bound, targets: &ClickTargets::default(), time: now });
        }
    }

    fn notify(&mut self, event: ScreenEvent) {
        let transition = self.screen.notify(event, &mut self.cx);
        self.follow(transition);
        self.needs_redraw = true;
    }

    fn follow(&mut self, transition: Transition) {
        navigation::follow(transition, &mut self.screen, &mut self.cx);
    }

    /// A remote gamepad is plugged in by its first use, since it may have come while its lib was parked.
    fn handle_remote_gamepad(&mut self, event: Event, now: Instant) {
        let is_new = self.cx.devices.gamepads.player_of(event.device).is_none();
        if is_new && event.kind == EventKind::GAMEPAD_DOWN {
            self.plug(event.device, REMOTE_GAMEPAD);
        }
        self.handle_gamepad(event, REMOTE_GAMEPAD, now);
    }

    fn plug(&mut self, device: u32, name: &str) {
        let name = cut(if name.is_empty() { "A gamepad" } else { name }, MAX_GAMEPAD_NAME);
        let Some(player) = self.cx.devices.plug(device, &name) else {
            return self.post_notice(format!("{name} is not used: the limit is {MAX_PLAYERS} gamepads."));
        };
        self.post_notice(format!("{name} is player {}.", player + 1));
        self.notify(ScreenEvent::GamepadPlugged { player });
    }

    fn unplug(&mut self, player: usize, now: Instant) {
        let (releases, was_in_use) = self.cx.devices.unplug(player);
        self.dispatch_gamepad(releases, now);
        self.post_notice(format!("Player {}'s gamepad is unplugged.", player + 1));
        self.notify(ScreenEvent::GamepadUnplugged { player, was_in_use });
    }

    fn take_receipts(&mut self) {
        let Some(receipts) = self.cx.records.take_receipts(&mut self.cx.notices) else { return };
        self.needs_redraw = true;
        for receipt in receipts {
            if receipt.has_state {
                self.cx.effects.play_sound("select");
                self.cx.notices.post("Saved.");
            }
            if receipt.displaced.is_some() {
                saves::report_displaced_memory(&receipt.score_key, &mut self.cx);
            }
            if let Some(ranking) = receipt.ranking {
                self.notify(ScreenEvent::Ranked { session: receipt.session, ranking });
            }
        }
    }
}

pub struct Activity {
    pub shows_game: bool,
    /// The player's input goes to a game now.
    pub is_steered: bool,
    /// Ticks that come in pairs would be noticed by other players, or in an emulator's sound.
    pub needs_even_ticks: bool,
    /// The player is on another device, or about to be.
    pub is_remote: bool,
    /// The store is writing, and `update` will have news of it.
    pub is_storing: bool,
    pub has_been_shown: bool,
    /// A gamepad's held direction repeats at this time.
    pub next_repeat: Option<Instant>,
}
