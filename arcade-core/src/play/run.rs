//! A game from its creation to its end.

use super::loops::Loops;
use super::plan::{Plan, new_seed};
use crate::assets::{Assets, Overrides};
use crate::audio::{Cue, Samples};
use crate::compose::{Area, Cels, Frame, Placement, Scene};
use crate::plugin::{
    Found, GameCall, GameInfo, GameLink, GameReply, Launcher, Mode, NamedCue, Packet, RunSetup,
};
use crate::store::Folders;
use anyhow::{Context, Result, bail};
use arcade_api::abi::{CueAction, GameFlags};
use arcade_api::{Input, Outcome, Screen};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use xxhash_rust::xxh3::xxh3_64;

/// A run between two ticks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub tick: u64,
    pub score: i64,
    #[serde(with = "serde_bytes")]
    pub state: Vec<u8>,
    pub(super) loops: Loops,
}

pub struct Run {
    /// With the screen and the tick rate as they are now.
    pub info: GameInfo,
    /// The width over the height, if its screen is a picture that may be scaled.
    pub aspect: Option<f32>,
    /// Of the files that it opens, if it is a demo that has been given none.
    pub endings: Vec<String>,
    pub mode: Mode,
    pub setup: RunSetup,
    pub ticks: u64,
    pub score: i64,
    pub outcome: Outcome,
    pub best_score: i64,
    /// The last that was drawn.
    pub scene: Scene,
    pub assets: Assets,
    /// The packets for the next tick, and those that the last one has sent.
    pub arrived: Vec<Packet>,
    pub to_send: Vec<Packet>,
    library: PathBuf,
    overrides: Overrides,
    launcher: Launcher,
    /// None once the game has failed.
    link: Option<GameLink>,
    pub(super) cues: Vec<NamedCue>,
    pub(super) samples: Option<Samples>,
    pub(super) loops: Loops,
    /// Whether the scene was drawn before all that the game waits for had loaded.
    shows_loading: bool,
}

impl Run {
    pub fn start(
        game: &Found<GameInfo>,
        plan: &Plan,
        folders: &Folders,
        launcher: &Launcher,
    ) -> Result<Self> {
        let overrides = Overrides {
            folders: plan.assets.iter().cloned().chain([folders.mods(&game.info.id)]).collect(),
            server: plan.asset_server.clone(),
            cache: folders.served_files(),
            watched: plan.watch,
        };
        Self::create(game, &plan.provided_for(&game.info, folders)?, overrides, launcher)
    }

    /// A new run with this one's setup, of the same game or of another build of it.
    pub fn start_alike(&self, game: &Found<GameInfo>) -> Result<Self> {
        let plan = Plan { best_score: self.best_score, ..Plan::default() }.with_setup(&self.setup);
        Self::create(game, &plan, self.overrides.clone(), &self.launcher)
    }

    fn create(
        game: &Found<GameInfo>,
        plan: &Plan,
        overrides: Overrides,
        launcher: &Launcher,
    ) -> Result<Self> {
        let info = game.info.clone();
        let mode = info.modes[plan.mode_of(&info)?].clone();
        let seed = plan.seed.unwrap_or_else(new_seed);
        let Plan { options, demo, provisions, .. } = plan.clone();
        let setup = RunSetup { seed, mode: mode.id.clone(), options, demo, provisions };
        let (link, embedded) = GameLink::open(game, launcher)?;
        let mut run = Self {
            info,
            aspect: None,
            endings: Vec::new(),
            mode,
            setup: setup.clone(),
            ticks: 0,
            score: 0,
            outcome: Outcome::PLAYING,
            best_score: plan.best_score,
            scene: Scene::default(),
            arrived: Vec::new(),
            to_send: Vec::new(),
            assets: Assets::overridden(embedded, &overrides),
            library: game.path.clone(),
            overrides,
            launcher: launcher.clone(),
            link: Some(link),
            cues: Vec::new(),
            samples: None,
            loops: Loops::default(),
            shows_loading: false,
        };
        let create = GameCall { create: Some(setup), draw: Some(run.best_score), ..GameCall::default() };
        run.endings = run.call(create)?.endings;
        run.shows_loading = !run.assets.counts().is_empty();
        Ok(run)
    }

    /// Goes back to tick 0, in a new worker.
    pub fn start_again(&mut self) -> Result<()> {
        self.link = None;
        *self = self.start_alike(&Found { path: self.library.clone(), info: self.info.clone() })?;
        Ok(())
    }

    pub fn has_failed(&self) -> bool {
        self.link.is_none()
    }

    pub fn is_over(&self) -> bool {
        self.outcome != Outcome::PLAYING
    }

    /// One tick, and with `draw` the frame after it.
    pub fn tick(&mut self, input: &Input, draw: bool) -> Result<()> {
        self.assets.finish_what_is_awaited();
        self.shows_loading = false;
        let input = Input { tick: self.ticks, ..input.clone() };
        let arrived = std::mem::take(&mut self.arrived);
        let reply = self.call(GameCall {
            arrived,
            tick: Some(input),
            counts: if draw { self.assets.counts() } else { Vec::new() },
            draw: draw.then_some(self.best_score),
            ..GameCall::default()
        })?;
        (self.ticks, self.to_send) = (self.ticks + 1, reply.to_send);
        Ok(())
    }

