//! Puts the players' names into a scene that calls them by number.
//!
//! A game never learns the names, so it stays a pure function of its input and its checksums hold.

use super::commands::DrawOp;
use super::scene::Scene;
use super::span::Span;
use crate::text::{columns, cut};
use arcade_api::abi::{CELL_WIDTH, MAX_PLAYERS};
use std::borrow::Cow;

/// A name takes no more room than "PLAYER 1".
const MAX_COLUMNS: usize = 8;

/// The names are in the order of the pads. A player who has none keeps their number.
#[derive(Clone, Default)]
pub struct PlayerNames(pub [Option<String>; MAX_PLAYERS]);

impl PlayerNames {
    pub fn of(&self, pad: usize) -> Option<&str> {
        self.0.get(pad)?.as_deref()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }

    pub fn apply<'a>(&self, scene: &'a Scene) -> Cow<'a, Scene> {
        let mut named = Cow::Borrowed(scene);
        for (index, command) in scene.list.commands.iter().enumerate().filter(|_| !self.is_empty()) {
            let DrawOp::Text { text, background, is_off_center, has_player_names: true } = command.op else {
                continue;
            };
            let old = scene.list.text(text);
            let Some(new) = self.in_text(old) else { continue };
            let shift = ((columns(old) as i32 - columns(&new) as i32) / 2 * CELL_WIDTH) as f32;
            let (transform, list) = (scene.list.style(command).transform, &mut named.to_mut().list);
            let (text, command) = (Span::push_str(&mut list.text, &new), &mut list.commands[index]);
            command.op = DrawOp::Text { text, background, is_off_center, has_player_names: false };
            command.x = command.x.saturating_add((shift * transform.xx) as i32);
            command.y = command.y.saturating_add((shift * transform.yx) as i32);
        }
        named
    }

    /// Replaces the first mention of a player who has a name.
    fn in_text(&self, text: &str) -> Option<String> {
        text.match_indices('P').find_map(|(start, _)| {
            let (before, word) = text.split_at(start);
            let mut rest = word.strip_prefix("PLAYER ").unwrap_or(&word[1..]).chars();
            let name = self.of((rest.next()?.to_digit(10)? as usize).checked_sub(1)?)?;
            let after = rest.as_str();
            let is_word =
                !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric);
            is_word.then(|| format!("{before}{}{after}", cut(&name.to_uppercase(), MAX_COLUMNS)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_word_for_a_known_player_becomes_a_name() {
        let names = PlayerNames([Some("P2".into()), Some("Alexandra".into()), None, None]);
        for (text, named) in [
            ("PLAYER 1", Some("P2")),
            (" P2 WINS!", Some(" ALEXAND… WINS!")),
            ("PLAYER 3", None),
            ("HP1 P12 P0 P9 PLAYER P", None),
        ] {
            assert_eq!(names.in_text(text).as_deref(), named, "{text}");
        }
    }
}
