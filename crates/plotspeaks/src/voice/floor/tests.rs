//! Turn-taking on a virtual clock.

use super::*;
use crate::sitting::Keeper;
use plotspeaks_audio::{Direction, Overlap};
use plotspeaks_dialogue::{Hypothesis, Narrator};
use plotspeaks_engine::{Host, Lexicon, Options, Pack};

struct Table {
    floor: Floor,
    now: Instant,
    overlap: Overlap,
    speaking: Option<(Cursor, usize)>,
    clip: u64,
}

impl Table {
    /// The first puzzle of `pack` is open, and the narrator is part-way through saying so.
    fn new(pack: &str, duplex: bool) -> Self {
        let mut options = Options::default();
        (options.players, options.skip_intro) = (vec!["Sam".into()], true);
        options.packs.push(Pack::parse(pack, &Lexicon::english()).unwrap());
        let sitting =
            Sitting::new(Host::new(&Lexicon::english(), options), Narrator::english(), Keeper::default());
        let floor = Floor::new(sitting, Waits::ATTENDED);
        let mut table = Table { floor, now: Instant::now(), overlap: Overlap::None, speaking: None, clip: 0 };
        table.happen([Happening::Ready, Happening::Duplex(duplex)]);
        table
    }

    fn waiting(pack: &str, duplex: bool) -> Self {
        let mut table = Self::new(pack, duplex);
        table.narrator_finishes();
        table
    }

    /// What the floor did, in short.
    fn happen(&mut self, happenings: impl IntoIterator<Item = Happening>) -> String {
        let actions: Vec<_> =
            happenings.into_iter().flat_map(|happening| self.floor.handle(happening, self.now)).collect();
        let describe = |action| match action {
            Action::Announce { said, replaces } => {
                let opening =
                    said.speech.to_string().split([',', '.', '?']).next().unwrap_or_default().to_owned();
                Some(format!("{}<{opening}>", if replaces { "replaces" } else { "" }))
            }
            Action::Speak { from, phrases, .. } => {
                self.speaking = Some((from, phrases.len()));
                Some(format!("speak@{}", from.phrase))
            }
            Action::Recognise { clip, .. } => {
                self.clip = clip;
                None
            }
            Action::Hush => Some("hush".into()),
            Action::DistrustEcho => Some("distrust".into()),
            Action::Caption(_) => None,
        };
        actions.into_iter().filter_map(describe).collect::<Vec<_>>().join(" ")
    }

    fn voice(&mut self, event: VoiceEvent) -> String {
        self.happen([Happening::Voice(event)])
    }

    /// The player pauses, having said `text` in all.
    fn pause_after(&mut self, text: &str) -> String {
        self.voice(VoiceEvent::Paused(Clip { spoken: 5000, overlap: self.overlap, ..Clip::default() }));
        let sitting = &self.floor.sitting;
        let heard =
            Heard::new(sitting.listener.weigh(&[Hypothesis::new(text, 1.0)], sitting.expectation()), 0.5);
        self.happen([
            Happening::Recognised { clip: self.clip, heard: Box::new(heard) },
            Happening::Voice(VoiceEvent::Settled),
        ])
    }

    fn played(&mut self, phrases: usize) {
        let (from, _) = self.speaking.unwrap();
        self.happen([Happening::Played(Cursor { phrase: from.phrase + phrases as u32 - 1, ..from })]);
    }

    fn narrator_finishes(&mut self) {
        self.played(self.speaking.unwrap().1);
    }

    fn wait(&mut self, seconds: u64) -> String {
        self.now += Duration::from_secs(seconds);
        self.happen([Happening::Deadline])
    }

    fn lamps(&self) -> Option<u8> {
        self.floor.sitting.now().said.turn.scene.puzzle.lamps
    }
}

use VoiceEvent::{Began, Ended, Resumed};

const TIGER: &str = "animal: tiger || food: toast";

#[test]
fn a_letter_is_answered_at_the_first_pause_and_only_once() {
    let mut table = Table::waiting(TIGER, true);
    table.voice(Began);
    assert_eq!(table.pause_after("Q."), "speak@0 <There's no letter Q>");
    assert_eq!(table.voice(Ended), "");
}

#[test]
fn going_on_withdraws_the_early_move() {
    let mut table = Table::waiting(TIGER, true);
    table.voice(Began);
    table.pause_after("Q.");
    assert_eq!((table.voice(Resumed).as_str(), table.lamps()), ("hush", Some(7)));
    assert_eq!(table.pause_after("Q, no, G."), "speak@0 replaces<Yes>");
    assert_eq!((table.voice(Ended).as_str(), table.lamps()), ("", Some(7)));
}

