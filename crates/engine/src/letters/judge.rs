//! Picks among the readings of an utterance, in the order of L8.

use super::{
    LettersEvent, Puzzle,
    answer::{Attempt, MOST_LETTERS, MOST_WORDS},
    puzzle::{Hint, Pending},
};
use crate::{Choice, Command, Letter, Lexicon, Outcome, Reading, Table, Utterance};

/// The letters that are confirmed when spoken without a word (L3).
const CONFIRMED: &str = "bdeptvmnfs";

pub(super) struct Judge<'a> {
    pub puzzle: &'a mut Puzzle,
    pub said: &'a Utterance,
    pub lexicon: &'a Lexicon,
    pub table: &'a mut Table,
}

pub(super) fn is_right(puzzle: &Puzzle, said: &Utterance, lexicon: &Lexicon) -> bool {
    said.readings.iter().any(|reading| match reading {
        Reading::Words(text) | Reading::Answer(text) => {
            let attempt = Attempt::new(text);
            puzzle.answer.is(&attempt) || said.is_spoken() && puzzle.answer.sounds_like(&attempt, lexicon)
        }
        _ => false,
    }) || said.spelling().is_some_and(|letters| puzzle.answer.is(&Attempt::new(&letters)))
}

pub(super) fn answers_question(puzzle: &Puzzle, said: &Utterance) -> bool {
    match puzzle.pending {
        Some(Pending::Confirm(_) | Pending::HintOffer | Pending::LastLampHint) => said.is_yes_or_no(),
        Some(Pending::LetterOrAnswer { .. }) => {
            said.has(&Reading::No) || said.readings.iter().any(|r| matches!(r, Reading::Choice(_)))
        }
        _ => false,
    }
}

