//! @TITLE@: a graphics lib that draws in a terminal.
//!
//! The arcade turns each frame into the view that the lib asks for, so a lib knows nothing of games or
//! sprites. It shows frames and reports keys.

mod platform;

use arcade_api::prelude::*;
use platform::Tty;
use std::io::{IsTerminal, Write, stdin, stdout};
use std::time::Duration;

/// A terminal sends these for the keys that type nothing.
const KEYS: &[(&str, Key)] = &[
    ("\x1b[A", Key::UP),
    ("\x1b[B", Key::DOWN),
    ("\x1b[C", Key::RIGHT),
    ("\x1b[D", Key::LEFT),
    ("\x1bOP", Key::function(1)),
    ("\x1bOQ", Key::function(2)),
    ("\x1bOR", Key::function(3)),
    ("\x1bOS", Key::function(4)),
    ("\x1b[15~", Key::function(5)),
    ("\x1b[17~", Key::function(6)),
    ("\x1b[18~", Key::function(7)),
    ("\x1b[19~", Key::function(8)),
    ("\x1b[20~", Key::function(9)),
    ("\x7f", Key::BACKSPACE),
];

struct Terminal {
    tty: Tty,
    /// The arcade last heard of this size.
    room: (i32, i32),
    /// The last frame had this size.
    size: (usize, usize),
}

impl GfxLib for Terminal {
    const INFO: LibInfo =
        LibInfo::new("@ID@", "@TITLE@").description("Text in colour").version(env!("CARGO_PKG_VERSION"));

    // On an error the player sees its message, and the arcade tries another lib.
    fn open(_request: &Request) -> Result<Self> {
        if !stdin().is_terminal() || !stdout().is_terminal() {
            return Err("there is no terminal".into());
        }
        let terminal = Self { tty: Tty::take()?, room: (0, 0), size: (0, 0) };
        // The alternate screen, no cursor, no wrapping.
        send("\x1b[?1049h\x1b[?25l\x1b[?7l")?;
        Ok(terminal)
    }

    // A lib with a window asks for `View::PIXELS`.
    fn view(&self) -> View {
        View::CELLS
    }

    fn poll(&mut self, wait: Duration, events: &mut Vec<Event>) -> Result<()> {
        let room = self.tty.size().unwrap_or(self.room);
        if std::mem::replace(&mut self.room, room) != room {
            events.push(Event::new(EventKind::RESIZE, 0).at(room.0, room.1));
            events.push(Event::new(EventKind::REDRAW, 0));
        }
        match self.tty.read(wait) {
            Some(typed) => read_keys(&typed, events),
            None => events.push(Event::new(EventKind::QUIT, 0)),
        }
        Ok(())
    }

    // Called only when the picture has changed.
    fn present(&mut self, frame: &Frame) -> Result<()> {
        let size = (frame.width, frame.height);
        let resized = std::mem::replace(&mut self.size, size) != size;
        let (mut output, mut pen) = (String::from(if resized { "\x1b[0m\x1b[2J" } else { "" }), None);
        let rgb = |Color { r, g, b, .. }| format!("{r};{g};{b}");
        for (row, cells) in frame.cells.chunks(frame.width).enumerate() {
            output += &format!("\x1b[{}H", row + 1);
            // Zero is the right half of a wide character.
            for cell in cells.iter().filter(|cell| cell.glyph != 0) {
                if pen.replace((cell.color, cell.background)) != pen {
                    output += &format!("\x1b[38;2;{};48;2;{}m", rgb(cell.color), rgb(cell.background));
                }
                output.extend(char::from_u32(cell.glyph));
            }
        }
        send(&output)
    }
}

// Gives back all that `open` took, and then `tty` is dropped. It fails only when the terminal is gone.
impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = send("\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l");
    }
}

fn send(text: &str) -> Result<()> {
    stdout().write_all(text.as_bytes())?;
    Ok(stdout().flush()?)
}

fn read_keys(mut typed: &str, events: &mut Vec<Event>) {
    while let Some(first) = typed.chars().next() {
        let rest = &typed[first.len_utf8()..];
        if let Some((bytes, key)) = KEYS.iter().find(|(bytes, _)| typed.starts_with(bytes)) {
            events.push(press(*key));
            typed = &typed[bytes.len()..];
        } else if first == '\x1b' && !rest.is_empty() {
            // A key that this lib does not know.
            typed = rest.trim_start_matches(|next| next != '\x1b');
        } else {
            let is_ctrl_c = first == '\x03';
            events.push(if is_ctrl_c { Event::new(EventKind::QUIT, 0) } else { press(Key::typing(first)) });
            events.extend((!first.is_control()).then(|| Event::new(EventKind::TEXT, first.into())));
            typed = rest;
        }
    }
}

/// A terminal never says that a key came up, so the arcade has to guess.
fn press(key: Key) -> Event {
    Event::key(key, true, EventFlags::NO_RELEASE)
}

export_lib!(Terminal);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_keys_become_events_and_unknown_ones_are_skipped() {
        let mut events = Vec::new();
        read_keys("\x1b[A\r\x1b[99~\x1b", &mut events);
        assert_eq!(events, [Key::UP, Key::ENTER, Key::ESCAPE].map(press));
    }
}
