//! Translates the mouse records of a Windows console.

use arcade_api::{Event, EventKind};

const MOVED: u32 = 1;
const WHEELED: u32 = 4;
const WHEELED_SIDEWAYS: u32 = 8;
const NOTCH: i32 = 120;

#[derive(Default)]
pub struct ConsoleMouse {
    /// The bits are those of the left, right and middle buttons.
    buttons: u32,
    /// A touchpad turns the wheel by less than a notch at a time.
    turned: i32,
}

impl ConsoleMouse {
    /// Takes a record's event flags and button state, and its cell in the window.
    pub fn translate(&mut self, flags: u32, state: u32, (x, y): (i32, i32)) -> Vec<Event> {
        if flags & WHEELED_SIDEWAYS != 0 {
            return Vec::new();
        }
        if flags & WHEELED != 0 {
            self.turned += state as i32 >> 16;
            let notches = self.turned / NOTCH;
            if notches == 0 {
                return Vec::new();
            }
            // A pseudoconsole counts 128 for a notch, so the remainder must not add up.
            self.turned = 0;
            return vec![Event::new(EventKind::WHEEL, 0).at(0, -notches)];
        }
        let changed = std::mem::replace(&mut self.buttons, state) ^ state;
        let clicks = (0..3).filter(|button| changed >> button & 1 != 0).map(|button| {
            Event::new(
                if state >> button & 1 != 0 { EventKind::MOUSE_DOWN } else { EventKind::MOUSE_UP },
                button,
            )
        });
        let motion = (flags & MOVED != 0).then_some(Event::new(EventKind::MOUSE_MOVE, 0));
        motion.into_iter().chain(clicks).map(|event| event.at(x, y)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buttons_are_told_from_their_state() {
        const DOUBLE_CLICK: u32 = 2;
        let mut mouse = ConsoleMouse::default();
        let records = [(0, 1), (MOVED, 1), (DOUBLE_CLICK, 3), (0, 4)];
        let events = records.into_iter().flat_map(|(flags, state)| mouse.translate(flags, state, (4, 5)));
        let (down, up) = (EventKind::MOUSE_DOWN, EventKind::MOUSE_UP);
        let expected = [(down, 0), (EventKind::MOUSE_MOVE, 0), (down, 1), (up, 0), (up, 1), (down, 2)];
        assert_eq!(Vec::from_iter(events), expected.map(|(kind, code)| Event::new(kind, code).at(4, 5)));
    }

    #[test]
    fn the_wheel_counts_whole_notches_towards_the_user() {
        let notches = |flags, turns: &[i32]| {
            let mut mouse = ConsoleMouse::default();
            let events = turns.iter().flat_map(|turn| mouse.translate(flags, (turn << 16) as u32, (4, 5)));
            Vec::from_iter(events.map(|event| event.y))
        };
        assert_eq!(notches(WHEELED, &[120, -240, -40, -40, -40]), [-1, 2, 1]);
        assert_eq!(notches(WHEELED, &[-128; 30]), [1; 30]);
        assert_eq!(notches(WHEELED_SIDEWAYS, &[120]), [0; 0]);
    }
}
