//! Decides when shaders take too long, and which of them is to blame.

use std::time::Duration;

/// The shaders of one frame may take this long, which is well within the time that a lib has for it.
const MAX_FRAME: Duration = Duration::from_secs(1);
/// Slower frames than this are borne only for a while, since a busy machine has some.
const SLOW_FRAME: Duration = Duration::from_millis(100);
const MAX_SLOW_SPELL: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Budget {
    /// Each shader of this frame has taken this long.
    spent: Vec<(u64, Duration)>,
    /// The slow frames in a row have taken this long.
    slow_spell: Duration,
}

impl Budget {
    /// Returns the shader to give up, if the frame has now taken too long.
    pub fn spend(&mut self, id: u64, time: Duration) -> Option<u64> {
        match self.spent.iter_mut().find(|(known, _)| *known == id) {
            Some((_, spent)) => *spent += time,
            None => self.spent.push((id, time)),
        }
        if self.total() > MAX_FRAME { self.take_slowest() } else { None }
    }

    /// Returns the shader to give up, if frames have been slow for too long.
    pub fn end_frame(&mut self) -> Option<u64> {
        self.slow_spell =
            if self.total() > SLOW_FRAME { self.slow_spell + self.total() } else { Duration::ZERO };
        let slowest = if self.slow_spell > MAX_SLOW_SPELL { self.take_slowest() } else { None };
        self.spent.clear();
        slowest
    }

    fn total(&self) -> Duration {
        self.spent.iter().map(|(_, spent)| *spent).sum()
    }

    fn take_slowest(&mut self) -> Option<u64> {
        let slowest = (0..self.spent.len()).max_by_key(|index| self.spent[*index].1)?;
        self.slow_spell = Duration::ZERO;
        Some(self.spent.swap_remove(slowest).0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_slowest_shader_is_given_up_after_one_very_slow_frame_or_many_slow_ones() {
        let (mut budget, ms) = (Budget::default(), Duration::from_millis);
        assert_eq!(
            [(1, 995), (2, 10), (2, 10)].map(|(id, time)| budget.spend(id, ms(time))),
            [None, Some(1), None]
        );
        let mut frame = |time| budget.spend(1, ms(5)).or(budget.spend(2, ms(time))).or(budget.end_frame());
        assert!([900, 900, 10, 900, 900].into_iter().all(|time| frame(time).is_none()));
        assert_eq!(frame(300), Some(2));
    }
}
