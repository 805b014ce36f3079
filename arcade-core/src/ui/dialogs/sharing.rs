//! The dialogs in which the host invites guests, and gives them pads.

use crate::compose::Area;
use crate::input::Hotkey;
use crate::net::sharing::Audience;
use crate::plugin::ShareAddress;
use crate::text::counted;
use crate::ui::action::Action;
use crate::ui::dialog::{Dialog, DialogKind};
use crate::ui::drawing::{SCREEN, Ui, centered_in, fit, wrap};
use crate::ui::qr_code::QrCode;
use arcade_api::Color;

/// The first row is left to a guest's request, and the last two to the link.
const CODE_ROWS: i32 = SCREEN.height - 3;
const INNER_WIDTH: i32 = 35;
const TEXT_WIDTH: i32 = INNER_WIDTH - 4;
const NAME_WIDTH: i32 = 9;

pub struct InvitationModel<'a> {
    pub link: &'a str,
    pub audience: Audience,
    pub names: Vec<&'a str>,
    /// These guests have pads.
    pub players: Vec<GuestWithPad<'a>>,
    pub request: Option<GuestWithPad<'a>>,
}

/// A guest, and the pad that they have or would get.
#[derive(Clone, Copy)]
pub struct GuestWithPad<'a> {
    pub number: u32,
    pub name: &'a str,
    pub pad: usize,
}

pub fn audience(addresses: &[ShareAddress]) -> Dialog {
    let about = "Friends open a link in their browser to watch, and may ask you for a pad. The picture and \
                 the sound are not encrypted on the way. Who should be able to reach it?";
    let dialog = Dialog::new(DialogKind::Audience, "INVITE FRIENDS", Color::SKY, 68)
        .with_body(3, move |ui, area| ui.paragraph(area, about, Color::WHITE));
    let dialog = addresses.iter().enumerate().fold(dialog, |dialog, (index, address)| {
        let label = match Audience::of(address) {
            Audience::ThisComputer | Audience::Proxy => "Only this computer, or a tunnel to it".to_owned(),
            Audience::LocalNetwork => format!("Anyone on my network, at {}", address.host),
            Audience::Internet => format!("Anyone who reaches {}, maybe from the internet", address.host),
            Audience::EveryNetwork => "Anyone on any network that reaches me".to_owned(),
        };
        dialog.with_choice(&fit(&label, 63), Action::InviteTo(index))
    });
    dialog.with_choice("Back", Action::Hotkey(Hotkey::Pause))
}

pub fn invitation(model: &InvitationModel) -> Dialog {
    let (guests, color) = match model.names.as_slice() {
        [] => ("Nobody has come yet.".to_owned(), Color::SILVER),
        names => (format!("{}: {}", counted(names.len(), "guest"), names.join(", ")), Color::LIME),
    };
    let paragraphs = [(model.audience.sentence(), Color::WHITE), (" ", color), (&guests, color)];
    let lines = paragraphs.map(|(text, color)| (wrap(text, TEXT_WIDTH, 4), color));
    let rows = lines.iter().map(|(lines, _)| lines.len() as i32).sum();
    let (link, code) = (model.link.to_owned(), QrCode::new(model.link, CODE_ROWS));
    let mut dialog = Dialog::new(DialogKind::Invitation, "INVITATION", Color::SKY, INNER_WIDTH)
        .with_background(move |ui| draw_link(ui, &link, code.as_ref()))
        .with_body(rows, move |ui, area| {
            let colored = lines.iter().flat_map(|(lines, color)| lines.iter().map(|line| (line, *color)));
            (area.y..).zip(colored).for_each(|(row, (line, color))| _ = ui.text(area.x, row, line, color));
        })
        .with_choice("Back", Action::Hotkey(Hotkey::Pause));
    if let Some(GuestWithPad { number, name, pad }) = model.request {
        let name = fit(name, NAME_WIDTH);
        dialog = dialog
            .with_choice(&format!("Give pad {} to {name}", pad + 1), Action::GivePad(number))
            .with_choice(&format!("Say no to {name}"), Action::DenyPad(number));
    }
    for GuestWithPad { number, name, pad } in &model.players {
        let label = format!("Take pad {} back from {}", pad + 1, fit(name, NAME_WIDTH));
        dialog = dialog.with_choice(&label, Action::DenyPad(*number));
    }
    dialog
        .with_choice("Open the link, to copy it", Action::BrowseInvitation)
        .with_choice("End the invitation", Action::EndInvitation)
}

/// Returns the area that is left for the box. The link has rows of its own, so that it is easy to select.
fn draw_link(ui: &mut Ui, link: &str, code: Option<&QrCode>) -> Area {
    ui.fill(ui.area, Color::NIGHT);
    let screen = centered_in(ui.area, SCREEN.width, SCREEN.height);
    let lines = link.as_bytes().chunks(SCREEN.width as usize);
    let room = Area { y: screen.y + 1, height: screen.height - 1 - lines.len().max(2) as i32, ..screen };
    for (row, line) in (room.bottom()..).zip(lines) {
        let (line, indent) = (String::from_utf8_lossy(line), (SCREEN.width - link.len() as i32).max(0) / 2);
        ui.text(screen.x + indent, row, &line, Color::YELLOW);
    }
    let Some(code) = code.filter(|_| !ui.is_ascii) else { return room };
    let (width, height) = code.size();
    let both = centered_in(room, width + 1 + INNER_WIDTH + 2, height);
    code.draw(ui, Area { width, ..both });
    Area { x: both.x + width + 1, width: INNER_WIDTH + 2, ..room }
}
