//! The ending, feedback and the farewell (H11 to H13).

use super::{
    Host, Reply,
    state::{Phase, Progress, Round},
};
use crate::{Choice, Command, Feedback, Form, HostEvent, Reading, Record, RoundResult, Utterance};

const LONGEST_COMMENT: usize = 2000;

impl Host {
    pub(super) fn end_round(&mut self, reply: &mut Reply) {
        self.state.phase = Phase::Another;
        let round = self.state.round.clone();
        if let Some(round) = &round {
            self.state.memory.discard(&round.game);
        }
        match round.filter(|round| !round.scores.is_empty()) {
            Some(round) => self.sum_up(&round, reply),
            None => reply.say(HostEvent::NonePlayed),
        }
    }

    fn sum_up(&self, round: &Round, reply: &mut Reply) {
        let (total, played) = (round.total(), round.scores.len());
        let finished = round.is_on_last() && matches!(round.progress, Progress::Over | Progress::Skipped);
        let outstanding = finished && self.game(&round.game).is_some_and(|game| game.is_outstanding(total));
        reply.say(HostEvent::Total { total, played, outstanding });
        // Reversed, because `max_by_key` keeps the last of equals and the earliest should win.
        if let Some(best) = round.scores.iter().flatten().rev().max_by_key(|score| score.merit) {
            reply.say(HostEvent::Best { title: best.title.clone(), points: best.points });
        }
        reply.records.push(Record::Round(RoundResult {
            game: round.game.clone(),
            players: self.names_on_record(),
            level: round.level,
            daily: round.daily,
            total,
            played,
            solved: round.scores.iter().flatten().count(),
        }));
    }

    fn names_on_record(&self) -> Vec<String> {
        if self.state.options.unattended { Vec::new() } else { self.state.known_names() }
    }

    /// Starts a new round, of this game or of the one that `said` names.
    fn play_again(&mut self, said: &Utterance, reply: &mut Reply) -> bool {
        let named = said.game().filter(|game| self.menu().contains(game));
        let again = named.is_some() || said.has(&Reading::Choice(Choice::Again));
        match named.or(self.state.game.as_ref()).cloned() {
            Some(game)
                if again && (self.state.names.is_empty() || Some(&game) != self.state.game.as_ref()) =>
            {
                self.enter(game, reply);
            }
            _ if again => {
                reply.say(HostEvent::NewRound);
                self.begin_round(reply);
            }
            _ => return false,
        }
        true
    }

    pub(super) fn at_another(&mut self, said: &Utterance, reply: &mut Reply) -> bool {
        if said.has(&Reading::No) || said.has(&Reading::Choice(Choice::Neither)) {
            self.state.phase = Phase::FeedbackOffer;
            true
        } else if said.has(&Reading::Yes) && !said.asks(Command::Quit) && said.game().is_none() {
            self.play_again(&Utterance::typed([Reading::Choice(Choice::Again)]), reply)
        } else {
            self.play_again(said, reply)
        }
    }

    pub(super) fn at_feedback_offer(&mut self, said: &Utterance, reply: &mut Reply) -> bool {
        if said.has(&Reading::No) || said.asks(Command::Skip) {
            self.thank(reply);
        } else if said.has(&Reading::Yes) {
            self.state.phase = Phase::Stars;
        } else {
            return false;
        }
        true
    }

    pub(super) fn at_stars(&mut self, said: &Utterance, _reply: &mut Reply) -> bool {
        let stars = said.find(|r| if let Reading::Stars(stars @ 1..=5) = r { Some(*stars) } else { None });
        let answered = stars.is_some() || is_declining(said);
        if answered {
            self.state.feedback.stars = stars;
            self.state.phase = Phase::Problems;
        }
        answered
    }

    pub(super) fn at_comment(&mut self, said: &Utterance, reply: &mut Reply) -> bool {
        // "Too slow" and "louder" are fair comments; only these commands interrupt one.
        let interrupts = said.commands().any(|(command, form)| {
            use Command::*;
            form == Form::Prefixed && command != Skip
                || matches!(command, Pause | Repeat | Help | Quit | WrapUp)
        });
        let comment = said.find(|r| if let Reading::Comment(text) = r { Some(text) } else { None });
        let comment = match comment {
            _ if interrupts || said.has(&Reading::Thinking) => return false,
            _ if is_declining(said) => None,
            Some(text) => Some(self.comment_on_record(text)),
            None => return false,
        };
        if self.state.phase == Phase::Problems {
            self.state.feedback.problems = comment;
            self.state.phase = Phase::Message;
        } else {
            self.state.feedback.message = comment;
            self.thank(reply);
        }
        true
    }

    /// A kiosk keeps no names, even inside a comment.
    fn comment_on_record(&self, text: &str) -> String {
        let text: String = text.chars().take(LONGEST_COMMENT).collect();
        if !self.state.options.unattended {
            return text;
        }
        let names = self.state.known_names().join(" ").to_lowercase();
        let is_edge = |c: char| !c.is_alphanumeric();
        let hide = |piece: &str| {
            let word = piece.trim_end_matches(is_edge);
            let is_name = !word.is_empty() && names.split(is_edge).any(|name| name == word.to_lowercase());
            if is_name { piece.replacen(word, "[name]", 1) } else { piece.to_owned() }
        };
        text.split_inclusive(is_edge).map(hide).collect()
    }

    pub(super) fn feedback_record(&self) -> Option<Record> {
        let given = &self.state.feedback;
        (*given != Feedback::default()).then(|| {
            Record::Feedback(Feedback {
                game: self.state.game.clone(),
                players: self.names_on_record(),
                ..given.clone()
            })
        })
    }

    /// Hands over whatever feedback has been given. False if there is none.
    pub(super) fn keep_feedback(&mut self, reply: &mut Reply) -> bool {
        let record = self.feedback_record();
        self.state.feedback = Feedback::default();
        let kept = record.is_some();
        reply.records.extend(record);
        kept
    }

    pub(super) fn thank(&mut self, reply: &mut Reply) {
        if self.keep_feedback(reply) {
            reply.say(HostEvent::FeedbackKept);
        }
        reply.say(HostEvent::Thanks);
        self.state.phase = Phase::MenuOrAgain;
    }

    pub(super) fn at_menu_or_again(&mut self, said: &Utterance, reply: &mut Reply) -> bool {
        let leaving = said.has(&Reading::No) || said.has(&Reading::Choice(Choice::Neither));
        if leaving {
            self.leave(reply);
        }
        leaving || self.play_again(said, reply)
    }

    pub(super) fn leave(&mut self, reply: &mut Reply) {
        reply.say(HostEvent::Farewell);
        if self.state.options.unattended {
            self.forget_visitor();
        } else {
            self.state.phase = Phase::Gone;
        }
    }
}

fn is_declining(said: &Utterance) -> bool {
    said.has(&Reading::No) || said.asks(Command::Skip) || said.asks(Command::GiveUp)
}
