//! Detects the terminal's colour depth, and finds the nearest colour that it can show.

use crate::platform;
use anstyle::RgbColor;
use arcade_api::{Color, LibHost, Result};
use std::fmt::Write;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColorDepth {
    None,
    Sixteen,
    Indexed,
    True,
}

/// This is a colour in the form that an escape code gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TerminalColor {
    Default,
    /// The index runs from 0 to 15.
    Named(u8),
    Indexed(u8),
    True(u8, u8, u8),
}

/// These have true colour, but `COLORTERM` does not pass through SSH to say so.
const KNOWN_TRUE: [&str; 6] = ["direct", "kitty", "alacritty", "foot", "wezterm", "ghostty"];

/// These have 256 colours, though their names do not say so. tmux rounds them for a terminal with fewer.
const KNOWN_INDEXED: [&str; 6] = ["xterm", "tmux", "putty", "konsole", "gnome", "vte"];

impl ColorDepth {
    /// Returns the depth that the `colors` option asks for, or `None` if it is left to detection.
    pub fn from_option(host: &LibHost) -> Result<Option<Self>> {
        let value = host.option("colors").unwrap_or_default();
        match &*value.trim().to_lowercase() {
            "" | "auto" => Ok(None),
            "none" => Ok(Some(Self::None)),
            "16" => Ok(Some(Self::Sixteen)),
            "256" => Ok(Some(Self::Indexed)),
            "true" => Ok(Some(Self::True)),
            _ => Err(format!("the option colors is {value:?}; make it none, 16, 256 or true").into()),
        }
    }

    pub fn from_env() -> Self {
        Self::detect(|name| std::env::var(name).ok(), platform::is_local_console())
    }

    /// A Windows console has true colour, and no variable that says so.
    fn detect(variable: impl Fn(&str) -> Option<String>, is_local_console: bool) -> Self {
        let [no_color, colorterm, term] =
            ["NO_COLOR", "COLORTERM", "TERM"].map(|name| variable(name).unwrap_or_default());
        // A multiplexer inherits the variable, but has a `TERM` of its own.
        let is_xterm = term.starts_with("xterm") && variable("XTERM_VERSION").is_some();
        let is_dec = term.strip_prefix("vt").is_some_and(|model| model.starts_with(char::is_numeric));
        let is_tmux = term == "screen" && variable("TMUX").is_some();
        if !no_color.is_empty() || is_dec || term.ends_with("-mono") {
            Self::None
        } else if variable("STY").is_some() {
            // GNU screen passes on the variables that promise true colour, and garbles it.
            if term.contains("256") { Self::Indexed } else { Self::Sixteen }
        } else if ["truecolor", "24bit"].contains(&&*colorterm)
            || is_xterm
            || is_local_console
            || KNOWN_TRUE.iter().any(|name| term.contains(name))
        {
            Self::True
        } else if term.contains("256") || is_tmux || KNOWN_INDEXED.contains(&&*term) {
            Self::Indexed
        } else {
            Self::Sixteen
        }
    }

    pub(crate) fn quantize(self, Color { r, g, b, .. }: Color) -> TerminalColor {
        match self {
            Self::None => TerminalColor::Default,
            Self::Sixteen => TerminalColor::Named(by_hue([r, g, b])),
            Self::Indexed => TerminalColor::Indexed(anstyle_lossy::rgb_to_xterm(RgbColor(r, g, b)).0),
            Self::True => TerminalColor::True(r, g, b),
        }
    }
}

/// By distance, most soft colours would come out grey and enemies would look alike; this keeps the hue.
fn by_hue(channels: [u8; 3]) -> u8 {
    let [least, most] =
        [channels.iter().min(), channels.iter().max()].map(|end| u16::from(*end.unwrap_or(&0)));
    if most < 64 {
        return 0;
    }
    if (most - least) * 5 < most * 2 {
        return [8, 7, 15][usize::from(most >= 150) + usize::from(most >= 225)];
    }
    let lit =
        |channel: usize| u8::from(u16::from(channels[channel]) * 20 >= least * 11 + most * 9) << channel;
    lit(0) | lit(1) | lit(2) | if most >= 200 { 8 } else { 0 }
}

impl TerminalColor {
    /// Appends the parameters that select it for glyphs, or for the `background`.
    pub fn write(self, background: bool, out: &mut String) {
        let base = if background { 40 } else { 30 };
        let _ = match self {
            Self::Default => write!(out, "{}", base + 9),
            Self::Named(index) => write!(out, "{}", base + index % 8 + index / 8 * 60),
            Self::Indexed(index) => write!(out, "{};5;{index}", base + 8),
            Self::True(r, g, b) => write!(out, "{};2;{r};{g};{b}", base + 8),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_environment_decides_the_depth() {
        let detect = |set: &[(&str, &str)], is_local_console| {
            let value =
                |name: &str| set.iter().find(|(known, _)| *known == name).map(|(_, value)| value.to_string());
            ColorDepth::detect(value, is_local_console)
        };
        assert_eq!(detect(&[], true), ColorDepth::True);
        assert_eq!(detect(&[("NO_COLOR", "1")], true), ColorDepth::None);
        let depth = |set: &[(&str, &str)]| detect(set, false);
        for (term, expected) in [
            ("linux", ColorDepth::Sixteen),
            ("xterm-16color", ColorDepth::Sixteen),
            ("xterm", ColorDepth::Indexed),
            ("vte-256color", ColorDepth::Indexed),
            ("vt220", ColorDepth::None),
        ] {
            assert_eq!(depth(&[("TERM", term)]), expected, "{term}");
        }
        let in_screen = [("TERM", "screen-256color"), ("STY", "1"), ("COLORTERM", "truecolor")];
        assert_eq!(depth(&in_screen), ColorDepth::Indexed);
        assert_eq!(depth(&[("TERM", "screen"), ("TMUX", "socket")]), ColorDepth::Indexed);
        assert_eq!(depth(&[("TERM", "xterm-256color"), ("NO_COLOR", "")]), ColorDepth::Indexed);
        assert_eq!(depth(&[("TERM", "xterm"), ("COLORTERM", "truecolor")]), ColorDepth::True);
        assert_eq!(depth(&[("TERM", "xterm"), ("XTERM_VERSION", "XTerm(379)")]), ColorDepth::True);
        assert_eq!(depth(&[("TERM", "screen"), ("XTERM_VERSION", "XTerm(379)")]), ColorDepth::Sixteen);
        assert_eq!(depth(&[("TERM", "xterm-kitty"), ("NO_COLOR", "1")]), ColorDepth::None);
    }

    #[test]
    fn sixteen_colours_keep_the_palettes_hues() {
        let colors =
            [Color::NIGHT, Color::INK, Color::SLATE, Color::SILVER, Color::WHITE, Color::RED, Color::GREEN];
        assert_eq!(
            colors.map(|color| ColorDepth::Sixteen.quantize(color)),
            [0, 0, 8, 7, 15, 9, 2].map(TerminalColor::Named)
        );
        let colors = [Color::YELLOW, Color::BLUE, Color::VIOLET, Color::CYAN, Color::TEAL];
        assert_eq!(
            colors.map(|color| ColorDepth::Sixteen.quantize(color)),
            [11, 12, 13, 14, 6].map(TerminalColor::Named)
        );
        let colors = [Color::LIME, Color::ORANGE, Color::SKY];
        assert_eq!(
            colors.map(|color| ColorDepth::Sixteen.quantize(color)),
            [10, 11, 14].map(TerminalColor::Named)
        );
    }
}
