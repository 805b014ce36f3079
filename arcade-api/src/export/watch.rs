//! The table of the watch extension, over the [`Game`] trait.

use super::guard::guard;
use super::instance::Instance;
use crate::abi::{self, Array, Growable, Status, Str, WatchExtension};
use crate::{Game, Resources};

pub(super) fn table<G: Game>() -> &'static WatchExtension {
    &const { WatchExtension { size: WatchExtension::SIZE, files_changed: Some(files_changed::<G>) } }
}

unsafe extern "C" fn files_changed<G: Game>(
    instance: *mut (),
    files: Array<Str>,
    host: *const abi::Host,
) -> Status {
    // SAFETY: the instance is from `create`, and the paths and the host last for the call.
    guard(|| unsafe {
        let (host, files) =
            (abi::Host::read_sized(host), Vec::from_iter(files.read().map(|path| path.read())));
        let files: Vec<&str> = files.iter().map(|path| &**path).collect();
        (*instance.cast::<Instance<G>>()).game.files_changed(&files, Resources::from_raw(&host))
    })
}
