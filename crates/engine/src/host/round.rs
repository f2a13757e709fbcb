//! Seeing each puzzle of a round through (H6, H8, H10).

use super::{
    Host, Reply, humour,
    state::{Phase, Progress, Round},
};
use crate::{Choice, Command, Form, GameId, HostEvent, Outcome, Reading, Score, Table, Uptake, Utterance};

/// A bare "stop" usually pauses, but it is a yes to "do you want to stop?".
const STOP: Reading = Reading::Command(Command::Pause, Form::Bare);

impl Host {
    pub(super) fn resume_round(&mut self, game: &GameId, reply: &mut Reply) {
        let Some(round) = self.state.memory.round(game).cloned() else {
            return self.go_to_menu();
        };
        if self.state.names.is_empty() {
            self.state.names.clone_from(&round.names);
        }
        self.state.game = Some(game.clone());
        self.state.intro_offered.push(game.clone());
        if round.daily == self.state.options.today {
            self.state.daily = false;
        }
        let between = round.progress == Progress::Over;
        self.state.round = Some(Round { wrapping_up: false, ..round });
        if between {
            self.state.phase = Phase::Between;
            reply.say(self.score());
        } else {
            self.state.phase = Phase::Playing;
            self.recap(reply);
        }
    }

    /// Recaps the open puzzle, and goes back to the plain prompt for a move.
    pub(super) fn recap(&mut self, reply: &mut Reply) {
        self.drop_game_question();
        if let (Some(round), Some(puzzle)) = (&self.state.round, self.puzzle()) {
            reply.say(puzzle.recap(round.number(), round.total()));
        }
    }

    pub(super) fn drop_game_question(&mut self) {
        let stored = self.puzzle().map(|mut puzzle| {
            puzzle.drop_question();
            puzzle.store()
        });
        if let (Some(round), Some(stored)) = (&mut self.state.round, stored) {
            round.puzzle = stored;
        }
    }

    pub(super) fn open_puzzle(&mut self, index: usize, reply: &mut Reply) {
        let Some(round) = &mut self.state.round else { return };
        let Some(dealt) = round.pack.get(index) else {
            return self.end_round(reply);
        };
        round.puzzle = dealt.clone();
        round.index = index;
        round.seat = index % 2;
        round.progress = Progress::Untouched;
        let game = round.game.clone();
        let Some((key, opening)) = self.puzzle().map(|p| (p.key(), p.open(index + 1))) else {
            return self.end_round(reply);
        };
        self.state.memory.note_played(&game, key);
        self.state.phase = Phase::Playing;
        reply.say(opening);
    }

    fn open_next(&mut self, reply: &mut Reply) {
        let next = self.state.round.as_ref().map_or(0, Round::number);
        self.open_puzzle(next, reply);
    }

    /// Decides whether `said` is for the host or for the game. False if neither understood it.
    pub(super) fn in_puzzle(&mut self, said: &Utterance, reply: &mut Reply) -> bool {
        if said.is_clear() {
            if self.answer(said, reply) {
                return true;
            }
            let prefixed = said.commands().any(|(_, form)| form == Form::Prefixed);
            let claimed = !prefixed && self.puzzle().is_some_and(|puzzle| puzzle.claims(said));
            if !claimed && (self.obey(said, reply) || humour(said, reply)) {
                return true;
            }
        } else if self.state.phase != Phase::Playing {
            return false;
        }
        self.play(said, reply)
    }

