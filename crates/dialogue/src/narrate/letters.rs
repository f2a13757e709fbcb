//! Letter by Letter's events as lines.

use super::{
    Speech,
    line::{Line, Lines, letter, text},
};
use crate::listen::vocabulary::{VOCABULARY, ordinal};
use plotspeaks_engine::{
    Letter,
    letters::{Board, LettersEvent, Places},
    number_words,
};

/// From this many places, the count comes first (L4).
const MANY: usize = 4;

pub(super) fn say(event: &LettersEvent, lines: Lines) -> Speech {
    use LettersEvent::*;
    let line = |key: &str| lines.line(key);
    let all = |letters: &[Letter]| lines.join(letters.iter().copied().map(letter), "and");
    let filled = match event {
        Opening { number, category, letters, words, lamps } => {
            line(if *words > 1 { "opening_phrase" } else { "opening" })
                .number("number", *number)
                .text("category", category)
                .number("letters", *letters)
                .number("words", *words)
                .number("lamps", *lamps)
        }
        Hit { letter, places } => found("hit", *letter, places, lines),
        Miss { letter, lamps } => line("miss").letter("letter", *letter).number("lamps", *lamps),
        AlreadyTried { letter, lamps } => {
            line("already_tried").letter("letter", *letter).number("lamps", *lamps)
        }
        WrongSolve { lamps } => line("wrong_solve").number("lamps", *lamps),
        AlreadyWrong { attempt, lamps } => {
            line("already_wrong").text("attempt", attempt).number("lamps", *lamps)
        }
        Solved { answer, last: None } => line("solved").text("answer", answer),
        Solved { answer, last: Some(letter) } => {
            line("solved_by_letter").letter("letter", *letter).text("answer", answer)
        }
        LampsOut { answer, miss: Some(letter) } => {
            line("lamps_out").letter("letter", *letter).text("answer", answer)
        }
        LampsOut { answer, miss: None } => line("hint_and_out").text("answer", answer),
        WrongAndOut { answer } => line("wrong_and_out").text("answer", answer),
        Revealed { answer } => line("revealed").text("answer", answer),
        LettersEvent::Board { board, misses, lamps } => {
            line(if misses.is_empty() { "board_no_misses" } else { "board" })
                .with("board", read_out(board, lines))
                .with("misses", all(misses))
                .number("lamps", *lamps)
        }
        Recap { number, category, board, lamps, total } => line("recap")
            .number("number", *number)
            .text("category", category)
            .with("board", read_out(board, lines))
            .number("lamps", *lamps)
            .number("total", *total),
        Category { category } => line("category").text("category", category),
        Length { words } => line(if words.len() > 1 { "length_phrase" } else { "length" })
            .number("letters", words.iter().sum::<usize>())
            .number("words", words.len())
            .with("lengths", lines.join(words.iter().map(|&length| text(&number_words(length))), "and")),
        Tried { letters } => {
            line(if letters.is_empty() { "tried_none" } else { "tried" }).with("letters", all(letters))
        }
        Hidden { letters } => line("hidden").number("letters", *letters),
        Lamps { lamps } => line("lamps").number("lamps", *lamps),
        Hint { letter, places, lamps } => found("hint", *letter, places, lines).number("lamps", *lamps),
        HintSpent => line("hint_spent"),
        LastLampWarning => line("last_lamp_warning"),
        Encouragement => line("encouragement"),
        Declined => line("declined"),
        TakenBack { lamps } => line("taken_back").number("lamps", *lamps),
        CannotTakeBack => line("cannot_take_back"),
        OneAtATime => line("one_at_a_time"),
        Rude => line("rude"),
        Mismatch { letter, other } => line("mismatch").letter("letter", *letter).letter("other", *other),
        UnclearLetter => line("unclear_letter"),
        UnclearSolve => line("unclear_solve"),
        AskConfirm { letter } => {
            let word = VOCABULARY.letters.get(letter).and_then(|words| words.confirm.as_deref());
            line("ask_confirm").letter("letter", *letter).text("word", word.unwrap_or_default())
        }
        AskWithWord => line("ask_with_word"),
        AskLetterOrAnswer { letter } => line("ask_letter_or_answer").letter("letter", *letter),
        AskSpelling => line("ask_spelling"),
        AskHint => line("ask_hint"),
        AskLastLampHint => line("ask_last_lamp_hint"),
        _ => line("not_now"),
    };
    filled.say()
}

/// The line `key`, or `key_many`, with a letter and all its places.
fn found<'a>(key: &str, letter: Letter, places: &Places, lines: Lines<'a>) -> Line<'a> {
    let count = places.concat().len();
    let by_word =
        places.iter().zip(1_usize..).filter(|(within, _)| !within.is_empty()).map(|(within, word)| {
            lines
                .line(if places.len() > 1 { "places_in_word" } else { "places" })
                .with("ordinals", lines.join(within.iter().map(|&place| text(&ordinal(place))), "and"))
                .number("word", word)
                .say()
        });
    lines
        .line(if count >= MANY { format!("{key}_many") } else { key.to_owned() })
        .letter("letter", letter)
        .number("count", count)
        .with("places", lines.join(by_word, "and"))
}

fn read_out(board: &Board, lines: Lines) -> Speech {
    let words = board.iter().enumerate().flat_map(|(index, word)| {
        let tiles = word.iter().map(move |tile| tile.map_or_else(|| lines.say("blank"), letter));
        (index > 0).then(|| lines.say("next_word")).into_iter().chain(tiles)
    });
    Speech::list(words, None)
}
