//! `history.jsonl` and `feedback.jsonl`: one versioned record a line, only ever added to.

use super::Folder;
use jiff::{ZonedDateTime, civil::Date};
use plotspeaks_engine::{Day, Feedback, RoundResult};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{Read, Seek, SeekFrom, Write},
    marker::PhantomData,
    path::PathBuf,
};

const VERSION: u32 = 1;

/// A record and the day that it was made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dated<T> {
    version: u32,
    pub date: Date,
    #[serde(flatten)]
    pub record: T,
}

pub struct Journal<T> {
    folder: Folder,
    path: PathBuf,
    /// Past this size the file replaces the previous one and starts again.
    most_bytes: Option<u64>,
    records: PhantomData<T>,
}

pub fn today() -> Date {
    ZonedDateTime::now().date()
}

pub fn day_of(date: Date) -> Day {
    Day((date.duration_since(Date::constant(1970, 1, 1)).as_hours() / 24) as i32)
}

impl Journal<RoundResult> {
    pub fn history(folder: &Folder) -> Self {
        Journal {
            folder: folder.clone(),
            path: folder.file("history.jsonl"),
            most_bytes: None,
            records: PhantomData,
        }
    }
}

impl Journal<Feedback> {
    pub fn feedback(folder: &Folder, most_bytes: Option<u64>) -> Self {
        Journal {
            folder: folder.clone(),
            path: folder.file("feedback.jsonl"),
            most_bytes,
            records: PhantomData,
        }
    }
}

impl<T: Serialize + DeserializeOwned> Journal<T> {
    fn previous(&self) -> PathBuf {
        self.path.with_extension("previous.jsonl")
    }

    pub fn add(&self, record: T) {
        self.folder.write(|| {
            if self.most_bytes.is_some_and(|most| self.path.metadata().is_ok_and(|about| about.len() > most))
            {
                fs::rename(&self.path, self.previous())?;
            }
            let mut file = File::options().create(true).read(true).append(true).open(&self.path)?;
            // A line torn by a power cut must not swallow this one.
            let mut last = [b'\n'];
            if file.seek(SeekFrom::End(-1)).is_ok() {
                file.read_exact(&mut last)?;
            }
            let line = serde_json::to_string(&Dated { version: VERSION, date: today(), record })?;
            file.write_all(format!("{}{line}\n", if last == [b'\n'] { "" } else { "\n" }).as_bytes())?;
            file.sync_all()
        });
    }

    /// Every record that can be read, oldest first. The others are reported and left where they are.
    pub fn read(&self) -> Vec<Dated<T>> {
        let mut records = Vec::new();
        for path in [self.previous(), self.path.clone()].into_iter().filter(|path| path.exists()) {
            let bytes = fs::read(&path).inspect_err(|error| {
                self.folder.warn(format!("{} cannot be read ({error})", path.display()))
            });
            let text = plotspeaks_engine::decode_text(
                &bytes.unwrap_or_default().into_iter().filter(|&byte| byte != 0).collect::<Vec<_>>(),
            );
            let mut unread = Vec::new();
            for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
                match serde_json::from_str::<Dated<T>>(line) {
                    Ok(dated) if dated.version <= VERSION => records.push(dated),
                    _ => unread.push(number),
                }
            }
            if let Some(first) = unread.first() {
                let (path, count) = (path.display(), unread.len());
                self.folder.warn(format!("{path} has damaged or newer records ({count}, from line {first}); they are left alone and not shown"));
            }
        }
        records
    }
}

/// Runs of consecutive days.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Streaks {
    /// The run that reaches today, or yesterday, since today may still be played.
    pub current: usize,
    pub longest: usize,
}

impl Streaks {
    /// Of the daily pack.
    pub fn daily(history: &[Dated<RoundResult>], today: Date) -> Self {
        Self::of(history.iter().filter_map(|round| round.record.daily), day_of(today))
    }

    /// Of any round at all.
    pub fn playing(history: &[Dated<RoundResult>], today: Date) -> Self {
        Self::of(history.iter().map(|round| day_of(round.date)), day_of(today))
    }

    fn of(days: impl Iterator<Item = Day>, today: Day) -> Self {
        let days = Vec::from_iter(days.map(|day| i64::from(day.0)).collect::<BTreeSet<_>>());
        let runs = || days.chunk_by(|a, b| b - a == 1);
        let is_alive =
            |run: &&[i64]| run.contains(&today.0.into()) || run.contains(&(i64::from(today.0) - 1));
        Streaks {
            current: runs().find(is_alive).map_or(0, <[_]>::len),
            longest: runs().map(<[_]>::len).max().unwrap_or(0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_streak_lasts_until_a_whole_day_is_missed() {
        let on = |today| Streaks::of([1, 2, 3, 3, 7, 8].map(Day).into_iter(), Day(today));
        assert_eq!([8, 9, 10].map(|today| on(today).current), [2, 2, 0]);
        assert_eq!(on(10).longest, 3);
        assert_eq!(day_of(Date::constant(2024, 10, 4)), Day(20_000));
    }

    #[test]
    fn a_bounded_journal_keeps_its_newest_records() {
        let folder = tempfile::tempdir().unwrap();
        let journal = Journal::feedback(&Folder::new(folder.path().into()), Some(500));
        for number in 0..50 {
            let mut feedback = Feedback::default();
            feedback.message = Some(number.to_string());
            journal.add(feedback);
        }
        let kept = journal.read();
        assert!((5..15).contains(&kept.len()), "{}", kept.len());
        assert_eq!(kept.last().unwrap().record.message.as_deref(), Some("49"));
    }
}
