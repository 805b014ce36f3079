//! Fits a screen into a terminal that is one row short, as under tmux's status line.
//!
//! Two neighbouring rows share one, and each column shows the more telling of its two cells. The pair is the
//! one in which least is hidden, and stays for as long as it will do, since moving it shifts the picture.

use super::surface::{COVERED, SPACE};
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH};
use arcade_api::{Cell, Color};
use std::collections::HashMap;

/// A screen of fewer rows has none to spare.
const MIN_ROWS: usize = 12;
/// A look that at most this many cells have is that of a thing, and any other is scenery.
const MAX_RARE: u32 = 24;
/// The running mean of a pair's loss takes this share from each frame.
const SMOOTHING: f32 = 1.0 / 256.0;
/// Each row between a pair and the nearer edge counts as this much loss, since the action is in the middle.
const DISTANCE_LOSS: f32 = 1.0;
/// A pair counts as this much loss at the game's focus, and less up to half a screen away.
const FOCUS_LOSS: f32 = 3.0;
/// The fold moves only if its pair loses half as much again as another, and this much more.
const MARGIN: f32 = 8.0;
/// When this many letters have left the screen, a panel that the fold made way for has gone.
const PANEL_LETTERS: usize = 20;

/// Returns the rows that a terminal must have for a screen of `rows`.
pub fn fewest_rows(rows: usize) -> usize {
    rows - usize::from(rows >= MIN_ROWS)
}

/// The later of two roles shows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Ground,
    Scenery,
    /// This is a space beside a word.
    Gap,
    Thing,
    Word,
    /// This is a space beside a label.
    Padding,
    /// The last two are a thing and a word of the HUD, the menu or a dialog.
    Icon,
    Label,
}

/// The game's world as it was painted, before anything was laid over it.
#[derive(Default)]
pub(super) struct PaintedWorld {
    pub cells: Vec<Cell>,
    pub focus_row: Option<i32>,
}

#[derive(Clone, Copy, Default)]
struct Pair {
    /// The letters and digits that it hides in this frame, behind others that matter as much.
    lost_letters: usize,
    /// The running mean of the cells of things that it hides.
    loss: f32,
}

/// Keeps the place of the fold, and its memory, from one frame to the next.
#[derive(Default)]
pub struct RowFold {
    /// This row and the next are folded.
    row: usize,
    /// The labels had this many letters when the row was chosen.
    label_letters: usize,
    pairs: Vec<Pair>,
    counts: HashMap<(u32, Color), u32, foldhash::fast::FixedState>,
    /// Each cell has its role, and the number of cells that do not look like it.
    ranks: Vec<(Role, u32)>,
    /// Each column of the folded row has the role of its cell, and whether that is the lower one.
    shown: Vec<(Role, bool)>,
}

impl RowFold {
    pub fn row(&self) -> usize {
        self.row
    }

    /// Maps a pixel of the folded screen to the one that shows there.
    pub fn unfolded(&self, (x, y): (i32, i32)) -> (i32, i32) {
        let top = self.row as i32 * CELL_HEIGHT;
        let shown = usize::try_from(x / CELL_WIDTH).ok().and_then(|column| self.shown.get(column));
        let is_lower = match shown {
            _ if !(top..top + CELL_HEIGHT).contains(&y) => y > top,
            Some((role, is_lower)) if *role > Role::Ground => *is_lower,
            // Empty ground belongs to the row that is nearer the middle.
            _ => self.row < self.pairs.len() / 2,
        };
        (x, y.saturating_add(if is_lower { CELL_HEIGHT } else { 0 }))
    }

