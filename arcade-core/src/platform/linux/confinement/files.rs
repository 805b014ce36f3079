//! Restricts the files that this process may open, with Landlock.

use anyhow::{Result, ensure};
use landlock::{
    ABI, Access, AccessFs, BitFlags, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetStatus, make_bitflags,
};
use std::ffi::OsString;
use std::path::Path;

/// Writing to this one is allowed too.
pub const NULL_DEVICE: &str = "/dev/null";
pub const ALWAYS_READABLE: [&str; 5] =
    ["/dev/zero", "/dev/random", "/dev/urandom", "/etc/localtime", "/usr/share/zoneinfo"];

const READ: BitFlags<AccessFs> = make_bitflags!(AccessFs::{ReadFile | ReadDir});
/// There is no right to make links or pipes, or to move things between folders. The core reads these folders
/// later, and trusts the links in them to be the user's.
const WRITE: BitFlags<AccessFs> = make_bitflags!(AccessFs::{
    ReadFile | ReadDir | WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir
});

pub fn is_supported() -> bool {
    const ASK_FOR_VERSION: u32 = 1;
    // SAFETY: with this flag the call reads no memory and changes nothing.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, ASK_FOR_VERSION) >= 1 }
}

pub fn restrict(readable: &[OsString], writable: &[OsString]) -> Result<()> {
    // An older kernel knows fewer rights. The filter on calls covers those that it lacks.
    let mut rules = Ruleset::default().handle_access(AccessFs::from_all(ABI::V5))?.create()?;
    let readable = readable.iter().map(Path::new).chain(ALWAYS_READABLE.map(Path::new));
    let writable = writable.iter().map(Path::new).chain([Path::new(NULL_DEVICE)]);
    for (path, rights) in readable.map(|path| (path, READ)).chain(writable.map(|path| (path, WRITE))) {
        // What does not exist needs no rule. For a file, the crate leaves out the rights of folders.
        if let Ok(place) = PathFd::new(path) {
            rules = rules.add_rule(PathBeneath::new(place, rights))?;
        }
    }
    ensure!(rules.restrict_self()?.ruleset != RulesetStatus::NotEnforced, "the kernel has no Landlock");
    Ok(())
}
