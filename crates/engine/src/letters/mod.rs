//! Letter by Letter: guess a hidden word or phrase before seven lamps go out.

pub(crate) mod answer;
mod event;
mod judge;
mod library;
mod puzzle;

pub use event::{Board, LettersEvent, Places};
pub use puzzle::Puzzle;

use crate::{
    Command, Deal, Event, Expectation, Expects, Game, GameId, Lexicon, Outcome, Table, Utterance, View,
};
use puzzle::Pending;

/// The total that makes a finished pack "a glowing night" (L14).
const GLOWING: u32 = 40;

/// The rules of Letter by Letter.
#[derive(Clone, Debug)]
pub struct LetterByLetter {
    lexicon: Lexicon,
}

impl LetterByLetter {
    /// The game, played with the words of `lexicon`.
    pub fn new(lexicon: &Lexicon) -> Self {
        LetterByLetter { lexicon: lexicon.clone() }
    }

    /// Every built-in puzzle.
    pub fn library() -> impl Iterator<Item = &'static Puzzle> {
        library::LIBRARY.iter().map(|entry| &entry.puzzle)
    }
}

impl Game for LetterByLetter {
    type Puzzle = Puzzle;

    fn id(&self) -> GameId {
        GameId::LETTERS
    }

    fn deal(&self, deal: &mut Deal) -> Vec<Puzzle> {
        library::deal(deal, &self.lexicon)
    }

    fn key(&self, puzzle: &Puzzle) -> String {
        library::key(&puzzle.answer)
    }

    fn open(&self, puzzle: &Puzzle, number: usize) -> Event {
        let (category, words) = (puzzle.category.clone(), puzzle.answer.words());
        LettersEvent::Opening {
            number,
            category,
            letters: words.concat().len(),
            words: words.len(),
            lamps: puzzle.lamps,
        }
        .into()
    }

    fn play(&self, puzzle: &mut Puzzle, said: &Utterance, table: &mut Table) -> Outcome {
        judge::Judge { puzzle, said, lexicon: &self.lexicon, table }.decide()
    }

    fn reveal(&self, puzzle: &Puzzle) -> Event {
        LettersEvent::Revealed { answer: puzzle.answer.text.clone() }.into()
    }

    fn recap(&self, puzzle: &Puzzle, number: usize, total: u32) -> Event {
        LettersEvent::Recap {
            number,
            category: puzzle.category.clone(),
            board: puzzle.board(),
            lamps: puzzle.lamps,
            total,
        }
        .into()
    }

    fn claims(&self, puzzle: &Puzzle, said: &Utterance) -> bool {
        judge::is_right(puzzle, said, &self.lexicon) || judge::answers_question(puzzle, said)
    }

    fn question(&self, puzzle: &Puzzle) -> Option<Event> {
        let question = match *puzzle.pending.as_ref()? {
            Pending::Confirm(letter) => LettersEvent::AskConfirm { letter },
            Pending::WithWord { .. } => LettersEvent::AskWithWord,
            Pending::LetterOrAnswer { letter, .. } => LettersEvent::AskLetterOrAnswer { letter },
            Pending::Spelling => LettersEvent::AskSpelling,
            Pending::HintOffer => LettersEvent::AskHint,
            Pending::LastLampHint => LettersEvent::AskLastLampHint,
        };
        Some(question.into())
    }

    fn drop_question(&self, puzzle: &mut Puzzle) {
        puzzle.pending = None;
    }

    fn expectation(&self, puzzle: &Puzzle) -> Expectation {
        let mut expectation = Expectation::of(Expects::Letter);
        expectation.length = Some(puzzle.answer.letters().len());
        match puzzle.pending {
            None => {}
            Some(Pending::WithWord { denied }) => expectation.denied = denied,
            Some(Pending::Confirm(letter)) => {
                expectation.expects = Expects::YesNo;
                expectation.confirming = Some(letter);
            }
            Some(Pending::HintOffer | Pending::LastLampHint) => expectation.expects = Expects::YesNo,
            Some(Pending::LetterOrAnswer { .. }) => expectation.expects = Expects::Choice,
            Some(Pending::Spelling) => expectation.expects = Expects::Spelling,
        }
        expectation
    }

    fn view(&self, puzzle: &Puzzle, over: bool) -> View {
        let tile = |letter: &crate::Letter| {
            if over || puzzle.tried.contains(letter) { letter.to_string() } else { "_".into() }
        };
        let words: Vec<String> =
            puzzle.answer.words().iter().map(|word| word.iter().map(tile).collect()).collect();
        View {
            category: Some(puzzle.category.clone()),
            lamps: Some(puzzle.lamps),
            board: Some(words.join(" ")),
            misses: puzzle.misses(),
            ..View::default()
        }
    }

    fn review(&self, puzzle: &Puzzle, command: Command) -> Option<Event> {
        match command {
            Command::ReadBack | Command::Example | Command::GiveUp => Some(self.reveal(puzzle)),
            Command::Hidden => None,
            _ => judge::fact(puzzle, command).map(Event::from),
        }
    }

    fn is_outstanding(&self, total: u32) -> bool {
        total >= GLOWING
    }
}
