//! A graphics lib's table, over the [`GfxLib`] trait.

use super::guard::guard;
use super::lib_instance::{Instance, Main, give_text, main_part};
use super::remote::remote_table;
use crate::abi::{self, Array, Event, Growable, Header, Roles, Status, Str, WindowFlags};
use crate::gfx::Prepared;
use crate::lib_host::HostLease;
use crate::{Frame, GfxLib, Request, ShaderRunner, Share};
use std::time::Duration;
use std::{ptr, slice};

/// The pointer that `prepare` stores points to this.
struct PreparedLib<L> {
    open: Prepared<L>,
    lease: HostLease,
}

/// Returns the static table for `L`.
pub const fn lib_table<L: GfxLib>() -> &'static abi::LibTable {
    &const {
        abi::LibTable {
            header: Header::of::<abi::LibTable>(abi::LIB_MAGIC),
            info: Some(info::<L>),
            open: Some(open::<L>),
            poll: Some(poll::<L>),
            present: Some(present::<L>),
            close: Some(close::<L>),
            extension: Some(extension::<L>),
        }
    }
}

extern "C" fn info<L: GfxLib>() -> *const abi::LibInfo {
    const { &L::INFO.0 }
}

unsafe extern "C" fn open<L: GfxLib>(
    request: *const abi::Request,
    surface: *mut abi::Surface,
    out: *mut *mut (),
) -> Status {
    // SAFETY: the core passes what the contract describes.
    guard(|| unsafe { open_with(L::open, None, request, surface, out) })
}

unsafe extern "C" fn prepare<L: GfxLib>(request: *const abi::Request, out: *mut *mut ()) -> Status {
    guard(|| {
        // SAFETY: the core passes what the contract describes, and the lease ends by `discard` or `close`.
        let (request, lease) = unsafe { read_request(request) };
        if let Some(open) = L::prepare(&request)? {
            // SAFETY: it is the core's slot.
            unsafe { out.write(Box::into_raw(Box::new(PreparedLib { open, lease })).cast()) };
        }
        Ok(())
    })
}

unsafe extern "C" fn open_prepared<L: GfxLib>(
    prepared: *mut (),
    request: *const abi::Request,
    surface: *mut abi::Surface,
    out: *mut *mut (),
) -> Status {
    // SAFETY: `prepared` is from `prepare` and this is its last use. The rest is as for `open`.
    guard(|| unsafe {
        let PreparedLib { open, lease } = *Box::from_raw(prepared.cast::<PreparedLib<L>>());
        open_with(open, Some(lease), request, surface, out)
    })
}

unsafe extern "C" fn discard<L: GfxLib>(prepared: *mut ()) {
    guard(|| {
        // SAFETY: `prepared` is from `prepare`, and this is its last use.
        drop(unsafe { Box::from_raw(prepared.cast::<PreparedLib<L>>()) });
        Ok(())
    });
}

/// # Safety
/// The pointers must be as the contract describes them for `open`.
unsafe fn open_with<L: GfxLib>(
    open: impl FnOnce(&Request) -> crate::Result<L>,
    earlier_lease: Option<HostLease>,
    request: *const abi::Request,
    surface: *mut abi::Surface,
    out: *mut *mut (),
) -> crate::Result<()> {
    // SAFETY: the lease ends with this call if it fails, and otherwise in `close`.
    let (request, lease) = unsafe { read_request(request) };
    let lib = open(&request)?;
    let (view, effects_by, waker) = (lib.view(), lib.effects_by(), lib.waker());
    let (events, cells, text, scene) = Default::default();
    let main = Main { lib, events, cells, text, scene };
    let instance = Instance { waker, main, _leases: (lease, earlier_lease) };
    // SAFETY: both are the core's slots, and every version of the surface has a size and a view.
    unsafe {
        (*surface).view = view;
        if (*surface).size as usize > std::mem::offset_of!(abi::Surface, effects_by) {
            (*surface).effects_by = effects_by;
        }
        out.write(Box::into_raw(Box::new(instance)).cast());
    }
    Ok(())
}

/// # Safety
/// `request` must be as the contract describes it, and the lease must be dropped before its host expires.
unsafe fn read_request(request: *const abi::Request) -> (Request, HostLease) {
    // SAFETY: the caller promises both.
    let (raw, title, lease) = unsafe {
        let raw = abi::Request::read_sized(request);
        (raw, raw.title.read().into(), HostLease::new(raw.host))
    };
    let request = Request {
        roles: raw.roles,
        width: raw.width as usize,
        height: raw.height as usize,
        scale: (raw.scale > 0).then_some(raw.scale as usize),
        fullscreen: raw.flags.has(WindowFlags::FULLSCREEN),
        title,
        host: lease.host(),
        // SAFETY: the place lasts as long as the request.
        place: (!raw.place.is_null()).then(|| unsafe { abi::WindowPlace::read_sized(raw.place) }),
        // SAFETY: so do these texts.
        share: raw.roles.has(Roles::GUESTS).then(|| unsafe {
            Share { address: raw.share_address.read().into(), host: raw.share_host.read().into() }
        }),
    };
    (request, lease)
}

