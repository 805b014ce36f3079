//! Runs a job on a stack of its own, so that it can be suspended from inside a callback of the system.

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, CoroutineResult, Yielder};
use std::cell::Cell;
use std::hint::black_box;
use std::mem::MaybeUninit;

/// The system's own code runs on it, and expects as much room as a main thread has.
const STACK_BYTES: usize = 8 << 20;
/// This much is in place from the start. Windows grows a stack page by page, which code with no stack probes skips.
const READY_BYTES: usize = 1 << 20;

thread_local! {
    /// This is set exactly while the thread runs on a side stack.
    static YIELDER: Cell<Option<*const Yielder<(), ()>>> = const { Cell::new(None) };
}

/// It holds either a free stack or a suspended job.
pub struct SideStack {
    free: Option<DefaultStack>,
    suspended: Option<Coroutine<(), (), ()>>,
}

impl SideStack {
    pub fn new() -> std::io::Result<Self> {
        let mut stack = Self { free: Some(DefaultStack::new(STACK_BYTES)?), suspended: None };
        // The compiler touches each page of so large a frame.
        stack.run(|| _ = black_box(&mut MaybeUninit::<[u8; READY_BYTES]>::uninit()));
        Ok(stack)
    }

    pub fn is_suspended(&self) -> bool {
        self.suspended.is_some()
    }

    /// Resumes the suspended job, or else starts `job`. Returns when that ends or is suspended.
    pub fn run(&mut self, job: impl FnOnce() + 'static) {
        let start = |stack| {
            Coroutine::with_stack(stack, |yielder, ()| {
                YIELDER.set(Some(yielder));
                job();
            })
        };
        let Some(mut coroutine) = self.suspended.take().or_else(|| self.free.take().map(start)) else {
            return;
        };
        let _forget = ForgetYielder;
        match coroutine.resume(()) {
            CoroutineResult::Yield(()) => self.suspended = Some(coroutine),
            CoroutineResult::Return(()) => self.free = Some(coroutine.into_stack()),
        }
    }
}

impl Drop for SideStack {
    /// The system's frames cannot be unwound, so a suspended job is left as it is.
    fn drop(&mut self) {
        std::mem::forget(self.suspended.take());
    }
}

/// This also works when a job panics.
struct ForgetYielder;

impl Drop for ForgetYielder {
    fn drop(&mut self) {
        YIELDER.set(None);
    }
}

/// Makes [`SideStack::run`] return, and itself returns in the next one. Outside a job it does nothing.
pub fn suspend() {
    if let Some(yielder) = YIELDER.take() {
        // SAFETY: the pointer was set, so this is the stack of the job that the yielder belongs to.
        unsafe { (*yielder).suspend(()) };
        YIELDER.set(Some(yielder));
    }
}
