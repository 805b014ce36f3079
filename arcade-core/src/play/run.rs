//! A game from its creation to its end.

use super::loops::Loops;
use super::run_config::{Adoption, RunConfig, new_seed};
use super::run_inputs::note_paths;
use super::run_profile::RunProfile;
use super::snapshot::{Checksum, Snapshot};
use crate::assets::{Assets, Overrides};
use crate::audio::{Cue, Samples};
use crate::compose::{Area, Cels, Frame, Placement, Scene};
use crate::input::InputNeeds;
use crate::plugin::requests::{
    Adopt, AndDraw, AnyRequest, CarryOver, Create, Draw, FilesChanged, GameRequest, HashState, Load,
    ReadMemory, Save, Tick,
};
use crate::plugin::{
    FileTypes, GameInfo, GameLink, GameStatus, Launcher, Loaded, Mode, NamedCue, Packet, Plugin,
    ProfileReport, RunSetup, Trust, granted_paths,
};
use crate::store::{Files, Folders, Memory, SaveFolder};
use anyhow::{Context, Result, bail, ensure};
use arcade_api::abi::{CueAction, GameFlags, SCREEN_HEIGHT, SCREEN_WIDTH};
use arcade_api::{Input, Outcome, Screen};
use serde_bytes::ByteBuf;
use std::path::PathBuf;
use std::time::Duration;

const MAX_COMPLAINT_BYTES: usize = 4096;

pub struct Run {
    /// The screen's size and the tick rate in here follow the game as it runs.
    pub info: GameInfo,
    /// The width over the height, if the screen is a picture that may be scaled.
    pub aspect: Option<f32>,
    /// Only a demo with no content has these.
    pub file_types: FileTypes,
    pub mode: Mode,
    pub setup: RunSetup,
    pub ticks: u64,
    pub score: i64,
    pub outcome: Outcome,
    /// The game has asked for these, as of its last tick.
    pub needs: InputNeeds,
    pub best_score: i64,
    /// The scene that was drawn last.
    pub scene: Scene,
    pub assets: Assets,
    /// The packets that the game will receive before the next tick.
    pub arrived: Vec<Packet>,
    /// The packets that the game sent in the last tick.
    pub to_send: Vec<Packet>,
    pub has_chosen_seed: bool,
    /// This is set if the run began with saves that the game imported from elsewhere.
    pub has_adopted: bool,
    library: PathBuf,
    trust: Trust,
    folders: Folders,
    overrides: Overrides,
    launcher: Launcher,
    /// This is `None` once the game has failed or been closed.
    link: Option<GameLink>,
    /// This field comes after the link, so that it outlasts the game.
    pub(super) save_folder: Option<SaveFolder>,
    /// The checksum of a game that has been closed.
    last_checksum: Option<Checksum>,
    pub(super) cues: Vec<NamedCue>,
    pub(super) samples: Option<Samples>,
    pub(super) loops: Loops,
    pub(super) profile: RunProfile,
    /// This is set if the scene was drawn before all that the game waits for had loaded.
    shows_loading: bool,
}

impl Run {
    pub fn start(
        game: &Plugin<GameInfo>,
        config: &RunConfig,
        folders: &Folders,
        launcher: &Launcher,
    ) -> Result<Self> {
        let overrides = Overrides {
            folders: config.assets.iter().cloned().chain([folders.mods(&game.info.id)]).collect(),
            server: config.asset_server.clone(),
            cache: folders.served_files(),
            watched: config.watch,
            recorded: config.recorded.clone(),
        };
        let save_folder = create_save_folder(
            &game.info,
            config.run_inputs.memory.as_deref().map(|memory| &memory.files),
            folders,
        )?;
        let run = Self::create(game, config, (overrides, save_folder), folders, launcher)?;
        note_paths(&run.setup, folders);
        Ok(run)
    }

