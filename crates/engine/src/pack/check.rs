//! Turns a draft into a playable pack, or into its faults.

use super::{Draft, Entry, Fault, MOST_PUZZLES, Pack, PackError};
use crate::{
    Lexicon,
    ladder::{self, Refusal, route},
    letters::{
        self,
        answer::{Answer, MOST_LETTERS, MOST_WORDS},
    },
    text,
};
use std::sync::Arc;

/// Any longer, and a puzzle's opening would no longer be brief.
const MOST_CATEGORY_WORDS: usize = 8;
const MOST_CATEGORY_CHARACTERS: usize = 80;
const MOST_TITLE_CHARACTERS: usize = 120;

pub(super) fn check(draft: Draft, lexicon: &Lexicon) -> Result<Pack, PackError> {
    let Draft { title, entries, mut faults } = draft;
    if let Some((line, _)) = entries.get(MOST_PUZZLES) {
        let message = format!(
            "a pack holds at most {MOST_PUZZLES} puzzles and this one has {}; split it here",
            entries.len()
        );
        return Err(PackError(vec![Fault::at(*line, message)]));
    }
    let (mut letters, mut ladders) = (Vec::new(), Vec::new());
    let for_letters = matches!(entries.first(), Some((_, Entry::Letters { .. })));
    for (line, entry) in entries {
        let checked =
            match entry {
                Entry::Letters { category, answer, aliases } if for_letters => {
                    letters_puzzle(&category, &answer, &aliases, lexicon).map(|puzzle| letters.push(puzzle))
                }
                Entry::Ladder { start, end, par, example } if !for_letters => {
                    ladder_puzzle(&start, &end, par, example, lexicon).map(|puzzle| ladders.push(puzzle))
                }
                _ => Err("this puzzle is for the other game than the first one; give each game its own pack"
                    .into()),
            };
        faults.extend(checked.err().map(|message| Fault::at(line, message)));
    }
    if faults.is_empty() && letters.is_empty() && ladders.is_empty() {
        let hint = if title.is_some() {
            "the first line is taken as a title, and no puzzle follows"
        } else {
            "the pack has no puzzles"
        };
        faults.push(Fault::at(
            1,
            format!("{hint}; write \"category: answer\", or two words of one length as in \"cold to warm\""),
        ));
    }
    if !faults.is_empty() {
        faults.sort_by_key(|fault| fault.line);
        faults.truncate(MOST_PUZZLES);
        return Err(PackError(faults));
    }
    let title =
        title.map(|title| title.chars().filter(|c| !c.is_control()).take(MOST_TITLE_CHARACTERS).collect());
    Ok(Pack { title, letters: Arc::new(letters), ladders: Arc::new(ladders) })
}

fn letters_puzzle(
    category: &str,
    answer: &str,
    aliases: &[String],
    lexicon: &Lexicon,
) -> Result<letters::Puzzle, String> {
    let (category, text) = (spoken_form(category), spoken_form(answer));
    let words = text::plain_words(&text);
    let letters = words.concat().len();
    let is_foreign =
        |c: char| c.is_alphabetic() && !matches!(c, '\0'..='\u{2ff}' | '\u{1e00}'..='\u{1eff}' | 'ﬀ'..='ﬆ');
    let fault = if category.is_empty() {
        "the category is missing; write \"category: answer\"".into()
    } else if category.split(' ').count() > MOST_CATEGORY_WORDS
        || category.chars().count() > MOST_CATEGORY_CHARACTERS
    {
        format!(
            "the category is too long to say briefly; keep it to {MOST_CATEGORY_WORDS} words and {MOST_CATEGORY_CHARACTERS} characters"
        )
    } else if text.chars().any(is_foreign) {
        "the answer has letters that cannot be guessed; write it with A to Z, with or without accents".into()
    } else if letters == 0 {
        "the answer has no letters; write \"category: answer\"".into()
    } else if words.concat().contains(|c: char| c.is_ascii_digit()) {
        "the answer has digits, which cannot be guessed; write the number in words".into()
    } else if letters > MOST_LETTERS || words.len() > MOST_WORDS {
        format!(
            "the answer has {letters} letters in {} words; shorten it to at most {MOST_LETTERS} letters and {MOST_WORDS} words",
            words.len()
        )
    } else if [&category, &text].into_iter().chain(aliases).any(|text| lexicon.is_rude(text)) {
        "this puzzle has a rude word; change it, or allow the word in the settings".into()
    } else {
        return Ok(letters::Puzzle::new(
            category,
            Answer { text, aliases: aliases.iter().map(|alias| text::phrase(alias)).collect() },
        ));
    };
    Err(fault)
}

