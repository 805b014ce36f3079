//! Turns and sizes a mesh for the cel whose 3D form it is.

use super::baked::Mesh;
use super::surface::MAX_TRIANGLES;
use crate::assets::cel::{Cel, MeshForm};
use anyhow::{Result, ensure};
use arcade_api::abi::{TILE, Triangle};
use arcade_formats::{Flip, Look, Model};
use glam::{Mat3, Vec3, Vec3Swizzles};
use std::collections::HashMap;

/// One sprite's meshes may take this much memory together, each counted for every way in which it is fitted.
const MAX_BYTES: usize = 16 * MAX_TRIANGLES * size_of::<Triangle>();
/// No side is longer than this many pixels.
const MAX_SIDE: f32 = 64.0 * TILE as f32;
/// A mesh that is flat lies this many pixels above the floor.
const MIN_HEIGHT: f32 = 0.25;
/// A side that is shorter than this, beside the longest, is no side but rounding.
const MIN_SIDE: f32 = 1e-4;

/// Fits the meshes of one sprite. Frames that agree in all that matters share the result.
#[derive(Default)]
pub struct MeshFitter {
    fitted: HashMap<String, Option<MeshForm>>,
    bytes: usize,
}

impl MeshFitter {
    /// `load` gives the mesh of a name, if it can be had. An error comes once, and later frames get `None`.
    pub fn fit<M: AsRef<Mesh>>(
        &mut self,
        look: &Look,
        cel: &Cel,
        load: impl FnOnce(&str) -> Option<M>,
    ) -> Result<Option<MeshForm>> {
        let Some(model @ Model { mesh: Some(name), .. }) = &look.model else { return Ok(None) };
        let size = (cel.picture.width, cel.picture.height);
        let key = format!("{:?}", (model, look.turn, look.flip, size));
        if !self.fitted.contains_key(&key) && self.bytes <= MAX_BYTES && size.0 * size.1 > 0 {
            let mesh = load(name);
            self.bytes += mesh.as_ref().map_or(0, |mesh| mesh.as_ref().bytes());
            ensure!(
                self.bytes <= MAX_BYTES,
                "its meshes together are over the limit of {} MiB",
                MAX_BYTES >> 20
            );
            self.fitted.insert(key.clone(), mesh.map(|mesh| fitted(mesh.as_ref(), model, look, size)));
        }
        Ok(self.fitted.get(&key).cloned().flatten())
    }
}

fn fitted(mesh: &Mesh, model: &Model, look: &Look, (width, depth): (usize, usize)) -> MeshForm {
    let angle = |degrees: f32| -(degrees % 360.0).to_radians();
    let mirror = match look.flip {
        Some(Flip::X) => Vec3::new(-1.0, 1.0, 1.0),
        Some(Flip::Y) => Vec3::new(1.0, 1.0, -1.0),
        _ => Vec3::ONE,
    };
    let pose = Mat3::from_diagonal(mirror)
        * Mat3::from_rotation_y(angle(model.turn.unwrap_or(0.0) + (look.turn.unwrap_or(0) % 360) as f32))
        * Mat3::from_rotation_x(angle(model.tilt.unwrap_or(0.0)));
    let (low, high) = mesh.bounds(|position| pose * position);
    let own = (high - low).max(Vec3::splat(MIN_SIDE));

    let height = model.height.map(|tiles| (tiles * TILE as f32).clamp(MIN_HEIGHT, MAX_SIDE));
    let room = Vec3::new(width as f32, height.unwrap_or(width.max(depth) as f32), depth as f32);
    let whole = (room / own).min_element();
    let scale = match (model.stretch, height) {
        (true, None) => (room / own).with_y(whole),
        (true, Some(_)) => room / own,
        (false, Some(height)) if own.y > MIN_SIDE => Vec3::splat(height / own.y),
        (false, _) => Vec3::splat(whole),
    };
    let scale = scale * model.scale.unwrap_or(1.0).clamp(1e-3, 1e3);
    let scale = scale * (MAX_SIDE / (own * scale).max_element()).min(1.0);

    let height = (own.y * scale.y).max(MIN_HEIGHT);
    let top = low.midpoint(high).with_y(high.y);
    let position = |position: [f32; 3]| {
        let pixels = (pose * Vec3::from(position) - top) * scale;
        (pixels / room.with_y(height) + Vec3::new(0.5, 1.0, 0.5)).xzy().into()
    };
    let normal = |normal: [f32; 3]| (pose * Vec3::from(normal) / scale).normalize_or_zero().xzy().into();
    let order = if mirror == Vec3::ONE { [0, 1, 2] } else { [0, 2, 1] };
    let triangles = mesh.triangles.iter().map(|own| Triangle {
        positions: order.map(|corner| position(own.positions[corner])),
        normals: order.map(|corner| normal(own.normals[corner])),
        uvs: order.map(|corner| own.uvs[corner]),
        ..*own
    });
    MeshForm::new(triangles.collect(), mesh.picture.clone(), height)
}
