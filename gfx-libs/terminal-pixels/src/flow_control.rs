//! Keeps the lib from sending faster than the terminal shows.
//!
//! SSH takes megabytes before a write blocks, which on a slow link is a minute of lag. So frames end in a
//! query, whose reply says that they have arrived. The query asks for a colour of the palette, because that
//! reply carries a number.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

pub const REPLY_PREFIX: &str = "\x1b]4;";
/// Sequence numbers wrap around at this count.
const SEQUENCE_NUMBERS: usize = 16;
/// Fewer bytes than this are not worth a query.
const MIN_BATCH_BYTES: usize = 512;
/// Frames may queue on the link for this long.
const MAX_QUEUE_DELAY: Duration = Duration::from_millis(50);
/// A query is repeated after this time, in case its reply was lost.
const RETRY_INTERVAL: Duration = Duration::from_secs(2);

pub fn query(number: usize) -> String {
    format!("{REPLY_PREFIX}{number};?\x1b\\")
}

/// A batch is the bytes that were sent before one query.
struct Batch {
    number: usize,
    bytes: usize,
    asked: Instant,
}

pub struct FlowControl {
    /// This is the shortest so far, or `None` for a terminal that does not reply.
    round_trip: Option<Duration>,
    last_number: usize,
    last_query: Instant,
    unqueried_bytes: usize,
    in_flight: VecDeque<Batch>,
    /// Each entry says when a batch was acknowledged, and how many bytes it had.
    acknowledged: VecDeque<(Instant, usize)>,
}

impl FlowControl {
    pub fn new(round_trip: Option<Duration>) -> Self {
        let (last_number, unqueried_bytes, in_flight, acknowledged) = Default::default();
        Self { round_trip, last_number, last_query: Instant::now(), unqueried_bytes, in_flight, acknowledged }
    }

    /// As much may be in flight as has arrived in the last round trip and the slack. So a link that is
    /// merely long is kept full, and a narrow one holds a frame or two.
    pub fn can_send(&mut self, now: Instant) -> bool {
        let window = self.round_trip.unwrap_or_default().saturating_add(MAX_QUEUE_DELAY);
        self.acknowledged.retain(|(time, _)| now - *time < window);
        let acknowledged: usize = self.acknowledged.iter().map(|(_, bytes)| bytes).sum();
        let in_flight: usize = self.in_flight.iter().map(|batch| batch.bytes).sum();
        self.is_idle() || (in_flight <= acknowledged && self.in_flight.len() < SEQUENCE_NUMBERS - 2)
    }

    /// Returns whether every query has had its reply.
    pub fn is_idle(&self) -> bool {
        self.in_flight.is_empty()
    }

    /// Counts a frame, and returns the query to put behind it.
    pub fn sent(&mut self, bytes: usize, now: Instant) -> Option<String> {
        self.round_trip?;
        self.unqueried_bytes += bytes;
        (self.unqueried_bytes >= MIN_BATCH_BYTES).then(|| self.next_query(now))
    }

    pub fn next_query(&mut self, now: Instant) -> String {
        (self.last_number, self.last_query) = ((self.last_number + 1) % SEQUENCE_NUMBERS, now);
        let bytes = std::mem::take(&mut self.unqueried_bytes);
        self.in_flight.push_back(Batch { number: self.last_number, bytes, asked: now });
        query(self.last_number)
    }

    pub fn retry_query(&mut self, now: Instant) -> Option<String> {
        (!self.is_idle() && now - self.last_query >= RETRY_INTERVAL).then(|| {
            self.last_query = now;
            query(self.last_number)
        })
    }

    pub fn handle_reply(&mut self, reply: &str, now: Instant) {
        let number = || reply.strip_prefix(REPLY_PREFIX)?.split(';').next()?.parse::<usize>().ok();
        let Some(number) = number() else { return };
        // The very first reply can come after the probe has given up.
        let round_trip = self.round_trip.get_or_insert(RETRY_INTERVAL);
        if let Some(last) = self.in_flight.iter().position(|batch| batch.number == number) {
            *round_trip = (now - self.in_flight[last].asked).min(*round_trip);
            self.acknowledged.extend(self.in_flight.drain(..=last).map(|batch| (now, batch.bytes)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Sends 60 frames of 5 kB a second for ten seconds, into an endless buffer. Returns how many were
    /// sent, and the longest that one took to be shown. Every `lost`th reply never comes.
    fn play(bytes_per_second: f64, round_trip: Duration, lost: usize) -> (usize, Duration) {
        let (mut flow_control, start) = (FlowControl::new(Some(round_trip)), Instant::now());
        let (mut replies, mut link_free) = (VecDeque::<(Instant, String)>::new(), start);
        let (mut frames, mut lag) = (0, Duration::ZERO);
        for now in (0..600).map(|frame| start + Duration::from_secs(frame) / 60) {
            while let Some((time, reply)) = replies.pop_front_if(|(time, _)| *time <= now) {
                flow_control.handle_reply(&reply, time);
            }
            replies
                .extend(flow_control.retry_query(now).map(|query| (link_free.max(now) + round_trip, query)));
            if flow_control.can_send(now) {
                link_free = link_free.max(now) + Duration::from_secs_f64(5000.0 / bytes_per_second);
                (frames, lag) = (frames + 1, lag.max(link_free - now + round_trip / 2));
                let query = flow_control.sent(5000, now).filter(|_| frames % lost != 0);
                replies.extend(query.map(|query| (link_free + round_trip, query)));
            }
        }
        (frames, lag)
    }

    #[test]
    fn a_narrow_link_is_kept_busy_and_never_far_behind() {
        let (frames, lag) = play(50e3, Duration::from_millis(40), usize::MAX);
        assert!(frames > 65 && lag < Duration::from_millis(350), "{frames} {lag:?}");
    }

    #[test]
    fn a_long_wide_link_gets_nearly_every_frame() {
        let (frames, _) = play(10e6, Duration::from_millis(150), usize::MAX);
        assert!(frames > 520, "{frames}");
    }

    #[test]
    fn lost_answers_do_not_stop_it_for_good() {
        assert!(play(10e6, Duration::from_millis(1), 1).0 >= 5);
    }

    #[test]
    fn a_terminal_that_does_not_answer_is_not_asked_until_it_does() {
        let (mut flow_control, now) = (FlowControl::new(None), Instant::now());
        assert_eq!((flow_control.sent(5000, now), flow_control.can_send(now)), (None, true));
        flow_control.handle_reply("\x1b]4;0;rgb:00/00/00", now);
        assert_eq!((flow_control.sent(5000, now), flow_control.can_send(now)), (Some(query(1)), false));
    }
}
