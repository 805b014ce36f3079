//! A run with its past: recording it, playing it back, and going to any tick of it.

use super::history::History;
use super::plan::by_chance;
use super::run::Snapshot;
use super::{Plan, Replay, Run, Saved};
use crate::plugin::{Found, GameInfo, Launcher};
use crate::store::Folders;
use anyhow::{Context, Result, bail, ensure};
use arcade_api::Input;

const CHECKSUM_TICKS: u64 = 600;
const REWIND_SECONDS: f32 = 90.0;
const SNAPSHOT_SECONDS: f32 = 0.5;

pub struct Timeline {
    pub run: Run,
    pub replay: Replay,
    /// The first tick at which playing back gave another checksum than the one recorded.
    pub astray_at: Option<u64>,
    history: History,
    /// False for a game that uses the network, and once one has been found to have no state to save.
    can_save: bool,
}

impl Timeline {
    /// Records a run that has just started.
    pub fn begin(run: Run) -> Self {
        let GameInfo { id, version, .. } = run.info.clone();
        let replay = Replay {
            id: by_chance(),
            game: id,
            game_version: version,
            setup: run.setup.clone(),
            ..Replay::default()
        };
        Self::of(run, replay)
    }

    fn of(run: Run, replay: Replay) -> Self {
        let can_save = !run.info.uses_network();
        Self { run, replay, astray_at: None, history: History::default(), can_save }
    }

    /// Stands at the first tick of `replay`. Of `plan`, the setup is ignored.
    pub fn open(
        mut replay: Replay,
        game: &Found<GameInfo>,
        plan: Plan,
        folders: &Folders,
        launcher: &Launcher,
    ) -> Result<Self> {
        ensure!(replay.game == game.info.id, "it is a replay of {}, not of {}", replay.game, game.info.id);
        replay.find_content(plan.provisions.content.as_ref())?;
        let mut run = Run::start(game, &plan.with_setup(&replay.setup), folders, launcher)?;
        if let Some(start) = &replay.start {
            run.restore(start)?;
            run.draw()?;
        }
        Ok(Self::of(run, replay))
    }

    /// Takes a saved run up again, in a worker of its own, so that a failure changes nothing.
    pub fn resume(
        mut saved: Saved,
        game: &Found<GameInfo>,
        plan: Plan,
        folders: &Folders,
        launcher: &Launcher,
    ) -> Result<Self> {
        saved.replay.find_content(plan.provisions.content.as_ref())?;
        let mut run = Run::start(game, &plan.with_setup(&saved.replay.setup), folders, launcher)?;
        run.restore(&saved.snapshot)?;
        run.draw()?;
        let mut timeline = Self::of(run, Replay { assisted: true, ..saved.replay });
        if timeline.difference().is_some() {
            timeline.begin_anew_at(saved.snapshot);
        }
        timeline.with_rewind()
    }

