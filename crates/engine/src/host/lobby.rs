//! From the menu to the cold open (H3, H4).

use super::{
    Host, Reply,
    state::{Phase, Progress},
};
use crate::{Command, GameId, HostEvent, Pack, Reading, Utterance};

const BEATS: u8 = 3;

impl Host {
    pub(super) fn menu(&self) -> Vec<GameId> {
        let all = self.games.iter().map(|game| game.id());
        let listed: Vec<_> = all.clone().filter(|id| self.state.options.games.contains(id)).collect();
        if listed.is_empty() { all.collect() } else { listed }
    }

    /// The game on the menu that `said` names.
    pub(super) fn named_game<'a>(&self, said: &'a Utterance) -> Option<&'a GameId> {
        said.game().filter(|game| self.menu().contains(game))
    }

    /// Opens the sitting, in the game `asked` for if there is one.
    pub(super) fn welcome(&mut self, asked: Option<&GameId>, reply: &mut Reply) {
        let options = &self.state.options;
        let menu = self.menu();
        let of_pack = options.packs.first().filter(|_| !options.unattended).map(Pack::game);
        let only = menu.first().filter(|_| menu.len() == 1).cloned();
        let wanted = [asked.cloned(), of_pack, options.game.clone(), only];
        let unattended = options.unattended;

        if let Some(game) = wanted.into_iter().flatten().find(|game| menu.contains(game)) {
            self.enter(game, reply);
            if unattended && self.state.phase == Phase::IntroOffer {
                reply.say(HostEvent::Welcome);
            }
            return;
        }
        reply.say(HostEvent::Welcome);
        self.state.phase = Phase::Menu;
        if let Some(latest) = self.state.memory.unfinished.last().map(|round| round.game.clone()) {
            self.offer_unfinished(&latest, reply);
        }
    }

    pub(super) fn go_to_menu(&mut self) {
        let state = &mut self.state;
        if let Some(round) = state.round.take() {
            state.resume_declined.retain(|game| *game != round.game);
        }
        state.game = None;
        state.phase = Phase::Menu;
    }

    pub(super) fn at_menu(&mut self, said: &Utterance, reply: &mut Reply) -> bool {
        let level = said.find(|r| if let Reading::Level(level) = r { Some(*level) } else { None });
        let daily = said.has(&Reading::Daily) && self.state.options.today.is_some();
        self.state.level = level.unwrap_or(self.state.level);
        self.state.daily |= daily;
        if let Some(game) = self.named_game(said) {
            self.enter(game.clone(), reply);
        } else if let Some(level) = level {
            reply.say(HostEvent::LevelSet { level });
        } else if daily {
            reply.say(HostEvent::DailySet);
        } else if said.has(&Reading::Choice(crate::Choice::Neither)) {
            self.leave(reply);
        } else {
            return false;
        }
        true
    }

    pub(super) fn enter(&mut self, game: GameId, reply: &mut Reply) {
        self.state.game = Some(game.clone());
        self.state.round = None;
        if self.offer_unfinished(&game, reply) {
            return;
        }
        if self.state.options.skip_intro || self.state.intro_offered.contains(&game) {
            self.cold_open(reply);
        } else {
            self.state.intro_offered.push(game);
            self.state.phase = Phase::IntroOffer;
        }
    }

    fn offer_unfinished(&mut self, game: &GameId, reply: &mut Reply) -> bool {
        let state = &self.state;
        let has_pack = !state.options.unattended && state.options.packs.iter().any(|p| p.game() == *game);
        let starts_fresh = state.options.fresh && state.deals == 0;
        let unwanted = has_pack || starts_fresh || state.resume_declined.contains(game);
        let Some(round) = state.memory.round(game).filter(|_| !unwanted && self.menu().contains(game)) else {
            return false;
        };
        let puzzle = round.number().saturating_add(usize::from(round.progress == Progress::Over));
        reply.say(HostEvent::Unfinished { game: game.clone(), puzzle, total: round.total() });
        self.state.phase = Phase::ResumeOffer { game: game.clone() };
        true
    }

    pub(super) fn at_resume_offer(&mut self, game: &GameId, said: &Utterance, reply: &mut Reply) -> bool {
        let other = self.named_game(said).filter(|other| *other != game);
        if let Some(other) = other {
            self.enter(other.clone(), reply);
        } else if said.has(&Reading::No) || said.asks(Command::StartOver) || said.asks(Command::Skip) {
            self.state.resume_declined.push(game.clone());
            match self.state.game.clone() {
                Some(chosen) => self.enter(chosen, reply),
                None => self.state.phase = Phase::Menu,
            }
        } else if said.has(&Reading::Yes) || said.asks(Command::Resume) || said.game() == Some(game) {
            self.resume_round(game, reply);
        } else {
            return false;
        }
        true
    }

    pub(super) fn at_intro_offer(&mut self, said: &Utterance, reply: &mut Reply) -> bool {
        if said.has(&Reading::No) || said.asks(Command::Skip) {
            self.cold_open(reply);
        } else if said.has(&Reading::Yes) {
            self.next_beat(0, reply);
        } else {
            return false;
        }
        true
    }

    pub(super) fn at_intro(&mut self, beat: u8, said: &Utterance, reply: &mut Reply) -> bool {
        // "I don't know" is as good an answer to a check-in as any.
        let moves_on =
            said.commands().any(|(command, _)| command == Command::Resume || command.needs_puzzle());
        if said.asks(Command::Skip) {
            self.cold_open(reply);
        } else if moves_on || !self.obey(said, reply) {
            self.next_beat(beat, reply);
        }
        true
    }

    pub(super) fn next_beat(&mut self, beat: u8, reply: &mut Reply) {
        if beat < BEATS {
            self.state.phase = Phase::Intro { beat: beat + 1 };
            reply.say(HostEvent::Intro { beat: beat + 1 });
        } else {
            self.cold_open(reply);
        }
    }

    fn cold_open(&mut self, reply: &mut Reply) {
        reply.say(HostEvent::ColdOpen { names: self.state.known_names() });
        if self.state.names.is_empty() {
            self.state.phase = Phase::Name { retried: false };
        } else {
            self.begin_round(reply);
        }
    }
}
