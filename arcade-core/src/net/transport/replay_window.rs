//! Remembers which datagrams have come, so that a copy of one is dropped.

#[derive(Default)]
pub struct ReplayWindow {
    newest: u64,
    /// Bit `n` is set if the number `newest - n` has come.
    seen: u128,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrival {
    Newest,
    Overtaken,
}

impl ReplayWindow {
    /// Returns `None` for a number that has come before, or is too old to tell.
    pub fn admit(&mut self, number: u64) -> Option<Arrival> {
        let distance = u32::try_from(number.abs_diff(self.newest)).unwrap_or(u32::MAX);
        if number > self.newest {
            (self.newest, self.seen) = (number, self.seen.unbounded_shl(distance) | 1);
            return Some(Arrival::Newest);
        }
        let bit = 1u128.checked_shl(distance).filter(|bit| self.seen & bit == 0)?;
        self.seen |= bit;
        Some(Arrival::Overtaken)
    }
}

#[cfg(test)]
mod tests {
    use super::Arrival::{Newest, Overtaken};
    use super::*;

    #[test]
    fn each_number_is_admitted_once_and_up_to_127_late() {
        let mut window = ReplayWindow::default();
        for (number, arrival) in [
            (2, Some(Newest)),
            (2, None),
            (1, Some(Overtaken)),
            (5, Some(Newest)),
            (1, None),
            (2, None),
            (131, Some(Newest)),
            (5, None),
            (4, Some(Overtaken)),
            (3, None),
            (u64::MAX, Some(Newest)),
            (131, None),
            (u64::MAX - 126, Some(Overtaken)),
        ] {
            assert_eq!(window.admit(number), arrival, "{number}");
        }
    }
}
