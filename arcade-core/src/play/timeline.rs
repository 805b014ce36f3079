//! A run with its past: recording it, playing it back, and going to any tick of it.

use super::history::History;
use super::run_config::Adoption;
use super::run_inputs::find_paths;
use super::snapshot::Snapshot;
use super::{Replay, Run, RunConfig, Saved};
use crate::assets::describe_digest;
use crate::plugin::{GameInfo, Launcher, Plugin};
use crate::store::{Folders, Marks, new_id};
use anyhow::{Context, Result, anyhow, bail, ensure};
use arcade_api::Input;

const CHECKSUM_TICKS: u64 = 600;
const REWIND_SECONDS: f32 = 90.0;
const SNAPSHOT_SECONDS: f32 = 0.5;
const EDITED_IN_PLAY: &str = "its files were edited while it was played, so that is no fault of the game";

pub struct Timeline {
    pub run: Run,
    pub replay: Replay,
    /// This is the first tick at which playing back gave another checksum than the one recorded.
    pub desync_tick: Option<u64>,
    history: History,
    /// The game has given a state in the course of play, and not only before its first tick.
    has_given_a_state: bool,
}

impl Timeline {
    /// Records a run that has just started.
    pub fn begin(run: Run) -> Self {
        let GameInfo { id, version, .. } = run.info.clone();
        let replay = Replay {
            id: new_id(),
            marks: marks_of(&run).with_if(run.has_chosen_seed, Marks::SEED),
            game: id,
            game_version: version,
            setup: run.setup.clone(),
            ..Replay::default()
        };
        Self::of(run, replay)
    }

    fn of(run: Run, replay: Replay) -> Self {
        Self { run, replay, desync_tick: None, history: History::default(), has_given_a_state: false }
    }

    /// Stands at the first tick of `replay`. Of `config`, the setup is ignored.
    pub fn open(
        mut replay: Replay,
        game: &Plugin<GameInfo>,
        config: RunConfig,
        folders: &Folders,
        launcher: &Launcher,
    ) -> Result<Self> {
        ensure!(replay.game == game.info.id, "it is a replay of {}, not of {}", replay.game, game.info.id);
        find_paths(&mut replay, &config, folders)?;
        let mut config = RunConfig { recorded: replay.resources.clone(), ..config_for(&replay, config) };
        config.run_inputs.recorded_version.clone_from(&replay.game_version);
        let mut run = Run::start(game, &config, folders, launcher)?;
        if let Some(start) = &replay.start {
            run.restore(start)?;
            run.draw()?;
        }
        Ok(Self::of(run, replay))
    }

    /// Takes a saved run up again, in a worker of its own, so that a failure changes nothing.
    pub fn resume(
        mut saved: Saved,
        game: &Plugin<GameInfo>,
        config: RunConfig,
        folders: &Folders,
        launcher: &Launcher,
    ) -> Result<Self> {
        find_paths(&mut saved.replay, &config, folders)?;
        let Saved { mut replay, mut snapshot, memory } = saved;
        let mut config = config_for(&replay, config);
        if memory.is_some() {
            (config.run_inputs.memory, config.adoption) = (memory, Adoption::Nothing);
        }
        let mut run = Run::start(game, &config, folders, launcher)?;
        run.restore(&snapshot)?;
        run.assets.inherit_reads(&replay.resources);
        replay.marks.add(marks_of(&run));
        let end = replay.end;
        let mut timeline = Self::of(run, replay);
        timeline.has_given_a_state = true;
        if timeline.difference().is_some() {
            let Self { run, replay, .. } = &mut timeline;
            // Under `--watch` it is told by `follow_files`, as of any other edit.
            if !run.assets.is_watched()
                && let Some(files) = run.assets.outdated_among(&replay.resources)
            {
                // An update or a mod has changed what the state was made from. A game that objects keeps what it has.
                run.files_changed(Some(files))?;
                snapshot = run.snapshot()?.unwrap_or(snapshot);
            }
            // The inputs since the snapshot were meant for the game as it was then.
            timeline.restart_recording_at(snapshot.clone());
        }
        timeline.history =
            History::new(timeline.ticks_in(REWIND_SECONDS), timeline.ticks_in(SNAPSHOT_SECONDS));
        timeline.history.keep(snapshot);
        timeline.fast_forward_to(end.min(timeline.replay.end))?;
        timeline.truncate_future();
        timeline.run.draw().map(|()| timeline)
    }

