//! Waits for the system's events and dispatches them, without getting stuck in a modal loop.
//!
//! While the user drags a window, resizes it or has a menu open, the system runs a loop of its own inside the call
//! that dispatches events. The core would take that for a hang. So events are dispatched on a side stack, and a
//! callback that such a loop still makes suspends it. The lib then returns from `poll` and draws, just as if it
//! did so inside that callback.

use super::side_stack::SideStack;
use super::system::Queue;
use arcade_api::{Result, Waker};
use std::rc::Rc;
use std::time::Duration;

pub struct EventLoop {
    queue: Rc<Queue>,
    stack: SideStack,
}

impl EventLoop {
    /// Call it on the window's thread, once the window exists.
    pub fn new() -> Result<Self> {
        Ok(Self { queue: Rc::new(Queue::new()?), stack: SideStack::new()? })
    }

    /// Waits up to `wait` for an event, and calls `dispatch`. During a modal loop it gives that loop a turn instead.
    ///
    /// Nothing else may take events from the system, and the window's callbacks must expect to be suspended.
    pub fn run(&mut self, wait: Duration, dispatch: impl FnOnce() + 'static) {
        let queue = self.queue.clone();
        self.stack.run(move || queue.wait_and_dispatch(wait, dispatch));
    }

    pub fn is_in_modal_loop(&self) -> bool {
        self.stack.is_suspended()
    }

    pub fn waker(&self) -> Waker {
        self.queue.waker()
    }
}
