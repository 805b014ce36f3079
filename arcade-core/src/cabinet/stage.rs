//! What fills the screen, beneath any dialog.

use super::contest::Contest;
use super::preview::Preview;
use super::session::Session;
use super::viewer::Viewer;
use crate::play::Run;

pub enum Stage {
    Menu(Box<Preview>),
    Game(Box<Session>),
    Match(Box<Contest>),
    Replay(Box<Viewer>),
}

impl Stage {
    /// The run that is played or watched.
    pub fn run(&self) -> Option<&Run> {
        match self {
            Self::Menu(_) => None,
            Self::Game(session) => Some(&session.timeline.run),
            Self::Match(contest) => Some(contest.run()),
            Self::Replay(viewer) => Some(&viewer.timeline.run),
        }
    }

    pub fn run_mut(&mut self) -> Option<&mut Run> {
        match self {
            Self::Menu(_) => None,
            Self::Game(session) => Some(&mut session.timeline.run),
            Self::Match(contest) => Some(&mut contest.played.timeline.run),
            Self::Replay(viewer) => Some(&mut viewer.timeline.run),
        }
    }

    pub fn session(&mut self) -> Option<&mut Session> {
        match self {
            Self::Game(session) => Some(session),
            Self::Menu(_) | Self::Match(_) | Self::Replay(_) => None,
        }
    }
}
