//! Finds out what a file is by loading it in a worker.

use super::adapters::consult;
use super::catalog::Plugin;
use super::channel::Deadline;
use super::info::{GameInfo, Info};
use super::portable::rights_to_load;
use super::process::{Launcher, Worker};
use super::protocol::{CALL_DEADLINE, OPEN_DEADLINE, ProbeResult, Refusal, shortened};
use super::search::LibraryFile;
use super::trust::needs_trust;
use super::worker::Job;
use anyhow::Result;

/// The `adapters` are asked about a file that the core refuses.
pub fn probe(file: &LibraryFile, adapters: &[Plugin<GameInfo>], launcher: &Launcher) -> ProbeResult {
    // An adapter would run the file as native code.
    let may_be_adapted = file.trust.may_load() && !file.trust.is_portable;
    probe_as_plugin(file, launcher).or_else(|refusal| {
        match may_be_adapted.then(|| consult(adapters, &file.path, launcher)).flatten() {
            Some(answer) => answer.map_err(|reason| Refusal { reason, ..refusal }),
            None => Err(refusal),
        }
    })
}

fn probe_as_plugin(file: &LibraryFile, launcher: &Launcher) -> ProbeResult {
    let passing = |error| Refusal { reason: format!("{error:#}"), lasting: false };
    let mut worker = start(&[file], launcher).map_err(passing)?;
    worker.receive(&mut Deadline::new(OPEN_DEADLINE)).map(checked).unwrap_or_else(|error| {
        let reason = format!("while loading, {error:#}");
        // Reading past the end of a mapped file raises this signal.
        let hint = if reason.contains("SIGBUS") { "; is the file cut short?" } else { "" };
        // A time-out may be a busy machine's fault.
        Err(Refusal { reason: reason + hint, lasting: worker.has_ended_itself })
    })
}

/// Loads built-in files in one worker, because starting a process and loading SDL cost more than loading a plugin.
///
/// Only a success counts. A failure may be the fault of a file that the worker loaded earlier, so it
/// gives `None`, and that file must then be probed alone. The list ends where the worker stops answering.
pub fn probe_together(files: &[&LibraryFile], launcher: &Launcher) -> Vec<Option<Info>> {
    let Ok(mut worker) = start(files, launcher) else { return Vec::new() };
    let sent = 1 + files[1..].iter().take_while(|file| worker.send(&file.path.as_os_str()).is_ok()).count();
    let receive = |_| worker.receive(&mut Deadline::new(CALL_DEADLINE)).ok().map(checked);
    let results = (0..sent).map_while(receive).map(Result::ok).collect();
    // A process with this many libraries takes milliseconds to end, which the launch need not wait for.
    std::thread::spawn(move || drop(worker));
    results
}

fn start(files: &[&LibraryFile], launcher: &Launcher) -> Result<Worker> {
    let [first, ..] = files else { anyhow::bail!("there is nothing to probe") };
    if let Some(target) = first.path.read_link().ok().filter(|_| !first.path.exists()) {
        anyhow::bail!("it is a link to {}, which is gone", target.display());
    }
    anyhow::ensure!(first.path.metadata()?.is_file() || first.path.is_dir(), "it is not a file");
    anyhow::ensure!(first.trust.may_load(), needs_trust(&first.path));
    let confinement = first.trust.is_confined().then(|| rights_to_load(files.iter().map(|file| &*file.path)));
    launcher.start(Job::Probe, &first.path, confinement.as_ref())
}

/// The plugin's code has run in the worker by now, and may have written the answer itself.
fn checked(result: ProbeResult) -> ProbeResult {
    let info = result.map_err(|refusal| Refusal { reason: shortened(&refusal.reason), ..refusal })?;
    info.checked().map_err(|error| Refusal { reason: format!("{error:#}"), lasting: true })
}
