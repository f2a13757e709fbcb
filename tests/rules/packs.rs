//! Pack files, as people write and save them.

use crate::{
    brevity::assert_brief,
    player::Player,
    sitting::{Sitting, straight_in},
};
use plotspeaks_engine::{Lexicon, Pack, PackError};
use std::time::{Duration, Instant};

const LETTERS: &str = "animal: jellyfish\nfood: shepherd's pie\nfood: crème brûlée\n";
const LADDERS: &str = "cold to warm, par 4, e.g. cold, cord, card, ward, warm\nhead to tail\n";
const LETTERS_TOML: &str = r#"
[[puzzle]]
category = "animal"
answer = "jellyfish"

[[puzzle]]
category = "food"
answer = "shepherd's pie"

[[puzzle]]
category = "food"
answer = "crème brûlée"
"#;
const LADDERS_TOML: &str = r#"
version = 1
game = "ladder"

[[puzzle]]
start = "cold"
end = "warm"
par = 4
example = ["cold", "cord", "card", "ward", "warm"]

[[puzzle]]
start = "head"
end = "tail"
"#;

fn parse(source: impl AsRef<[u8]>) -> Result<Pack, PackError> {
    Pack::parse(source, &Lexicon::english())
}

/// The puzzles, as a player would hear them.
fn puzzles(source: &[u8]) -> Vec<String> {
    let pack =
        parse(source).unwrap_or_else(|error| panic!("{error}, in {:?}", String::from_utf8_lossy(source)));
    let letters = pack.letters().iter().map(|p| format!("{}: {}", p.category(), p.answer()).to_lowercase());
    letters.chain(pack.ladders().iter().map(|p| p.example().join(" "))).collect()
}

/// `clean` as various editors and hands would leave it.
fn manglings(clean: &str) -> Vec<Vec<u8>> {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let windows_1252 = |c: char| if c == '\'' { 0x92 } else { u8::try_from(c).unwrap() };
    let curly = clean
        .replace('\'', "’")
        .replace("= \"", "= “")
        .replace("[\"", "[“")
        .replace(", \"", ", “")
        .replace('"', "”");
    let marked = format!("\u{feff}{clean}");
    let texts = [
        marked.clone(),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        curly,
        clean.replace(' ', "\u{a0}"),
        clean.replace(' ', " \u{2009}\u{200b}\t"),
        clean.to_uppercase(),
        clean.replace('\n', "  \n\n \n"),
        format!("# Made for class 4\n{}", clean.replace('\n', " # a note\n# and: another\n")),
    ];
    let encoded = [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(clean, u16::to_le_bytes),
        clean.chars().map(windows_1252).collect(),
    ];
    texts.map(String::into_bytes).into_iter().chain(encoded).collect()
}

#[test]
fn both_forms_read_alike_however_they_were_saved() {
    for (lines, toml) in [(LETTERS, LETTERS_TOML), (LADDERS, LADDERS_TOML)] {
        let clean = puzzles(lines.as_bytes());
        assert_eq!(clean.len(), lines.lines().count());
        for source in [lines, &lines.trim().replace('\n', " || "), toml].into_iter().flat_map(manglings) {
            assert_eq!(puzzles(&source), clean, "{}", String::from_utf8_lossy(&source));
        }
    }
}

#[test]
fn a_first_line_that_is_no_puzzle_is_the_title() {
    for title in ["Week 3 spellings", "Back to school", "Things to do", "Fun = words"] {
        for body in [LETTERS, LADDERS] {
            let source = format!("\n{title}\n{body}");
            assert_eq!(parse(&source).unwrap().title(), Some(title));
            assert_eq!(puzzles(source.as_bytes()), puzzles(body.as_bytes()));
        }
    }
    assert_eq!(parse(LADDERS).unwrap().title(), None);
    assert_eq!(parse(format!("title = 'Sea life'\n{LETTERS_TOML}")).unwrap().title(), Some("Sea life"));
}

#[test]
fn accented_answers_play_like_plain_ones() {
    for pack in ["food: crème brûlée", "food: CRÈME BRÛLÉE", "food: cre\u{300}me bru\u{302}le\u{301}e"]
    {
        let mut sitting = Sitting::of_pack(pack);
        assert_eq!(sitting.say("e").scene.puzzle.board.as_deref(), Some("__E_E ____EE"));
        assert_eq!(sitting.clone().say("Crème brûlée").scene.total, 7);
        assert_eq!(sitting.say("creme brulee").scene.total, 7);
    }
}

#[test]
fn a_missing_par_or_example_is_worked_out() {
    for source in ["cold to warm", "cold to warm, par 4", "cold to warm, e.g. cold, cord, card, ward, warm"] {
        let pack = parse(source).unwrap();
        assert_eq!((pack.ladders()[0].par(), pack.ladders()[0].example().len()), (4, 5));
    }
}

