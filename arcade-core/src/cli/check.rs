//! `arcade check`: its arguments, and its findings as text or JSON.

use super::play_options::key_and_value;
use super::print::json_line;
use crate::authoring::check::{CheckOptions, Finding, Observer, Status, check};
use crate::plugin::{Catalog, Content, Search};
use crate::store::Folders;
use crate::text::{counted, pad, printable};
use anstyle::{AnsiColor, Style};
use anyhow::{Result, ensure};
use serde::Serialize;
use std::io::Write;
use std::path::{Path, PathBuf};

const STATUS_WIDTH: usize = 11;
const NAME_WIDTH: usize = 16;
/// A finding's text starts in this column.
const MARGIN: usize = 2 + STATUS_WIDTH + 2 + NAME_WIDTH + 2;
const BOLD: Style = Style::new().bold();

#[derive(clap::Args, Default)]
pub struct Arguments {
    /// A plugin or its id, a resource file, or a folder of either
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Fail also for a warning, and for what cannot be checked here
    #[arg(long)]
    strict: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// An option to create games with
    #[arg(long = "option", value_name = "KEY=VALUE", value_parser = key_and_value)]
    options: Vec<(String, String)>,
    /// A file for the games that open one; without it, only their demos are played
    #[arg(long, value_name = "FILE")]
    content: Option<PathBuf>,
    /// A folder whose files override the games' own
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
}

pub fn run(
    mut arguments: Arguments,
    folders: &Folders,
    plugins: &[PathBuf],
    discover: impl Fn(&[&str]) -> Result<Catalog>,
) -> Result<()> {
    arguments.paths =
        arguments.paths.into_iter().map(|path| plugin_with_id(&path, &discover).unwrap_or(path)).collect();
    check_all(arguments, folders, plugins)
}

/// Checks one file as `arcade check` does with no options.
pub fn check_plugin(file: &Path, folders: &Folders) -> Result<()> {
    check_all(Arguments { paths: vec![file.to_owned()], ..Arguments::default() }, folders, &[])
}

fn check_all(arguments: Arguments, folders: &Folders, plugins: &[PathBuf]) -> Result<()> {
    let Arguments { paths, strict, json, options, content, assets } = arguments;
    if let Some(folder) = &assets {
        ensure!(folder.is_dir(), "--assets: {} is not a folder", folder.display());
    }
    let content = content.as_deref().map(|path| Content::read(path, folders)).transpose()?;
    let supplies = CheckOptions {
        options,
        content,
        assets,
        folders: folders.clone(),
        plugins: plugins.to_vec(),
        search: Search::new(folders, &[], &[])?,
    };
    let mut printer = Printer { subjects: Vec::new(), quiet: json };
    for path in paths {
        check(&path, &supplies, &mut printer);
    }
    // Where nobody reads on, the exit status still counts.
    let _ = match json {
        true => std::io::stdout().write_all(json_line(&printer.subjects)?.as_bytes()),
        false => writeln!(anstream::stdout(), "{}", printer.summary()),
    };

    let failed = printer.count(Status::Failed);
    ensure!(failed == 0, "{} failed", counted(failed, "check"));
    let open = printer.count(Status::Warning) + printer.count(Status::NotChecked);
    ensure!(!strict || open == 0, "--strict: {} warned or could not be made", counted(open, "check"));
    Ok(())
}

fn plugin_with_id(name: &Path, discover: impl Fn(&[&str]) -> Result<Catalog>) -> Option<PathBuf> {
    let id = name.to_str().filter(|id| !id.contains(['/', '.']) && !name.exists())?;
    let catalog = discover(&[id]).ok()?;
    let game = catalog.game(id).map(|index| catalog.games[index].path.clone());
    game.or_else(|_| catalog.lib(id).map(|index| catalog.libs[index].path.clone())).ok()
}

#[derive(Serialize)]
struct PathReport {
    path: String,
    checks: Vec<Finding>,
}

struct Printer {
    subjects: Vec<PathReport>,
    quiet: bool,
}

impl Observer for Printer {
    fn begin(&mut self, path: &Path) {
        let (path, gap) = (path.to_string_lossy(), if self.subjects.is_empty() { "" } else { "\n" });
        self.print(&format!("{gap}{BOLD}{}{BOLD:#}\n", printable(&path)));
        self.subjects.push(PathReport { path: path.into(), checks: Vec::new() });
    }

    fn found(&mut self, finding: Finding) {
        let Some(subject) = self.subjects.last_mut() else { return };
        let text = lines(&finding, subject.checks.last(), page_width());
        subject.checks.push(finding);
        self.print(&text);
    }
}

impl Printer {
    fn print(&self, text: &str) {
        if !self.quiet {
            let _ = anstream::stdout().write_all(text.as_bytes());
        }
    }

    fn count(&self, status: Status) -> usize {
        self.subjects
            .iter()
            .flat_map(|subject| &subject.checks)
            .filter(|found| found.status == status)
            .count()
    }

    fn summary(&self) -> String {
        let part = |status| {
            let (count, (_, style)) = (self.count(status), look(status));
            let words = match status {
                Status::Failed => format!("{count} failed"),
                Status::Warning => counted(count, "warning"),
                Status::NotChecked => format!("{count} not checked"),
                _ => format!("{count} passed"),
            };
            (count > 0).then(|| format!("{style}{words}{style:#}"))
        };
        let parts = [Status::Passed, Status::Failed, Status::Warning, Status::NotChecked].map(part);
        format!("\n{}", parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

fn look(status: Status) -> (&'static str, Style) {
    match status {
        Status::Passed => ("ok", AnsiColor::Green.on_default()),
        Status::Warning => ("warning", AnsiColor::Yellow.on_default().bold()),
        Status::Failed => ("FAILED", AnsiColor::Red.on_default().bold()),
        Status::NotChecked => ("not checked", AnsiColor::Cyan.on_default()),
        Status::NotNeeded => ("not needed", Style::new().dimmed()),
    }
}

/// Returns `None` for a file or a pipe, where whole lines are easier to search.
fn page_width() -> Option<usize> {
    crate::platform::Terminal::columns().filter(|columns| *columns >= MARGIN + 20)
}

fn lines(finding: &Finding, before: Option<&Finding>, width: Option<usize>) -> String {
    let Finding { check, status, detail, rule, mend } = finding;
    let (word, style) = look(*status);
    let is_ditto = *status == Status::NotChecked && before.is_some_and(|before| before.detail == *detail);
    let detail = wrapped(if is_ditto { "likewise" } else { detail }, MARGIN, width);
    let mut text = format!("  {style}{word:>STATUS_WIDTH$}{style:#}  {}  {detail}\n", pad(check, NAME_WIDTH));
    // Ten broken sprites need the rule once.
    let was_told = before.is_some_and(|before| (before.check, before.status) == (*check, *status));
    if [Status::Failed, Status::Warning].contains(status) && !was_told {
        for (label, words) in [("rule:", rule), ("mend:", mend)] {
            let indent = 2 + STATUS_WIDTH + 4;
            text += &format!("{:indent$}{BOLD}{label}{BOLD:#} {}\n", "", wrapped(words, indent + 6, width));
        }
    }
    text
}

/// Wraps a text that starts in column `margin`.
fn wrapped(text: &str, margin: usize, width: Option<usize>) -> String {
    let options = textwrap::Options::new(width.map_or(usize::MAX, |width| width - margin));
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    let lines = text.lines().map(|line| textwrap::fill(&printable(line), &options));
    lines.collect::<Vec<_>>().join("\n").replace('\n', &format!("\n{:margin$}", ""))
}