unsafe extern "C" fn poll<L: GfxLib>(instance: *mut (), wait_ms: u32, sink: *const abi::EventSink) -> Status {
    let wait = Duration::from_millis(wait_ms.into());
    // SAFETY: the core passes what the contract describes.
    unsafe { hand_over(instance, sink, |lib: &mut L, events| lib.poll(wait, events)) }
}

unsafe extern "C" fn read_gamepads<L: GfxLib>(instance: *mut (), sink: *const abi::EventSink) -> Status {
    // SAFETY: the core passes what the contract describes.
    unsafe { hand_over(instance, sink, L::read_gamepads) }
}

unsafe extern "C" fn gamepad_name<L: GfxLib>(instance: *mut (), device: u32, name: *mut Str) -> Status {
    // SAFETY: the instance is from `open`, and `name` is the core's slot for the text.
    unsafe { give_text(instance, name, |lib: &mut L| Ok(lib.gamepad_name(device).unwrap_or_default())) }
}

/// # Safety
/// `instance` must be from `open`, and `sink` must last for the call.
unsafe fn hand_over<L>(
    instance: *mut (),
    sink: *const abi::EventSink,
    gather: impl FnOnce(&mut L, &mut Vec<Event>) -> crate::Result<()>,
) -> Status {
    guard(|| {
        // SAFETY: the caller promises what the Safety section asks.
        let (main, sink) = unsafe { (main_part::<L>(instance), abi::EventSink::read_sized(sink)) };
        main.events.clear();
        gather(&mut main.lib, &mut main.events)?;
        if let Some(push) = sink.push {
            // SAFETY: the sink copies the events.
            unsafe { push(sink.context, Array::new(&main.events)) };
        }
        Ok(())
    })
}

unsafe extern "C" fn present<L: GfxLib>(instance: *mut (), frame: *const abi::Frame) -> Status {
    guard(|| {
        // SAFETY: the instance is from `open`, and the frame lasts for the call.
        let (main, raw) = unsafe { (main_part::<L>(instance), abi::Frame::read_sized(frame)) };
        let (width, height) = (raw.width as usize, raw.height as usize);
        main.cells.clear();
        // SAFETY: so do its cells, its scene and its `width * height` pixels.
        let pixels = unsafe {
            main.cells.extend(raw.cells.read());
            main.scene.read(raw.scene);
            if raw.pixels.is_null() { &[] } else { slice::from_raw_parts(raw.pixels, width * height) }
        };
        let fullscreen = raw.flags.has(WindowFlags::FULLSCREEN);
        let pixel_aspect = if raw.pixel_aspect > 0.0 { raw.pixel_aspect } else { 1.0 };
        main.lib.present(&Frame {
            width,
            height,
            fullscreen,
            whole_scale: raw.flags.has(WindowFlags::WHOLE_SCALE),
            keep_awake: raw.flags.has(WindowFlags::KEEP_AWAKE),
            capture_mouse: raw.flags.has(WindowFlags::CAPTURE_MOUSE),
            pass_keys: raw.flags.has(WindowFlags::PASS_KEYS),
            cells: &main.cells,
            pixels,
            pixel_aspect,
            scene: &main.scene,
        })
    })
}

unsafe extern "C" fn close<L: GfxLib>(instance: *mut ()) {
    guard(|| {
        // SAFETY: the instance is from `open`, and this is its last call.
        drop(unsafe { Box::from_raw(instance.cast::<Instance<L>>()) });
        Ok(())
    });
}

