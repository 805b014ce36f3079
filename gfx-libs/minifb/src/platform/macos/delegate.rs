//! Turns Quit, from the menu or the Dock, into an event. AppKit would end the worker, which looks like a crash.

use objc2::rc::Retained;
use objc2::runtime::{NSObject, NSObjectProtocol, ProtocolObject};
use objc2::{DefinedClass, MainThreadMarker, MainThreadOnly, define_class, msg_send};
use objc2_app_kit::{NSApplication, NSApplicationDelegate, NSApplicationTerminateReply};
use std::cell::Cell;

define_class!(
    // SAFETY: `NSObject` asks nothing of a subclass, and this has no `Drop`.
    #[unsafe(super(NSObject))]
    #[thread_kind = MainThreadOnly]
    #[ivars = Cell<bool>]
    pub struct QuitDelegate;

    // SAFETY: `NSObject` has the methods of this protocol.
    unsafe impl NSObjectProtocol for QuitDelegate {}

    // SAFETY: the method has the signature that the protocol gives.
    unsafe impl NSApplicationDelegate for QuitDelegate {
        #[unsafe(method(applicationShouldTerminate:))]
        fn should_terminate(&self, _: &NSApplication) -> NSApplicationTerminateReply {
            self.ivars().set(true);
            NSApplicationTerminateReply::TerminateCancel
        }
    }
);

impl QuitDelegate {
    /// The application refers to it only weakly, so the caller keeps it.
    pub fn install(main: MainThreadMarker) -> Retained<Self> {
        // SAFETY: this is how `NSObject` is initialised.
        let delegate: Retained<Self> =
            unsafe { msg_send![super(Self::alloc(main).set_ivars(Cell::new(false))), init] };
        NSApplication::sharedApplication(main).setDelegate(Some(ProtocolObject::from_ref(&*delegate)));
        delegate
    }

    pub fn take_quit(&self) -> bool {
        self.ivars().take()
    }
}
