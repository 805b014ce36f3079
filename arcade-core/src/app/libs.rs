//! Which lib the player sees the arcade in, and which to try when that changes.

use super::effects::{Effect, Effects};
use super::lib_obstacles::LibObstacles;
use super::output_info::OutputInfo;
use crate::log::{Entry, Log};
use crate::platform::{GET_THE_PLUGINS, Screens};
use crate::plugin::{LibInfo, Plugin};
use crate::ui::Notices;
use anyhow::{Error, anyhow};
use arcade_api::Roles;
use std::cmp::Reverse;
use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

type Lib = Plugin<LibInfo>;

/// The shell reports with these what becomes of the lib that was last asked for.
pub enum LibEvent {
    Opened(OutputInfo),
    /// Its first frame shows, and the lib before it has closed.
    Shown,
    /// It would not open, for this reason.
    Refused(String),
    /// It has failed since it opened, for this reason.
    Failed(String),
    /// It has something to tell the player.
    Notice(String),
    /// A shader gets its stand-in from now on, as this sentence says.
    ShaderFailed(String),
    /// It has hung or died in a shader, which is off now.
    StoppedByShader,
    /// The player has clicked on the parked lib with this id.
    Recalled(String),
}

pub struct LibSwitcher {
    /// These can show frames, and are in the order of the hotkeys.
    libs: Vec<Lib>,
    current: usize,
    state: State,
    /// These have failed while open. Only the player goes back to them.
    broken: HashSet<String>,
    /// A lib that has one is not worth preparing.
    obstacles: LibObstacles,
    /// The player has said no to these, so the hotkeys pass over them.
    declined: HashSet<PathBuf>,
    /// The hotkeys reach a remote lib only if it is among these, which the player has opened.
    opened: HashSet<PathBuf>,
    has_swapped: bool,
    log: Log,
}

enum State {
    Opening(Attempt),
    Opened,
    Shown,
}

struct Attempt {
    cause: Cause,
    /// The first is opening now.
    candidates: VecDeque<Lib>,
    refusals: Vec<(LibInfo, String)>,
}

enum Cause {
    Launch,
    Swap,
    Recovery { failed: LibInfo, reason: String },
}

impl LibSwitcher {
    /// The libs to try are `wanted` and no other; or else `last`, and then the best.
    pub fn new(all: &[Lib], wanted: Option<&Lib>, last: Option<&str>, screens: Screens, log: Log) -> Self {
        let libs = displays(all);
        let mut candidates = by_rank(&libs);
        candidates.sort_by_key(|lib| Some(&*lib.info.id) != last);
        candidates.retain(|lib| wanted.map_or(!lib.info.is_remote, |wanted| wanted.info.id == lib.info.id));
        let state = State::Opening(Attempt::new(Cause::Launch, candidates));
        let ((broken, declined, opened), obstacles) = (Default::default(), LibObstacles::new(screens));
        Self { libs, current: 0, state, broken, obstacles, declined, opened, has_swapped: false, log }
    }

    pub fn libs(&self) -> &[Lib] {
        &self.libs
    }

    pub fn current(&self) -> usize {
        self.current
    }

    /// Returns why the lib with this index cannot open here.
    pub fn obstacle_of(&self, index: usize) -> Option<&str> {
        self.obstacles.of(self.libs.get(index)?)
    }

    pub fn is_opening(&self) -> bool {
        matches!(self.state, State::Opening(_))
    }

    pub fn is_shown(&self) -> bool {
        matches!(self.state, State::Shown)
    }

    /// Returns whether the lib that is opening, or else the current one, is remote.
    pub fn is_remote(&self) -> bool {
        let lib = match &self.state {
            State::Opening(attempt) => attempt.candidates.front(),
            State::Opened | State::Shown => self.libs.get(self.current),
        };
        lib.is_some_and(|lib| lib.info.is_remote)
    }

    /// Asks for the lib that will be tried first to be loaded, and not yet opened.
    pub fn prepare_first(&self, effects: &mut Effects) {
        if let State::Opening(attempt) = &self.state {
            effects.push(Effect::PrepareLibs(attempt.candidates.front().cloned().into_iter().collect()));
        }
    }

    /// Asks for the lib that is opening, or else for the current one, after the shell has closed them all.
    pub fn reopen(&mut self, effects: &mut Effects) {
        match &self.state {
            State::Opening(attempt) => effects.push(attempt.next_effect()),
            State::Opened | State::Shown => self.open_one_of([], effects),
        }
    }

