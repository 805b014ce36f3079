//! Each system gives `prepare_thread`, `take_foreground` and the queue that an `EventLoop` waits on.

cfg_select! {
    windows => {
        mod windows;
        use windows as system;
    }
    target_os = "macos" => {
        mod macos;
        use macos as system;
        pub use macos::title_bar_height;
    }
    _ => {}
}

cfg_select! {
    any(windows, target_os = "macos") => {
        mod event_loop;
        mod side_stack;

        pub use event_loop::EventLoop;
        pub use system::{prepare_thread, take_foreground};
    }
    _ => {}
}