    pub fn draw(&mut self) -> Result<()> {
        self.shows_loading = self.assets.holds_the_game();
        let counts = self.assets.counts();
        self.call(GameCall { draw: Some(self.best_score), counts, ..GameCall::default() }).map(drop)
    }

    /// Whether a tick would first have to wait for a load counter. Whoever shows the game draws instead,
    /// and once more at the end, so that no progress bar is left standing under a countdown.
    pub fn is_loading(&self) -> bool {
        (self.shows_loading || self.assets.holds_the_game()) && !self.has_failed()
    }

    /// The sounds asked for since the last call.
    pub fn take_cues(&mut self) -> impl Iterator<Item = Cue> {
        self.cues.drain(..).flat_map(|NamedCue { action, name, volume, pitch }| {
            let notes = self.assets.notes(&name, action).into_iter();
            notes.map(move |note| Cue::of(note, action, volume, pitch, 0.0))
        })
    }

    /// The sound that the game itself has made in the last tick.
    pub fn take_samples(&mut self) -> Option<Samples> {
        self.samples.take()
    }

    /// What it wants to last.
    pub(super) fn memory(&mut self) -> Result<Vec<u8>> {
        Ok(self.call(GameCall { memory: true, ..GameCall::default() })?.memory.into_vec())
    }

    pub fn drop_cues(&mut self) {
        self.cues.clear();
        self.samples = None;
    }

    /// After a jump in time: the cues that take silence to what should be heard now.
    pub fn cues_from_silence(&mut self) -> Vec<Cue> {
        self.drop_cues();
        self.loops.cues(self.ticks, self.info.tick_rate, &mut self.assets)
    }

    /// None if the game cannot save.
    pub fn snapshot(&mut self) -> Result<Option<Snapshot>> {
        let state = self.call(GameCall { save: true, ..GameCall::default() })?.state;
        Ok(state.map(|state| Snapshot {
            tick: self.ticks,
            score: self.score,
            state: state.into_vec(),
            loops: self.loops.clone(),
        }))
    }

    /// If the game refuses the state, the error says why and the run is as it was.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        let call = GameCall {
            load: Some(snapshot.state.clone().into()),
            loaded_score: snapshot.score,
            ..GameCall::default()
        };
        if let Some(reason) = self.call(call)?.load_refused {
            bail!(reason);
        }
        (self.ticks, self.loops) = (snapshot.tick, snapshot.loops.clone());
        Ok(())
    }

    /// A hash of the saved state, or of the scene and score where the game saves none to go by.
    pub fn checksum(&mut self) -> Result<Checksum> {
        if !self.info.flags.has(GameFlags::LOOSE_STATE)
            && let Some(snapshot) = self.snapshot()?
        {
            return Ok(Checksum(xxh3_64(&snapshot.state)));
        }
        // With no best score and no load counters, which differ from one machine to the next.
        let shown = std::mem::take(&mut self.scene);
        self.call(GameCall { draw: Some(0), ..GameCall::default() })?;
        let scene = std::mem::replace(&mut self.scene, shown);
        Ok(Checksum(scene.checksum(self.score)))
    }

    /// The whole scene, as it would stand in `area`.
    pub fn placement(&self, area: Area) -> Placement {
        Placement {
            tick: self.ticks,
            tick_rate: self.info.tick_rate,
            has_world: true,
            ..Placement::still(area)
        }
    }

    pub fn add_to(&mut self, frame: &mut Frame, placement: Placement, cels: &mut Cels) {
        frame.add(&self.scene, placement, &mut self.assets, cels);
    }

    /// The game's own screen, with nothing over it.
    pub fn frame(&mut self) -> (Frame, Cels) {
        let (mut frame, mut cels) = (Frame::new(self.info.width, self.info.height), Cels::new());
        let placement = self.placement(frame.area());
        self.add_to(&mut frame, placement, &mut cels);
        (frame, cels)
    }

    fn call(&mut self, call: GameCall) -> Result<GameReply> {
        let link = self.link.as_mut().context("it has failed")?;
        let mut reply = link.call(call, &self.assets).inspect_err(|_| self.link = None)?;
        (self.score, self.outcome) = (reply.score, reply.outcome);
        if let Some(scene) = reply.scene.take() {
            self.scene = scene;
        }
        for cue in &mut reply.cues {
            if cue.action == CueAction::PLAY && self.assets.loops(&cue.name) {
                cue.action = CueAction::LOOP;
            }
            self.loops.follow(cue, self.ticks);
        }
        self.cues.append(&mut reply.cues);
        self.samples = reply.samples.take().or(self.samples.take());
        self.adopt(reply.screen);
        Ok(reply)
    }

    fn adopt(&mut self, Screen { width, height, aspect, tick_rate }: Screen) {
        let GameInfo { width: own_width, height: own_height, .. } = &mut self.info;
        for (own, side) in [(own_width, width), (own_height, height)] {
            *own = if side > 0 { side as i32 } else { *own };
        }
        self.info.tick_rate = if tick_rate > 0.0 { tick_rate } else { self.info.tick_rate };
        self.aspect = (aspect > 0.0).then_some(aspect).or(self.aspect);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksum(pub u64);

impl std::fmt::Display for Checksum {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{:016x}", self.0)
    }
}
