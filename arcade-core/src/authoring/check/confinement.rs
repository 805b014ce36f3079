//! Tells an author which calls the plugin was denied, and what to use instead.

use super::report::{Verdict, not_checked, not_needed, passed, warning};
use crate::platform::{Denial, DenialKind, can_confine};
use crate::plugin::{Subject, is_portable};
use anyhow::Result;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Game,
    AdaptedGame,
    Lib,
}

/// Call this after the other checks, which make the calls.
pub fn verdict(subject: &Subject, role: Role) -> Result<Verdict> {
    let is_lib = role == Role::Lib;
    let denials = match (&subject.confinement, subject.denials.list()) {
        _ if is_portable(subject.library) => {
            return not_needed("a portable game reaches nothing but the arcade");
        }
        (None, _) if is_lib => return not_needed("you have allowed this lib to run unconfined"),
        (None, _) if can_confine() => {
            return not_checked("you trust it, so it ran unconfined; `arcade trust --revoke` ends that");
        }
        (None, _) => return not_checked("this system cannot confine plugins"),
        (Some(_), None) => {
            return not_checked("it ran confined, but this system does not report denied calls");
        }
        (Some(_), Some(denials)) => denials,
    };
    let line = |denial: &Denial| {
        let advice = match role {
            Role::Game => advice(denial.kind),
            Role::AdaptedGame if denial.kind == DenialKind::Write => "it can write nothing",
            Role::AdaptedGame => ADAPTED_ADVICE,
            Role::Lib => LIB_ADVICE,
        };
        format!("denied {}: {advice}", denial.call)
    };
    match denials.as_slice() {
        [] if is_lib => passed("no call is denied while it loads"),
        [] => passed("no call is denied"),
        denials => warning(denials.iter().map(line).collect::<Vec<_>>().join("\n")),
    }
}

const ADAPTED_ADVICE: &str = "it has its project's folder to read, and nothing else";
const LIB_ADVICE: &str = "a lib is confined until the user allows it, so do this in `open`";

fn advice(kind: DenialKind) -> &'static str {
    match kind {
        DenialKind::Read => {
            "embed the file as a resource; a game that opens content can ask for it with arcade.access/1"
        }
        DenialKind::Write => "declare REMEMBERS, and give the bytes as its memory or write into Setup.saves",
        DenialKind::Terminal => "draw on the canvas and read the Input; what goes to stderr is in --log",
        DenialKind::Socket => "declare USES_NETWORK, and send packets through arcade.packets/1",
        DenialKind::Process => "use a thread, or link the code into the game",
        DenialKind::Other => "do without it; a game has memory, threads and its Host",
    }
}
