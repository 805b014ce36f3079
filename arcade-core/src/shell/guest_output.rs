//! The output that guests watch. It lies beside the owner's, and no swap touches it.

use super::output::{Output, Phase};
use super::reaper::Reaper;
use crate::app::{App, ShareEvent};
use crate::log::Entry;
use crate::platform::Readiness;
use crate::plugin::{DisplayEvent, DisplayLink, Launcher, LibInfo, Plugin, WindowOptions};
use anyhow::Result;
use arcade_api::abi::{GuestStatus, WindowFlags};
use std::collections::HashSet;
use std::time::Instant;

pub struct GuestOutput {
    pub output: Option<Output>,
    reaper: Reaper,
    launcher: Launcher,
    events: Vec<ShareEvent>,
}

impl GuestOutput {
    pub fn new(launcher: Launcher) -> Self {
        Self { output: None, reaper: Reaper::default(), launcher, events: Vec::new() }
    }

    pub fn open(&mut self, lib: Plugin<LibInfo>, options: WindowOptions, now: Instant) {
        self.close();
        let opened = DisplayLink::load(&lib, &self.launcher, now)
            .and_then(|link| self.output.insert(Output::new(lib, link, options)).open(false, now));
        self.close_on_error(opened);
    }

    pub fn close(&mut self) {
        self.events.clear();
        if let Some(mut output) = self.output.take() {
            output.close(Instant::now());
            self.reaper.reap(output.into_link());
        }
    }

    pub fn tell(&mut self, guest: u32, status: GuestStatus) {
        let told = self.output.as_mut().map_or(Ok(()), |output| output.link.tell_guest(guest, status));
        self.close_on_error(told);
    }

    /// Draws a frame, unless nobody is there to see it.
    pub fn show(&mut self, app: &App, has_changed: bool) -> Result<()> {
        let is_due = |output: &&mut Output| {
            output.is_open() && output.viewers.are_there() && (has_changed || output.link.wants_frame())
        };
        let Some(output) = self.output.as_mut().filter(is_due) else { return Ok(()) };
        let drawn = app.draw(&output.info)?;
        let shown = output.link.show(drawn.frame, &drawn.cels, WindowFlags::KEEP_AWAKE, &HashSet::new());
        self.close_on_error(shown);
        Ok(())
    }

    /// Returns when to poll even if the socket is quiet.
    pub fn next_poll(&self, now: Instant) -> Option<Instant> {
        self.events.first().map(|_| now).or(self.output.as_ref().map(|output| output.link.next_poll()))
    }

    pub fn poll(&mut self, ready: &Readiness, now: Instant) -> Vec<ShareEvent> {
        let polled = self.output.as_mut().map_or(Ok(Vec::new()), |output| output.link.poll(ready, now));
        let followed = polled.map(|events| events.into_iter().for_each(|event| self.follow(event)));
        self.close_on_error(followed);
        std::mem::take(&mut self.events)
    }

    fn follow(&mut self, event: DisplayEvent) {
        let Some(output) = &mut self.output else { return };
        let input = match event {
            DisplayEvent::Link(url) => return output.viewers.link = url,
            DisplayEvent::Guest(guest, name) => return self.events.push(ShareEvent::Joined(guest, name)),
            DisplayEvent::Opened(input) => {
                output.advance(Phase::Open);
                self.launcher.log.write(Entry::WebListening { url: &output.viewers.link, guests: true });
                self.events.push(ShareEvent::Listening(output.viewers.link.clone()));
                input
            }
            DisplayEvent::Input(input) => input,
            _ => return,
        };
        output.follow_input(&input);
        self.events.extend(input.into_iter().map(ShareEvent::Input));
    }

    fn close_on_error(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.close();
            self.events.push(ShareEvent::Failed(format!("{error:#}")));
        }
    }
}
