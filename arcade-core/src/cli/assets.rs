//! `arcade assets`: where a reference leads, and what a resource file holds.

use super::outputs::Outputs;
use super::print::json_line;
use crate::assets::{Picture, blend};
use crate::authoring::inspect::GameRoots;
use crate::stderr::complain;
use crate::text::{cut, printable};
use anstyle::{RgbColor, Style};
use anyhow::{Context, Error, Result, ensure};
use arcade_api::Color;
use arcade_formats::{Kind, ResourceRef};
use clap::builder::PossibleValuesParser;
use std::path::{Path, PathBuf};

/// The most columns and rows that a preview takes.
const PREVIEW_SIZE: (usize, usize) = (78, 100);

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the path, from the game's root, that a reference leads to
    Resolve {
        /// Such as ball.spr, @art/ball.png, :flame.par or Map2:flame.spr
        #[arg(value_name = "REF")]
        reference: String,
        /// The map that a bare `:` means
        #[arg(long, value_name = "NAME")]
        namespace: Option<String>,
        /// The kind that is expected, so that a bare name is enough
        #[arg(long, value_parser = PossibleValuesParser::new(Kind::BUILT_IN.iter().map(|kind| kind.name)))]
        kind: Option<String>,
    },
    /// Describe and preview one resource
    Show {
        /// The resource's file
        file: PathBuf,
        /// The game's folder, in which its references are followed [default: guessed from the file's place]
        #[arg(long, value_name = "DIR")]
        root: Option<PathBuf>,
        /// Print JSON
        #[arg(long)]
        json: bool,
        /// Save the preview; for an image, its decoded pixels, and for a Tiled map, its visible layers
        #[arg(long, value_name = "OUT")]
        png: Option<PathBuf>,
        /// For a floor: which draw of interiors to show
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
    },
}

pub fn run(command: Command) -> Result<String> {
    match command {
        Command::Resolve { reference: name, namespace, kind } => {
            let (within, kind) = (namespace.unwrap_or_default(), kind.unwrap_or_default());
            let reference = ResourceRef { name, within, kind, ..ResourceRef::default() };
            resolve(&reference).with_context(|| cut(&reference.name, 200))
        }
        Command::Show { file, root, json, png, seed } => {
            // A path from the root will do as well as one from here.
            let file = root.as_ref().map(|root| root.join(&file)).filter(|_| !file.exists()).unwrap_or(file);
            show(&file, root.as_deref(), json, png.as_deref(), seed)
                .with_context(|| file.display().to_string())
        }
    }
}

fn resolve(reference: &ResourceRef) -> Result<String> {
    let path = reference.paths().map_err(Error::msg)?.swap_remove(0);
    let has_extension = Path::new(&path).extension().is_some();
    ensure!(
        has_extension || reference.name.contains('@'),
        "a bare name needs its kind; add its extension, or --kind"
    );
    Ok(printable(&path) + "\n")
}

fn show(file: &Path, root: Option<&Path>, json: bool, png: Option<&Path>, seed: u64) -> Result<String> {
    let mut inspected = GameRoots::default().locate(file, root)?.inspect()?;
    (inspected.file.seed, inspected.file.needs_picture) = (seed, png.is_some());
    let inputs: Vec<_> = inspected.parts.iter().map(PathBuf::as_path).chain([file]).map(Some).collect();
    Outputs { screenshot: png, ..Outputs::default() }.check(&inputs)?;
    let (kind, mut described) = (inspected.file.asset.kind, inspected.describe()?);
    for warning in inspected.faults.iter().chain(&inspected.warnings).chain(&inspected.unresolved_guesses) {
        complain(&format!("warning: {}: {warning}", file.display()));
    }
    if let Some(path) = png {
        let picture = described.picture.as_ref();
        picture
            .with_context(|| format!("--png: there is no picture of {}", kind.in_words()))?
            .save_png(path)?;
    }
    if json {
        described.facts["kind"] = kind.name.into();
        return Ok(json_line(&described.facts)?);
    }
    let mut text =
        printable(&format!("{}: {}; {}", file.display(), kind.in_words(), described.summary)) + "\n";
    text.extend(
        described
            .details
            .iter()
            .map(|line| format!("  {}", printable(&cut(line, 300))).trim_end().to_owned() + "\n"),
    );
    let has_colors = anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never;
    text.extend(described.picture.iter().filter(|_| has_colors).map(in_half_blocks));
    Ok(text)
}

fn in_half_blocks(picture: &Picture) -> String {
    let step = picture.width.div_ceil(PREVIEW_SIZE.0).max(picture.height.div_ceil(PREVIEW_SIZE.1 * 2)).max(1);
    let color = |x: usize, y: usize| {
        let Color { r, g, b, .. } = blend(Color::NIGHT, picture.get(x, y));
        Some(RgbColor(r, g, b).into())
    };
    let line = |y: usize| {
        let cell = |x: usize| format!("{}▀", Style::new().fg_color(color(x, y)).bg_color(color(x, y + step)));
        format!("  {}{}\n", (0..picture.width).step_by(step).map(cell).collect::<String>(), anstyle::Reset)
    };
    (0..picture.height).step_by(step * 2).map(line).collect()
}
