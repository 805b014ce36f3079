//! The dead zone of a stick or a trigger, and the directions that it presses.

use arcade_api::abi::AXIS_MAX;

/// These are fractions of the way from the dead zone to full tilt. They differ, so that a trembling thumb is one press.
const PRESS_AT: f32 = 0.25;
const RELEASE_AT: f32 = 0.1;
/// These are sines of the angle off the other axis. Diagonals are narrow, since a push to the side in a
/// maze is never quite straight.
const DIAGONAL_PRESS_AT: f32 = 0.55;
const DIAGONAL_RELEASE_AT: f32 = 0.42;

/// Returns zero within a round dead zone of so many percent, and from there rises evenly up to full tilt.
pub fn apply_dead_zone((x, y): (i32, i32), percent: u32) -> (i32, i32) {
    let (dead, tilt) = (percent as f32 / 100.0, tilt(x, y));
    if tilt <= dead {
        return (0, 0);
    }
    let factor = ((tilt - dead) / (1.0 - dead)).min(1.0) / tilt;
    let scaled = |part: i32| ((part as f32 * factor).round() as i32).clamp(-AXIS_MAX, AXIS_MAX);
    (scaled(x), scaled(y))
}

/// Returns whether up, down, left and right are pressed at this position, given whether each `was`.
pub fn directions((x, y): (i32, i32), was: [bool; 4]) -> [bool; 4] {
    let tilt = tilt(x, y);
    let is_tilted = tilt >= if was.contains(&true) { RELEASE_AT } else { PRESS_AT };
    let towards = [-y, y, -x, x].map(|part| part as f32 / AXIS_MAX as f32);
    std::array::from_fn(|direction| {
        is_tilted
            && towards[direction]
                >= tilt * if was[direction] { DIAGONAL_RELEASE_AT } else { DIAGONAL_PRESS_AT }
    })
}

fn tilt(x: i32, y: i32) -> f32 {
    // The system's `hypot` differs between C libraries.
    let (x, y) = (f64::from(x), f64::from(y));
    (x * x + y * y).sqrt() as f32 / AXIS_MAX as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns what is pressed after each position, which is in percent.
    fn pressed(path: &[(i32, i32)]) -> Vec<String> {
        let mut held = [false; 4];
        let step = |(x, y): &(i32, i32)| {
            held = directions(apply_dead_zone((x * AXIS_MAX / 100, y * AXIS_MAX / 100), 25), held);
            "UDLR".chars().zip(held).filter(|(_, is_held)| *is_held).map(|(direction, _)| direction).collect()
        };
        path.iter().map(step).collect()
    }

    #[test]
    fn the_dead_zone_is_round_and_full_tilt_stays_full() {
        assert_eq!(apply_dead_zone((5700, -5700), 25), (0, 0));
        assert_eq!(apply_dead_zone((6000, -6000), 25), (277, -277));
        assert_eq!(apply_dead_zone((0, -32_768), 25), (0, -AXIS_MAX));
        assert_eq!(apply_dead_zone((i32::MIN, 0), 80), (-AXIS_MAX, 0));
    }

    #[test]
    fn a_thumb_that_trembles_at_an_edge_presses_once() {
        assert_eq!(
            pressed(&[(42, 0), (45, 0), (42, 0), (35, 0), (30, 0), (42, 0)]),
            ["", "R", "R", "R", "", ""]
        );
        assert_eq!(pressed(&[(85, -50), (80, -56), (85, -50), (92, -35)]), ["R", "UR", "UR", "R"]);
    }

    #[test]
    fn a_crooked_push_is_one_direction_and_a_diagonal_two() {
        assert_eq!(pressed(&[(45, -89), (0, 0), (-70, 70)]), ["U", "", "DL"]);
    }
}
