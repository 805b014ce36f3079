//! The arcade in a terminal.

#![forbid(unsafe_code)]

use arcade_api::prelude::*;
use arcade_terminal_kit::{Depth, Mail, Reader, Screen, Tty, speaks_utf8};
use std::time::Duration;

struct Terminal {
    reader: Reader,
    tty: Tty,
    screen: Screen,
}

impl GfxLib for Terminal {
    const INFO: LibInfo = LibInfo::new("terminal", "Terminal")
        .description("Text, right here")
        .version(env!("CARGO_PKG_VERSION"))
        .rank(10);
    const WAKES: bool = true;

    fn open(_request: &Request) -> Result<Self> {
        Tty::check()?;
        let reader = Reader::default();
        let tty = Tty::take(reader.sender())?;
        reader.start()?;
        Ok(Self { reader, tty, screen: Screen::new(Depth::here()) })
    }

    fn view(&self) -> View {
        if speaks_utf8() { View::CELLS } else { View::ASCII_CELLS }
    }

    fn poll(&mut self, wait: Duration, events: &mut Vec<Event>) -> Result<()> {
        for mail in self.reader.mail(wait) {
            if let Mail::Answer(answer) = &mail {
                self.tty.hear(answer);
            }
            let Mail::Event(event) = mail else { continue };
            if event.kind == EventKind::RESIZE {
                self.screen.resize(event.x as usize, event.y as usize);
                events.push(Event::new(EventKind::REDRAW, 0));
            }
            let (left, top) = self.screen.origin();
            events.push(if event.is_pointer() {
                event.at(event.x - left as i32, event.y - top as i32)
            } else {
                event
            });
        }
        Ok(())
    }

    fn present(&mut self, frame: &Frame) -> Result<()> {
        self.tty.write_when_free(|| self.screen.update(frame.width, frame.cells).into());
        Ok(())
    }

    fn waker(&self) -> Option<Waker> {
        Some(self.reader.waker())
    }
}

export_lib!(Terminal);
