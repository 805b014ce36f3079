//! A line of text.

use super::{Canvas, Drawable};
use crate::abi::{Color, Command, CommandKind, DrawFlags, Growable, Str};
use std::borrow::Cow;

/// One line of text, a cell for each character. Control characters are shown, never obeyed.
#[derive(Clone, Debug)]
pub struct Text<'a> {
    text: Cow<'a, str>,
    font: &'a str,
    color: Color,
    background: Color,
    alignment: DrawFlags,
    has_player_names: bool,
    wrap_width: Option<i32>,
    pub(super) position: (f32, f32),
}

impl<'a> Text<'a> {
    /// Makes white text that starts at its position.
    pub fn new(text: impl Into<Cow<'a, str>>) -> Self {
        let (color, background, alignment, has_player_names, wrap_width, position) = Default::default();
        Self {
            text: text.into(),
            font: "",
            color,
            background,
            alignment,
            has_player_names,
            wrap_width,
            position,
        }
    }

    /// Sets the colour of the letters.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets the font, such as `title.fnt`. A terminal shows its own letters all the same.
    #[must_use]
    pub fn font(self, font: &'a str) -> Self {
        Self { font, ..self }
    }

    /// Sets the colour behind the letters.
    #[must_use]
    pub fn background(self, background: Color) -> Self {
        Self { background, ..self }
    }

    /// Makes it as many lines as it needs: one for each newline, and more where it would be wider than `width`
    /// pixels. Each line is aligned by itself.
    #[must_use]
    pub fn wrapped(self, width: i32) -> Self {
        Self { wrap_width: Some(width), ..self }
    }

    /// Lets the arcade show a player's name where the text says `PLAYER 1` or `P1`, and so on. A name takes at most
    /// 8 cells, and the text keeps its middle. It works in the built-in font.
    #[must_use]
    pub fn with_player_names(self) -> Self {
        Self { has_player_names: true, ..self }
    }

    /// Makes the position the middle of the line.
    #[must_use]
    pub fn centered(self) -> Self {
        Self { alignment: DrawFlags::CENTER, ..self }
    }

    /// Makes the position the end of the line.
    #[must_use]
    pub fn right_aligned(self) -> Self {
        Self { alignment: DrawFlags::RIGHT, ..self }
    }
}

impl Drawable for Text<'_> {
    fn draw_on(&self, canvas: &mut Canvas) {
        let details = Command {
            flags: self.alignment | DrawFlags::PLAYER_NAMES.when(self.has_player_names),
            color: self.color,
            background: self.background,
            name: Str::new(self.font),
            text: Str::new(&self.text),
            ..Command::ZERO
        };
        let Some(width) = self.wrap_width else {
            return canvas.queue(CommandKind::TEXT, self.position, details);
        };
        let (measure, (x, mut y)) = (canvas.measure().font(self.font), self.position);
        let (_, line_height) = measure.text("");
        measure.for_each_line(&self.text, width, &mut |line| {
            canvas.queue(CommandKind::TEXT, (x, y), Command { text: Str::new(line), ..details });
            y += line_height as f32;
        });
    }
}
