//! The mouse and the keys that move the camera.

use crate::diorama::Pose;
use arcade_api::{Event, EventFlags, EventKind, Key};

pub const HINT: &str = "right-drag: orbit, wheel: zoom, Home: next view";
/// The table, close behind the action, from a corner, and from above.
const VIEWS: [Pose; 4] = [
    Pose::TABLE,
    Pose { turn: 0.0, pitch: 0.8, zoom: 1.9 },
    Pose { turn: -0.42, pitch: 0.76, zoom: 1.25 },
    Pose { turn: 0.0, pitch: 1.35, zoom: 1.0 },
];
/// In radians: for a pixel of dragging, and for a key.
const DRAG: f32 = 0.004;
const STEP: f32 = 0.08;
const ZOOM: f32 = 1.15;
/// A press that strays fewer pixels than this is a click.
const SLOP: i32 = 5;

#[derive(Clone, Copy)]
enum Grip {
    Open,
    /// The right or the middle button, which is yet to show whether it is a click or a drag.
    Pressed(Event),
    Dragging,
}

pub struct Controls {
    pub pose: Pose,
    /// The last event that told where the mouse is, in the window's pixels.
    pub pointer: Event,
    grip: Grip,
}

impl Controls {
    pub fn new() -> Self {
        Self { pose: Pose::TABLE, pointer: Event::new(EventKind::MOUSE_MOVE, 0), grip: Grip::Open }
    }

    /// Passes on what is not for the camera alone. A game may want the wheel and Home too.
    pub fn take(&mut self, event: Event, on_the_world: bool, mut pass_on: impl FnMut(Event)) {
        let (pose, moved) = (self.pose, (event.x - self.pointer.x, event.y - self.pointer.y));
        if event.is_pointer() {
            self.pointer = event;
        }
        match event.kind {
            EventKind::MOUSE_DOWN if event.code > 0 && on_the_world => {
                return self.grip = Grip::Pressed(event);
            }
            EventKind::MOUSE_UP if event.code > 0 => match std::mem::replace(&mut self.grip, Grip::Open) {
                Grip::Pressed(press) => pass_on(press),
                Grip::Dragging => return,
                Grip::Open => {}
            },
            EventKind::FOCUS => self.grip = Grip::Open,
            EventKind::MOUSE_MOVE => {
                if let Grip::Pressed(press) = self.grip
                    && (event.x - press.x).abs().max((event.y - press.y).abs()) >= SLOP
                {
                    self.grip = Grip::Dragging;
                }
                if let Grip::Dragging = self.grip {
                    return self.pose = pose.changed(-moved.0 as f32 * DRAG, moved.1 as f32 * DRAG, 1.0);
                }
            }
            EventKind::WHEEL if on_the_world => self.pose = pose.changed(0.0, 0.0, ZOOM.powi(-event.y)),
            EventKind::KEY_DOWN if Key(event.code) == Key::HOME && !event.flags.has(EventFlags::REPEAT) => {
                self.pose = VIEWS
                    [VIEWS.iter().position(|view| *view == pose).map_or(0, |now| (now + 1) % VIEWS.len())]
            }
            EventKind::KEY_DOWN if event.flags.has(EventFlags::CONTROL) => {
                if let Some((turn, pitch, zoom)) = change_for(Key(event.code)) {
                    return self.pose = pose.changed(turn, pitch, zoom);
                }
            }
            _ => {}
        }
        pass_on(event);
    }
}

fn change_for(key: Key) -> Option<(f32, f32, f32)> {
    Some(match key {
        Key::LEFT => (-STEP, 0.0, 1.0),
        Key::RIGHT => (STEP, 0.0, 1.0),
        Key::UP => (0.0, STEP, 1.0),
        Key::DOWN => (0.0, -STEP, 1.0),
        Key::PAGE_UP => (0.0, 0.0, ZOOM),
        Key::PAGE_DOWN => (0.0, 0.0, 1.0 / ZOOM),
        _ => return None,
    })
}
