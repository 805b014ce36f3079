//! Plays a game or a replay with no display, as fast as it goes.

use super::gif::Gif;
use super::{Recorder, Replay, Run, RunConfig, Timeline, WriteRights};
use crate::audio::{Bus, MixerCommand, WavRecorder};
use crate::compose::{CellPainter, PixelPainter};
use crate::input::Script;
use crate::log::{Entry, Log};
use crate::plugin::{GameInfo, Launcher, Plugin};
use crate::store::{Folders, Store};
use anyhow::{Context, Error, Result, anyhow, ensure};
use arcade_api::Outcome;
use serde::Serialize;
use std::path::{Path, PathBuf};

pub struct Headless {
    pub config: RunConfig,
    pub script: Script,
    pub ticks: u64,
    pub screenshot: Option<PathBuf>,
    pub wav: Option<PathBuf>,
    pub record: Option<PathBuf>,
    /// This says whether the game's memory and profile are stored. Otherwise it plays on a copy.
    pub keep: bool,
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
    pub outcome: Outcome,
    #[serde(skip)]
    pub has_score: bool,
    /// This holds the last frame's cells.
    #[serde(skip)]
    pub text: String,
    #[serde(skip)]
    pub warnings: Vec<String>,
}

impl Headless {
    pub fn play(
        mut self,
        game: &Plugin<GameInfo>,
        folders: &Folders,
        launcher: &Launcher,
    ) -> Result<Summary> {
        let (id, log) = (&game.info.id, &launcher.log);
        let failed = |fault| failure(id, log, &fault);
        self.config.mode_of(&game.info)?;
        let mut wav_output = self.wav_output()?;
        let store = Store::new(folders);
        let config = self.config.clone().remembering(&game.info, &store)?;
        let mut timeline = Timeline::begin(Run::start(game, &config, folders, launcher).map_err(failed)?);
        log.write(Entry::GameStarted {
            game: id,
            seed: timeline.run.setup.seed,
            mode: &timeline.run.mode.id,
        });
        let rights = WriteRights { memory: self.keep, profile: self.keep, ..WriteRights::default() };
        let mut recorder = Recorder::new(&mut timeline, &store, rights, "", None).map_err(failed)?;

        let mut play = || {
            while timeline.run.ticks < self.ticks && !timeline.run.is_over() {
                let input = self.script.input_for(timeline.run.ticks, timeline.run.needs);
                let ticked = recorder.follow(&mut timeline).and_then(|()| timeline.record(input, false));
                wav_output.follow(&mut timeline.run)?;
                ticked.map_err(failed)?;
            }
            Ok(())
        };
        let played = play();
        self.finish(played, &mut timeline, (recorder, &store), wav_output, log)
    }

    pub fn wav_output(&self) -> Result<WavOutput> {
        let wav = self.wav.as_deref().map(WavRecorder::create).transpose()?;
        Ok(WavOutput { wav, ticks: 0, seconds: 0.0 })
    }

    /// Writes all that was asked for, however the run has ended. One failure does not cost the other files.
    pub fn finish(
        &self,
        played: Result<()>,
        timeline: &mut Timeline,
        (mut recorder, store): (Recorder, &Store),
        wav_output: WavOutput,
        log: &Log,
    ) -> Result<Summary> {
        let sound = wav_output.wav.map_or(Ok(()), |wav| wav.finish(played.is_err()));
        let replay = recorder.end(timeline);
        let recorded = self.record.iter().zip(replay).try_for_each(|(path, replay)| replay.write(path));
        let summary = played.and_then(|()| self.summarize(&mut timeline.run, log));
        let closed = recorder.close(timeline);
        let (warnings, losses) = store.finish();
        ensure!(losses.is_empty(), losses.join("; "));
        let mut summary = closed.and(recorded).and(summary)?;
        summary.warnings.extend(warnings);
        sound.and(log.check()).map(|()| summary)
    }

    /// Also saves the screenshot.
    fn summarize(&self, run: &mut Run, log: &Log) -> Result<Summary> {
        let summary = Summary::of(run).map_err(|fault| failure(&run.info.id, log, &fault))?;
        run.assets.log_unknown_fields(log);
        log.write(Entry::Quit { tick: summary.ticks, checksum: Some(&summary.checksum) });
        if let Some(path) = &self.screenshot {
            let ((frame, cels), mut pixels) = (run.frame(), PixelPainter::default());
            pixels.paint(&frame, &cels);
            pixels.picture.save_png(path)?;
        }
        Ok(summary)
    }
}

fn failure(game: &str, log: &Log, fault: &Error) -> Error {
    log.write(Entry::GameFailed { game, reason: &format!("{fault:#}") });
    anyhow!("{game} failed: {fault:#}")
}

/// This records the sound for `--wav`, if that is given.
pub struct WavOutput {
    wav: Option<WavRecorder>,
    /// This is the furthest that the run has got, which a rollback does not take back.
    ticks: u64,
    seconds: f64,
}

impl WavOutput {
    /// Call after each tick.
    pub fn follow(&mut self, run: &mut Run) -> Result<()> {
        self.seconds += run.ticks.saturating_sub(self.ticks) as f64 / f64::from(run.info.tick_rate);
        self.ticks = self.ticks.max(run.ticks);
        let (samples, cues) = (run.take_samples(), run.take_cues());
        let Some(wav) = &mut self.wav else {
            // The sounds are loaded all the same, so that one that is missing is reported.
            cues.for_each(drop);
            return Ok(());
        };
        cues.for_each(|cue| wav.mixer.apply(MixerCommand::Cue(Bus::Game, cue)));
        samples.into_iter().for_each(|samples| wav.mixer.apply(MixerCommand::Stream(samples)));
        wav.advance_to(self.seconds)
    }
}

/// Plays a replay through, and fails unless it goes as it was recorded.
pub fn verify(
    replay: Replay,
    game: &Plugin<GameInfo>,
    config: RunConfig,
    gif: Option<&Path>,
    folders: &Folders,
    launcher: &Launcher,
) -> Result<Summary> {
    let mut timeline = Timeline::open(replay, game, config, folders, launcher)?;
    let Some(path) = gif else {
        timeline.verify(|_| Ok(()))?;
        return Summary::of(&mut timeline.run);
    };
    let writing = || format!("cannot write {}", path.display());
    let mut gif = Gif::create(path, &timeline.run).with_context(writing)?;
    gif.follow(&mut timeline.run).with_context(writing)?;
    let verdict = timeline.verify(|run| gif.follow(run).with_context(writing));
    gif.finish(verdict.is_err()).with_context(writing)?;
    verdict.and_then(|()| Summary::of(&mut timeline.run))
}

impl Summary {
    fn of(run: &mut Run) -> Result<Self> {
        run.assets.wait_for_queue();
        run.draw()?;
        let ((frame, cels), mut cells) = (run.frame(), CellPainter::new(false));
        cells.paint(&frame, &cels);
        Ok(Self {
            game: run.info.id.clone(),
            ticks: run.ticks,
            score: run.score,
            over: run.is_over(),
            checksum: run.checksum()?.to_string(),
            seed: run.setup.seed,
            outcome: run.outcome,
            has_score: run.info.has_score(),
            text: cells.to_text(),
            warnings: run.take_warnings(),
        })
    }
}
