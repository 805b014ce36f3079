//! The paths that the game asks to read have the same names and the same shape on every system.

pub const CORES: &str = "cores";
/// These folders take the place of the usual ones.
pub const CHOSEN_CORES: &str = "chosen-cores";
pub const SYSTEM: &str = "system";
pub const BATTERIES: &str = "batteries";
/// The game finds these by itself, and only needs the right to read them.
pub const OTHER: &str = "other";

/// Takes the system's folders of `.info` files, and then for each RetroArch the folder of its cores, that of its
/// saves and that of its settings.
macro_rules! access {
    ([$($info:expr),*], $(($program:expr, $user:expr, $settings:expr)),* $(,)?) => {{
        use arcade_api::Access;
        use super::access::{BATTERIES, CHOSEN_CORES, CORES, OTHER, SYSTEM};
        &[
            Access::new(OTHER, "{core}"),
            Access::new(OTHER, "{core}/../../info"),
            Access::new(CHOSEN_CORES, "$ARCADE_RETRO_CORES"),
            Access::new(OTHER, "$ARCADE_RETRO_CORES/../info"),
            $(Access::new(OTHER, $info),)*
            $(
                Access::new(CORES, concat!($program, "/cores")),
                Access::new(OTHER, concat!($program, "/info")),
                Access::new(SYSTEM, concat!($user, "/system")),
                Access::new(BATTERIES, concat!($user, "/saves")).companions_only(),
                // The settings hold the user's passwords too, so no core may read them.
                Access::new(BATTERIES, concat!($settings, "/retroarch.cfg")).key("savefile_directory").companions_only(),
            )*
        ]
    }};
    ([$($info:expr),*], $($all:literal),* $(,)?) => {
        access!([$($info),*], $(($all, $all, $all)),*)
    };
}

pub(super) use access;
