//! A table of keys and what each does.

use super::drawing::{Ui, fit, width_of};
use crate::compose::PlayerNames;
use crate::input::{Hotkey, Legend};
use crate::plugin::{GameInfo, Mode};
use arcade_api::abi::GameFlags;
use arcade_api::{Buttons, Color};

const MAX_CONTROLS: usize = 10;
const MAX_LABEL: i32 = 18;
const MAX_KEYS: i32 = 14;

#[derive(Default)]
pub struct ControlsTable(Vec<(String, String)>);

impl ControlsTable {
    pub fn of(game: &GameInfo, mode: &Mode, legend: &Legend) -> Self {
        let legend = &legend.with_a_on_the_right(game.has_a_on_the_right());
        let defaults = [(Buttons::DIRECTIONS, "Move".to_owned()), (Buttons::A, "Act".to_owned())];
        let controls = if game.controls.is_empty() { &defaults } else { game.controls.as_slice() };
        let rows = (0..mode.players as usize).flat_map(|player| {
            controls.iter().map(move |(buttons, label)| {
                if let Some((keys, label)) = label.split_once(": ").filter(|_| *buttons == Buttons::NONE) {
                    return (fit(if player == 0 { keys } else { "" }, MAX_LABEL), fit(label, MAX_LABEL));
                }
                let (whose, keys) = match mode.players {
                    1 => (String::new(), legend.buttons(*buttons)),
                    _ => (format!("P{} ", player + 1), legend.buttons_of(player, *buttons)),
                };
                (fit(&keys.join(" "), MAX_LABEL), fit(&(whose + label), MAX_LABEL))
            })
        });
        let pause = match legend.shows_gamepad() && game.leaves_start_unused() {
            true => legend.buttons(Buttons::START).concat(),
            false => legend.hotkey_in_play(Hotkey::Pause, game.flags),
        };
        let list = Self(rows.filter(|(keys, _)| !keys.is_empty()).take(MAX_CONTROLS).collect());
        list.with(pause, Hotkey::Pause.label())
    }

    /// Each player has a machine of their own, and nobody can pause.
    pub fn online(game: &GameInfo, mode: &Mode, legend: &Legend) -> Self {
        let mut list = Self::of(&game.with_pads_only(), &Mode { players: 1, ..mode.clone() }, legend);
        if let Some((_, label)) = list.0.last_mut().filter(|(_, label)| label == Hotkey::Pause.label()) {
            "Options".clone_into(label);
        }
        list
    }

    /// Adds a row for each player who has a name.
    pub fn with_players(self, names: &PlayerNames) -> Self {
        let named = (1..).zip(&names.0).filter_map(|(player, name)| Some((player, name.as_ref()?)));
        named.fold(self, |list, (player, name)| list.with(format!("Player {player}"), &fit(name, MAX_LABEL)))
    }

    /// What is bound to nothing gets no row.
    pub fn with(mut self, keys: String, label: &str) -> Self {
        self.0.extend((!keys.is_empty()).then(|| (fit(&keys, MAX_KEYS), label.to_owned())));
        self
    }

    pub fn of_hotkeys(hotkeys: &[Hotkey], game: GameFlags, legend: &Legend) -> Self {
        let name = |hotkey: &Hotkey| legend.hotkey_in_play(*hotkey, game);
        hotkeys.iter().fold(Self::default(), |list, hotkey| list.with(name(hotkey), hotkey.label()))
    }

    pub fn width(&self) -> i32 {
        self.label_column() + self.0.iter().map(|(_, label)| width_of(label)).max().unwrap_or(0)
    }

    pub fn height(&self) -> i32 {
        self.0.len() as i32
    }

    pub fn draw(&self, ui: &mut Ui, left: i32, top: i32) {
        for (row, (keys, label)) in (top..).zip(&self.0) {
            ui.text(left, row, keys, Color::CYAN);
            ui.text(left + self.label_column(), row, label, Color::WHITE);
        }
    }

    fn label_column(&self) -> i32 {
        self.0.iter().map(|(keys, _)| width_of(keys)).max().unwrap_or(0) + 2
    }
}
