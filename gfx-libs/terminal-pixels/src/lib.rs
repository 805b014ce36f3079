//! The arcade's pixels in a terminal: kitty's graphics, sixel or half blocks.

#![forbid(unsafe_code)]

mod blocks;
mod canvas;
mod kitty;
mod layout;
mod lettering;
mod pace;
mod palette;
mod picture;
mod probe;
mod sixel;

use arcade_api::prelude::*;
use arcade_terminal_kit::{Mail, Reader, Tty};
use canvas::Canvas;
use pace::Pace;
use probe::Encoding;
use std::time::{Duration, Instant};

/// How long closing waits for an answer that would else be typed into the shell.
const LAST_ANSWER: Duration = Duration::from_secs(1);

struct TerminalPixels {
    reader: Reader,
    tty: Tty,
    canvas: Canvas,
    pace: Pace,
    dropped_a_frame: bool,
}

impl GfxLib for TerminalPixels {
    // Below `terminal`, which looks right in every terminal and on every link.
    const INFO: LibInfo = LibInfo::new("terminal-pixels", "Terminal pixels")
        .description("Pictures, right here")
        .version(env!("CARGO_PKG_VERSION"))
        .rank(5);
    const WAKES: bool = true;

    fn open(request: &Request) -> Result<Self> {
        Tty::check()?;
        let forced = Encoding::forced()?;
        let reader = Reader::default();
        let tty = Tty::take(reader.sender())?;
        let answers = probe::ask(&tty, forced)?;
        if answers.was_interrupted {
            let flags = EventFlags::CONTROL | EventFlags::NO_RELEASE;
            reader.sender().send(Mail::Event(Event::key(Key::typing('c'), true, flags)))?;
        }
        reader.start()?;
        let canvas = Canvas::new(forced, &answers, request.scale);
        tty.write(canvas.opening());
        Ok(Self { reader, tty, canvas, pace: Pace::new(answers.round_trip), dropped_a_frame: false })
    }

    fn view(&self) -> View {
        self.canvas.view()
    }

    fn poll(&mut self, wait: Duration, events: &mut Vec<Event>) -> Result<()> {
        for mail in self.reader.mail(wait) {
            match mail {
                Mail::Event(event) => self.canvas.translate(event, events),
                Mail::Answer(answer) => {
                    self.tty.hear(&answer);
                    self.pace.hear(&answer, Instant::now());
                }
                Mail::Wake => {}
            }
        }
        if let Some(question) = self.pace.ask_again(Instant::now()) {
            self.tty.write(&question);
        }
        if self.dropped_a_frame && self.pace.has_room(Instant::now()) {
            self.dropped_a_frame = false;
            events.push(Event::new(EventKind::REDRAW, 0));
        }
        Ok(())
    }

    fn present(&mut self, frame: &Frame) -> Result<()> {
        self.dropped_a_frame = !self.pace.has_room(Instant::now());
        if !self.dropped_a_frame {
            self.tty.write_when_free(|| {
                let mut update = self.canvas.update(frame);
                update.extend(self.pace.sent(update.len(), Instant::now()).unwrap_or_default().bytes());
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
        self.tty.write(&self.canvas.closing());
        // A question of its own, since the last frame may be broken off before the one at its end.
        if !self.pace.is_settled() {
            self.tty.write(&self.pace.ask(Instant::now()));
        }
        self.tty.leave_the_screen();
        let start = Instant::now();
        while !self.pace.is_settled() && start.elapsed() < LAST_ANSWER {
            for mail in self.reader.mail(LAST_ANSWER.saturating_sub(start.elapsed())) {
                if let Mail::Answer(answer) = mail {
                    self.pace.hear(&answer, Instant::now());
                }
            }
        }
    }
}

export_lib!(TerminalPixels);