    /// Starts a new run with this one's setup and a copy of its save files, in another build of the game.
    pub fn start_alike(&self, game: &Plugin<GameInfo>) -> Result<Self> {
        let files = self.save_folder.as_ref().map(SaveFolder::read).transpose()?;
        self.create_with_same_setup(game, create_save_folder(&game.info, files.as_ref(), &self.folders)?)
    }

    /// Goes back to tick 0, in a new worker. The save files go back too, unless a state is to follow.
    pub fn start_again(&mut self, state_follows: bool) -> Result<()> {
        self.link = None;
        let first_files = self.setup.run_inputs.memory.as_deref().map(|memory| &memory.files);
        let save_folder = if state_follows {
            self.save_folder.take()
        } else {
            create_save_folder(&self.info, first_files, &self.folders)?
        };
        let reads = self.assets.digests();
        *self = self.create_with_same_setup(
            &Plugin { path: self.library.clone(), info: self.info.clone(), trust: self.trust.clone() },
            save_folder,
        )?;
        self.assets.inherit_reads(&reads);
        Ok(())
    }

    /// Ends the game, which has `timeout` to write its files, and hands over their folder.
    pub(super) fn close(&mut self, timeout: Duration) -> Option<SaveFolder> {
        self.last_checksum = self.checksum().ok();
        self.link.take().into_iter().for_each(|link| link.close(timeout));
        self.save_folder.take()
    }

    fn create_with_same_setup(
        &self,
        game: &Plugin<GameInfo>,
        save_folder: Option<SaveFolder>,
    ) -> Result<Self> {
        let config =
            RunConfig { best_score: self.best_score, ..RunConfig::default() }.with_setup(&self.setup);
        Self::create(game, &config, (self.overrides.clone(), save_folder), &self.folders, &self.launcher)
    }

    fn create(
        game: &Plugin<GameInfo>,
        config: &RunConfig,
        (overrides, save_folder): (Overrides, Option<SaveFolder>),
        folders: &Folders,
        launcher: &Launcher,
    ) -> Result<Self> {
        let info = game.info.clone();
        let mode = info.modes[config.mode_of(&info)?].clone();
        let seed = config.seed.unwrap_or_else(new_seed);
        let RunConfig { options, demo, mut run_inputs, .. } = config.clone();
        match info.opens_content() {
            true => run_inputs.folder = folders.of_game(&info.id).into(),
            false => ensure!(run_inputs.content.is_none(), "it opens no files; leave --content out"),
        }
        if let Some(content) = &mut run_inputs.content {
            let name = content.name();
            content.unpack(folders).with_context(|| format!("cannot open {name}"))?;
        }
        run_inputs.profile = info.has_profile().then(|| run_inputs.profile.take().unwrap_or_default());
        run_inputs.saves = save_folder.as_ref().map(SaveFolder::path).unwrap_or_default().into();
        let mut setup = RunSetup { seed, mode: mode.id.clone(), options, demo, run_inputs };
        setup.run_inputs.paths = granted_paths(game, &setup);
        let (link, embedded) = GameLink::open(game, &setup, launcher)?;
        let mut run = Self {
            info,
            aspect: None,
            file_types: FileTypes::default(),
            mode,
            profile: RunProfile::new(setup.run_inputs.profile.clone()),
            setup,
            ticks: 0,
            score: 0,
            outcome: Outcome::PLAYING,
            needs: InputNeeds::default(),
            best_score: config.best_score,
            scene: Scene::default(),
            arrived: Vec::new(),
            to_send: Vec::new(),
            assets: Assets::overridden(embedded, &overrides),
            has_chosen_seed: config.seed.is_some(),
            has_adopted: false,
            library: game.path.clone(),
            trust: game.trust.clone(),
            folders: folders.clone(),
            overrides,
            launcher: launcher.clone(),
            link: Some(link),
            save_folder,
            last_checksum: None,
            cues: Vec::new(),
            samples: None,
            loops: Loops::default(),
            shows_loading: false,
        };
        run.adopt_saves(config.adoption)?;
        let draw = Draw { counts: Vec::new(), ..run.draw_request() };
        let (created, scene) = run.call(AndDraw(Create(run.setup.clone()), draw))?;
        (run.scene, run.file_types) = (scene, created.file_types);
        run.apply_status(created.status)?;
        run.profile.follow(ProfileReport { written: Default::default(), ..created.profile })?;
        run.check_cost()?;
        run.queue_cues(created.cues);
        run.shows_loading = !run.assets.counts().is_empty();
        Ok(run)
    }

