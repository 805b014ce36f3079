//! Moves the camera by the mouse and the keys.

use crate::diorama::Pose;
use arcade_api::{Event, EventFlags, EventKind, Frame, Key};

pub const HINT: &str = "right-drag: orbit, wheel: zoom, Home: next view";
/// The views are the whole table, close behind the action, from a corner, and from above.
const VIEWS: [Pose; 4] = [
    Pose::TABLE,
    Pose { yaw: 0.0, pitch: 0.8, zoom: 1.9 },
    Pose { yaw: -0.42, pitch: 0.76, zoom: 1.25 },
    Pose { yaw: 0.0, pitch: 1.35, zoom: 1.0 },
];
/// The camera turns by these angles for a pixel of dragging, and for a key press.
const DRAG_ANGLE: f32 = 0.004;
const KEY_ANGLE: f32 = 0.08;
const ZOOM_STEP: f32 = 1.15;
/// A press that strays fewer pixels than this is a click.
const DRAG_THRESHOLD: i32 = 5;

#[derive(Clone, Copy)]
enum Drag {
    None,
    /// The right or middle button is down, and may yet be a click or a drag.
    Pressed(Event),
    Dragging,
}

pub struct Controls {
    pub pose: Pose,
    /// This is the last event that told where the mouse is, in the window's pixels.
    pub pointer: Event,
    drag: Drag,
    /// The game has captured the mouse, or needs every key, so the camera does without them.
    passes_mouse: bool,
    passes_keys: bool,
}

impl Controls {
    pub fn new() -> Self {
        Self {
            pose: Pose::TABLE,
            pointer: Event::new(EventKind::MOUSE_MOVE, 0),
            drag: Drag::None,
            passes_mouse: false,
            passes_keys: false,
        }
    }

    pub fn follow(&mut self, frame: &Frame) {
        (self.passes_mouse, self.passes_keys) = (frame.capture_mouse, frame.pass_keys);
        if self.passes_mouse {
            self.drag = Drag::None;
        }
    }

    /// Passes on what is not for the camera alone. A game may want the wheel and Home too.
    pub fn handle(&mut self, event: Event, is_over_world: bool, mut forward: impl FnMut(Event)) {
        let (pose, moved) = (self.pose, (event.x - self.pointer.x, event.y - self.pointer.y));
        if event.is_pointer() {
            self.pointer = event;
        }
        match event.kind {
            EventKind::KEY_DOWN if self.passes_keys => {}
            EventKind::MOUSE_DOWN | EventKind::WHEEL if self.passes_mouse => {}
            EventKind::MOUSE_DOWN if event.code > 0 && is_over_world => {
                return self.drag = Drag::Pressed(event);
            }
            EventKind::MOUSE_UP if event.code > 0 => match std::mem::replace(&mut self.drag, Drag::None) {
                Drag::Pressed(press) => forward(press),
                Drag::Dragging => return,
                Drag::None => {}
            },
            EventKind::FOCUS => self.drag = Drag::None,
            EventKind::MOUSE_MOVE => {
                if let Drag::Pressed(press) = self.drag
                    && (event.x - press.x).abs().max((event.y - press.y).abs()) >= DRAG_THRESHOLD
                {
                    self.drag = Drag::Dragging;
                }
                if let Drag::Dragging = self.drag {
                    return self.pose =
                        pose.changed(-moved.0 as f32 * DRAG_ANGLE, moved.1 as f32 * DRAG_ANGLE, 1.0);
                }
            }
            EventKind::WHEEL if is_over_world => self.pose = pose.changed(0.0, 0.0, ZOOM_STEP.powi(-event.y)),
            EventKind::KEY_DOWN if Key(event.code) == Key::HOME && !event.flags.has(EventFlags::REPEAT) => {
                self.pose = VIEWS
                    [VIEWS.iter().position(|view| *view == pose).map_or(0, |now| (now + 1) % VIEWS.len())]
            }
            EventKind::KEY_DOWN if event.flags.has(EventFlags::CONTROL) => {
                if let Some((yaw, pitch, zoom)) = change_for(Key(event.code)) {
                    return self.pose = pose.changed(yaw, pitch, zoom);
                }
            }
            _ => {}
        }
        forward(event);
    }
}

fn change_for(key: Key) -> Option<(f32, f32, f32)> {
    Some(match key {
        Key::LEFT => (-KEY_ANGLE, 0.0, 1.0),
        Key::RIGHT => (KEY_ANGLE, 0.0, 1.0),
        Key::UP => (0.0, KEY_ANGLE, 1.0),
        Key::DOWN => (0.0, -KEY_ANGLE, 1.0),
        Key::PAGE_UP => (0.0, 0.0, ZOOM_STEP),
        Key::PAGE_DOWN => (0.0, 0.0, 1.0 / ZOOM_STEP),
        _ => return None,
    })
}
