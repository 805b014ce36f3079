//! A game from its creation to its end.

use crate::assets::{Assets, Source};
use crate::audio::Cue;
use crate::compose::{Area, Cels, Frame, Placement, Scene};
use crate::plugin::{Found, GameCall, GameInfo, GameLink, GameReply, Launcher, Mode, RunSetup};
use crate::store::Folders;
use crate::text::suggestion;
use anyhow::{Context, Result};
use arcade_api::{Input, Outcome};
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use xxhash_rust::xxh3::xxh3_64;

/// How to begin a run. What is left out is the default, or left to chance.
#[derive(Clone, Default)]
pub struct Plan {
    pub mode: Option<String>,
    pub seed: Option<u64>,
    pub options: Vec<(String, String)>,
    pub assets: Option<PathBuf>,
    pub demo: bool,
    /// For `draw` to show.
    pub best_score: i64,
}

impl Plan {
    /// The index of the planned mode among the game's.
    pub fn mode_of(&self, game: &GameInfo) -> Result<usize> {
        let Some(wanted) = &self.mode else { return Ok(0) };
        game.modes.iter().position(|mode| mode.id == *wanted).with_context(|| {
            let ids: Vec<&str> = game.modes.iter().map(|mode| &*mode.id).collect();
            format!(
                "{} has no mode \"{wanted}\" among {}{}",
                game.id,
                ids.join(", "),
                suggestion(wanted, ids.clone())
            )
        })
    }
}

pub struct Run {
    pub info: GameInfo,
    pub mode: Mode,
    pub seed: u64,
    pub demo: bool,
    pub ticks: u64,
    pub score: i64,
    pub outcome: Outcome,
    pub best_score: i64,
    /// The last that was drawn.
    pub scene: Scene,
    pub assets: Assets,
    link: GameLink,
    cues: Vec<Cue>,
}

impl Run {
    pub fn start(
        game: &Found<GameInfo>,
        plan: &Plan,
        folders: &Folders,
        launcher: &Launcher,
    ) -> Result<Self> {
        let info = game.info.clone();
        let mode = info.modes[plan.mode_of(&info)?].clone();
        // Short enough to type, and exact in any JSON reader.
        let seed = plan.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
        let setup = RunSetup { seed, mode: mode.id.clone(), options: plan.options.clone(), demo: plan.demo };
        let (link, embedded) = GameLink::open(&game.path, launcher)?;
        let folders = plan.assets.iter().cloned().chain([folders.mods(&info.id)]).collect();
        let mut run = Self {
            info,
            mode,
            seed,
            demo: plan.demo,
            ticks: 0,
            score: 0,
            outcome: Outcome::PLAYING,
            best_score: plan.best_score,
            scene: Scene::default(),
            assets: Assets::new(Source { folders, embedded }),
            link,
            cues: Vec::new(),
        };
        run.call(GameCall { create: Some(setup), draw: Some(run.best_score), ..GameCall::default() })?;
        Ok(run)
    }

    pub fn is_over(&self) -> bool {
        self.outcome != Outcome::PLAYING
    }

    /// One tick, and with `draw` the frame after it.
    pub fn tick(&mut self, input: &Input, draw: bool) -> Result<()> {
        let input = Input { tick: self.ticks, ..input.clone() };
        self.call(GameCall {
            tick: Some(input),
            draw: draw.then_some(self.best_score),
            ..GameCall::default()
        })?;
        self.ticks += 1;
        Ok(())
    }

    pub fn draw(&mut self) -> Result<()> {
        self.call(GameCall { draw: Some(self.best_score), ..GameCall::default() }).map(drop)
    }

    /// The sounds asked for since the last call.
    pub fn take_cues(&mut self) -> impl Iterator<Item = Cue> {
        self.cues.drain(..)
    }

    /// A hash of the saved state, or of the scene and score where the game saves none.
    pub fn checksum(&mut self) -> Result<String> {
        let bytes = match self.call(GameCall { save: true, ..GameCall::default() })?.state {
            Some(state) => state.into_vec(),
            None => {
                // With no best score, which differs from one machine to the next.
                let scene =
                    self.link.call(GameCall { draw: Some(0), ..GameCall::default() }, &self.assets)?.scene;
                postcard::to_stdvec(&(scene, self.score))?
            }
        };
        Ok(format!("{:016x}", xxh3_64(&bytes)))
    }

    /// The whole scene, as it would stand in `area`.
    pub fn placement(&self, area: Area) -> Placement {
        Placement { tick: self.ticks, tick_rate: self.info.tick_rate, ..Placement::still(area) }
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
        let mut reply = self.link.call(call, &self.assets)?;
        (self.score, self.outcome) = (reply.score, reply.outcome);
        if let Some(scene) = reply.scene.take() {
            self.scene = scene;
        }
        for cue in reply.cues.drain(..) {
            let clip = self.assets.sound(&cue.name);
            self.cues.extend(clip.map(|clip| Cue {
                action: cue.action,
                clip,
                volume: cue.volume,
                pitch: cue.pitch,
            }));
        }
        Ok(reply)
    }
}
