//! The row in which a guest asks the host for a pad.

use super::action::Action;
use super::dialogs::GuestWithPad;
use super::drawing::{Ui, fit, width_of};
use crate::compose::Area;
use crate::input::Hotkey;
use arcade_api::Color;

/// The keys of these letters answer yes and no.
pub const ANSWER_KEYS: [char; 2] = ['y', 'n'];

/// Draws it in the top row. Without `has_keys`, the host answers by a click or in the invitation.
pub fn draw_pad_request(ui: &mut Ui, GuestWithPad { number, name, pad }: GuestWithPad, has_keys: bool) {
    let keyed = [("Y", "yes", Action::GivePad(number)), ("N", "no", Action::DenyPad(number))];
    let back = ui.legend.hotkey(Hotkey::Pause);
    let answers = if has_keys { &keyed[..] } else { &[(&*back, "then Invite friends", Action::Invite)] };
    let answer_width = |(key, label, _): &(&str, &str, Action)| width_of(key) + width_of(label) + 3;
    let answers_width: i32 = answers.iter().map(answer_width).sum();
    let wish =
        if pad == 0 { " asks for your pad.".to_owned() } else { format!(" asks for pad {}.", pad + 1) };
    let question = fit(name, ui.area.width - answers_width - width_of(&wish)) + &wish;
    ui.fill(Area { height: 1, ..ui.area }, Color::NAVY);
    let start = ((ui.area.width - width_of(&question) - answers_width) / 2).max(0);
    let mut column = ui.text(start, 0, &question, Color::WHITE);
    for answer @ (key, label, action) in answers {
        ui.target(Area::new(column + 1, 0, answer_width(answer), 1), *action);
        column = ui.text(column + 2, 0, key, Color::YELLOW);
        column = ui.text(column + 1, 0, label, Color::WHITE);
    }
}
