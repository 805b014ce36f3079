//! Sees each event of the keyboard and the mouse before minifb does.

use super::keyboard::Keyboard;
use super::mouse_capture::MouseCapture;
use arcade_api::{Event, EventKind, Result};
use block2::RcBlock;
use objc2::MainThreadOnly;
use objc2::rc::Retained;
use objc2::runtime::AnyObject;
use objc2_app_kit::{NSEvent, NSEventMask, NSEventModifierFlags, NSEventType, NSView};
use objc2_foundation::NSPoint;
use std::cell::RefCell;
use std::ptr::{NonNull, null_mut};
use std::rc::Rc;

/// A touchpad scrolls this many points for what is one notch of a wheel.
const POINTS_PER_NOTCH: f64 = 10.0;

pub struct InputMonitor {
    input: Rc<RefCell<Input>>,
    monitor: Retained<AnyObject>,
}

struct Input {
    view: Retained<NSView>,
    keyboard: Keyboard,
    capture: Option<MouseCapture>,
    /// Parts of a notch add up here.
    scrolled: f64,
    events: Vec<Event>,
}

impl InputMonitor {
    pub fn new(view: Retained<NSView>) -> Result<Self> {
        let (mut keyboard, mut events) = (Keyboard::default(), Vec::new());
        keyboard.follow_layout(&mut events);
        let input = Rc::new(RefCell::new(Input { view, keyboard, capture: None, scrolled: 0.0, events }));
        let shared = input.clone();
        let handler = RcBlock::new(move |native: NonNull<NSEvent>| {
            // SAFETY: AppKit keeps the event for the call.
            let passes = shared.borrow_mut().translate(unsafe { native.as_ref() });
            if passes { native.as_ptr() } else { null_mut() }
        });
        // SAFETY: the handler returns the event that it was given, or null.
        let monitor =
            unsafe { NSEvent::addLocalMonitorForEventsMatchingMask_handler(NSEventMask::Any, &handler) };
        Ok(Self { input, monitor: monitor.ok_or("cannot watch the keyboard")? })
    }

    /// Captures the pointer at this point of the desktop, or else frees it.
    pub fn capture_mouse(&self, middle: Option<NSPoint>) {
        let capture = &mut self.input.borrow_mut().capture;
        if capture.is_some() != middle.is_some() {
            *capture = middle.map(MouseCapture::new);
        }
    }

    /// Hands over the events so far. A gain of the focus goes before them, and a loss after.
    pub fn take(&self, focus: Option<Event>, emit: impl FnMut(Event)) {
        let Input { keyboard, events, .. } = &mut *self.input.borrow_mut();
        match focus {
            Some(lost) if lost.code == 0 => {
                keyboard.forget_held();
                events.push(lost);
            }
            Some(gained) => {
                keyboard.follow_layout(events);
                events.insert(0, gained);
            }
            None => {}
        }
        events.drain(..).for_each(emit);
    }
}

impl Drop for InputMonitor {
    fn drop(&mut self) {
        // SAFETY: AppKit gave this monitor.
        unsafe { NSEvent::removeMonitor(&self.monitor) };
    }
}

impl Input {
    /// Returns whether AppKit should get the event too.
    fn translate(&mut self, native: &NSEvent) -> bool {
        let kind = match native.r#type() {
            NSEventType::KeyDown => {
                self.keyboard.press(native, &mut self.events);
                // The menu has shortcuts, such as Cmd+Q.
                return native.modifierFlags().contains(NSEventModifierFlags::Command);
            }
            NSEventType::KeyUp => {
                self.events.extend(self.keyboard.release(native));
                return false;
            }
            NSEventType::FlagsChanged => {
                self.keyboard.follow_modifiers(native, &mut self.events);
                return false;
            }
            NSEventType::ScrollWheel => {
                self.scroll(native);
                return false;
            }
            NSEventType::LeftMouseDown | NSEventType::RightMouseDown | NSEventType::OtherMouseDown => {
                EventKind::MOUSE_DOWN
            }
            NSEventType::LeftMouseUp | NSEventType::RightMouseUp | NSEventType::OtherMouseUp => {
                EventKind::MOUSE_UP
            }
            NSEventType::MouseMoved
            | NSEventType::LeftMouseDragged
            | NSEventType::RightMouseDragged
            | NSEventType::OtherMouseDragged => EventKind::MOUSE_MOVE,
            _ => return true,
        };
        let event = match &mut self.capture {
            Some(capture) if kind == EventKind::MOUSE_MOVE => capture.translate(native),
            _ => self.pointer(kind, native),
        };
        self.events.extend(event);
        true
    }

    fn pointer(&self, kind: EventKind, native: &NSEvent) -> Option<Event> {
        let button = if kind == EventKind::MOUSE_MOVE { 0 } else { native.buttonNumber() as u32 };
        let point = self.view.convertPoint_fromView(native.locationInWindow(), None);
        let (size, window) = (self.view.bounds().size, self.view.window()?);
        let is_inside = (0.0..=size.width).contains(&point.x) && (0.0..=size.height).contains(&point.y);
        let is_ours = native.window(self.view.mtm()).is_some_and(|target| target == window);
        let [x, y] = [point.x, size.height - point.y].map(|side| (side * window.backingScaleFactor()) as i32);
        (is_ours && button <= 2 && (is_inside || kind != EventKind::MOUSE_DOWN))
            .then(|| Event::new(kind, button).at(x, y))
    }

    fn scroll(&mut self, native: &NSEvent) {
        let upwards = native.scrollingDeltaY();
        self.scrolled -= match native.hasPreciseScrollingDeltas() {
            true => upwards / POINTS_PER_NOTCH,
            // A wheel that is turned slowly gives less than one for a notch.
            false => upwards.abs().ceil().copysign(upwards),
        };
        let notches = self.scrolled.trunc();
        self.scrolled -= notches;
        self.events.extend((notches != 0.0).then(|| Event::new(EventKind::WHEEL, 0).at(0, notches as i32)));
    }
}
