//! The only loop. It feeds the app with events and ticks, shows its frames and carries out its effects.

mod clock;
mod device_libs;
mod gamepad_reader;
mod guest_output;
mod links;
mod output;
mod outputs;
mod reaper;
mod sound_feed;
mod sound_notices;
mod sound_thread;
mod speaker;
mod standby;
mod ui_sounds;
mod viewers;

pub use device_libs::{DeviceLibs, LibChoice};

use crate::app::{Activity, App, Effect, ExitReport, LaunchOptions, OutputInfo, Start};
use crate::audio::{Bus, MixerCommand};
use crate::platform::{Interest, Readiness, Signal, Signals, Terminal, wait_readable};
use crate::plugin::{Catalog, Discovery, Launcher, PluginWatcher, WindowOptions};
use crate::stderr;
use crate::store::Folders;
use anyhow::{Error, Result};
use arcade_api::{Event, Roles};
use clock::Clock;
use gamepad_reader::GamepadReader;
use guest_output::GuestOutput;
use output::Output;
use outputs::{OutputEvent, OutputId, Outputs};
use sound_notices::SoundNotices;
use speaker::Speaker;
use std::time::{Duration, Instant};
use ui_sounds::UiSounds;

/// The plugin folders are scanned this often. A file is loaded when two scans in a row find it the same.
const SCAN_INTERVAL: Duration = Duration::from_millis(500);
const WATCH_INTERVAL: Duration = Duration::from_millis(60);
/// A store that is writing is polled this often, where no tick wakes the loop.
const STORE_INTERVAL: Duration = Duration::from_millis(20);
/// A job that no shell controls cannot be stopped, and must not spin while it tries.
const STOP_RETRY_INTERVAL: Duration = Duration::from_millis(100);
/// Work that can be spread over frames gets this much of each.
const FRAME_BUDGET: Duration = Duration::from_millis(12);
/// Ticks that come faster than this many frames a second are run several at a time.
const MAX_FRAME_RATE: f32 = 125.0;
/// This rate does for the menu and for a picture that seldom changes, and waking up is most of what a frame costs.
const LOW_FRAME_RATE: f32 = 30.0;

pub struct Launch {
    pub catalog: Catalog,
    /// This goes on probing the files that the catalog has not waited for.
    pub discovery: Discovery,
    pub options: LaunchOptions,
    pub devices: DeviceLibs,
    pub folders: Folders,
    pub launcher: Launcher,
}

/// Runs until the player quits. Trouble goes to stderr once the terminal is free, and a loss is an error.
pub fn run(launch: Launch, start: Start) -> Result<()> {
    let mut shell = Shell::new(launch)?;
    let outcome = shell.run(start);
    let ExitReport { warnings, mut losses } = shell.close();
    let outcome = outcome.and_then(|()| losses.pop().map(Error::msg).map_or(Ok(()), Err));
    warnings.into_iter().chain(losses).for_each(|warning| stderr::complain(&warning));
    outcome
}

struct Shell {
    /// The outputs are dropped first, so that the terminal comes back at once after a panic.
    outputs: Outputs,
    guests: GuestOutput,
    app: App,
    clock: Clock,
    signals: Signals,
    speaker: Speaker,
    ui_sounds: UiSounds,
    /// A remote owner hears the sound in place of this machine, unless `--sound` says otherwise.
    sound_follows_owner: bool,
    gamepads: GamepadReader,
    watcher: PluginWatcher,
    watches_resources: bool,
    /// The player has done something that no tick has seen yet.
    has_fresh_input: bool,
    is_quitting: bool,
}

impl Shell {
    fn new(Launch { catalog, discovery, options, devices, folders, launcher }: Launch) -> Result<Self> {
        options.check(&catalog)?;
        devices.check()?;
        let signals = Signals::catch()?;
        let sound_notices = SoundNotices::new(&folders, matches!(devices.sound, LibChoice::Lib(_)));
        let sound_follows_owner = matches!(devices.sound, LibChoice::Any);
        let sound = devices.sound.candidates(Roles::SOUND, &catalog.libs, options.lib.as_ref());
        let gamepads = devices.gamepads.candidates(Roles::GAMEPADS, &catalog.libs, options.lib.as_ref());
        let watches_resources = options.run.config.watch;
        let interval = if watches_resources { WATCH_INTERVAL } else { SCAN_INTERVAL };
        Ok(Self {
            outputs: Outputs::new(launcher.clone()),
            guests: GuestOutput::new(launcher.clone()),
            ui_sounds: UiSounds::default(),
            sound_follows_owner,
            clock: Clock::default(),
            signals,
            speaker: Speaker::start(sound, &launcher, sound_notices),
            gamepads: GamepadReader::new(gamepads.unwrap_or_default(), &launcher),
            watcher: PluginWatcher::start(discovery, interval),
            app: App::new(catalog, options, folders, launcher),
            watches_resources,
            has_fresh_input: false,
            is_quitting: false,
        })
    }

