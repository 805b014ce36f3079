//! Lays a screen out for an output, and draws it with all that lies over it.

use super::frame_builder::FrameBuilder;
use super::layout::{Layout, Size, in_square_pixels, standard_size};
use super::output_info::OutputInfo;
use super::screen::{Screen, awaits_player};
use super::services::Services;
use crate::compose::{Effect, PixelPainter};
use crate::ui::{self, Backdrop, ClickTargets, DialogContext, DialogKind};
use anyhow::Result;
use std::path::PathBuf;

/// A paused game is blurred by this radius.
const PAUSE_BLUR: u8 = 6;
/// A frame of this many pixels has room for a notice, the countdown or the seek bar.
pub const OVERLAY_SIZE: Size = (320, 192);

/// Returns the size of the game or the menu in square pixels, which a new window should have.
pub fn window_size(screen: &dyn Screen) -> Size {
    let size = native_size(screen);
    screen.run().and_then(|run| run.aspect).map_or(size, |aspect| in_square_pixels(size, aspect))
}

/// A dialog needs the standard screen, even over a smaller game.
pub fn layout(screen: &dyn Screen, output: &OutputInfo, cx: &Services) -> Layout {
    let size = native_size(screen);
    let for_dialogs = (!cx.dialogs.is_empty()).then_some(standard_size());
    let for_overlays = has_overlay(screen, cx).then_some(OVERLAY_SIZE);
    match (screen.run().and_then(|run| run.aspect), output.room) {
        (None, _) => Layout::centered(size, for_dialogs.unwrap_or_default()),
        (Some(aspect), Some(room)) => {
            Layout::picture_in_cells(size, aspect, room, for_dialogs.unwrap_or_default())
        }
        (Some(aspect), None) => {
            Layout::picture(size, aspect, for_dialogs.or(for_overlays).unwrap_or_default())
        }
    }
}

pub fn is_too_small(screen: &dyn Screen, output: &OutputInfo, cx: &Services) -> bool {
    let (width, height) = layout(screen, output, cx).needed_room();
    output.room.is_some_and(|room| room.0 < width || room.1 < height)
}

pub fn is_paused(screen: &dyn Screen, cx: &Services) -> bool {
    let is_held = screen.tick_rate().is_none()
        || cx.dialogs.top().is_some_and(|dialog| dialog.kind.pauses())
        || is_too_small(screen, &cx.owner, cx)
        || awaits_player(screen, cx);
    is_held && !screen.is_online()
}

pub fn backdrop(screen: &dyn Screen, cx: &Services) -> Backdrop {
    // A paused game gets no frames, so a long notice would never come to its next line.
    let moving = screen.run().filter(|_| cx.dialogs.is_empty() && screen.tick_rate().is_some());
    moving.map_or(Backdrop::MenuOrDialog, |run| Backdrop::Game {
        action: run.scene.focus.map(|(_, y)| y as f32 / run.info.height as f32),
    })
}

/// `shows_answer_keys` says whether a guest's request names the keys that answer it.
pub fn draw(
    screen: &dyn Screen,
    output: &OutputInfo,
    shows_answer_keys: bool,
    cx: &Services,
) -> Result<FrameBuilder> {
    let layout = layout(screen, output, cx);
    let mut builder;
    if let Some(room) = output.room.filter(|_| is_too_small(screen, output, cx)) {
        builder = FrameBuilder::new(Layout::centered(ui::size_warning_size(room), (0, 0)), *output);
        builder.draw_ui(cx, |ui| ui::draw_size_warning(ui, room, layout.needed_room()))?;
    } else {
        builder = FrameBuilder::new(layout, *output);
        screen.draw(&mut builder, cx)?;
        draw_overlays(screen, &mut builder, shows_answer_keys, cx)?;
    }
    // A camera could not read the QR code through the scanlines.
    if cx.preferences.settings.crt && !cx.dialogs.top_is(DialogKind::Invitation) {
        builder.frame.filter(Effect::Crt);
    }
    Ok(builder)
}

/// Draws the frame of a remote lib that waits while another is the owner.
pub fn draw_parked(output: &OutputInfo, cx: &Services) -> Result<FrameBuilder> {
    let mut builder = FrameBuilder::new(Layout::centered(standard_size(), (0, 0)), *output);
    builder.draw_ui(cx, ui::draw_elsewhere).map(|()| builder)
}

/// Saves the game or the menu, with nothing over it.
pub fn save_screenshot(screen: &dyn Screen, cx: &Services) -> Result<PathBuf> {
    let mut builder = FrameBuilder::new(Layout::centered(native_size(screen), (0, 0)), cx.owner);
    screen.draw(&mut builder, cx)?;
    let mut pixels = PixelPainter::default();
    pixels.paint(&builder.frame, &builder.cels);
    let path = cx.folders.new_screenshot(screen.run().map_or("menu", |run| &run.info.id))?;
    pixels.picture.save_png(&path).map(|()| path)
}

fn draw_overlays(
    screen: &dyn Screen,
    builder: &mut FrameBuilder,
    shows_answer_keys: bool,
    cx: &Services,
) -> Result<()> {
    if cx.dialogs.kinds().any(DialogKind::pauses) && screen.run().is_some() && !screen.is_online() {
        builder.frame.filter(Effect::Blur { radius: PAUSE_BLUR });
    }
    if !cx.dialogs.is_empty() {
        builder.targets = ClickTargets::default();
    } else if !has_overlay(screen, cx) {
        return Ok(());
    }
    builder.draw_ui(cx, |ui| {
        let mut notices_area = ui.area;
        if let Some(dialog) = cx.dialogs.top() {
            let (settings, name) = (&cx.preferences.settings, &cx.preferences.name);
            dialog.draw(
                ui,
                &DialogContext { settings, name, gamepads: cx.devices.gamepads.plugged().collect() },
            );
        } else {
            if awaits_player(screen, cx) {
                ui::draw_away_panel(ui)
            } else {
                screen.draw_overlay(ui)
            }
            notices_area.height -= screen.overlay_rows();
        }
        // They would cover the link.
        if !cx.dialogs.top_is(DialogKind::Invitation) {
            cx.notices.draw(ui, notices_area);
        }
        if let Some(request) = cx.roster.request() {
            ui::draw_pad_request(ui, request, shows_answer_keys);
        }
    })
}

fn has_overlay(screen: &dyn Screen, cx: &Services) -> bool {
    screen.has_overlay()
        || !cx.notices.is_empty()
        || cx.roster.request().is_some()
        || awaits_player(screen, cx)
}

fn native_size(screen: &dyn Screen) -> Size {
    screen.run().map_or(standard_size(), |run| (run.info.width, run.info.height))
}
