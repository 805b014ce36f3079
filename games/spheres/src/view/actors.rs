//! This module draws the spheres, the shooter with its line of aim, and all that floats.

use super::layout::centered;
use crate::game::Spheres;
use crate::lane::DIAMETER;
use crate::pickup::LIFE_TICKS;
use crate::round::first_hit;
use crate::stage::{FIELD, SphereKind, Stage, is_in_field};
use crate::vector::Vector;
use arcade_api::prelude::*;
use arcade_kit::flow::Phase;

const SIGHT: Sprite = Sprite::new("sight.spr");
const DOT_SPACING: f32 = 16.0;
/// A collectible blinks for its last ticks.
const BLINK_TICKS: u32 = 120;

pub fn draw(game: &Spheres, canvas: &mut Canvas) {
    let Spheres { stage, round, flow, effects, .. } = game;
    if matches!(flow.phase, Phase::Playing | Phase::Ready { .. }) {
        line_of_aim(game, canvas);
    }
    // Particles go under the spheres, since in a terminal a spark hides what it covers.
    canvas.draw(&effects.particles);
    for (lane, track) in round.lanes.iter().zip(&stage.tracks) {
        for ball in lane.balls.iter().filter(|ball| ball.distance > -DIAMETER / 2.0) {
            let position = track
                .position(ball.distance + DIAMETER * (1.0 - ball.insert_progress()) * f32::from(ball.linked));
            let position =
                ball.entry.map_or(position, |(from, _)| from.lerp(position, ball.insert_progress()));
            if stage.is_exposed(position) || !is_in_field(position) {
                canvas.draw(rolling(ball.kind, position, track.heading(ball.distance), stage));
            }
        }
    }
    shooter(game, canvas);
    for shot in &round.shots {
        canvas.draw(rolling(shot.kind, shot.position, shot.heading, stage));
    }
}

pub fn floating(Spheres { stage, round, effects, .. }: &Spheres, canvas: &mut Canvas) {
    for pickup in &round.pickups {
        if pickup.is_hooked || pickup.age + BLINK_TICKS < LIFE_TICKS || pickup.age % 16 < 10 {
            canvas.draw(centered(
                stage.collectibles[&pickup.what].sprite.sprite(),
                DIAMETER,
                pickup.position,
            ));
        }
    }
    for popup in &effects.popups {
        let half = (popup.text.chars().count() as i32 * CELL_WIDTH / 2) as f32;
        let x = popup.position.x.min(FIELD[0].end - half).max(half);
        let y = (popup.position.y - 16.0 - popup.age.min(24) as f32 / 2.0).max(FIELD[1].start);
        canvas.draw(Text::new(popup.text.as_str()).color(popup.color).centered().at(x, y));
    }
}

/// A sphere's animation runs a tick for each pixel to the right or down, so it rolls with its motion.
fn rolling(kind: SphereKind, position: Vector, heading: Vector, stage: &Stage) -> Sprite {
    let (state, range) =
        if heading.x.abs() >= heading.y.abs() { ("across", position.x) } else { ("down", position.y) };
    centered(stage.sphere(kind).sprite.sprite().state(state).time(range as u32), DIAMETER, position)
}

fn line_of_aim(Spheres { stage, round, .. }: &Spheres, canvas: &mut Canvas) {
    let (from, aim) = (round.turret.muzzle(stage), round.turret.aim);
    let hit = first_hit(round.targets(stage), from, aim).map(|(_, range)| range);
    let color = stage.sphere(round.turret.loaded).color.0;
    let steps = (1..60).map(|count| count as f32 * DOT_SPACING);
    let dots = steps.take_while(|range| hit.is_none_or(|end| *range < end - DOT_SPACING / 2.0));
    for position in dots.map(|range| from + aim * range).take_while(|position| is_in_field(*position)) {
        canvas.draw(SIGHT.state("dot").tint(color).at(position.x - 4.0, position.y - 8.0));
    }
    if let Some(range) = hit {
        canvas.draw(centered(SIGHT.state("end").tint(color), DIAMETER, from + aim * range));
    }
}

fn shooter(Spheres { stage, round, flow, .. }: &Spheres, canvas: &mut Canvas) {
    let (turret, shooter_position) = (&round.turret, stage.shooter_position);
    let waiting = turret.reload as f32 / stage.shooter.reload_ms.ticks() as f32;
    let state = match flow.phase {
        Phase::Dying => "hide",
        _ if waiting > 0.5 => "fire",
        _ => "idle",
    };
    let body = centered(stage.shooter.sprite.sprite().state(state), 48.0, Vector::default());
    canvas
        .offset(shooter_position.x, shooter_position.y)
        .rotate_towards(turret.aim.x, turret.aim.y)
        .draw(body);
    if flow.phase != Phase::Dying {
        let held = |kind: SphereKind, position| {
            centered(stage.sphere(kind).sprite.sprite().time(0), DIAMETER, position)
        };
        canvas.draw(held(turret.next, shooter_position));
        canvas.draw(held(turret.loaded, turret.muzzle(stage).lerp(shooter_position, waiting * waiting)));
    }
}
