//! A game's table, over the [`Game`] trait.

use super::guard::guard;
use super::instance::Instance;
use super::packets;
use crate::abi::{self, Array, Bytes, GameFlags, Growable, Header, Status, Str};
use crate::{CannotSave, Canvas, Context, Files, Game, Setup};
use std::ptr;

/// Returns the static table for `G`.
pub const fn game_table<G: Game>() -> &'static abi::GameTable {
    &const {
        abi::GameTable {
            header: Header::of::<abi::GameTable>(abi::GAME_MAGIC),
            info: Some(info::<G>),
            create: Some(create::<G>),
            tick: Some(tick::<G>),
            draw: Some(draw::<G>),
            destroy: Some(destroy::<G>),
            extension: Some(extension::<G>),
        }
    }
}

extern "C" fn info<G: Game>() -> *const abi::GameInfo {
    const { &G::INFO.0 }
}

unsafe extern "C" fn create<G: Game>(
    setup: *const abi::Setup,
    host: *const abi::Host,
    out: *mut *mut (),
) -> Status {
    guard(|| {
        // SAFETY: the core passes what the contract describes.
        let (setup, host) = unsafe { (Growable::read_sized(setup), Growable::read_sized(host)) };
        // SAFETY: the tables are as the contract describes, and last for the call.
        let game = G::new(&unsafe { Setup::from_raw(&setup, &host) })?;
        let (input, saved, outbox) = Default::default();
        let instance = Box::new(Instance { game, input, saved, outbox, openers: Vec::new() });
        // SAFETY: `out` is the core's slot for the instance.
        unsafe { out.write(Box::into_raw(instance).cast()) };
        Ok(())
    })
}

unsafe extern "C" fn tick<G: Game>(
    instance: *mut (),
    raw: *const abi::Input,
    host: *const abi::Host,
    progress: *mut abi::Progress,
) -> Status {
    guard(|| {
        // SAFETY: the instance is from `create`, and the rest is as the contract describes.
        let (Instance { game, input, .. }, raw, host, mut updated) = unsafe {
            let instance = &mut *instance.cast::<Instance<G>>();
            let read = (abi::Input::read_sized(raw), abi::Host::read_sized(host));
            (instance, read.0, read.1, abi::Progress::read_sized(progress))
        };
        (input.tick, input.pads) = (raw.tick, raw.pads);
        input.events.clear();
        // SAFETY: the events last for the call.
        input.events.extend(unsafe { raw.events.read() });
        // SAFETY: the host lasts for the call.
        let mut cx = unsafe { Context::from_raw(&host, &mut updated) };
        game.tick(input, &mut cx);
        cx.failure.map_or(Ok(()), Err)?;
        // SAFETY: every version of the struct has these two fields.
        unsafe { ((*progress).outcome, (*progress).score) = (updated.outcome, updated.score) };
        if updated.size as usize >= std::mem::offset_of!(abi::Progress, mouse) + size_of::<abi::MouseMode>() {
            // SAFETY: its size says that the struct has this field.
            unsafe { (*progress).mouse = updated.mouse };
        }
        Ok(())
    })
}

unsafe extern "C" fn draw<G: Game>(instance: *mut (), canvas: *const abi::Canvas) -> Status {
    guard(|| {
        // SAFETY: the instance is from `create`, and the canvas lasts for the call.
        let (instance, table) = unsafe { (&*instance.cast::<Instance<G>>(), Growable::read_sized(canvas)) };
        // SAFETY: the tables are as the contract describes, and last for the call.
        instance.game.draw(&mut unsafe { Canvas::from_raw(&table) });
        Ok(())
    })
}

unsafe extern "C" fn destroy<G: Game>(instance: *mut ()) {
    guard(|| {
        // SAFETY: the instance is from `create`, and this is its last call.
        drop(unsafe { Box::from_raw(instance.cast::<Instance<G>>()) });
        Ok(())
    });
}

unsafe extern "C" fn extension<G: Game>(name: Str) -> *const () {
    let state: &'static _ = &const {
        let size = abi::StateExtension::SIZE;
        abi::StateExtension { size, save: Some(save::<G>), load: Some(load::<G>) }
    };
    let files: &'static _ =
        &const { abi::FilesExtension { size: abi::FilesExtension::SIZE, files: Some(files::<G>) } };
    // SAFETY: the name lasts for the call.
    match &*unsafe { name.read() } {
        abi::STATE_EXTENSION if G::SAVE.is_some() => ptr::from_ref(state).cast(),
        abi::FILES_EXTENSION => ptr::from_ref(files).cast(),
        abi::WATCH_EXTENSION => ptr::from_ref(super::watch::table::<G>()).cast(),
        abi::ADAPTER_EXTENSION if G::ADAPTER.is_some() => ptr::from_ref(super::adapter::table::<G>()).cast(),
        abi::PACKETS_EXTENSION if G::INFO.0.flags.has(GameFlags::USES_NETWORK) => {
            ptr::from_ref(packets::table::<G>()).cast()
        }
        other => super::machine::extension::<G>(other),
    }
}

unsafe extern "C" fn save<G: Game>(instance: *mut (), state: *mut Bytes) -> Status {
    guard(|| {
        // SAFETY: the instance is from `create`, and `state` is the core's slot for the bytes.
        let (instance, state) = unsafe { (&mut *instance.cast::<Instance<G>>(), &mut *state) };
        *state = match G::SAVE.ok_or("the game has no saver")?.save(&instance.game, &mut instance.saved) {
            Err(error) if error.is::<CannotSave>() => Bytes::EMPTY,
            saved => saved.map(|()| Bytes::new(&instance.saved))?,
        };
        Ok(())
    })
}

unsafe extern "C" fn load<G: Game>(instance: *mut (), state: Bytes) -> Status {
    guard(|| {
        // SAFETY: the instance is from `create`, and the bytes last for the call.
        let (instance, state) = unsafe { (&mut *instance.cast::<Instance<G>>(), state.read()) };
        G::SAVE.ok_or("the game has no saver")?.load(&mut instance.game, state)
    })
}

extern "C" fn files<G: Game>() -> Array<abi::File> {
    leak_file_list(&G::FILES)
}

fn leak_file_list(files: &Files) -> Array<abi::File> {
    let raw = |(path, data)| abi::File { path: Str::new(path), data: Bytes::new(data) };
    // The contract wants a static list, and the core asks once for each time that it loads the game.
    Array::new(files.list().into_iter().map(raw).collect::<Vec<_>>().leak())
}
