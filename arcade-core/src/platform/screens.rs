//! Says which kinds of screen are within reach, without opening any.

use std::io::IsTerminal;

#[derive(Clone, Copy, Debug, Default)]
pub struct Screens {
    pub lacks_display: bool,
    pub lacks_terminal: bool,
}

impl Screens {
    pub(super) fn with_display(has_display: bool) -> Self {
        let has_terminal = std::io::stdin().is_terminal() && std::io::stdout().is_terminal();
        Self { lacks_display: !has_display, lacks_terminal: !has_terminal }
    }
}

pub(super) fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}