    /// What the game imports becomes part of the setup, so that a replay begins with it too.
    fn adopt_saves(&mut self, adoption: Adoption) -> Result<()> {
        if adoption == Adoption::Nothing || !self.info.remembers() {
            return Ok(());
        }
        let given = self.setup.run_inputs.memory.clone().unwrap_or_default();
        let bytes = self.call(Adopt(self.setup.clone()))?;
        let memory = Memory {
            bytes: if adoption == Adoption::Everything { bytes } else { given.bytes.clone() },
            files: self.save_folder.as_ref().map(SaveFolder::read).transpose()?.unwrap_or_default(),
        };
        self.has_adopted = memory != *given;
        self.setup.run_inputs.memory = Some(memory.into());
        Ok(())
    }

    pub fn has_failed(&self) -> bool {
        self.link.is_none()
    }

    pub fn is_over(&self) -> bool {
        self.outcome != Outcome::PLAYING
    }

    /// Runs one tick. With `draw`, the same round trip draws the scene after it.
    pub fn tick(&mut self, input: &Input, draw: bool) -> Result<()> {
        self.assets.wait_for_counters();
        self.shows_loading = false;
        let input = Input { tick: self.ticks, ..input.clone() };
        let profile = self.profile.begin_tick().inspect_err(|_| self.link = None)?;
        let tick = Tick { input, packets: std::mem::take(&mut self.arrived), profile };
        let ticked = if draw {
            let (ticked, scene) = self.call(AndDraw(tick, self.draw_request()))?;
            self.scene = scene;
            ticked
        } else {
            self.call(tick)?
        };
        self.profile.follow(ticked.profile).inspect_err(|_| self.link = None)?;
        self.apply_status(ticked.status)?;
        self.queue_cues(ticked.cues);
        self.samples = ticked.samples.or(self.samples.take());
        (self.ticks, self.to_send) = (self.ticks + 1, ticked.packets);
        if draw { self.check_cost() } else { Ok(()) }
    }

    pub fn draw(&mut self) -> Result<()> {
        self.shows_loading = self.assets.blocks_game();
        self.scene = self.call(self.draw_request())?;
        self.check_cost()
    }

    /// Has the worker forget what it knows of the files, and tells the game of `files` if it has read any.
    /// Returns the game's reason if it keeps its old data.
    pub(super) fn files_changed(&mut self, files: Option<Vec<String>>) -> Result<Option<String>> {
        let (status, complaint) = self.call(FilesChanged(files))?;
        self.apply_status(status)?;
        Ok(complaint.map(|text| crate::text::shortened(&text, MAX_COMPLAINT_BYTES).into_owned()))
    }

    /// Returns whether a tick would first have to wait for a load counter. Whoever shows the game draws
    /// instead, and once more at the end, so that no progress bar is left standing under a countdown.
    pub fn is_loading(&self) -> bool {
        (self.shows_loading || self.assets.blocks_game()) && !self.has_failed()
    }

    /// Returns the sounds that the game has asked for since the last call.
    pub fn take_cues(&mut self) -> impl Iterator<Item = Cue> {
        self.cues.drain(..).flat_map(|NamedCue { action, name, volume, pitch, pan }| {
            let notes = self.assets.notes(&name, action).into_iter();
            notes.map(move |note| Cue::new(note, action, volume, pitch, 0.0).panned(pan))
        })
    }

    /// Returns what the player should be told about the game's resources and profile, once.
    pub fn take_warnings(&mut self) -> Vec<String> {
        let mut warnings = self.assets.take_warnings();
        warnings.append(&mut self.profile.warnings);
        warnings
    }

