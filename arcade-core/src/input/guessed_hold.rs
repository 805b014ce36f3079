//! Guesses for how long a key is down, where its release is never reported.

/// A press counts as held for this long. That is longer than the gap between a keyboard's repeats, and short
/// enough that a tap stays a tap.
const TAP_SECONDS: f32 = 0.12;
/// A key that another has silenced lasts this long after it, which bridges the gap between two taps of that other,
/// and the usual wait for its first repeat.
const SILENCED_SECONDS: f32 = 0.55;

#[derive(Clone, Copy)]
pub struct GuessedHold {
    tick_rate: f32,
    ticks_left: u32,
    /// This many ticks have passed since the key last came.
    age: u32,
    state: State,
}

#[derive(Clone, Copy)]
enum State {
    Tapped,
    /// The key came again after this many ticks.
    Repeating {
        interval: u32,
    },
    /// It was repeating when another key took the repeats over.
    Silenced,
}

impl GuessedHold {
    /// `earlier` is the hold that the same key still had.
    pub fn press(earlier: Option<Self>, tick_rate: f32) -> Self {
        let state = match earlier {
            Some(Self { state: State::Tapped | State::Repeating { .. }, age, .. }) => {
                State::Repeating { interval: age }
            }
            _ => State::Tapped,
        };
        Self { tick_rate, ticks_left: (TAP_SECONDS * tick_rate).ceil() as u32, age: 0, state }
    }

    /// Call this when another key comes, with that key's hold. A terminal repeats only the latest key.
    pub fn outlast(&mut self, other: Self) {
        match self.state {
            // If a repeat is overdue, the key has come up already.
            State::Repeating { interval } if self.age <= interval + 1 => self.state = State::Silenced,
            State::Silenced => {}
            State::Tapped | State::Repeating { .. } => return,
        }
        self.ticks_left = match other.state {
            State::Repeating { .. } => other.ticks_left,
            State::Tapped | State::Silenced => (SILENCED_SECONDS * self.tick_rate).ceil() as u32,
        };
    }

    pub fn advance(&mut self) {
        (self.ticks_left, self.age) = (self.ticks_left.saturating_sub(1), self.age + 1);
    }

    pub fn is_over(self) -> bool {
        self.ticks_left == 0
    }
}
