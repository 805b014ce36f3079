//! An instance of a game in the harness, on which recordings are made and replayed.

use super::recording::{Recording, TickResult, describe_setup};
use super::tested_game::TestedGame;
use crate::compose::{Area, Placement, Scene};
use crate::platform::Cost;
use crate::plugin::requests::{AnyRequest, Create, Draw, GameRequest, HashScene, Load, Save, Tick};
use crate::plugin::{CheckHarness, Loaded, NamedCue, RunSetup, Ticked, showable};
use crate::store::{Profile, ProfileChanges, SaveFolder};
use anyhow::{Context, Result, bail, ensure};
use arcade_api::{Input, Screen};
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64;

pub struct Instance<'a> {
    harness: Rc<RefCell<CheckHarness>>,
    number: usize,
    tested: &'a TestedGame<'a>,
    /// After a load, a game may well start its music again.
    was_loaded: bool,
    /// The names of the sounds that the game has asked for.
    sounds: RefCell<BTreeSet<String>>,
    profile: RefCell<Profile>,
    /// The game's screen, and its aspect if it is a picture.
    screen: Cell<(Area, Option<f32>)>,
    /// Each instance starts with no save files, and the user's are out of its reach.
    _save_folder: Option<SaveFolder>,
}

impl<'a> Instance<'a> {
    /// Creates an instance in a new process.
    pub fn in_new_process(tested: &'a TestedGame, setup: &RunSetup) -> Result<Self> {
        Self::create(Rc::new(RefCell::new(CheckHarness::start(&tested.subject)?)), 0, tested, setup)
    }

    /// Creates an instance in the same process as this one, which must be the newest there.
    pub fn in_same_process(&self, setup: &RunSetup) -> Result<Self> {
        Self::create(self.harness.clone(), self.number + 1, self.tested, setup)
    }

    fn create(
        harness: Rc<RefCell<CheckHarness>>,
        number: usize,
        tested: &'a TestedGame,
        setup: &RunSetup,
    ) -> Result<Self> {
        let create_folder = |scratch| SaveFolder::create_in(scratch, &Default::default());
        let (folder, mut own_setup) = (tested.scratch.map(create_folder).transpose()?, setup.clone());
        own_setup.run_inputs.saves = folder.as_ref().map(SaveFolder::path).unwrap_or_default().into();
        let instance = Self {
            harness,
            number,
            tested,
            was_loaded: false,
            sounds: RefCell::default(),
            profile: RefCell::default(),
            screen: Cell::new((Area::new(0, 0, tested.info.width, tested.info.height), None)),
            _save_folder: folder,
        };
        let (created, _) =
            instance.call("`create`", Create(own_setup)).with_context(|| describe_setup(setup))?;
        instance.note_sounds(&created.cues);
        instance.note_screen(created.status.screen);
        Ok(instance)
    }

    pub fn tick(&self, input: &Input) -> Result<(TickResult, Cost)> {
        self.tick_after(ProfileChanges::default(), input)
    }

    /// Ticks after these changes have come to the profile from outside.
    pub fn tick_after(&self, arrived: ProfileChanges, input: &Input) -> Result<(TickResult, Cost)> {
        self.profile.borrow_mut().apply(&arrived);
        let (Ticked { status, cues, samples, profile, .. }, cost) =
            self.call("`tick`", Tick { input: input.clone(), profile: arrived, ..Tick::default() })?;
        self.profile.borrow_mut().apply_written(&profile.written).context("`tick`")?;
        self.note_sounds(&cues);
        self.note_screen(status.screen);
        let (score, outcome) = (status.progress.score, status.progress.outcome);
        let sounds = xxh3_64(&postcard::to_stdvec(&(cues, samples))?);
        Ok((
            TickResult {
                score,
                outcome,
                mouse: status.progress.mouse,
                sounds,
                profile: self.profile.borrow().clone(),
            },
            cost,
        ))
    }

