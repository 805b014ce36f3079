//! The direction of an angle, from arithmetic alone. The system's sine differs between C libraries.

/// Each term of the series of the cosine, or of the sine, is the one before times one of these and the square.
const RATIOS: [f64; 16] = {
    let (mut ratios, mut power) = ([0.0; 16], 0);
    while power < ratios.len() {
        ratios[power] = -1.0 / ((power + 1) * (power + 2)) as f64;
        power += 1;
    }
    ratios
};

/// Returns the cosine and the sine. They are exact at right angles.
pub fn direction(degrees: f64) -> (f32, f32) {
    let degrees = if degrees.abs() < 1e9 { degrees } else { degrees % 360.0 };
    let quarters = (degrees / 90.0 + 0.5_f64.copysign(degrees)) as i32;
    let angle = (degrees - 90.0 * f64::from(quarters)).to_radians();
    let (square, ratios) = (angle * angle, RATIOS.as_chunks().0.iter().rev());
    let (cos, sin) = ratios
        .fold((1.0, 1.0), |(cos, sin), [even, odd]| (1.0 + square * even * cos, 1.0 + square * odd * sin));
    let (cos, sin) = (cos as f32, (angle * sin) as f32);
    [(cos, sin), (-sin, cos), (-cos, -sin), (sin, -cos)][quarters.rem_euclid(4) as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_systems_sine_and_is_exact_at_right_angles() {
        for degrees in (-8000..8000).map(|step| f64::from(step) / 10.0).chain([1e9 + 30.0, -1e300]) {
            let ((sin, cos), (across, down)) = ((degrees % 360.0).to_radians().sin_cos(), direction(degrees));
            assert!((across - cos as f32).abs() + (down - sin as f32).abs() < 1e-7, "{degrees}");
        }
        assert_eq!([90.0, -180.0, 630.0].map(direction), [(0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)]);
        assert!(direction(f64::INFINITY).0.is_nan());
    }
}
