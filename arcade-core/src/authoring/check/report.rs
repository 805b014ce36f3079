//! What checks find, and who is told.

use super::rules::Rule;
use anyhow::Result;
use serde::Serialize;
use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Passed,
    /// The plugin works, but probably not as its author wants.
    Warning,
    Failed,
    /// The check could not be run here, so nothing is known.
    NotChecked,
    /// The contract does not ask it of this plugin.
    NotNeeded,
}

#[derive(Serialize)]
pub struct Finding {
    pub check: &'static str,
    pub status: Status,
    /// This says what was seen, and may quote a plugin or a file.
    pub detail: String,
    pub rule: &'static str,
    pub mend: &'static str,
}

/// An observer is told of each finding as soon as it is made.
pub trait Observer {
    /// The findings that follow are about `path`.
    fn begin(&mut self, path: &Path);
    fn found(&mut self, finding: Finding);
}

/// The result of a check that has not failed. A failed check returns an error instead.
pub struct Verdict(Status, String);

pub fn passed(detail: impl Into<String>) -> Result<Verdict> {
    Ok(Verdict(Status::Passed, detail.into()))
}

pub fn warning(detail: impl Into<String>) -> Result<Verdict> {
    Ok(Verdict(Status::Warning, detail.into()))
}

pub fn not_checked(reason: impl Into<String>) -> Result<Verdict> {
    Ok(Verdict(Status::NotChecked, reason.into()))
}

pub fn not_needed(reason: impl Into<String>) -> Result<Verdict> {
    Ok(Verdict(Status::NotNeeded, reason.into()))
}

/// A list keeps the findings about one path.
impl Observer for Vec<Finding> {
    fn begin(&mut self, _path: &Path) {}

    fn found(&mut self, finding: Finding) {
        self.push(finding);
    }
}

/// The usual advice is for a plugin's author, and names what an adapted game does not have.
pub struct AdaptedAdvice<'a>(pub &'a mut dyn Observer);

impl Observer for AdaptedAdvice<'_> {
    fn begin(&mut self, path: &Path) {
        self.0.begin(path);
    }

    fn found(&mut self, finding: Finding) {
        let mend = "It was written for another arcade, and can be mended only in its own project.";
        self.0.found(Finding { mend, ..finding });
    }
}

pub struct Report<'a>(pub &'a mut dyn Observer);

impl Report<'_> {
    pub fn begin(&mut self, path: &Path) {
        self.0.begin(path);
    }

    pub fn judge(&mut self, rule: &Rule, result: Result<Verdict>) -> Status {
        let Verdict(status, detail) =
            result.unwrap_or_else(|error| Verdict(Status::Failed, format!("{error:#}")));
        self.0.found(Finding { check: rule.name, status, detail, rule: rule.rule, mend: rule.mend });
        status
    }

    pub fn add(&mut self, findings: Vec<Finding>) {
        findings.into_iter().for_each(|finding| self.0.found(finding));
    }

    /// Leaves `rules` unchecked, for one reason.
    pub fn skip<'r>(&mut self, rules: impl IntoIterator<Item = &'r Rule>, reason: &str) {
        for rule in rules {
            self.judge(rule, not_checked(reason));
        }
    }
}
