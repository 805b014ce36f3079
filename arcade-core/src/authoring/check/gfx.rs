//! The checks of a graphics lib.

use super::loading::LoadedPlugin;
use super::report::{Report, Status, Verdict, not_checked, not_needed, passed, warning};
use super::rules::{self, Rule};
use crate::assets::{Assets, EmbeddedFile, Source};
use crate::compose::{Cels, Frame, Placement, Scene};
use crate::plugin::record;
use crate::plugin::{CheckHarness, DECOY_GLYPH, Info, LibInfo, OpenResult, ShaderTrial, WindowOptions};
use crate::text::counted;
use anyhow::{Context, Result, bail, ensure};
use arcade_api::abi::{
    EffectsBy, GAMEPADS_EXTENSION, SAMPLE_RATE, SHADERS_EXTENSION, SOUND_EXTENSION, WAKE_EXTENSION,
};
use arcade_api::prelude::{
    Color, Effect, Pixels, Place, Rect, SCREEN_HEIGHT, SCREEN_WIDTH, Sprite, Text, Tiles,
};
use arcade_api::{Event, Roles, Shader, View};
use std::time::Duration;

type Size = (i32, i32);
type Check = fn(&LoadedPlugin) -> Result<Verdict>;

const STANDARD_SIZE: Size = (SCREEN_WIDTH, SCREEN_HEIGHT);
/// These sizes, in pixels, shrink and grow in turn. The largest is more than most monitors hold.
const ODD_SIZES: [Size; 7] =
    [(333, 77), (1, 1), (641, 385), (7, 1999), (2561, 1441), (1999, 3), STANDARD_SIZE];
const SHORT_WAIT: Duration = Duration::from_millis(20);
/// A device has this many short waits to start and to play a tenth of a second.
const DRAIN_WAITS: u32 = 250;
/// It swaps red and green in the upper half, and paints the lower half as the game says.
const TEST_SHADER: &str =
    "uniform vec4 paint; void main() { gl_FragColor = uv.y < 0.5 ? texture(source, uv).grba : paint; }";

const WHILE_OPEN: [(&Rule, Check); 10] = [
    (&rules::POLL, poll),
    (&rules::VIEWS, views),
    (&rules::EFFECTS, effects),
    (&rules::SHADERS, shaders),
    (&rules::ODD_SIZES, odd_sizes),
    (&rules::UNKNOWN_COMMANDS, unknown_commands),
    (&rules::CLOSE, close),
    (&rules::REOPEN, reopen),
    (&rules::SIGNALS, signals),
    (&rules::WAKE, wake),
];

pub fn check(plugin: &LoadedPlugin, info: &LibInfo, report: &mut Report) {
    let opening =
        if info.roles.has(Roles::DISPLAY) { open(plugin) } else { not_needed("it has no DISPLAY role") };
    match report.judge(&rules::OPEN, opening) {
        Status::Passed => WHILE_OPEN.iter().for_each(|(rule, check)| _ = report.judge(rule, check(plugin))),
        Status::NotNeeded => {}
        _ => report.skip(WHILE_OPEN.map(|(rule, _)| rule), "it did not open"),
    }
    let sound = if info.roles.has(Roles::SOUND) { sound(plugin) } else { not_needed("it has no SOUND role") };
    report.judge(&rules::SOUND, sound);
    let reads = info.roles.has(Roles::GAMEPADS);
    report.judge(
        &rules::GAMEPADS,
        if reads { gamepads(plugin) } else { not_needed("it has no GAMEPADS role") },
    );
}

fn open(plugin: &LoadedPlugin) -> Result<Verdict> {
    match plugin.start_lib()?.open(Roles::DISPLAY, window_options(STANDARD_SIZE), false)? {
        OpenResult::Opened(view) => passed(format!("asks for {}", view_name(view))),
        OpenResult::Refused(reason) => not_checked(format!(
            "it cannot open here: {reason}. If it needs a window, check it on a desktop, or with \
             `xvfb-run -a arcade check PATH`"
        )),
    }
}

fn poll(plugin: &LoadedPlugin) -> Result<Verdict> {
    let mut harness = opened(plugin)?;
    // The first poll may have events to return, and so no need to wait.
    for wait in [Duration::ZERO, SHORT_WAIT].repeat(5) {
        harness.poll(wait).with_context(|| format!("with {} ms to wait", wait.as_millis()))?;
    }
    passed("returns in time when nothing happens")
}

