//! What the shell knows of the people at a remote lib.

use super::sound_feed::SoundFeed;
use arcade_api::{Event, EventKind};

#[derive(Default)]
pub struct Viewers {
    /// The URL that leads them here.
    pub link: String,
    /// There is a feed only while someone listens.
    pub sound: Option<SoundFeed>,
    count: usize,
    /// These are the last events on the focus and on being hidden, which a lib does not repeat after it was parked.
    presence: [Option<Event>; 2],
}

impl Viewers {
    pub fn follow(&mut self, event: &Event) {
        match (event.kind, event.code) {
            (EventKind::VIEWER, 0) => self.count = self.count.saturating_sub(1),
            (EventKind::VIEWER, _) => self.count += 1,
            (EventKind::FOCUS | EventKind::AWAITS_FOCUS, _) => self.presence[0] = Some(*event),
            (EventKind::HIDDEN, _) => self.presence[1] = Some(*event),
            _ => {}
        }
    }

    pub fn are_there(&self) -> bool {
        self.count > 0
    }

    pub fn presence(&self) -> Vec<Event> {
        self.presence.into_iter().flatten().collect()
    }
}
