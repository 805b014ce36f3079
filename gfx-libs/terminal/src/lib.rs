//! This lib shows the arcade as text in a terminal.

#![forbid(unsafe_code)]

use arcade_api::prelude::*;
use arcade_terminal_kit::{CellRenderer, ColorDepth, Glyphs, InputReader, Message, Tty, glyphs};
use std::time::Duration;

struct Terminal {
    reader: InputReader,
    tty: Tty,
    glyphs: Glyphs,
    renderer: CellRenderer,
}

impl GfxLib for Terminal {
    const INFO: LibInfo = LibInfo::new("terminal", "Terminal")
        .description("Text, right here")
        .version(env!("CARGO_PKG_VERSION"))
        .rank(10);
    const WAKES: bool = true;

    fn open(request: &Request) -> Result<Self> {
        Tty::check()?;
        let depth = ColorDepth::from_option(&request.host)?.unwrap_or_else(ColorDepth::from_env);
        let mut reader = InputReader::default();
        let tty = Tty::acquire(reader.sender())?;
        reader.start()?;
        let glyphs = glyphs();
        Ok(Self { reader, tty, glyphs, renderer: CellRenderer::new(depth, glyphs) })
    }

    fn view(&self) -> View {
        self.glyphs.view()
    }

    fn poll(&mut self, wait: Duration, events: &mut Vec<Event>) -> Result<()> {
        for message in self.reader.messages(wait) {
            let Message::Event(event) = message else { continue };
            if event.kind == EventKind::RESIZE {
                self.renderer.resize(event.x as usize, event.y as usize);
                events.push(Event::new(EventKind::REDRAW, 0));
            }
            let (left, top) = self.renderer.origin();
            events.push(if event.is_pointer() {
                event.at(event.x - left as i32, event.y - top as i32)
            } else {
                event
            });
        }
        Ok(())
    }

    fn present(&mut self, frame: &Frame) -> Result<()> {
        self.tty.write_when_free(|| self.renderer.update(frame.width, frame.cells).into());
        Ok(())
    }

    fn waker(&self) -> Option<Waker> {
        Some(self.reader.waker())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.reader.leave(&mut self.tty);
    }
}

export_lib!(Terminal);
