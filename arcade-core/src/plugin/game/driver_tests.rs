//! Runs requests against a backend that is no native code, through the format that workers use.

use super::backend::GameBackend;
use super::driver::GameDriver;
use super::host::Host;
use super::limits::{Outbox, Unchecked, UncheckedSamples};
use super::messages::{Loaded, Packet, Progress, RunSetup};
use super::requests::{
    AndDraw, AnyRequest, Create, Draw, GameRequest, HashState, Load, ReadMemory, Save, Tick,
};
use crate::assets::{Count, EmbeddedFile, ResourceCommand};
use crate::compose::Scene;
use anyhow::{Result, ensure};
use arcade_api::abi::CounterAction;
use arcade_api::{Input, Outcome, Screen};
use serde_bytes::ByteBuf;
use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;
use xxhash_rust::xxh3::xxh3_64;

const STATE: &[u8] = b"state";

type CallLog = Rc<RefCell<Vec<String>>>;

/// It logs its calls, restarts the counter "level" in each tick, and loses with 7 points in tick 1.
struct FakeGame {
    calls: CallLog,
    memory: Vec<u8>,
}

impl FakeGame {
    fn log<T>(&self, call: &str, result: T) -> Result<T> {
        self.calls.borrow_mut().push(call.to_owned());
        Ok(result)
    }
}

fn lend(bytes: &[u8]) -> Unchecked<'_, u8> {
    // SAFETY: the result borrows the slice.
    unsafe { Unchecked::from_raw(bytes.as_ptr(), bytes.len()) }
}

impl GameBackend for FakeGame {
    fn files(&mut self) -> Vec<EmbeddedFile> {
        Vec::new()
    }

    fn adopt<'a>(&'a mut self, _: &'a RunSetup, _: &mut Host) -> Result<Unchecked<'a, u8>> {
        self.log("adopt", lend(&self.memory))
    }

    fn create(&mut self, _: &RunSetup, _: &mut Host) -> Result<()> {
        self.log("create", ())
    }

    fn tick(&mut self, input: &Input, host: &mut Host, progress: &mut Progress) -> Result<()> {
        host.resources.queue(vec![ResourceCommand::Count(CounterAction::START, "level".into())]);
        if input.tick == 1 {
            *progress = Progress { score: 7, outcome: Outcome::LOST, ..Progress::default() };
        }
        self.log("tick", ())
    }

    fn draw(&mut self, _: i64, counts: &[Count], _: &mut Host) -> Result<Scene> {
        let names: Vec<_> = counts.iter().map(|count| &*count.name).collect();
        self.log(&format!("draw({})", names.join(",")), Scene::default())
    }

    fn save(&mut self) -> Result<Option<Unchecked<'_, u8>>> {
        self.log("save", Some(lend(STATE)))
    }

    fn load(&mut self, state: &[u8]) -> Result<()> {
        ensure!(state == STATE, "it is damaged");
        self.log("load", ())
    }

    fn memory(&mut self) -> Result<Unchecked<'_, u8>> {
        self.log("memory", lend(&self.memory))
    }

    fn screen(&mut self) -> Result<Screen> {
        self.log("screen", Screen::default())
    }

    fn samples(&mut self) -> Result<Option<UncheckedSamples<'_>>> {
        self.log("samples", None)
    }

    fn endings(&mut self) -> Result<Cow<'_, str>> {
        self.log("endings", "GB  gbc".into())
    }

    fn receive_packets(&mut self, _: &[Packet]) -> Result<()> {
        self.log("receive", ())
    }

    fn send_packets(&mut self, outbox: &mut Outbox) -> Result<()> {
        outbox.fill([(1, lend(b"hello"))].into_iter())?;
        self.log("send", ())
    }
}

fn start(memory_bytes: usize) -> (GameDriver, CallLog) {
    let calls = CallLog::default();
    (GameDriver::new(Box::new(FakeGame { calls: calls.clone(), memory: vec![0; memory_bytes] })), calls)
}

fn call<R: GameRequest + Into<AnyRequest>>(game: &mut GameDriver, request: R) -> Result<R::Reply> {
    let request: AnyRequest = postcard::from_bytes(&postcard::to_stdvec(&request.into())?)?;
    let reply = request.run(game, &mut Host::new(&mut |_| Err("there are no resources".into())))?;
    Ok(postcard::from_bytes(&postcard::to_stdvec(&reply)?)?)
}

fn tick(number: u64) -> Tick {
    Tick { input: Input { tick: number, ..Input::default() }, ..Tick::default() }
}

#[test]
fn entries_are_called_in_the_order_of_the_contract() {
    let (mut game, calls) = start(0);
    let demo = Create(RunSetup { demo: true, ..RunSetup::default() });
    assert_eq!(call(&mut game, AndDraw(demo, Draw::default())).unwrap().0.file_types.endings, ["gb", "gbc"]);
    assert_eq!(calls.take().join(" "), "create screen endings draw()");

    let packets = vec![Packet { player: 1, data: ByteBuf::from(*b"hello") }];
    let request = AndDraw(Tick { packets: packets.clone(), ..tick(0) }, Draw::default());
    assert_eq!(call(&mut game, request).unwrap().0.packets, packets);
    assert_eq!(calls.take().join(" "), "receive tick screen samples send draw()");
}

#[test]
fn a_counter_that_the_tick_restarts_is_left_out_of_its_draw() {
    let (mut game, calls) = start(0);
    let counts = ["level", "music"].map(|name| Count { name: name.into(), ..Count::default() }).into();
    call(&mut game, AndDraw(tick(0), Draw { best_score: 0, counts })).unwrap();
    assert_eq!(calls.take().last().unwrap(), "draw(music)");
}

#[test]
fn only_an_accepted_state_sets_the_score_and_outcome_back() {
    let (mut game, _) = start(0);
    let load =
        |state: &[u8]| Load { state: ByteBuf::from(state).into(), score: 3, profile: Default::default() };
    let progress_after = |game: &mut _, number| call(game, tick(number)).unwrap().status.progress;
    let lost = progress_after(&mut game, 1);
    assert!(matches!(call(&mut game, load(b"?")), Ok(Loaded::Refused(reason)) if reason == "it is damaged"));
    assert_eq!(progress_after(&mut game, 2), lost);

    let state = call(&mut game, Save).unwrap().unwrap();
    assert_eq!(call(&mut game, HashState).unwrap(), Some(xxh3_64(&state)));
    assert!(matches!(call(&mut game, load(&state)), Ok(Loaded::Accepted(_))));
    assert_eq!(
        progress_after(&mut game, 2),
        Progress { score: 3, outcome: Outcome::PLAYING, ..Progress::default() }
    );
}

#[test]
fn the_limits_hold_for_any_backend() {
    let (mut game, _) = start(crate::store::Memory::MAX_BYTES + 1);
    assert!(call(&mut game, ReadMemory).unwrap_err().to_string().starts_with("its memory is over the limit"));
}
