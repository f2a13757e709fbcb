//! The commands that work in every game (H7, H8, H14).

use super::{
    Host, Reply, ReplyKind,
    state::{Pause, Phase, Progress},
};
use crate::{Command, Expects, HostEvent, Utterance};

/// How many steps the pace and the volume go either way.
const MOST_STEPS: i8 = 3;

impl Host {
    /// Carries out a command of the host's, if `said` holds one.
    pub(super) fn obey(&mut self, said: &Utterance, reply: &mut Reply) -> bool {
        self.rename(said, reply) || said.commands().any(|(command, _)| self.carry_out(command, reply))
    }

    pub(super) fn carry_out(&mut self, command: Command, reply: &mut Reply) -> bool {
        let in_puzzle = self.state.phase.is_in_puzzle();
        match command {
            Command::Pause => {
                self.state.pause = Some(Pause::Asked);
                reply.say_aside(HostEvent::Paused { idle: false });
            }
            Command::Resume | Command::ResumeAlone if in_puzzle => {
                self.state.phase = Phase::Playing;
                self.recap(reply);
            }
            Command::Resume | Command::ResumeAlone => match self.state.phase {
                Phase::Intro { beat } => reply.say(HostEvent::Intro { beat }),
                _ => reply.say_aside(HostEvent::Resumed),
            },
            Command::WrapUp | Command::Quit => self.stop(command, reply),
            Command::Menu => {
                self.keep_feedback(reply);
                self.go_to_menu();
            }
            Command::Repeat => {
                reply.events.clone_from(&self.state.last_said);
                reply.kind = ReplyKind::Repeat;
            }
            Command::Help => {
                reply.say(self.what_can_be_said());
                if self.state.phase == Phase::Playing {
                    reply.say(HostEvent::CommandHelp);
                }
            }
            Command::DescribeGames => {
                let games = self.state.game.clone().map_or_else(|| self.menu(), |game| vec![game]);
                games.into_iter().for_each(|game| reply.say(HostEvent::Describe { game }));
            }
            Command::Score => reply.say(self.score()),
            Command::WhoseTurn => reply.say(HostEvent::WhoseTurn { player: self.state.one_of_two() }),
            Command::Slower | Command::Faster | Command::Louder | Command::Quieter => {
                self.adjust(command, reply)
            }
            Command::GiveUp if in_puzzle => self.give_up(reply),
            _ if in_puzzle => return false,
            _ => {
                let over = self.state.round.as_ref().is_some_and(|round| round.progress == Progress::Over);
                let review = self.puzzle().filter(|_| over).and_then(|puzzle| puzzle.review(command));
                reply.say(review.unwrap_or(HostEvent::NotNow.into()));
            }
        }
        true
    }

    fn stop(&mut self, command: Command, reply: &mut Reply) {
        let quitting = command == Command::Quit;
        match self.state.phase {
            Phase::Playing | Phase::FinishOrGiveUp | Phase::ConfirmQuit => {
                self.drop_game_question();
                self.state.phase = if quitting { Phase::ConfirmQuit } else { Phase::FinishOrGiveUp };
            }
            Phase::Waiting | Phase::Menu | Phase::ResumeOffer { .. } | Phase::MenuOrAgain | Phase::Gone => {
                self.leave(reply)
            }
            Phase::Another => self.state.phase = Phase::FeedbackOffer,
            Phase::FeedbackOffer | Phase::Stars | Phase::Problems | Phase::Message => {
                self.thank(reply);
                if quitting {
                    self.leave(reply);
                }
            }
            Phase::IntroOffer
            | Phase::Intro { .. }
            | Phase::Name { .. }
            | Phase::AnyoneElse
            | Phase::Between => {
                self.end_round(reply);
                if quitting {
                    self.state.phase = Phase::FeedbackOffer;
                }
            }
        }
    }

    fn adjust(&mut self, change: Command, reply: &mut Reply) {
        let delivery = &mut self.state.delivery;
        let (steps, by) = match change {
            Command::Slower => (&mut delivery.pace, -1),
            Command::Faster => (&mut delivery.pace, 1),
            Command::Quieter => (&mut delivery.volume, -1),
            _ => (&mut delivery.volume, 1),
        };
        let wanted = steps.saturating_add(by);
        *steps = wanted.clamp(-MOST_STEPS, MOST_STEPS);
        reply.say_aside(if *steps == wanted { HostEvent::Adjusted { change } } else { HostEvent::AtLimit });
    }

    pub(super) fn score(&self) -> HostEvent {
        let (total, played) =
            self.state.round.as_ref().map_or((0, 0), |round| (round.total(), round.scores.len()));
        HostEvent::Score { total, played }
    }

    pub(super) fn what_can_be_said(&self) -> HostEvent {
        match self.expectation().expects {
            Expects::Letter | Expects::Rung | Expects::Move => HostEvent::MoveHelp,
            expects => HostEvent::ReplyHelp { expects },
        }
    }
}