    pub fn draw(&self, best_score: i64) -> Result<(Scene, Cost)> {
        let drawn = self.call("`draw`", Draw { best_score, counts: Vec::new() })?;
        let (area, aspect) = self.screen.get();
        drawn.0.check_cost(Placement::still(area), aspect, &self.tested.assets).context("`draw`")?;
        Ok(drawn)
    }

    pub fn save(&self) -> Result<Vec<u8>> {
        Ok(self
            .call("`save`", Save)?
            .0
            .context("`save` gave no state, or a snapshot of its memory is over 64 MiB")?
            .into_vec())
    }

    /// Returns the game's reason if it refuses the state.
    pub fn load(&mut self, state: &[u8], score: i64, profile: Profile) -> Result<Option<String>> {
        let load = Load { state: Arc::new(state.to_vec().into()), score, profile: profile.clone() };
        match self.call("`load`", load)?.0 {
            Loaded::Refused(reason) => Ok(Some(reason)),
            Loaded::Accepted(_) => {
                self.was_loaded = true;
                self.profile.replace(profile);
                Ok(None)
            }
        }
    }

    pub fn take_sounds(&self) -> BTreeSet<String> {
        self.sounds.take()
    }

    pub fn destroy(self) -> Result<()> {
        self.harness.borrow_mut().destroy(self.number)
    }

    /// Plays `ticks` as they were recorded, and fails at the first difference. Tick 0 includes the
    /// frame before it.
    pub fn replay(&self, recording: &Recording, ticks: Range<usize>) -> Result<()> {
        for tick in ticks {
            if tick == 0 {
                self.expect_frame(recording, 0)?;
            }
            self.expect_tick(recording, tick, &recording.ticks[tick].input)?;
            self.expect_frame(recording, tick + 1)?;
        }
        Ok(())
    }

    /// Ticks with `input`, which should do what the recorded tick did.
    pub fn expect_tick(&self, recording: &Recording, tick: usize, input: &Input) -> Result<()> {
        let compare = || {
            let (TickResult { score, outcome, sounds, profile, .. }, wanted) =
                (self.tick(input)?.0, &recording.ticks[tick].result);
            ensure!(score == wanted.score, "the score is {score}, and was {} the first time", wanted.score);
            ensure!(outcome == wanted.outcome, "the run does not end as it did the first time");
            ensure!(sounds == wanted.sounds || self.was_loaded, "the sounds differ from the first time");
            match profile.changes_to(&wanted.profile).0.keys().next() {
                Some(name) => bail!("the profile's \"{}\" differs from the first time", showable(name)),
                None => Ok(()),
            }
        };
        compare().with_context(|| recording.at(tick))
    }

    /// Draws, which should give the frame that followed this many ticks.
    pub fn expect_frame(&self, recording: &Recording, ticks: usize) -> Result<()> {
        let compare = || {
            let (hash, _) = self.call("`draw`", HashScene)?;
            ensure!(hash == recording.frames[ticks], "the frame differs from the first time");
            Ok(())
        };
        compare().with_context(|| match ticks.checked_sub(1) {
            Some(tick) => recording.at(tick),
            None => format!("{}, before any tick", describe_setup(&recording.setup)),
        })
    }

    /// An error starts with `entry`, the one that failed, crashed or hung.
    fn call<R: GameRequest + Into<AnyRequest>>(
        &self,
        entry: &'static str,
        request: R,
    ) -> Result<(R::Reply, Cost)> {
        self.harness.borrow_mut().call(self.number, request, &self.tested.assets).context(entry)
    }

    /// Zero leaves a value as it was.
    fn note_screen(&self, Screen { width, height, aspect, .. }: Screen) {
        let ((area, old_aspect), or) =
            (self.screen.get(), |new: u32, old| if new > 0 { new as i32 } else { old });
        let area = Area::new(0, 0, or(width, area.width), or(height, area.height));
        self.screen.set((area, (aspect > 0.0).then_some(aspect).or(old_aspect)));
    }

    fn note_sounds(&self, cues: &[NamedCue]) {
        self.sounds.borrow_mut().extend(cues.iter().map(|cue| cue.name.clone()));
    }
}