    fn run(&mut self, start: Start) -> Result<()> {
        self.app.warm_up(&start);
        self.carry_out_effects()?;
        self.app.start(start)?;
        self.carry_out_effects()?;
        // The first frame loads its sprites, and that can be done while the lib opens.
        drop(self.app.draw(&OutputInfo::default()));
        while !self.is_quitting {
            let now = Instant::now();
            let ticks = self.clock.due(self.app.tick_rate(), now);
            self.app.tick(ticks, &|| now.elapsed() < FRAME_BUDGET);
            self.has_fresh_input &= ticks == 0;
            if let Some(catalog) = self.watcher.take_catalog() {
                self.outputs.discard_prepared();
                self.app.set_catalog(catalog);
            }
            self.speaker.take_notices().for_each(|text| self.app.post_notice(text));
            let has_changed = self.app.update(Instant::now());
            self.carry_out_effects()?;
            if self.is_quitting || self.app.is_time_up() {
                break;
            }
            self.outputs.show(&self.app, has_changed, ticks > 0, now)?;
            self.guests.show(&self.app, has_changed)?;
            self.send_remote_sound(Instant::now());
            self.wait_for_events()?;
        }
        Ok(())
    }

    fn close(mut self) -> ExitReport {
        self.guests.close();
        self.outputs.close_all(false);
        stderr::set_terminal_in_use(false);
        // Storing the run can take a while, and the game should not be heard meanwhile.
        self.speaker.mix(MixerCommand::StopAll(Bus::Game));
        self.app.close()
    }

    fn carry_out_effects(&mut self) -> Result<()> {
        self.speaker.set_muted(self.sound_follows_owner && self.app.activity().is_remote);
        for effect in self.app.take_effects() {
            match effect {
                Effect::PlaySound(name) => {
                    self.ui_sounds.play(name).into_iter().for_each(|cue| self.mix(cue))
                }
                Effect::MenuMusic(is_on) => {
                    self.ui_sounds.set_menu_music(is_on).into_iter().for_each(|cue| self.mix(cue))
                }
                Effect::Mix(command) => self.mix(command),
                Effect::Share(lib, address) => {
                    let options = WindowOptions { share: Some(address), ..self.app.window_options() };
                    self.guests.open(*lib, options, Instant::now())
                }
                Effect::StopSharing => self.guests.close(),
                Effect::TellGuest(guest, status) => self.guests.tell(guest, status),
                Effect::Print(text) => links::print(&text, self.outputs.claim_terminal()),
                Effect::OpenLib(lib) => self.outputs.open(*lib, self.app.window_options(), Instant::now()),
                Effect::PrepareLibs(libs) => {
                    self.outputs.prepare(&libs, self.app.window_options(), Instant::now())
                }
                Effect::Browse(link) => links::browse(link),
                Effect::Suspend => self.suspend(true)?,
                Effect::Complain(message) => stderr::complain(&message),
                Effect::Quit => self.is_quitting = true,
                Effect::Fail(error) => return Err(error),
            }
        }
        stderr::set_terminal_in_use(self.outputs.claim_terminal());
        Ok(())
    }

    fn remote_outputs(&mut self) -> impl Iterator<Item = &mut Output> {
        self.outputs.remote_outputs().chain(&mut self.guests.output)
    }

    fn mix(&mut self, command: MixerCommand) {
        self.remote_outputs()
            .flat_map(|output| &mut output.viewers.sound)
            .for_each(|feed| feed.apply(&command));
        self.speaker.mix(command);
    }

    fn send_remote_sound(&mut self, now: Instant) {
        let Self { outputs, guests, app, ui_sounds, sound_follows_owner, .. } = self;
        for output in outputs.remote_outputs().filter(|_| *sound_follows_owner).chain(&mut guests.output) {
            output.send_sound(
                || app.sound_from_silence().into_iter().chain(ui_sounds.menu_music()).collect(),
                now,
            );
        }
    }

