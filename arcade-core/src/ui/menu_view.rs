//! How the menu looks.

use super::action::{Action, NetRole, Row};
use super::drawing::{LABEL_INDENT, SCREEN, Ui, fit, width_of};
use super::hints::{Hint, draw_hints};
use super::menu::MenuModel;
use super::name_field::MAX_NAME;
use super::score_row::{ScoreRow, UNRANKED};
use crate::compose::Area;
use crate::input::Hotkey;
use crate::text::{counted, printable};
use arcade_api::{Buttons, Color, Sprite};

const GAMES: Area = Area::new(1, 3, 31, 10);
const LIBS: Area = Area::new(1, 13, 31, 7);
const PLAYER: Area = Area::new(1, 20, 31, 3);
const PREVIEW_PANEL: Area = Area::new(33, 3, 46, 15);
const SCORES: Area = Area::new(33, 18, 46, 5);
/// The selected game's demo goes here.
pub const PREVIEW: Area = Area { height: 10, ..PREVIEW_PANEL.inset(1) };
const LOGO_WIDTH: i32 = 32;
const MAX_MODE_WIDTH: i32 = 9;
const NOT_ALLOWED: (&str, Color) = ("ask", Color::ORANGE);

pub fn draw_menu(ui: &mut Ui, model: &MenuModel, is_coarse: bool) {
    // A terminal that is a row short needs an empty one, and the request has taken that.
    if !(is_coarse && model.has_request) {
        draw_marquee(ui, 0, is_coarse);
    }
    draw_games(ui, model);
    draw_libs(ui, model);
    draw_player(ui, model);
    draw_preview_panel(ui, model);
    draw_scores(ui, model);
    draw_menu_hints(ui, model);
}

/// Returns the first game to show. The list moves only to bring the cursor in, so a row that is clicked stays put.
pub fn scroll_games(model: &MenuModel) -> usize {
    let focus = if let Row::Unprobed(file) = model.cursor { model.games.len() + file } else { model.game };
    let (count, room) = (model.games.len() + model.unprobed.len(), GAMES.inset(1).height as usize);
    model.first_game.min(count.saturating_sub(room)).clamp((focus + 1).saturating_sub(room), focus)
}

fn draw_games(ui: &mut Ui, model: &MenuModel) {
    section(ui, GAMES, "GAMES", matches!(model.cursor, Row::Game(_) | Row::Unprobed(_)));
    for (index, row) in ui.list_from(GAMES, model.games.len() + model.unprobed.len(), scroll_games(model)) {
        if let Some(file) = index.checked_sub(model.games.len()) {
            ui.choice(row, model.cursor == Row::Unprobed(file), Action::AskAboutFile(file));
            let name = model.unprobed[file].file_name().unwrap_or_default().to_string_lossy();
            draw_with_state(ui, row, (&printable(&name), Color::SILVER), NOT_ALLOWED);
            continue;
        }
        let (game, chosen) = (&model.games[index].info, index == model.game);
        let has_cursor = model.cursor == Row::Game(index);
        ui.choice(
            row,
            has_cursor,
            if has_cursor { Action::Play } else { Action::MoveCursor(Row::Game(index)) },
        );
        let mut end = row.right() - 1;
        if let Some((_, mode)) = model.selected.filter(|_| chosen && game.modes.len() > 1) {
            let mode = fit(&mode.name, MAX_MODE_WIDTH);
            let label = Area::new(end - MAX_MODE_WIDTH - 2, row.y, MAX_MODE_WIDTH + 2, 1);
            ui.centered(label, row.y, &mode, Color::WHITE);
            ui.text(label.x, row.y, "◀", Color::CYAN);
            ui.right(label.right(), row.y, "▶", Color::CYAN);
            ui.target(Area { width: label.width + 1, ..label }, Action::ChangeMode(1));
            ui.target(Area::new(label.x - 1, row.y, 3, 1), Action::ChangeMode(-1));
            end = label.x - 1;
        }
        let color = if chosen { game.color } else { Color::SILVER };
        ui.text(row.x + LABEL_INDENT, row.y, &fit(&game.name, end - row.x - LABEL_INDENT), color);
    }
}

fn draw_libs(ui: &mut Ui, model: &MenuModel) {
    let pointed = if let Row::Lib(lib) = model.cursor { Some(lib) } else { None };
    section(ui, LIBS, "SCREENS", pointed.is_some());
    for (index, row) in ui.list(LIBS, model.libs.len(), pointed.unwrap_or(model.lib)) {
        ui.choice(row, pointed == Some(index), Action::OpenLib(index));
        let lib = &model.libs[index];
        let (color, state) = match lib.trust.may_run_unconfined() {
            false => (Color::SILVER, NOT_ALLOWED),
            true if index == model.lib => (Color::WHITE, ("● on", Color::LIME)),
            true if (model.obstacle_of)(index).is_some() => (Color::SLATE, ("not here", Color::ORANGE)),
            true if lib.trust.is_built_in => (Color::SILVER, ("built in", Color::SLATE)),
            true => (Color::SILVER, ("trusted", Color::SLATE)),
        };
        draw_with_state(ui, row, (&lib.info.name, color), state);
    }
}