fn views(plugin: &LoadedPlugin) -> Result<Verdict> {
    let mut shown = Vec::new();
    for locale in ["C.UTF-8", "C"] {
        let mut harness = CheckHarness::unconfined(&plugin.library, &[("LC_ALL", locale)])?;
        let opening = harness.open(Roles::DISPLAY, window_options(STANDARD_SIZE), false);
        // A lib may insist on a locale.
        if let OpenResult::Opened(view) = opening.with_context(|| format!("with LC_ALL={locale}"))? {
            let view = view_name(view);
            (0..3)
                .try_for_each(|step| show(&mut harness, STANDARD_SIZE, step))
                .with_context(|| format!("in {view}"))?;
            shown.push(view);
        }
    }
    shown.dedup();
    match shown.is_empty() {
        true => not_checked("it opens with neither LC_ALL=C.UTF-8 nor LC_ALL=C"),
        false => passed(format!("shows a test card in {}", shown.join(" and in "))),
    }
}

fn effects(plugin: &LoadedPlugin) -> Result<Verdict> {
    let mut harness = plugin.start_lib()?;
    if must_open(&mut harness, false)? != View::SCENE {
        return not_needed("the core applies them in every view but the scene");
    }
    for (name, effect) in [
        ("a blur", Effect::blur(4)),
        ("a fade", Effect::fade(0.5)),
        ("greyscale", Effect::greyscale(1)),
        ("a palette swap", Effect::palette_swap(&[[Color::NAVY, Color::PINE]])),
        ("pixelation", Effect::pixelate(8)),
        ("scanlines", Effect::scanlines(0.5)),
        ("the CRT look", Effect::crt()),
    ] {
        let scene = record(|canvas| {
            let target = canvas.target(64, 32);
            canvas.on(target).draw(Rect::new(64, 32, Color::NAVY)).clip(0, 0, 8, 8).clear();
            canvas.draw(target).effect(effect).draw(Sprite::new("arcade:hero.spr").at_tile(1, 4));
            canvas.hud().clip(0, 0, 32, 96).filter(effect);
        })?;
        present(&mut harness, STANDARD_SIZE, &scene).with_context(|| format!("with {name}"))?;
    }
    match harness.effects_by()? {
        EffectsBy::CORE => passed("leaves them to the core"),
        EffectsBy::LIB => passed("says that it applies them, and takes a frame with each"),
        _ => warning(
            "it does not say who applies them. If it skips them, it lacks the pause menu's blur, the CRT look \
             and games' fades",
        ),
    }
}

fn shaders(plugin: &LoadedPlugin) -> Result<Verdict> {
    match plugin.has(SHADERS_EXTENSION) {
        None => return not_checked("its extensions are broken"),
        Some(false) => return not_needed("it has no shaders extension"),
        Some(true) => {}
    }
    let [red, green, blue] = [0xff_0000, 0x00_ff00, 0x00_00ff].map(Color::hex);
    let scene = record(|canvas| {
        canvas
            .draw(Rect::new(64, 16, red))
            .clip(0, 0, 64, 32)
            .filter_with(Shader::new("test").set("paint", blue));
    })?;
    let embedded = vec![EmbeddedFile { path: "shaders/test.frag".into(), data: TEST_SHADER.into() }];
    let (assets, mut frame) = (Assets::new(Source { embedded, ..Source::default() }), Frame::new(64, 32));
    frame.add(&scene, Placement::still(frame.area()), &assets, &mut Cels::new());
    match opened(plugin)?.try_shader(frame)? {
        ShaderTrial::NotAsked => {
            not_needed("it gets stand-ins, in its view or since it leaves effects to the core")
        }
        ShaderTrial::Refused(reason) => not_checked(format!("it runs none here: {reason}")),
        ShaderTrial::Shown(None) => passed("compiles one, and takes a frame with it"),
        ShaderTrial::Shown(Some(pixels)) => {
            let corners = [pixels.first(), pixels.last()];
            ensure!(corners == [Some(&green), Some(&blue)], "`apply` does not give the shader's result");
            passed("compiles one, and puts a picture through it")
        }
    }
}

