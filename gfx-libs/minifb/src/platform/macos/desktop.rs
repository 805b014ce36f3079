//! Places the window on the desktop, and keeps the display awake. AppKit counts in points, from the bottom left.

use arcade_api::{PlaceReporter, Result, WindowPlace};
use objc2::rc::Retained;
use objc2::runtime::{NSObjectProtocol, ProtocolObject};
use objc2::{MainThreadMarker, MainThreadOnly};
use objc2_app_kit::{NSScreen, NSView, NSWindow, NSWindowCollectionBehavior, NSWindowStyleMask};
use objc2_foundation::{NSActivityOptions, NSPoint, NSProcessInfo, NSRect, NSSize, ns_string};

/// Returns the size of the primary monitor in points, and how many pixels a point is wide.
pub fn monitor(main: MainThreadMarker) -> ((usize, usize), usize) {
    NSScreen::screens(main).firstObject().map_or(((0, 0), 1), |screen| {
        let NSSize { width, height } = screen.frame().size;
        ((width as usize, height as usize), screen.backingScaleFactor() as usize)
    })
}

pub struct Desktop {
    window: Retained<NSWindow>,
    /// This shows the picture.
    view: Retained<NSView>,
    /// The display stays awake until this is ended.
    activity: Option<Retained<ProtocolObject<dyn NSObjectProtocol>>>,
}

impl Desktop {
    pub fn new(window: Retained<NSWindow>) -> Result<Self> {
        let view = window.contentView().and_then(|content| content.subviews().firstObject());
        window.setStyleMask(window.styleMask() | NSWindowStyleMask::Miniaturizable);
        window.setCollectionBehavior(NSWindowCollectionBehavior::FullScreenPrimary);
        Ok(Self { view: view.ok_or("minifb's window has no view")?, window, activity: None })
    }

    pub fn view(&self) -> Retained<NSView> {
        self.view.clone()
    }

    /// Gives the picture this size in points. With no place, the window goes to the middle.
    pub fn place(&self, place: Option<WindowPlace>, (width, height): (usize, usize)) {
        let title_bar = self.window.frame().size.height - self.view.bounds().size.height;
        let size = NSSize::new(width as f64, height as f64 + title_bar);
        self.window.setFrame_display(NSRect::new(self.window.frame().origin, size), false);
        match place.and_then(|place| place.position()) {
            Some((x, y)) => self.window.setFrameTopLeftPoint(NSPoint::new(x.into(), self.flipped(y.into()))),
            None => self.window.center(),
        }
        if place.is_some_and(|place| place.is_maximized()) {
            self.window.zoom(None);
        }
    }

    /// Returns the picture's size in pixels.
    pub fn size(&self) -> (usize, usize) {
        let NSSize { width, height } = self.view.convertSizeToBacking(self.view.bounds().size);
        ((width as usize).max(1), (height as usize).max(1))
    }

    /// Returns the window's middle, from the primary monitor's top left.
    pub fn middle(&self) -> NSPoint {
        let NSRect { origin, size } = self.window.frame();
        NSPoint::new(origin.x + size.width / 2.0, self.flipped(origin.y + size.height / 2.0))
    }

    pub fn has_focus(&self) -> bool {
        self.window.isKeyWindow()
    }

    pub fn is_hidden(&self) -> bool {
        self.window.isMiniaturized() || !self.window.isVisible()
    }

    pub fn report_place(&self, reporter: &mut PlaceReporter) {
        if !self.is_fullscreen() && !self.is_hidden() {
            let (NSRect { origin, size }, picture) = (self.window.frame(), self.view.bounds().size);
            let corner = (origin.x as i32, self.flipped(origin.y + size.height) as i32);
            reporter.update(
                Some(corner),
                (picture.width as u32, picture.height as u32),
                self.window.isZoomed(),
            );
        }
    }

    /// The user may have done it already, with the green button.
    pub fn set_fullscreen(&self, fullscreen: bool) {
        if self.is_fullscreen() != fullscreen {
            self.window.toggleFullScreen(None);
        }
    }

    pub fn keep_awake(&mut self, keeps_awake: bool) {
        if keeps_awake {
            self.activity.get_or_insert_with(|| {
                let (options, reason) = (NSActivityOptions::IdleDisplaySleepDisabled, ns_string!("A game"));
                NSProcessInfo::processInfo().beginActivityWithOptions_reason(options, reason)
            });
        } else if let Some(activity) = self.activity.take() {
            // SAFETY: the process began this activity.
            unsafe { NSProcessInfo::processInfo().endActivity(&activity) };
        }
    }

    fn is_fullscreen(&self) -> bool {
        self.window.styleMask().contains(NSWindowStyleMask::FullScreen)
    }

    /// Turns a height above the primary monitor's bottom into a depth below its top, and back.
    fn flipped(&self, y: f64) -> f64 {
        let ((_, height), _) = monitor(self.window.mtm());
        height as f64 - y
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        self.keep_awake(false);
    }
}