unsafe extern "C" fn extension<L: GfxLib>(name: Str) -> *const () {
    let sound: &'static _ =
        &const { abi::SoundExtension { size: abi::SoundExtension::SIZE, queue: Some(queue::<L>) } };
    let wake: &'static _ =
        &const { abi::WakeExtension { size: abi::WakeExtension::SIZE, wake: Some(wake::<L>) } };
    let gamepads: &'static _ = &const {
        let size = abi::GamepadsExtension::SIZE;
        abi::GamepadsExtension { size, read: Some(read_gamepads::<L>), name: Some(gamepad_name::<L>) }
    };
    let preparing: &'static _ = &const {
        abi::PrepareExtension {
            size: abi::PrepareExtension::SIZE,
            prepare: Some(prepare::<L>),
            open: Some(open_prepared::<L>),
            discard: Some(discard::<L>),
        }
    };
    let terminal: &'static _ =
        &const { abi::TerminalExtension { size: abi::TerminalExtension::SIZE, no_terminal: 1 } };
    let shaders: &'static _ = &const {
        abi::ShadersExtension {
            size: abi::ShadersExtension::SIZE,
            start: Some(start_shaders::<L>),
            compile: Some(compile_shader::<L>),
            release: Some(release_shader::<L>),
            apply: Some(apply_shader::<L>),
            check: Some(check_shader::<L>),
        }
    };
    // SAFETY: the name lasts for the call.
    match &*unsafe { name.read() } {
        abi::SOUND_EXTENSION if L::INFO.0.roles.has(Roles::SOUND) => ptr::from_ref(sound).cast(),
        abi::GAMEPADS_EXTENSION if L::INFO.0.roles.has(Roles::GAMEPADS) => ptr::from_ref(gamepads).cast(),
        abi::WAKE_EXTENSION if L::WAKES => ptr::from_ref(wake).cast(),
        abi::PREPARE_EXTENSION => ptr::from_ref(preparing).cast(),
        abi::SHADERS_EXTENSION if L::RUNS_SHADERS => ptr::from_ref(shaders).cast(),
        abi::REMOTE_EXTENSION if L::IS_REMOTE => ptr::from_ref(remote_table::<L>()).cast(),
        abi::TERMINAL_EXTENSION if L::NO_TERMINAL => ptr::from_ref(terminal).cast(),
        _ => ptr::null(),
    }
}

/// # Safety
/// `instance` must be from `open`, and this must be the thread of the main calls.
unsafe fn with_runner<L: GfxLib>(
    instance: *mut (),
    call: impl FnOnce(&mut dyn ShaderRunner) -> crate::Result<()>,
) -> Status {
    // SAFETY: the caller promises what the Safety section asks.
    guard(|| call(unsafe { main_part::<L>(instance) }.lib.shader_runner()?))
}

unsafe extern "C" fn start_shaders<L: GfxLib>(instance: *mut ()) -> Status {
    // SAFETY: the instance is from `open`.
    unsafe { with_runner::<L>(instance, |_| Ok(())) }
}

unsafe extern "C" fn compile_shader<L: GfxLib>(instance: *mut (), id: u64, glsl: Str) -> Status {
    // SAFETY: the instance is from `open`, and the text lasts for the call.
    unsafe { with_runner::<L>(instance, |runner| runner.compile(id, &glsl.read())) }
}

unsafe extern "C" fn release_shader<L: GfxLib>(instance: *mut (), id: u64) {
    let release = |runner: &mut dyn ShaderRunner| {
        runner.release(id);
        Ok(())
    };
    // SAFETY: the instance is from `open`.
    unsafe { with_runner::<L>(instance, release) };
}

unsafe extern "C" fn apply_shader<L: GfxLib>(
    instance: *mut (),
    call: *const abi::ShaderCall,
    width: u32,
    height: u32,
    pixels: *mut abi::Color,
) -> Status {
    let size = (width as usize, height as usize);
    // SAFETY: the instance is from `open`, and the call and its `width * height` pixels last for the call.
    unsafe {
        let pixels = slice::from_raw_parts_mut(pixels, size.0 * size.1);
        with_runner::<L>(instance, |runner| runner.apply(&*call, size, pixels))
    }
}

unsafe extern "C" fn check_shader<L: GfxLib>(instance: *mut (), id: u64) -> Status {
    // SAFETY: the instance is from `open`.
    unsafe { with_runner::<L>(instance, |runner| runner.check(id)) }
}

unsafe extern "C" fn queue<L: GfxLib>(
    instance: *mut (),
    samples: *const f32,
    frames: u32,
    queued: *mut u32,
) -> Status {
    guard(|| {
        // SAFETY: the instance is from `open`, and the rest lasts for the call.
        let (main, samples, queued) = unsafe {
            let samples = if frames == 0 { &[] } else { slice::from_raw_parts(samples, frames as usize * 2) };
            (main_part::<L>(instance), samples, &mut *queued)
        };
        *queued = main.lib.queue_sound(samples)?.try_into()?;
        Ok(())
    })
}

unsafe extern "C" fn wake<L: GfxLib>(instance: *mut ()) {
    guard(|| {
        // SAFETY: the instance is from `open`; the waker is `Sync`, and nothing writes to it.
        if let Some(waker) = unsafe { &(*instance.cast::<Instance<L>>()).waker } {
            waker();
        }
        Ok(())
    });
}