fn odd_sizes(plugin: &LoadedPlugin) -> Result<Verdict> {
    let in_pixels = |(width, height): Size| format!("{width}x{height} pixels");
    let mut harness = opened(plugin)?;
    for (step, size) in (0..).zip(ODD_SIZES) {
        show(&mut harness, size, step).with_context(|| format!("at {}", in_pixels(size)))?;
    }
    drop(harness);
    let (mut harness, first) = (plugin.start_lib()?, ODD_SIZES[0]);
    let opened_at = || format!("opened at {}", in_pixels(first));
    if let OpenResult::Refused(reason) =
        harness.open(Roles::DISPLAY, window_options(first), false).with_context(opened_at)?
    {
        return warning(format!("it will not be {}: {reason}", opened_at()));
    }
    show(&mut harness, first, 0)
        .and_then(|()| show(&mut harness, STANDARD_SIZE, 1))
        .with_context(opened_at)?;
    passed(format!("{} sizes, from a single pixel to wider than a monitor", ODD_SIZES.len()))
}

fn unknown_commands(plugin: &LoadedPlugin) -> Result<Verdict> {
    let decoys_shown = |newer| {
        let mut harness = plugin.start_lib()?;
        let view = must_open(&mut harness, newer)?;
        show(&mut harness, STANDARD_SIZE, 0)?;
        // A picture on a terminal is written with every character.
        anyhow::Ok(if [View::PIXELS, View::SCENE].contains(&view) {
            0
        } else {
            harness.into_terminal_output()?.matches(DECOY_GLYPH).count()
        })
    };
    // A lib that ignores the stride shows 960 decoys. One that draws its own frame with that glyph always does.
    let shown = decoys_shown(true)?;
    ensure!(
        shown < 100 || shown < decoys_shown(false)? + 100,
        "it takes the fields that a cell has grown by for the next cell"
    );
    passed("skips unknown flags and longer structs")
}

fn close(plugin: &LoadedPlugin) -> Result<Verdict> {
    let mut harness = opened(plugin)?;
    let took_the_terminal = harness.terminal_is_taken()?;
    let may_use_terminal = matches!(&plugin.info, Info::Lib(lib) if lib.may_use_terminal);
    ensure!(may_use_terminal || !took_the_terminal, "it declares NO_TERMINAL and takes the terminal");
    harness.close()?;
    ensure!(!harness.terminal_is_taken()?, "it leaves the terminal's modes changed");
    passed(if took_the_terminal { "gives the terminal back" } else { "closes" })
}

fn reopen(plugin: &LoadedPlugin) -> Result<Verdict> {
    let mut harness = plugin.start_lib()?;
    for time in ["first", "second", "third"] {
        let round = must_open(&mut harness, false)
            .and_then(|_| show(&mut harness, STANDARD_SIZE, 0))
            .and_then(|()| harness.close());
        round.with_context(|| format!("the {time} time"))?;
    }
    passed("opens, shows a frame and closes three times")
}

fn signals(plugin: &LoadedPlugin) -> Result<Verdict> {
    let handled = opened(plugin)?.handled_signals()?;
    ensure!(handled.is_empty(), "it handles {}", handled.join(", "));
    passed("leaves them to the core")
}

fn wake(plugin: &LoadedPlugin) -> Result<Verdict> {
    match plugin.has(WAKE_EXTENSION) {
        None => return not_checked("its extensions are broken"),
        Some(false) => return not_needed("it has no wake extension"),
        Some(true) => {}
    }
    let mut harness = opened(plugin)?;
    // This is repeated, since the events of a new window end the first polls anyway.
    for (after, when) in [(None, "woken beforehand"), (Some(SHORT_WAIT), "woken while it waits")].repeat(5) {
        harness.poll_until_woken(after).context(when)?;
    }
    passed("ends a poll in progress, or the next")
}