    /// Goes to the first of `candidates` that opens, or else stays in the current lib.
    pub fn swap(&mut self, candidates: impl IntoIterator<Item = usize>, effects: &mut Effects) {
        if !self.is_opening() {
            self.has_swapped = true;
            self.open_one_of(candidates, effects);
        }
    }

    /// Returns the other libs that may run, from the current one's neighbour on.
    pub fn others(&self, forwards: bool) -> Vec<usize> {
        self.neighbours(forwards).filter(|index| self.libs[*index].trust.may_run_unconfined()).collect()
    }

    /// Returns the lib that a hotkey would reach, if the player has yet to say whether it may run.
    pub fn next_to_ask_about(&self, forwards: bool) -> Option<usize> {
        let is_passed_over = |lib: &Lib| match lib.trust.may_run_unconfined() {
            true => self.obstacles.of(lib).is_some(),
            false => self.declined.contains(&lib.path),
        };
        let next = self.neighbours(forwards).find(|index| !is_passed_over(&self.libs[*index]));
        next.filter(|index| !self.libs[*index].trust.may_run_unconfined())
    }

    /// Lets the lib in `file` run at once, before the catalog has caught up, and returns its index.
    pub fn allow(&mut self, file: &Path) -> Option<usize> {
        let index = self.libs.iter().position(|lib| lib.path == file)?;
        self.libs[index].trust.grant.unconfined = true;
        Some(index)
    }

    pub fn decline(&mut self, file: PathBuf) {
        self.declined.insert(file);
    }

    /// Takes on a new list. The current lib stays in it, even if its file has gone.
    pub fn refresh(&mut self, all: &[Lib]) {
        let current = std::mem::replace(&mut self.libs, displays(all)).into_iter().nth(self.current);
        current.into_iter().for_each(|lib| self.make_current(lib));
        self.obstacles.forget_refusals();
    }

    /// `tick` is for the log.
    pub fn handle(&mut self, event: LibEvent, tick: u64, notices: &mut Notices, effects: &mut Effects) {
        match event {
            LibEvent::Opened(_) => self.finish_attempt(notices),
            LibEvent::Shown => {
                self.log.write(Entry::LibOpened { lib: &self.libs[self.current].info.id, tick });
                // The player may have asked for the next lib already.
                if self.is_opening() {
                    return;
                }
                self.state = State::Shown;
                if self.has_swapped {
                    effects.push(Effect::PrepareLibs(self.likely_next()));
                }
            }
            LibEvent::Refused(reason) => {
                let State::Opening(attempt) = &mut self.state else { return };
                let Some(lib) = attempt.candidates.pop_front() else { return };
                self.log.write(Entry::LibFailed { lib: &lib.info.id, reason: &reason });
                self.obstacles.note_try(&lib.info.id, Some(&reason));
                attempt.refusals.push((lib.info, reason));
                effects.push(attempt.next_effect());
            }
            LibEvent::Failed(reason) => {
                let failed = self.libs[self.current].info.clone();
                self.log.write(Entry::LibFailed { lib: &failed.id, reason: &reason });
                self.broken.insert(failed.id.clone());
                if self.is_opening() {
                    return;
                }
                let mut candidates = by_rank(&self.libs);
                candidates.retain(|lib| !self.broken.contains(&lib.info.id) && !lib.info.is_remote);
                self.begin(Attempt::new(Cause::Recovery { failed, reason }, candidates), effects);
            }
            LibEvent::Recalled(id) => self.swap(self.libs.iter().position(|lib| lib.info.id == id), effects),
            LibEvent::ShaderFailed(text) => notices.post(text),
            LibEvent::StoppedByShader if self.is_opening() => {}
            LibEvent::StoppedByShader => {
                self.open_one_of([self.current].into_iter().chain(self.others(true)), effects);
            }
            LibEvent::Notice(text) => notices.post(format!("{}: {text}", self.libs[self.current].info.name)),
        }
    }

    fn neighbours(&self, forwards: bool) -> impl Iterator<Item = usize> {
        let count = self.libs.len();
        let all =
            (1..count).map(move |step| (self.current + if forwards { step } else { count - step }) % count);
        all.filter(|index| !self.libs[*index].info.is_remote || self.opened.contains(&self.libs[*index].path))
    }

