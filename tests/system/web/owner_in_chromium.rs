//! These tests play in Chromium, as the owner.

use super::home;
use crate::witness::{printed, wait_for_ticks, wait_until_printed, wait_until_still};
use arcade_tests::{Browser, Home, Link, SlowLink, Tab, wait_for};
use base64::prelude::*;
use serde_json::json;
use std::time::Duration;

const DESKTOP: (u32, u32) = (1300, 900);
const IS_CONNECTED: &str = "document.getElementById('cover').hidden";
/// This notes the loudest sample that the page has played.
pub const LISTEN: &str = "
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
        window.loudest = Math.max(window.loudest ?? 0, ...this.buffer.getChannelData(0));
        start.call(this, when);
    };";

fn start_witness(home: &Home, tab: &Tab, url: &str) {
    tab.go_to(url);
    tab.wait_until(IS_CONNECTED);
    tab.press("Enter");
    wait_for_ticks(home, 1);
}

fn png(base64: &str) -> image::RgbImage {
    image::load_from_memory(&BASE64_STANDARD.decode(base64).unwrap()).unwrap().to_rgb8()
}

#[test]
fn the_canvas_equals_the_composed_frame_and_is_enlarged_sharply() {
    let (home, browser) = (home("mosaic"), Browser::start());
    home.write(".config/arcade/settings.json", r#"{"whole_scale": true}"#);
    home.json("run mosaic --option noise=1 --ticks 60 --screenshot expected.png");
    let expected = image::open(home.path("expected.png")).unwrap().to_rgb8();
    let _tty = home.play("web --game mosaic --option noise=1");
    let tab = browser.tab(DESKTOP, false);
    tab.go_to(&Link::logged(&home, 1).url);
    tab.wait_until(IS_CONNECTED);
    tab.press("Enter");
    let canvas =
        || png(tab.evaluate("document.querySelector('canvas').toDataURL().split(',')[1]").as_str().unwrap());
    wait_for(|| "the canvas to equal the frame".to_owned(), || (canvas() == expected).then_some(()));

    let [left, top, width, height] = tab.area_of("canvas");
    assert_eq!((width, height), (1280.0, 768.0));
    let shown = png(tab.call("Page.captureScreenshot", json!({}))["data"].as_str().unwrap());
    assert!(
        (0..768)
            .all(|y| (0..1280).all(|x| shown[(left as u32 + x, top as u32 + y)] == expected[(x / 2, y / 2)]))
    );
    assert_eq!(browser.errors(), [""; 0]);
}

#[test]
fn keys_clicks_gamepads_and_sound_arrive_and_a_lost_page_pauses_the_game() {
    let (home, browser) = (home("witness"), Browser::start());
    let _tty = home.play("web --game witness --option hum=1 --assets assets");
    let link = Link::logged(&home, 1);
    let (tab, relay) = (browser.tab(DESKTOP, false), SlowLink::to(link.address, 1e9, Duration::ZERO));
    tab.prepare(LISTEN);
    start_witness(&home, &tab, &link.at(relay.address).url);
    tab.key(("ArrowLeft", "ArrowLeft"), true);
    wait_for_ticks(&home, 45);
    assert_eq!((printed(&home, "press"), printed(&home, "release")), (vec!["p1 left".into()], vec![]));
    tab.key(("ArrowLeft", "ArrowLeft"), false);
    wait_until_printed(&home, "release", &["p1 left"]);
    // On a French keyboard, Z lies where W does.
    [true, false].into_iter().for_each(|is_down| tab.key(("z", "KeyW"), is_down));
    wait_until_printed(&home, "press", &["p1 left", "p1 up"]);
    wait_until_printed(&home, "text", &["z"]);

    let [left, top, width, _] = tab.area_of("canvas");
    tab.click_at((left + 100.5 * width / 640.0, top + 50.5 * width / 640.0));
    wait_until_printed(&home, "pointer", &["100 50"]);
    tab.evaluate("window.loudest = 0");
    tab.wait_until("loudest > 0.05");

    // Chromium cannot emulate a gamepad, so the page is given the API's objects.
    tab.evaluate(
        "window.gamepad = { buttons: [{ pressed: true }], axes: [0, 1] };
         navigator.getGamepads = () => [gamepad];
         dispatchEvent(new Event('gamepadconnected'));",
    );
    wait_until_printed(&home, "press", &["p1 left", "p1 up", "p1 click", "p1 a", "p1 down"]);
    tab.click("#fullscreen");
    tab.wait_until("document.fullscreenElement !== null");
    // This is what the browser does with Esc, which the page never sees.
    tab.evaluate("document.exitFullscreen()");
    wait_until_still(&home);
    tab.press("Enter");
    wait_for_ticks(&home, 5);

    tab.call("Page.reload", json!({}));
    wait_until_still(&home);
    tab.wait_until(IS_CONNECTED);
    wait_until_still(&home);
    tab.press("Enter");
    wait_for_ticks(&home, 5);
    assert_eq!(printed(&home, "release").len(), 5);
    relay.cut(true);
    tab.wait_for("RECONNECTING");
    wait_until_still(&home);
    relay.cut(false);
    tab.wait_until(IS_CONNECTED);
    tab.click("#show-keys");
    tab.click("[data-key=F8]");
    home.wait_for_entry("game_started", 2);
    assert_eq!(browser.errors(), [""; 0]);
}

#[test]
fn several_fingers_work_the_pad_which_fits_both_ways_up() {
    let (home, browser) = (home("witness"), Browser::start());
    let _tty = home.play("web --game witness");
    let tab = browser.tab((390, 780), true);
    start_witness(&home, &tab, &Link::logged(&home, 1).url);
    let mut expected = Vec::new();
    for (width, height) in [(390, 780), (844, 390), (320, 520)] {
        tab.resize((width, height), true);
        tab.wait_until(&format!("innerWidth == {width} && document.querySelector('canvas').offsetWidth <= document.querySelector('main').offsetWidth"));
        let parts =
            ["canvas", "#cross", "#face", "[data-button=start]", "[data-button=leftShoulder]", "#fullscreen"];
        let areas = parts.map(|part| tab.area_of(part));
        for (index, [x, y, across, down]) in areas.into_iter().enumerate() {
            let is_apart = |[left, top, wide, high]: &[f64; 4]| {
                x + across <= left + 1.0
                    || left + wide <= x + 1.0
                    || y + down <= top + 1.0
                    || top + high <= y + 1.0
            };
            assert!(
                x >= 0.0 && y >= 0.0 && x + across <= width.into() && y + down <= height.into(),
                "{} at {width}",
                parts[index]
            );
            assert!(areas[..index].iter().all(is_apart), "{} at {width}: {areas:?}", parts[index]);
        }
        let [left, up, a] = ["[data-direction=left]", "[data-direction=up]", "[data-button=a]"]
            .map(|part| tab.middle_of(part));
        tab.touch("Start", &[(1, left)]);
        tab.touch("Start", &[(1, left), (2, a)]);
        tab.touch("Move", &[(1, up), (2, a)]);
        expected.extend(["p1 left", "p1 a", "p1 up"]);
        wait_until_printed(&home, "press", &expected);
        assert_eq!(printed(&home, "release").last().unwrap(), "p1 left");
        tab.touch("End", &[]);
        wait_for(
            || "all releases".to_owned(),
            || (printed(&home, "release").len() == expected.len()).then_some(()),
        );
    }
    assert_eq!(browser.errors(), [""; 0]);
}
