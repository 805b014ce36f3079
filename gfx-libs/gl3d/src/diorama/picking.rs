//! Finds the world's pixel that shows at a point of the view.

use super::camera::View;
use super::layout::Solid;
use super::meshes::MeshCache;
use glam::{Mat3, Vec2, Vec3};

/// `point` runs from -1 to 1, upwards.
pub fn unproject(view: &View, solids: &[Solid], meshes: &MeshCache, point: Vec2) -> Vec2 {
    let [near, far] = view.ray(point);
    let hits = solids.iter().filter_map(|solid| hit(solid, meshes, near, far - near));
    hits.min_by(|a, b| a.0.total_cmp(&b.0))
        .map_or_else(|| view.unproject(point, 0.0), |(_, position)| position)
}

/// Returns how far along the ray it enters the box around the solid's mesh, and the pixel of its picture
/// there. A sprite's own mesh may fill little of its box, so the ray must meet one of its triangles.
fn hit(solid: &Solid, meshes: &MeshCache, start: Vec3, way: Vec3) -> Option<(f32, Vec2)> {
    let own = solid.instance;
    let [corner, across, down, up] =
        [own.corner, own.across, own.down, own.up].map(|axis| Vec3::from_slice(&axis));
    let into_the_cube = Mat3::from_cols(across, down, up).inverse();
    let (start, way) = (into_the_cube * (start - corner), into_the_cube * way);
    let (low, high) = (solid.mesh.footprint.min.extend(0.0), solid.mesh.footprint.max.extend(1.0));
    let [a, b] = [low, high].map(|bound| (bound - start) / way);
    let (enters, leaves) = (a.min(b).max_element(), a.max(b).min_element());
    let enters = match solid.mesh.own {
        _ if enters > leaves => return None,
        Some(_) => meshes
            .triangles(solid.mesh)
            .filter_map(|corners| meets(corners, start, way))
            .min_by(f32::total_cmp)?,
        None => enters,
    };
    // A side belongs to the pixel behind it, and what juts out to the picture's edge.
    let part = (start + way * enters).lerp(low.midpoint(high), 0.01);
    let part = if solid.mesh.own.is_some() { part.max(Vec3::ZERO).min(Vec3::splat(0.999)) } else { part };
    let [corner, across, down] = solid.flat;
    part.is_finite().then(|| (enters, corner + across * part.x + down * part.y))
}

/// Returns how far along the ray it passes through a triangle.
fn meets([a, b, c]: [Vec3; 3], start: Vec3, way: Vec3) -> Option<f32> {
    let shares = Mat3::from_cols(b - a, c - a, -way).inverse() * (start - a);
    (shares.x >= 0.0 && shares.y >= 0.0 && shares.x + shares.y <= 1.0).then_some(shares.z)
}
