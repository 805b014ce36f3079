//! Places the window on the desktop, and holds the screen saver off.

use super::messages::KEEPS_AWAKE;
use arcade_api::PlaceReporter;
use std::ptr::null_mut;
use windows_sys::Win32::Foundation::{HWND, RECT};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromWindow,
};
use windows_sys::Win32::System::Power::{ES_CONTINUOUS, ES_DISPLAY_REQUIRED, SetThreadExecutionState};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

/// Returns the size of the primary monitor.
pub fn monitor() -> (usize, usize) {
    // SAFETY: it takes no pointers.
    unsafe { (GetSystemMetrics(SM_CXSCREEN) as usize, GetSystemMetrics(SM_CYSCREEN) as usize) }
}

pub struct Desktop {
    window: HWND,
    /// A fullscreen window returns to this style and these bounds.
    windowed: Option<(u32, RECT)>,
}

impl Desktop {
    pub fn new(window: HWND) -> Self {
        Self { window, windowed: None }
    }

    /// Gives the picture this size. With no corner, the window goes to the middle of the primary monitor.
    pub fn place(&self, corner: Option<(i32, i32)>, (width, height): (usize, usize)) {
        // The border's width depends on the monitor, so it is known only after the first move.
        for _ in 0..2 {
            let (outer, inner) = (self.bounds(), self.client_area());
            let width = width as i32 + outer.right - outer.left - inner.right;
            let height = height as i32 + outer.bottom - outer.top - inner.bottom;
            let middle = |room: usize, side: i32| (room as i32 - side).max(0) / 2;
            let (left, top) = corner.unwrap_or_else(|| (middle(monitor().0, width), middle(monitor().1, height)));
            self.set_bounds(RECT { left, top, right: left + width, bottom: top + height });
        }
    }

    pub fn show(&self, is_maximized: bool) {
        // SAFETY: it takes no pointers.
        unsafe { ShowWindow(self.window, if is_maximized { SW_SHOWMAXIMIZED } else { SW_SHOW }) };
    }

    /// Returns `None` while there is no room for a picture, as when the window is minimised.
    pub fn size(&self) -> Option<(usize, usize)> {
        let RECT { right, bottom, .. } = self.client_area();
        // SAFETY: it takes no pointers.
        let is_minimized = unsafe { IsIconic(self.window) } != 0;
        (right > 0 && bottom > 0 && !is_minimized).then_some((right as usize, bottom as usize))
    }

    pub fn is_foreground(&self) -> bool {
        // SAFETY: it takes no pointers.
        unsafe { GetForegroundWindow() == self.window }
    }

    pub fn report_place(&self, reporter: &mut PlaceReporter) {
        if let Some((width, height)) = self.size().filter(|_| self.windowed.is_none()) {
            // SAFETY: it takes no pointers.
            let (outer, is_maximized) = (self.bounds(), unsafe { IsZoomed(self.window) } != 0);
            reporter.update(Some((outer.left, outer.top)), (width as u32, height as u32), is_maximized);
        }
    }

    /// Windows hides the taskbar behind a window that has no border and covers the monitor.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        let (style, bounds) = match self.windowed.take() {
            Some(windowed) if !fullscreen => windowed,
            None if !fullscreen => return,
            known => {
                // SAFETY: it takes no pointers.
                let style = unsafe { GetWindowLongW(self.window, GWL_STYLE) } as u32;
                self.windowed = known.or(Some((style, self.bounds())));
                (style & !(WS_CAPTION | WS_THICKFRAME | WS_MAXIMIZE) | WS_POPUP, self.monitor_bounds())
            }
        };
        // SAFETY: it takes no pointers.
        unsafe { SetWindowLongW(self.window, GWL_STYLE, style as i32) };
        self.set_bounds(bounds);
    }

    pub fn keep_awake(&self, keeps_awake: bool) {
        if KEEPS_AWAKE.replace(keeps_awake) != keeps_awake {
            // SAFETY: it takes no pointers.
            unsafe { SetThreadExecutionState(ES_CONTINUOUS | if keeps_awake { ES_DISPLAY_REQUIRED } else { 0 }) };
        }
    }

    fn bounds(&self) -> RECT {
        let mut bounds = RECT::default();
        // SAFETY: the rectangle outlives the call.
        unsafe { GetWindowRect(self.window, &mut bounds) };
        bounds
    }

    fn set_bounds(&self, RECT { left, top, right, bottom }: RECT) {
        let flags = SWP_NOZORDER | SWP_NOACTIVATE | SWP_FRAMECHANGED;
        // SAFETY: the flags make it ignore the second window.
        unsafe { SetWindowPos(self.window, null_mut(), left, top, right - left, bottom - top, flags) };
    }

    fn client_area(&self) -> RECT {
        let mut area = RECT::default();
        // SAFETY: the rectangle outlives the call.
        unsafe { GetClientRect(self.window, &mut area) };
        area
    }

    fn monitor_bounds(&self) -> RECT {
        let mut info = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
        // SAFETY: the struct has its size, and outlives the call.
        unsafe { GetMonitorInfoW(MonitorFromWindow(self.window, MONITOR_DEFAULTTONEAREST), &mut info) };
        info.rcMonitor
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        self.keep_awake(false);
    }
}
