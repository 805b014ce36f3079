//! Waits on AppKit's event queue, and activates the application.

use super::side_stack::suspend;
use arcade_api::{Result, Waker};
use block2::RcBlock;
use objc2::rc::{Retained, autoreleasepool};
use objc2::runtime::AnyObject;
use objc2::{ClassType, MainThreadMarker, msg_send};
use objc2_app_kit::{
    NSApplication, NSEvent, NSEventMask, NSEventModifierFlags, NSEventTrackingRunLoopMode, NSEventType,
    NSWindow, NSWindowStyleMask,
};
use objc2_foundation::{NSDate, NSDefaultRunLoopMode, NSPoint, NSRect, NSRunLoop, NSSize, NSTimer};
use std::time::Duration;

const TIMER_SECONDS: f64 = 0.015;
/// This is `NSApplicationActivationPolicyRegular`.
const REGULAR_APPLICATION: isize = 0;

/// Call it before anything else that has to do with windows. It fails where AppKit would abort.
pub fn prepare_thread() -> Result<()> {
    main_thread().map(drop)
}

/// Gives the keyboard to the window that has just been shown. Until then the worker need not be in the Dock.
pub fn take_foreground() {
    let Ok(main) = main_thread() else { return };
    let application = NSApplication::sharedApplication(main);
    // SAFETY: the method takes an `NSInteger` and returns a `BOOL`.
    let _: bool = unsafe { msg_send![&application, setActivationPolicy: REGULAR_APPLICATION] };
    #[allow(deprecated, reason = "its successor needs macOS 14, and the consent of the active application")]
    application.activateIgnoringOtherApps(true);
}

pub fn title_bar_height() -> i32 {
    let content = NSRect::new(NSPoint::ZERO, NSSize::new(100.0, 100.0));
    let frame = |main| NSWindow::frameRectForContentRect_styleMask(content, NSWindowStyleMask::Titled, main);
    main_thread().map_or(0, |main| (frame(main).size.height - content.size.height) as i32)
}

fn main_thread() -> Result<MainThreadMarker> {
    Ok(MainThreadMarker::new().ok_or("macOS allows a window only on the main thread, so not with --in-process")?)
}

pub struct Queue {
    application: Retained<NSApplication>,
    /// It fires only while AppKit tracks the mouse for a menu or a resize.
    timer: Retained<NSTimer>,
}

impl Queue {
    pub fn new() -> Result<Self> {
        let application = NSApplication::sharedApplication(main_thread()?);
        // SAFETY: the block captures nothing, and this is the main run loop's own thread.
        let timer = unsafe {
            let block = RcBlock::new(|_| suspend());
            let timer = NSTimer::timerWithTimeInterval_repeats_block(TIMER_SECONDS, true, &block);
            NSRunLoop::mainRunLoop().addTimer_forMode(&timer, NSEventTrackingRunLoopMode);
            timer
        };
        Ok(Self { application, timer })
    }

    pub fn wait_and_dispatch(&self, wait: Duration, dispatch: impl FnOnce()) {
        autoreleasepool(|_| {
            let end = NSDate::dateWithTimeIntervalSinceNow(wait.as_secs_f64());
            // SAFETY: Foundation never changes this constant.
            let mode = unsafe { NSDefaultRunLoopMode };
            self.application.nextEventMatchingMask_untilDate_inMode_dequeue(
                NSEventMask::Any,
                Some(&end),
                mode,
                false,
            );
            dispatch();
        });
    }

    pub fn waker(&self) -> Waker {
        Box::new(|| autoreleasepool(|_| post_empty_event()))
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        self.timer.invalidate();
    }
}

fn post_empty_event() {
    let event = NSEvent::otherEventWithType_location_modifierFlags_timestamp_windowNumber_context_subtype_data1_data2(
        NSEventType::ApplicationDefined,
        NSPoint::ZERO,
        NSEventModifierFlags::empty(),
        0.0,
        0,
        None,
        0,
        0,
        0,
    );
    let Some(event) = event else { return };
    // SAFETY: the application exists already, and AppKit lets any thread post an event to it.
    unsafe {
        let application: *mut AnyObject = msg_send![NSApplication::class(), sharedApplication];
        let () = msg_send![application, postEvent: &*event, atStart: false];
    }
}
