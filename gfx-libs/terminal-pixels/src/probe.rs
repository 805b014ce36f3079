//! Asks the terminal what it can show.

use crate::flow_control;
use arcade_api::{LibHost, Result};
use arcade_terminal_kit::{Tty, has_interrupt};
use std::time::{Duration, Instant};

const VARIABLE: &str = "ARCADE_TERMINAL_GRAPHICS";
const TIMEOUT: Duration = Duration::from_millis(300);
/// This applies over SSH, and to terminals that are sure to reply but may still be starting.
const LONG_TIMEOUT: Duration = Duration::from_millis(1500);
const SURE_TO_REPLY: [&str; 4] = ["kitty", "ghostty", "foot", "wezterm"];
/// A terminal that reports this colour has 256, whatever `TERM` says.
const LAST_COLOR: usize = 255;

/// This asks whether the terminal would take a compressed picture of one pixel.
const ASK_KITTY: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24,o=z;eJxjYGAAAAADAAE=\x1b\\";
/// This asks how many colours a sixel image may have. Kitty logs an error for it.
const ASK_SIXEL: &str = "\x1b[?1;1;0S";
/// This asks for the size of a cell, and whether the terminal can report the mouse in pixels.
const ASK_DETAILS: &str = "\x1b[16t\x1b[?1016$p";
/// Every terminal answers this, and in order; so what is unanswered by then will stay so.
const ASK_ATTRIBUTES: &str = "\x1b[c";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Encoding {
    Kitty,
    Sixel,
    Blocks,
}

