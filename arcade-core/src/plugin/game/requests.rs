//! What the core can ask of a game. Each request is one round trip, and has its own type of reply.

use super::driver::GameDriver;
use super::host::Host;
use super::limits;
use super::messages::{Created, GameStatus, Loaded, Packet, RunSetup, Ticked};
use crate::assets::Count;
use crate::compose::Scene;
use crate::plugin::protocol::{CALL_DEADLINE, OPEN_DEADLINE};
use crate::store::{Profile, ProfileChanges};
use anyhow::Result;
use arcade_api::Input;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::sync::Arc;
use std::time::Duration;
use xxhash_rust::xxh3::xxh3_64;

pub trait GameRequest {
    type Reply: Serialize + DeserializeOwned;
    const DEADLINE: Duration = CALL_DEADLINE;

    fn run(self, game: &mut GameDriver, host: &mut Host) -> Result<Self::Reply>;

    /// Holds a worker's reply to the limits again, since the game's code runs there and may have written it.
    fn check(_reply: &Self::Reply) -> Result<()> {
        Ok(())
    }
}

/// Asks for the memory that a run should begin with. It comes before `Create`.
#[derive(Serialize, Deserialize)]
pub struct Adopt(pub RunSetup);

impl GameRequest for Adopt {
    type Reply = ByteBuf;
    const DEADLINE: Duration = OPEN_DEADLINE;

    fn run(self, game: &mut GameDriver, host: &mut Host) -> Result<ByteBuf> {
        game.adopt(&self.0, host).map(ByteBuf::from)
    }

