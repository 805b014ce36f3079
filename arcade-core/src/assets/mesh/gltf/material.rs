//! Takes from a glTF material what gives a face its colour.

use super::document::{entry, known};
use super::files::Files;
use crate::assets::mesh::surface::{Material, Texture};
use anyhow::Result;
use glam::{Affine2, Vec3, Vec4};
use gltf::json::material::AlphaMode;
use gltf::json::texture::{Info, WrappingMode};
use gltf::json::{self, Index};

/// The part of a material that applies to each corner.
#[derive(Clone, Copy)]
pub struct Paint {
    /// This is an index of the surface's `materials`.
    pub material: usize,
    pub factor: Vec4,
    /// A translucent material is drawn opaque, so its corners' opacity means nothing.
    pub takes_opacity: bool,
    /// This is the number of the `TEXCOORD` that the texture uses, if there is a texture.
    pub uv_set: Option<u32>,
    pub uv_transform: Affine2,
}

/// Adds the material to `materials`. With no index, it is glTF's default.
pub fn read(
    files: &Files,
    index: Option<Index<json::Material>>,
    materials: &mut Vec<Material>,
) -> Result<Paint> {
    let default = json::Material::default();
    let own = index.map_or(Ok(&default), |index| entry(&files.document.root.materials, index, "material"))?;
    let (base, emission) = (&own.pbr_metallic_roughness, Vec3::from(own.emissive_factor.0));
    let (mut factor, mut info) = (Vec4::from(base.base_color_factor.0), base.base_color_texture.as_ref());
    // Blender exports a material that only glows with a black base.
    if factor.truncate() == Vec3::ZERO && own.emissive_texture.is_some() {
        (factor, info) = (emission.extend(factor.w), own.emissive_texture.as_ref());
    }
    let mode = known(&own.alpha_mode, "alphaMode")?;
    let cutoff = match mode {
        AlphaMode::Opaque => f32::MIN,
        AlphaMode::Mask => own.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0),
        AlphaMode::Blend => 0.25,
    };
    materials.push(Material {
        texture: info.map(|info| texture(files, info)).transpose()?.flatten(),
        emission: if own.emissive_texture.is_none() { emission } else { Vec3::ZERO },
        cutoff,
        is_two_sided: own.double_sided,
    });
    let transform = info.and_then(|info| info.extensions.as_ref()?.texture_transform.as_ref());
    Ok(Paint {
        material: materials.len() - 1,
        factor,
        takes_opacity: mode == AlphaMode::Mask || factor.w == 0.0,
        uv_set: info.map(|info| transform.and_then(|own| own.tex_coord).unwrap_or(info.tex_coord)),
        // The angle is anticlockwise, and v runs down.
        uv_transform: transform.map_or(Affine2::IDENTITY, |own| {
            Affine2::from_scale_angle_translation(own.scale.0.into(), -own.rotation.0, own.offset.0.into())
        }),
    })
}

fn texture(files: &Files, info: &Info) -> Result<Option<Texture>> {
    let root = &files.document.root;
    let texture = entry(&root.textures, info.index, "texture")?;
    // The crate marks a texture with no image in this way.
    if texture.source.value() == u32::MAX as usize {
        return Ok(None);
    }
    let wrapping = match texture.sampler.map(|index| entry(&root.samplers, index, "sampler")).transpose()? {
        Some(sampler) => [known(&sampler.wrap_s, "wrapS")?, known(&sampler.wrap_t, "wrapT")?],
        None => [WrappingMode::Repeat; 2],
    };
    Ok(Some(Texture { picture: files.picture(texture.source)?, wrapping }))
}