    fn wait_for_events(&mut self) -> Result<()> {
        let (activity, now) = (self.app.activity(), Instant::now());
        let timers = [
            self.remote_outputs().filter_map(|output| output.viewers.sound.as_ref()?.next_block()).min(),
            self.guests.next_poll(now),
            self.clock.next_frame(self.frame_rate(&activity)),
            self.outputs.next_poll(now),
            activity.next_repeat,
            activity.is_storing.then_some(now + STORE_INTERVAL),
            self.watches_resources.then_some(now + WATCH_INTERVAL),
        ];
        let timeout = timers.into_iter().flatten().min().map_or(Duration::MAX, |until| until - now);
        let others = self.gamepads.socket().into_iter().chain([self.signals.socket()]);
        let others = others.map(|socket| Interest::new(socket, false));
        let guests = self.guests.output.iter().map(|output| output.link.interest());
        let ready = Readiness::wait(self.outputs.interests().chain(guests).chain(others), timeout);
        let has_gamepad_events = self.gamepads.socket().is_some_and(|socket| ready.is_readable(socket));

        match ready.is_readable(self.signals.socket()).then(|| self.signals.take()).flatten() {
            Some(Signal::End) => self.is_quitting = true,
            Some(Signal::Suspend) => self.suspend(false)?,
            None => {
                // The owner's events may open another socket, which `ready` could take for one that has closed.
                let shared = self.guests.poll(&ready, Instant::now());
                shared.into_iter().for_each(|event| self.app.handle_share_event(event, Instant::now()));
                for event in self.outputs.poll(&ready, Instant::now()) {
                    match event {
                        OutputEvent::Lib(event) => self.app.handle_lib_event(event),
                        OutputEvent::Input(output, events) => self.forward_input(output, events)?,
                        OutputEvent::Remote { link, has_viewer } => links::announce(link, has_viewer),
                    }
                }
                self.read_gamepads(has_gamepad_events)?;
            }
        }
        self.carry_out_effects()
    }

    fn frame_rate(&self, activity: &Activity) -> f32 {
        let is_calm = self.outputs.open_outputs().all(|output| output.info.shows_cells && output.is_calm);
        let can_idle = is_calm && !activity.needs_even_ticks && !self.has_fresh_input;
        if can_idle || !activity.shows_game { LOW_FRAME_RATE } else { MAX_FRAME_RATE }
    }

    fn forward_input(&mut self, id: OutputId, events: Vec<Event>) -> Result<()> {
        for event in events {
            // An event may have closed its output, and the rest were then meant for something else.
            let Some(output) = self.outputs.get(id).filter(|_| !self.is_quitting) else { break };
            self.app.handle_event(event, &output.info, &output.targets, Instant::now());
            self.has_fresh_input = true;
            self.carry_out_effects()?;
        }
        Ok(())
    }

    fn read_gamepads(&mut self, is_readable: bool) -> Result<()> {
        let (activity, now) = (self.app.activity(), Instant::now());
        // Looking for gamepads can take a while, and must not compete with the first frame.
        if !activity.has_been_shown {
            return Ok(());
        }
        // A browser on this machine sees the same gamepads, and each press would count twice.
        if self.outputs.open_outputs().any(|output| output.is_owner() && output.info.is_remote) {
            self.gamepads.rest();
            return Ok(());
        }
        let events = self.gamepads.poll(is_readable, activity.is_steered, now);
        for (event, name) in
            events.inspect_err(|error| self.app.handle_gamepad_failure(error, now)).unwrap_or_default()
        {
            if !self.is_quitting {
                self.app.handle_gamepad(event, &name, now);
                self.has_fresh_input = true;
                self.carry_out_effects()?;
            }
        }
        Ok(())
    }

    /// Stops until the user's shell continues us, with the terminal given back meanwhile.
    fn suspend(&mut self, whole_job: bool) -> Result<()> {
        self.app.suspend();
        self.guests.show(&self.app, true)?;
        let has_terminal = self.outputs.claim_terminal();
        if has_terminal {
            self.outputs.close_all(true);
        }
        loop {
            self.signals.stop_until_continued(whole_job);
            // A lib that took the terminal in the background would be stopped halfway.
            let must_stop_again = || has_terminal && Terminal::is_in_background();
            if must_stop_again() {
                wait_readable([self.signals.socket()], STOP_RETRY_INTERVAL);
            }
            if let Some(Signal::End) = self.signals.take() {
                self.is_quitting = true;
                return Ok(());
            } else if !must_stop_again() {
                break;
            }
        }
        while self.gamepads.has_events() {
            match self.gamepads.poll(true, false, Instant::now()) {
                Ok(events) => self.app.skip_gamepad_presses(events, Instant::now()),
                Err(error) => self.app.handle_gamepad_failure(&error, Instant::now()),
            }
        }
        self.app.resume(has_terminal);
        self.carry_out_effects()
    }
}
