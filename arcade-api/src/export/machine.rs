//! The tables of the extensions for emulators and the like, over the [`Game`] trait.

use super::guard::guard;
use super::instance::Instance;
use crate::abi::{self, Array, Bytes, GameFlags, Growable, Status, Str};
use crate::{Game, Opener, Setup};
use std::cell::RefCell;
use std::ptr::{from_ref, null};

/// Returns null for the name of any other extension.
pub(super) fn extension<G: Game>(name: &str) -> *const () {
    use abi::{AccessExtension, ContentExtension, MemoryExtension, ScreenExtension, StreamExtension};
    let content: &'static _ = &const {
        ContentExtension {
            size: ContentExtension::SIZE,
            endings: Some(endings::<G>),
            openers: Some(openers::<G>),
        }
    };
    let screen: &'static _ =
        &const { ScreenExtension { size: ScreenExtension::SIZE, screen: Some(screen::<G>) } };
    let stream: &'static _ =
        &const { StreamExtension { size: StreamExtension::SIZE, stream: Some(stream::<G>) } };
    let memory: &'static _ = &const {
        MemoryExtension { size: MemoryExtension::SIZE, memory: Some(memory::<G>), adopt: Some(adopt::<G>) }
    };
    let access: &'static _ =
        &const { AccessExtension { size: AccessExtension::SIZE, paths: Some(paths::<G>) } };
    match name {
        abi::ACCESS_EXTENSION if !G::ACCESS.is_empty() => from_ref(access).cast(),
        abi::CONTENT_EXTENSION if G::INFO.0.flags.has(GameFlags::OPENS_CONTENT) => from_ref(content).cast(),
        abi::SCREEN_EXTENSION => from_ref(screen).cast(),
        abi::STREAM_EXTENSION => from_ref(stream).cast(),
        abi::MEMORY_EXTENSION if G::INFO.0.flags.has(GameFlags::REMEMBERS) => from_ref(memory).cast(),
        _ => null(),
    }
}

extern "C" fn paths<G: Game>() -> Array<abi::Access> {
    Array { ptr: G::ACCESS.as_ptr().cast(), len: G::ACCESS.len(), stride: size_of::<crate::Access>() }
}

unsafe extern "C" fn endings<G: Game>(instance: *mut (), endings: *mut Str) -> Status {
    guard(|| {
        // SAFETY: the instance is from `create`, and `endings` is the core's slot for the text.
        unsafe { endings.write(Str::new((*instance.cast::<Instance<G>>()).game.content_endings())) };
        Ok(())
    })
}

unsafe extern "C" fn openers<G: Game>(instance: *mut (), openers: *mut Array<abi::Opener>) -> Status {
    guard(|| {
        // SAFETY: the instance is from `create`, and `openers` is the core's slot for the array.
        let (instance, openers) = unsafe { (&mut *instance.cast::<Instance<G>>(), &mut *openers) };
        instance.openers = instance.game.content_openers().iter().map(Opener::to_raw).collect();
        *openers = Array::new(&instance.openers);
        Ok(())
    })
}

unsafe extern "C" fn screen<G: Game>(instance: *mut (), screen: *mut abi::Screen) -> Status {
    guard(|| {
        // SAFETY: the instance is from `create`, and every version of the struct has these fields.
        unsafe {
            let now = (*instance.cast::<Instance<G>>()).game.screen();
            ((*screen).width, (*screen).height) = (now.width, now.height);
            ((*screen).aspect, (*screen).tick_rate) = (now.aspect, now.tick_rate);
        }
        Ok(())
    })
}

unsafe extern "C" fn stream<G: Game>(instance: *mut (), stream: *mut abi::Stream) -> Status {
    guard(|| {
        // SAFETY: the instance is from `create`, and every version of the struct has these fields.
        unsafe {
            let made = (*instance.cast::<Instance<G>>()).game.stream();
            (*stream).frames = made.frames.len().try_into()?;
            ((*stream).samples, (*stream).rate) = (made.frames.as_ptr().cast(), made.rate);
        }
        Ok(())
    })
}

unsafe extern "C" fn memory<G: Game>(instance: *mut (), memory: *mut Bytes) -> Status {
    guard(|| {
        // SAFETY: the instance is from `create`, and `memory` is the core's slot for the bytes.
        let (instance, memory) = unsafe { (&mut *instance.cast::<Instance<G>>(), &mut *memory) };
        instance.saved = instance.game.memory()?;
        *memory = Bytes::new(&instance.saved);
        Ok(())
    })
}

unsafe extern "C" fn adopt<G: Game>(
    setup: *const abi::Setup,
    host: *const abi::Host,
    memory: *mut Bytes,
) -> Status {
    thread_local! {
        /// There is no instance yet to hold the bytes.
        static ADOPTED: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    }
    guard(|| {
        // SAFETY: the core passes what the contract describes.
        let (setup, host, memory) =
            unsafe { (Growable::read_sized(setup), Growable::read_sized(host), &mut *memory) };
        // SAFETY: the tables are as the contract describes, and last for the call.
        if let Some(bytes) = G::adopt(&unsafe { Setup::from_raw(&setup, &host) })? {
            ADOPTED.set(bytes);
            *memory = ADOPTED.with_borrow(|bytes| Bytes::new(bytes));
        }
        Ok(())
    })
}