#[test]
fn each_fault_names_its_line_and_its_cause() {
    let cases = [
        ("cat to cot\n\ncold to warm, par 5", 3, "the par is 4, not 5"),
        ("cat to cot\ncold to warm, e.g. cold, cord, warm", 2, "takes 2 steps"),
        ("cat to cot\ncold to warm, e.g. cold, cord, ward, card, warm", 2, "not one letter away"),
        ("cat to cot\ncold to warm, e.g. cold, corm, card, ward, wart", 2, "must run from"),
        ("cat to cot\r\nrhythm to oxygen", 2, "no ladder leads"),
        ("cat to cot\nhead to toe", 2, "one length"),
        ("cat to cot\ncat to zzz", 2, "not in the word list"),
        ("cat to cot\nshot to shit", 2, "rude"),
        ("cat to cot\nanimal: otter", 2, "other game"),
        ("# note\nanimal: otter\nword: shit", 3, "rude"),
        ("animal: otter\nanimal:", 2, "no letters"),
        ("animal: otter\n: otter", 2, "category is missing"),
        ("animal: otter\njust some words", 2, "not a puzzle"),
        ("animal: otter\nanimal: 猫", 2, "cannot be guessed"),
        ("animal: otter\nsaying: a b c d e f g h i j k l m", 2, "shorten"),
        ("", 1, "no puzzles"),
        ("[[puzzle]]\ncategory = 'animal'\nanwser = 'otter'", 3, "anwser"),
        ("[[puzzle]]\ncategory = 'word'\nanswer = 'shit'", 3, "rude"),
        ("\n[[puzzle]]\nstart = 'cold'", 2, "needs either"),
        ("version = 2\nnew = true", 1, "update"),
    ];
    for (source, line, cause) in cases {
        let error = parse(source).expect_err(source);
        let message = error.to_string();
        assert_eq!(error.faults().len(), 1, "{message}");
        assert!(
            message.starts_with(&format!("line {line}: ")) && message.contains(cause),
            "{source:?}: {message}"
        );
        assert!(!message.contains("shit"));
    }
    let lines: Vec<_> = parse("a: b\nc:\nd: e\n: f").unwrap_err().faults().iter().map(|f| f.line).collect();
    assert_eq!(lines, [Some(2), Some(4)]);
}

#[test]
fn over_500_puzzles_or_1_mb_is_refused() {
    assert_eq!(parse("cold to warm\n".repeat(500)).unwrap().ladders().len(), 500);
    assert!(parse("cold to warm\n".repeat(501)).unwrap_err().to_string().starts_with("line 501: "));
    assert!(parse(" ".repeat(Pack::MOST_BYTES + 1)).unwrap_err().to_string().contains("1 MB"));
}

#[test]
fn a_pathological_megabyte_is_answered_quickly_and_briefly() {
    let cases = [
        ("", "x\n"),
        ("", "||"),
        ("", "a#"),
        ("", "cold to warm\n"),
        ("a: ", "9 "),
        ("a: b", "|c"),
        ("", "é"),
        ("cold to warm, e.g. ", "cold "),
        ("cat to cot\ncat to ", "x"),
        ("puzzle = ", "["),
        ("", "[[puzzle]]\n"),
        ("[[puzzle]]\n", "k"),
        ("[[puzzle]]\npar = '", "k"),
    ];
    for (head, unit) in cases {
        let source = head.to_owned() + &unit.repeat((Pack::MOST_BYTES - head.len()) / unit.len());
        let began = Instant::now();
        let message = parse(source).err().map(|error| error.to_string()).unwrap_or_default();
        // Each takes a fraction of a second. Quadratic work would take minutes.
        assert!(began.elapsed() < Duration::from_secs(10), "{unit:?} took {:?}", began.elapsed());
        assert!(message.len() < 100_000, "{unit:?} gave {} bytes of faults", message.len());
    }
}

#[test]
fn damaged_bytes_are_refused_or_played_without_panic() {
    let mut player = Player::new(0);
    let sources: Vec<_> =
        [LETTERS, LADDERS, LETTERS_TOML, LADDERS_TOML].into_iter().flat_map(manglings).collect();
    for _ in 0..2000 {
        let mut bytes = player.pick(&sources);
        for _ in 0..=player.below(3) {
            let at = player.below(bytes.len());
            match player.below(3) {
                0 => bytes[at] = player.below(256) as u8,
                1 => bytes.insert(at, player.pick(b":|#=\"[\n9 ")),
                _ => bytes.truncate(at + 1),
            }
        }
        if let Ok(pack) = parse(&bytes) {
            let mut options = straight_in(None, 0);
            options.packs.push(pack);
            let mut sitting = Sitting::new(options);
            for text in ["hint", "board", "give up"] {
                assert_brief(sitting.say(text));
            }
        }
    }
}
