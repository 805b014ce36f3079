//! Says which characters a terminal can show, and replaces the others.

use arcade_api::View;

/// Each character of a group is shown as the group's stand-in, which is in Windows Glyph List 4.
const STAND_INS: [(&str, char); 40] = [
    ("━┄┅┈┉╌╍╴╶╸╺╼╾", '─'),
    ("┃┆┇┊┋╎╏╵╷╹╻╽╿▏▎▕", '│'),
    ("┍┎┏╭", '┌'),
    ("┑┒┓╮", '┐'),
    ("┕┖┗╰", '└'),
    ("┙┚┛╯", '┘'),
    ("┝┞┟┠┡┢┣", '├'),
    ("┥┦┧┨┩┪┫", '┤'),
    ("┭┮┯┰┱┲┳", '┬'),
    ("┵┶┷┸┹┺┻", '┴'),
    ("┽┾┿╀╁╂╃╄╅╆╇╈╉╊╋", '┼'),
    ("╱", '/'),
    ("╲", '\\'),
    ("╳✗✕", '×'),
    ("▔▘▝◤◥", '▀'),
    ("▂▃▅▖▗◢◣", '▄'),
    ("▆▇▉▊▙▛▜▟", '█'),
    ("▍▋", '▌'),
    ("▚▞", '▒'),
    ("▁", '_'),
    ("▶▷▸", '►'),
    ("◀◁◂", '◄'),
    ("△▴", '▲'),
    ("▽▾", '▼'),
    ("◆", '♦'),
    ("◇", '◊'),
    ("◉", '●'),
    ("◎◯", '○'),
    ("◖", '('),
    ("◗", ')'),
    ("★☆✦✧", '*'),
    ("♡❤", '♥'),
    ("✓✔", '√'),
    ("∴∵", ':'),
    ("⇐", '←'),
    ("⇒", '→'),
    ("⇑", '↑'),
    ("⇓", '↓'),
    ("◼", '■'),
    ("◻", '□'),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyphs {
    Ascii,
    /// The classic Windows console has one font, and borrows no glyph from another.
    Basic,
    All,
}

impl Glyphs {
    /// Returns the view in which a lib gets text that it can show.
    pub fn view(self) -> View {
        if self == Self::Ascii { View::ASCII_CELLS } else { View::CELLS }
    }

    pub(crate) fn shown(self, glyph: char) -> char {
        if self != Self::Basic || glyph < '←' {
            return glyph;
        }
        STAND_INS.iter().find(|(group, _)| group.contains(glyph)).map_or(glyph, |(_, stand_in)| *stand_in)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_and_block_becomes_one_that_a_console_font_has() {
        let in_every_font = "─│┌┐└┘├┤┬┴┼═║╒╓╔╕╖╗╘╙╚╛╜╝╞╟╠╡╢╣╤╥╦╧╨╩╪╫╬▀▄█▌▐░▒▓/\\×_";
        for glyph in '─'..='▟' {
            assert!(in_every_font.contains(Glyphs::Basic.shown(glyph)), "{glyph}");
            assert_eq!(Glyphs::All.shown(glyph), glyph);
        }
        assert_eq!(String::from_iter("╭▶é▀Ц日".chars().map(|glyph| Glyphs::Basic.shown(glyph))), "┌►é▀Ц日");
    }
}
