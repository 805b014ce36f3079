//! The arcade in a terminal.

#![forbid(unsafe_code)]

mod colors;
mod input;
mod keys;
mod screen;
mod tty;

use arcade_api::prelude::*;
use colors::Depth;
use input::Reader;
use screen::Screen;
use std::time::Duration;
use tty::Tty;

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
        let reader = Reader::new();
        let tty = Tty::take(reader.sender())?;
        reader.start()?;
        Ok(Self { reader, tty, screen: Screen::new(Depth::detect(|name| std::env::var(name).ok())) })
    }

    fn view(&self) -> View {
        if speaks_utf8() { View::CELLS } else { View::ASCII_CELLS }
    }

    fn poll(&mut self, wait: Duration, events: &mut Vec<Event>) -> Result<()> {
        for event in self.reader.events(wait) {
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
        self.tty.write_when_free(|| self.screen.update(frame.width, frame.cells));
        Ok(())
    }

    fn waker(&self) -> Option<Waker> {
        let sender = self.reader.sender();
        Some(Box::new(move || _ = sender.send(None)))
    }
}

/// By the first of the locale's variables that is set, as the C library decides it.
fn speaks_utf8() -> bool {
    let mut values = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().filter_map(|name| std::env::var(name).ok());
    values
        .find(|value| !value.is_empty())
        .is_some_and(|locale| locale.to_lowercase().replace('-', "").contains("utf8"))
}

export_lib!(Terminal);
