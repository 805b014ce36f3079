//! Looks up the facts that a game asks for.

use super::asset::{Asset, Content};
use super::cache::{AssetCache, registry_key, tiled_kind_of};
use super::fact::Fact;
use super::protocol::ResourceReply;
use super::registry::Owner;
use super::{Sprite, Tree, loader};
use anyhow::{Context, Error};
use arcade_formats::{Kind, ResourceRef, raw_path, reference_to};
use std::sync::Arc;

pub(super) fn look_up(cache: &AssetCache, fact: Fact<&str>) -> Result<ResourceReply, String> {
    let (size, bytes) = match fact {
        Fact::Size(name, state) => {
            let size = |sprite: &Sprite, state| {
                let picture = &sprite.state(state)?.cel_at(0).picture;
                Some((picture.width as i32, picture.height as i32))
            };
            let own = load(cache, Kind::SPRITE, name)
                .ok()
                .and_then(|asset| size(asset.sprite()?, if asset.kind == Kind::IMAGE { "" } else { state }));
            (own.or_else(|| size(&Sprite::placeholder(), "")).unwrap_or_default(), Vec::new())
        }
        Fact::Font(name) => match load(cache, Kind::FONT, name).as_ref().map(|asset| &asset.content) {
            Ok(Content::Font(face)) => (face.metrics().0, face.metrics().1.to_vec()),
            _ => return Err(format!("{name} cannot be loaded")),
        },
        Fact::Bytes(name) => ((0, 0), read(&cache.tree(), name).map_err(|error| format!("{error:#}"))?),
        Fact::Map(name) => ((0, 0), map_content(cache, name).map_err(|error| format!("{error:#}"))?),
    };
    Ok(ResourceReply { size, bytes: bytes.into(), ..ResourceReply::default() })
}

/// Returns the path of the file that a fact is about, or that it would have.
pub(super) fn path_of(tree: &Tree, fact: Fact<&str>) -> Option<String> {
    match fact {
        Fact::Size(name, _) => tree.find(&ResourceRef::new(Kind::SPRITE, name)),
        Fact::Font(name) => tree.find(&ResourceRef::new(Kind::FONT, name)),
        Fact::Bytes(name) => raw_path(name).ok(),
        Fact::Map(name) => tree.find(&ResourceRef::new(Kind::TILED_MAP, name)),
    }
}

/// The asset stays loaded, since a game may ask about each cell of a sheet.
fn load(cache: &AssetCache, kind: Kind, name: &str) -> anyhow::Result<Arc<Asset>> {
    let (tree, reference) = (cache.tree(), ResourceRef::new(kind, name));
    let (path, wanted) = (tree.resolve(&reference)?, tiled_kind_of(&reference));
    let key = registry_key(&path, wanted);
    let cached = cache.lock().registry.get(&key);
    let loaded =
        cached.unwrap_or_else(|| loader::load_with_cache(&tree, &path, wanted, Box::new(|_| None)).0);
    let mut state = cache.lock();
    let claim = state.registry.claim(Owner::Use);
    Ok(state.keep(&key, &claim, loaded)?)
}

/// The bytes are the same whichever format and encoding the map was saved in.
fn map_content(cache: &AssetCache, name: &str) -> anyhow::Result<Vec<u8>> {
    Ok(postcard::to_stdvec(&load(cache, Kind::TILED_MAP, name)?.tiled()?.data)?)
}

fn read(tree: &Tree, name: &str) -> anyhow::Result<Vec<u8>> {
    let path = raw_path(name).map_err(Error::msg).with_context(|| crate::text::excerpt(name).into_owned())?;
    let reference = ResourceRef::new(Kind::JSON, &reference_to(&path));
    let path =
        tree.resolve(&reference).map_err(|error| Error::msg(error.root_cause().to_string()).context(path))?;
    Ok(tree.read_raw(&path).context(path)?.into_owned())
}
