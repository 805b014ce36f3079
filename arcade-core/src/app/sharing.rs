//! What follows when the host invites guests, and when those come, ask, play and go.

use super::claims;
use super::effects::Effect;
use super::router;
use super::screen::{Screen, ScreenEvent, Transition, open_dialog};
use super::services::Services;
use crate::log::Entry;
use crate::platform::GET_THE_PLUGINS;
use crate::ui::dialogs::{self, GuestWithPad, InvitationModel};
use crate::ui::{ANSWER_KEYS, Action, Dialog, DialogKind, UiEvent};
use anyhow::anyhow;
use arcade_api::{Event, EventFlags, EventKind};
use std::time::Instant;

/// The shell reports with these what happens in the guests' output.
pub enum ShareEvent {
    Listening(String),
    /// It would not open, or has failed since, for this reason.
    Failed(String),
    Joined(u32, String),
    Input(Event),
}

/// Returns whether a new frame should be drawn.
pub fn handle(event: ShareEvent, screen: &mut dyn Screen, cx: &mut Services, now: Instant) -> bool {
    match event {
        ShareEvent::Listening(link) => announce(link, screen, cx),
        ShareEvent::Failed(reason) => {
            match (cx.invitation.link().is_some(), cx.invitation.is_from_launch) {
                (true, _) => {
                    cx.notices.post(format!("The invitation has ended, since its lib failed: {reason}"))
                }
                (false, true) => cx.effects.push(Effect::Fail(anyhow!("--share: {reason}"))),
                (false, false) => cx.notices.post(format!("Cannot invite friends: {reason}")),
            }
            end(screen, cx);
        }
        ShareEvent::Joined(guest, name) => {
            let Some(name) = cx.roster.join(guest, &name, cx.preferences.player()) else { return false };
            cx.launcher.log.write(Entry::GuestJoined { guest, name });
            cx.notices.post(format!("{name} is watching."));
            // The host has not opened this dialog, and should not have to close it.
            if std::mem::take(&mut cx.invitation.is_from_launch) {
                cx.dialogs.remove(DialogKind::Invitation);
            }
        }
        ShareEvent::Input(event) => match (event.kind, event.code) {
            (EventKind::VIEWER, 0) => {
                let name = remove(event.device, screen, cx);
                name.into_iter().for_each(|name| cx.notices.post(format!("{name} has left.")));
            }
            (EventKind::PAD_REQUEST, 0) => {
                if let Some(GuestWithPad { name, pad, .. }) = cx.roster.end_turn(event.device, false) {
                    cx.notices.post(format!("{name} has given pad {} back.", pad + 1));
                    reseat(pad, screen, cx);
                }
            }
            (EventKind::PAD_REQUEST, _) => cx.roster.ask(event.device, now),
            _ => {
                let has_a_on_the_right = screen.run().is_some_and(|run| run.info.has_a_on_the_right());
                for bound in cx.roster.bind(event, has_a_on_the_right) {
                    _ = screen.notify(ScreenEvent::GuestInput(bound), cx);
                }
                return false;
            }
        },
    }
    refresh_dialog(cx);
    true
}

/// Tells each guest of any change to their pad. Returns whether there was one.
pub fn update(screen: &dyn Screen, cx: &mut Services, now: Instant) -> bool {
    if cx.roster.is_empty() {
        return false;
    }
    let changes = cx.roster.update(pad_count(screen, cx), now);
    changes.iter().for_each(|(guest, status)| cx.effects.push(Effect::TellGuest(*guest, *status)));
    if !changes.is_empty() {
        refresh_dialog(cx);
    }
    !changes.is_empty()
}

pub fn invite(screen: &mut dyn Screen, cx: &mut Services) -> Transition {
    cx.invitation.is_from_launch = false;
    if [DialogKind::Invitation, DialogKind::Audience].into_iter().any(|kind| cx.dialogs.top_is(kind)) {
        return Transition::Stay;
    }
    match invitation_dialog(cx).or_else(|| cx.invitation.offer().map(dialogs::audience)) {
        Some(dialog) => return open_dialog(screen, dialog, cx),
        None => cx.notices.post(format!("Inviting needs the graphics lib web; {GET_THE_PLUGINS}.")),
    }
    Transition::Stay
}

pub fn end(screen: &mut dyn Screen, cx: &mut Services) {
    cx.invitation.end(&mut cx.effects);
    cx.roster.numbers().into_iter().for_each(|guest| drop(remove(guest, screen, cx)));
    cx.dialogs.remove(DialogKind::Invitation);
}

pub fn give_pad(guest: u32, screen: &mut dyn Screen, cx: &mut Services) {
    let given = cx.roster.give_pad(guest, cx.preferences.settings.dead_zone);
    let Some(GuestWithPad { name, pad, .. }) = given else { return };
    cx.notices.post(format!("{name} is player {}.", pad + 1));
    cx.effects.play_sound("select");
    reseat(pad, screen, cx);
}

