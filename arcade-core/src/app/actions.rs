//! What each hotkey and choice does, unless the screen gives it a meaning of its own.

use super::effects::Effect;
use super::screen::{Screen, Transition, new_game, open_dialog};
use super::services::Services;
use super::{consent, render, saves, sharing};
use crate::input::Hotkey;
use crate::platform::CAN_SUSPEND;
use crate::ui::{Action, DialogKind, Setting, SettingsForm, dialogs, edit_name};
use anyhow::Context;

pub fn act(action: Action, screen: &mut dyn Screen, cx: &mut Services) -> Transition {
    if let Some(transition) = screen.act(action, cx) {
        return transition;
    }
    match action {
        Action::Hotkey(hotkey) => return press_hotkey(hotkey, screen, cx),
        Action::LoadSave(id) => return saves::load(id, screen, cx),
        Action::ShowSaves => return saves::show_all(screen, cx),
        Action::Answer(agrees) => return consent::answer(agrees, screen, cx),
        Action::Invite => return sharing::invite(screen, cx),
        Action::InviteTo(address) => cx.invitation.open_offered(address, &mut cx.effects),
        Action::BrowseInvitation => cx.invitation.browse(&mut cx.effects),
        Action::EndInvitation => {
            sharing::end(screen, cx);
            cx.effects.play_sound("back");
            cx.notices.post("The invitation has ended, and its link no longer works.");
        }
        Action::GivePad(guest) => sharing::give_pad(guest, screen, cx),
        Action::DenyPad(guest) => sharing::deny_pad(guest, screen, cx),
        Action::Adjust(setting, steps) => adjust(setting, steps, cx),
        Action::EditName(event) => {
            if let Some(name) = edit_name(&cx.preferences.name, event) {
                cx.preferences.rename(name);
                cx.effects.play_sound("move");
            }
        }
        Action::CursorMoved => cx.effects.play_sound("move"),
        // The rest belong to one screen. They reach another only by a click on a frame that is out of date.
        _ => {}
    }
    Transition::Stay
}

fn press_hotkey(hotkey: Hotkey, screen: &mut dyn Screen, cx: &mut Services) -> Transition {
    match hotkey {
        Hotkey::Pause if cx.dialogs.top_is(DialogKind::GameOver) => return back_to_menu(cx),
        Hotkey::Pause => close_dialog(cx),
        Hotkey::Help if cx.dialogs.top_is(DialogKind::Help) => close_dialog(cx),
        Hotkey::Help => {
            return open_dialog(screen, dialogs::help(cx.selection.game_and_mode(), cx.devices.legend()), cx);
        }
        Hotkey::Settings if cx.dialogs.top_is(DialogKind::Settings) => close_dialog(cx),
        Hotkey::Settings => return open_dialog(screen, SettingsForm::dialog(), cx),
        Hotkey::PreviousLib | Hotkey::NextLib => {
            return consent::step_lib(hotkey == Hotkey::NextLib, screen, cx);
        }
        Hotkey::PreviousGame => return play_neighbour(-1, cx),
        Hotkey::NextGame => return play_neighbour(1, cx),
        Hotkey::Load => match saves::quick_load(cx) {
            Some(transition) => return transition,
            None => cx.notices.post(saves::NOTHING_SAVED),
        },
        Hotkey::Save | Hotkey::Rewind => {}
        Hotkey::Restart => return new_game(cx),
        Hotkey::Menu => return back_to_menu(cx),
        Hotkey::Fullscreen if cx.owner.has_terminal => cx.notices.post("Only a window can go fullscreen."),
        Hotkey::Fullscreen => adjust(Setting::Fullscreen, 0, cx),
        Hotkey::Screenshot => {
            let saved = render::save_screenshot(screen, cx).context("cannot save a screenshot");
            if let Some(path) = cx.notices.ok_or_post(saved) {
                cx.effects.play_sound("select");
                cx.notices.post(format!("Saved {}", path.display()));
            }
        }
        Hotkey::Quit => cx.effects.push(Effect::Quit),
        Hotkey::Suspend if cx.owner.has_terminal && CAN_SUSPEND => cx.effects.push(Effect::Suspend),
        Hotkey::Suspend => {}
    }
    Transition::Stay
}

fn close_dialog(cx: &mut Services) {
    cx.effects.play_sound("back");
    cx.dialogs.pop();
}

fn back_to_menu(cx: &mut Services) -> Transition {
    cx.effects.play_sound("back");
    Transition::Menu
}

/// Goes past the games that would first need a file.
fn play_neighbour(step: isize, cx: &mut Services) -> Transition {
    let selection = &cx.selection;
    let ready = selection.neighbours(step).find(|game| !selection.needs_content(*game));
    let Some(next) = ready.or_else(|| selection.neighbours(step).next()) else { return Transition::Stay };
    cx.selection.select(next);
    new_game(cx)
}

fn adjust(setting: Setting, steps: i32, cx: &mut Services) {
    if !setting.adjust(&mut cx.preferences.settings, steps) {
        return;
    }
    cx.apply_settings();
    cx.effects.play_sound("move");
    cx.notices.ok_or_post(cx.preferences.save());
    // A lib is told the scale when it opens, so a window has to open again for a new one.
    let settings = &cx.preferences.settings;
    if settings.scale != cx.owner.scale
        && !settings.fullscreen
        && !cx.owner.has_terminal
        && !cx.owner.is_remote
        && !cx.libs.is_opening()
    {
        cx.libs.reopen(&mut cx.effects);
    }
}
