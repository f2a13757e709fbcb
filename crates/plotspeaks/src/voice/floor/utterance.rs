//! The player's side of the floor: when to answer, and when to take an answer back.

use super::{Action, Floor, narration::Narration};
use crate::{hearing::Heard, sitting::Moment};
use plotspeaks_audio::{Overlap, RATE, VoiceEvent};
use plotspeaks_dialogue::Gist;
use plotspeaks_engine::Uptake;

/// Once the narrator has given way, no more of its echo than this can follow.
const LONGEST_ECHO: usize = RATE as usize * 7 / 10;

/// One interruption that comes to nothing is a cough. This many running are the canceller failing.
const MOST_FALSE_ALARMS: usize = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    #[default]
    Speaking,
    Paused,
    Settled,
    Ended,
}

#[derive(Debug, Default)]
pub(super) struct Utterance {
    stage: Stage,
    /// The clip that the recogniser has, or had, of it.
    clip: u64,
    overlap: Overlap,
    spoken: usize,
    heard: Option<Heard>,
    /// What the narrator was saying when it began, and whether the narrator gave way.
    spoke_over: Option<(Vec<String>, bool)>,
    /// How things stood before its early move.
    provisional: Option<(Moment, Option<Narration>)>,
    /// What its withdrawn early move was made from.
    withdrawn: Option<Heard>,
}

impl Utterance {
    pub fn is_speaking(&self) -> bool {
        self.stage == Stage::Speaking
    }

    pub fn is_provisional(&self) -> bool {
        self.provisional.is_some()
    }

    /// Whether `heard` is only the narrator's own words, leaking past the echo canceller.
    fn is_echo(&self, heard: &Heard) -> bool {
        let Some((narrated, gave_way)) = &self.spoke_over else { return false };
        let plain =
            |word: &str| word.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_lowercase();
        let words: Vec<_> = heard.text.split([' ', '-']).map(plain).filter(|word| !word.is_empty()).collect();
        let could_leak = self.overlap == Overlap::Cancelled && (self.spoken < LONGEST_ECHO || !gave_way);
        could_leak
            && !words.is_empty()
            && narrated
                .windows(words.len())
                .any(|run| run.iter().map(|word| plain(word)).eq(words.iter().cloned()))
    }
}

impl Floor {
    pub(super) fn on_voice(&mut self, event: VoiceEvent) {
        if event == VoiceEvent::Began && self.begun && !self.sitting.is_over() {
            let spoke_over =
                self.narration.as_ref().map(|narration| (narration.recent_words(), narration.gives_way()));
            self.utterances.push(Utterance { spoke_over, ..Utterance::default() });
            return self.hold_narration();
        }
        let Some(utterance) = self.utterances.last_mut().filter(|utterance| utterance.stage != Stage::Ended)
        else {
            return;
        };
        match event {
            VoiceEvent::Began => {}
            VoiceEvent::Paused(sound) => {
                self.clips += 1;
                (utterance.stage, utterance.clip) = (Stage::Paused, self.clips);
                (utterance.overlap, utterance.spoken) = (sound.overlap, sound.spoken);
                self.actions.push(Action::Recognise {
                    clip: self.clips,
                    sound,
                    expectation: self.sitting.expectation().clone(),
                });
            }
            VoiceEvent::Settled => utterance.stage = Stage::Settled,
            VoiceEvent::Ended => utterance.stage = Stage::Ended,
            VoiceEvent::Resumed => {
                utterance.stage = Stage::Speaking;
                let heard = utterance.heard.take();
                if let Some((moment, narration)) = utterance.provisional.take() {
                    utterance.withdrawn = heard;
                    self.hush();
                    self.sitting.enter(moment);
                    self.narration = narration.filter(|narration| narration.held);
                }
            }
            // What had been understood before the echo came still stands.
            VoiceEvent::Withdrawn => {
                utterance.stage = Stage::Ended;
                utterance.heard.get_or_insert_with(Heard::nothing);
            }
        }
        self.respond();
    }

    pub(super) fn on_recognised(&mut self, clip: u64, heard: Heard) {
        if let Some(utterance) =
            self.utterances.iter_mut().find(|utterance| utterance.clip == clip && !utterance.is_speaking())
        {
            utterance.heard = Some(heard);
            self.respond();
        }
    }

    fn respond(&mut self) {
        while self
            .utterances
            .first()
            .is_some_and(|first| first.stage == Stage::Ended && first.heard.is_some())
        {
            let utterance = self.utterances.remove(0);
            self.conclude(utterance);
        }
        if let [only] = &self.utterances[..]
            && only.stage == Stage::Settled
            && !only.is_provisional()
            && let Some(heard) = only.heard.as_ref().filter(|heard| self.can_answer_early(heard))
            && let Some(moment) = self.move_for(only, heard)
        {
            let (text, replaces, narration) =
                (heard.text.clone(), only.withdrawn.is_some(), self.narration.clone());
            let before = self.make_move(moment, text, replaces);
            self.utterances[0].provisional = Some((before, narration));
        }
    }

    /// Where a player who goes on would not be heard, only what cannot go on is answered early.
    fn can_answer_early(&self, heard: &Heard) -> bool {
        let is_closed = heard.is_sure() && matches!(heard.gist, Gist::Yes | Gist::Command(_));
        !heard.unfinished && (self.duplex || is_closed)
    }

    /// The move that `heard` makes, if it deserves an answer.
    fn move_for(&self, utterance: &Utterance, heard: &Heard) -> Option<Moment> {
        let moment = self.sitting.after([heard.utterance.clone().into()]);
        let may_be_passing =
            utterance.spoke_over.is_some() || utterance.overlap == Overlap::Tail && heard.gist == Gist::Other;
        let deserves = match moment.said.turn.uptake {
            _ if heard.gist == Gist::Nothing || utterance.is_echo(heard) => false,
            Uptake::Ignored => false,
            Uptake::Acted => true,
            // After a withdrawn move, something must be said in its place.
            _ => !may_be_passing || utterance.withdrawn.is_some(),
        };
        deserves.then_some(moment)
    }

    fn make_move(&mut self, moment: Moment, text: String, replaces: bool) -> Moment {
        let said = moment.said.clone();
        let before = self.sitting.enter(moment);
        self.actions.push(Action::Caption(text));
        self.announce(said, replaces);
        before
    }

    fn conclude(&mut self, utterance: Utterance) {
        let mut is_news = true;
        if !utterance.is_provisional() {
            // If the rest was only a cough, the withdrawn move is made again.
            let mut readings = utterance.heard.iter().chain(&utterance.withdrawn);
            let made = readings.find_map(|heard| Some((self.move_for(&utterance, heard)?, heard)));
            is_news = made.as_ref().is_some_and(|(_, heard)| {
                utterance.withdrawn.as_ref().is_none_or(|early| early.text != heard.text)
            });
            match made {
                Some((moment, heard)) => {
                    drop(self.make_move(moment, heard.text.clone(), utterance.withdrawn.is_some()))
                }
                None if self.utterances.is_empty() => self.take_up_narration(),
                None => {}
            }
        }
        self.sitting.confirm();
        if utterance.overlap == Overlap::Cancelled {
            self.false_alarms = if is_news { 0 } else { self.false_alarms + 1 };
            if self.false_alarms >= MOST_FALSE_ALARMS
                || utterance.heard.as_ref().is_some_and(|heard| utterance.is_echo(heard))
            {
                self.actions.push(Action::DistrustEcho);
            }
        }
    }
}
