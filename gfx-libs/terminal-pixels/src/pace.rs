//! Sending no faster than the terminal shows.
//!
//! SSH takes megabytes before a write blocks, which on a slow link is a minute of lag. So frames end
//! in a question, whose answer says that they have arrived. It asks for a colour of the palette:
//! that answer carries a number, and crossterm lets it through.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

pub const ANSWER: &str = "\x1b]4;";
/// Questions count round so many colours.
const NUMBERS: usize = 16;
/// Less than this is not worth a question.
const LEAST_BYTES: usize = 512;
/// How long frames may queue on the link.
const SLACK: Duration = Duration::from_millis(50);
/// In case an answer was lost.
const ASK_AGAIN_AFTER: Duration = Duration::from_secs(2);

pub fn question(number: usize) -> String {
    format!("{ANSWER}{number};?\x1b\\")
}

/// The bytes before a question.
struct Batch {
    number: usize,
    bytes: usize,
    asked: Instant,
}

pub struct Pace {
    /// The shortest so far; none for a terminal that does not answer.
    round_trip: Option<Duration>,
    last_number: usize,
    last_asked: Instant,
    unasked_bytes: usize,
    on_the_way: VecDeque<Batch>,
    /// When, and how many bytes.
    arrived: VecDeque<(Instant, usize)>,
}

impl Pace {
    pub fn new(round_trip: Option<Duration>) -> Self {
        let (last_number, unasked_bytes, on_the_way, arrived) = Default::default();
        Self { round_trip, last_number, last_asked: Instant::now(), unasked_bytes, on_the_way, arrived }
    }

    /// As much may be on the way as has arrived in the last round trip and the slack. So a link
    /// that is merely long is kept full, and a narrow one holds a frame or two.
    pub fn has_room(&mut self, now: Instant) -> bool {
        let lately = self.round_trip.unwrap_or_default().saturating_add(SLACK);
        self.arrived.retain(|(time, _)| now - *time < lately);
        let arrived: usize = self.arrived.iter().map(|(_, bytes)| bytes).sum();
        let on_the_way: usize = self.on_the_way.iter().map(|batch| batch.bytes).sum();
        self.is_settled() || (on_the_way <= arrived && self.on_the_way.len() < NUMBERS - 2)
    }

    /// Whether no answer is due.
    pub fn is_settled(&self) -> bool {
        self.on_the_way.is_empty()
    }

    /// Counts a frame, and gives the question to put behind it.
    pub fn sent(&mut self, bytes: usize, now: Instant) -> Option<String> {
        self.round_trip?;
        self.unasked_bytes += bytes;
        (self.unasked_bytes >= LEAST_BYTES).then(|| self.ask(now))
    }

    pub fn ask(&mut self, now: Instant) -> String {
        (self.last_number, self.last_asked) = ((self.last_number + 1) % NUMBERS, now);
        let bytes = std::mem::take(&mut self.unasked_bytes);
        self.on_the_way.push_back(Batch { number: self.last_number, bytes, asked: now });
        question(self.last_number)
    }

    pub fn ask_again(&mut self, now: Instant) -> Option<String> {
        (!self.is_settled() && now - self.last_asked >= ASK_AGAIN_AFTER).then(|| {
            self.last_asked = now;
            question(self.last_number)
        })
    }

    pub fn hear(&mut self, answer: &str, now: Instant) {
        let number = || answer.strip_prefix(ANSWER)?.split(';').next()?.parse::<usize>().ok();
        let Some(number) = number() else { return };
        // The very first answer can come after the probe has given up.
        let round_trip = self.round_trip.get_or_insert(ASK_AGAIN_AFTER);
        if let Some(last) = self.on_the_way.iter().position(|batch| batch.number == number) {
            *round_trip = (now - self.on_the_way[last].asked).min(*round_trip);
            self.arrived.extend(self.on_the_way.drain(..=last).map(|batch| (now, batch.bytes)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ten seconds of 60 frames of 5 kB, into a buffer with no end. Gives the frames that were sent,
    /// and the longest that one took to be shown. Every `lost`th answer never comes.
    fn play(bytes_per_second: f64, round_trip: Duration, lost: usize) -> (usize, Duration) {
        let (mut pace, start) = (Pace::new(Some(round_trip)), Instant::now());
        let (mut answers, mut link_free) = (VecDeque::<(Instant, String)>::new(), start);
        let (mut frames, mut lag) = (0, Duration::ZERO);
        for now in (0..600).map(|frame| start + Duration::from_secs(frame) / 60) {
            while let Some((time, answer)) = answers.pop_front_if(|(time, _)| *time <= now) {
                pace.hear(&answer, time);
            }
            answers.extend(pace.ask_again(now).map(|question| (link_free.max(now) + round_trip, question)));
            if pace.has_room(now) {
                link_free = link_free.max(now) + Duration::from_secs_f64(5000.0 / bytes_per_second);
                (frames, lag) = (frames + 1, lag.max(link_free - now + round_trip / 2));
                let question = pace.sent(5000, now).filter(|_| frames % lost != 0);
                answers.extend(question.map(|question| (link_free + round_trip, question)));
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
        let (mut pace, now) = (Pace::new(None), Instant::now());
        assert_eq!((pace.sent(5000, now), pace.has_room(now)), (None, true));
        pace.hear("\x1b]4;0;rgb:00/00/00", now);
        assert_eq!((pace.sent(5000, now), pace.has_room(now)), (Some(question(1)), false));
    }
}
