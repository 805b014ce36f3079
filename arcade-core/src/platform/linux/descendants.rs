//! Ends the processes that an unconfined plugin has started, so that none outlives its worker.

use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid};

/// From now on, a descendant whose parent ends becomes this process's child, and so can be found.
pub fn adopt_orphans() {
    // It fails only on a kernel from before 2012.
    let _ = set_child_subreaper(Some(getpid()));
}

/// Ends what a worker has left to the core, known by `entry` in its environment. The core's other children are not
/// ours to end: a shell may have started them before it became the arcade.
pub fn end_marked(entry: &str) {
    end_children(|child| {
        let environment = std::fs::read(format!("/proc/{}/environ", child.as_raw_pid())).unwrap_or_default();
        environment.split(|byte| *byte == 0).any(|variable| variable == entry.as_bytes())
    });
}

/// Ends all of this worker's descendants.
pub fn end_descendants(_entry: &str) {
    end_children(|_| true);
}

/// Each child that ends leaves its own children to this process, so this goes on until there are none.
fn end_children(is_wanted: impl Fn(&Pid) -> bool) {
    // One that has become another user's cannot be killed, and must not be waited for.
    let kill = |child: &Pid| is_wanted(child) && kill_process(*child, Signal::KILL).is_ok();
    while let killed @ [_, ..] = children().into_iter().filter(kill).collect::<Vec<_>>().as_slice() {
        killed.iter().for_each(|child| _ = waitpid(Some(*child), WaitOptions::empty()));
    }
}

fn children() -> Vec<Pid> {
    let threads = std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let lists: String =
        threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok()).collect();
    lists.split_whitespace().filter_map(|number| Pid::from_raw(number.parse().ok()?)).collect()
}
