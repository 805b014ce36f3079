//! What each dialog with a plain list of choices says.

mod consent;
mod general;
mod online;
mod saves;
mod sharing;

pub use consent::{allow_lib, allow_loading, allow_paths, allow_project};
pub use general::{PausedScreen, game_failed, game_over, help, match_over, match_verdict, pause};
pub use online::{RematchState, broken_off, lobby, match_options, missing_content, online_match_over};
pub use saves::{changed_file, continue_prompt};
pub use sharing::{GuestWithPad, InvitationModel, audience, invitation};
