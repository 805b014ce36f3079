//! Spaces out what strangers can make the host do.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::time::{Duration, Instant};

/// After one turn, the next of the same source waits this long.
const DELAY_PER_SOURCE: Duration = Duration::from_secs(1);
/// The next from anywhere waits this long, against a guesser with many addresses.
const GLOBAL_DELAY: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct RateLimiter {
    /// This says when each source last had a turn.
    turns: HashMap<IpAddr, Instant>,
}

impl RateLimiter {
    /// Returns whether it is the turn of `address`, and if so begins the delays.
    pub fn take_turn(&mut self, address: IpAddr, now: Instant) -> bool {
        let delay = |other: &IpAddr| if *other == source(address) { DELAY_PER_SOURCE } else { GLOBAL_DELAY };
        let is_allowed = self.turns.iter().all(|(other, at)| now - *at >= delay(other));
        if is_allowed {
            self.turns.retain(|_, at| now - *at < DELAY_PER_SOURCE);
            self.turns.insert(source(address), now);
        }
        is_allowed
    }

    /// Ends the delays of the turn that `address` took at `taken`, and of no other.
    pub fn refund(&mut self, address: IpAddr, taken: Instant) {
        self.turns.retain(|other, at| (*other, *at) != (source(address), taken));
    }
}

/// With IPv6, one household has all the addresses of a /64.
pub fn source(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minute_holds_60_guesses_from_one_source_and_600_from_all() {
        let judged = |address: fn(u16) -> IpAddr| {
            let (mut rate_limiter, start) = (RateLimiter::default(), Instant::now());
            let guess = |ms: &u16| {
                let now = start + Duration::from_millis((*ms).into());
                rate_limiter.take_turn(address(*ms), now)
            };
            (0..60_000).filter(guess).count()
        };
        assert_eq!(judged(|_| [192, 0, 2, 7].into()), 60);
        assert_eq!(judged(|ms| [0x2001, 0xdb8, 0, 0, 0, 0, 0, ms].into()), 60);
        assert_eq!(judged(|ms| [0x2001, 0xdb8, ms, 0, 0, 0, 0, 1].into()), 600);
    }

    #[test]
    fn a_refund_frees_its_own_turn_and_no_later_one() {
        let (mut rate_limiter, address, first) =
            (RateLimiter::default(), [192, 0, 2, 7].into(), Instant::now());
        let second = first + DELAY_PER_SOURCE;
        assert!(rate_limiter.take_turn(address, first) && rate_limiter.take_turn(address, second));
        rate_limiter.refund(address, first);
        assert!(!rate_limiter.take_turn(address, second));
        rate_limiter.refund(address, second);
        assert!(rate_limiter.take_turn(address, second));
    }
}
