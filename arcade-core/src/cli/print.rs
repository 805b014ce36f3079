//! What the commands print.

use crate::play::Summary;
use crate::plugin::{Catalog, Plugin, Trust, unapproved};
use crate::store::{Marks, Score};
use crate::text::{local_date, pad, printable};
use arcade_api::{Outcome, Roles};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

pub fn catalog_json(catalog: &Catalog) -> Value {
    let games = catalog.games.iter().map(|game| {
        let modes: Vec<_> = game.info.modes.iter().map(|mode| &mode.id).collect();
        let (unapproved, adapted) = (unapproved(game), game.info.adapted.as_ref());
        json!({
            "id": game.info.id,
            "path": game.path.to_string_lossy(),
            "modes": modes,
            "runs": how_a_game_runs(&game.trust),
            "portable": game.trust.is_portable,
            "built_in": game.trust.is_built_in,
            "unapproved_paths": unapproved,
            "adapter": adapted.map(|adapted| &adapted.adapter_id),
            "project": adapted.map(|adapted| adapted.project.to_string_lossy()),
        })
    });
    let libs = catalog.libs.iter().map(|lib| {
        let (path, runs) = (lib.path.to_string_lossy(), how_a_lib_runs(&lib.trust));
        json!({"id": lib.info.id, "path": path, "runs": runs, "built_in": lib.trust.is_built_in})
    });
    let adapters = catalog.adapters.iter().map(|adapter| {
        let (path, built_in) = (adapter.path.to_string_lossy(), adapter.trust.is_built_in);
        json!({"id": adapter.info.id, "path": path, "built_in": built_in})
    });
    let rejected =
        catalog.rejected.iter().map(|file| json!({"path": file.path.to_string_lossy(), "reason": file.info}));
    let unprobed = catalog.unprobed.iter().map(|path| json!({"path": path.to_string_lossy()}));
    json!({
        "games": Value::from_iter(games),
        "libs": Value::from_iter(libs),
        "adapters": Value::from_iter(adapters),
        "rejected": Value::from_iter(rejected),
        "not_loaded": Value::from_iter(unprobed),
    })
}

fn how_a_game_runs(trust: &Trust) -> &'static str {
    if trust.is_portable || trust.is_confined() { "confined" } else { "unconfined" }
}

fn how_a_lib_runs(trust: &Trust) -> &'static str {
    if trust.may_run_unconfined() { "unconfined" } else { "not allowed" }
}

pub fn catalog(catalog: &Catalog) -> String {
    let games = catalog.games.iter().map(|Plugin { path, info, trust }| {
        let modes: Vec<&str> = info.modes.iter().map(|mode| &*mode.id).collect();
        let runs = how_a_game_runs(trust).to_owned();
        [info.id.clone(), info.version.clone(), modes.join(", "), runs, path.display().to_string()]
    });
    let libs = catalog.libs.iter().map(|Plugin { path, info, trust }| {
        let roles = [
            (Roles::DISPLAY, "display"),
            (Roles::SOUND, "sound"),
            (Roles::GAMEPADS, "gamepads"),
            (Roles::GUESTS, "guests"),
        ];
        let roles: Vec<_> =
            roles.into_iter().filter(|(role, _)| info.roles.has(*role)).map(|(_, name)| name).collect();
        let runs = how_a_lib_runs(trust).to_owned();
        [info.id.clone(), info.version.clone(), roles.join(", "), runs, path.display().to_string()]
    });
    let mut text = table(["GAME", "VERSION", "MODES", "RUNS", "FILE"], games)
        + "\n"
        + &table(["LIB", "VERSION", "ROLES", "RUNS", "FILE"], libs);
    if !catalog.adapters.is_empty() {
        let adapters = catalog.adapters.iter().map(|Plugin { path, info, .. }| {
            [info.id.clone(), info.version.clone(), info.name.clone(), path.display().to_string()]
        });
        text += &format!("\n{}", table(["ADAPTER", "VERSION", "PLAYS", "FILE"], adapters));
    }
    if catalog.libs.iter().any(|lib| !lib.trust.may_run_unconfined()) {
        text +=
            "\nA lib has all your rights. To allow one, name it as the screen, or use `arcade trust ID`.\n";
    }
    for game in &catalog.games {
        let paths: String = unapproved(game).iter().map(|path| format!("  {}\n", printable(path))).collect();
        if !paths.is_empty() {
            text += &format!(
                "\n{0} asks to read these, which `arcade trust --paths {0}` allows:\n{paths}",
                game.info.id
            );
        }
    }
    if !catalog.unprobed.is_empty() {
        text +=
            "\nThis system cannot confine plugins, so these are not loaded until you `arcade trust` them:\n";
        text.extend(
            catalog.unprobed.iter().map(|path| format!("  {}\n", printable(&path.to_string_lossy()))),
        );
    }
    for sentence in &catalog.overrides {
        text += &format!("\n{}\n", printable(sentence));
    }
    for file in &catalog.rejected {
        text +=
            &format!("\nRejected {}\n  {}\n", printable(&file.path.to_string_lossy()), printable(&file.info));
    }
    text
}