impl Judge<'_> {
    pub fn decide(mut self) -> Outcome {
        if !self.said.is_clear() {
            return self.unclear();
        }
        let before = self.puzzle.clone();
        let pending = self.puzzle.pending.take();
        self.puzzle.unclear_solves = 0;
        let outcome = self.correct().unwrap_or_else(|| self.clear(pending));
        if outcome == Outcome::Unclear && self.table.passes == 0 {
            *self.puzzle = before;
        }
        outcome
    }

    /// Whether it was right plays no part here: nearness must never change how a guess is heard.
    fn unclear(&mut self) -> Outcome {
        let length = self.puzzle.answer.letters().len();
        let is_solve = self.said.answer().is_some()
            || self.said.spelling().is_some_and(|letters| letters.len() == length)
            || self.said.bare_words().is_some_and(|text| Attempt::new(text).has_length(length));
        if self.puzzle.pending == Some(Pending::Spelling) {
            self.puzzle.pending = None;
            self.puzzle.unclear_solves = 0;
        } else if self.said.is_conversation() {
            // The question stands.
        } else if self.said.letter().is_some() {
            if !matches!(self.puzzle.pending, Some(Pending::Confirm(_))) {
                self.table.say(LettersEvent::UnclearLetter);
            }
        } else if is_solve {
            self.puzzle.unclear_solves = self.puzzle.unclear_solves.saturating_add(1);
            self.puzzle.pending = (self.puzzle.unclear_solves > 1).then_some(Pending::Spelling);
            self.table.say(LettersEvent::UnclearSolve);
        }
        Outcome::Unclear
    }

    /// Takes a slip back (L15). `None` leaves the rest of the utterance to be judged.
    fn correct(&mut self) -> Option<Outcome> {
        let slip = self.puzzle.slip.take();
        if self.said.asks(Command::NotAGuess) || self.said.asks(Command::Undo) {
            match slip {
                Some(slip) => self.puzzle.take_back(&slip, self.table),
                None => self.table.say(LettersEvent::CannotTakeBack),
            }
            return Some(Outcome::Continues);
        }
        let slip = slip.filter(|_| self.said.has(&Reading::Correction))?;
        let is_same = slip.letter.is_some() && slip.letter == self.said.letter().map(|(letter, _)| letter);
        if !is_same {
            self.puzzle.take_back(&slip, self.table);
        }
        None
    }

    fn clear(&mut self, pending: Option<Pending>) -> Outcome {
        if is_right(self.puzzle, self.said, self.lexicon) {
            return self.puzzle.win(None, self.table);
        }
        if let Some(outcome) = pending.as_ref().and_then(|pending| self.reply(pending)) {
            return outcome;
        }
        if let Some(outcome) = self.said.commands().find_map(|(command, _)| self.command(command, &pending)) {
            return outcome;
        }
        if let Some((letter, word)) = self.said.letter() {
            return self.guess(letter, word, &pending);
        }
        if let Some(letters) = self.said.spelling() {
            return self.spelled(&letters, pending == Some(Pending::Spelling));
        }
        if self.said.has_command() {
            self.puzzle.pending = pending;
            self.table.say(crate::HostEvent::NotNow);
            return Outcome::Continues;
        }
        match self.said.words() {
            Some(text) if !self.said.is_conversation() => self.words(text),
            _ => Outcome::Unclear,
        }
    }

    fn reply(&mut self, pending: &Pending) -> Option<Outcome> {
        let said = self.said;
        let letter = self.said.letter();
        let is_move = letter.is_some() || said.answer().is_some() || said.spelling().is_some();
        let yes = said.has(&Reading::Yes) && !is_move;
        let no = said.has(&Reading::No) && !is_move;
        // "No, B" to "B as in boat?" can only be the same mishearing again.
        let denies = |asked| said.has(&Reading::No) && said.is_spoken() && letter == Some((asked, None));
        match pending {
            Pending::Confirm(asked) if yes => return Some(self.puzzle.guess(*asked, true, self.table)),
            Pending::Confirm(asked) if no || denies(*asked) => {
                self.puzzle.pending = Some(Pending::WithWord { denied: Some(*asked) });
            }
            Pending::HintOffer | Pending::LastLampHint if yes || said.asks(Command::Hint) => {
                return Some(self.puzzle.give_hint(self.table));
            }
            Pending::LetterOrAnswer { letter, spoken, .. }
                if said.has(&Reading::Choice(Choice::TheLetter)) =>
            {
                return Some(self.puzzle.guess(*letter, *spoken, self.table));
            }
            Pending::LetterOrAnswer { text, spoken, .. } if said.has(&Reading::Choice(Choice::TheAnswer)) => {
                return Some(self.puzzle.solve_wrongly(&Attempt::new(text), *spoken, self.table));
            }
            _ if no || said.has(&Reading::Choice(Choice::Neither)) => self.table.say(LettersEvent::Declined),
            _ => return None,
        }
        Some(Outcome::Continues)
    }

    fn command(&mut self, command: Command, pending: &Option<Pending>) -> Option<Outcome> {
        let puzzle = &mut *self.puzzle;
        let event = match command {
            Command::Skip => return Some(Outcome::Skipped),
            Command::Hint if puzzle.hint == Hint::Spent => LettersEvent::HintSpent,
            Command::Hint if puzzle.lamps > 1 => return Some(puzzle.give_hint(self.table)),
            Command::Hint => {
                puzzle.pending = Some(Pending::LastLampHint);
                LettersEvent::LastLampWarning
            }
            Command::Stuck => {
                puzzle.offer_hint();
                LettersEvent::Encouragement
            }
            _ => {
                let fact = fact(puzzle, command)?;
                puzzle.pending.clone_from(pending);
                fact
            }
        };
        self.table.say(event);
        Some(Outcome::Continues)
    }

    fn guess(&mut self, letter: Letter, word: Option<&str>, pending: &Option<Pending>) -> Outcome {
        let spoken = self.said.is_spoken();
        let Some(word) = word else {
            let asked_once = matches!(pending, Some(Pending::WithWord { .. }))
                || *pending == Some(Pending::Confirm(letter));
            let is_doubtful = spoken && CONFIRMED.contains(letter.lower());
            if is_doubtful && !asked_once && !self.puzzle.tried.contains(&letter) {
                self.puzzle.pending = Some(Pending::Confirm(letter));
                return Outcome::Continues;
            }
            return self.puzzle.guess(letter, spoken, self.table);
        };
        // The recogniser chose the spelling of the word: "K as in night" was "knight".
        let agrees =
            spoken && self.lexicon.sound_alikes(word).iter().any(|alike| alike.starts_with(letter.lower()));
        match Letter::of(word).next().filter(|initial| *initial != letter && !agrees) {
            None => self.puzzle.guess(letter, spoken, self.table),
            Some(initial) if initial.is_confusable_with(letter) => {
                self.puzzle.guess(initial, spoken, self.table)
            }
            Some(other) => {
                self.puzzle.pending = Some(Pending::WithWord { denied: None });
                self.table.say(LettersEvent::Mismatch { letter, other });
                Outcome::Continues
            }
        }
    }

    fn spelled(&mut self, letters: &str, asked: bool) -> Outcome {
        let whole = Attempt::new(letters);
        let shaped = self.puzzle.answer.shape(letters);
        let could_be_answer = shaped.is_some() || self.said.answer().is_some();
        if let Some(words) = shaped.filter(|words| words.is_real(self.lexicon)) {
            return self.solve(&words);
        }
        if asked || self.lexicon.is_rude(letters) || (could_be_answer && whole.is_real(self.lexicon)) {
            return self.solve(&whole);
        }
        self.table.say(LettersEvent::OneAtATime);
        Outcome::Continues
    }

    fn words(&mut self, text: &str) -> Outcome {
        let attempt = Attempt::new(text);
        let fits = attempt.has_length(self.puzzle.answer.letters().len()) && attempt.is_real(self.lexicon);
        if self.said.answer().is_some() || fits || self.lexicon.is_rude(text) {
            return self.solve(&attempt);
        }
        match Letter::of(&attempt.essence()).next() {
            Some(letter) if is_sayable(&attempt) => {
                let text = attempt.words.join(" ");
                self.puzzle.pending =
                    Some(Pending::LetterOrAnswer { letter, text, spoken: self.said.is_spoken() });
                Outcome::Doubtful
            }
            _ => Outcome::Unclear,
        }
    }

    fn solve(&mut self, attempt: &Attempt) -> Outcome {
        if self.lexicon.is_rude(&attempt.words.join(" ")) {
            self.table.say(LettersEvent::Rude);
            Outcome::Doubtful
        } else if is_sayable(attempt) {
            self.puzzle.solve_wrongly(attempt, self.said.is_spoken(), self.table)
        } else {
            Outcome::Unclear
        }
    }
}

/// No answer is longer, so anything that is was talk and not a try.
fn is_sayable(attempt: &Attempt) -> bool {
    (1..=MOST_WORDS).contains(&attempt.words.len()) && attempt.letters().len() <= MOST_LETTERS
}

/// The free questions of L9.
pub(super) fn fact(puzzle: &Puzzle, command: Command) -> Option<LettersEvent> {
    Some(match command {
        Command::ReadBack => {
            LettersEvent::Board { board: puzzle.board(), misses: puzzle.misses(), lamps: puzzle.lamps }
        }
        Command::Category => LettersEvent::Category { category: puzzle.category.clone() },
        Command::Length => {
            LettersEvent::Length { words: puzzle.answer.words().iter().map(Vec::len).collect() }
        }
        Command::Tried => LettersEvent::Tried { letters: puzzle.tried.clone() },
        Command::Hidden => LettersEvent::Hidden { letters: puzzle.hidden().len() },
        Command::Lamps => LettersEvent::Lamps { lamps: puzzle.lamps },
        _ => return None,
    })
}
