//! The host that `Standalone` gives a game in place of the core.

use super::measurer::EmbeddedMeasurer;
use super::resources::EmbeddedResources;
use crate::Files;
use crate::abi::{self, Array, Bytes, CueAction, Growable, Str};
use arcade_formats::tiled::maps_table;
use arcade_formats::{measure_table, resource_table};
use std::collections::BTreeMap;
use std::ptr;

pub(super) type ProfileValues = BTreeMap<String, Vec<u8>>;

static PROFILE: abi::ProfileExtension = abi::ProfileExtension {
    size: abi::ProfileExtension::SIZE,
    get: Some(profile_value),
    set: Some(set_profile_value),
    unreadable: Some(unreadable_profile_value),
};

pub(super) struct StandaloneHost {
    pub resources: EmbeddedResources,
    pub measurer: EmbeddedMeasurer,
    /// The names of the sounds that have been started and not taken yet.
    pub sounds: Vec<String>,
    pub profile: ProfileValues,
    /// This says why the game could not read values of the profile, by their names.
    pub unreadable: BTreeMap<String, String>,
}

/// The context of the host table during one call into the game.
struct CallContext<'a> {
    resources: &'a abi::ResourceTable,
    measure: &'a abi::MeasureTable,
    maps: &'a abi::TileMapsExtension,
    sounds: &'a mut Vec<String>,
    profile: &'a mut ProfileValues,
    unreadable: &'a mut BTreeMap<String, String>,
}

impl StandaloneHost {
    pub fn new(files: &Files, profile: ProfileValues) -> Self {
        let (sounds, unreadable) = Default::default();
        let measurer = EmbeddedMeasurer::new(files.list());
        Self { resources: EmbeddedResources::new(files.list()), measurer, sounds, profile, unreadable }
    }

    /// Runs `call` with a host table that is valid until it returns.
    pub fn serve<T>(&mut self, call: impl FnOnce(&abi::Host) -> T) -> T {
        let (resources, maps) = &self.resource_tables();
        let Self { sounds, profile, unreadable, measurer, .. } = self;
        let mut measurer = &*measurer;
        let measure = &measure_table(&raw mut measurer);
        call(&CallContext { resources, measure, maps, sounds, profile, unreadable }.table())
    }

    /// This is kept out of the generic `serve`, so that each game does not compile the entries again.
    #[inline(never)]
    fn resource_tables(&mut self) -> (abi::ResourceTable, abi::TileMapsExtension) {
        let resources = resource_table(&mut self.resources);
        (resources, maps_table(resources.context.cast::<EmbeddedResources>()))
    }
}

impl CallContext<'_> {
    fn table(&mut self) -> abi::Host {
        abi::Host {
            size: abi::Host::SIZE,
            resources: self.resources,
            context: ptr::from_mut(self).cast(),
            cue: Some(cue),
            extension: Some(extension),
        }
    }
}

unsafe extern "C" fn cue(context: *mut (), cues: Array<abi::Cue>) {
    // SAFETY: the context is from `CallContext::table`, and the cues last for the call.
    unsafe {
        let started = cues.read().filter(|cue| [CueAction::PLAY, CueAction::LOOP].contains(&cue.action));
        (*context.cast::<CallContext>()).sounds.extend(started.map(|cue| cue.name.read().into()));
    }
}

unsafe extern "C" fn extension(context: *mut (), name: Str) -> *const () {
    // SAFETY: the context is from `CallContext::table`, and the name lasts for the call.
    let (context, name) = unsafe { (&*context.cast::<CallContext>(), name.read()) };
    match &*name {
        abi::RESOURCES_EXTENSION => ptr::from_ref(context.resources).cast(),
        abi::PROFILE_EXTENSION => ptr::from_ref(&PROFILE).cast(),
        abi::MEASURE_EXTENSION => ptr::from_ref(context.measure).cast(),
        abi::TILE_MAPS_EXTENSION => ptr::from_ref(context.maps).cast(),
        _ => ptr::null(),
    }
}

unsafe extern "C" fn profile_value(context: *mut (), name: Str) -> Bytes {
    // SAFETY: the context is from `CallContext::table`, and the name lasts for the call.
    let (context, name) = unsafe { (&*context.cast::<CallContext>(), name.read()) };
    context.profile.get(&*name).map_or(Bytes::EMPTY, |value| Bytes::new(value))
}

unsafe extern "C" fn set_profile_value(context: *mut (), name: Str, value: Bytes) {
    // SAFETY: the context is from `CallContext::table`, and the name and the value last for the call.
    unsafe { (*context.cast::<CallContext>()).profile.insert(name.read().into(), value.read().to_vec()) };
}

unsafe extern "C" fn unreadable_profile_value(context: *mut (), name: Str, reason: Str) {
    // SAFETY: the context is from `CallContext::table`, and both texts last for the call.
    unsafe { (*context.cast::<CallContext>()).unreadable.insert(name.read().into(), reason.read().into()) };
}