    pub(super) fn apply(&mut self, cells: &mut Vec<Cell>, columns: usize, world: &PaintedWorld) {
        self.rank(cells, columns, &world.cells);
        self.choose(cells, columns, world.focus_row);
        let start = self.row * columns;
        self.shown.clear();
        for upper in start..start + columns {
            let lower = upper + columns;
            // The two halves of a wide character stay together.
            let is_lower = match self.shown.last() {
                Some((_, was_lower)) if cells[if *was_lower { lower } else { upper }].glyph == COVERED => {
                    *was_lower
                }
                _ => self.ranks[lower] > self.ranks[upper],
            };
            let source = if is_lower { lower } else { upper };
            let is_orphan =
                cells[source].glyph == COVERED && self.shown.last().is_none_or(|left| left.1 != is_lower);
            cells[upper] =
                Cell { glyph: if is_orphan { SPACE } else { cells[source].glyph }, ..cells[source] };
            self.shown.push((self.ranks[source].0, is_lower));
        }
        cells.drain(start + columns..start + 2 * columns);
    }

    fn rank(&mut self, cells: &[Cell], columns: usize, world: &[Cell]) {
        let look = |cell: &Cell| (cell.glyph, if cell.glyph == SPACE { cell.background } else { cell.color });
        self.counts.clear();
        cells.iter().for_each(|cell| *self.counts.entry(look(cell)).or_default() += 1);
        self.ranks.clear();
        for (index, cell) in cells.iter().enumerate() {
            let (line, count) = (&cells[index - index % columns..][..columns], self.counts[&look(cell)]);
            let is_over = world.get(index).is_none_or(|under| under.glyph != cell.glyph);
            let role = match (is_in_word(line, index % columns), cell.glyph) {
                (true, _) if is_over => Role::Label,
                (true, _) => Role::Word,
                (false, glyph) if count <= MAX_RARE && is_over && glyph != SPACE => Role::Icon,
                _ if count <= MAX_RARE => Role::Thing,
                (false, SPACE) => Role::Ground,
                _ => Role::Scenery,
            };
            self.ranks.push((role, cells.len() as u32 - count));
        }
        for right in (1..cells.len()).filter(|index| index % columns != 0) {
            for (space, beside) in [(right - 1, right), (right, right - 1)] {
                let role = match self.ranks[beside].0 {
                    Role::Label if cells[space].glyph == SPACE => Role::Padding,
                    Role::Word if cells[space].glyph == SPACE => Role::Gap,
                    _ => continue,
                };
                self.ranks[space].0 = self.ranks[space].0.max(role);
            }
        }
    }

    fn choose(&mut self, cells: &[Cell], columns: usize, focus_row: Option<i32>) {
        let count = cells.len() / columns - 1;
        let label_letters = self.ranks.iter().filter(|(role, _)| *role == Role::Label).count();
        let is_first = self.pairs.len() != count || label_letters + PANEL_LETTERS <= self.label_letters;
        self.pairs.resize(count, Pair::default());
        for (row, pair) in self.pairs.iter_mut().enumerate() {
            let distance =
                focus_row.map_or(1.0, |focus| 2.0 * (focus as f32 - row as f32).abs() / count as f32);
            let (mut letters, mut loss) = (0, FOCUS_LOSS * (1.0 - distance).max(0.0));
            for upper in row * columns..(row + 1) * columns {
                let lower = upper + columns;
                let (hidden, shown) =
                    if self.ranks[lower] > self.ranks[upper] { (upper, lower) } else { (lower, upper) };
                let is_a_tie = self.ranks[hidden].0 == self.ranks[shown].0;
                match self.ranks[hidden].0 {
                    Role::Word | Role::Label if is_a_tie => letters += 1,
                    Role::Word | Role::Label => loss += 2.0,
                    _ if cells[upper] == cells[lower] => {}
                    // A speck is most often a star or a spark.
                    Role::Thing if ['·', '.'].map(u32::from).contains(&cells[hidden].glyph) => loss += 0.25,
                    Role::Thing | Role::Icon => loss += 1.0,
                    Role::Scenery if is_a_tie => loss += 0.25,
                    _ => {}
                }
            }
            pair.lost_letters = letters;
            pair.loss = if is_first { loss } else { pair.loss + (loss - pair.loss) * SMOOTHING };
        }
        let cost = |row: usize| {
            let Pair { lost_letters, loss } = self.pairs[row];
            (lost_letters, loss + row.min(count - 1 - row) as f32 * DISTANCE_LOSS)
        };
        let best = (0..count).fold(0, |best, row| if cost(row) < cost(best) { row } else { best });
        if is_first || (cost(best).0, cost(best).1 * 1.5 + MARGIN) < cost(self.row) {
            (self.row, self.label_letters) = (best, label_letters);
        }
    }
}

