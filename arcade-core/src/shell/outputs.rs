//! The libs that show the arcade. They open and close while the loop goes on.
//!
//! A swap opens one output and closes another. The old one stays until the new one shows its first frame,
//! unless both may want the terminal. A remote one is parked, and not closed.

use super::output::{Output, Phase};
use super::reaper::Reaper;
use super::standby::Standby;
use crate::app::{App, LibEvent, OutputRole};
use crate::log::Entry;
use crate::platform::{Interest, Readiness};
use crate::plugin::{DisplayEvent, DisplayLink, FailedShader, Launcher, LibInfo, Plugin, WindowOptions};
use anyhow::{Error, Result};
use arcade_api::{Event, EventKind, WindowPlace};
use std::collections::HashSet;
use std::time::{Duration, Instant};

pub enum OutputEvent {
    Lib(LibEvent),
    Input(OutputId, Vec<Event>),
    /// A remote lib has become the owner, and the terminal is free.
    Remote {
        link: String,
        has_viewer: bool,
    },
}

/// A window outlasts the first frame in a terminal by this long. The terminal must have read that it should report
/// the focus by the time it gets that, or the game would go on waiting for it.
const TERMINAL_LAG: Duration = Duration::from_millis(60);

#[derive(Clone, Copy, PartialEq)]
pub struct OutputId(u64);

pub struct Outputs {
    /// The newest comes last.
    outputs: Vec<(OutputId, Output)>,
    next_id: u64,
    standby: Standby,
    reaper: Reaper,
    launcher: Launcher,
    events: Vec<OutputEvent>,
    /// The app has yet to hear that the owner is shown.
    is_swapping: bool,
    has_shown_frame: bool,
    /// The former owner closes at this time.
    handover: Option<Instant>,
    /// The owner's last window was here, and had been opened at this scale.
    last_window: Option<(WindowPlace, u32)>,
    /// These shaders have failed in some lib, and get their stand-ins in all.
    failed_shaders: HashSet<u64>,
}

impl Outputs {
    pub fn new(launcher: Launcher) -> Self {
        let (outputs, standby, reaper, events) = Default::default();
        Self {
            outputs,
            next_id: 0,
            standby,
            reaper,
            launcher,
            events,
            is_swapping: false,
            has_shown_frame: false,
            handover: None,
            last_window: None,
            failed_shaders: HashSet::new(),
        }
    }

    pub fn get(&self, id: OutputId) -> Option<&Output> {
        self.outputs.iter().find(|(known, output)| *known == id && output.is_open()).map(|(_, output)| output)
    }

    /// Returns those that take frames.
    pub fn open_outputs(&self) -> impl Iterator<Item = &Output> {
        self.iter().filter(|output| output.is_open())
    }

    pub fn remote_outputs(&mut self) -> impl Iterator<Item = &mut Output> {
        self.iter_mut().filter(|output| output.info.is_remote)
    }

    pub fn claim_terminal(&self) -> bool {
        self.iter().any(Output::claims_terminal)
    }

    pub fn prepare(&mut self, libs: &[Plugin<LibInfo>], options: WindowOptions, now: Instant) {
        // Two libs in one process may share a library that serves only one thread, as SDL does.
        if !self.launcher.in_process {
            let options = self.in_last_place(options);
            self.standby.prepare(libs, &options, &self.launcher, &mut self.reaper, now);
        }
    }

    /// Call when the libs' files may have changed.
    pub fn discard_prepared(&mut self) {
        self.standby.clear(&mut self.reaper);
    }

    /// Begins to make `lib` the owner. If it is open already, it only stays.
    pub fn open(&mut self, lib: Plugin<LibInfo>, options: WindowOptions, now: Instant) {
        self.is_swapping = false;
        let is_the_one = |output: &Output| {
            output.is_open()
                && output.lib.path == lib.path
                && (output.info.scale == options.scale || lib.info.is_remote)
        };
        if let Some(index) = self.outputs.iter().position(|(_, output)| is_the_one(output)) {
            self.make_owner(index);
            let (id, output) = &self.outputs[index];
            if output.info.is_remote {
                self.events.push(OutputEvent::Input(*id, output.viewers.presence()));
            }
        } else {
            self.add(lib, self.in_last_place(options), now);
        }
        self.advance(now);
    }

    /// Draws a frame for each output that should get one. A former owner is about to close, so it gets one only if `is_moving`.
    pub fn show(&mut self, app: &App, has_changed: bool, is_moving: bool, now: Instant) -> Result<()> {
        for index in (0..self.outputs.len()).rev() {
            let output = &mut self.outputs[index].1;
            let is_due = if output.is_owner() { has_changed } else { is_moving && !output.is_parked() };
            if output.is_open()
                && (std::mem::take(&mut output.needs_frame) || is_due || output.link.wants_frame())
            {
                let drawn = app.draw(&output.info)?;
                output.targets = drawn.targets;
                let flags = app.frame_flags(&output.info);
                if let Err(error) = output.link.show(drawn.frame, &drawn.cels, flags, &self.failed_shaders) {
                    self.fail(index, &error, now);
                }
            }
        }
        Ok(())
    }

