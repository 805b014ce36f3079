//! The proxy through which a game queues its frame.

use crate::abi::{self, Array, Command, CommandKind, DrawFlags, Growable};

/// Anything that can be drawn. Implement it for your own types by drawing their parts.
pub trait Drawable {
    /// Queues this on `canvas`.
    fn draw_on(&self, canvas: &mut Canvas);
}

impl<T: Drawable + ?Sized> Drawable for &T {
    fn draw_on(&self, canvas: &mut Canvas) {
        T::draw_on(self, canvas);
    }
}

/// A short-lived proxy for the frame being described. Later things cover earlier ones.
pub struct Canvas<'a> {
    table: &'a abi::Canvas,
    offset: (f32, f32),
    layer: i32,
    hud: bool,
}

impl<'a> Canvas<'a> {
    /// Wraps the core's table.
    ///
    /// # Safety
    /// `table` must be as the contract describes it, and work for `'a`.
    pub unsafe fn from_raw(table: &'a abi::Canvas) -> Self {
        Self { table, offset: (0.0, 0.0), layer: 0, hud: false }
    }

    /// Queues something.
    pub fn draw(&mut self, thing: impl Drawable) -> &mut Self {
        thing.draw_on(self);
        self
    }

    /// A canvas for the HUD, which lies above the whole world and is left out of the menu's preview.
    pub fn hud(&mut self) -> Canvas<'_> {
        Canvas { hud: true, ..*self }
    }

    /// A canvas for another layer. Higher layers cover lower ones; the first is 0.
    pub fn layer(&mut self, layer: i32) -> Canvas<'_> {
        Canvas { layer, ..*self }
    }

    /// A canvas whose origin is moved by so many pixels.
    pub fn offset(&mut self, x: impl Into<f64>, y: impl Into<f64>) -> Canvas<'_> {
        let offset = (self.offset.0 + x.into() as f32, self.offset.1 + y.into() as f32);
        Canvas { offset, ..*self }
    }

    /// Says where the action is, in pixels, for views that cannot show the whole screen.
    pub fn focus(&mut self, x: impl Into<f64>, y: impl Into<f64>) {
        self.queue(CommandKind::FOCUS, (x.into() as f32, y.into() as f32), Command::ZERO);
    }

    /// The best score on record in this mode, before this run.
    pub fn best_score(&self) -> i64 {
        self.table.best_score
    }

    /// Whatever `details` points to must be alive.
    pub(super) fn queue(&mut self, kind: CommandKind, (x, y): (f32, f32), details: Command) {
        let command = Command {
            kind,
            flags: details.flags | DrawFlags::HUD.when(self.hud),
            layer: self.layer,
            x: x + self.offset.0,
            y: y + self.offset.1,
            ..details
        };
        if let Some(queue) = self.table.queue {
            // SAFETY: the table works for as long as we borrow it, and copies the command.
            unsafe { queue(self.table.context, Array::new(&[command])) };
        }
    }
}
