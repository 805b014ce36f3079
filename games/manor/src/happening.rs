//! What a tick of the night can bring. Points, sounds and words all follow from these.

use crate::errands::Item;
use crate::house::Metal;
use crate::patrol::Kind;
use arcade_kit::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    Stepped {
        at: Point,
    },
    Creaked {
        at: Point,
    },
    Hid,
    /// By anyone, so many cells from the child.
    DoorOpened {
        distance: i32,
    },
    FoundLocked(Metal),
    Unlocked(Metal),
    Took {
        item: Item,
        at: Point,
    },
    Threw,
    MarbleStopped {
        at: Point,
    },
    Worked {
        ticks: u32,
    },
    ChoreDone {
        at: Point,
        left: usize,
    },
    TooEarlyForBed,
    Noticed(Kind),
    Alarmed(Kind),
    LastSeconds,
    Midnight,
    /// By the ghost, if by no patrol.
    Caught(Option<Kind>),
    InBed {
        seconds_left: u32,
        unseen: bool,
    },
}
