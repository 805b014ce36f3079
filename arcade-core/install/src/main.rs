//! Unpacks the arcade that it carries, since libraries load only from files, and becomes it.

mod platform;

use std::convert::Infallible;
use std::env;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{self, ExitCode};
use std::time::SystemTime;

/// `arcade` and the plugins in `lib`, with their contents.
const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

fn main() -> ExitCode {
    let Err(in_cache) = cache().and_then(|folder| start_in(&folder));
    // The home folder may be read-only, or mounted so that nothing runs from it.
    let Err(in_temporary) = private_temporary().and_then(|folder| start_in(&folder));
    let _ = writeln!(
        io::stderr(),
        "arcade: cannot unpack and start: {in_cache}; {in_temporary}\n\
         Set XDG_CACHE_HOME to a folder that you can write to and run programs from."
    );
    ExitCode::FAILURE
}

fn cache() -> io::Result<PathBuf> {
    let chosen = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|folder| folder.is_absolute());
    let base = chosen.or_else(|| Some(env::home_dir()?.join(".cache")));
    Ok(base.ok_or(io::Error::other("there is no home folder"))?.join("arcade/unpacked"))
}

fn private_temporary() -> io::Result<PathBuf> {
    let folder = env::temp_dir().join(format!("arcade-{}", platform::user()));
    platform::make_private(&folder).map_err(|error| at(&folder, error))?;
    Ok(folder)
}

/// Returns only if it fails.
fn start_in(base: &Path) -> io::Result<Infallible> {
    // A folder for each installed copy: an upgrade takes its forerunner's place, and two can coexist.
    let mut hasher = DefaultHasher::new();
    env::current_exe()?.hash(&mut hasher);
    let folder = base.join(format!("{:016x}", hasher.finish()));
    unpack(&folder).map_err(|error| at(base, error))?;
    Err(at(base, platform::become_arcade(&folder.join("arcade"))))
}

fn unpack(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder.join("lib/interpreters"))?;
    for entry in folder.join("lib").read_dir()? {
        let path = entry?.path();
        if !FILES.iter().any(|(name, _)| path.ends_with(name)) {
            // Another start may be removing it too.
            let _ = fs::remove_file(path);
        }
    }
    // Unpacked files bear this program's date, since comparing contents would slow every start.
    let date = fs::metadata(platform::own_program()?)?.modified()?;
    for (name, content) in FILES {
        let found = fs::metadata(folder.join(name)).and_then(|file| Ok((file.len(), file.modified()?)));
        if found.ok() != Some((content.len() as u64, date)) {
            replace(folder, name, content, date)?;
        }
    }
    Ok(())
}

/// By a rename, so that an arcade that is running or starting never sees a part of a file.
fn replace(folder: &Path, name: &str, content: &[u8], date: SystemTime) -> io::Result<()> {
    let draft = folder.join(format!("draft-{}", process::id()));
    let file = platform::create_executable(&draft);
    let written = file.and_then(|mut file| file.write_all(content).and_then(|()| file.set_modified(date)));
    written.and_then(|()| fs::rename(&draft, folder.join(name))).inspect_err(|_| {
        let _ = fs::remove_file(&draft);
    })
}

fn at(folder: &Path, error: io::Error) -> io::Error {
    io::Error::other(format!("{}: {error}", folder.display()))
}
