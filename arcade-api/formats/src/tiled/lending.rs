//! The host's side of the extension for maps, which the core and `Standalone` share.

use super::lent::LentMap;
use super::model::MapData;
use crate::provider::read_reference;
use crate::{Kind, ResourceProvider, ResourceRef};
use arcade_abi::{self as abi, Growable, Status};
use std::collections::HashMap;

/// A map is dropped once this many calls into the game have passed without it.
const MAX_IDLE_CALLS: u64 = 600;

/// A provider of resources that has maps too.
pub trait MapProvider: ResourceProvider {
    /// Loads the map of this name.
    fn load_map(&mut self, name: &str) -> Result<MapData, String>;
    /// Gives the maps that have been loaded.
    fn lent_maps(&mut self) -> &mut LentMaps;
}

/// Keeps the maps that a game reads beside the game, so that reading one again copies nothing.
#[derive(Default)]
pub struct LentMaps {
    /// Each map has the number of the last call that asked for it.
    maps: HashMap<String, (LentMap, u64)>,
    calls: u64,
}

impl LentMaps {
    /// Call this between two calls into the game, since it frees what earlier ones were lent.
    pub fn drop_idle(&mut self) {
        self.calls += 1;
        self.maps.retain(|_, (_, last_call)| self.calls - *last_call <= MAX_IDLE_CALLS);
    }
}

/// Returns a table that calls `provider`. It is valid until the provider is moved or used in another way.
pub fn maps_table<P: MapProvider>(provider: *mut P) -> abi::TileMapsExtension {
    abi::TileMapsExtension {
        size: abi::TileMapsExtension::SIZE,
        context: provider.cast(),
        get: Some(get::<P>),
    }
}

fn lend(provider: &mut impl MapProvider, name: &str) -> Result<abi::TileMap, String> {
    let LentMaps { maps, calls } = provider.lent_maps();
    let call = *calls;
    if let Some((map, last_call)) = maps.get_mut(name) {
        *last_call = call;
        return Ok(map.raw);
    }
    let map = LentMap::new(provider.load_map(name)?);
    Ok(provider.lent_maps().maps.entry(name.into()).or_insert((map, call)).0.raw)
}

/// # Safety
/// `raw` must be as the contract describes it.
unsafe fn find(provider: &mut impl MapProvider, raw: *const abi::Reference) -> Result<abi::TileMap, String> {
    // SAFETY: the caller vouches for the struct and its strings.
    let (name, has_batch, whole) = unsafe {
        let abi::Reference { name, batch, .. } = Growable::read_sized(raw);
        (name.read(), batch.len > 0, || ResourceRef {
            kind: Kind::TILED_MAP.name.into(),
            ..read_reference(raw)
        })
    };
    if has_batch {
        provider.queue(whole());
    }
    match name.trim_start().starts_with(':') {
        true => lend(provider, &whole().full_name().map_err(|fault| format!("{name}: {fault}"))?),
        false => lend(provider, &name),
    }
}

unsafe extern "C" fn get<P: MapProvider>(
    context: *mut (),
    reference: *const abi::Reference,
    out: *mut abi::TileMap,
) -> Status {
    // SAFETY: the context is the table's, the arguments last for the call, and only the fields that both
    // sides know are written.
    unsafe {
        let provider = &mut *context.cast::<P>();
        match find(provider, reference) {
            Ok(map) => {
                let size = abi::TileMap::read_sized(out).size;
                let whole = abi::TileMap { size, ..map };
                out.cast::<u8>().copy_from((&raw const whole).cast(), size.min(abi::TileMap::SIZE) as usize);
                Status::OK
            }
            Err(error) => provider.reply_buffer().fail(error),
        }
    }
}
