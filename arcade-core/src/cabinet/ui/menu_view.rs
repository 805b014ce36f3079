//! How the menu looks.

use super::hints::{Hint, draw_hints};
use super::menu::MAX_NAME;
use super::sheet::{LABEL_INDENT, Sheet, fit, width_of};
use super::tables::{Standing, UNRANKED};
use super::{Action, Menu, Role, Row, SCREEN, Shelf};
use crate::compose::Area;
use crate::input::Hotkey;
use arcade_api::{Buttons, Color, Sprite};
use std::ops::Range;

const GAMES: Area = Area::new(1, 3, 31, 10);
const LIBS: Area = Area::new(1, 13, 31, 7);
const PLAYER: Area = Area::new(1, 20, 31, 3);
const SHOWCASE: Area = Area::new(33, 3, 46, 15);
const SCORES: Area = Area::new(33, 18, 46, 5);
/// Where the chosen game's demo goes.
pub const PREVIEW: Area = Area { height: 10, ..SHOWCASE.shrunk(1) };
const LOGO_WIDTH: i32 = 32;
const MAX_MODE_WIDTH: i32 = 9;

impl Menu {
    /// `fault` is why there is no demo.
    pub fn draw(&self, sheet: &mut Sheet, shelf: &Shelf, fault: Option<&str>, is_coarse: bool) {
        draw_marquee(sheet, is_coarse);
        self.draw_games(sheet, shelf);
        self.draw_libs(sheet, shelf);
        self.draw_player(sheet, shelf.name);
        self.draw_showcase(sheet, shelf, fault);
        self.draw_scores(sheet, shelf);
        self.draw_hints(sheet);
    }

    fn draw_games(&self, sheet: &mut Sheet, shelf: &Shelf) {
        section(sheet, GAMES, "GAMES", matches!(self.cursor, Row::Game(_)));
        for (index, row) in list(sheet, GAMES, shelf.games.len(), self.game) {
            let (game, chosen) = (&shelf.games[index].info, index == self.game);
            let has_cursor = self.cursor == Row::Game(index);
            sheet.choice(
                row,
                has_cursor,
                if has_cursor { Action::Play } else { Action::PointAt(Row::Game(index)) },
            );
            let mut end = row.right() - 1;
            if chosen && game.modes.len() > 1 {
                let mode = fit(&game.modes[self.modes[index]].name, MAX_MODE_WIDTH);
                let label = Area::new(end - MAX_MODE_WIDTH - 2, row.y, MAX_MODE_WIDTH + 2, 1);
                sheet.centered(label, row.y, &mode, Color::WHITE);
                sheet.text(label.x, row.y, "◀", Color::CYAN);
                sheet.right(label.right(), row.y, "▶", Color::CYAN);
                sheet.target(Area { width: label.width + 1, ..label }, Action::ChangeMode(1));
                sheet.target(Area::new(label.x - 1, row.y, 3, 1), Action::ChangeMode(-1));
                end = label.x - 1;
            }
            let color = if chosen { game.color } else { Color::SILVER };
            sheet.text(row.x + LABEL_INDENT, row.y, &fit(&game.name, end - row.x - LABEL_INDENT), color);
        }
    }

    fn draw_libs(&self, sheet: &mut Sheet, shelf: &Shelf) {
        let pointed = if let Row::Lib(lib) = self.cursor { Some(lib) } else { None };
        section(sheet, LIBS, "SCREENS", pointed.is_some());
        for (index, row) in list(sheet, LIBS, shelf.libs.len(), pointed.unwrap_or(shelf.lib)) {
            sheet.choice(row, pointed == Some(index), Action::OpenLib(index));
            let (color, state) =
                if index == shelf.lib { (Color::WHITE, "● on") } else { (Color::SILVER, "") };
            sheet.text(
                row.x + LABEL_INDENT,
                row.y,
                &fit(&shelf.libs[index].info.name, row.width - 10),
                color,
            );
            sheet.right(row.right() - 1, row.y, state, Color::LIME);
        }
    }

