//! Carries out a game's orders for its sounds and music.

use crate::asset_file;
use crate::bridge::{SoundAction, SoundFile, SoundOrder};
use arcade_api::config::Kind;
use arcade_api::{Context, Resources, Result, Sound};
use std::path::Path;

const FULL_VOLUME: f32 = 100.0;

#[derive(Default)]
pub struct Sounds {
    tracks: Vec<Track>,
    /// Some games start a sound by giving its mode. One that ever says `PLAY` does not.
    uses_play: bool,
    /// These are from before the lists were loaded again, and are yet to be stopped.
    dropped: Vec<Sound>,
}

struct Track {
    file: SoundFile,
    /// This is set once the file has been handed to the core, or has failed to be.
    sound: Option<Option<Sound>>,
    volume: f32,
    repeats: bool,
    status: Status,
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Stopped,
    Started { is_loop: bool },
    Paused { is_loop: bool },
}

impl Sounds {
    /// A track goes on if it has its place in the new list too.
    pub fn load(&mut self, files: Vec<SoundFile>) {
        let mut old = std::mem::take(&mut self.tracks).into_iter();
        for file in files {
            let (kept, gone) = match old.next() {
                Some(track) if track.file.path == file.path => (Some(track), None),
                other => (None, other),
            };
            self.dropped.extend(gone.and_then(|track| track.sound?));
            let new = Track { file, sound: None, volume: 1.0, repeats: false, status: Status::Stopped };
            self.tracks.push(kept.unwrap_or(new));
        }
        self.dropped.extend(old.filter_map(|track| track.sound?));
    }

    pub fn obey(&mut self, orders: &[SoundOrder], cx: &mut Context) {
        self.dropped.drain(..).for_each(|sound| cx.stop(sound));
        self.uses_play |= orders.iter().any(|order| order.action == SoundAction::PLAY);
        for order in orders {
            if let Some(track) = self.tracks.get_mut(order.sound as usize) {
                track.obey(order, self.uses_play, cx);
            }
        }
    }
}

impl Track {
    fn obey(&mut self, order: &SoundOrder, uses_play: bool, cx: &mut Context) {
        match (order.action, self.status) {
            (SoundAction::ONCE | SoundAction::REPEAT, status) => {
                self.repeats = order.action == SoundAction::REPEAT;
                let is_playing_otherwise =
                    self.file.is_music && status == Status::Started { is_loop: !self.repeats };
                let is_looping = self.repeats && status == Status::Started { is_loop: true };
                if is_playing_otherwise || !uses_play && !is_looping {
                    self.start(cx);
                }
            }
            (SoundAction::VOLUME, status) => {
                self.volume = (order.volume / FULL_VOLUME).clamp(0.0, 1.0);
                // Only a loop can be adjusted while it plays.
                if status == (Status::Started { is_loop: true }) {
                    self.cue(Context::play_loop, cx);
                }
            }
            (SoundAction::PLAY, _) | (SoundAction::RESUME, Status::Stopped) => self.start(cx),
            (SoundAction::PAUSE, Status::Started { is_loop }) => {
                self.status = Status::Paused { is_loop };
                self.cue(Context::pause, cx);
            }
            (SoundAction::RESUME, Status::Paused { is_loop }) => {
                self.status = Status::Started { is_loop };
                self.cue(Context::resume, cx);
                if is_loop {
                    self.cue(Context::play_loop, cx);
                }
            }
            (SoundAction::STOP, Status::Started { .. } | Status::Paused { .. }) => {
                self.status = Status::Stopped;
                self.cue(Context::stop, cx);
            }
            _ => {}
        }
    }

    /// An effect sounds over itself, and anything else starts again.
    fn start(&mut self, cx: &mut Context) {
        let overlaps = !self.file.is_music && self.status == Status::Started { is_loop: false };
        if self.status != Status::Stopped && !overlaps {
            self.cue(Context::stop, cx);
        }
        self.status = Status::Started { is_loop: self.repeats };
        self.cue(if self.repeats { Context::play_loop } else { Context::play }, cx);
    }

    fn cue<'a>(&mut self, action: fn(&mut Context<'a>, Sound), cx: &mut Context<'a>) {
        let (path, resources) = (&self.file.path, cx.resources());
        let warn = |error: arcade_api::Error| resources.warn(&path.to_string_lossy(), &error.to_string());
        if let Some(sound) = self.sound.get_or_insert_with(|| hand_over(path, resources).map_err(warn).ok()) {
            action(cx, sound.clone().volume(self.volume));
        }
    }
}

fn hand_over(path: &Path, resources: Resources) -> Result<Sound> {
    if !Kind::SOUND.is_named_in(&path.to_string_lossy()) {
        return Err("its ending is not that of a sound that the arcade can play".into());
    }
    let ending = path.extension().unwrap_or_default().to_string_lossy();
    let name = format!("{}.{ending}", asset_file::resource_name(path, ""));
    let bytes = asset_file::read(path)?;
    resources.add(&format!("sounds/{name}"), &bytes)?;
    Ok(Sound::named(name))
}