    /// This run in another build of its game; or a new run there, and the reason.
    pub fn carried_over_to(&mut self, game: &Found<GameInfo>) -> Result<(Self, Option<String>)> {
        let now = if self.run.is_over() { None } else { self.run.snapshot().ok().flatten() };
        let snapshot =
            now.or_else(|| self.history.latest_by(self.run.ticks).filter(|_| self.run.has_failed()).cloned());
        let mut run = self.run.start_alike(game)?;
        let restored = match snapshot {
            Some(snapshot) => run.restore(&snapshot).and_then(|()| run.draw()).map(|()| snapshot),
            None if self.run.is_over() => Err(anyhow::anyhow!("the run was over")),
            None => Err(anyhow::anyhow!("it saves no state")),
        };
        match restored {
            Ok(snapshot) => {
                let mut timeline = Self::of(run, Replay { assisted: true, ..self.replay.clone() });
                timeline.begin_anew_at(snapshot);
                Ok((timeline.with_rewind()?, None))
            }
            Err(reason) => {
                run.start_again()?;
                Ok((Self::begin(run).with_rewind()?, Some(format!("{reason:#}"))))
            }
        }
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

    pub fn can_save(&self) -> bool {
        self.can_save
    }

    /// At least one.
    pub fn ticks_in(&self, seconds: f32) -> u64 {
        (seconds * self.run.info.tick_rate).ceil() as u64
    }

    /// Plays one tick, which takes the place of whatever was recorded from here on.
    pub fn record(&mut self, input: &Input, draw: bool) -> Result<()> {
        self.forget_the_future();
        self.replay.inputs.record(self.run.ticks, input);
        self.replay.packets.record(self.run.ticks, &self.run.arrived);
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
        play().inspect_err(|fault| self.replay.fault = Some(format!("{fault:#}")))
    }

    /// Plays the next tick as it was recorded.
    pub fn play_on(&mut self, draw: bool) -> Result<()> {
        self.run.arrived = self.replay.packets.at(self.run.ticks);
        self.run.tick(&self.replay.inputs.at(self.run.ticks), draw)?;
        self.compare()?;
        self.remember()
    }

    pub fn is_at_the_end(&self) -> bool {
        self.run.ticks >= self.replay.end || self.run.is_over() || self.run.has_failed()
    }

    /// Goes to the nearest tick up to `tick` that takes no playing to reach.
    pub fn jump_towards(&mut self, tick: u64) -> Result<()> {
        let snapshot = self.history.latest_by(tick).or(self.replay.start.as_ref());
        let reached = snapshot.map_or(0, |snapshot| snapshot.tick);
        if self.run.has_failed() || (snapshot.is_none() && tick < self.run.ticks) {
            self.run.start_again()?;
        }
        match snapshot {
            Some(snapshot) if !(reached..=tick).contains(&self.run.ticks) => self.run.restore(snapshot),
            _ => Ok(()),
        }
    }

    /// Takes back up to `seconds` of play, also after the game's end or its failure.
    pub fn rewind(&mut self, seconds: f32) -> Result<()> {
        let goal = self.run.ticks.saturating_sub(self.ticks_in(seconds));
        let goal = goal.max(self.history.earliest_tick().unwrap_or(self.replay.first_tick()));
        self.replay.assisted |= goal < self.run.ticks;
        self.jump_towards(goal)?;
        // Where states are large and far apart, playing up to the goal would stall each step.
        let is_far =
            self.can_save && goal.saturating_sub(self.run.ticks) > self.ticks_in(4.0 * SNAPSHOT_SECONDS);
        while !is_far && self.run.ticks < goal && !self.run.is_over() {
            self.play_on(false)?;
            self.run.drop_cues();
        }
        self.forget_the_future();
        self.run.draw()
    }

    /// Takes back all that was played since `snapshot`, as though it never had been.
    pub(super) fn go_back_to(&mut self, snapshot: &Snapshot) -> Result<()> {
        self.run.restore(snapshot).map(|()| self.forget_the_future())
    }

    /// The replay up to now, with all that verifying it needs.
    pub fn finished_replay(&mut self) -> Replay {
        let mut replay = Replay { score: self.run.score, ..self.replay.clone() };
        replay.resources.extend(self.run.assets.digests());
        replay.checksums.retain(|(tick, _)| *tick < replay.end);
        replay.checksums.extend(self.run.checksum().ok().map(|checksum| (replay.end, checksum)));
        replay
    }

    pub fn save(&mut self) -> Result<Saved> {
        let snapshot = self.run.snapshot()?.context("the game cannot save its state")?;
        Ok(Saved { replay: self.finished_replay(), snapshot })
    }

    /// How the game here differs from the one that the replay was recorded with.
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
        let draw = self.replay.fault.is_some();
        self.compare()?;
        while !self.is_at_the_end() && self.astray_at.is_none() {
            let tick = self.run.ticks;
            self.play_on(draw).with_context(|| format!("{} failed at tick {tick}", self.replay.game))?;
            each(&mut self.run)?;
            self.run.drop_cues();
        }
        let ends_alike = self.replay.fault.is_some()
            || (self.run.ticks, self.run.score) == (self.replay.end, self.replay.score);
        if let Some(tick) = self.astray_at.or((!ends_alike).then_some(self.run.ticks)) {
            let cause = self
                .difference()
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
            .map(|(name, _)| format!("it was recorded with another {name}"))
    }

    fn compare(&mut self) -> Result<()> {
        let tick = self.run.ticks;
        if let Ok(index) = self.replay.checksums.binary_search_by_key(&tick, |(at, _)| *at)
            && self.run.checksum()? != self.replay.checksums[index].1
        {
            self.astray_at.get_or_insert(tick);
        }
        Ok(())
    }

    fn remember(&mut self) -> Result<()> {
        if self.can_save && !self.run.is_over() && self.history.wants(self.run.ticks) {
            match self.run.snapshot()? {
                Some(snapshot) => self.history.keep(snapshot),
                None => self.can_save = false,
            }
        }
        Ok(())
    }

    fn forget_the_future(&mut self) {
        let now = self.run.ticks;
        while self.replay.checksums.pop_if(|(tick, _)| *tick > now).is_some() {}
        self.replay.inputs.cut_at(now);
        self.history.forget_after(now);
        (self.replay.end, self.replay.fault) = (now, None);
    }

    /// For when the inputs so far would no longer lead to `snapshot`.
    fn begin_anew_at(&mut self, snapshot: Snapshot) {
        let Replay { id, game, setup, assisted, .. } = std::mem::take(&mut self.replay);
        let (game_version, end) = (self.run.info.version.clone(), snapshot.tick);
        self.replay = Replay {
            id,
            game,
            game_version,
            setup,
            assisted,
            end,
            start: Some(snapshot),
            ..Replay::default()
        };
    }
}