    pub fn interests(&self) -> impl Iterator<Item = Interest<'_>> {
        self.polled().map(|output| output.link.interest())
    }

    /// Returns when to poll even if every socket is quiet.
    pub fn next_poll(&self, now: Instant) -> Option<Instant> {
        self.polled()
            .map(|output| output.link.next_poll())
            .chain(self.events.first().map(|_| now))
            .chain(self.handover)
            .min()
    }

    pub fn poll(&mut self, ready: &Readiness, now: Instant) -> Vec<OutputEvent> {
        for index in 0..self.outputs.len() {
            let output = &mut self.outputs[index].1;
            if is_polled(output) {
                match output.link.poll(ready, now) {
                    Ok(events) => events.into_iter().for_each(|event| self.follow(index, event)),
                    Err(error) => self.fail(index, &error, now),
                }
            }
        }
        self.advance(now);
        self.standby.expire(&mut self.reaper, now);
        std::mem::take(&mut self.events)
    }

    /// Returns once every lib has given its window or terminal back, or has been ended for not doing so.
    /// It is for quitting and suspending, which must leave the terminal to the shell.
    pub fn close_all(&mut self, keeps_parked: bool) {
        let is_due = |output: &Output| !(keeps_parked && output.is_parked() && output.is_open());
        self.discard_prepared();
        self.iter_mut().filter(|output| is_due(output)).for_each(|output| output.close(Instant::now()));
        self.advance(Instant::now());
        while let Some(until) =
            self.polled().filter(|output| is_due(output)).map(|output| output.link.next_poll()).min()
        {
            let ready = Readiness::wait(self.interests(), until.saturating_duration_since(Instant::now()));
            self.poll(&ready, Instant::now());
        }
        self.events.clear();
    }

    /// A player who has chosen another scale wants the size that goes with it.
    fn in_last_place(&self, options: WindowOptions) -> WindowOptions {
        let place = self.last_window.filter(|(_, scale)| *scale == options.scale).map(|(place, _)| place);
        WindowOptions { place, ..options }
    }

    fn add(&mut self, lib: Plugin<LibInfo>, options: WindowOptions, now: Instant) {
        let prepared = self.standby.take(&lib.path);
        // The first lib of a launch is prepared only a moment before it opens.
        let retry = (prepared.is_some() && self.has_shown_frame).then(|| options.clone());
        match prepared.map_or_else(|| DisplayLink::load(&lib, &self.launcher, now), Ok) {
            Ok(link) => {
                let mut output = Output::new(lib, link, options);
                output.retry = retry;
                self.outputs.push((OutputId(self.next_id), output));
                self.next_id += 1;
            }
            Err(error) => self.events.push(OutputEvent::Lib(LibEvent::Refused(format!("{error:#}")))),
        }
    }

    fn follow(&mut self, index: usize, event: DisplayEvent) {
        let (id, output) = &mut self.outputs[index];
        match event {
            DisplayEvent::Opened(events) => {
                output.advance(Phase::Open);
                output.follow_input(&events);
                let input = OutputEvent::Input(*id, events);
                self.make_owner(index);
                self.events.push(input);
            }
            DisplayEvent::FirstFrameShown => {
                output.advance(Phase::Shown);
                self.has_shown_frame = true;
            }
            DisplayEvent::Input(events) => {
                output.follow_input(&events);
                if output.is_parked() && events.iter().any(|event| event.kind == EventKind::MOUSE_UP) {
                    self.events.push(OutputEvent::Lib(LibEvent::Recalled(output.lib.info.id.clone())));
                } else {
                    self.events.push(OutputEvent::Input(*id, events));
                }
            }
            DisplayEvent::Link(url) => {
                self.launcher.log.write(Entry::WebListening { url: &url, guests: false });
                output.viewers.link = url;
            }
            DisplayEvent::Notice(text) if output.is_owner() => {
                self.events.push(OutputEvent::Lib(LibEvent::Notice(text)))
            }
            DisplayEvent::Place(place) if output.is_owner() => {
                self.last_window = Some((place, output.info.scale))
            }
            DisplayEvent::Notice(_) | DisplayEvent::Place(_) | DisplayEvent::Guest(..) => {}
            DisplayEvent::Calm(is_calm) => output.is_calm = is_calm,
            DisplayEvent::ShaderFailed(shader) => self.turn_off(shader),
            DisplayEvent::Closed => output.phase = Phase::Closed,
        }
    }

    fn turn_off(&mut self, FailedShader { id, path, reason }: FailedShader) {
        if self.failed_shaders.insert(id) {
            self.events.push(OutputEvent::Lib(LibEvent::ShaderFailed(format!("{path} is off: {reason}"))));
        }
    }

    fn make_owner(&mut self, index: usize) {
        let owners = self.iter_mut().filter(|output| output.is_owner());
        owners.for_each(|output| output.info.role = OutputRole::FormerOwner);
        let info = &mut self.outputs[index].1.info;
        info.role = OutputRole::Owner;
        self.events.push(OutputEvent::Lib(LibEvent::Opened(*info)));
        self.is_swapping = true;
    }

    fn fail(&mut self, index: usize, error: &Error, now: Instant) {
        // The app may be about to ask for another lib, when the last has just been refused.
        let is_refusal = |event: &OutputEvent| matches!(event, OutputEvent::Lib(LibEvent::Refused(_)));
        let is_replaced = self.iter().any(Output::is_opening) || self.events.iter().any(is_refusal);
        let (output, reason) = (&mut self.outputs[index].1, format!("{error:#}"));
        // What it prepared may have gone stale, as when the X server has been restarted since.
        if let Some(options) = output.retry.take().filter(|_| output.is_opening() && output.link.has_died()) {
            output.phase = Phase::Closed;
            let lib = output.lib.clone();
            return self.add(lib, options, now);
        }
        let blame = format!("it has stopped {} ({reason})", output.lib.info.name);
        let shaders = if output.is_open() { output.link.take_entered_shaders(&blame) } else { Vec::new() };
        if output.is_opening() {
            self.events.push(OutputEvent::Lib(LibEvent::Refused(reason)));
        } else if output.is_owner() && !is_replaced {
            let event = if shaders.is_empty() { LibEvent::Failed(reason) } else { LibEvent::StoppedByShader };
            self.events.push(OutputEvent::Lib(event));
        }
        match output.phase {
            Phase::Closing => output.phase = Phase::Closed,
            _ => output.close(now),
        }
        shaders.into_iter().for_each(|shader| self.turn_off(shader));
    }

    /// Closes what is in the way or no longer needed, and opens what can open.
    fn advance(&mut self, now: Instant) {
        let is_owner_shown = self.iter().any(|output| output.is_owner() && output.phase == Phase::Shown);
        let waiting = self.outputs.iter().position(|(_, output)| matches!(output.phase, Phase::Waiting(_)));
        let (in_process, wants_terminal) = (
            self.launcher.in_process,
            waiting.is_some_and(|index| self.outputs[index].1.lib.info.may_use_terminal),
        );
        let is_in_the_way = |output: &Output| {
            let shares_process = in_process && !output.info.is_remote;
            let clashes =
                waiting.is_some() && (shares_process || wants_terminal && output.lib.info.may_use_terminal);
            clashes && !matches!(output.phase, Phase::Waiting(_))
        };
        let is_former =
            |output: &Output| is_owner_shown && output.is_open() && !output.is_owner() && !output.is_parked();
        let is_in_terminal = self.iter().any(|output| output.is_owner() && output.info.has_terminal);
        let lag = if is_in_terminal { TERMINAL_LAG } else { Duration::ZERO };
        self.handover = Some(self.handover.unwrap_or(now + lag)).filter(|_| self.iter().any(is_former));
        let is_due = self.handover.take_if(|time| *time <= now).is_some();
        self.iter_mut().filter(|output| is_in_the_way(output)).for_each(|output| output.close(now));
        self.iter_mut().filter(|output| is_due && is_former(output)).for_each(|output| output.retire(now));
        let closed = self.outputs.extract_if(.., |(_, output)| output.phase == Phase::Closed);
        closed.for_each(|(_, output)| self.reaper.reap(output.into_link()));

        if waiting.is_some() && !self.iter().any(is_in_the_way) {
            // The one that waits is always the newest.
            let last = self.outputs.len() - 1;
            if let Err(error) = self.outputs[last].1.open(self.has_shown_frame, now) {
                self.fail(last, &error, now);
            }
        }
        if self.is_swapping && is_owner_shown && self.iter().filter(|output| !output.is_parked()).count() == 1
        {
            self.is_swapping = false;
            let remote = self.iter().find(|output| output.is_owner() && output.info.is_remote);
            let remote = remote.map(|Output { viewers, .. }| OutputEvent::Remote {
                link: viewers.link.clone(),
                has_viewer: viewers.are_there(),
            });
            self.events.extend(remote.into_iter().chain([OutputEvent::Lib(LibEvent::Shown)]));
        }
    }

    fn iter(&self) -> impl Iterator<Item = &Output> {
        self.outputs.iter().map(|(_, output)| output)
    }

    fn iter_mut(&mut self) -> impl Iterator<Item = &mut Output> {
        self.outputs.iter_mut().map(|(_, output)| output)
    }

    fn polled(&self) -> impl Iterator<Item = &Output> {
        self.iter().filter(|output| is_polled(output))
    }
}

/// The deadline of one that waits has not begun.
fn is_polled(output: &Output) -> bool {
    !matches!(output.phase, Phase::Waiting(_) | Phase::Closed)
}
