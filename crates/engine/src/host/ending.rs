//! The ending and the farewell (H11 to H13).

use super::{
    Host, Reply,
    state::{Phase, Progress, Round},
};
use crate::{Choice, Command, GameId, HostEvent, Reading, Record, RoundResult, Utterance};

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
            players: self.state.names_on_record(),
            level: round.level,
            daily: round.daily,
            total,
            played,
            solved: round.scores.iter().flatten().count(),
        }));
    }

    /// The game that `said` asks to play next: one that it names, or else this one if `again`.
    fn next_game(&self, said: &Utterance, again: bool) -> Option<GameId> {
        let again = again || said.has(&Reading::Choice(Choice::Again));
        self.named_game(said).or(self.state.game.as_ref().filter(|_| again)).cloned()
    }

    fn play_again(&mut self, game: GameId, reply: &mut Reply) {
        if self.state.game.as_ref() == Some(&game) && !self.state.names.is_empty() {
            reply.say(HostEvent::NewRound);
            self.begin_round(reply);
        } else {
            self.enter(game, reply);
        }
    }

    pub(super) fn at_another(&mut self, said: &Utterance, reply: &mut Reply) -> bool {
        let agrees = said.has(&Reading::Yes) && !said.asks(Command::Quit);
        if wants_neither(said) {
            self.state.phase = Phase::FeedbackOffer;
        } else if let Some(game) = self.next_game(said, agrees) {
            self.play_again(game, reply);
        } else {
            return false;
        }
        true
    }

    pub(super) fn thank(&mut self, reply: &mut Reply) {
        if self.keep_feedback(reply) {
            reply.say(HostEvent::FeedbackKept);
        }
        reply.say(HostEvent::Thanks);
        self.state.phase = Phase::MenuOrAgain;
    }

    pub(super) fn at_menu_or_again(&mut self, said: &Utterance, reply: &mut Reply) -> bool {
        if wants_neither(said) {
            self.leave(reply);
        } else if let Some(game) = self.next_game(said, false) {
            self.play_again(game, reply);
        } else {
            return false;
        }
        true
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

fn wants_neither(said: &Utterance) -> bool {
    said.has(&Reading::No) || said.has(&Reading::Choice(Choice::Neither))
}
