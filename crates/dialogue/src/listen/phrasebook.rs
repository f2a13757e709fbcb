//! The templates of `phrases.toml`, and the readings that a match gives.

use super::{
    chain,
    slots::Value,
    spelling,
    template::{self, Node},
    tokens::{self, Token},
};
use plotspeaks_engine::{Choice, Command, Expectation, Expects, Form, GameId, Letter, Moves, Reading, Step};
use serde::{
    Deserialize,
    de::{IntoDeserializer, value::StrDeserializer},
};
use std::collections::HashMap;

/// A template that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the template {template:?} cannot be read: {reason}")]
pub struct PhraseError {
    template: String,
    reason: String,
}

#[derive(Deserialize)]
struct File {
    rules: HashMap<String, String>,
    intent: Vec<Intent>,
}

#[derive(Deserialize)]
struct Intent {
    means: String,
    #[serde(default)]
    when: Vec<String>,
    say: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Phrasebook {
    rules: HashMap<String, String>,
    pub phrasings: Vec<Phrasing>,
}

#[derive(Clone, Debug)]
pub(super) struct Phrasing {
    pub template: String,
    node: Node,
    meanings: Vec<Meaning>,
    gates: Vec<Gate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Gate {
    Expects(Expects),
    Moves(Moves),
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Meaning {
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
    Negated,
}

/// How much a template pins down. A looser one is tried only when no tighter one matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tier {
    Exact,
    /// It takes any words at all in a slot.
    Open,
}

fn named<'a, T: Deserialize<'a>>(name: &'a str) -> Option<T> {
    let deserializer: StrDeserializer<serde::de::value::Error> = name.into_deserializer();
    T::deserialize(deserializer).ok()
}

impl Meaning {
    fn named(name: &str) -> Option<Meaning> {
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
            _ => match name.strip_prefix("game:") {
                Some(game) => Meaning::Fixed(Reading::Game(GameId::new(game.to_owned()))),
                None => named(name)
                    .map(Meaning::Command)
                    .or(named::<Choice>(name).map(|c| Meaning::Fixed(Reading::Choice(c))))?,
            },
        })
    }
}

impl Gate {
    fn named(name: &str) -> Option<Gate> {
        match name {
            "letters" => Some(Gate::Moves(Moves::Letters)),
            "rungs" => Some(Gate::Moves(Moves::Rungs)),
            "words" => Some(Gate::Moves(Moves::Words)),
            _ => named(name).map(Gate::Expects),
        }
    }
}

impl Phrasebook {
    pub fn english() -> Self {
        let file: File = toml::from_str(include_str!("../../assets/phrases.toml"))
            .expect("the built-in phrases are valid");
        let mut book = Phrasebook { rules: file.rules, phrasings: Vec::new() };
        for intent in file.intent {
            let meanings: Vec<_> =
                intent.means.split(' ').map(|name| Meaning::named(name).expect("a known meaning")).collect();
            let gates: Vec<_> =
                intent.when.iter().map(|name| Gate::named(name).expect("a known gate")).collect();
            for template in &intent.say {
                book.add(template, meanings.clone(), gates.clone())
                    .expect("the built-in templates are valid");
            }
        }
        book
    }

    fn add(&mut self, template: &str, meanings: Vec<Meaning>, gates: Vec<Gate>) -> Result<(), PhraseError> {
        let node = template::parse(template, &self.rules)
            .map_err(|reason| PhraseError { template: template.into(), reason })?;
        self.phrasings.push(Phrasing { template: template.into(), node, meanings, gates });
        Ok(())
    }

    pub fn add_game(&mut self, game: GameId, names: &str) -> Result<(), PhraseError> {
        self.add(
            &format!("<play> ({names}) [<level>]"),
            vec![Meaning::Fixed(Reading::Game(game))],
            Vec::new(),
        )
    }

    /// The readings of every template of `tier` that covers `tokens`, with the templates' indices.
    pub fn read(
        &self,
        tokens: &[Token],
        tier: Tier,
        expectation: &Expectation,
    ) -> Vec<(usize, Vec<Reading>)> {
        let candidates =
            self.phrasings.iter().enumerate().filter(|(_, p)| p.tier() == tier && p.applies(expectation));
        let read =
            |(index, phrasing): (usize, &Phrasing)| {
                let values = template::matches(&phrasing.node, tokens)?;
                let mut readings = Vec::new();
                for meaning in &phrasing.meanings {
                    readings.extend(self.realise(meaning, &values, tokens, expectation)?);
                }
                readings.extend(values.iter().find_map(|v| {
                    if let Value::Level(level) = v { Some(Reading::Level(*level)) } else { None }
                }));
                Some((index, readings))
            };
        candidates.filter_map(read).collect()
    }