    fn play(&mut self, said: &Utterance, reply: &mut Reply) -> bool {
        let mut table = Table::default();
        let Some(mut puzzle) = self.puzzle() else { return false };
        let view_before = puzzle.view(false);
        let outcome = puzzle.play(said, &mut table);
        let progressed = table.passes > 0 || puzzle.view(false) != view_before;
        let stored = puzzle.store();
        drop(puzzle);

        if self.state.phase != Phase::Playing {
            // Only a clear move overrides the host's question.
            if matches!(outcome, Outcome::Doubtful | Outcome::Unclear) {
                return false;
            }
            let only_asked = outcome == Outcome::Continues && !progressed;
            if only_asked && said.commands().any(|(command, _)| command.is_question()) {
                reply.events.append(&mut table.events);
                return true;
            }
        }
        let Some(round) = &mut self.state.round else { return false };
        round.puzzle = stored;
        round.seat = (round.seat % 2 + table.passes) % 2;
        if progressed {
            round.progress = Progress::Begun;
        }
        round.wrapping_up |= self.state.phase == Phase::FinishOrGiveUp;
        self.state.phase = Phase::Playing;
        reply.events.append(&mut table.events);
        match outcome {
            Outcome::Continues => {}
            Outcome::Doubtful => reply.uptake = Uptake::Doubted,
            Outcome::Unclear => return false,
            Outcome::Solved(score) => self.close_puzzle(Some(score), reply),
            Outcome::Lost => self.close_puzzle(None, reply),
            Outcome::GivenUp => self.give_up(reply),
            Outcome::Skipped => {
                round.progress = Progress::Skipped;
                if round.wrapping_up { self.end_round(reply) } else { self.open_next(reply) }
            }
        }
        true
    }

    pub(super) fn give_up(&mut self, reply: &mut Reply) {
        reply.events.extend(self.puzzle().map(|puzzle| puzzle.reveal()));
        self.close_puzzle(None, reply);
    }

    fn close_puzzle(&mut self, score: Option<Score>, reply: &mut Reply) {
        let Some(round) = &mut self.state.round else { return };
        let points = score.as_ref().map_or(0, |score| score.points);
        round.scores.push(score);
        round.progress = Progress::Over;
        reply.say(HostEvent::Points { points, total: round.total() });
        if round.wrapping_up || round.is_on_last() {
            self.end_round(reply);
        } else {
            self.state.phase = Phase::Between;
        }
    }

    pub(super) fn at_between(&mut self, said: &Utterance, reply: &mut Reply) -> bool {
        if said.has(&Reading::No) && !said.asks(Command::Quit) {
            self.end_round(reply);
        } else if said.has(&Reading::Yes) || said.asks(Command::Resume) || said.asks(Command::Skip) {
            self.open_next(reply);
        } else {
            return false;
        }
        true
    }

    pub(super) fn at_finish_or_give_up(&mut self, said: &Utterance, reply: &mut Reply) -> bool {
        let finishing = said.has(&Reading::Choice(Choice::Finish)) || said.asks(Command::Resume);
        let stopping = [Command::GiveUp, Command::Skip, Command::WrapUp].iter().any(|&c| said.asks(c));
        if said.asks(Command::Quit) {
            self.quit_puzzle(reply);
            return true;
        }
        let Some(round) = self.state.round.as_mut().filter(|_| finishing || stopping) else {
            return false;
        };
        round.wrapping_up = true;
        if finishing {
            self.state.phase = Phase::Playing;
            reply.say(HostEvent::Finishing);
        } else {
            self.give_up(reply);
        }
        true
    }

    pub(super) fn at_confirm_quit(&mut self, said: &Utterance, reply: &mut Reply) -> bool {
        let declines = said.has(&Reading::No) && said.letter().is_none();
        if declines || said.asks(Command::Resume) {
            self.state.phase = Phase::Playing;
            reply.say(HostEvent::Resumed);
        } else if said.has(&Reading::Yes) || said.asks(Command::Quit) || said.has(&STOP) {
            self.quit_puzzle(reply);
        } else {
            return false;
        }
        true
    }

    /// A puzzle that was begun is given up; an untouched one is simply left.
    fn quit_puzzle(&mut self, reply: &mut Reply) {
        match &mut self.state.round {
            Some(round) if round.progress == Progress::Begun => {
                round.wrapping_up = true;
                self.give_up(reply);
            }
            _ => self.end_round(reply),
        }
        self.state.phase = Phase::FeedbackOffer;
    }
}