    /// Returns this run in another build of its game, or else the reason why it cannot go on there.
    pub fn migrate_to(&mut self, game: &Plugin<GameInfo>) -> Result<Result<Self>> {
        if game.info.id != self.run.info.id {
            return Ok(Err(anyhow!("it has another id")));
        } else if game.info.modes.iter().all(|mode| mode.id != self.run.mode.id) {
            return Ok(Err(anyhow!("it has other modes")));
        }
        let now = if self.run.is_over() { None } else { self.run.snapshot().ok().flatten() };
        let snapshot =
            now.or_else(|| self.history.latest_by(self.run.ticks).filter(|_| self.run.has_failed()).cloned());
        let mut run = self.run.start_alike(game)?;
        let carry_over = || {
            ensure!(!self.run.is_over(), "the run was over");
            let snapshot = snapshot.context("it saves no state")?;
            run.carry_over(&snapshot)?;
            // The new build may read only states of its own from now on.
            let snapshot = run.snapshot()?.unwrap_or(snapshot);
            run.assets.inherit_reads(&self.run.assets.digests());
            run.draw()?;
            let mut timeline = Self::of(run, self.replay_so_far());
            timeline.replay.marks.add(Marks::ASSISTED);
            timeline.restart_recording_at(snapshot);
            timeline.with_rewind()
        };
        Ok(carry_over())
    }

    /// Under `--watch`, tells the game if anything that it has read is different now. `changed` are the files that
    /// have just changed, if any. Returns the game's reason if it keeps its old data. Fails only if the game faults.
    pub fn follow_files(&mut self, changed: &[String]) -> Result<Option<String>> {
        if !self.run.assets.is_watched() || self.run.has_failed() {
            return Ok(None);
        }
        // A game that is over hears of it once it has been rewound.
        let mut outdated = if self.run.is_over() { None } else { self.run.assets.take_outdated() };
        if let Some(files) = &mut outdated {
            files.extend_from_slice(changed);
            files.sort();
            files.dedup();
            self.replay.marks.add(Marks::EDITED);
        }
        let is_edited = outdated.is_some();
        let complaint = self.run.files_changed(outdated)?;
        if is_edited {
            // The inputs so far were for the old files, so the replay and the rewind begin here.
            self.history.clear();
            if let Some(snapshot) = self.snapshot()? {
                self.history.keep(snapshot.clone());
                self.restart_recording_at(snapshot);
            }
        }
        self.run.draw().map(|()| complaint)
    }

    /// Keeps what [`Timeline::rewind`] needs from now on.
    pub fn with_rewind(self) -> Result<Self> {
        let span = self.ticks_in(REWIND_SECONDS);
        self.with_history(span)
    }

    /// Keeps what a quick jump back to anywhere needs, as the replay plays.
    pub fn with_seeking(self) -> Result<Self> {
        let span = self.replay.end + 1;
        self.with_history(span)
    }

    fn with_history(mut self, span: u64) -> Result<Self> {
        self.history = History::new(span, self.ticks_in(SNAPSHOT_SECONDS));
        self.remember()?;
        Ok(self)
    }

    /// Returns whether the game has states to give, now or at least at times. Fails only if the game faults.
    pub fn can_save(&mut self) -> Result<bool> {
        Ok(self.has_given_a_state || !self.run.has_failed() && self.snapshot()?.is_some())
    }

    /// Returns how many frames of a rewind to take in one step, since a step is slow where states are large.
    pub fn rewind_stride(&self) -> u64 {
        self.history.spacing_factor()
    }

    /// Returns the ticks in `seconds`, and at least one.
    pub fn ticks_in(&self, seconds: f32) -> u64 {
        (seconds * self.run.info.tick_rate).ceil() as u64
    }

    /// Plays one tick, which takes the place of whatever was recorded from here on.
    pub fn record(&mut self, input: &Input, draw: bool) -> Result<()> {
        self.truncate_future();
        self.replay.inputs.record(self.run.ticks, input);
        self.replay.packets.record(self.run.ticks, &self.run.arrived);
        self.replay.profile_arrivals.record(self.run.ticks, &self.run.profile.arrived)?;
        self.replay.end += 1;
        let mut play = || {
            self.run.tick(input, draw)?;
            if self.run.ticks.is_multiple_of(CHECKSUM_TICKS) {
                self.replay.checksums.push((self.run.ticks, self.run.checksum()?));
            }
            if self.run.is_over() && !draw {
                self.run.draw()?;
            }
            self.remember()
        };
        play().inspect_err(|_| self.replay.faulted = true)
    }

