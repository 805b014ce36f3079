//! Turns frames and their tags into a sprite's states.

use crate::assets::sprite::{Animation, MAX_STEPS};
use crate::assets::{Cel, Picture, Sprite};
use anyhow::{Result, ensure};
use arcade_formats::Look;
use serde::Deserialize;
use std::sync::Arc;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

pub struct Tag {
    pub name: String,
    pub from: usize,
    pub to: usize,
    pub direction: Direction,
    /// The animation makes this many passes. With 0 it loops for ever.
    pub repeat: usize,
}

impl Tag {
    /// Returns the frames in the order in which they show. At a turn, the frame shows once.
    fn steps(&self) -> impl Iterator<Item = usize> {
        let Self { from, to, direction, repeat, .. } = *self;
        let span = to - from;
        let turns = span > 0 && matches!(direction, Direction::Pingpong | Direction::PingpongReverse);
        let count = match (turns, repeat) {
            (true, 0) => 2 * span,
            (true, passes) => passes.saturating_mul(span).saturating_add(1),
            (false, passes) => passes.max(1).saturating_mul(span + 1),
        };
        (0..count).map(move |step| {
            let along = if turns { span - span.abs_diff(step % (2 * span)) } else { step % (span + 1) };
            match direction {
                Direction::Forward | Direction::Pingpong => from + along,
                Direction::Reverse | Direction::PingpongReverse => to - along,
            }
        })
    }
}

/// Each frame comes with its milliseconds. With no tags, all of them are one state.
pub fn assemble(frames: impl Iterator<Item = Result<(Picture, u32)>>, mut tags: Vec<Tag>) -> Result<Sprite> {
    let cel = |(picture, ms)| Ok((Arc::new(Cel::new(&Look::default(), Some(&picture))?), ms));
    let frames: Vec<(Arc<Cel>, u32)> = frames.map(|frame| frame.and_then(cel)).collect::<Result<_>>()?;
    let last = frames.len() - 1;
    if tags.is_empty() {
        tags.push(Tag { name: String::new(), from: 0, to: last, direction: Direction::Forward, repeat: 0 });
    }
    let (mut states, mut steps) = (Vec::new(), 0_usize);
    for tag in &tags {
        let Tag { name, from, to, .. } = tag;
        ensure!(from <= to && *to <= last, "the tag \"{name}\" has frames {from} to {to}, of 0 to {last}");
        steps = steps.saturating_add(tag.steps().size_hint().0);
        ensure!(steps <= MAX_STEPS, "its tags together are over the limit of {MAX_STEPS} frames");
        states.push(Animation::new(
            name.clone(),
            tag.steps().map(|step| frames[step].clone()),
            tag.repeat == 0,
        ));
    }
    Ok(Sprite { states, frames: frames.len() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_plays_in_its_direction_and_as_often_as_it_says() {
        let steps = |to, direction, repeat| {
            Vec::from_iter(Tag { name: String::new(), from: 1, to, direction, repeat }.steps())
        };
        assert_eq!(steps(3, Direction::Forward, 0), [1, 2, 3]);
        assert_eq!(steps(2, Direction::Reverse, 2), [2, 1, 2, 1]);
        assert_eq!(steps(4, Direction::Pingpong, 0), [1, 2, 3, 4, 3, 2]);
        assert_eq!(steps(3, Direction::PingpongReverse, 0), [3, 2, 1, 2]);
        assert_eq!(steps(3, Direction::Pingpong, 2), [1, 2, 3, 2, 1]);
        assert_eq!(steps(1, Direction::Pingpong, 0), [1]);
    }
}
