//! The levels of `levels.json`: a rival and a court each.

use crate::brain::Skill;
use crate::bumper::Bumper;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::fmt::Display;
use std::ops::RangeInclusive;

pub const FILE: &str = "levels.json";
pub const BALL_SPEEDS: RangeInclusive<i32> = 100..=1200;
/// Away from the paddles, which need time to answer a bounce, and with room for the ball at the walls.
const BUMPER_COLUMNS: RangeInclusive<i32> = 10..=28;
const BUMPER_ROWS: RangeInclusive<i32> = 5..=19;
/// In tiles. Any closer and the ball could wedge between two.
const BUMPER_SPACING: i32 = 4;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Walls {
    Green,
    Blue,
    Violet,
    Red,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    pub name: String,
    /// A state of `face.spr`.
    pub face: String,
    /// What the rival says before the set.
    pub taunt: String,
    pub walls: Walls,
    pub points_to_win: u32,
    /// Speeds are in pixels a second.
    pub serve_speed: i32,
    pub top_speed: i32,
    /// The rival's paddle; the length is in tiles.
    pub paddle_length: i32,
    pub paddle_speed: i32,
    pub skill: Skill,
    #[serde(default)]
    pub bumpers: Vec<Bumper>,
}

/// Takes the file's list with its entries still unread, so that any fault can name its level.
pub fn read(entries: Vec<Value>) -> Result<Vec<Level>, String> {
    within("the number of levels", entries.len(), 1..=99).map_err(|fault| format!("{FILE}: {fault}"))?;
    let numbered = (1..).zip(entries);
    numbered
        .map(|(number, entry)| Level::read(entry).map_err(|fault| format!("{FILE}: level {number}: {fault}")))
        .collect()
}

/// The level that the `level` option asks for, counted from 1.
pub fn first(option: Option<&str>, count: usize) -> Result<u32, String> {
    let Some(text) = option else { return Ok(1) };
    let number = text.parse().ok().filter(|number| (1..=count as u32).contains(number));
    number.ok_or_else(|| format!("the option level is {text:?}, and must be from 1 to {count}"))
}

impl Level {
    fn read(entry: Value) -> Result<Self, String> {
        let level = Self::deserialize(entry).map_err(|fault| fault.to_string())?;
        within("the length of name", level.name.chars().count(), 1..=12)?;
        within("the length of taunt", level.taunt.chars().count(), 1..=50)?;
        within("points_to_win", level.points_to_win, 1..=9)?;
        within("serve_speed", level.serve_speed, BALL_SPEEDS)?;
        within("top_speed", level.top_speed, level.serve_speed..=*BALL_SPEEDS.end())?;
        within("paddle_length", level.paddle_length, 2..=8)?;
        within("paddle_speed", level.paddle_speed, 30..=480)?;
        within("reaction_ms", level.skill.reaction_ms, 0..=2000)?;
        within("error", level.skill.error, 0..=200)?;
        within("reads_spin", level.skill.reads_spin, 0..=100)?;
        within("curves", level.skill.curves, 0..=100)?;
        within("smashes", level.skill.smashes, 0..=100)?;
        for (index, bumper) in level.bumpers.iter().enumerate() {
            check_bumper(*bumper, &level.bumpers[..index])
                .map_err(|fault| format!("bumper {}: {fault}", index + 1))?;
        }
        Ok(level)
    }
}

fn check_bumper(bumper: Bumper, earlier: &[Bumper]) -> Result<(), String> {
    within("column", bumper.column, BUMPER_COLUMNS)?;
    within("row", bumper.row, BUMPER_ROWS)?;
    let gap = |other: &Bumper| (other.column - bumper.column).abs().max((other.row - bumper.row).abs());
    match earlier.iter().position(|other| gap(other) < BUMPER_SPACING) {
        Some(index) => Err(format!("it must be {BUMPER_SPACING} columns or rows from bumper {}", index + 1)),
        None => Ok(()),
    }
}

fn within<T: PartialOrd + Display>(what: &str, value: T, range: RangeInclusive<T>) -> Result<(), String> {
    let fault = || format!("{what} is {value}, and must be from {} to {}", range.start(), range.end());
    range.contains(&value).then_some(()).ok_or_else(fault)
}
