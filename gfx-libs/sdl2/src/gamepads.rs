//! Reads gamepads through SDL's controller API, which knows where each model keeps its buttons.

use arcade_api::{Event, GamepadAxis, GamepadButton, Result};
use sdl2::controller::{Axis, Button, GameController};
use sdl2::event::Event as Native;
use sdl2::{EventPump, GameControllerSubsystem, Sdl};

pub struct Gamepads {
    open: Vec<Gamepad>,
    subsystem: GameControllerSubsystem,
    pump: EventPump,
}

struct Gamepad {
    device: u32,
    controller: GameController,
    /// These are the `x` and `y` of each stick and trigger.
    axes: [[i32; 2]; 4],
}

impl Gamepads {
    pub fn open(sdl: &Sdl) -> Result<Self> {
        // The window, if there is one, belongs to another process.
        sdl2::hint::set("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
        // The contract names buttons by their places, and SDL would go by the letters on Nintendo's gamepads.
        sdl2::hint::set("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0");
        let subsystem =
            sdl.game_controller().map_err(|reason| format!("SDL cannot look for any ({reason})"))?;
        Ok(Self { open: Vec::new(), subsystem, pump: sdl.event_pump()? })
    }

    pub fn read(&mut self, events: &mut Vec<Event>) {
        // SDL reports a stick's x and then its y. Apart, the first would look like a push sideways.
        let mut awaits_y = None;
        while let Some(native) = self.pump.poll_event() {
            match native {
                Native::ControllerDeviceAdded { which, .. } => events.extend(self.plug(which)),
                Native::ControllerDeviceRemoved { which, .. } => {
                    self.open.retain(|gamepad| gamepad.device != which);
                    events.push(Event::gamepad_plug(which, false));
                }
                Native::ControllerButtonDown { which, button, .. } => {
                    events.extend(press(which, button, true))
                }
                Native::ControllerButtonUp { which, button, .. } => {
                    events.extend(press(which, button, false))
                }
                Native::ControllerAxisMotion { which, axis: native, value, .. } => {
                    let Some(gamepad) = self.open.iter_mut().find(|gamepad| gamepad.device == which) else {
                        continue;
                    };
                    let (axis, part) = axis_of(native);
                    let position = &mut gamepad.axes[axis.0 as usize];
                    position[part] = value.into();
                    if let Some((_, _, index)) = awaits_y
                        .take()
                        .filter(|(device, stick, _)| (*device, *stick, part) == (which, axis, 1))
                    {
                        events.remove(index);
                    }
                    awaits_y = (part == 0).then_some((which, axis, events.len()));
                    events.push(Event::gamepad_axis(which, axis, position[0], position[1]));
                }
                Native::JoyDeviceAdded { which, .. } if !self.subsystem.is_game_controller(which) => {
                    eprintln!(
                        "SDL has no mapping for joystick {which}; give it one in SDL_GAMECONTROLLERCONFIG"
                    );
                }
                _ => {}
            }
        }
    }

    pub fn name(&self, device: u32) -> Option<String> {
        self.open.iter().find(|gamepad| gamepad.device == device).map(|gamepad| gamepad.controller.name())
    }

    fn plug(&mut self, index: u32) -> Option<Event> {
        let opened = self.subsystem.open(index);
        let controller =
            opened.inspect_err(|reason| eprintln!("cannot open gamepad {index}: {reason}")).ok()?;
        let device = controller.instance_id();
        // SDL may announce one twice.
        self.name(device).is_none().then(|| {
            self.open.push(Gamepad { device, controller, axes: Default::default() });
            Event::gamepad_plug(device, true)
        })
    }
}

fn axis_of(axis: Axis) -> (GamepadAxis, usize) {
    match axis {
        Axis::LeftX => (GamepadAxis::LEFT_STICK, 0),
        Axis::LeftY => (GamepadAxis::LEFT_STICK, 1),
        Axis::RightX => (GamepadAxis::RIGHT_STICK, 0),
        Axis::RightY => (GamepadAxis::RIGHT_STICK, 1),
        Axis::TriggerLeft => (GamepadAxis::LEFT_TRIGGER, 0),
        Axis::TriggerRight => (GamepadAxis::RIGHT_TRIGGER, 0),
    }
}

/// The contract numbers its buttons as SDL does, up to the D-pad.
fn press(device: u32, button: Button, down: bool) -> Option<Event> {
    let button = GamepadButton(button as u32);
    (button.0 <= GamepadButton::RIGHT.0).then(|| Event::gamepad_button(device, button, down))
}
