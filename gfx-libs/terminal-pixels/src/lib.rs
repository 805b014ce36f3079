//! This lib shows the arcade's pixels in a terminal, as kitty's graphics, sixel or half blocks.

#![forbid(unsafe_code)]

mod blocks;
mod flow_control;
mod framebuffer;
mod kitty;
mod layout;
mod palette;
mod probe;
mod renderer;
mod sixel;
mod text_overlay;

use arcade_api::prelude::*;
use arcade_terminal_kit::{ColorDepth, InputReader, Message, Tty};
use flow_control::FlowControl;
use probe::Encoding;
use renderer::Renderer;
use std::time::{Duration, Instant};

/// Closing waits this long for a reply that would otherwise be typed into the shell.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

struct TerminalPixels {
    reader: InputReader,
    tty: Tty,
    renderer: Renderer,
    flow_control: FlowControl,
    dropped_a_frame: bool,
}

impl GfxLib for TerminalPixels {
    // It ranks below `terminal`, which looks right in every terminal and on every link.
    const INFO: LibInfo = LibInfo::new("terminal-pixels", "Terminal pixels")
        .description("Pictures, right here")
        .version(env!("CARGO_PKG_VERSION"))
        .rank(5);
    const WAKES: bool = true;

    fn open(request: &Request) -> Result<Self> {
        Tty::check()?;
        let forced = Encoding::forced(&request.host)?;
        let colors = ColorDepth::from_option(&request.host)?;
        let mut reader = InputReader::default();
        let tty = Tty::acquire(reader.sender())?;
        let capabilities = probe::query(&tty, forced)?;
        if capabilities.was_interrupted {
            let flags = EventFlags::CONTROL | EventFlags::NO_RELEASE;
            reader.sender().send(Message::Event(Event::key(Key::typing('c'), true, flags)))?;
        }
        reader.start()?;
        let renderer = Renderer::new(forced, colors, &capabilities, request.scale);
        tty.write(renderer.setup_codes());
        Ok(Self {
            reader,
            tty,
            renderer,
            flow_control: FlowControl::new(capabilities.round_trip),
            dropped_a_frame: false,
        })
    }

    fn view(&self) -> View {
        self.renderer.view()
    }

    fn poll(&mut self, wait: Duration, events: &mut Vec<Event>) -> Result<()> {
        for message in self.reader.messages(wait) {
            match message {
                Message::Event(event) => self.renderer.translate(event, events),
                Message::Reply(reply) => self.flow_control.handle_reply(&reply, Instant::now()),
                Message::Attributes | Message::Wake => {}
            }
        }
        if let Some(query) = self.flow_control.retry_query(Instant::now()) {
            self.tty.write(&query);
        }
        if self.dropped_a_frame && self.flow_control.can_send(Instant::now()) {
            self.dropped_a_frame = false;
            events.push(Event::new(EventKind::REDRAW, 0));
        }
        Ok(())
    }

    fn present(&mut self, frame: &Frame) -> Result<()> {
        self.dropped_a_frame = !self.flow_control.can_send(Instant::now());
        if !self.dropped_a_frame {
            self.tty.write_when_free(|| {
                let mut update = self.renderer.update(frame);
                update
                    .extend(self.flow_control.sent(update.len(), Instant::now()).unwrap_or_default().bytes());
                update
            });
        }
        Ok(())
    }

    fn waker(&self) -> Option<Waker> {
        Some(self.reader.waker())
    }
}

impl Drop for TerminalPixels {
    fn drop(&mut self) {
        self.tty.write(&self.renderer.teardown_codes());
        // The last frame may be cut off before its own query, so another is sent.
        if !self.flow_control.is_idle() {
            self.tty.write(&self.flow_control.next_query(Instant::now()));
        }
        let start = Instant::now();
        for reply in self.reader.leave(&mut self.tty) {
            self.flow_control.handle_reply(&reply, Instant::now());
        }
        while !self.flow_control.is_idle() && start.elapsed() < CLOSE_TIMEOUT {
            for message in self.reader.messages(CLOSE_TIMEOUT.saturating_sub(start.elapsed())) {
                if let Message::Reply(reply) = message {
                    self.flow_control.handle_reply(&reply, Instant::now());
                }
            }
        }
    }
}

export_lib!(TerminalPixels);
