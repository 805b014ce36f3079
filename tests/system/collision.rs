//! The camera and the collision of `arcade.h` must do just what those of the Rust SDK do.

use crate::project::{compile, succeed};
use arcade_api::{Body, Camera, Contacts, Rng, Solidity};
use arcade_tests::Home;
use std::fs::File;

fn at(column: i32, row: i32) -> Solidity {
    match (column * 7 + row * 13).abs() % 11 {
        _ if column.abs() > 12 || row.abs() > 12 => Solidity::Solid,
        5 => Solidity::Solid,
        6 => Solidity::OneWay,
        _ => Solidity::Empty,
    }
}

#[test]
fn a_body_and_a_camera_move_alike_in_c_and_in_rust() {
    let (home, mut rng) = (Home::with(""), Rng::new(7));
    let speeds = [(); 2000].map(|()| [(); 2].map(|()| f64::from(rng.range(-400..400)) / 10.0));
    home.write("speeds", speeds.map(|[x, y]| format!("{x} {y}\n")).concat());
    compile(&home, "tests/fixtures/slider.c", "-o slider");
    let printed = succeed(home.command("./slider").stdin(File::open(home.path("speeds")).unwrap()));
    assert_eq!(printed.lines().count(), speeds.len());

    let (mut body, mut camera) = (Body::new(0, 0, 10.3, 13.7), Camera::new(100, 600));
    camera.center_on((5.0, 7.0));
    for (line, speed) in printed.lines().zip(speeds) {
        [body.speed_x, body.speed_y] = speed;
        let Contacts { left, right, top, bottom } = body.move_and_slide((12, 20), at);
        let (x, y) = camera.follow((body.x, body.y)).keep_within(-144, -240, 300, 500).to_world(0, 0);
        let flags = [left, right, top, bottom, body.overlaps(&Body::new(-50, -50, 100, 100))].map(f64::from);
        let in_c: Vec<f64> = line.split(' ').map(|number| number.parse().unwrap()).collect();
        assert_eq!(
            in_c,
            [&[body.x, body.y, body.speed_x, body.speed_y, camera.x, x, y], &flags[..]].concat()
        );
    }
}