    fn open_one_of(&mut self, indices: impl IntoIterator<Item = usize>, effects: &mut Effects) {
        let candidates = indices.into_iter().chain([self.current]).filter_map(|index| self.libs.get(index));
        self.begin(Attempt::new(Cause::Swap, candidates.cloned().collect()), effects);
    }

    fn begin(&mut self, attempt: Attempt, effects: &mut Effects) {
        effects.push(attempt.next_effect());
        self.state = State::Opening(attempt);
    }

    fn finish_attempt(&mut self, notices: &mut Notices) {
        let State::Opening(mut attempt) = std::mem::replace(&mut self.state, State::Opened) else { return };
        if let Some(lib) = attempt.candidates.pop_front() {
            self.obstacles.note_try(&lib.info.id, None);
            self.opened.insert(lib.path.clone());
            self.make_current(lib);
        }
        match attempt.cause {
            Cause::Launch => {}
            Cause::Swap => match attempt.refusals.as_slice() {
                [] => {}
                [(lib, reason)] => notices.post(format!("{} cannot open: {reason}", lib.name)),
                [others @ .., (last, _)] => {
                    let others: Vec<_> = others.iter().map(|(lib, _)| &*lib.name).collect();
                    notices.post(format!(
                        "{} and {} cannot open here. The menu says why.",
                        others.join(", "),
                        last.name
                    ));
                }
            },
            Cause::Recovery { failed, reason } => notices.post(format!("{} failed: {reason}", failed.name)),
        }
    }

    fn make_current(&mut self, lib: Lib) {
        let found = self.libs.binary_search_by_key(&&lib.info.id, |lib| &lib.info.id);
        match found {
            // The lib that is open must be able to open again, whatever has taken its id or its grant since.
            Ok(index) if !self.libs[index].trust.may_run_unconfined() => self.libs[index] = lib,
            Ok(_) => {}
            Err(place) => self.libs.insert(place, lib),
        }
        self.current = found.unwrap_or_else(|place| place);
    }

    /// Returns the libs that the two hotkeys would reach.
    fn likely_next(&self) -> Vec<Lib> {
        let is_usable = |index: &usize| {
            !self.broken.contains(&self.libs[*index].info.id) && self.obstacle_of(*index).is_none()
        };
        let reached = |forwards| self.others(forwards).into_iter().find(is_usable);
        let mut indices: Vec<usize> = [true, false].into_iter().filter_map(reached).collect();
        indices.dedup();
        // A remote lib that they reach is still open.
        indices.retain(|index| !self.libs[*index].info.is_remote);
        indices.into_iter().map(|index| self.libs[index].clone()).collect()
    }
}

impl Attempt {
    fn new(cause: Cause, candidates: Vec<Lib>) -> Self {
        Self { cause, candidates: candidates.into(), refusals: Vec::new() }
    }

    fn next_effect(&self) -> Effect {
        match self.candidates.front() {
            Some(lib) => Effect::OpenLib(Box::new(lib.clone())),
            None => Effect::Fail(self.error()),
        }
    }

    fn error(&self) -> Error {
        let list: Vec<_> =
            self.refusals.iter().map(|(lib, reason)| format!("{}: {reason}", lib.id)).collect();
        match (&self.cause, list.as_slice()) {
            (Cause::Launch, []) => {
                anyhow!(
                    "there is no graphics lib that may run; {GET_THE_PLUGINS}, or name one that `arcade list` shows"
                )
            }
            (Cause::Launch, [only]) => anyhow!("cannot open {only}"),
            (Cause::Launch, _) => anyhow!("no graphics lib works here: {}", list.join("; ")),
            (Cause::Swap, _) => anyhow!("no graphics lib works any more: {}", list.join("; ")),
            (Cause::Recovery { failed, reason }, _) => {
                anyhow!("{} failed, and no other graphics lib works here: {reason}", failed.id)
            }
        }
    }
}

fn displays(libs: &[Lib]) -> Vec<Lib> {
    libs.iter().filter(|lib| lib.info.roles.has(Roles::DISPLAY)).cloned().collect()
}

/// Leaves out the libs that may not run.
fn by_rank(libs: &[Lib]) -> Vec<Lib> {
    let mut libs: Vec<_> = libs.iter().filter(|lib| lib.trust.may_run_unconfined()).cloned().collect();
    libs.sort_by_key(|lib| Reverse(lib.info.rank));
    libs
}