/// Text all in capitals is lowered, or a voice would spell it out.
fn spoken_form(written: &str) -> String {
    let phrase = text::phrase(written);
    if phrase.contains(char::is_lowercase) { phrase } else { phrase.to_lowercase() }
}

fn ladder_puzzle(
    start: &str,
    end: &str,
    par: Option<usize>,
    example: Option<Vec<String>>,
    lexicon: &Lexicon,
) -> Result<ladder::Puzzle, String> {
    let plain = |word: &str| text::plain_words(word).concat().chars().take(MOST_LETTERS).collect::<String>();
    let (start, end) = (plain(start), plain(end));
    if lexicon.is_rude(&start) || lexicon.is_rude(&end) {
        return Err("this ladder has a rude word; change it, or allow the word in the settings".into());
    }
    if start.len() != end.len() {
        return Err(format!(
            "\"{start}\" has {} letters and \"{end}\" has {}; choose two words of one length",
            start.len(),
            end.len()
        ));
    }
    if start == end {
        return Err("the start and the end are the same word; change one of them".into());
    }
    if let Some(unknown) = [&start, &end].into_iter().find(|word| !lexicon.accepts(word)) {
        return Err(format!(
            "\"{unknown}\" is not in the word list; change it, or allow the word in the settings"
        ));
    }
    let Some(shortest) = ladder::solve(&start, &end, lexicon) else {
        return Err(format!("no ladder leads from \"{start}\" to \"{end}\"; choose other words"));
    };
    let fewest = shortest.len() - 1;
    if let Some(par) = par.filter(|&par| par != fewest) {
        return Err(format!(
            "the par is {fewest}, not {par} ({}); correct it, or leave it out",
            shortest.join(", ")
        ));
    }
    let Some(example) = example else { return Ok(ladder::Puzzle::new(shortest)) };
    let example: Vec<_> = example.iter().map(|word| plain(word)).collect();
    match example_fault(&example, &shortest, lexicon) {
        None => Ok(ladder::Puzzle::new(example)),
        Some(fault) => Err(fault + "; correct it, or leave the example out"),
    }
}

/// Why `example` is not as good a ladder as `shortest`, if it is not.
fn example_fault(example: &[String], shortest: &[String], lexicon: &Lexicon) -> Option<String> {
    let (start, end) = (shortest.first()?, shortest.last()?);
    if example.first() != Some(start) || example.last() != Some(end) {
        return Some(format!("the example must run from \"{start}\" to \"{end}\""));
    }
    let (steps, par) = (example.len() - 1, shortest.len() - 1);
    if steps != par {
        return Some(format!(
            "the example takes {steps} steps, but the par is {par} ({})",
            shortest.join(", ")
        ));
    }
    (1..example.len()).find_map(|at| {
        let (before, word) = (&example[at - 1], &example[at]);
        Some(match route::refusal(&example[..at], word, lexicon)? {
            Refusal::Rude => "the example has a rude word".into(),
            Refusal::NotAWord => format!("\"{word}\" in the example is not in the word list"),
            _ => format!("\"{word}\" in the example is not one letter away from \"{before}\""),
        })
    })
}
