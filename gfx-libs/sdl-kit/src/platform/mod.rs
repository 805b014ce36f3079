//! All that differs between systems.

cfg_select! {
    windows => {
        #[allow(unsafe_code)]
        mod modal_events;
        mod windows;
        pub use arcade_window_kit::take_foreground;
        pub use modal_events::EventSource;
        pub use windows::*;
    }
    target_os = "macos" => {
        mod macos;
        #[allow(unsafe_code)]
        mod modal_events;
        pub use arcade_window_kit::take_foreground;
        pub use macos::*;
        pub use modal_events::EventSource;
    }
    _ => {
        mod linux;
        pub use linux::*;
    }
}
