//! From transcripts to a verdict. What is expected is favoured, but only by public facts: a legal
//! rung, never the solution. Every number here was set with `plotspeaks-bench hearing`.

use super::{Heard, letters::Scores};
use plotspeaks_audio::Overlap;
use plotspeaks_dialogue::{Gist, Hypothesis, Listener, Understanding};
use plotspeaks_engine::{Command, Expectation, Expects, Letter, Lexicon, Moves, ladder};
use plotspeaks_speech::Transcript;

/// How many times likelier than a stray word each kind of answer is taken to be.
pub(super) const LEGAL_RUNG: f32 = 120.0;
const ASKED_REPLY: f32 = 12.0;
const RIGHT_LENGTH: f32 = 10.0;
const COMMAND: f32 = 3.0;
const LETTER: f32 = 30.0;
const LETTER_BY_WORD: f32 = 60.0;
/// How many times likelier a letter is to come with a word that starts with it.
const AGREEING: f32 = 12.0;
/// A sentence brings its own context, so these factors count only to this power. In full, they
/// would turn "it's a tiger" into "it's a T".
const IN_SENTENCE: f32 = 0.25;
const RUNG_IN_SENTENCE: f32 = 0.6;
/// Whisper favours common words, but on a ladder "tin" is as likely as "ten". Each step of
/// commonness is discounted by this much, counted from an everyday word's.
const PER_STEP_OF_COMMONNESS: f32 = 0.73;
const EVERYDAY: i32 = 7;
const RARE: u64 = 4;
/// How much less likely a letter is that the player has just denied.
const DENIED: f32 = 0.02;

/// The confidence needed to act. A wrong letter costs a lamp; a wrong name can be corrected.
const SURE_LETTER: f32 = 0.9;
/// People seldom say "G as in barton", so one half or the other was probably misheard.
const SURE_AT_ODDS: f32 = 0.97;
const SURE_RUNG: f32 = 0.8;
const SURE_MOVE: f32 = 0.7;
const SURE: f32 = 0.6;
/// Every word of a sentence adds doubt, most of it about words that do not matter.
const SURE_SENTENCE: f32 = 0.5;
const SURE_NAME: f32 = 0.15;
/// Below this share of all belief, letters were only the best of a bad lot.
const LETTER_EVIDENCE: f32 = 0.12;
/// Speech that came through the echo canceller must close this much more of the gap to certainty.
const OVERLAP_DOUBT: f32 = 0.4;

pub(super) struct Scales<'a> {
    pub listener: &'a Listener,
    pub lexicon: &'a Lexicon,
    pub expectation: &'a Expectation,
    pub overlap: Overlap,
}

