//! The tables that several screens show: keys, and scores.

use super::sheet::{Sheet, fit, width_of};
use crate::compose::Area;
use crate::input::{Hotkey, Legend};
use crate::plugin::{GameInfo, Mode};
use crate::store::Score;
use arcade_api::{Buttons, Color, Sprite};

const MAX_CONTROLS: usize = 10;
const MAX_LABEL: i32 = 18;
const MAX_KEYS: i32 = 14;

/// Keys, and what each does.
#[derive(Default)]
pub struct Controls(Vec<(String, String)>);

impl Controls {
    pub fn of(game: &GameInfo, mode: &Mode, legend: &Legend) -> Self {
        let unsaid = [(Buttons::DIRECTIONS, "Move".to_owned()), (Buttons::A, "Act".to_owned())];
        let controls = if game.controls.is_empty() { &unsaid } else { game.controls.as_slice() };
        let rows = (0..mode.players as usize).flat_map(|player| {
            controls.iter().map(move |(buttons, label)| {
                let (whose, keys) = match mode.players {
                    1 => (String::new(), legend.buttons(*buttons)),
                    _ => (format!("P{} ", player + 1), legend.buttons_of(player, *buttons)),
                };
                (fit(&keys.join(" "), MAX_LABEL), fit(&(whose + label), MAX_LABEL))
            })
        });
        let pause = match legend.shows_a_gamepad() && game.spares_start() {
            true => legend.buttons(Buttons::START).concat(),
            false => legend.hotkey(Hotkey::Pause),
        };
        let list = Self(rows.filter(|(keys, _)| !keys.is_empty()).take(MAX_CONTROLS).collect());
        list.with(pause, Hotkey::Pause.label())
    }

    /// Each player has a machine of their own, and nobody can pause.
    pub fn online(game: &GameInfo, mode: &Mode, legend: &Legend) -> Self {
        let mut list = Self::of(game, &Mode { players: 1, ..mode.clone() }, legend);
        if let Some((_, label)) = list.0.last_mut().filter(|(_, label)| label == Hotkey::Pause.label()) {
            "Options".clone_into(label);
        }
        list
    }

    /// What is bound to nothing gets no row.
    pub fn with(mut self, keys: String, label: &str) -> Self {
        self.0.extend((!keys.is_empty()).then(|| (fit(&keys, MAX_KEYS), label.to_owned())));
        self
    }

    pub fn of_hotkeys(hotkeys: &[Hotkey], legend: &Legend) -> Self {
        hotkeys.iter().fold(Self::default(), |list, hotkey| list.with(legend.hotkey(*hotkey), hotkey.label()))
    }

    pub fn width(&self) -> i32 {
        self.label_column() + self.0.iter().map(|(_, label)| width_of(label)).max().unwrap_or(0)
    }

    pub fn height(&self) -> i32 {
        self.0.len() as i32
    }

    pub fn draw(&self, sheet: &mut Sheet, left: i32, top: i32) {
        for (row, (keys, label)) in (top..).zip(&self.0) {
            sheet.text(left, row, keys, Color::CYAN);
            sheet.text(left + self.label_column(), row, label, Color::WHITE);
        }
    }

    fn label_column(&self) -> i32 {
        self.0.iter().map(|(keys, _)| width_of(keys)).max().unwrap_or(0) + 2
    }
}

/// The key to the mark of a score that is not from plain play.
pub const UNRANKED: &str = "* not ranked";

/// One line of a high-score table.
pub struct Standing {
    pub rank: Option<usize>,
    pub score: Score,
}

impl Standing {
    /// The table must have its ranked scores first.
    pub fn of_table(table: &[Score]) -> Vec<Self> {
        (1..)
            .zip(table)
            .map(|(place, score)| Self {
                rank: score.marks.is_empty().then_some(place),
                score: score.clone(),
            })
            .collect()
    }

    pub fn draw(&self, sheet: &mut Sheet, row: Area, color: Color) {
        let number = format!("{:<2}", self.rank.map_or("-".to_owned(), |rank| rank.to_string()));
        match self.rank.and_then(|rank| ["gold", "silver", "bronze"].get(rank - 1)) {
            Some(metal) => sheet.sprite(row.x, row.y, Sprite::new("arcade:trophy.spr").state(*metal)),
            None => drop(sheet.text(row.x, row.y, &number, Color::SILVER)),
        }
        let name_column = row.x + width_of(&number) + 1;
        let score = format!("{}{}", if self.rank.is_none() { "*" } else { "" }, self.score.score);
        sheet.text(
            name_column,
            row.y,
            &fit(&self.score.player, row.right() - name_column - width_of(&score) - 1),
            color,
        );
        sheet.right(row.right(), row.y, &score, color);
    }
}