    /// Returns the sound that the game itself has made in the last tick.
    pub fn take_samples(&mut self) -> Option<Samples> {
        self.samples.take()
    }

    /// Returns the bytes that the game wants to keep between runs.
    pub(super) fn memory(&mut self) -> Result<ByteBuf> {
        self.call(ReadMemory)
    }

    pub fn drop_cues(&mut self) {
        self.cues.clear();
        self.samples = None;
    }

    /// Returns the cues that restart whatever should be heard now, after a jump in time.
    pub fn cues_from_silence(&mut self) -> Vec<Cue> {
        self.drop_cues();
        self.loops.cues(self.ticks, self.info.tick_rate, &mut self.assets)
    }

    /// Returns `None` if the game has no state to give just now.
    pub fn snapshot(&mut self) -> Result<Option<Snapshot>> {
        let state = self.call(Save)?;
        Ok(state.map(|state| Snapshot {
            tick: self.ticks,
            score: self.score,
            state: state.into(),
            loops: self.loops.clone(),
            profile: self.profile.now.clone(),
        }))
    }

    /// If the game refuses the state, the error says why and the run is as it was.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        self.load(snapshot, |load| load)
    }

    /// Does as [`Run::restore`] with a snapshot of the build before this one.
    pub(super) fn carry_over(&mut self, snapshot: &Snapshot) -> Result<()> {
        self.load(snapshot, CarryOver)
    }

    fn load<R>(&mut self, snapshot: &Snapshot, request: fn(Load) -> R) -> Result<()>
    where
        R: GameRequest<Reply = Loaded> + Into<AnyRequest>,
    {
        let Snapshot { state, score, profile, .. } = snapshot;
        match self.call(request(Load { state: state.clone(), score: *score, profile: profile.clone() }))? {
            Loaded::Accepted(status) => self.apply_status(status)?,
            Loaded::Refused(reason) => bail!(reason),
        }
        (self.ticks, self.loops) = (snapshot.tick, snapshot.loops.clone());
        self.profile.now = profile.clone();
        Ok(())
    }

    /// Hashes the saved state, or the scene and score if the game has no exact state to save.
    pub fn checksum(&mut self) -> Result<Checksum> {
        if let Some(last) = self.last_checksum {
            return Ok(last);
        }
        if !self.info.flags.has(GameFlags::LOOSE_STATE)
            && let Some(hash) = self.call(HashState)?
        {
            return Ok(Checksum(hash));
        }
        self.assets.count_what_is_drawn();
        // The best score and the load counters are left out, as they differ from one machine to the next.
        Ok(Checksum(self.call(Draw::default())?.checksum(self.score)))
    }

    /// Returns the placement that shows the whole scene in `area`.
    pub fn placement(&self, area: Area) -> Placement {
        Placement {
            tick: self.ticks,
            tick_rate: self.info.tick_rate,
            has_world: true,
            ..Placement::still(area)
        }
    }

    pub fn add_to(&self, frame: &mut Frame, placement: Placement, cels: &mut Cels) {
        frame.add(&self.scene, placement, &self.assets, cels);
    }

    /// Returns the game's own screen, with nothing over it.
    pub fn frame(&self) -> (Frame, Cels) {
        let (mut frame, mut cels) = (Frame::new(self.info.width, self.info.height), Cels::new());
        let placement = self.placement(frame.area());
        self.add_to(&mut frame, placement, &mut cels);
        (frame, cels)
    }

    /// A failure ends the game.
    fn call<R: GameRequest + Into<AnyRequest>>(&mut self, request: R) -> Result<R::Reply> {
        let link = self.link.as_mut().context("it has failed")?;
        link.call(request, &self.assets).inspect_err(|_| self.link = None)
    }

    /// A frame that is too much to paint ends the game, and leaves an empty screen under the dialog.
    fn check_cost(&mut self) -> Result<()> {
        let placement = self.placement(Area::new(0, 0, self.info.width, self.info.height));
        self.scene.check_cost(placement, self.aspect, &self.assets).map(drop).inspect_err(|_| {
            (self.link, self.scene, self.aspect) = (None, Scene::default(), None);
            (self.info.width, self.info.height) = (SCREEN_WIDTH, SCREEN_HEIGHT);
        })
    }

    fn draw_request(&self) -> Draw {
        Draw {
            best_score: if self.info.has_score() { self.best_score } else { 0 },
            counts: self.assets.counts(),
        }
    }

    fn queue_cues(&mut self, mut cues: Vec<NamedCue>) {
        for cue in &mut cues {
            if cue.action == CueAction::PLAY && self.assets.loops(&cue.name) {
                cue.action = CueAction::LOOP;
            }
            self.loops.follow(cue, self.ticks);
        }
        self.cues.append(&mut cues);
    }

    fn apply_status(&mut self, GameStatus { progress, screen }: GameStatus) -> Result<()> {
        let before = (self.info.width, self.info.height, self.aspect);
        (self.score, self.outcome) =
            (if self.info.has_score() { progress.score } else { 0 }, progress.outcome);
        self.needs = InputNeeds::new(self.info.flags, progress.mouse);
        let Screen { width, height, aspect, tick_rate } = screen;
        let GameInfo { width: own_width, height: own_height, .. } = &mut self.info;
        for (own, side) in [(own_width, width), (own_height, height)] {
            *own = if side > 0 { side as i32 } else { *own };
        }
        self.info.tick_rate = if tick_rate > 0.0 { tick_rate } else { self.info.tick_rate };
        self.aspect = (aspect > 0.0).then_some(aspect).or(self.aspect);
        if before == (self.info.width, self.info.height, self.aspect) { Ok(()) } else { self.check_cost() }
    }
}