impl Encoding {
    /// Returns the encoding that the `graphics` option asks for, or else the one that the variable does.
    pub fn forced(host: &LibHost) -> Result<Option<Self>> {
        let (source, value) = match host.option("graphics") {
            Some(value) => ("the option graphics", value.into()),
            None => (VARIABLE, std::env::var_os(VARIABLE).unwrap_or_default()),
        };
        match &*value.to_string_lossy().trim().to_lowercase() {
            "" | "auto" => Ok(None),
            "kitty" => Ok(Some(Self::Kitty)),
            "sixel" => Ok(Some(Self::Sixel)),
            "blocks" => Ok(Some(Self::Blocks)),
            _ => Err(format!("{source} is {value:?}; set it to kitty, sixel or blocks, or unset it").into()),
        }
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Capabilities {
    /// This is the best image protocol that the terminal has.
    pub images: Option<Encoding>,
    pub cell: Option<(usize, usize)>,
    pub sixel_colors: Option<usize>,
    pub mouse_in_pixels: bool,
    /// This is known if the terminal replies to queries about a palette of 256 colours.
    pub round_trip: Option<Duration>,
    /// Ctrl+C came among the replies.
    pub was_interrupted: bool,
}

/// Reads the terminal directly, so it must be called before the input reader starts.
pub fn query(tty: &Tty, forced: Option<Encoding>) -> Result<Capabilities> {
    // A multiplexer takes kitty's query for a title and loses images, and it drops frames itself.
    let term = std::env::var("TERM").unwrap_or_default();
    if forced.is_none() && (term.starts_with("screen") || term.starts_with("tmux")) {
        return Ok(Capabilities::default());
    }
    let sixel = if term.contains("kitty") { "" } else { ASK_SIXEL };
    // Windows Terminal has a variable of its own, and no `TERM`.
    let is_set = |name| std::env::var_os(name).is_some();
    let limit = if is_set("SSH_CONNECTION")
        || is_set("WT_SESSION")
        || SURE_TO_REPLY.iter().any(|name| term.contains(name))
    {
        LONG_TIMEOUT
    } else {
        TIMEOUT
    };
    let start = Instant::now();
    let mut received = ask(tty, &format!("{sixel}{ASK_DETAILS}{}", flow_control::query(LAST_COLOR)), limit)?;
    let round_trip = start.elapsed();
    // `TERM` may hide a multiplexer, so kitty's query waits until the terminal has said what it is.
    if forced.is_none() && may_have_images(&received) {
        received += &ask(tty, ASK_KITTY, LONG_TIMEOUT)?;
    }
    Ok(parse_replies(&received, round_trip))
}

/// tmux and screen call themselves a VT100, which is class 1. No terminal with images does.
fn may_have_images(received: &str) -> bool {
    numbers(received, "?", "c").is_some_and(|attributes| attributes[0] != 1)
}

/// Returns all that comes until the questions are answered, or the time is up.
fn ask(tty: &Tty, questions: &str, limit: Duration) -> Result<String> {
    tty.write(&format!("{questions}{ASK_ATTRIBUTES}"));
    let (start, mut received) = (Instant::now(), String::new());
    while numbers(&received, "?", "c").is_none()
        && let Some(left) = limit.checked_sub(start.elapsed())
    {
        received += &tty.read_replies(left)?;
    }
    Ok(received)
}

fn parse_replies(received: &str, elapsed: Duration) -> Capabilities {
    // The first attribute is the terminal's class.
    let has_sixel = numbers(received, "?", "c").is_some_and(|attributes| attributes[1..].contains(&4));
    let has_kitty = received.contains("\x1b_Gi=31;OK");
    Capabilities {
        images: has_kitty
            .then_some(Encoding::Kitty)
            .or(has_sixel.then_some(Encoding::Sixel))
            .filter(|_| may_have_images(received)),
        cell: numbers(received, "6;", "t").and_then(|size| Some((*size.get(1)?, size[0]))),
        sixel_colors: numbers(received, "?1;0;", "S").map(|colors| colors[0]),
        mouse_in_pixels: numbers(received, "?1016;", "$y").is_some_and(|state| (1..=3).contains(&state[0])),
        round_trip: received.contains(flow_control::REPLY_PREFIX).then_some(elapsed),
        was_interrupted: has_interrupt(received),
    }
}

/// Returns the parameters, at least one, of the first control sequence with this start and end.
fn numbers(received: &str, start: &str, end: &str) -> Option<Vec<usize>> {
    received.split("\x1b[").skip(1).find_map(|sequence| {
        let (list, _) = sequence.strip_prefix(start)?.split_once(end)?;
        list.trim_end_matches(';').split(';').map(|number| number.parse().ok()).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const MOMENT: Duration = Duration::from_millis(3);

    #[test]
    fn answers_are_understood_among_keys() {
        let xterm =
            "c\x1b[A\x1b[6;13;6t\x1b[?1;0;16S\x1b[?1016;2$yx\x1b]4;255;rgb:0/0/0\x1b\\\x1b[?63;1;2;4;6c";
        let expected = Capabilities {
            images: Some(Encoding::Sixel),
            cell: Some((6, 13)),
            sixel_colors: Some(16),
            mouse_in_pixels: true,
            round_trip: Some(MOMENT),
            was_interrupted: false,
        };
        assert_eq!(parse_replies(xterm, MOMENT), expected);
        assert_eq!(parse_replies("\x1b_Gi=31;OK\x1b\\\x1b[?62;4;c", MOMENT).images, Some(Encoding::Kitty));
    }

    #[test]
    fn the_consoles_of_windows_are_understood() {
        let recent = "\x1b[6;20;10t\x1b[?1016;0$y\x1b[?61;4;6;7;14;21;22;23;24;28;32;42c";
        let sixel =
            Capabilities { images: Some(Encoding::Sixel), cell: Some((10, 20)), ..Default::default() };
        assert_eq!(parse_replies(recent, MOMENT), sixel);
        for older in ["\x1b[?1;0c", "\x1b[?61;6;7;21;22;23;24;28;32;42c"] {
            assert_eq!(parse_replies(older, MOMENT), Capabilities::default());
        }
    }

    #[test]
    fn refusals_and_near_misses_promise_nothing() {
        for received in [
            "",
            "\x1b[?4;6c",
            "\x1b[?64;14;42c",
            "\x1b[?62;4",
            "\x1b[?1;2;4c",
            "\x1b_Gi=31;ENOTSUP:no\x1b\\\x1b[?1;3;0S\x1b[?1016;0$y\x1b[6;13t\x1b[?c",
        ] {
            assert_eq!(parse_replies(received, MOMENT), Capabilities::default(), "{received:?}");
        }
    }
}
