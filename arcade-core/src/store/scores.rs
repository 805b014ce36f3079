//! The score table: one row for each run.

use super::{Database, Subject};
use anyhow::Result;
use rusqlite::{OptionalExtension, params};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Score {
    #[serde(skip)]
    pub id: i64,
    pub game: String,
    pub mode: String,
    /// The name of the file that was played.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub content: String,
    pub player: String,
    pub score: i64,
    /// RFC 3339, in UTC.
    pub date: String,
    /// It was rewound or loaded.
    pub assisted: bool,
}

pub struct NewScore<'a> {
    pub run: u64,
    pub subject: Subject,
    pub player: &'a str,
    pub score: i64,
    pub assisted: bool,
    pub replay: Option<Vec<u8>>,
}

impl Score {
    /// The day in the user's time zone.
    pub fn day(&self) -> String {
        let local = |moment: jiff::Timestamp| {
            moment.to_zoned_datetime(jiff::tz::TimeZone::system()).date().to_string()
        };
        self.date.parse().map_or_else(|_| self.date.clone(), local)
    }
}

impl Database {
    /// Records a score and returns its rank in its mode, from 1; among equals the earlier is better.
    /// A run that is taken up again keeps one row, its best, and there is no rank if this is not that.
    pub fn add_score(&self, new: NewScore) -> Result<Option<usize>> {
        self.write("the score", |database| {
            let (run, Subject { game, mode, content }) = (new.run.cast_signed(), &new.subject);
            database.execute(
                "INSERT INTO scores (run, game, mode, player, score, date, assisted, replay, content)
                 VALUES (?1, ?2, ?3, ?4, ?5, strftime('%Y-%m-%dT%H:%M:%SZ'), ?6, ?7, ?8)
                 ON CONFLICT (run) DO UPDATE SET (player, score, date, assisted, replay) = (?4, ?5, excluded.date, ?6, ?7)
                 WHERE ?5 > score OR (?5 = score AND ?6 <= assisted)",
                params![run, game, mode, new.player, new.score, new.assisted, new.replay, content],
            )?;
            let rank = "SELECT (SELECT count(*) FROM scores
                            WHERE (game, mode, content) = (ours.game, ours.mode, ours.content)
                            AND (score > ours.score OR (score = ours.score AND id <= ours.id)))
                        FROM scores AS ours WHERE run = ?1 AND score = ?2";
            let rank = database.query_row(rank, params![run, new.score], |row| row.get::<_, u32>(0)).optional()?;
            Ok(rank.map(|rank| rank as usize))
        })
    }

    /// The best `limit` of one mode.
    pub fn best_scores(&self, subject: &Subject, limit: u32) -> Result<Vec<Score>> {
        self.scores(
            "WHERE (game, mode, content) = (?1, ?2, ?3) ORDER BY score DESC, id LIMIT ?4",
            params![subject.game, subject.mode, subject.content, limit],
        )
    }

    /// Every score of one game or of all, best first.
    pub fn all_scores(&self, game: Option<&str>) -> Result<Vec<Score>> {
        self.scores("WHERE ?1 IS NULL OR game = ?1 ORDER BY score DESC, id", params![game])
    }

    pub fn replay_of(&self, score: &Score) -> Result<Option<Vec<u8>>> {
        self.read("the replay", |database| {
            Ok(database.query_row("SELECT replay FROM scores WHERE id = ?1", [score.id], |row| row.get(0))?)
        })
    }

    fn scores(&self, clauses: &'static str, values: &[&dyn rusqlite::ToSql]) -> Result<Vec<Score>> {
        self.read("the scores", |database| {
            let mut query = database.prepare(&format!(
                "SELECT id, game, mode, substr(content, 1, instr(content, '/') - 1), player, score, date, assisted
                 FROM scores {clauses}"
            ))?;
            let rows = query.query_map(values, |row| {
                let (id, game, mode, content, player, score, date, assisted) = row.try_into()?;
                Ok(Score { id, game, mode, content, player, score, date, assisted })
            })?;
            Ok(rows.collect::<Result<_, _>>()?)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rusqlite::Connection;

    fn snake(mode: &str) -> Subject {
        Subject { game: "snake".into(), mode: mode.into(), content: String::new() }
    }

    fn score<'a>(run: u64, mode: &'a str, player: &'a str, score: i64) -> NewScore<'a> {
        NewScore { run, subject: snake(mode), player, score, assisted: false, replay: Some(vec![7; 9000]) }
    }

    #[test]
    fn scores_rank_within_their_mode_and_names_stay_text() {
        let dir = tempfile::tempdir().unwrap();
        let database = Database::at(dir.path().join("new/arcade.db"));
        assert_eq!(database.all_scores(None).unwrap(), []);
        let sly = "'); DROP TABLE scores; --";
        let runs = [
            score(1, "wrap", "Ada", 90),
            score(2, "classic", "Ada", 50),
            score(3, "classic", sly, 70),
            score(u64::MAX, "classic", "Zoé", 50),
        ];
        assert_eq!(runs.map(|run| database.add_score(run).unwrap()), [1, 1, 1, 3].map(Some));
        let players: Vec<_> =
            database.best_scores(&snake("classic"), 5).unwrap().into_iter().map(|row| row.player).collect();
        assert_eq!(players, [sly, "Ada", "Zoé"]);
    }

    #[test]
    fn each_content_has_a_table_of_its_own() {
        let dir = tempfile::tempdir().unwrap();
        let database = Database::at(dir.path().join("arcade.db"));
        let subject = |content: &str| Subject { content: content.into(), ..snake("classic") };
        for (run, content, points) in [(1, "a.map/01", 90), (2, "a.map/02", 50), (3, "", 10)] {
            let new = NewScore { subject: subject(content), ..score(run, "", "Ada", points) };
            assert_eq!(database.add_score(new).unwrap(), Some(1));
        }
        let table = database.best_scores(&subject("a.map/02"), 5).unwrap();
        assert_eq!(table.iter().map(|row| (&*row.content, row.score)).collect::<Vec<_>>(), [("a.map", 50)]);
    }

    #[test]
    fn a_run_keeps_one_row_with_its_best_score() {
        let dir = tempfile::tempdir().unwrap();
        let database = Database::at(dir.path().join("arcade.db"));
        let add = |points, assisted| {
            database.add_score(NewScore { assisted, ..score(1, "wrap", "Ada", points) }).unwrap()
        };
        let rows = || {
            database.all_scores(None).unwrap().iter().map(|row| (row.score, row.assisted)).collect::<Vec<_>>()
        };
        assert_eq!([add(50, false), add(40, true), add(50, true)], [Some(1), None, Some(1)]);
        assert_eq!(rows(), [(50, false)]);
        add(60, true);
        assert_eq!(rows(), [(60, true)]);
    }

    #[test]
    fn a_damaged_newer_or_foreign_file_is_named_and_left_alone() {
        let dir = tempfile::tempdir().unwrap();
        let [text, torn, newer, foreign] =
            ["text", "torn", "newer", "foreign"].map(|name| dir.path().join(name));
        std::fs::write(&text, "this is not a database, whatever its name says").unwrap();
        Database::at(torn.clone()).add_score(score(1, "wrap", "Ada", 1)).unwrap();
        let mut bytes = std::fs::read(&torn).unwrap();
        bytes[5 * 4096..6 * 4096].fill(0xff);
        std::fs::write(&torn, bytes).unwrap();
        Connection::open(&newer).unwrap().pragma_update(None, "user_version", 99).unwrap();
        Connection::open(&foreign).unwrap().execute_batch("CREATE TABLE recipes (name)").unwrap();
        for (path, cause) in [
            (text, "not a database"),
            (torn, "damaged"),
            (newer, "newer arcade"),
            (foreign, "another program"),
        ] {
            let before = std::fs::read(&path).unwrap();
            let fault = format!(
                "{:#}",
                Database::at(path.clone()).add_score(score(2, "wrap", "Ada", 1)).unwrap_err()
            );
            assert!(fault.contains(cause) && fault.contains(path.to_str().unwrap()), "{fault}");
            assert_eq!(std::fs::read(&path).unwrap(), before);
        }
    }
}
