//! Windows and macOS have no X server.

cfg_select! {
    not(any(windows, target_os = "macos")) => {
        mod keymap;
        mod keysyms;

        pub use keymap::Keymap;
        pub use keysyms::{flags_of, key_of};
        pub use xkeysym::Keysym;
    }
    _ => {}
}
