//! A picture's colour as it looks from afar.

use arcade_api::Color;

#[derive(Clone, Copy)]
pub struct Shade {
    /// The mean colour, whose opacity is the share that is covered.
    pub mean: Color,
    /// The pixels' brightness lies this far from its mean.
    contrast: u32,
}

impl Shade {
    pub fn of(pixels: impl Iterator<Item = Color> + Clone) -> Self {
        let (mut sums, mut weight, mut count) = ([0; 3], 0, 0);
        for Color { r, g, b, a } in pixels.clone() {
            sums = [(0, r), (1, g), (2, b)].map(|(index, own)| sums[index] + u64::from(own) * u64::from(a));
            (weight, count) = (weight + u64::from(a), count + 1);
        }
        let [r, g, b] = sums.map(|sum: u64| (sum / weight.max(1)) as u8);
        let mean = Color { r, g, b, a: (weight / count.max(1)) as u8 };
        let stray =
            |pixel: Color| u64::from(brightness(pixel).abs_diff(brightness(mean))) * u64::from(pixel.a);
        Self { mean, contrast: (pixels.map(stray).sum::<u64>() / weight.max(1)) as u32 }
    }

    /// Returns whether the two would be taken for the same stuff.
    pub fn is_like(self, other: Self) -> bool {
        let (a, b) = (self.mean, other.mean);
        let apart = [a.r.abs_diff(b.r), a.g.abs_diff(b.g), a.b.abs_diff(b.b)].map(u32::from);
        apart.into_iter().sum::<u32>() + 4 * self.contrast.abs_diff(other.contrast) < 64
    }

    /// Returns whether it fills most of its rectangle.
    pub fn is_full(self) -> bool {
        self.mean.a >= 192
    }

    /// Returns the colour, dark enough for any figure to stand out from it.
    pub fn dimmed(self) -> Color {
        self.scaled(|own| own * 2 / 5)
    }

    /// Returns the colour, light enough to stand out from any that is dimmed.
    pub fn lit(self) -> Color {
        let lift = 140_u8.saturating_sub(self.mean.r.max(self.mean.g).max(self.mean.b));
        self.scaled(|own| own + u32::from(lift))
    }

    fn scaled(self, change: impl Fn(u32) -> u32) -> Color {
        let [r, g, b] = [self.mean.r, self.mean.g, self.mean.b].map(|own| change(own.into()) as u8);
        Color { r, g, b, a: 255 }
    }
}

fn brightness(Color { r, g, b, .. }: Color) -> u32 {
    (2 * u32::from(r) + 5 * u32::from(g) + u32::from(b)) / 8
}