    fn draw_player(&self, sheet: &mut Sheet, name: &str) {
        let (row, editing) = (PLAYER.shrunk(1), self.cursor == Row::Player);
        section(sheet, PLAYER, "PLAYER", editing);
        sheet.choice(row, editing, Action::PointAt(Row::Player));
        let end = sheet.text(row.x + LABEL_INDENT, row.y, &fit(name, MAX_NAME as i32), Color::WHITE);
        sheet.text(end, row.y, if editing { "_" } else { "" }, Color::YELLOW);
    }

    fn draw_showcase(&self, sheet: &mut Sheet, shelf: &Shelf, fault: Option<&str>) {
        let Some((game, _)) = self.chosen(shelf.games) else {
            section(sheet, SHOWCASE, "", false);
            let advice = "There are no games. Run `make`, or name a folder of them with --plugins.";
            return sheet.paragraph(SHOWCASE.shrunk(3), advice, Color::WHITE);
        };
        sheet.panel(SHOWCASE, &game.name.to_uppercase(), game.color, game.color);
        sheet.fill(PREVIEW, Color::NIGHT);
        sheet.target(SHOWCASE, Action::Play);
        if let Some(fault) = fault {
            sheet.paragraph(PREVIEW.shrunk(2), &format!("Out of order: {fault}"), Color::ORANGE);
        }
        draw_shortcuts(sheet, game.modes.iter().any(|mode| mode.players > 1));
        // Without colour, nothing else tells the words from the demo.
        sheet.text(
            SHOWCASE.x,
            PREVIEW.bottom(),
            &format!("├{}┤", "─".repeat(PREVIEW.width as usize)),
            game.color,
        );
        sheet.paragraph(
            Area { y: PREVIEW.bottom() + 1, height: 2, ..PREVIEW },
            &game.description,
            Color::SILVER,
        );
    }

    fn draw_scores(&self, sheet: &mut Sheet, shelf: &Shelf) {
        let mode = self.chosen(shelf.games).filter(|(game, _)| game.modes.len() > 1);
        let title = mode.map_or("HIGH SCORES".to_owned(), |(_, mode)| format!("HIGH SCORES · {}", mode.name));
        section(sheet, SCORES, &title, matches!(self.cursor, Row::Score(_)));
        let inside = SCORES.shrunk(1);
        let Some(scores) = shelf.scores.or(shelf.games.is_empty().then_some(&[])) else {
            return sheet.paragraph(inside, "They cannot be read just now.", Color::ORANGE);
        };
        if scores.is_empty() {
            sheet.paragraph(inside, "None yet. Set the first!", Color::SILVER);
        }
        for (index, standing) in Standing::of_table(scores).iter().enumerate() {
            let (half, place) = (inside.width / 2, index as i32);
            let row =
                Area::new(inside.x + place / inside.height * half, inside.y + place % inside.height, half, 1);
            sheet.target(row, Action::Watch(index));
            if self.cursor == Row::Score(index) {
                sheet.fill(row, Color::DUSK);
                sheet.text(row.x, row.y, "▶", Color::YELLOW);
            }
            standing.draw(
                sheet,
                Area { x: row.x + 1, width: half - 2, ..row },
                standing
                    .rank
                    .map_or(Color::SILVER, |rank| if rank == 1 { Color::YELLOW } else { Color::WHITE }),
            );
        }
        if scores.iter().any(|score| !score.marks.is_empty()) {
            let key = Area::new(SCORES.right() - 16, inside.bottom(), 14, 1);
            sheet.fill(key, Color::INK);
            sheet.centered(key, key.y, UNRANKED, Color::SILVER);
        }
    }