/// A lone letter, or a run of the same one, is more often a sprite than a word.
fn is_in_word(line: &[Cell], column: usize) -> bool {
    let is_letter =
        |cell: &&Cell| cell.glyph == COVERED || char::from_u32(cell.glyph).is_some_and(char::is_alphanumeric);
    let own = &line[column];
    let before = line[..column].iter().rev().take(2).take_while(is_letter);
    let mut beside = before.chain(line[column + 1..].iter().take(2).take_while(is_letter));
    char::from_u32(own.glyph).is_some_and(|glyph| glyph.is_ascii_digit())
        || is_letter(&own) && beside.any(|other| other.glyph != own.glyph)
}

#[cfg(test)]
mod tests {
    use super::*;

    const COLUMNS: usize = 40;

    /// Folds a screen that has these lines at its top and its bottom, and returns its rows. `_` is the right
    /// half of a wide character.
    fn folded(fold: &mut RowFold, top: &[&str], bottom: &[&str]) -> Vec<String> {
        let middle = vec![""; MIN_ROWS - top.len() - bottom.len()];
        let text: String =
            [top, &middle, bottom].concat().iter().map(|line| format!("{line:COLUMNS$}")).collect();
        let cell = |glyph| Cell { glyph, color: Color::WHITE, background: Color::NIGHT };
        let mut cells = text.replace('_', "\0").chars().map(u32::from).map(cell).collect();
        fold.apply(&mut cells, COLUMNS, &PaintedWorld::default());
        let line = |row: &[Cell]| String::from_iter(row.iter().filter_map(|cell| char::from_u32(cell.glyph)));
        cells.chunks(COLUMNS).map(|row| line(row).trim_end().replace('\0', "_")).collect()
    }

    #[test]
    fn words_lie_on_the_wall_beneath_them_and_the_mouse_finds_both() {
        let (mut fold, wall) = (RowFold::default(), "#".repeat(COLUMNS));
        let rows = folded(&mut fold, &["   SCORE 7", &wall, "@"], &[&wall]);
        assert_eq!(rows.len(), MIN_ROWS - 1);
        assert_eq!([&rows[0][..14], &rows[1], &rows[10]], ["## SCORE 7 ###", "@", &wall]);
        let row_under =
            |(column, row)| fold.unfolded((column * CELL_WIDTH, row * CELL_HEIGHT)).1 / CELL_HEIGHT;
        assert_eq!([(3, 0), (0, 0), (0, 1), (39, 10), (0, -1)].map(row_under), [0, 1, 2, 11, -1]);
    }

    #[test]
    fn the_fold_moves_at_once_for_a_word_and_not_for_a_passing_thing() {
        let mut fold = RowFold::default();
        folded(&mut fold, &["SCORE", ""], &[]);
        assert_eq!(folded(&mut fold, &["SCORE", "<*>    @"], &[])[0], "SCORE  @");
        assert_eq!(folded(&mut fold, &["SCORE", "TIME"], &["end"])[..2], ["SCORE", "TIME"]);
        assert_eq!(folded(&mut fold, &["SCORE", ""], &["end"])[..2], ["SCORE", ""]);
    }

    #[test]
    fn it_is_chosen_anew_when_a_panel_goes() {
        let mut fold = RowFold::default();
        folded(&mut fold, &["SCORE", "Press any key to start playing", "right now"], &[]);
        assert_ne!(fold.row(), 0);
        folded(&mut fold, &["SCORE"], &[]);
        assert_eq!(fold.row(), 0);
    }

    #[test]
    fn a_wide_character_stays_whole() {
        let mut fold = RowFold::default();
        folded(&mut fold, &[], &[]);
        assert_eq!(folded(&mut fold, &["日_ @", " *  本_"], &[])[0], "日_ @本_");
    }
}
