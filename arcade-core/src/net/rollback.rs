//! Rollback: `ggrs` exchanges the pads, guesses those that are late, and says what to play again.

use super::Seat;
use super::ggrs_check::is_safe_to_unpack;
use super::message::Message;
use super::transport::Transport;
use anyhow::{Result, anyhow};
use arcade_api::{Input, Pad};
use ggrs::{GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::time::{Duration, Instant};

/// A press takes effect so much later, which hides a short trip altogether.
const DELAY_SECONDS: f32 = 0.034;
/// The game stands still rather than guess further ahead.
const PREDICTION_SECONDS: f32 = 0.2;
/// `ggrs` holds 128 inputs, and players can be twice the sum of these apart.
const MAX_DELAY: usize = 8;
const MAX_PREDICTION: usize = 48;
/// A player who is ahead lets one tick in so many pass, which the eye does not notice.
const TICKS_BETWEEN_WAITS: u32 = 10;
/// `ggrs` itself would take 200 ms to repeat the input that a stalled match is waiting for.
const REPEAT_AFTER: Duration = Duration::from_millis(30);
/// The transport tells who is gone, so `ggrs` must never think so.
const NEVER: Duration = Duration::from_secs(1 << 30);

struct GgrsConfig;

impl ggrs::Config for GgrsConfig {
    type Input = Pad;
    type InputPredictor = Self;
    /// [`crate::play::Prediction`] keeps the states.
    type State = ();
    type Address = Seat;
}

impl ggrs::InputPredictor<Pad> for GgrsConfig {
    /// What is held stays held, and nothing is pressed again.
    fn predict(last: Pad) -> Pad {
        Pad { held: last.held, pointer_x: last.pointer_x, pointer_y: last.pointer_y, ..Pad::default() }
    }
}

/// `ggrs` takes this for its socket.
#[derive(Clone, Default)]
struct GgrsSocket(Rc<RefCell<Mailbox>>);

#[derive(Default)]
struct Mailbox {
    incoming: Vec<(Seat, ggrs::Message)>,
    outgoing: BTreeMap<Seat, Vec<ggrs::Message>>,
}

impl ggrs::NonBlockingSocket<Seat> for GgrsSocket {
    fn send_to(&mut self, message: &ggrs::Message, seat: &Seat) {
        self.0.borrow_mut().outgoing.entry(*seat).or_default().push(message.clone());
    }

    fn receive_all_messages(&mut self) -> Vec<(Seat, ggrs::Message)> {
        std::mem::take(&mut self.0.borrow_mut().incoming)
    }
}

/// The ticks to play now: from `first` on, in place of any that were played there before.
pub struct TickRange {
    pub first: u64,
    pub inputs: Vec<Input>,
    /// All pads before this tick are known.
    pub certain: u64,
}

pub struct Rollback {
    session: P2PSession<GgrsConfig>,
    socket: GgrsSocket,
    seat: Seat,
    /// This is the number of the match.
    number: u32,
    /// The first frames of `ggrs` have no input and are not played, so tick = frame - delay.
    delay: i32,
    /// This is the last frame that our pad was read in, and the pad.
    read: Option<(i32, Pad)>,
    /// This holds the message with our latest input for each other seat, and when they were last sent.
    latest: (BTreeMap<Seat, ggrs::Message>, Instant),
    since_a_wait: u32,
}

impl Rollback {
    pub fn new(seat: Seat, seats: usize, tick_rate: f32, number: u32) -> Result<Self> {
        let delay = ((DELAY_SECONDS * tick_rate) as usize).min(MAX_DELAY);
        let mut builder = SessionBuilder::<GgrsConfig>::new()
            .with_num_players(seats)?
            .with_fps(tick_rate.round() as usize)?
            .with_input_delay(delay)
            .with_max_prediction_window(
                ((PREDICTION_SECONDS * tick_rate).round() as usize).clamp(2, MAX_PREDICTION),
            )
            .with_disconnect_timeout(NEVER)
            .with_disconnect_notify_delay(NEVER);
        for player in 0..seats {
            let kind = if player == seat { PlayerType::Local } else { PlayerType::Remote(player) };
            builder = builder.add_player(kind, player)?;
        }
        let socket = GgrsSocket::default();
        let (session, latest) =
            (builder.start_p2p_session(socket.clone())?, (BTreeMap::new(), Instant::now()));
        Ok(Self { session, socket, seat, number, delay: delay as i32, read: None, latest, since_a_wait: 0 })
    }

    pub fn receive(&mut self, from: Seat, number: u32, messages: Vec<ggrs::Message>) {
        if number == self.number {
            let messages = messages.into_iter().filter(is_safe_to_unpack);
            self.socket.0.borrow_mut().incoming.extend(messages.map(|message| (from, message)));
        }
    }

    /// Returns whether to let this tick pass, because we are ahead and do more than our share of the guessing.
    pub fn should_wait(&mut self) -> bool {
        self.since_a_wait += 1;
        let waits = self.session.frames_ahead() > 0 && self.since_a_wait >= TICKS_BETWEEN_WAITS;
        if waits {
            self.since_a_wait = 0;
        }
        waits
    }

    /// Exchanges messages, and with `pad_at` moves on by a tick if it may. That is asked once for each tick.
    pub fn step(
        &mut self,
        transport: &Transport,
        pad_at: Option<&mut dyn FnMut(u64) -> Pad>,
    ) -> Result<Option<TickRange>> {
        let stepped = self.poll(pad_at);
        self.send(transport);
        stepped
    }

    /// Does what [`Rollback::step`] does, but sends nothing.
    pub fn poll(&mut self, pad_at: Option<&mut dyn FnMut(u64) -> Pad>) -> Result<Option<TickRange>> {
        // `ggrs` asserts that what it is sent makes sense.
        let stepped = catch_unwind(AssertUnwindSafe(|| {
            self.session.poll_remote_clients();
            self.session.events();
            let is_running = self.session.current_state() == SessionState::Running;
            pad_at.filter(|_| is_running).map(|pad_at| self.advance(pad_at)).transpose()
        }));
        stepped.map_err(|_| anyhow!("the players' inputs do not fit together"))?
    }

    fn advance(&mut self, pad_at: &mut dyn FnMut(u64) -> Pad) -> Result<TickRange> {
        let mut frame = self.session.current_frame();
        let known = self.read.filter(|(read_in, _)| *read_in == frame);
        let (_, pad) = *self.read.insert(known.unwrap_or_else(|| (frame, pad_at(frame as u64))));
        self.session.add_local_input(self.seat, pad)?;
        let requests = self.session.advance_frame()?;
        if known.is_none() {
            let outgoing = &self.socket.0.borrow().outgoing;
            let last = outgoing.iter().filter_map(|(seat, messages)| Some((*seat, messages.last()?.clone())));
            self.latest = (last.collect(), Instant::now());
        }
        let mut inputs = Vec::new();
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, None, None),
                GgrsRequest::LoadGameState { frame: earlier, .. } => frame = earlier,
                GgrsRequest::AdvanceFrame { inputs: pads } => {
                    let pad = |seat| pads.get(seat).map_or_else(Pad::default, |(pad, _): &(Pad, _)| *pad);
                    inputs.push(Input { pads: std::array::from_fn(pad), ..Input::default() });
                }
            }
        }
        inputs.drain(..inputs.len().min((self.delay - frame).max(0) as usize));
        let tick = |frame: i32| (frame - self.delay).max(0) as u64;
        Ok(TickRange { first: tick(frame), inputs, certain: tick(self.session.confirmed_frame() + 1) })
    }

    /// Sends one datagram to each seat, since its headers weigh more than a message.
    fn send(&mut self, transport: &Transport) {
        let mut outgoing = std::mem::take(&mut self.socket.0.borrow_mut().outgoing);
        let (latest, sent) = &mut self.latest;
        if sent.elapsed() > REPEAT_AFTER {
            latest
                .iter()
                .for_each(|(seat, message)| outgoing.entry(*seat).or_default().push(message.clone()));
            *sent = Instant::now();
        }
        for (seat, messages) in outgoing {
            transport.send(seat, Message::Inputs { number: self.number, messages });
        }
    }
}
