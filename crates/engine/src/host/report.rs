//! Closes a turn: its one question, what is expected next, and the scene.

use super::{
    Host, Reply, ReplyKind,
    state::{Pause, Phase, Progress},
};
use crate::{Event, Expectation, Expects, HostEvent, Scene, Turn, Uptake, Wait};

impl Host {
    pub(super) fn report(&mut self, mut reply: Reply) -> Turn {
        if reply.uptake != Uptake::Ignored {
            self.note_turn(&reply);
            reply.events.extend(self.question());
        }
        Turn {
            events: reply.events,
            expectation: self.expectation(),
            scene: self.scene(),
            uptake: reply.uptake,
            delivery: self.state.delivery,
            records: reply.records,
        }
    }

    fn note_turn(&mut self, reply: &Reply) {
        let state = &mut self.state;
        state.turns = state.turns.wrapping_add(1);
        state.delivery.variant = if reply.kind == ReplyKind::Repeat {
            state.last_variant
        } else {
            state.options.seed.wrapping_add(state.turns)
        };
        if reply.kind == ReplyKind::News {
            // Of a turn with two beats, only the second is said again.
            let opening = matches!(reply.events[..], [Event::Host(HostEvent::ColdOpen { .. }), _, ..]);
            let first_beat = reply.events.len().saturating_sub(2).max(opening.into());
            state.last_said = reply.events[first_beat..].to_vec();
            state.last_variant = state.delivery.variant;
        }
        let names = state.names_to_keep();
        if let Some(round) = state.round.as_mut().filter(|_| state.phase.is_in_round()) {
            round.names = names;
            state.memory.keep(round.clone());
        }
    }

    fn question(&self) -> Option<Event> {
        let event = match &self.state.phase {
            _ if self.state.pause.is_some() => return None,
            Phase::Waiting | Phase::Gone => return None,
            Phase::Menu => HostEvent::AskGame { games: self.menu() },
            Phase::ResumeOffer { .. } => HostEvent::AskResume,
            Phase::IntroOffer => HostEvent::AskIntro,
            Phase::Intro { beat } => HostEvent::AskCheckIn { beat: *beat },
            Phase::Name { .. } if self.state.names.is_empty() => HostEvent::AskName,
            Phase::Name { .. } => HostEvent::AskSecondName,
            Phase::AnyoneElse => HostEvent::AskAnyoneElse,
            Phase::Playing => match self.puzzle().and_then(|puzzle| puzzle.question()) {
                Some(question) => return Some(question),
                None => HostEvent::AskMove { player: self.state.one_of_two() },
            },
            Phase::FinishOrGiveUp => HostEvent::AskFinish,
            Phase::ConfirmQuit => HostEvent::AskQuit,
            Phase::Between => HostEvent::AskGoOn,
            Phase::Another => HostEvent::AskAnother,
            Phase::FeedbackOffer => HostEvent::AskFeedback,
            Phase::Stars => HostEvent::AskStars,
            Phase::Problems => HostEvent::AskProblems,
            Phase::Message => HostEvent::AskMessage,
            Phase::MenuOrAgain => HostEvent::AskMenuOrAgain,
        };
        Some(event.into())
    }

    /// What the host is waiting for.
    pub fn expectation(&self) -> Expectation {
        use Phase::*;
        let state = &self.state;
        let open = self.puzzle().filter(|_| state.phase.is_in_puzzle());
        let mut expectation = open.map(|puzzle| puzzle.expectation()).unwrap_or_default();
        expectation.expects = match state.phase {
            _ if state.pause.is_some() => Expects::Paused,
            Playing => expectation.expects,
            Waiting => Expects::Wake,
            Menu => Expects::Menu,
            IntroOffer | Intro { .. } => Expects::Intro,
            Name { .. } => Expects::Name,
            ResumeOffer { .. } | AnyoneElse | ConfirmQuit | Between | FeedbackOffer => Expects::YesNo,
            FinishOrGiveUp | Another | MenuOrAgain => Expects::Choice,
            Stars => Expects::Stars,
            Problems | Message => Expects::Comment,
            Gone => Expects::Nothing,
        };
        if state.pause == Some(Pause::Asked) {
            expectation = Expectation::of(Expects::Paused);
        }
        expectation.wait = match state.phase {
            Waiting | Gone => Wait::Forever,
            _ if state.options.unattended && state.was_silent => Wait::Last,
            _ if state.pause.is_some() && !state.options.unattended => Wait::Forever,
            Intro { .. } if state.pause.is_none() => Wait::Short,
            _ => Wait::Long,
        };
        expectation
    }

    fn scene(&self) -> Scene {
        let state = &self.state;
        let players = state.players();
        let mut scene = Scene {
            menu: self.menu(),
            game: state.game.clone(),
            player: players.get(state.seat()).cloned(),
            players,
            level: state.level,
            ..Scene::default()
        };
        let round = match &state.phase {
            Phase::ResumeOffer { game } => state.memory.round(game),
            _ => state.round.as_ref(),
        };
        if let Some(round) = round {
            scene.game = Some(round.game.clone());
            scene.number = Some(round.number());
            scene.puzzles = round.pack.len();
            scene.over = round.progress == Progress::Over;
            scene.total = round.total();
            scene.puzzle = self.puzzle_of(round).map(|p| p.view(scene.over)).unwrap_or_default();
        }
        scene
    }
}
