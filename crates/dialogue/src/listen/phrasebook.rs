//! The templates of `phrases.toml`, and where each applies.

use super::{
    meaning::{Meaning, variant},
    parse::Parse,
    slots::Values,
    template::Template,
    tokens::Token,
};
use plotspeaks_engine::{Command, Expectation, Expects, GameId, Moves, Reading};
use serde::Deserialize;
use std::collections::HashMap;

/// No command is longer, so a longer text after "don't" is not looked into.
const LONGEST_COMMAND: usize = 12;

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
#[serde(deny_unknown_fields)]
struct Intent {
    means: String,
    #[serde(default)]
    when: Vec<String>,
    #[serde(default)]
    unless: Vec<String>,
    #[serde(default)]
    say: Vec<String>,
    #[serde(default)]
    mention: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Phrasebook {
    rules: HashMap<String, String>,
    phrasings: Vec<Phrasing>,
}

#[derive(Clone, Debug)]
struct Phrasing {
    template: Template,
    tier: Tier,
    meanings: Vec<Meaning>,
    scope: Scope,
}

/// How much a template pins down. A looser one is tried only when no tighter one matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tier {
    Exact,
    /// It takes any words at all in a slot.
    Open,
    /// It may stand anywhere in the utterance.
    Mention,
}

/// Where a phrasing applies.
#[derive(Clone, Debug, Default)]
struct Scope {
    /// Any of these, or everywhere if there are none.
    when: Vec<Gate>,
    unless: Vec<Gate>,
}

#[derive(Clone, Copy, Debug)]
enum Gate {
    Expects(Expects),
    Moves(Moves),
    /// Any open puzzle.
    Puzzle,
}

impl Gate {
    fn named(name: &str) -> Option<Gate> {
        match name {
            "letters" => Some(Gate::Moves(Moves::Letters)),
            "rungs" => Some(Gate::Moves(Moves::Rungs)),
            "words" => Some(Gate::Moves(Moves::Words)),
            "puzzle" => Some(Gate::Puzzle),
            _ => variant(name).map(Gate::Expects),
        }
    }
}

impl Scope {
    fn covers(&self, expectation: &Expectation) -> bool {
        let holds = |gate: &Gate| match *gate {
            Gate::Expects(expects) => expects == expectation.expects,
            Gate::Moves(moves) => Some(moves) == expectation.moves,
            Gate::Puzzle => expectation.moves.is_some(),
        };
        (self.when.is_empty() || self.when.iter().any(holds)) && !self.unless.iter().any(holds)
    }
}

impl Phrasebook {
    pub fn english() -> Self {
        let file: File = toml::from_str(include_str!("../../assets/phrases.toml"))
            .expect("the built-in phrases are valid");
        let mut book = Phrasebook { rules: file.rules, phrasings: Vec::new() };
        let gates =
            |names: &[String]| names.iter().map(|name| Gate::named(name).expect("a known gate")).collect();
        for intent in file.intent {
            let meanings: Vec<_> =
                intent.means.split(' ').map(|name| Meaning::named(name).expect("a known meaning")).collect();
            let scope = Scope { when: gates(&intent.when), unless: gates(&intent.unless) };
            let whole = if meanings.iter().any(Meaning::is_open) { Tier::Open } else { Tier::Exact };
            for (tier, templates) in [(whole, &intent.say), (Tier::Mention, &intent.mention)] {
                for text in templates {
                    let template = book.template(text).expect("the built-in templates are valid");
                    book.phrasings.push(Phrasing {
                        template,
                        tier,
                        meanings: meanings.clone(),
                        scope: scope.clone(),
                    });
                }
            }
        }
        book
    }

    pub fn add_game(&mut self, game: GameId, names: &str) -> Result<(), PhraseError> {
        self.phrasings.push(Phrasing {
            template: self.template(&format!("<play> ({names}) [<level>]"))?,
            tier: Tier::Exact,
            meanings: vec![Meaning::Fixed(Reading::Game(game))],
            scope: Scope::default(),
        });
        Ok(())
    }

    fn template(&self, text: &str) -> Result<Template, PhraseError> {
        Template::parse(text, &self.rules).map_err(|reason| PhraseError { template: text.into(), reason })
    }

    #[cfg(test)]
    pub fn templates(&self) -> impl Iterator<Item = &str> {
        self.phrasings.iter().map(|phrasing| phrasing.template.text.as_str())
    }

    /// The readings of every template of `tier` that matches `tokens`, if any does.
    pub fn read(&self, tokens: &[Token], tier: Tier, expectation: &Expectation) -> Option<Parse> {
        let mut parse = Parse::default();
        for (index, phrasing) in self.phrasings.iter().enumerate() {
            if phrasing.tier == tier
                && phrasing.scope.covers(expectation)
                && let Some(readings) = self.readings(phrasing, tokens, expectation)
            {
                parse.templates.push(index);
                parse.add(readings);
            }
        }
        (!parse.templates.is_empty()).then_some(parse)
    }

    fn readings(
        &self,
        phrasing: &Phrasing,
        tokens: &[Token],
        expectation: &Expectation,
    ) -> Option<Vec<Reading>> {
        let values = match phrasing.tier {
            Tier::Mention => phrasing.template.find(tokens)?,
            Tier::Exact | Tier::Open => phrasing.template.cover(tokens)?,
        };
        let mut readings = Vec::new();
        for meaning in &phrasing.meanings {
            match meaning {
                Meaning::Negated => readings.push(self.negated(&values, expectation)?),
                _ => readings.extend(meaning.readings(&values, tokens, expectation)?),
            }
        }
        readings.extend(values.level().map(Reading::Level));
        Some(readings)
    }

    /// A negated command refuses an offer, and is otherwise only talk (H16).
    fn negated(&self, values: &Values, expectation: &Expectation) -> Option<Reading> {
        let text = values.text().filter(|text| text.len() <= LONGEST_COMMAND)?;
        let unwanted = self.read(text, Tier::Exact, expectation).filter(Parse::is_command)?;
        let is_about_stopping =
            unwanted.is_costly() || unwanted.commands().any(|command| command == Command::Pause);
        let refuses = match expectation.expects {
            Expects::YesNo if expectation.moves.is_some() => true,
            // "Don't stop" is no refusal of "shall we go on?".
            Expects::YesNo | Expects::Intro => !is_about_stopping,
            _ => false,
        };
        Some(if refuses { Reading::No } else { Reading::Chatter })
    }
}
