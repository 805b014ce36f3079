//! Turns the console's records into messages.

use super::records::{self, Record};
use super::{clipboard, console};
use crate::decoder::{Decoder, Message};
use crate::platform::console_keys::{ConsoleKeys, KeyInput};
use crate::platform::console_mouse::ConsoleMouse;
use arcade_api::{Event, EventKind, Result, keyboard};
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::sync::Arc;
use std::time::{Duration, Instant};
use windows_sys::Win32::System::Threading::{CreateEventW, SetEvent};

/// This is the character of Ctrl+C.
const INTERRUPT: u16 = 3;

pub struct Input {
    stop: Arc<OwnedHandle>,
    keys: ConsoleKeys,
    mouse: ConsoleMouse,
    /// The console also reports resizes that leave its window as it was.
    last_size: Option<Event>,
}

/// Dropping it ends the input.
pub struct InputGuard(Arc<OwnedHandle>);

impl Input {
    pub fn open() -> Result<(Self, InputGuard)> {
        // SAFETY: The event has no attributes and no name, and nothing else owns its handle.
        let stop = unsafe { HandleOrNull::from_raw_handle(CreateEventW(std::ptr::null(), 1, 0, std::ptr::null())) };
        let stop = Arc::new(OwnedHandle::try_from(stop)?);
        let (keys, mouse, last_size) = Default::default();
        Ok((Self { stop: stop.clone(), keys, mouse, last_size }, InputGuard(stop)))
    }

    pub fn size(&mut self) -> Result<Event> {
        let window = console::window()?;
        let (columns, rows) = (i32::from(window.Right - window.Left) + 1, i32::from(window.Bottom - window.Top) + 1);
        Ok(*self.last_size.insert(Event::new(EventKind::RESIZE, 0).at(columns, rows)))
    }

    /// Waits for messages. Returns `None` once the guard has been dropped, and fails if the console is gone.
    pub fn read(&mut self, decoder: &mut Decoder) -> Result<Option<Vec<Message>>> {
        let handles = [self.stop.as_raw_handle(), console::input()];
        let records = match records::wait(&handles, decoder.timeout(Instant::now()))? {
            Some(0) => return Ok(None),
            Some(_) => records::read()?,
            None => Vec::new(),
        };
        let (mut messages, now) = (Vec::new(), Instant::now());
        for (index, record) in records.iter().enumerate() {
            for input in self.translate(record, records.get(index + 1))? {
                match input {
                    KeyInput::Event(event) => messages.push(Message::Event(event)),
                    KeyInput::Character(character) => {
                        messages.extend(decoder.decode(character.encode_utf8(&mut [0; 4]).as_bytes(), now));
                    }
                    KeyInput::Paste => messages.extend(keyboard::paste(&clipboard::text()).map(Message::Event)),
                }
            }
        }
        messages.extend(decoder.decode(&[], now));
        Ok(Some(messages))
    }

    fn translate(&mut self, record: &Record, next: Option<&Record>) -> Result<Vec<KeyInput>> {
        let events = match (record, next) {
            (Record::Key(key), Some(Record::Key(next))) => return Ok(self.keys.translate(*key, Some(*next))),
            (Record::Key(key), _) => return Ok(self.keys.translate(*key, None)),
            (Record::Mouse(mouse), _) => {
                // The position counts from the top of the scroll-back buffer.
                let (window, at) = (console::window()?, mouse.dwMousePosition);
                let cell = (i32::from(at.X) - i32::from(window.Left), i32::from(at.Y) - i32::from(window.Top));
                self.mouse.translate(mouse.dwEventFlags, mouse.dwButtonState, cell)
            }
            (Record::Focus(has_come), _) => {
                if !has_come {
                    self.keys.forget_held_keys();
                }
                vec![Event::new(EventKind::FOCUS, (*has_come).into())]
            }
            (Record::Resize, _) => {
                let before = self.last_size;
                Vec::from_iter(Some(self.size()?).filter(|size| Some(*size) != before))
            }
        };
        Ok(events.into_iter().map(KeyInput::Event).collect())
    }
}

impl Drop for InputGuard {
    fn drop(&mut self) {
        // SAFETY: The handle is open, and is an event's.
        unsafe { SetEvent(self.0.as_raw_handle()) };
    }
}

/// Returns the next that the terminal sends within `timeout`, which may be nothing. Ctrl+C is the only key in it.
pub fn read_replies(timeout: Duration) -> Result<String> {
    records::wait(&[console::input()], Some(timeout))?;
    let units = records::read()?.into_iter().filter_map(|record| match record {
        Record::Key(key) if key.is_down && (key.virtual_key == 0 || key.unit == INTERRUPT) => {
            Some(std::iter::repeat_n(key.unit, key.repeats.max(1).into()))
        }
        _ => None,
    });
    Ok(String::from_utf16_lossy(&Vec::from_iter(units.flatten())))
}
