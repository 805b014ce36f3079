//! Which of a game's sounds are looping, so that they can be put right after a jump in time.

use crate::assets::Assets;
use crate::audio::Cue;
use crate::plugin::NamedCue;
use crate::store::format::StoredLoop;
use arcade_api::abi::CueAction;

/// The mixer has no more voices than this.
const MAX_LOOPS: usize = 32;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Loops(Vec<Loop>);

#[derive(Clone, Debug, PartialEq)]
struct Loop {
    name: String,
    volume: f32,
    pitch: f32,
    pan: f32,
    paused: bool,
    /// This says how far it had got at the tick `since`, in ticks at a pitch of 1.
    progress: f64,
    since: u64,
}

impl Loop {
    fn cue(&self, action: CueAction) -> NamedCue {
        NamedCue { action, name: self.name.clone(), volume: self.volume, pitch: self.pitch, pan: self.pan }
    }

    fn progress_at(&self, tick: u64) -> f64 {
        let speed = if self.pitch > 0.0 { self.pitch } else { 1.0 };
        self.progress
            + if self.paused { 0.0 } else { tick.saturating_sub(self.since) as f64 * f64::from(speed) }
    }
}

impl Loops {
    pub fn to_stored(&self) -> Vec<StoredLoop> {
        let stored = |Loop { name, volume, pitch, pan: _, paused, progress, since }| {
            (name, volume, pitch, paused, progress, since)
        };
        self.0.iter().cloned().map(stored).collect()
    }

    pub fn pans(&self) -> Vec<f32> {
        self.0.iter().map(|known| known.pan).collect()
    }

    /// A loop that has no pan is in the middle.
    pub fn from_stored(stored: Vec<StoredLoop>, pans: Vec<f32>) -> Self {
        let known = |((name, volume, pitch, paused, progress, since), pan)| Loop {
            name,
            volume,
            pitch,
            pan,
            paused,
            progress,
            since,
        };
        Self(stored.into_iter().zip(pans.into_iter().chain(std::iter::repeat(0.0))).map(known).collect())
    }

    pub fn follow(&mut self, cue: &NamedCue, tick: u64) {
        let NamedCue { action, ref name, volume, pitch, pan } = *cue;
        let Some(index) = self.0.iter().position(|known| known.name == *name) else {
            if action == CueAction::LOOP && self.0.len() < MAX_LOOPS {
                self.0.push(Loop {
                    name: name.clone(),
                    volume,
                    pitch,
                    pan,
                    paused: false,
                    progress: 0.0,
                    since: tick,
                });
            }
            return;
        };
        let known = &mut self.0[index];
        (known.progress, known.since) = (known.progress_at(tick), tick);
        match action {
            CueAction::LOOP => (known.volume, known.pitch, known.pan) = (volume, pitch, pan),
            CueAction::PAUSE | CueAction::RESUME => known.paused = action == CueAction::PAUSE,
            CueAction::STOP => drop(self.0.remove(index)),
            _ => {}
        }
    }

    /// Returns the cues that take these loops to `wanted`, and start none again that is playing.
    pub fn changes_to(&self, wanted: &Self) -> Vec<NamedCue> {
        let mut cues: Vec<_> = self
            .0
            .iter()
            .filter(|old| wanted.find(old).is_none())
            .map(|old| old.cue(CueAction::STOP))
            .collect();
        for new in &wanted.0 {
            let old = self.find(new);
            if old.is_none_or(|old| (old.volume, old.pitch, old.pan) != (new.volume, new.pitch, new.pan)) {
                cues.push(new.cue(CueAction::LOOP));
            }
            if new.paused != old.is_some_and(|old| old.paused) {
                cues.push(new.cue(if new.paused { CueAction::PAUSE } else { CueAction::RESUME }));
            }
        }
        cues
    }

    fn find(&self, alike: &Loop) -> Option<&Loop> {
        self.0.iter().find(|known| known.name == alike.name)
    }

    /// Returns the cues that start each loop where it is at `tick`.
    pub fn cues(&self, tick: u64, tick_rate: f32, assets: &mut Assets) -> Vec<Cue> {
        let mut cues = Vec::new();
        for known in &self.0 {
            let elapsed = known.progress_at(tick) / f64::from(tick_rate);
            for action in [CueAction::LOOP].into_iter().chain(known.paused.then_some(CueAction::PAUSE)) {
                let notes = assets.notes(&known.name, action).into_iter();
                cues.extend(notes.map(|note| {
                    Cue::new(note, action, known.volume, known.pitch, elapsed).panned(known.pan)
                }));
            }
        }
        cues
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_differs_is_cued_to_put_loops_right() {
        let loops = |cues: &[(CueAction, &str)]| {
            let mut loops = Loops::default();
            for (action, name) in cues {
                loops.follow(
                    &NamedCue { action: *action, name: (*name).into(), volume: 1.0, pitch: 1.0, pan: 0.0 },
                    0,
                );
            }
            loops
        };
        let [start, pause, stop] = [CueAction::LOOP, CueAction::PAUSE, CueAction::STOP];
        let guessed = loops(&[(start, "kept"), (start, "wrong"), (start, "held")]);
        let cues =
            guessed.changes_to(&loops(&[(start, "kept"), (start, "new"), (start, "held"), (pause, "held")]));
        let cues: Vec<_> = cues.iter().map(|cue| (cue.action, &*cue.name)).collect();
        assert_eq!(cues, [(stop, "wrong"), (start, "new"), (pause, "held")]);

        let mut turned = guessed.clone();
        turned.follow(&NamedCue { action: start, name: "kept".into(), volume: 1.0, pitch: 1.0, pan: 0.5 }, 0);
        assert!(matches!(&guessed.changes_to(&turned)[..], [NamedCue { pan: 0.5, .. }]));
    }

    #[test]
    fn a_loop_is_resumed_where_its_pitches_and_pauses_have_brought_it() {
        let mut loops = Loops::default();
        let mut follow = |action, name: &str, pitch, tick| {
            loops.follow(
                &NamedCue { action, name: format!("arcade:{name}.wav"), volume: 1.0, pitch, pan: 0.0 },
                tick,
            );
        };
        follow(CueAction::LOOP, "menu", 1.0, 60);
        follow(CueAction::PLAY, "coin", 1.0, 60);
        follow(CueAction::LOOP, "jump", 1.0, 70);
        follow(CueAction::STOP, "jump", 1.0, 80);
        follow(CueAction::LOOP, "menu", 2.0, 120);
        follow(CueAction::PAUSE, "menu", 1.0, 180);
        let cues = loops.cues(600, 60.0, &mut Assets::default());
        let cues: Vec<_> = cues.iter().map(|cue| (cue.action, cue.pitch, cue.elapsed)).collect();
        assert_eq!(cues, [(CueAction::LOOP, 2.0, 3.0), (CueAction::PAUSE, 2.0, 3.0)]);
    }
}