    /// Plays the next tick as it was recorded.
    pub fn play_next(&mut self, draw: bool) -> Result<()> {
        self.run.arrived = self.replay.packets.at(self.run.ticks);
        self.run.profile.arrived = self.replay.profile_arrivals.at(self.run.ticks)?;
        let ticked = self.run.tick(&self.replay.inputs.at(self.run.ticks), draw);
        // What the game writes now was stored when the tick was played live.
        self.run.profile.written = Default::default();
        ticked?;
        self.compare()?;
        self.remember()
    }

    /// Returns the input of the tick that was played last.
    pub fn last_input(&self) -> Input {
        self.run.ticks.checked_sub(1).map(|last| self.replay.inputs.at(last)).unwrap_or_default()
    }

    pub fn is_at_end(&self) -> bool {
        self.run.ticks >= self.replay.end || self.run.is_over() || self.run.has_failed()
    }

    /// Goes to the nearest tick up to `tick` that takes no playing to reach.
    pub fn jump_towards(&mut self, tick: u64) -> Result<()> {
        let snapshot = self.history.latest_by(tick).or(self.replay.start.as_ref());
        let reached = snapshot.map_or(0, |snapshot| snapshot.tick);
        if self.run.has_failed() || (snapshot.is_none() && tick < self.run.ticks) {
            self.run.start_again(snapshot.is_some())?;
        }
        match snapshot {
            Some(snapshot) if !(reached..=tick).contains(&self.run.ticks) => self.run.restore(snapshot),
            _ => Ok(()),
        }
    }

    /// Takes back up to `ticks` of play, also after the game's end or its failure.
    pub(super) fn rewind(&mut self, ticks: u64) -> Result<()> {
        let goal = self.tick_before(ticks);
        self.replay.marks = self.marks().with_if(goal < self.run.ticks, Marks::ASSISTED);
        // What lies ahead must go first, or no snapshot would be taken on the way to the goal.
        self.history.forget_after(goal);
        self.jump_towards(goal)?;
        self.fast_forward_to(goal)?;
        self.truncate_future();
        self.run.draw()
    }

    /// Takes back all that was played after `tick`, as though it never had been. `snapshot` is not from later.
    pub(super) fn go_back_to(&mut self, snapshot: &Snapshot, tick: u64) -> Result<()> {
        self.run.restore(snapshot)?;
        self.fast_forward_to(tick)?;
        self.truncate_future();
        Ok(())
    }

    /// Returns the replay up to now. It asks nothing of the game, so it has no checksum of its end.
    pub(super) fn replay_so_far(&self) -> Replay {
        let mut replay = Replay { score: self.run.score, marks: self.marks(), ..self.replay.clone() };
        replay.resources.extend(self.run.assets.digests());
        replay.has_no_score = !self.run.info.has_score();
        replay
    }

    /// Returns the replay up to now, with all that verifying it needs.
    pub fn finished_replay(&mut self) -> Replay {
        // The checksum comes first, since one of a frame adds to the digests.
        let (checksum, mut replay) = (self.run.checksum().ok(), self.replay_so_far());
        replay.checksums.retain(|(tick, _)| *tick < replay.end);
        replay.checksums.extend(checksum.map(|checksum| (replay.end, checksum)));
        replay
    }

    /// Returns the run as it is now, from an earlier state if the game has none to give at the moment.
    pub(super) fn save(&mut self) -> Result<Option<Saved>> {
        Ok(match self.snapshot()? {
            Some(snapshot) => Some(Saved { replay: self.replay_so_far(), snapshot, memory: None }),
            None => self.save_as_of(0),
        })
    }

    /// Returns the run as it was `ticks` ago. It asks nothing of the game, so it holds play up for no state of any size.
    pub(super) fn save_as_of(&self, ticks: u64) -> Option<Saved> {
        let (end, mut replay) = (self.tick_before(ticks), self.replay_so_far());
        // A game that has no states may still give one for its start, which is no more than a restart.
        let is_young = end < self.ticks_in(SNAPSHOT_SECONDS) * self.history.spacing_factor();
        let snapshot = self.history.latest_by(end).filter(|_| self.has_given_a_state || is_young)?.clone();
        replay.cut_at(end);
        Some(Saved { replay, snapshot, memory: None })
    }

    /// Returns the tick that lies `ticks` back, or the earliest that can be reached.
    fn tick_before(&self, ticks: u64) -> u64 {
        let earliest = self.history.earliest_tick().unwrap_or(self.replay.first_tick());
        self.run.ticks.saturating_sub(ticks).max(earliest).min(self.run.ticks)
    }

    /// Returns why its score is not ranked, as things stand.
    pub fn marks(&self) -> Marks {
        self.replay.marks.with_if(self.run.assets.is_modded(), Marks::RESOURCES)
    }