    fn check(memory: &ByteBuf) -> Result<()> {
        ReadMemory::check(memory)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Create(pub RunSetup);

impl GameRequest for Create {
    type Reply = Created;
    const DEADLINE: Duration = OPEN_DEADLINE;

    fn run(self, game: &mut GameDriver, host: &mut Host) -> Result<Created> {
        game.create(&self.0, host)
    }

    fn check(created: &Created) -> Result<()> {
        limits::screen(created.status.screen).map(drop)
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Tick {
    pub input: Input,
    /// The game receives these just before the tick.
    pub packets: Vec<Packet>,
    /// These values of the profile have changed outside the run.
    pub profile: ProfileChanges,
}

impl GameRequest for Tick {
    type Reply = Ticked;

    fn run(self, game: &mut GameDriver, host: &mut Host) -> Result<Ticked> {
        game.tick(&self.input, &self.packets, &self.profile, host)
    }

    fn check(ticked: &Ticked) -> Result<()> {
        limits::ticked(ticked)
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Draw {
    pub best_score: i64,
    /// The load counters as they stand when the request is sent.
    pub counts: Vec<Count>,
}

impl GameRequest for Draw {
    type Reply = Scene;

    fn run(self, game: &mut GameDriver, host: &mut Host) -> Result<Scene> {
        game.draw(self.best_score, self.counts, host)
    }
}

/// Asks for [`Scene::exact_hash`] of what a `Draw` would give, which spares sending the scene.
#[derive(Serialize, Deserialize)]
pub struct HashScene;

impl GameRequest for HashScene {
    type Reply = u64;

    fn run(self, game: &mut GameDriver, host: &mut Host) -> Result<u64> {
        Draw::default().run(game, host)?.exact_hash()
    }
}

/// A `Create` or a `Tick`, and then a `Draw` in the same round trip.
#[derive(Serialize, Deserialize)]
pub struct AndDraw<R>(pub R, pub Draw);

impl<R: GameRequest> GameRequest for AndDraw<R> {
    type Reply = (R::Reply, Scene);
    const DEADLINE: Duration = R::DEADLINE;

    fn run(self, game: &mut GameDriver, host: &mut Host) -> Result<Self::Reply> {
        Ok((self.0.run(game, host)?, self.1.run(game, host)?))
    }

    fn check((reply, scene): &Self::Reply) -> Result<()> {
        R::check(reply).and_then(|()| Draw::check(scene))
    }
}

/// Asks for the game's state. The reply is `None` if it has none to give just now.
#[derive(Serialize, Deserialize)]
pub struct Save;

impl GameRequest for Save {
    type Reply = Option<ByteBuf>;

    fn run(self, game: &mut GameDriver, _: &mut Host) -> Result<Self::Reply> {
        Ok(game.save()?.map(ByteBuf::from))
    }

    fn check(state: &Self::Reply) -> Result<()> {
        state.iter().try_for_each(|state| limits::state(state.as_slice().into()).map(drop))
    }
}

/// Asks for a hash of what `Save` would give, which spares sending a large state.
#[derive(Serialize, Deserialize)]
pub struct HashState;

impl GameRequest for HashState {
    type Reply = Option<u64>;

    fn run(self, game: &mut GameDriver, _: &mut Host) -> Result<Self::Reply> {
        Ok(game.save()?.map(xxh3_64))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Load {
    pub state: Arc<ByteBuf>,
    /// The score and the profile are those of the time when the state was saved.
    pub score: i64,
    pub profile: Profile,
}

impl GameRequest for Load {
    type Reply = Loaded;

    fn run(self, game: &mut GameDriver, _: &mut Host) -> Result<Loaded> {
        game.load(&self.state, self.score, self.profile)
    }

    fn check(loaded: &Loaded) -> Result<()> {
        match loaded {
            Loaded::Accepted(status) => limits::screen(status.screen).map(drop),
            Loaded::Refused(_) => Ok(()),
        }
    }
}

/// Loads a state of the build before this one, under `--watch`.
#[derive(Serialize, Deserialize)]
pub struct CarryOver(pub Load);

impl GameRequest for CarryOver {
    type Reply = Loaded;
    const DEADLINE: Duration = OPEN_DEADLINE;

    fn run(self, game: &mut GameDriver, host: &mut Host) -> Result<Loaded> {
        game.carry_over(&self.0.state, self.0.score, self.0.profile, host)
    }

    fn check(loaded: &Loaded) -> Result<()> {
        Load::check(loaded)
    }
}

/// Says that watched files have changed. The game hears of it only if these are given, since it has read them.
#[derive(Serialize, Deserialize)]
pub struct FilesChanged(pub Option<Vec<String>>);

impl GameRequest for FilesChanged {
    /// The text says why the game has kept its old data.
    type Reply = (GameStatus, Option<String>);
    const DEADLINE: Duration = OPEN_DEADLINE;

    fn run(self, game: &mut GameDriver, host: &mut Host) -> Result<Self::Reply> {
        game.files_changed(self.0.as_deref(), host)
    }

    fn check((status, _): &Self::Reply) -> Result<()> {
        limits::screen(status.screen).map(drop)
    }
}

/// Asks for the bytes that the game wants to keep between runs.
#[derive(Serialize, Deserialize)]
pub struct ReadMemory;

impl GameRequest for ReadMemory {
    type Reply = ByteBuf;

    fn run(self, game: &mut GameDriver, _: &mut Host) -> Result<ByteBuf> {
        game.memory().map(ByteBuf::from)
    }

    fn check(memory: &ByteBuf) -> Result<()> {
        limits::memory(memory.as_slice().into()).map(drop)
    }
}

macro_rules! wire_format {
    ($($variant:ident($request:ty)),* $(,)?) => {
        /// A request on its way to a worker. Only the types listed here can be sent.
        #[derive(Serialize, Deserialize)]
        pub enum AnyRequest {
            $($variant($request)),*
        }

        /// This is written with no tag, so the core reads it as the `Reply` of the request that it sent.
        #[derive(Serialize)]
        #[serde(untagged)]
        pub enum AnyReply {
            $($variant(<$request as GameRequest>::Reply)),*
        }

        impl AnyRequest {
            pub fn run(self, game: &mut GameDriver, host: &mut Host) -> Result<AnyReply> {
                match self {
                    $(Self::$variant(request) => request.run(game, host).map(AnyReply::$variant)),*
                }
            }
        }

        $(impl From<$request> for AnyRequest {
            fn from(request: $request) -> Self {
                Self::$variant(request)
            }
        })*
    };
}

wire_format! {
    Adopt(Adopt),
    Create(Create),
    CreateAndDraw(AndDraw<Create>),
    Tick(Tick),
    TickAndDraw(AndDraw<Tick>),
    Draw(Draw),
    HashScene(HashScene),
    Save(Save),
    HashState(HashState),
    Load(Load),
    ReadMemory(ReadMemory),
    FilesChanged(FilesChanged),
    CarryOver(CarryOver),
}
