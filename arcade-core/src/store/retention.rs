//! How many earlier saves are kept. docs/saves-and-replays.md states these bounds.

use super::{SaveEntry, SaveKind, ScoreKey, save_entry};
use anyhow::Result;
use rusqlite::Transaction;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

/// Each rule keeps up to so many saves of one subject and kind.
const LATEST: usize = 20;
const LONGEST_RUNS: usize = 5;
const DAYS: usize = 30;
/// A rule stops early at this size, but not before it has kept `AT_LEAST`.
const MAX_BYTES: u64 = 256 << 20;
const AT_LEAST: usize = 3;

/// Removes the saves that no rule keeps. One that is damaged, or from a newer arcade, always stays.
pub fn prune(database: &Transaction, score_key: &ScoreKey, kind: SaveKind) -> Result<()> {
    for id in surplus(&save_entry::of_kind(database, score_key, kind)?) {
        if kind.envelope().check(&save_entry::data(database, id)?).is_ok() {
            database.execute("DELETE FROM saves WHERE id = ?", [id])?;
        }
    }
    Ok(())
}

/// `entries` are of one subject and kind, newest first.
fn surplus(entries: &[SaveEntry]) -> Vec<i64> {
    let mut kept = HashSet::new();
    let mut keep = |limit: usize, candidates: Vec<&SaveEntry>| {
        let mut bytes = 0;
        for (index, entry) in candidates.into_iter().take(limit).enumerate() {
            bytes += entry.stored_bytes;
            kept.extend((index < AT_LEAST || bytes <= MAX_BYTES).then_some(entry.id));
        }
    };
    // A flood of one sort, such as rewinds or runs that nobody played, must not push out another.
    let mut sorts = HashMap::<_, Vec<_>>::new();
    for entry in entries {
        let is_idle = entry.is_idle && entry.kind == SaveKind::Unfinished;
        let sort = (is_idle, entry.is_displaced, entry.reason.map(|reason| reason.name()));
        sorts.entry(sort).or_default().push(entry);
    }
    sorts.into_values().for_each(|sort| keep(LATEST, sort));

    let (mut runs, versions): (Vec<_>, Vec<_>) =
        entries.iter().partition(|entry| entry.kind == SaveKind::Unfinished);
    runs.sort_by_key(|run| (run.is_idle, Reverse(run.ticks)));
    keep(LONGEST_RUNS, runs);
    let mut days = HashSet::new();
    keep(DAYS, versions.into_iter().filter(|version| days.insert(version.local_date("%F"))).collect());
    entries.iter().map(|entry| entry.id).filter(|id| !kept.contains(id)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Reason;

    /// Returns the ids that stay of `count` entries, of which id 0 is the newest.
    fn kept(kind: SaveKind, count: i64, change: impl Fn(&mut SaveEntry)) -> Vec<i64> {
        let entry = |id| {
            let mut entry = SaveEntry {
                id,
                kind,
                score_key: ScoreKey::default(),
                date: "2026-06-30T12:00:00Z".into(),
                score: None,
                marks: Default::default(),
                ticks: 100,
                is_idle: false,
                is_current: id == 0,
                reason: (kind == SaveKind::Memory && id > 0).then_some(Reason::Play),
                is_displaced: false,
                session: 0,
                memory_base: None,
                serial: -id,
                stored_bytes: 1000,
            };
            change(&mut entry);
            entry
        };
        let surplus = surplus(&(0..count).map(entry).collect::<Vec<_>>());
        (0..count).filter(|id| !surplus.contains(id)).collect()
    }

    #[test]
    fn idle_runs_push_out_no_played_one_and_the_longest_outlast_the_latest() {
        let runs = kept(SaveKind::Unfinished, 100, |run| {
            (run.is_idle, run.ticks) = (run.id < 50, if run.id < 50 { 9999 } else { run.id as u64 });
        });
        assert_eq!(runs, (0..20).chain(50..70).chain(95..100).collect::<Vec<_>>());
    }

    #[test]
    fn a_memory_from_before_a_load_outlasts_any_number_of_rewinds() {
        let memories = kept(SaveKind::Memory, 100, |memory| {
            memory.reason =
                memory.reason.and(Some(if memory.id == 99 { Reason::Load } else { Reason::Rewind }));
        });
        assert_eq!(memories, (0..=20).chain([99]).collect::<Vec<_>>());
    }

    #[test]
    fn a_memory_that_an_older_one_has_replaced_outlasts_any_number_of_harmless_loads() {
        let memories = kept(SaveKind::Memory, 100, |memory| {
            (memory.reason, memory.is_displaced) = (memory.reason.and(Some(Reason::Load)), memory.id == 99);
        });
        assert_eq!(memories, (0..=20).chain([99]).collect::<Vec<_>>());
    }

    #[test]
    fn the_last_version_of_each_of_thirty_days_stays() {
        let memories = kept(SaveKind::Memory, 400, |memory| {
            let noon: jiff::Timestamp = memory.date.parse().unwrap();
            memory.date = (noon - jiff::SignedDuration::from_hours(memory.id / 10 * 48)).to_string();
        });
        assert_eq!(memories, (0..=20).chain((30..300).step_by(10)).collect::<Vec<_>>());
    }

    #[test]
    fn large_states_are_fewer_but_never_under_three() {
        assert_eq!(kept(SaveKind::State, 30, |state| state.stored_bytes = 32 << 20).len(), 8);
        assert_eq!(kept(SaveKind::State, 30, |state| state.stored_bytes = 150 << 20).len(), 3);
    }
}
