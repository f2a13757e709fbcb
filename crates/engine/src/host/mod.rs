//! The host: everything that both games share.

mod commands;
mod dealing;
mod ending;
mod feedback;
mod lobby;
mod memory;
mod names;
mod options;
mod report;
mod round;
mod state;
mod waiting;

pub use memory::Memory;
pub use options::Options;
pub use state::State;

use crate::{
    Event, Game, GameId, HostEvent, Input, Lexicon, Reading, Record, Turn, Uptake, Utterance,
    any_game::{AnyGame, AnyPuzzle},
    ladder::WordLadder,
    letters::LetterByLetter,
};
use state::{Phase, Round};
use std::{fmt, sync::Arc};

/// Runs one sitting. Cloning is cheap, so a copy can try a turn that may have to be withdrawn.
#[derive(Clone)]
pub struct Host {
    games: Vec<Arc<dyn AnyGame>>,
    lexicon: Lexicon,
    state: State,
}

/// A [`State`] or [`Memory`] that this host cannot play.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// It was saved by a later release.
    #[error("the state has version {0}, which is newer than this release reads")]
    Newer(u32),
    /// It holds a round that its game cannot read.
    #[error("the saved round of {0} is damaged")]
    Round(GameId),
}

/// The turn being put together.
struct Reply {
    events: Vec<Event>,
    records: Vec<Record>,
    uptake: Uptake,
    kind: ReplyKind,
}

/// How a turn bears on "repeat that".
#[derive(Clone, Copy, PartialEq, Eq)]
enum ReplyKind {
    /// It is what will be repeated.
    News,
    /// "Sorry?", "take your time", "I'll speak up": players still want the turn before.
    Aside,
    /// It is the last news again, in the same words.
    Repeat,
}

impl Reply {
    fn new() -> Self {
        Reply { events: Vec::new(), records: Vec::new(), uptake: Uptake::Acted, kind: ReplyKind::News }
    }

    fn say(&mut self, event: impl Into<Event>) {
        self.events.push(event.into());
    }

    fn say_aside(&mut self, event: HostEvent) {
        self.kind = ReplyKind::Aside;
        self.say(event);
    }

    fn ignore(&mut self) {
        *self = Reply { uptake: Uptake::Ignored, ..Reply::new() };
    }
}

impl Host {
    /// A host of Letter by Letter and Word Ladder. Call [`start`](Self::start) for its first turn.
    pub fn new(lexicon: &Lexicon, options: Options) -> Self {
        let state = State::new(options, Memory::default());
        Host { games: Vec::new(), lexicon: lexicon.clone(), state }
            .with_game(LetterByLetter::new(lexicon))
            .with_game(WordLadder::new(lexicon))
    }

    /// Adds `game` to the menu, in place of any with the same id.
    #[must_use]
    pub fn with_game(mut self, game: impl Game) -> Self {
        self.games.retain(|known| known.id() != Game::id(&game));
        self.games.push(Arc::new(game));
        self
    }

    /// Takes up the [`memory`](Self::memory) of earlier sittings. Call it before `start`.
    ///
    /// # Errors
    /// If an unfinished round of one of this host's games is damaged; nothing is changed.
    pub fn remember(&mut self, memory: Memory) -> Result<(), RestoreError> {
        self.check_memory(&memory)?;
        self.state.memory = memory;
        Ok(())
    }

    /// What to store for later sittings.
    pub fn memory(&self) -> &Memory {
        &self.state.memory
    }

    /// The whole sitting as it stands.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Goes on from a saved [`state`](Self::state).
    ///
    /// # Errors
    /// If it is from a later release, or one of its rounds is damaged; nothing is changed.
    pub fn restore(&mut self, state: State) -> Result<(), RestoreError> {
        if state.version > State::VERSION {
            return Err(RestoreError::Newer(state.version));
        }
        state.round.iter().try_for_each(|round| self.check(round))?;
        self.check_memory(&state.memory)?;
        self.state = state;
        Ok(())
    }

    /// Changes the level of every later deal.
    pub fn set_level(&mut self, level: crate::Level) {
        self.state.level = level;
    }

    /// The first turn of the sitting.
    pub fn start(&mut self) -> Turn {
        let mut reply = Reply::new();
        if self.state.turns == 0 && self.state.phase == Phase::Menu {
            self.welcome(None, &mut reply);
        }
        self.report(reply)
    }

    /// Takes one input and returns the narrator's turn.
    pub fn step(&mut self, input: Input) -> Turn {
        let mut reply = Reply::new();
        match &input {
            _ if self.state.phase == Phase::Gone => reply.ignore(),
            Input::Silence => self.on_silence(&mut reply),
            Input::Said(said) => {
                if self.state.phase == Phase::Waiting {
                    self.on_waiting(said, &mut reply);
                } else if self.state.pause.is_some() {
                    self.on_paused(said, &mut reply);
                } else {
                    self.on_said(said, &mut reply);
                }
                // Passing talk must not keep a kiosk from noticing that its visitor has left.
                let doubted = reply.uptake == Uptake::Doubted && self.state.options.unattended;
                self.state.was_silent &= reply.uptake == Uptake::Ignored || doubted;
            }
        }
        self.report(reply)
    }