#[test]
fn a_chain_with_pauses_is_one_move() {
    let mut table = Table::waiting("cat to dog", true);
    table.voice(Began);
    assert_eq!(table.pause_after("Cot."), "speak@0 <Cot>");
    table.voice(Resumed);
    assert_eq!(table.pause_after("Cot, dot."), "speak@0 replaces<Cot>");
    assert_eq!(
        table.floor.sitting.now().said.turn.scene.puzzle.ladder.as_ref().unwrap(),
        &["cat", "cot", "dot"]
    );
}

#[test]
fn a_cough_after_an_early_move_leaves_the_move_standing() {
    let mut table = Table::waiting(TIGER, true);
    table.voice(Began);
    table.pause_after("Q.");
    table.voice(Resumed);
    table.pause_after("[coughs]");
    assert_eq!(
        (table.voice(Ended).as_str(), table.lamps()),
        ("speak@0 replaces<There's no letter Q>", Some(6))
    );
}

#[test]
fn words_that_may_go_on_wait_for_the_end() {
    for (pack, opening) in [
        (TIGER, "I"),
        (TIGER, "A"),
        (TIGER, "Is it"),
        (TIGER, "T-I-G"),
        (TIGER, "B as in"),
        ("cat to dog", "C-O"),
    ] {
        let mut table = Table::waiting(pack, true);
        table.voice(Began);
        assert_eq!(table.pause_after(opening), "", "{opening}");
        assert!(table.voice(Ended).starts_with("speak@0 <"), "{opening}");
    }
}

#[test]
fn without_echo_cancellation_a_letter_waits_and_a_command_does_not() {
    let mut table = Table::waiting(TIGER, false);
    table.voice(Began);
    assert_eq!(table.pause_after("Q."), "");
    assert_eq!(table.voice(Ended), "speak@0 <There's no letter Q>");
    table.narrator_finishes();
    table.voice(Began);
    assert_eq!(table.pause_after("What's the category?"), "speak@0 <The category is animal>");
}

#[test]
fn a_passing_voice_does_not_lose_the_turn() {
    let mut table = Table::new(TIGER, true);
    table.played(1);
    for (talk, sentence) in
        [("[barking]", "speak@1"), ("Where did I put my keys?", "speak@1"), ("Hmm.", "speak@1")]
    {
        assert_eq!(table.voice(Began), "hush");
        assert_eq!(table.pause_after(talk) + &table.voice(Ended), sentence, "{talk}");
    }
    assert_eq!(table.voice(Began), "", "in a noisy place it stops giving way");
    assert_eq!(table.pause_after("G."), "hush speak@0 <Yes>");
}

#[test]
fn its_own_words_leaking_back_make_no_move() {
    let mut table = Table::waiting(TIGER, true);
    table.happen([Happening::Typed("help".into())]);
    table.overlap = Overlap::Cancelled;
    table.voice(Began);
    assert_eq!(table.pause_after("B as in boat.") + &table.voice(Ended), "speak@0 distrust");
    assert_eq!(table.lamps(), Some(7));
}

#[test]
fn silence_prompts_at_45_seconds_and_pauses_45_later_whatever_noise_comes() {
    let mut table = Table::new(TIGER, true);
    assert_eq!(table.wait(100), "", "the wait starts when the question has been asked");
    table.narrator_finishes();
    assert_eq!(table.wait(44), "");
    table.voice(Began);
    assert_eq!(table.pause_after("(door slams)") + &table.voice(Ended), "");
    assert!(table.wait(1).starts_with("speak@0 <"));
    table.narrator_finishes();
    assert_eq!(table.wait(45), "speak@0 <I'll pause here>");
    table.narrator_finishes();
    assert_eq!(table.floor.deadline(), None);
}

#[test]
fn a_fault_pauses_once_and_its_end_brings_the_recap() {
    let mut table = Table::waiting(TIGER, true);
    let lost = || Happening::Fault { fault: Fault::Lost(Direction::Output), can_speak: false };
    assert_eq!(table.happen([lost(), lost()]), "<I've lost the speaker>");
    assert_eq!(table.wait(500), "");
    assert_eq!(table.happen([Happening::Ready]), "speak@0 <We're on puzzle one>");
}

#[test]
fn a_result_that_a_fault_cut_off_is_said_again() {
    let mut table = Table::waiting(TIGER, true);
    table.happen([
        Happening::Typed("give up".into()),
        Happening::Fault { fault: Fault::Slept, can_speak: false },
    ]);
    assert_eq!(table.happen([Happening::Ready]), "speak@0 <The answer was tiger>");
}

#[test]
fn a_fault_in_the_middle_of_a_word_still_ends_in_the_recap() {
    let mut table = Table::waiting(TIGER, true);
    table.voice(Began);
    table.happen([
        Happening::Voice(VoiceEvent::Withdrawn),
        Happening::Fault { fault: Fault::Slept, can_speak: false },
    ]);
    assert_eq!(table.happen([Happening::Ready]), "speak@0 <We're on puzzle one>");
}
