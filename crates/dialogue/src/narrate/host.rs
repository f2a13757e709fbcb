//! The host's events as lines.

use super::{
    Speech,
    line::{Lines, text},
};
use plotspeaks_engine::{Command, Expects, GameId, HostEvent, Player};

pub(super) fn say(event: &HostEvent, lines: Lines) -> Speech {
    use HostEvent::*;
    let line = |key: &str| lines.line(key);
    let name_of = |game: &GameId| lines.of_game(game.as_str()).say("name");
    let this_game = || lines.say("name");
    let all = |names: &[String]| lines.join(names.iter().map(|name| text(name)), "and");
    let called = |player: &Player| {
        player.name.as_deref().map_or_else(|| line("unnamed_player").number("seat", player.seat).say(), text)
    };
    let filled = match event {
        Welcome => line("welcome"),
        AskGame { games } => line("ask_game").with("games", lines.join(games.iter().map(name_of), "or")),
        Describe { game } => return lines.of_game(game.as_str()).say("description"),
        LevelSet { level } => line("level_set").text("level", &level.to_string()),
        DailySet => line("daily_set"),
        Unfinished { game, puzzle, total } => {
            line("unfinished").with("game", name_of(game)).number("puzzle", *puzzle).number("total", *total)
        }
        AskResume => line("ask_resume"),
        AskIntro => line("ask_intro").with("game", this_game()),
        Intro { beat } => lines.line(format!("intro_{beat}")),
        AskCheckIn { beat } => lines.line(format!("ask_check_in_{beat}")),
        ColdOpen { names } => {
            let key = if names.is_empty() { "cold_open" } else { "cold_open_named" };
            let mut speech = line(key).with("game", this_game()).with("names", all(names)).say();
            speech.add_sentence(lines.say("scene"));
            return speech;
        }
        AskName => line("ask_name"),
        AskSecondName => line("ask_second_name"),
        Greet { names } => line("greet").with("names", all(names)),
        TwoTeams { names } => line("two_teams").with("names", all(names)),
        Nameless => line("nameless"),
        AskAnyoneElse => line("ask_anyone_else"),
        Renamed { name } => line("renamed").text("name", name),
        AskMove { player: None } => line("prompt"),
        AskMove { player: Some(player) } => line("prompt_named").with("player", called(player)),
        Points { points: 0, total } => line("no_points").number("total", *total),
        Points { points, total } => line("points").number("points", *points).number("total", *total),
        AskGoOn => line("ask_go_on"),
        AskFinish => line("ask_finish"),
        Finishing => line("finishing"),
        AskQuit => line("ask_quit"),
        Total { total, played, outstanding } => {
            line(if *outstanding { "total_outstanding" } else { "total" })
                .number("total", *total)
                .number("played", *played)
        }
        NonePlayed => line("none_played"),
        Best { title, points } => line("best").text("title", title).number("points", *points),
        AskAnother => line("ask_another"),
        NewRound => line("new_round"),
        AskFeedback => line("ask_feedback"),
        AskStars => line("ask_stars"),
        AskProblems => line("ask_problems"),
        AskMessage => line("ask_message"),
        FeedbackKept => line("feedback_kept"),
        Thanks => line("thanks"),
        AskMenuOrAgain => line("ask_menu_or_again").with("game", this_game()),
        Farewell => line("farewell"),
        Paused { idle } => line(if *idle { "paused_idle" } else { "paused" }),
        Resumed => line("resumed"),
        StillThere => line("still_there"),
        LeavingSoon { paused } => line(if *paused { "leaving_soon_paused" } else { "leaving_soon" }),
        Unclear => line("unclear"),
        TakeYourTime => line("take_your_time"),
        Acknowledged => line("acknowledged"),
        MoveHelp => line("move_help"),
        CommandHelp => line("command_help"),
        ReplyHelp { expects } => line(match expects {
            Expects::Choice => "help_choice",
            Expects::Menu => "help_menu",
            Expects::Intro => "help_intro",
            Expects::Name => "help_name",
            Expects::Spelling => "help_spelling",
            Expects::Stars => "help_stars",
            Expects::Comment => "help_comment",
            _ => "help_yes_no",
        }),
        Score { played: 0, .. } => line("no_score"),
        Score { total, played } => line("score").number("total", *total).number("played", *played),
        WhoseTurn { player: None } => line("your_turn"),
        WhoseTurn { player: Some(player) } => line("whose_turn").with("player", called(player)),
        Adjusted { change } => line(match change {
            Command::Slower => "slower",
            Command::Faster => "faster",
            Command::Louder => "louder",
            _ => "quieter",
        }),
        AtLimit => line("at_limit"),
        _ => line("not_now"),
    };
    filled.say()
}