pub fn scores_json(scores: &[Score]) -> Value {
    let row = |Score { id, game, mode, name, player, score, date, marks }: &Score| {
        let mut row = json!({
            "id": id,
            "game": game,
            "mode": mode,
            "player": player,
            "score": score,
            "date": date,
            "assisted": marks.has(Marks::ASSISTED),
            "ranked": marks.is_empty(),
            "marks": marks.names(),
        });
        if !name.is_empty() {
            row["content"] = json!(name);
        }
        row
    };
    scores.iter().map(row).collect()
}

pub fn scores(scores: &[Score]) -> String {
    if scores.is_empty() {
        return "No scores yet.\n".to_owned();
    }
    let row = |score: &Score| {
        [
            format!("{} {}", score.game, score.name).trim_end().to_owned(),
            score.mode.clone(),
            score.player.clone(),
            score.score.to_string(),
            local_date(&score.date, "%F"),
            score.id.to_string(),
            if score.marks.is_empty() {
                String::new()
            } else {
                format!("not ranked: {}", score.marks.description())
            },
        ]
    };
    table(["GAME", "MODE", "PLAYER", "SCORE", "DATE", "ID", ""], scores.iter().map(row))
}

pub fn summary(run: &Summary) -> String {
    let end = match (run.outcome, run.outcome.winner()) {
        (_, Some(pad)) => &format!("player {} won after", pad + 1),
        (Outcome::WON, _) => "won after",
        (Outcome::DRAWN, _) => "drawn after",
        (Outcome::PLAYING, _) => "stopped after",
        (Outcome::QUIT, _) => "quit after",
        _ => "game over after",
    };
    let score = if run.has_score { format!(" score {},", run.score) } else { String::new() };
    format!("{}: {end} {} ticks,{score} seed {}, checksum {}\n", run.game, run.ticks, run.seed, run.checksum)
}

/// Returns one line of JSON. `serde_json` leaves DEL and the C1 controls raw, and a terminal may obey those.
pub fn json_line(value: &impl serde::Serialize) -> serde_json::Result<String> {
    let mut line = String::new();
    for character in serde_json::to_string(value)?.chars() {
        match crate::text::is_control(character) {
            true => line += &format!("\\u{:04x}", u32::from(character)),
            false => line.push(character),
        }
    }
    Ok(line + "\n")
}

pub fn table<const N: usize>(headings: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows = rows.map(|row| row.map(|cell| printable(&cell)));
    let rows: Vec<[String; N]> = [headings.map(String::from)].into_iter().chain(rows).collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells: Vec<_> = row.iter().zip(widths).map(|(cell, width)| pad(cell, width)).collect();
        format!("{}\n", cells.join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}