fn draw_with_state(
    ui: &mut Ui,
    row: Area,
    (name, color): (&str, Color),
    (state, state_color): (&str, Color),
) {
    ui.text(row.x + LABEL_INDENT, row.y, &fit(name, row.width - LABEL_INDENT - width_of(state) - 2), color);
    ui.right(row.right() - 1, row.y, state, state_color);
}

fn draw_player(ui: &mut Ui, model: &MenuModel) {
    let (row, editing) = (PLAYER.inset(1), model.cursor == Row::Player);
    section(ui, PLAYER, "PLAYER", editing);
    ui.choice(row, editing, Action::MoveCursor(Row::Player));
    let end = ui.text(row.x + LABEL_INDENT, row.y, &fit(model.name, MAX_NAME as i32), Color::WHITE);
    ui.text(end, row.y, if editing { "_" } else { "" }, Color::YELLOW);
    let label = model.guests.map_or("invite friends".to_owned(), |count| counted(count, "guest"));
    draw_shortcut(ui, PLAYER, PLAYER.right() - 2, (Buttons::R, &label, Action::Invite));
}

fn draw_preview_panel(ui: &mut Ui, model: &MenuModel) {
    if let Row::Unprobed(_) = model.cursor {
        section(ui, PREVIEW_PANEL, "NOT LOADED", false);
        let help_text = "This system cannot confine plugins, so this file runs only if you allow it.";
        return ui.paragraph(PREVIEW_PANEL.inset(3), help_text, Color::WHITE);
    }
    if let Some(reason) = model.pointed_obstacle() {
        section(ui, PREVIEW_PANEL, "NOT HERE", false);
        return ui.paragraph(
            PREVIEW_PANEL.inset(3),
            &format!("This screen cannot open: {reason}"),
            Color::WHITE,
        );
    }
    let Some((game, _)) = model.selected else {
        section(ui, PREVIEW_PANEL, "", false);
        let help_text = "There are no games. Run `make`, or name a folder of them with --plugins.";
        return ui.paragraph(PREVIEW_PANEL.inset(3), help_text, Color::WHITE);
    };
    let (state, color) =
        if model.is_confined { (" confined ", Color::SILVER) } else { (" unconfined ", Color::ORANGE) };
    let label = Area::new(PREVIEW_PANEL.right() - 2 - width_of(state), PREVIEW_PANEL.y, width_of(state), 1);
    // A long name must not cover the label, nor pass for it.
    ui.panel(
        PREVIEW_PANEL,
        &fit(&game.name.to_uppercase(), label.x - PREVIEW_PANEL.x - 5),
        game.color,
        game.color,
    );
    ui.fill(label, Color::INK);
    ui.text(label.x, label.y, state, color);
    ui.fill(PREVIEW, Color::NIGHT);
    ui.target(PREVIEW_PANEL, Action::Play);
    if let Some(fault) = model.preview_error {
        ui.paragraph(PREVIEW.inset(2), &format!("Out of order: {fault}"), Color::ORANGE);
    }
    draw_shortcuts(ui, game.modes.iter().any(|mode| mode.players > 1));
    // Without colour, nothing else tells the words from the demo.
    ui.text(
        PREVIEW_PANEL.x,
        PREVIEW.bottom(),
        &format!("├{}┤", "─".repeat(PREVIEW.width as usize)),
        game.color,
    );
    ui.paragraph(Area { y: PREVIEW.bottom() + 1, height: 2, ..PREVIEW }, &game.description, Color::SILVER);
}

fn draw_scores(ui: &mut Ui, model: &MenuModel) {
    if model.selected.is_some_and(|(game, _)| !game.has_score()) {
        section(ui, SCORES, "", false);
        return ui.paragraph(SCORES.inset(1), "The arcade keeps no score for this game.", Color::SILVER);
    }
    let mode = model.selected.filter(|(game, _)| game.modes.len() > 1);
    let title = mode.map_or("HIGH SCORES".to_owned(), |(_, mode)| format!("HIGH SCORES · {}", mode.name));
    section(ui, SCORES, &title, matches!(model.cursor, Row::Score(_)));
    let inside = SCORES.inset(1);
    let Some(scores) = model.scores.or(model.games.is_empty().then_some(&[])) else {
        return ui.paragraph(inside, "They cannot be read just now.", Color::ORANGE);
    };
    if scores.is_empty() {
        ui.paragraph(inside, "None yet. Set the first!", Color::SILVER);
    }
    for (index, entry) in ScoreRow::of_table(scores).iter().enumerate() {
        let (half, place) = (inside.width / 2, index as i32);
        let row =
            Area::new(inside.x + place / inside.height * half, inside.y + place % inside.height, half, 1);
        ui.target(row, Action::WatchHighScore(index));
        if model.cursor == Row::Score(index) {
            ui.fill(row, Color::DUSK);
            ui.text(row.x, row.y, "▶", Color::YELLOW);
        }
        entry.draw(
            ui,
            Area { x: row.x + 1, width: half - 2, ..row },
            entry.rank.map_or(Color::SILVER, |rank| if rank == 1 { Color::YELLOW } else { Color::WHITE }),
        );
    }
    if scores.iter().any(|score| !score.marks.is_empty()) {
        let key = Area::new(SCORES.right() - 16, inside.bottom(), 14, 1);
        ui.fill(key, Color::INK);
        ui.centered(key, key.y, UNRANKED, Color::SILVER);
    }
}