/// Creates a save folder with these files, if the game has a use for one.
fn create_save_folder(
    game: &GameInfo,
    files: Option<&Files>,
    folders: &Folders,
) -> Result<Option<SaveFolder>> {
    if game.has_save_folder() {
        SaveFolder::create(folders, files.unwrap_or(&Files::new()))
    } else {
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plugin::linked_game;
    use arcade_api::{Canvas, Game, Saver, Setup, Text};

    #[derive(serde::Serialize, serde::Deserialize)]
    struct TickCounter(i64);

    impl Game for TickCounter {
        const INFO: arcade_api::GameInfo = arcade_api::GameInfo::new("counter", "Counter");
        const SAVE: Option<Saver<Self>> = Saver::serde(1);

        fn new(_: &Setup) -> arcade_api::Result<Self> {
            Ok(Self(0))
        }

        fn tick(&mut self, _: &Input, cx: &mut arcade_api::Context) {
            self.0 += 1;
            cx.set_score(self.0);
        }

        fn draw(&self, canvas: &mut Canvas) {
            canvas.draw(Text::new(self.0.to_string()));
        }
    }

    #[test]
    fn a_snapshot_brings_a_run_back_and_a_damaged_one_changes_nothing() {
        let home = tempfile::tempdir().unwrap();
        let (game, folders) = (linked_game::<TickCounter>(), Folders::under(home.path()));
        let launcher = Launcher { games_in_process: vec![game.path.clone()], ..Launcher::default() };
        let mut run = Run::start(&game, &RunConfig::default(), &folders, &launcher).unwrap();
        run.tick(&Input::default(), true).unwrap();
        let (snapshot, checksum) = (run.snapshot().unwrap().unwrap(), run.checksum().unwrap());
        run.tick(&Input::default(), false).unwrap();

        assert!(run.restore(&Snapshot::default()).is_err());
        assert_eq!((run.ticks, run.score, run.has_failed()), (2, 2, false));
        assert_ne!(run.checksum().unwrap(), checksum);

        run.restore(&snapshot).unwrap();
        assert_eq!((run.ticks, run.score, run.checksum().unwrap()), (1, 1, checksum));
    }
}
