//! What guests see: the game, and a few words of their own.
//!
//! The menu, the dialogs and the notices hold paths and codes, so none of them is drawn here.

use super::frame_builder::FrameBuilder;
use super::layout::{Layout, standard_size};
use super::output_info::OutputInfo;
use super::render;
use super::screen::Screen;
use super::services::Services;
use crate::compose::PlayerNames;
use crate::play::Run;
use crate::ui::{self, DialogKind, dialogs};
use anyhow::Result;
use arcade_api::{Color, Outcome};

/// A panel has a title, a text and a colour.
type Panel = (&'static str, String, Color);

pub fn draw(screen: &dyn Screen, output: &OutputInfo, cx: &Services) -> Result<FrameBuilder> {
    let Some(run) = screen.run() else { return draw_waiting_room(screen, output, cx) };
    let names = screen.player_names();
    let (panel, countdown) = (panel(screen, run, &names, cx), screen.countdown());
    let has_overlay = panel.is_some() || countdown.is_some() || screen.is_rewinding();
    let size = (run.info.width, run.info.height);
    let layout = match run.aspect {
        Some(aspect) => {
            Layout::picture(size, aspect, if has_overlay { render::OVERLAY_SIZE } else { (0, 0) })
        }
        None => Layout::centered(size, (0, 0)),
    };
    let mut builder = FrameBuilder::new(layout, *output);
    builder.draw_run(run, &names)?;
    if let Some((title, text, color)) = panel {
        builder.draw_ui(cx, |ui| ui::draw_guest_panel(ui, title, &text, color))?;
    } else if screen.is_rewinding() {
        builder.draw_ui(cx, |ui| ui::draw_rewinding(ui, run.ticks, run.info.tick_rate))?;
    } else if let Some(countdown) = countdown {
        builder.draw_ui(cx, |ui| countdown.draw_for_guests(ui, run, &names))?;
    }
    Ok(builder)
}

fn draw_waiting_room(screen: &dyn Screen, output: &OutputInfo, cx: &Services) -> Result<FrameBuilder> {
    let with_pad = |name: &str| match cx.roster.players().find(|player| player.name == name) {
        Some(player) => format!("{name} (P{})", player.pad + 1),
        None => name.to_owned(),
    };
    let guests: Vec<_> = cx.roster.names().map(with_pad).collect();
    let doing = if screen.is_online() { "waiting for a match" } else { "choosing a game" };
    let news = format!("{} is {doing}", cx.preferences.player());
    let game = cx.selection.game().map(|game| (&*game.info.name, game.info.color));
    let mut builder = FrameBuilder::new(Layout::centered(standard_size(), (0, 0)), *output);
    builder.draw_ui(cx, |ui| ui::draw_waiting_room(ui, &news, game, &guests))?;
    Ok(builder)
}

/// Returns the panel that says why the game stands still.
fn panel(screen: &dyn Screen, run: &Run, names: &PlayerNames, cx: &Services) -> Option<Panel> {
    if cx.dialogs.kinds().any(|kind| kind == DialogKind::GameOver) {
        return Some(result(run, names));
    }
    let is_paused = cx.is_suspended || render::is_paused(screen, cx);
    is_paused.then(|| ("PAUSED", format!("Waiting for {}", cx.preferences.player()), Color::YELLOW))
}

fn result(run: &Run, names: &PlayerNames) -> Panel {
    let score = || if run.info.has_score() { format!("Score: {}", run.score) } else { run.info.name.clone() };
    match dialogs::match_verdict(run, names) {
        Some((verdict, color)) => ("MATCH OVER", verdict, color),
        None if run.outcome == Outcome::WON => ("VICTORY", score(), Color::LIME),
        None if run.has_failed() => ("OUT OF ORDER", "The game has stopped".to_owned(), Color::ORANGE),
        None if run.is_over() => ("GAME OVER", score(), Color::RED),
        None => ("MATCH OVER", "The match has ended".to_owned(), Color::YELLOW),
    }
}