fn sound(plugin: &LoadedPlugin) -> Result<Verdict> {
    if plugin.has(SOUND_EXTENSION) != Some(true) {
        return not_checked("its extensions are broken");
    }
    let mut harness = plugin.start_lib()?;
    if let OpenResult::Refused(reason) = harness.open(Roles::SOUND, WindowOptions::default(), false)? {
        return not_checked(format!(
            "it cannot open here: {reason}. Check it where there is a sound device; for SDL, \
             SDL_AUDIODRIVER=dummy stands in for one"
        ));
    }
    ensure!(!harness.terminal_is_taken()?, "it takes the terminal, though it was opened for sound alone");
    let tenth = SAMPLE_RATE / 10;
    harness.queue_silence(0)?;
    harness.queue_silence(1)?;
    let mut unplayed = harness.queue_silence(tenth as usize)?;
    for _ in 0..DRAIN_WAITS {
        if unplayed < tenth / 2 {
            harness.close()?;
            return passed("plays a tenth of a second of silence");
        }
        std::thread::sleep(SHORT_WAIT);
        unplayed = harness.queue_silence(0)?;
    }
    bail!(
        "{} s after it was given {tenth} frames, it counts {unplayed} as unplayed",
        (SHORT_WAIT * DRAIN_WAITS).as_secs()
    )
}

fn gamepads(plugin: &LoadedPlugin) -> Result<Verdict> {
    if plugin.has(GAMEPADS_EXTENSION) != Some(true) {
        return not_checked("its extensions are broken");
    }
    let mut harness = plugin.start_lib()?;
    if let OpenResult::Refused(reason) = harness.open(Roles::GAMEPADS, WindowOptions::default(), false)? {
        return not_checked(format!("it cannot open here: {reason}"));
    }
    ensure!(!harness.terminal_is_taken()?, "it takes the terminal, though it was opened for gamepads alone");
    let mut plugged = Vec::new();
    for _ in 0..5 {
        for (event, _) in harness.read_gamepads()? {
            let device = event.device;
            ensure!(event.is_gamepad(), "`read` gives an event of kind {}", event.kind.0);
            plugged.extend((event == Event::gamepad_plug(device, true)).then_some(device));
            ensure!(plugged.contains(&device), "`read` tells of gamepad {device} before it is plugged in");
        }
        std::thread::sleep(SHORT_WAIT);
    }
    harness.close()?;
    passed(format!("returns in time, and finds {}", counted(plugged.len(), "gamepad")))
}

fn opened(plugin: &LoadedPlugin) -> Result<CheckHarness> {
    let mut harness = plugin.start_lib()?;
    must_open(&mut harness, false)?;
    Ok(harness)
}

/// Opens a lib that is known to open here, so a refusal is a failure.
fn must_open(harness: &mut CheckHarness, as_newer: bool) -> Result<View> {
    match harness.open(Roles::DISPLAY, window_options(STANDARD_SIZE), as_newer)? {
        OpenResult::Opened(view) => Ok(view),
        OpenResult::Refused(reason) => bail!("`open`: {reason}"),
    }
}

fn window_options((width, height): Size) -> WindowOptions {
    WindowOptions { width: width as u32, height: height as u32, ..WindowOptions::default() }
}

fn view_name(view: View) -> &'static str {
    match view {
        View::CELLS => "cells",
        View::ASCII_CELLS => "ASCII cells",
        View::PIXELS_AND_TEXT => "pixels and text",
        View::SCENE => "the scene",
        _ => "pixels",
    }
}

/// Presents a test card, which differs at each `step`.
fn show(harness: &mut CheckHarness, (width, height): Size, step: i32) -> Result<()> {
    let scene = record(|canvas| {
        canvas.draw(Rect::new(width, height, [Color::NAVY, Color::PINE][step as usize % 2]));
        canvas.draw(Text::new("arcade check: 100% \\ é ─█ 日本").color(Color::YELLOW).at_cell(step, 0));
        canvas.draw(Sprite::new("arcade:hero.spr").at_tile(step, 2));
        canvas.draw(Tiles::new(Sprite::new("arcade:wall.spr"), &[""], 3, &[1, 0, 1, 1, 1, 1]).at_tile(2, 4));
        canvas.draw(Pixels::new(2, &[200; 16]).at(step, 40));
        canvas.hud().draw(Text::new("HUD").at_cell(0, 1));
        canvas.draw(Text::new("語").background(Color::RED).at(width - 16, height - 16));
    })?;
    present(harness, (width, height), &scene)
}

/// Presents a scene as a world, and polls as the core would.
fn present(harness: &mut CheckHarness, (width, height): Size, scene: &Scene) -> Result<()> {
    let (mut frame, mut cels) = (Frame::new(width, height), Cels::new());
    frame.add(
        scene,
        Placement { has_world: true, ..Placement::still(frame.area()) },
        &Assets::default(),
        &mut cels,
    );
    harness.present(frame, cels)?;
    harness.poll(Duration::ZERO)
}