    fn fast_forward_to(&mut self, tick: u64) -> Result<()> {
        let earlier_cues = self.run.cues.len();
        while self.run.ticks < tick && !self.run.is_over() {
            self.play_next(false)?;
            self.run.cues.truncate(earlier_cues);
            self.run.samples = None;
        }
        Ok(())
    }

    /// Returns how the game here differs from the one that the replay was recorded with.
    pub fn difference(&self) -> Option<String> {
        let (then, now) = (&self.replay.game_version, &self.run.info.version);
        let other_version =
            || format!("it was recorded with version {then} of {}, and this is {now}", self.replay.game);
        self.changed_resource().or_else(|| (then != now).then(other_version))
    }

    /// Plays to the end as fast as it goes, calling `each` after every tick.
    pub fn verify(&mut self, mut each: impl FnMut(&mut Run) -> Result<()>) -> Result<()> {
        if let Some(difference) = self.changed_resource() {
            bail!(difference);
        }
        // A fault may have been in `draw`.
        let draw = self.replay.faulted;
        self.compare()?;
        while !self.is_at_end() && self.desync_tick.is_none() {
            let tick = self.run.ticks;
            self.play_next(draw).with_context(|| format!("{} failed at tick {tick}", self.replay.game))?;
            each(&mut self.run)?;
            self.run.drop_cues();
        }
        let ends_alike =
            self.replay.faulted || (self.run.ticks, self.run.score) == (self.replay.end, self.replay.score);
        if let Some(tick) = self.desync_tick.or((!ends_alike).then_some(self.run.ticks)) {
            let edited = self.replay.marks.has(Marks::EDITED).then(|| EDITED_IN_PLAY.to_owned());
            let cause = edited
                .or_else(|| self.difference())
                .unwrap_or("the game has changed, or is no pure function of its input".to_owned());
            bail!("mismatch: it plays differently by tick {tick}; {cause}");
        }
        Ok(())
    }

    fn changed_resource(&self) -> Option<String> {
        let differs = |(name, digest): &(&String, &u64)| self.run.assets.digest(name) != **digest;
        self.replay
            .resources
            .iter()
            .find(differs)
            .map(|(name, _)| format!("it was recorded with another {}", describe_digest(name)))
    }

    fn compare(&mut self) -> Result<()> {
        let tick = self.run.ticks;
        if let Ok(index) = self.replay.checksums.binary_search_by_key(&tick, |(at, _)| *at)
            && self.run.checksum()? != self.replay.checksums[index].1
        {
            self.desync_tick.get_or_insert(tick);
        }
        Ok(())
    }

    fn remember(&mut self) -> Result<()> {
        if !self.run.is_over() && self.history.wants(self.run.ticks) {
            match self.snapshot()? {
                Some(snapshot) => self.history.keep(snapshot),
                None => self.history.note_refusal(self.run.ticks),
            }
        }
        Ok(())
    }

    /// A game that uses the network is never saved.
    fn snapshot(&mut self) -> Result<Option<Snapshot>> {
        let snapshot = if self.run.info.uses_network() { None } else { self.run.snapshot()? };
        self.has_given_a_state |= snapshot.is_some() && self.run.ticks > 0;
        Ok(snapshot)
    }

    fn truncate_future(&mut self) {
        self.replay.cut_at(self.run.ticks);
        self.history.forget_after(self.run.ticks);
    }

    /// Call when the inputs so far would no longer lead to `snapshot`.
    fn restart_recording_at(&mut self, snapshot: Snapshot) {
        let Replay { id, game, setup, marks, path_options, lacks_files, .. } =
            std::mem::take(&mut self.replay);
        let (game_version, end) = (self.run.info.version.clone(), snapshot.tick);
        self.replay = Replay {
            id,
            game,
            game_version,
            setup,
            marks,
            path_options,
            lacks_files,
            end,
            start: Some(snapshot),
            ..Replay::default()
        };
    }
}

/// Returns the marks that follow from how a run was set up, but for its seed.
fn marks_of(run: &Run) -> Marks {
    Marks::default()
        .with_if(!run.setup.options.is_empty(), Marks::OPTIONS)
        .with_if(run.info.replaces_another, Marks::PLUGIN)
}

fn config_for(replay: &Replay, config: RunConfig) -> RunConfig {
    let adoption = if replay.lacks_files && !replay.setup.demo { Adoption::Files } else { Adoption::Nothing };
    RunConfig { adoption, ..config.with_setup(&replay.setup) }
}
