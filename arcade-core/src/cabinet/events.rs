//! Where an event goes: to a hotkey, the dialog on top, the menu or the game.

use super::ui::{Action, Countdown, Shelf};
use super::{Cabinet, Stage};
use crate::input::{Hotkey, hotkey_for};
use anyhow::Result;
use arcade_api::{Event, EventFlags, EventKind};

impl Cabinet {
    pub(super) fn handle(&mut self, events: Vec<Event>) -> Result<()> {
        for event in events {
            if let Some(action) = self.route(event) {
                self.act(action)?;
                // The rest were meant for a lib that has gone, and their releases went with it.
                if action.leaves_the_lib() || self.quitting {
                    break;
                }
            }
        }
        Ok(())
    }

    fn route(&mut self, event: Event) -> Option<Action> {
        if event.kind == EventKind::QUIT {
            return Some(Action::Hotkey(Hotkey::Quit));
        }
        let is_down = event.kind == EventKind::KEY_DOWN;
        match (hotkey_for(&event), self.stage.session()) {
            (Some(Hotkey::Rewind), Some(_)) if is_down => {
                return Some(Action::HoldRewind {
                    release_follows: !event.flags.has(EventFlags::NO_RELEASE),
                });
            }
            (Some(Hotkey::Rewind), Some(session)) => {
                session.let_go_of_rewind();
                return None;
            }
            // Outside a game, its key edits the name.
            (Some(Hotkey::Rewind) | None, _) => {}
            (Some(hotkey), _) => {
                return (is_down && !event.flags.has(EventFlags::REPEAT)).then_some(Action::Hotkey(hotkey));
            }
        }
        if self.missing_room().is_some() {
            self.interrupt(Countdown::after_a_swap());
            return None;
        }
        if let Some(dialog) = self.dialogs.last_mut() {
            return dialog.handle(event, &self.targets);
        }
        let layout = self.layout();
        match &mut self.stage {
            Stage::Game(session) if event.is_pointer() => {
                let (x, y) =
                    layout.to_game((event.x, event.y), (session.run().info.width, session.run().info.height));
                session.feed(event.at(x, y));
            }
            Stage::Game(session) => session.feed(event),
            Stage::Replay(viewer) => return viewer.action_for(event, &self.targets),
            Stage::Menu(preview) => {
                let shelf = Shelf {
                    games: &self.catalog.games,
                    libs: &self.displays.libs,
                    lib: self.displays.current,
                    name: &self.records.name,
                    scores: &preview.scores,
                };
                match self.menu.edited_name(event, &shelf) {
                    Some(name) => self.records.rename(name),
                    None => return self.menu.action_for(event, &shelf, &self.targets),
                }
            }
        }
        None
    }
}
