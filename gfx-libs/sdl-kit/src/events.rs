//! Translates SDL's events of the mouse and the window into the arcade's.

use arcade_api::{Event, EventKind};
use sdl2::event::{Event as Native, WindowEvent};
use sdl2::mouse::MouseButton;

/// Mouse positions stay in the window's pixels.
pub fn translate(native: Native, is_captured: bool, mut emit: impl FnMut(Event)) {
    let event = match native {
        Native::MouseMotion { xrel, yrel, .. } if is_captured => {
            Some(Event::new(EventKind::MOUSE_DELTA, 0).at(xrel, yrel))
        }
        Native::MouseMotion { x, y, .. } => Some(Event::new(EventKind::MOUSE_MOVE, 0).at(x, y)),
        Native::MouseButtonDown { mouse_btn, x, y, .. } => {
            click(EventKind::MOUSE_DOWN, mouse_btn).map(|event| event.at(x, y))
        }
        Native::MouseButtonUp { mouse_btn, x, y, .. } => {
            click(EventKind::MOUSE_UP, mouse_btn).map(|event| event.at(x, y))
        }
        Native::MouseWheel { y, .. } if y != 0 => Some(Event::new(EventKind::WHEEL, 0).at(0, -y)),
        Native::Quit { .. } => Some(Event::new(EventKind::QUIT, 0)),
        Native::Window { win_event, .. } => match win_event {
            WindowEvent::Close => Some(Event::new(EventKind::QUIT, 0)),
            WindowEvent::FocusGained => Some(Event::new(EventKind::FOCUS, 1)),
            WindowEvent::FocusLost => Some(Event::new(EventKind::FOCUS, 0)),
            WindowEvent::Exposed => Some(Event::new(EventKind::REDRAW, 0)),
            WindowEvent::SizeChanged(width, height) => {
                emit(Event::new(EventKind::RESIZE, 0).at(width, height));
                Some(Event::new(EventKind::REDRAW, 0))
            }
            _ => None,
        },
        _ => None,
    };
    event.into_iter().for_each(emit);
}

fn click(kind: EventKind, button: MouseButton) -> Option<Event> {
    let code = [MouseButton::Left, MouseButton::Right, MouseButton::Middle]
        .iter()
        .position(|known| *known == button)?;
    Some(Event::new(kind, code as u32))
}