    fn on_said(&mut self, said: &Utterance, reply: &mut Reply) {
        let was_unclear = std::mem::take(&mut self.state.was_unclear);
        let understood = if self.state.phase.is_in_puzzle() {
            self.in_puzzle(said, reply)
        } else {
            said.is_clear() && (self.answer(said, reply) || self.obey(said, reply) || humour(said, reply))
        };
        if !understood && !self.give_up_on_answer(reply) {
            self.apologise(was_unclear, reply);
        }
    }

    /// Takes `said` as the reply to the host's pending question, if it is one.
    fn answer(&mut self, said: &Utterance, reply: &mut Reply) -> bool {
        match self.state.phase.clone() {
            Phase::Menu => self.at_menu(said, reply),
            Phase::ResumeOffer { game } => self.at_resume_offer(&game, said, reply),
            Phase::IntroOffer => self.at_intro_offer(said, reply),
            Phase::Intro { beat } => self.at_intro(beat, said, reply),
            Phase::Name { .. } => self.at_name(said, reply),
            Phase::AnyoneElse => self.at_anyone_else(said, reply),
            Phase::FinishOrGiveUp => self.at_finish_or_give_up(said, reply),
            Phase::ConfirmQuit => self.at_confirm_quit(said, reply),
            Phase::Between => self.at_between(said, reply),
            Phase::Another => self.at_another(said, reply),
            Phase::FeedbackOffer => self.at_feedback_offer(said, reply),
            Phase::Stars => self.at_stars(said),
            Phase::Problems | Phase::Message => self.at_comment(said, reply),
            Phase::MenuOrAgain => self.at_menu_or_again(said, reply),
            Phase::Waiting | Phase::Playing | Phase::Gone => false,
        }
    }

    /// Some questions go on without an answer rather than insist on one.
    fn give_up_on_answer(&mut self, reply: &mut Reply) -> bool {
        match self.state.phase {
            Phase::Intro { beat } => self.next_beat(beat, reply),
            Phase::Name { retried: true } => self.go_on_nameless(reply),
            Phase::Name { retried: false } => {
                self.state.phase = Phase::Name { retried: true };
                return false;
            }
            _ => return false,
        }
        reply.uptake = Uptake::Doubted;
        true
    }

    fn apologise(&mut self, again: bool, reply: &mut Reply) {
        let asked_to_spell = self.expectation().expects == crate::Expects::Spelling;
        if reply.events.is_empty() {
            reply.say(HostEvent::Unclear);
        }
        if again && !asked_to_spell {
            reply.events.truncate(1);
            reply.say(self.what_can_be_said());
        }
        reply.kind = ReplyKind::Aside;
        reply.uptake = Uptake::Doubted;
        self.state.was_unclear = true;
    }

    fn game(&self, id: &GameId) -> Option<&Arc<dyn AnyGame>> {
        self.games.iter().find(|game| game.id() == *id)
    }

    fn puzzle_of(&self, round: &Round) -> Option<Box<dyn AnyPuzzle + '_>> {
        self.game(&round.game)?.load(&round.puzzle)
    }

    fn puzzle(&self) -> Option<Box<dyn AnyPuzzle + '_>> {
        self.puzzle_of(self.state.round.as_ref()?)
    }

    /// Rounds of games that this host does not have are carried along unread.
    fn check_memory(&self, memory: &Memory) -> Result<(), RestoreError> {
        let mut ours = memory.unfinished.iter().filter(|round| self.game(&round.game).is_some());
        ours.try_for_each(|round| self.check(round))
    }

    fn check(&self, round: &Round) -> Result<(), RestoreError> {
        let readable = self.game(&round.game).is_some_and(|game| {
            round.pack.iter().chain([&round.puzzle]).all(|puzzle| game.load(puzzle).is_some())
        });
        if readable && round.index < round.pack.len() && (1..=2).contains(&round.names.len()) {
            Ok(())
        } else {
            Err(RestoreError::Round(round.game.clone()))
        }
    }
}

/// Thinking aloud and small talk get patience, not an error (H15).
fn humour(said: &Utterance, reply: &mut Reply) -> bool {
    if said.has(&Reading::Thinking) {
        reply.say_aside(HostEvent::TakeYourTime);
    } else if said.has(&Reading::Chatter) {
        reply.say_aside(HostEvent::Acknowledged);
    } else {
        return false;
    }
    reply.uptake = Uptake::Humoured;
    true
}

impl fmt::Debug for Host {
    /// Leaves out the state, which holds the answers.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Host").field("phase", &self.state.phase).finish_non_exhaustive()
    }
}
