//! The questions that come before a plugin gets more rights. Each has its cursor on the safe answer.

use crate::ui::action::Action;
use crate::ui::dialog::{Dialog, DialogKind};
use crate::ui::drawing::{fit, wrap};
use arcade_api::Color;
use std::path::Path;

const WIDTH: i32 = 68;
const TEXT_WIDTH: i32 = WIDTH - 4;
/// So many rows of paths fit. Nobody can agree to more than they are shown.
const PATH_ROWS: usize = 10;
const WARNING: &str =
    "It could read, change or delete any of your files. Allow it only if you trust its author.";

pub fn allow_lib(name: &str, file: &Path) -> Dialog {
    let reason = format!("{} did not come with the arcade, and a screen cannot be confined.", fit(name, 30));
    question("OPEN THIS SCREEN?", [&reason, WARNING], file_lines(file), Some("Always allow this file"))
}

pub fn allow_loading(file: &Path) -> Dialog {
    let reason = "This system cannot confine plugins, so this one has not been loaded.";
    question("RUN THIS PLUGIN?", [reason, WARNING], file_lines(file), Some("Always allow this file"))
}

pub fn allow_paths(name: &str, id: &str, paths: &[String]) -> Dialog {
    let reason = format!("Beside the file that you choose, {} asks to read these.", fit(name, 18));
    read_more(&reason, id, paths)
}

/// The folder of an adapted game's project holds the home folder, or the arcade's own files.
pub fn allow_project(name: &str, id: &str, paths: &[String]) -> Dialog {
    let reason = format!("{} looks for its art in a folder that holds your own files.", fit(name, 24));
    read_more(&reason, id, paths)
}

fn read_more(reason: &str, id: &str, paths: &[String]) -> Dialog {
    let lines: Vec<_> = paths.iter().flat_map(|path| wrap(path, TEXT_WIDTH - 2, PATH_ROWS + 1)).collect();
    if lines.len() > PATH_ROWS {
        let advice = "They do not fit here. `arcade list` shows them, and this allows them:";
        return question(
            "READ MORE FILES?",
            [reason, advice],
            vec![format!("arcade trust --paths {id}")],
            None,
        );
    }
    let limit = "It cannot change them, and it stays confined.";
    question("READ MORE FILES?", [reason, limit], lines, Some("Always let it read these"))
}

fn file_lines(file: &Path) -> Vec<String> {
    wrap(&file.display().to_string(), TEXT_WIDTH - 2, 4)
}

fn question(title: &str, sentences: [&str; 2], subject: Vec<String>, yes: Option<&str>) -> Dialog {
    let lines = wrap(&sentences.join(" "), TEXT_WIDTH, 4);
    let dialog = Dialog::new(DialogKind::Consent, title, Color::ORANGE, WIDTH)
        .with_body((lines.len() + 1 + subject.len()) as i32, move |ui, area| {
            for (row, line) in (area.y..).zip(&lines) {
                ui.text(area.x, row, line, Color::WHITE);
            }
            for (row, line) in (area.y + lines.len() as i32 + 1..).zip(&subject) {
                ui.text(area.x + 2, row, line, Color::CYAN);
            }
        })
        .with_choice("Not now", Action::Answer(false));
    yes.into_iter().fold(dialog, |dialog, yes| dialog.with_choice(yes, Action::Answer(true)))
}
