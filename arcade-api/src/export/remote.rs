//! A graphics lib's remote extension, over the [`Remote`](crate::Remote) trait.

use super::guard::guard;
use super::lib_instance::{give_text, main_part};
use crate::GfxLib;
use crate::abi::{Growable, GuestStatus, RemoteExtension, Status, Str};

pub const fn remote_table<L: GfxLib>() -> &'static RemoteExtension {
    &const {
        RemoteExtension {
            size: RemoteExtension::SIZE,
            link: Some(link::<L>),
            sound: Some(sound::<L>),
            guest_name: Some(guest_name::<L>),
            tell_guest: Some(tell_guest::<L>),
        }
    }
}

unsafe extern "C" fn link<L: GfxLib>(instance: *mut (), link: *mut Str) -> Status {
    // SAFETY: the instance is from `open`, and `link` is the core's slot for the text.
    unsafe { give_text(instance, link, |lib: &mut L| Ok(lib.remote()?.link())) }
}

unsafe extern "C" fn sound<L: GfxLib>(instance: *mut (), samples: *const f32, frames: u32) -> Status {
    guard(|| {
        // SAFETY: the instance is from `open`, and the samples last for the call.
        let (main, samples) = unsafe {
            let samples =
                if frames == 0 { &[] } else { std::slice::from_raw_parts(samples, frames as usize * 2) };
            (main_part::<L>(instance), samples)
        };
        main.lib.remote()?.send_sound(samples)
    })
}

unsafe extern "C" fn guest_name<L: GfxLib>(instance: *mut (), guest: u32, name: *mut Str) -> Status {
    let name_of = |lib: &mut L| Ok(lib.remote()?.guest_name(guest).unwrap_or_default());
    // SAFETY: the instance is from `open`, and `name` is the core's slot for the text.
    unsafe { give_text(instance, name, name_of) }
}

unsafe extern "C" fn tell_guest<L: GfxLib>(
    instance: *mut (),
    guest: u32,
    status: *const GuestStatus,
) -> Status {
    guard(|| {
        // SAFETY: the instance is from `open`, and the status lasts for the call.
        let (main, status) = unsafe { (main_part::<L>(instance), GuestStatus::read_sized(status)) };
        main.lib.remote()?.tell_guest(guest, status);
        Ok(())
    })
}
