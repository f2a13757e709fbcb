//! The built-in answers of Letter by Letter.

use crate::sitting::{Sitting, spaced};
use plotspeaks_dialogue::{Listener, Narrator};
use plotspeaks_engine::{
    Expectation, Expects, Lexicon, Reading, Source,
    letters::{LetterByLetter, Puzzle},
};
use std::collections::BTreeSet;

const SMALL_WORDS: &str = " a an and at in is it of on the to ";

/// The answers for which `is_faulty` holds.
fn faulty(is_faulty: impl Fn(&Puzzle) -> bool) -> Vec<&'static str> {
    LetterByLetter::library().filter(|puzzle| is_faulty(puzzle)).map(Puzzle::answer).collect()
}

fn assert_none(answers: &[&str]) {
    assert!(answers.is_empty(), "{answers:?}");
}

#[test]
fn there_are_480_different_answers_in_30_categories_and_about_a_fifth_are_phrases() {
    let answers: BTreeSet<_> =
        LetterByLetter::library().map(|p| spaced(p.answer()).replace(' ', "")).collect();
    let categories: BTreeSet<_> = LetterByLetter::library().map(Puzzle::category).collect();
    let phrases = faulty(|puzzle| puzzle.answer().contains([' ', '-'])).len();
    assert_eq!(answers.len(), LetterByLetter::library().count());
    assert!(answers.len() >= 480 && categories.len() >= 30);
    assert!((15..=27).contains(&(phrases * 100 / answers.len())), "{phrases} of {}", answers.len());
}

#[test]
fn l7_every_answer_passes_as_a_pack_and_can_be_said() {
    assert_none(&faulty(|puzzle| {
        let sitting = Sitting::of_pack(&format!("{}: {}", puzzle.category(), puzzle.answer()));
        let solves = |text: &str| sitting.clone().say(text).scene.total == 7;
        !solves(puzzle.answer()) || !solves(&format!("is it {}", puzzle.answer()))
    }));
    assert_none(&faulty(|puzzle| Lexicon::english().is_rude(puzzle.answer())));
}

#[test]
fn h17_no_category_holds_a_word_of_its_answer() {
    assert_none(&faulty(|puzzle| {
        let category = spaced(puzzle.category());
        let is_named =
            |word: &str| [format!(" {word} "), format!(" {word}s ")].iter().any(|w| category.contains(w));
        spaced(puzzle.answer())
            .split_whitespace()
            .any(|word| !SMALL_WORDS.contains(&format!(" {word} ")) && is_named(word))
    }));
}

#[test]
fn h17_no_answer_is_among_the_narrators_own_words() {
    let script = Narrator::english_source().split("\n[ladder]").next().unwrap();
    let lines = script.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once('"'));
    let mut spoken: String = lines.map(|(_, words)| spaced(words)).collect();
    for letter in "bdeptvmnfs".chars() {
        let mut sitting = Sitting::of_pack("thing: quiz");
        sitting.step(sitting.input(Source::Heard, &letter.to_string()));
        assert_eq!(sitting.turn.expectation.expects, Expects::YesNo, "L3 confirms {letter}");
        spoken += &spaced(&sitting.words());
    }
    assert_none(&faulty(|puzzle| {
        let answer = spaced(puzzle.answer());
        let stem = answer.trim_end().trim_end_matches('s');
        [answer.clone(), format!("{stem} "), format!("{stem}s ")].iter().any(|form| spoken.contains(form))
    }));
}

#[test]
fn l8_no_answer_reads_as_a_command_a_letter_or_small_talk() {
    let expectation = Expectation::of(Expects::Letter);
    assert_none(&faulty(|puzzle| {
        let readings = Listener::english().heard(puzzle.answer(), &expectation).readings;
        !readings.iter().all(|reading| matches!(reading, Reading::Words(_) | Reading::Answer(_)))
    }));
}