    fn draw_hints(&self, sheet: &mut Sheet) {
        let mut hints = vec![Hint::buttons(Buttons::UP | Buttons::DOWN, "choose")];
        hints.extend(match self.cursor {
            Row::Game(_) => {
                vec![Hint::buttons(Buttons::LEFT | Buttons::RIGHT, "mode"), Hint::confirm("play")]
            }
            Row::Lib(_) => vec![Hint::confirm("switch")],
            Row::Player if sheet.legend.shows_a_gamepad() => vec![Hint::confirm("spell your name")],
            Row::Player => vec![Hint::words("Type", "your name")],
            Row::Score(_) => vec![Hint::confirm("watch the replay")],
        });
        hints.extend(sheet.legend.shows_a_gamepad().then(|| Hint::back("more")));
        let hotkeys = [
            (Hotkey::NextLib, "screen"),
            (Hotkey::Settings, "settings"),
            (Hotkey::Help, "help"),
            (Hotkey::Quit, "quit"),
        ];
        hints.extend(hotkeys.map(|(hotkey, label)| Hint::hotkey(hotkey, label)));
        draw_hints(sheet, &hints);
    }
}

/// Where pixels are coarse, the logo would be a smudge.
fn draw_marquee(sheet: &mut Sheet, is_coarse: bool) {
    let left = (SCREEN.width - LOGO_WIDTH) / 2;
    match is_coarse {
        true => sheet.centered(SCREEN, 1, "A   R   C   A   D   E", Color::YELLOW),
        false => sheet.sprite(left, 0, Sprite::new("arcade:logo.spr")),
    }
    for (step, color) in (0..).zip([Color::YELLOW, Color::ORANGE, Color::RED, Color::PLUM, Color::DUSK]) {
        sheet.text(left - 6 - 4 * step, 1, "═══", color);
        sheet.text(left + LOGO_WIDTH + 3 + 4 * step, 1, "═══", color);
    }
}

/// In the showcase's lower edge.
fn draw_shortcuts(sheet: &mut Sheet, can_host: bool) {
    let shortcuts = [
        (true, Action::Meet(Role::Guest), Buttons::Y, "join a match"),
        (can_host, Action::Meet(Role::Host), Buttons::X, "host online"),
        // A gamepad's B opens the list of everything, which has the saves too.
        (!sheet.legend.shows_a_gamepad(), Action::ShowSaves, Buttons::B, "saves"),
    ];
    let mut end = SHOWCASE.right() - 2;
    for (_, action, button, label) in shortcuts.into_iter().filter(|(is_shown, ..)| *is_shown) {
        let key = fit(&sheet.legend.buttons(button).concat(), 6);
        let width = width_of(&key) + width_of(label) + 3;
        let area = Area::new(end - width, SHOWCASE.bottom() - 1, width, 1);
        if area.x <= SHOWCASE.x {
            break;
        }
        sheet.fill(area, Color::INK);
        sheet.target(area, action);
        let column = sheet.text(area.x + 1, area.y, &key, Color::CYAN);
        sheet.text(column + 1, area.y, label, Color::SILVER);
        end = area.x - 1;
    }
}

fn section(sheet: &mut Sheet, area: Area, title: &str, has_cursor: bool) {
    let (edge, title_color) =
        if has_cursor { (Color::SKY, Color::WHITE) } else { (Color::SLATE, Color::SILVER) };
    sheet.panel(area, title, edge, title_color);
}

/// The entries of a list that its panel shows around `focus`, each with its row. Marks say if there are more.
pub(super) fn list(
    sheet: &mut Sheet,
    panel: Area,
    count: usize,
    focus: usize,
) -> impl Iterator<Item = (usize, Area)> + use<> {
    let inside = panel.shrunk(1);
    let room = inside.height as usize;
    let first = focus.saturating_sub(room / 2).min(count.saturating_sub(room));
    let shown: Range<usize> = first..count.min(first + room);
    for (more, row, mark) in [(first > 0, panel.y, "▲"), (shown.end < count, inside.bottom(), "▼")] {
        sheet.text(panel.right() - 4, row, if more { mark } else { "" }, Color::CYAN);
    }
    shown.zip((inside.y..).map(move |y| Area { y, height: 1, ..inside }))
}
