//! Steering between hedges, where a turn that is pressed early waits for its opening.

use arcade_kit::Direction;
use serde::{Deserialize, Serialize};

/// Enough for a U-turn. Older wishes than these would take the player by surprise.
const MAX_WISHES: usize = 2;

/// The turns that were asked for and not taken yet, oldest first.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Wishes(Vec<Direction>);

impl Wishes {
    /// Notes a press by a snake that is going `heading`, and says whether it was news.
    pub fn add(&mut self, way: Direction, heading: Direction) -> bool {
        // A change of mind.
        let withdrawn = self.0.pop_if(|last| *last == way.opposite()).is_some();
        let last = self.0.last().copied().unwrap_or(heading);
        if way == last || way == last.opposite() {
            return withdrawn;
        }
        if self.0.len() == MAX_WISHES {
            self.0.remove(0);
        }
        self.0.push(way);
        true
    }

    /// The way to go, of those that are `open`: the first that was wished for, or else straight on, or
    /// else round the corner. At a fork with no wish there is none.
    pub fn choose(&mut self, heading: Direction, open: impl Fn(Direction) -> bool) -> Option<Direction> {
        let ways: Vec<_> =
            Direction::ALL.into_iter().filter(|way| *way != heading.opposite() && open(*way)).collect();
        // Going straight on fulfils no wish: one for that is meant for after the turn before it.
        if let Some(place) = self.0.iter().position(|way| *way != heading && ways.contains(way)) {
            return self.0.drain(..=place).next_back();
        }
        let straight_on = ways.contains(&heading);
        // The corridor that they were meant for ends here, or the player has called them off.
        if !straight_on || self.0.last() == Some(&heading) {
            self.0.clear();
        }
        if straight_on { Some(heading) } else { (ways.len() == 1).then(|| ways[0]) }
    }
}