    fn realise(
        &self,
        meaning: &Meaning,
        values: &[Value],
        tokens: &[Token],
        expectation: &Expectation,
    ) -> Option<Vec<Reading>> {
        let names = || {
            values.iter().filter_map(|v| if let Value::Name(name) = v { Some(name.clone()) } else { None })
        };
        let word =
            values.iter().find_map(|v| if let Value::Word(word) = v { Some(word.clone()) } else { None });
        let letter = values
            .iter()
            .find_map(|v| if let Value::Letter(letter, by) = v { Some((*letter, by.clone())) } else { None });
        let text =
            values.iter().find_map(|v| if let Value::Text(text) = v { Some(text.as_slice()) } else { None });
        let reading = match meaning {
            Meaning::Command(command) => {
                Reading::Command(*command, if tokens.len() > 1 { Form::Phrase } else { Form::Bare })
            }
            Meaning::Fixed(reading) => reading.clone(),
            Meaning::Level => return Some(Vec::new()),
            Meaning::CallMe => Reading::CallMe { name: names().next()?, instead_of: names().nth(1) },
            // In a puzzle, a yes-or-no question is never about who is playing.
            Meaning::Names if expectation.moves.is_some() => return None,
            Meaning::Names => Reading::Names(names().collect()),
            Meaning::Stars => values.iter().find_map(|v| {
                if let Value::Number(n @ 1..=5) = v { Some(Reading::Stars(*n as u8)) } else { None }
            })?,
            Meaning::Letter => {
                let (letter, by) = letter.or_else(|| Some((Letter::of(word.as_ref()?).next()?, None)))?;
                // "A for effort" is about a word that starts with A; "you like it" is not about U.
                let is_plain = tokens
                    .iter()
                    .any(|token| token.word == "in" || spelling::written_letter(token).is_some());
                if word.as_ref().is_some_and(|word| {
                    !is_plain && !word.starts_with(letter.lower()) && tokens.iter().all(|t| t.word != "for")
                }) {
                    return None;
                }
                Reading::Letter { letter, word: word.or(by) }
            }
            Meaning::Answer | Meaning::Words => return Some(attempt(text?, *meaning == Meaning::Answer)),
            Meaning::BackTo => Reading::BackTo(word?),
            Meaning::Edit => {
                let place = values
                    .iter()
                    .find_map(|v| if let Value::Place(place) = v { Some(*place) } else { None })?;
                let to = word.and_then(|word| Letter::of(&word).next()).unwrap_or(letter?.0);
                Reading::Chain(vec![Step::Edit { place, to }])
            }
            Meaning::Rung if spelling::written_letter(tokens.last()?).is_some() => {
                Reading::Chain(vec![Step::Spelled(word?)])
            }
            Meaning::Rung => Reading::Chain(vec![Step::Word(word?)]),
            Meaning::Chain => {
                // "Try, dry" and "say, day" begin with a rung, where that word is a legal one.
                let is_rung = expectation.rungs.contains(&tokens[0].word) && tokens.len() == text?.len() + 1;
                Reading::Chain(chain::steps(if is_rung { tokens } else { text? }, expectation))
            }
            Meaning::Negated => {
                let is_command = |text| {
                    self.read(text, Tier::Exact, expectation)
                        .iter()
                        .flat_map(|(_, r)| r)
                        .any(|r| matches!(r, Reading::Command(..)))
                };
                if text.is_some_and(|text| !is_command(text)) {
                    return None;
                }
                if expectation.expects == Expects::YesNo { Reading::No } else { Reading::Chatter }
            }
        };
        Some(vec![reading])
    }
}

/// Words given as a try at the answer, which may be spelled.
fn attempt(text: &[Token], offered: bool) -> Vec<Reading> {
    let words = tokens::text(text);
    let mut readings = vec![if offered { Reading::Answer(words) } else { Reading::Words(words) }];
    readings.extend(spelling::spelled(text).filter(|letters| letters.len() > 1).map(Reading::Spelling));
    readings
}

impl Phrasing {
    fn tier(&self) -> Tier {
        let is_open = |meaning: &Meaning| {
            matches!(meaning, Meaning::Names | Meaning::Answer | Meaning::Words | Meaning::Chain)
        };
        if self.meanings.iter().any(is_open) { Tier::Open } else { Tier::Exact }
    }

    fn applies(&self, expectation: &Expectation) -> bool {
        self.gates.is_empty()
            || self.gates.iter().any(|gate| match *gate {
                Gate::Expects(expects) => expects == expectation.expects,
                Gate::Moves(moves) => Some(moves) == expectation.moves,
            })
    }
}