fn draw_menu_hints(ui: &mut Ui, model: &MenuModel) {
    let mut hints = vec![Hint::buttons(Buttons::UP | Buttons::DOWN, "choose")];
    hints.extend(match model.cursor {
        Row::Game(_) => {
            vec![Hint::buttons(Buttons::LEFT | Buttons::RIGHT, "mode"), Hint::confirm("play")]
        }
        Row::Unprobed(_) => vec![Hint::confirm("decide")],
        Row::Lib(_) if model.pointed_obstacle().is_some() => vec![Hint::confirm("try anyway")],
        Row::Lib(_) => vec![Hint::confirm("switch")],
        Row::Player if ui.legend.shows_gamepad() => vec![Hint::confirm("spell your name")],
        Row::Player => vec![Hint::text("Type", "your name")],
        Row::Score(_) => vec![Hint::confirm("watch the replay")],
    });
    hints.extend(ui.legend.shows_gamepad().then(|| Hint::back("more")));
    let hotkeys = [
        (Hotkey::NextLib, "screen"),
        (Hotkey::Settings, "settings"),
        (Hotkey::Help, "help"),
        (Hotkey::Quit, "quit"),
    ];
    hints.extend(hotkeys.map(|(hotkey, label)| Hint::hotkey(hotkey, label)));
    draw_hints(ui, &hints);
}

/// Where pixels are coarse, the logo would be a smudge.
pub(super) fn draw_marquee(ui: &mut Ui, top: i32, is_coarse: bool) {
    let left = (SCREEN.width - LOGO_WIDTH) / 2;
    match is_coarse {
        true => ui.centered(SCREEN, top + 1, "A   R   C   A   D   E", Color::YELLOW),
        false => ui.sprite(left, top, Sprite::new("arcade:logo.spr")),
    }
    for (step, color) in (0..).zip([Color::YELLOW, Color::ORANGE, Color::RED, Color::PLUM, Color::DUSK]) {
        ui.text(left - 6 - 4 * step, top + 1, "═══", color);
        ui.text(left + LOGO_WIDTH + 3 + 4 * step, top + 1, "═══", color);
    }
}

/// Draws the shortcuts in the preview panel's lower edge.
fn draw_shortcuts(ui: &mut Ui, can_host: bool) {
    let shortcuts = [
        (true, Action::OpenConnectForm(NetRole::Guest), Buttons::Y, "join a match"),
        (can_host, Action::OpenConnectForm(NetRole::Host), Buttons::X, "host online"),
        // A gamepad's B opens the list of everything, which has the saves too.
        (!ui.legend.shows_gamepad(), Action::ShowSaves, Buttons::B, "saves"),
    ];
    let mut end = PREVIEW_PANEL.right() - 2;
    for (_, action, button, label) in shortcuts.into_iter().filter(|(is_shown, ..)| *is_shown) {
        end = draw_shortcut(ui, PREVIEW_PANEL, end, (button, label, action)) - 1;
    }
}

/// Draws a shortcut in a panel's lower edge if it fits before `end`, and returns its first column.
fn draw_shortcut(
    ui: &mut Ui,
    panel: Area,
    end: i32,
    (button, label, action): (Buttons, &str, Action),
) -> i32 {
    let key = fit(&ui.legend.buttons(button).concat(), 6);
    let width = width_of(&key) + width_of(label) + 3;
    let area = Area::new(end - width, panel.bottom() - 1, width, 1);
    if area.x > panel.x {
        ui.fill(area, Color::INK);
        ui.target(area, action);
        let column = ui.text(area.x + 1, area.y, &key, Color::CYAN);
        ui.text(column + 1, area.y, label, Color::SILVER);
    }
    area.x
}

fn section(ui: &mut Ui, area: Area, title: &str, has_cursor: bool) {
    let (edge, title_color) =
        if has_cursor { (Color::SKY, Color::WHITE) } else { (Color::SLATE, Color::SILVER) };
    ui.panel(area, title, edge, title_color);
}
