//! Each system has a window with the same methods, which does what minifb cannot.
//!
//! minifb can only be polled. It keeps only the latest state of each key and button, so it loses a tap that ends
//! within one poll, and it knows nothing of layouts, the clipboard, minimising or fullscreen.
//!
//! A `HiddenWindow` has `new`, `size_for`, `warm_up` and `show`, which gives the `Window`. That has `poll`, `size`,
//! `draw`, `set_fullscreen`, `keep_awake`, `capture_mouse` and `waker`. Sizes and the mouse's positions are in real
//! pixels.

cfg_select! {
    windows => {
        #[allow(unsafe_code)]
        mod windows;
        pub use windows::{HiddenWindow, Window};
    }
    target_os = "macos" => {
        #[allow(unsafe_code)]
        mod macos;
        pub use macos::{HiddenWindow, Window};
    }
    _ => {
        mod x11;
        pub use x11::{HiddenWindow, Window};
    }
}
