//! What a template means, and the readings that this gives with the values of its slots.

use super::{
    chain,
    slots::Values,
    spelling,
    tokens::{self, Token},
    vocabulary::VOCABULARY,
};
use plotspeaks_engine::{Command, Expectation, Form, GameId, Letter, Reading, Step};
use serde::{
    Deserialize,
    de::{IntoDeserializer, value::StrDeserializer},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Command(Command),
    Fixed(Reading),
    Level,
    CallMe,
    Names,
    Stars,
    Letter,
    Answer,
    Words,
    BackTo,
    Edit,
    Rung,
    Chain,
    /// A command that is not wanted. The phrasebook reads it, since it takes another look-up.
    Negated,
}

/// The variant of one of the engine's enums that has this name.
pub(super) fn variant<'a, T: Deserialize<'a>>(name: &'a str) -> Option<T> {
    let deserializer: StrDeserializer<serde::de::value::Error> = name.into_deserializer();
    T::deserialize(deserializer).ok()
}

impl Meaning {
    pub fn named(name: &str) -> Option<Meaning> {
        if let Some(game) = name.strip_prefix("game:") {
            return Some(Meaning::Fixed(Reading::Game(GameId::new(game.to_owned()))));
        }
        Some(match name {
            "yes" => Meaning::Fixed(Reading::Yes),
            "no" => Meaning::Fixed(Reading::No),
            "daily" => Meaning::Fixed(Reading::Daily),
            "thinking" => Meaning::Fixed(Reading::Thinking),
            "chatter" => Meaning::Fixed(Reading::Chatter),
            "correction" => Meaning::Fixed(Reading::Correction),
            "level" => Meaning::Level,
            "call_me" => Meaning::CallMe,
            "names" => Meaning::Names,
            "stars" => Meaning::Stars,
            "letter" => Meaning::Letter,
            "answer" => Meaning::Answer,
            "words" => Meaning::Words,
            "back_to" => Meaning::BackTo,
            "edit" => Meaning::Edit,
            "rung" => Meaning::Rung,
            "chain" => Meaning::Chain,
            "negated" => Meaning::Negated,
            _ => match variant(name) {
                Some(command) => Meaning::Command(command),
                None => Meaning::Fixed(Reading::Choice(variant(name)?)),
            },
        })
    }

    /// Whether its templates take almost any words in a slot.
    pub fn is_open(&self) -> bool {
        matches!(self, Meaning::Names | Meaning::Answer | Meaning::Words | Meaning::Chain)
    }

    /// The readings of `tokens`, which matched with `values`. `None` if those make no sense.
    pub fn readings(
        &self,
        values: &Values,
        tokens: &[Token],
        expectation: &Expectation,
    ) -> Option<Vec<Reading>> {
        let reading = match self {
            Meaning::Command(command) => {
                Reading::Command(*command, if tokens.len() > 1 { Form::Phrase } else { Form::Bare })
            }
            Meaning::Fixed(reading) => reading.clone(),
            Meaning::Level => Reading::Level(values.level()?),
            Meaning::CallMe => {
                Reading::CallMe { name: values.names().next()?, instead_of: values.names().nth(1) }
            }
            Meaning::Names => {
                let mut names: Vec<_> = values.names().collect();
                // "Priya, P-R-I-Y-A" is one player.
                if spelling::written_letter(tokens.last()?).is_some() {
                    names.dedup();
                }
                Reading::Names(names)
            }
            Meaning::Stars => {
                Reading::Stars(values.number()?.try_into().ok().filter(|n| (1..=5).contains(n))?)
            }
            Meaning::Letter => letter(values)?,
            Meaning::Answer | Meaning::Words => {
                return Some(attempt(values.text()?, *self == Meaning::Answer));
            }
            Meaning::BackTo => Reading::BackTo(values.word()?),
            Meaning::Edit => {
                let to = values.word().and_then(|word| initial(&word)).unwrap_or(values.letter()?.0);
                Reading::Chain(vec![Step::Edit { place: values.place()?, to }])
            }
            Meaning::Rung => {
                let is_spelled = spelling::written_letter(tokens.last()?).is_some();
                Reading::Chain(vec![if is_spelled { Step::Spelled } else { Step::Word }(values.word()?)])
            }
            Meaning::Chain => {
                let text = values.text()?;
                // "Try, dry" and "say, day" begin with a rung, where that word is a legal one.
                let opens_with_rung = tokens.len() == text.len() + 1
                    && expectation.rungs.contains(&tokens[0].word)
                    && chain::is_one_apart(&tokens[0].word, &text[0].word);
                Reading::Chain(chain::steps(if opens_with_rung { tokens } else { text }, expectation)?)
            }
            Meaning::Negated => return None,
        };
        Some(vec![reading])
    }
}

fn initial(word: &str) -> Option<Letter> {
    Letter::of(word).next()
}

fn letter(values: &Values) -> Option<Reading> {
    let word = values.word();
    let (letter, stood_for) = values.letter().or_else(|| Some((initial(word.as_ref()?)?, None)))?;
    Some(Reading::Letter { letter, word: word.or(stood_for) })
}

/// Words given as a try at the answer, which may be spelled.
fn attempt(text: &[Token], is_offered: bool) -> Vec<Reading> {
    let words = tokens::text(text);
    // "It's so cold in here" must not cost a lamp. As bare words it still wins if it is right.
    let is_remark = VOCABULARY.remarks.opens(text) || VOCABULARY.doubts.is_in(&text[1..]);
    let mut readings =
        vec![if is_offered && !is_remark { Reading::Answer(words) } else { Reading::Words(words) }];
    readings.extend(spelling::spelled(text).filter(|letters| letters.len() > 1).map(Reading::Spelling));
    readings
}
