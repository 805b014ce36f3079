//! The selected game's demo, which plays in the menu.

use crate::app::services::Services;
use crate::compose::{Area, Cels, Frame, Placement};
use crate::play::{Run, RunConfig};
use crate::plugin::{FileTypes, RunInputs};
use arcade_api::abi::{GameFlags, TILE};

/// The camera goes this share of the way to its goal in a tick.
const EASING: f32 = 0.08;

#[derive(Default)]
pub struct Preview {
    /// This says why there is no demo.
    pub error: Option<String>,
    run: Option<Run>,
    /// The camera is the middle of the view, in the game's pixels.
    camera: (f32, f32),
    goal: (f32, f32),
}

impl Preview {
    pub fn start(cx: &Services) -> Self {
        let Some((game, config)) = cx.selection.game().zip(cx.selection.config_without_opener()) else {
            return Self::default();
        };
        // The one instance that this process may hold is for play, which is what a debugger is after.
        let mut launcher = cx.launcher.clone();
        launcher.games_in_process.retain(|_| !game.info.flags.has(GameFlags::ONE_INSTANCE));
        let config = RunConfig { demo: true, run_inputs: RunInputs::default(), ..config };
        let run = Run::start(game, &config, &cx.folders, &launcher);
        let error = run.as_ref().err().map(|error| format!("{error:#}"));
        let goal = run.as_ref().map(focus).unwrap_or_default();
        Self { error, run: run.ok(), camera: goal, goal }
    }

    pub fn is_of_no_game(&self) -> bool {
        self.run.is_none() && self.error.is_none()
    }

    /// A game with no demo is taken to open any file.
    pub fn file_types(&self) -> &FileTypes {
        static ANY: FileTypes = FileTypes { endings: Vec::new(), openers: Vec::new() };
        self.run.as_ref().map_or(&ANY, |run| &run.file_types)
    }

    pub fn tick_rate(&self) -> Option<f32> {
        self.run.as_ref().map(|run| run.info.tick_rate)
    }

    /// A game that is over as soon as it starts is not worth starting again and again.
    pub fn wants_restart(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.is_over() && run.ticks as f32 > run.info.tick_rate)
    }

    pub fn tick(&mut self, draw: bool, view: Area) {
        let Some(run) = self.run.as_mut().filter(|run| !run.is_over()) else { return };
        if let Err(error) = if run.is_loading() { run.draw() } else { run.tick(&Default::default(), draw) } {
            (self.error, self.run) = (Some(format!("{error:#}")), None);
            return;
        }
        run.take_cues().for_each(drop);
        // The camera rests until the action nears an edge, since scrolling redraws every cell.
        let (x, y) = focus(run);
        let follow = |camera: &mut f32, goal: &mut f32, action: f32, side: i32| {
            if (action - *goal).abs() > side as f32 * 0.3 {
                *goal = action;
            }
            *camera += (*goal - *camera) * EASING;
        };
        follow(&mut self.camera.0, &mut self.goal.0, x, view.width);
        follow(&mut self.camera.1, &mut self.goal.1, y, view.height);
    }

    /// With `by_tiles`, it scrolls by whole tiles, so that all things fall into cells the same way.
    pub fn add_to(&self, frame: &mut Frame, view: Area, by_tiles: bool, cels: &mut Cels) {
        let Some(run) = &self.run else { return };
        let scroll = |middle: f32, side: i32, whole: i32| {
            let spare = whole - side;
            let start = if spare < 0 { spare / 2 } else { (middle as i32 - side / 2).clamp(0, spare) };
            if by_tiles { (start + TILE / 2).div_euclid(TILE) * TILE } else { start }
        };
        let scroll = (
            scroll(self.camera.0, view.width, run.info.width),
            scroll(self.camera.1, view.height, run.info.height),
        );
        run.add_to(frame, Placement { scroll, with_hud: false, ..run.placement(view) }, cels);
    }
}

fn focus(run: &Run) -> (f32, f32) {
    let (x, y) = run.scene.focus.unwrap_or((run.info.width / 2, run.info.height / 2));
    (x as f32, y as f32)
}