pub fn deny_pad(guest: u32, screen: &mut dyn Screen, cx: &mut Services) {
    cx.effects.play_sound("back");
    if let Some(GuestWithPad { pad, .. }) = cx.roster.end_turn(guest, true) {
        reseat(pad, screen, cx);
    }
}

/// Returns whether the keys for yes and no are free just now. Otherwise the host might answer by accident.
fn has_answer_keys(screen: &dyn Screen, cx: &Services) -> bool {
    let reads_keys = claims::steered_run(screen, cx).is_some_and(|run| run.needs.keys);
    let is_bound = ANSWER_KEYS.into_iter().any(|letter| cx.devices.is_bound(cx.devices.key_for(letter)));
    !(reads_keys || is_bound || router::is_typing(screen, cx))
}

/// Returns the answer to a guest's request that the host's event gives, if any.
pub fn answer_in(input: &UiEvent, screen: &dyn Screen, cx: &mut Services) -> Option<Action> {
    let guest = cx.roster.request()?.number;
    let Event { kind, code, flags, .. } = input.bound.event;
    let is_plain = kind == EventKind::KEY_DOWN
        && !flags.has(EventFlags::REPEAT | EventFlags::CONTROL | EventFlags::ALT)
        && has_answer_keys(screen, cx);
    let answers = [Action::GivePad(guest), Action::DenyPad(guest)];
    let typed = ANSWER_KEYS.iter().position(|letter| is_plain && cx.devices.key_for(*letter).0 == code);
    // A game's screen passes clicks to the game, so those on the request's row are found here.
    let clicked = input.clicked().filter(|_| screen.is_played() && cx.dialogs.is_empty());
    match typed.map(|index| answers[index]).or(clicked)? {
        Action::Invite => Some(Action::Invite),
        answer => (answers.contains(&answer) && cx.roster.takes_answer(input.time)).then_some(answer),
    }
}

/// Returns whether a request shows with the keys that answer it.
pub fn shows_answer_keys(screen: &dyn Screen, cx: &Services) -> bool {
    cx.roster.request().is_some() && !cx.devices.legend().shows_gamepad() && has_answer_keys(screen, cx)
}

fn announce(link: String, screen: &mut dyn Screen, cx: &mut Services) {
    cx.invitation.set_link(link);
    let Some(((link, audience), dialog)) = cx.invitation.link().zip(invitation_dialog(cx)) else { return };
    cx.effects
        .push(Effect::Print(format!("Friends join at this link:\n  {link}\n{}\n", audience.sentence())));
    cx.dialogs.remove(DialogKind::Audience);
    let run = &cx.selection.options;
    // Nobody may be there to close the dialog, and a lobby has one of its own.
    let is_in_the_way =
        cx.tick_limit.is_some() || run.script.is_some() || run.config.demo || screen.is_online();
    if !(cx.invitation.is_from_launch && is_in_the_way) {
        _ = open_dialog(screen, dialog, cx);
    }
}

/// Returns the guest's name.
fn remove(guest: u32, screen: &mut dyn Screen, cx: &mut Services) -> Option<String> {
    let (name, pad) = cx.roster.leave(guest)?;
    cx.launcher.log.write(Entry::GuestLeft { guest, name: &name });
    pad.into_iter().for_each(|pad| reseat(pad, screen, cx));
    Some(name)
}

fn reseat(pad: usize, screen: &mut dyn Screen, cx: &mut Services) {
    // No screen is left for this.
    _ = screen.notify(ScreenEvent::PadChangedHands(pad), cx);
}

/// Returns how many pads there are to ask for. In the menu, a guest may ask before the game is chosen.
fn pad_count(screen: &dyn Screen, cx: &Services) -> usize {
    let players = match screen.run() {
        _ if screen.is_online() => None,
        Some(run) => screen.local_recorder().map(|_| run.mode.players),
        None => cx.selection.games().iter().flat_map(|game| &game.info.modes).map(|mode| mode.players).max(),
    };
    players.unwrap_or(0) as usize
}

fn refresh_dialog(cx: &mut Services) {
    if cx.dialogs.kinds().any(|kind| kind == DialogKind::Invitation) {
        invitation_dialog(cx).into_iter().for_each(|dialog| _ = cx.dialogs.refresh(dialog));
    }
}

fn invitation_dialog(cx: &Services) -> Option<Dialog> {
    let ((link, audience), roster) = (cx.invitation.link()?, &cx.roster);
    let (names, players) = (roster.names().collect(), roster.players().collect());
    Some(dialogs::invitation(&InvitationModel { link, audience, names, players, request: roster.request() }))
}