impl Scales<'_> {
    /// The words that the search for a single word should not overlook.
    pub fn favoured(&self) -> Vec<String> {
        let mut words = self.expectation.rungs.clone();
        if self.expectation.moves == Some(Moves::Letters) {
            words.extend(Letter::all().map(|letter| self.listener.nato_word(letter).replace(' ', "")));
        }
        if self.is_yes_or_no_asked() {
            words.extend(["yes", "no"].map(String::from));
        }
        words
    }

    /// Whether `gist` is the plain answer to the question.
    pub fn is_asked_for(&self, gist: &Gist) -> bool {
        match (gist, self.expectation.expects) {
            (Gist::Letter(_), Expects::Letter) | (Gist::Spelling(_), Expects::Spelling) => true,
            (Gist::Words(words), Expects::Rung) => self.is_legal(words),
            _ => false,
        }
    }

    fn is_yes_or_no_asked(&self) -> bool {
        matches!(self.expectation.expects, Expects::YesNo | Expects::Intro | Expects::Choice)
    }

    fn is_legal(&self, words: &str) -> bool {
        self.expectation.rungs.iter().any(|rung| Some(rung.as_str()) == words.split(' ').next())
    }

    /// How many of a chain's later words follow legally from the word before.
    fn later_steps(&self, gist: &Gist) -> i32 {
        let Gist::Words(words) = gist else { return 0 };
        let words: Vec<_> = words.split(' ').filter(|_| self.is_legal(words)).collect();
        let follows =
            |pair: &&[&str]| ladder::neighbours(pair[0], self.lexicon).iter().any(|next| next == pair[1]);
        words.windows(2).take_while(follows).count() as i32
    }

    fn is_bare_letter(&self, text: &str, gist: &Gist) -> bool {
        let word = text.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase();
        matches!(gist, Gist::Letter(letter) if self.listener.names_of(*letter).contains(&word))
    }

    fn prior(&self, text: &str, gist: &Gist) -> f32 {
        let expects = self.expectation.expects;
        match gist {
            Gist::Words(words) | Gist::Spelling(words) if self.is_legal(words) => LEGAL_RUNG,
            Gist::Words(word)
                if Some(word.len()) == self.expectation.length && self.lexicon.accepts(word) =>
            {
                RIGHT_LENGTH
            }
            Gist::Spelling(_) if expects == Expects::Spelling => ASKED_REPLY,
            Gist::Yes | Gist::No if self.is_yes_or_no_asked() => ASKED_REPLY,
            Gist::Reply(_) if !matches!(expects, Expects::Name | Expects::YesNo) => ASKED_REPLY,
            Gist::Letter(_) if expects != Expects::Letter => COMMAND,
            Gist::Letter(_) if self.is_bare_letter(text, gist) => LETTER,
            Gist::Letter(_) => LETTER_BY_WORD,
            // Giving up or leaving on a misheard word is the worst mistake there is.
            Gist::Command(Command::Quit | Command::GiveUp | Command::Skip) if !text.trim().contains(' ') => {
                1.0
            }
            Gist::Command(_) => COMMAND,
            _ => 1.0,
        }
    }

    fn discount(&self, gist: &Gist) -> f32 {
        match gist {
            Gist::Words(word) if !self.expectation.rungs.is_empty() && !word.contains(' ') => {
                let spellings = self.lexicon.sound_alikes(word).into_iter().chain([word.as_str()]);
                let commonness =
                    spellings.map(|spelling| self.lexicon.commonness(spelling)).fold(RARE, u64::max);
                PER_STEP_OF_COMMONNESS.powi(commonness as i32 - EVERYDAY)
            }
            _ => 1.0,
        }
    }

    /// A transcript's meaning, and how much its two halves support each other. In "B as in boat",
    /// a first half that is no letter at all ("he", "bow") is passed over, since the word decides.
    fn read(&self, text: String) -> (String, Gist, f32) {
        let gist = self.listener.gist(&text, self.expectation);
        let halves = [" as in ", " as an "].iter().find_map(|joint| text.split_once(joint));
        let Some((head, word)) = halves
            .filter(|(head, _)| !head.trim().contains(' ') && self.expectation.moves == Some(Moves::Letters))
        else {
            return (text, gist, 1.0);
        };
        match self.listener.gist(head, self.expectation) {
            named @ Gist::Letter(_) if matches!(gist, Gist::Letter(_)) => {
                let agreement = if named == gist { AGREEING } else { 1.0 };
                (text, gist, agreement)
            }
            _ => {
                let text = format!("As in {word}");
                let gist = self.listener.gist(&text, self.expectation);
                (text, gist, 1.0)
            }
        }
    }

    fn halves_disagree(&self, text: &str) -> bool {
        let gist = |text| self.listener.gist(text, self.expectation);
        text.split_once(" as in ")
            .is_some_and(|(head, _)| matches!(gist(head), Gist::Letter(_)) && gist(head) != gist(text))
    }

    /// One word's spellings support each other, since the engine sorts sound-alikes out itself.
    fn pool_sound_alikes(&self, transcripts: &mut [Transcript]) {
        let words: Vec<_> = transcripts
            .iter()
            .map(|t| t.text.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase())
            .collect();
        for (transcript, word) in transcripts.iter_mut().zip(&words).filter(|(_, word)| !self.is_legal(word))
        {
            let alikes = self.lexicon.sound_alikes(word);
            let legal = alikes.iter().copied().find(|alike| self.is_legal(alike));
            let likelier = words
                .iter()
                .take_while(|other| *other != word)
                .map(String::as_str)
                .find(|other| alikes.contains(other));
            if let Some(alike) = legal.or(likelier) {
                transcript.text = alike.into();
            }
        }
    }

    /// `letters` is how likely each letter is, if what was said is a letter alone.
    pub fn weigh(&self, mut transcripts: Vec<Transcript>, letters: Option<Scores>) -> Heard {
        if self.expectation.moves == Some(Moves::Rungs) {
            self.pool_sound_alikes(&mut transcripts);
        }
        let tail = (1.0 - transcripts.iter().map(|transcript| transcript.probability).sum::<f32>()).max(0.0);
        let is_sentence = transcripts.first().is_some_and(|best| best.text.contains(' '));
        let (mut hypotheses, mut as_letter, mut evidence) = (Vec::new(), 0.0, 0.0);
        let mut steps_of_best = None;
        for Transcript { text, probability } in transcripts {
            let (text, gist, agreement) = self.read(text);
            // Counted from the best transcript's, which the tail is taken to share.
            let steps = self.later_steps(&gist);
            let further = LEGAL_RUNG.powf(RUNG_IN_SENTENCE).powi(steps - *steps_of_best.get_or_insert(steps));
            let prior = self.prior(&text, &gist);
            let strength = match is_sentence {
                true if prior == LEGAL_RUNG => RUNG_IN_SENTENCE,
                true => IN_SENTENCE,
                false => 1.0,
            };
            let weight = probability * prior.powf(strength) * self.discount(&gist) * agreement * further;
            if letters.is_some() && self.is_bare_letter(&text, &gist) {
                as_letter += weight;
                evidence += probability;
            } else {
                hypotheses.push(Hypothesis::new(text, weight));
            }
        }
        let total =
            tail + as_letter + hypotheses.iter().map(|hypothesis| hypothesis.probability).sum::<f32>();
        hypotheses.iter_mut().for_each(|hypothesis| hypothesis.probability /= total);
        let as_words = self.listener.weigh(&hypotheses, self.expectation);
        match letters {
            Some(letters) if hypotheses.is_empty() || as_letter / total > as_words.confidence => {
                let rival = if hypotheses.is_empty() || matches!(as_words.gist, Gist::Words(_) | Gist::Other)
                {
                    0.0
                } else {
                    as_words.confidence
                };
                self.letter(letters, (1.0 - rival) * (evidence / LETTER_EVIDENCE).min(1.0))
            }
            _ => self.verdict(as_words),
        }
    }

    fn letter(&self, mut letters: Scores, trust: f32) -> Heard {
        if let Some(denied) = self.expectation.denied {
            letters[denied.index()] *= DENIED;
        }
        let total: f32 = letters.iter().sum();
        let best = Letter::all().max_by(|a, b| letters[a.index()].total_cmp(&letters[b.index()]));
        let hypothesis =
            best.map(|letter| Hypothesis::new(format!("{letter}."), trust * letters[letter.index()] / total));
        self.verdict(self.listener.weigh(hypothesis.as_slice(), self.expectation))
    }

    fn verdict(&self, understanding: Understanding) -> Heard {
        let needed = match &understanding.gist {
            Gist::Nothing => return Heard::nothing(),
            Gist::Letter(_) if self.is_bare_letter(&understanding.text, &understanding.gist) => SURE_LETTER,
            Gist::Letter(_) if self.halves_disagree(&understanding.text) => SURE_AT_ODDS,
            Gist::Letter(_) | Gist::Command(Command::GiveUp | Command::Skip) => SURE_MOVE,
            Gist::Words(words) if self.is_legal(words) => SURE_RUNG,
            Gist::Reply(_)
                if matches!(self.expectation.expects, Expects::Name | Expects::YesNo)
                    && self.expectation.moves.is_none() =>
            {
                SURE_NAME
            }
            Gist::Other if self.expectation.expects == Expects::Comment => SURE_NAME,
            _ if understanding.text.contains(' ') => SURE_SENTENCE,
            // Many letters rhyme with a word: S with "yes", I with "bye".
            _ if self.expectation.expects == Expects::Letter => SURE_MOVE,
            _ => SURE,
        };
        let needed =
            if self.overlap == Overlap::Cancelled { needed + (1.0 - needed) * OVERLAP_DOUBT } else { needed };
        Heard::new(understanding, needed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wakes(transcripts: &[(&str, f32)]) -> bool {
        let scales = Scales {
            listener: &Listener::english(),
            lexicon: &Lexicon::english(),
            expectation: &Expectation::of(Expects::Wake),
            overlap: Overlap::default(),
        };
        let transcript = |&(text, probability): &(&str, f32)| Transcript { text: text.into(), probability };
        let heard = scales.weigh(transcripts.iter().map(transcript).collect(), None);
        heard.is_sure() && matches!(heard.gist, Gist::Reply(_))
    }

    #[test]
    fn a_waiting_kiosk_favours_a_call_but_not_over_likelier_talk() {
        assert!(wakes(&[("Plot speaks.", 0.4), ("Plot sneaks in.", 0.1)]));
        assert!(wakes(&[("Word ladder.", 0.4), ("Were you later?", 0.45)]));
        assert!(!wakes(&[("Little by little.", 0.5), ("Letter by letter.", 0.1)]));
        assert!(!wakes(&[("Plot speaks.", 0.01)]));
    }
}
