//! Learns which calls a confined worker is denied, so that its author can be told.
//!
//! The kernel stops the worker at each call that is not harmless, and asks a thread of the core. That thread lets
//! only the file calls go on, and Landlock still judges those. So what it reads of a path is only for the report.

use super::calls::{FILE_CALLS, FileCall, OPEN_FLAGS};
use super::denial::{Granted, name_call};
use super::listener::{self, next_request, respond};
use crate::platform::policy::{Confinement, Denial};
use crate::platform::unix::socket::Socket;
use libc::{c_long, seccomp_notif};
use std::sync::{Arc, Mutex};

const MAX_DENIALS: usize = 64;

/// The calls that some workers have been denied, each once.
#[derive(Clone, Default)]
pub struct Denials(Arc<Mutex<Seen>>);

#[derive(Default)]
struct Seen {
    denials: Vec<Denial>,
    is_incomplete: bool,
}

impl Denials {
    /// Answers for a worker that has just been sent `confinement`, until it ends.
    pub fn watch(&self, worker: &Socket, confinement: &Confinement) {
        let Some(listener) = listener::receive(worker) else { return self.seen().is_incomplete = true };
        let (denials, granted) = (self.clone(), Granted::of(confinement));
        std::thread::spawn(move || {
            while let Some(request) = next_request(&listener) {
                let file_call = FILE_CALLS.iter().find(|call| is_allowed_file_call(call, &request));
                let denial =
                    file_call.map_or_else(|| Some(name_call(&request)), |call| granted.judge(call, &request));
                denial.into_iter().for_each(|denial| denials.add(denial));
                respond(&listener, &request, file_call.is_some());
            }
        });
    }

    /// Returns `None` if the system would not report on every worker.
    pub fn list(&self) -> Option<Vec<Denial>> {
        let seen = self.seen();
        (!seen.is_incomplete).then(|| seen.denials.clone())
    }

    fn add(&self, denial: Denial) {
        let denials = &mut self.seen().denials;
        if denials.len() < MAX_DENIALS && !denials.contains(&denial) {
            denials.push(denial);
        }
    }

    fn seen(&self) -> std::sync::MutexGuard<'_, Seen> {
        self.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}

fn is_allowed_file_call(call: &FileCall, request: &seccomp_notif) -> bool {
    let flags = request.data.args[call.path + 1] as i32;
    call.number == c_long::from(request.data.nr)
        && (!call.has_flags || OPEN_FLAGS.iter().any(|(mask, value)| flags & mask == *value))
}
