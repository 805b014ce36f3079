//! Plays a game with no display, as fast as it goes.

use super::{Plan, Run};
use crate::audio::{Bus, Order, WavRecorder};
use crate::compose::{Cells, Pixels};
use crate::input::Script;
use crate::log::Entry;
use crate::plugin::{Found, GameInfo, Launcher};
use crate::store::Folders;
use anyhow::{Result, anyhow};
use arcade_api::Outcome;
use serde::Serialize;
use std::path::PathBuf;

pub struct Headless {
    pub plan: Plan,
    pub script: Script,
    pub ticks: u64,
    pub screenshot: Option<PathBuf>,
    pub wav: Option<PathBuf>,
}

#[derive(Serialize)]
pub struct Summary {
    pub game: String,
    pub ticks: u64,
    pub score: i64,
    pub over: bool,
    pub checksum: String,
    #[serde(skip)]
    pub seed: u64,
    #[serde(skip)]
    pub won: bool,
    /// The last frame's cells.
    #[serde(skip)]
    pub text: String,
    #[serde(skip)]
    pub warnings: Vec<String>,
}

impl Headless {
    pub fn play(mut self, game: &Found<GameInfo>, folders: &Folders, launcher: &Launcher) -> Result<Summary> {
        let (id, log) = (&game.info.id, &launcher.log);
        let failed = |error: anyhow::Error| {
            log.write(Entry::GameFailed { game: id, reason: &format!("{error:#}") });
            anyhow!("{id} failed: {error:#}")
        };
        self.plan.mode_of(&game.info)?;
        let mut wav = self.wav.as_deref().map(WavRecorder::create).transpose()?;
        let mut run = Run::start(game, &self.plan, folders, launcher).map_err(failed)?;
        log.write(Entry::GameStarted { game: id, seed: run.seed, mode: &run.mode.id });

        while run.ticks < self.ticks && !run.is_over() {
            run.tick(self.script.input(run.ticks), false).map_err(failed)?;
            let seconds = run.ticks as f64 / f64::from(run.info.tick_rate);
            let cues = run.take_cues();
            if let Some(wav) = &mut wav {
                cues.for_each(|cue| wav.mixer.obey(Order::Cue(Bus::Game, cue)));
                wav.advance_to(seconds)?;
            }
        }
        wav.map(WavRecorder::finish).transpose()?;
        run.draw().map_err(failed)?;
        let checksum = run.checksum().map_err(failed)?;
        log.write(Entry::Quit { tick: run.ticks, checksum: Some(&checksum) });

        let (frame, cels) = run.frame();
        if let Some(path) = &self.screenshot {
            let mut pixels = Pixels::default();
            pixels.paint(&frame, &cels);
            pixels.picture.save_png(path)?;
        }
        let mut cells = Cells::new(false);
        cells.paint(&frame, &cels);
        Ok(Summary {
            game: id.clone(),
            ticks: run.ticks,
            score: run.score,
            over: run.is_over(),
            checksum,
            seed: run.seed,
            won: run.outcome == Outcome::WON,
            text: cells.to_text(),
            warnings: run.assets.take_warnings(),
        })
    }
}
