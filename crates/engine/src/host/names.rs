//! Who is playing (H5).

use super::{Host, Reply, state::Phase};
use crate::{Command, Form, HostEvent, Reading, Utterance, text};

const MOST_WORDS: usize = 3;
const MOST_CHARACTERS: usize = 40;

/// A name as the narrator can say it, if anything is left of it.
pub(super) fn tidy(name: &str) -> Option<String> {
    let name = text::phrase(name);
    let words: Vec<_> = name.split(' ').take(MOST_WORDS).collect();
    let name: String = words.join(" ").chars().take(MOST_CHARACTERS).collect();
    (!name.is_empty()).then_some(name)
}

impl Host {
    fn sayable(&self, name: &str) -> Option<String> {
        tidy(name).filter(|name| !self.lexicon.is_rude(name))
    }

    fn names_in(&self, said: &Utterance) -> Option<Vec<String>> {
        let given = said.find(|reading| match reading {
            Reading::Names(names) => Some(names.as_slice()),
            Reading::CallMe { name, .. } => Some(std::slice::from_ref(name)),
            _ => None,
        })?;
        // Skip is somebody's name; every other command keeps its meaning.
        let is_command = said.commands().any(|asked| asked != (Command::Skip, Form::Bare));
        let names = given.iter().map(|name| self.sayable(name)).collect::<Option<Vec<_>>>()?;
        (!is_command && !names.is_empty()).then_some(names)
    }

    pub(super) fn at_name(&mut self, said: &Utterance, reply: &mut Reply) -> bool {
        if let Some(names) = self.names_in(said) {
            self.seat_players(names, reply);
        } else if said.has(&Reading::No) || said.asks(Command::Skip) {
            self.go_on_nameless(reply);
        } else {
            return false;
        }
        true
    }

    pub(super) fn at_anyone_else(&mut self, said: &Utterance, reply: &mut Reply) -> bool {
        if self.rename(said, reply) {
            return true;
        }
        if let Some(names) = self.names_in(said) {
            self.seat_players(names, reply);
        } else if said.has(&Reading::No) || said.asks(Command::Skip) {
            self.begin_round(reply);
        } else if said.has(&Reading::Yes) {
            self.state.phase = Phase::Name { retried: false };
        } else {
            return false;
        }
        true
    }

    fn seat_players(&mut self, mut names: Vec<String>, reply: &mut Reply) {
        let seated = self.state.known_names();
        if names.len() > 1 {
            names.retain(|name| !seated.contains(name));
        }
        self.state.names.extend(names.into_iter().map(Some));
        let too_many = self.state.names.len() > 2;
        self.state.names.truncate(2);
        let names = self.state.known_names();
        reply.say(if too_many { HostEvent::TwoTeams { names } } else { HostEvent::Greet { names } });
        if self.state.names.len() == 1 {
            self.state.phase = Phase::AnyoneElse;
        } else {
            self.begin_round(reply);
        }
    }

    pub(super) fn go_on_nameless(&mut self, reply: &mut Reply) {
        self.state.names.push(None);
        reply.say(HostEvent::Nameless);
        self.begin_round(reply);
    }

    /// "Call me X" renames whoever is named beside it, or else whoever has the turn.
    pub(super) fn rename(&mut self, said: &Utterance, reply: &mut Reply) -> bool {
        let Some((name, old)) = said.find(|reading| match reading {
            Reading::CallMe { name, instead_of } => Some((self.sayable(name)?, instead_of.as_deref())),
            _ => None,
        }) else {
            return false;
        };
        let is_old = |known: &Option<String>| {
            known.as_deref().zip(old).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
        };
        let seat = self.state.names.iter().position(is_old).unwrap_or(self.state.seat());
        match self.state.names.get_mut(seat) {
            Some(known) => *known = Some(name.clone()),
            None => self.state.names.push(Some(name.clone())),
        }
        reply.say(HostEvent::Renamed { name });
        true
    }
}
