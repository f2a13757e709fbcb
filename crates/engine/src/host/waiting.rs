//! When nobody is playing: silence, pauses, and a kiosk between visitors (H7, H15).

use super::{
    Host, Memory, Reply,
    state::{Pause, Phase, State},
};
use crate::{Command, Form, HostEvent, Reading, Uptake, Utterance};

impl Host {
    pub(super) fn on_silence(&mut self, reply: &mut Reply) {
        let paused = self.state.pause.is_some();
        let unattended = self.state.options.unattended;
        match self.state.phase {
            Phase::Waiting => reply.ignore(),
            Phase::Intro { beat } if !paused => self.next_beat(beat, reply),
            _ if unattended && self.state.was_silent => {
                self.keep_feedback(reply);
                self.forget_visitor();
            }
            _ if unattended => {
                self.state.was_silent = true;
                reply.say_aside(HostEvent::LeavingSoon { paused });
            }
            _ if paused => reply.ignore(),
            Phase::Stars | Phase::Problems | Phase::Message => self.thank(reply),
            _ if self.state.phase.is_after_ending() => {
                self.answer(&Utterance::typed([Reading::No]), reply);
            }
            _ if self.state.was_silent => {
                self.state.pause = Some(Pause::Idle);
                reply.say_aside(HostEvent::Paused { idle: true });
            }
            _ => {
                self.state.was_silent = true;
                reply.say_aside(HostEvent::StillThere);
            }
        }
    }

    pub(super) fn on_paused(&mut self, said: &Utterance, reply: &mut Reply) {
        let ending = said.commands().find(|&(command, form)| match command {
            Command::ResumeAlone => true,
            Command::Resume | Command::WrapUp | Command::Quit => form == Form::Prefixed,
            _ => false,
        });
        if let Some((command, _)) = ending.filter(|_| said.is_clear()) {
            self.state.pause = None;
            self.carry_out(command, reply);
            return;
        }
        if self.state.pause == Some(Pause::Idle) {
            let mut awake = self.clone();
            awake.state.pause = None;
            awake.on_said(said, reply);
            if reply.uptake == Uptake::Acted {
                *self = awake;
                return;
            }
        }
        reply.ignore();
    }

    pub(super) fn on_waiting(&mut self, said: &Utterance, reply: &mut Reply) {
        let game = self.named_game(said);
        if said.is_clear() && (game.is_some() || said.has(&Reading::Wake)) {
            self.welcome(game, reply);
        } else {
            reply.ignore();
        }
    }

    /// Only the counters survive, so that the next visitor gets other puzzles.
    pub(super) fn forget_visitor(&mut self) {
        let fresh = State::new(self.state.options.clone(), Memory::default());
        self.state = State { deals: self.state.deals, turns: self.state.turns, ..fresh };
    }
}
