//! A host with its voice and its files: the part that every front end shares.

use crate::storage::{Journal, SaveFile};
use plotspeaks_dialogue::{Listener, Narrator, Speech};
use plotspeaks_engine::{Cue, Expectation, Expects, Feedback, Host, Input, Level, Record, RoundResult, Turn};

/// Where a sitting's results go. A kiosk keeps only feedback.
#[derive(Default)]
pub struct Keeper {
    pub save: Option<SaveFile>,
    pub history: Option<Journal<RoundResult>>,
    pub feedback: Option<Journal<Feedback>>,
}

/// A turn, in words.
#[derive(Clone, Debug)]
pub struct Said {
    pub turn: Turn,
    pub speech: Speech,
}

/// The sitting at one turn. Nothing is stored until a moment is [entered](Sitting::enter).
#[derive(Clone, Debug)]
pub struct Moment {
    host: Host,
    pub said: Said,
}

pub struct Sitting {
    now: Moment,
    pub listener: Listener,
    narrator: Narrator,
    keeper: Keeper,
}

impl Sitting {
    pub fn new(mut host: Host, narrator: Narrator, keeper: Keeper) -> Self {
        let turn = host.start();
        let said = Said { speech: narrator.narrate(&turn), turn };
        Sitting { now: Moment { host, said }, listener: Listener::english(), narrator, keeper }
    }

    pub fn now(&self) -> &Moment {
        &self.now
    }

    pub fn expectation(&self) -> &Expectation {
        &self.now.said.turn.expectation
    }

    pub fn set_level(&mut self, level: Level) {
        self.now.host.set_level(level);
    }

    pub fn is_over(&self) -> bool {
        self.expectation().expects == Expects::Nothing
    }

    /// Where `inputs` would lead.
    pub fn after(&self, inputs: impl IntoIterator<Item = Input>) -> Moment {
        let mut host = self.now.host.clone();
        let turn = inputs
            .into_iter()
            .map(|input| host.step(input))
            .last()
            .unwrap_or_else(|| self.now.said.turn.clone());
        Moment { host, said: Said { speech: self.narrator.narrate(&turn), turn } }
    }

    /// Moves to `moment` and saves it, before anyone has heard it. Returns the moment before.
    pub fn enter(&mut self, moment: Moment) -> Moment {
        if let Some(save) = &mut self.keeper.save {
            save.store(moment.host.memory());
        }
        std::mem::replace(&mut self.now, moment)
    }

    /// The current turn can no longer be withdrawn, so its records are kept.
    pub fn confirm(&mut self) {
        let records = std::mem::take(&mut self.now.said.turn.records);
        records.into_iter().for_each(|record| self.keep(record));
    }

    /// Takes `input` for good.
    pub fn step(&mut self, input: Input) -> Said {
        self.enter(self.after([input]));
        self.confirm();
        self.now.said.clone()
    }

    /// The opening turn, once it is saved.
    pub fn begin(&mut self) -> Said {
        self.enter(self.now.clone());
        self.now.said.clone()
    }

    /// The current state again, with nothing said.
    pub fn unchanged(&self) -> Said {
        Said { speech: Speech::default(), turn: self.now.said.turn.clone() }
    }

    /// A pause that the rules know nothing of, announced by the script's `line`.
    pub fn interruption(&self, line: &str) -> Said {
        let mut turn = self.now.said.turn.clone();
        turn.events = vec![Cue::new(line).into()];
        turn.expectation = Expectation::of(Expects::Paused);
        Said { speech: self.narrator.narrate(&turn), turn }
    }

    fn keep(&self, record: Record) {
        match (record, &self.keeper) {
            (Record::Round(round), Keeper { history: Some(history), .. }) => history.add(round),
            (Record::Feedback(given), Keeper { feedback: Some(feedback), .. }) => feedback.add(given),
            _ => {}
        }
    }
}

impl Drop for Sitting {
    /// Feedback that was cut short is still feedback.
    fn drop(&mut self) {
        self.confirm();
        self.now.host.unfinished_feedback().into_iter().for_each(|record| self.keep(record));
    }
}
