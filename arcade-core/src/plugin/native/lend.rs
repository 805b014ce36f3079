//! Lends a game the core's services, its setup and its input, as the contract's structs.

use super::canvas::record_raw;
use crate::assets::{Count, ResourceHost};
use crate::compose::Scene;
use crate::plugin::game::host::{CueQueue, Host};
use crate::plugin::game::messages::{NamedCue, Packet, RunSetup};
use crate::plugin::game::profile::ProfileClient;
use crate::plugin::run_inputs::RunInputs;
use anyhow::Result;
use arcade_api::Input;
use arcade_api::abi::{self, Array, Bytes, Growable, SetupFlags, Str};
use std::ffi::OsString;

/// The entries of the host table reach this through its `context`.
struct CallContext<'a> {
    cues: &'a mut CueQueue,
    resources: &'a abi::ResourceTable,
    profile: &'a mut ProfileClient,
    measure: &'a abi::MeasureTable,
    maps: &'a abi::TileMapsExtension,
}

static PROFILE: abi::ProfileExtension = abi::ProfileExtension {
    size: abi::ProfileExtension::SIZE,
    get: Some(profile_value),
    set: Some(set_profile_value),
    unreadable: Some(unreadable_profile_value),
};

/// The table works until `call` returns.
pub fn with_raw_host<T>(host: &mut Host, call: impl FnOnce(&abi::Host) -> T) -> T {
    let mut ask = |request| host.resources.ask(request);
    let mut resource_host = ResourceHost::new(&mut ask, &mut host.answers);
    let (resources, measure, maps) = &resource_host.tables();
    let mut context =
        CallContext { cues: &mut host.cues, measure, maps, resources, profile: &mut host.profile };
    let result = call(&abi::Host {
        size: abi::Host::SIZE,
        context: (&raw mut context).cast(),
        cue: Some(queue_cues),
        resources,
        extension: Some(find_extension),
    });
    let commands = resource_host.orders;
    host.resources.queue(commands);
    result
}

/// Records what a game draws. Of the host it gets the measures, and nothing else. The canvas works until `draw` returns.
pub fn record_game(
    best_score: i64,
    counts: &[Count],
    host: &mut Host,
    draw: impl FnOnce(&abi::Canvas) -> Result<()>,
) -> Result<Scene> {
    let to_raw = |&Count { ref name, done, total, progress }| abi::Counter {
        name: Str::new(name),
        done,
        total,
        progress,
    };
    let counters: Vec<_> = counts.iter().map(to_raw).collect();
    let mut ask = |request| host.resources.ask(request);
    let mut resource_host = ResourceHost::new(&mut ask, &mut host.answers);
    resource_host.is_drawing = true;
    let measure = &resource_host.tables().1;
    record_raw(best_score, |canvas| {
        draw(&abi::Canvas { counters: Array::new(&counters), measure, ..*canvas })
    })
}

/// The result points into `input`.
pub fn raw_input(input: &Input) -> abi::Input {
    abi::Input {
        size: abi::Input::SIZE,
        tick: input.tick,
        pads: input.pads,
        events: Array::new(&input.events),
    }
}

/// The result points into `packets`.
pub fn raw_packets(packets: &[Packet]) -> Vec<abi::Packet> {
    packets
        .iter()
        .map(|packet| abi::Packet { player: packet.player, data: Bytes::new(&packet.data) })
        .collect()
}

unsafe extern "C" fn find_extension(context: *mut (), name: Str) -> *const () {
    // SAFETY: the context comes from `with_raw_host`, and the name lasts for this call.
    let (context, name) = unsafe { (&*context.cast::<CallContext>(), name.read()) };
    match &*name {
        abi::RESOURCES_EXTENSION => std::ptr::from_ref(context.resources).cast(),
        abi::PROFILE_EXTENSION => std::ptr::from_ref(&PROFILE).cast(),
        abi::MEASURE_EXTENSION => std::ptr::from_ref(context.measure).cast(),
        abi::TILE_MAPS_EXTENSION => std::ptr::from_ref(context.maps).cast(),
        _ => std::ptr::null(),
    }
}

unsafe extern "C" fn profile_value(context: *mut (), name: Str) -> Bytes {
    // SAFETY: the context comes from `with_raw_host`, and the name lasts for this call.
    Bytes::new(unsafe { (*context.cast::<CallContext>()).profile.get(&name.read()) })
}

unsafe extern "C" fn set_profile_value(context: *mut (), name: Str, value: Bytes) {
    // SAFETY: the context comes from `with_raw_host`, and the name and the value last for this call.
    unsafe { (*context.cast::<CallContext>()).profile.set(&name.read(), value.len, || value.read()) }
}

unsafe extern "C" fn unreadable_profile_value(context: *mut (), name: Str, reason: Str) {
    // SAFETY: the context comes from `with_raw_host`, and both texts last for this call.
    unsafe { (*context.cast::<CallContext>()).profile.note_unreadable(&name.read(), &reason.read()) }
}

unsafe extern "C" fn queue_cues(context: *mut (), cues: Array<abi::Cue>) {
    // SAFETY: the context comes from `with_raw_host`, and the cues last for this call.
    unsafe {
        let copy = |abi::Cue { action, volume, pitch, name, pan }| NamedCue {
            action,
            name: name.read().into(),
            volume,
            pitch,
            pan,
        };
        (*context.cast::<CallContext>()).cues.extend(cues.read().map(copy));
    }
}

/// The options and the paths expire when `call` returns. All else points into `setup`.
pub fn with_raw_setup<T>(setup: &RunSetup, call: impl FnOnce(&abi::Setup) -> T) -> T {
    let option =
        |(key, value): &(String, String)| abi::Setting { key: Str::new(key), value: Str::new(value) };
    let options: Vec<_> = setup.options.iter().map(option).collect();
    let RunInputs { content, memory, folder, saves, paths, foreign, seat, recorded_version, .. } =
        &setup.run_inputs;
    let content = content.as_ref().map(|content| content.readable_path().as_os_str()).unwrap_or_default();
    let path = |(name, path): &(String, OsString)| abi::GrantedPath {
        name: Str::new(name),
        path: Bytes::new(path.as_encoded_bytes()),
    };
    let paths: Vec<_> = paths.iter().map(path).collect();
    call(&abi::Setup {
        size: abi::Setup::SIZE,
        flags: SetupFlags::DEMO.when(setup.demo)
            | SetupFlags::FOREIGN.when(*foreign)
            | SetupFlags::CONNECTED.when(seat.is_some()),
        seed: setup.seed,
        mode: Str::new(&setup.mode),
        options: Array::new(&options),
        content: Bytes::new(content.as_encoded_bytes()),
        folder: Bytes::new(folder.as_encoded_bytes()),
        memory: memory.as_ref().map_or(Bytes::EMPTY, |memory| Bytes::new(&memory.bytes)),
        player: seat.unwrap_or(0),
        saves: Bytes::new(saves.as_encoded_bytes()),
        paths: Array::new(&paths),
        recorded_version: Str::new(recorded_version),
    })
}
