//! When a device fails: pause, say why, and recap once it is back.

use super::{Action, Floor};
use plotspeaks_audio::{Direction, Fault};
use plotspeaks_engine::{Command, Expects, Input};

pub(super) struct Trouble {
    pub can_speak: bool,
    recap: Recap,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Recap {
    /// Where the puzzle stands.
    State,
    /// The last turn, which was cut off.
    LastTurn,
}

impl Floor {
    pub(super) fn on_ready(&mut self) {
        let trouble = self.fault.take();
        if self.begun {
            self.owes_recap = trouble.map(|trouble| trouble.recap);
        } else {
            self.begin();
        }
    }

    fn begin(&mut self) {
        let said = self.sitting.begin();
        self.announce(said, false);
    }

    pub(super) fn on_fault(&mut self, fault: Fault, can_speak: bool) {
        let cut_off = if self.narration.is_some() { Recap::LastTurn } else { Recap::State };
        let earlier = self.fault.take();
        let is_news = earlier.as_ref().is_none_or(|earlier| can_speak && !earlier.can_speak);
        self.fault = Some(Trouble { can_speak, recap: earlier.map_or(cut_off, |earlier| earlier.recap) });
        self.utterances.retain(|utterance| !utterance.is_provisional());
        self.sitting.confirm();
        if !self.begun {
            // A window can still be played by keyboard.
            return self.begin();
        }
        self.hush();
        if !is_news || matches!(self.sitting.expectation().expects, Expects::Wake | Expects::Nothing) {
            return;
        }
        let said = self.sitting.interruption(match fault {
            Fault::Muted => "microphone_muted",
            Fault::Slept => "slept",
            _ if fault.direction() == Some(Direction::Output) => "speaker_lost",
            _ => "microphone_lost",
        });
        self.narrate(&said);
        self.actions.push(Action::Announce { said: Box::new(said), replaces: false });
    }

    pub(super) fn recap_if_owed(&mut self) {
        let Some(recap) = self.owes_recap.take_if(|_| self.utterances.is_empty()) else { return };
        let in_puzzle = self.sitting.expectation().moves.is_some();
        let commands: &[Command] = match self.sitting.expectation().expects {
            Expects::Wake | Expects::Nothing => return,
            Expects::Paused => &[],
            _ if recap == Recap::LastTurn && !in_puzzle => &[Command::Repeat],
            _ => &[Command::Pause, Command::Resume],
        };
        let moment = self.sitting.after(commands.iter().map(|&command| Input::from(command)));
        let said = moment.said.clone();
        self.sitting.enter(moment);
        self.announce(said, false);
    }
}
