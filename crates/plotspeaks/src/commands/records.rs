//! `stats` and `feedback`.

use crate::{
    storage::{Dated, Folder, Journal, Streaks, today},
    terminal::{print, printable},
};
use plotspeaks_dialogue::Narrator;
use plotspeaks_engine::{Feedback, GameId};

const RECENT_ROUNDS: usize = 10;

/// "1 day", "2 days".
pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

pub fn stats(folder: &Folder) -> anyhow::Result<()> {
    let history = Journal::history(folder).read();
    if history.is_empty() {
        return Ok(print("No rounds have been played yet.")?);
    }
    let narrator = Narrator::english();
    for game in [GameId::LETTERS, GameId::LADDER] {
        let rounds = || history.iter().map(|dated| &dated.record).filter(|round| round.game == game);
        let Some(best) = rounds().map(|round| round.total).max() else { continue };
        let (solved, played): (usize, usize) =
            (rounds().map(|round| round.solved).sum(), rounds().map(|round| round.played).sum());
        let average = rounds().map(|round| f64::from(round.total)).sum::<f64>() / rounds().count() as f64;
        let (name, count) = (narrator.name_of(&game), counted(rounds().count(), "round"));
        print(&format!(
            "{name}: {count}, {solved} of {} solved, best total {best}, average {average:.1}",
            counted(played, "puzzle")
        ))?;
    }
    for (name, streaks) in [
        ("Playing streak", Streaks::playing(&history, today())),
        ("Daily pack streak", Streaks::daily(&history, today())),
    ] {
        print(&format!("{name}: {} (longest {})", counted(streaks.current, "day"), streaks.longest))?;
    }
    print("\nRecent rounds:")?;
    for Dated { date, record: round, .. } in history.iter().rev().take(RECENT_ROUNDS) {
        let kind = if round.daily.is_some() { "daily".into() } else { round.level.to_string() };
        let points = counted(round.total as usize, "point");
        let line = format!(
            "  {date}  {:16}  {kind:6}  {points:>9}  {}",
            narrator.name_of(&round.game),
            round.players.join(" and ")
        );
        print(line.trim_end())?;
    }
    Ok(())
}

pub fn feedback(folder: &Folder, as_csv: bool) -> anyhow::Result<()> {
    const COLUMNS: [&str; 6] = ["date", "game", "players", "stars", "problems", "message"];
    let rows: Vec<_> = Journal::feedback(folder, None).read().into_iter().map(cells).collect();
    if as_csv {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(COLUMNS)?;
        rows.iter().try_for_each(|row| writer.write_record(row.iter().map(|cell| inert(cell))))?;
        return Ok(print(String::from_utf8(writer.into_inner()?)?.trim_end())?);
    }
    if rows.is_empty() {
        print("No feedback has been left yet.")?;
    }
    for row in &rows {
        print(&row[0])?;
        for (column, cell) in COLUMNS.iter().zip(row).skip(1).filter(|(_, cell)| !cell.is_empty()) {
            print(&format!("  {column}: {cell}"))?;
        }
    }
    Ok(())
}

fn cells(Dated { date, record, .. }: Dated<Feedback>) -> [String; 6] {
    let game = record.game.map(|game| game.to_string());
    let stars = record.stars.map(|stars| stars.to_string());
    [Some(date.to_string()), game, Some(record.players.join(" and ")), stars, record.problems, record.message]
        .map(|cell| printable(&cell.unwrap_or_default()).replace('\n', " "))
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. Where
/// the separator is a semicolon, a cell also starts after each of those.
fn inert(cell: &str) -> String {
    let guard = |part: &str| {
        if part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
            format!("'{part}")
        } else {
            part.into()
        }
    };
    cell.split_inclusive(';').map(guard).collect()
}
