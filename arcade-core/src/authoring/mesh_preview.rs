//! Draws a mesh from the front, a little from above and from the right, for `assets show`.

use crate::assets::{Mesh, Picture};
use arcade_api::Color;
use arcade_api::abi::TriangleFlags;
use glam::{Mat3, Vec2, Vec3};

/// The picture's longer side has this many pixels.
const SIDE: f32 = 128.0;
const LIGHT: Vec3 = Vec3::new(-0.4, 0.7, 0.6);

pub fn draw(mesh: &Mesh) -> Picture {
    // The picture's y runs down.
    let view = Mat3::from_diagonal(Vec3::new(1.0, -1.0, 1.0))
        * Mat3::from_rotation_x(0.5)
        * Mat3::from_rotation_y(-0.5);
    let (low, high) = mesh.bounds(|position| view * position);
    let scale = SIDE / (high - low).truncate().max_element();
    let [width, height, _] = ((high - low) * scale).round().to_array().map(|side| (side as usize).max(1));
    let mut picture = Picture::from_fn(width, height, |_, _| Color::NONE);
    let mut depths = vec![f32::MIN; width * height];
    let texture = Vec2::new(mesh.picture.width as f32, mesh.picture.height as f32);
    for triangle in &mesh.triangles {
        let corners = triangle.positions.map(|position| (view * Vec3::from(position) - low) * scale);
        let [a, b, c] = corners.map(Vec3::truncate);
        let area = (b - a).perp_dot(c - a);
        if area == 0.0 || area > 0.0 && !triangle.flags.has(TriangleFlags::TWO_SIDED) {
            continue;
        }
        let (first, last) = (a.min(b).min(c), a.max(b).max(c).ceil());
        let columns = first.x as usize..width.min(last.x as usize);
        for (x, y) in
            (first.y as usize..height.min(last.y as usize)).flat_map(|y| columns.clone().map(move |x| (x, y)))
        {
            let point = Vec2::new(x as f32, y as f32) + 0.5;
            let shares =
                Vec3::from([(b, c), (c, a), (a, b)].map(|(from, to)| (to - from).perp_dot(point - from)))
                    / area;
            let depth = shares.dot(corners.map(|corner| corner.z).into());
            if shares.min_element() < -1e-4 || depth < depths[y * width + x] {
                continue;
            }
            let uv: Vec2 = (0..3).map(|corner| Vec2::from(triangle.uvs[corner]) * shares[corner]).sum();
            let texel = mesh.picture.get((uv.x * texture.x) as usize, (uv.y * texture.y) as usize);
            let normal =
                (Mat3::from_cols_array_2d(&triangle.normals) * shares).normalize_or_zero() * -area.signum();
            let light = (255.0 * (0.7 + 0.35 * normal.dot(LIGHT))) as u8;
            if texel.a > 0 {
                depths[y * width + x] = depth;
                picture.pixels[y * width + x] = texel.tinted(Color { r: light, g: light, b: light, a: 255 });
            }
        }
    }
    picture
}
