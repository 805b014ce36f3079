//! Tells when the mouse only seems to move, so that it chooses nothing in a dialog.

use arcade_api::{Event, EventKind};

#[derive(Default)]
pub struct RestingPointer {
    expects_jump: bool,
    position: Option<(i32, i32)>,
}

impl RestingPointer {
    /// Call when a window opens under the pointer, or while the pointer is captured and so may be freed.
    pub fn expect_jump(&mut self) {
        self.expects_jump = true;
    }

    /// Returns whether `event` is a move that the player's hand has not made.
    pub fn explains(&mut self, event: Event) -> bool {
        self.expects_jump |= event.kind == EventKind::RESIZE;
        if event.kind != EventKind::MOUSE_MOVE {
            return false;
        }
        let here = Some((event.x, event.y));
        // A system may report the same jump twice.
        let is_resting = std::mem::take(&mut self.expects_jump) || self.position == here;
        self.position = here.filter(|_| is_resting);
        is_resting
    }
}
